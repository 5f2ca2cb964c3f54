//! The statistics behind every result.

use statrs::function::beta::beta_reg;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// statrs may call the platform's `exp` and `ln`, whose last bits differ between machines.
fn portable(number: f64) -> f64 {
    format!("{number:.8e}").parse().unwrap_or(number)
}

fn two_tailed_p(t: f64, freedom: f64) -> f64 {
    beta_reg(freedom / 2.0, 0.5, freedom / (freedom + t * t))
}

/// The t beyond which a two-tailed test rejects. A table asks for the same one over and over.
fn critical_t(confidence: f64, freedom: f64) -> f64 {
    thread_local!(static KNOWN: RefCell<BTreeMap<[u64; 2], f64>> = RefCell::default());
    let key = [confidence, freedom].map(f64::to_bits);
    KNOWN.with_borrow_mut(|known| *known.entry(key).or_insert_with(|| bisect(confidence, freedom)))
}

fn bisect(confidence: f64, freedom: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1e7);
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        if two_tailed_p(middle, freedom) > 1.0 - confidence {
            low = middle;
        } else {
            high = middle;
        }
    }
    portable(high)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub count: usize,
    pub mean: f64,
    /// The sample variance, which a single value does not have.
    pub variance: Option<f64>,
}

impl Summary {
    pub fn of(values: &[f64]) -> Option<Self> {
        let (&first, count) = (values.first()?, values.len());
        // Rounding in the sum must not give identical values a spread.
        let mean = if values.iter().all(|&it| it == first) {
            first
        } else {
            values.iter().sum::<f64>() / count as f64
        };
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        Some(Self { count, mean, variance: (count > 1).then(|| squares / (count - 1) as f64) })
    }

    pub fn deviation(&self) -> Option<f64> {
        self.variance.map(f64::sqrt)
    }

    fn squared_error(&self) -> Option<f64> {
        self.variance.map(|variance| variance / self.count as f64)
    }

    /// Half the width of the mean's confidence interval.
    pub fn margin(&self, confidence: f64) -> Option<f64> {
        self.squared_error().map(|error| critical_t(confidence, (self.count - 1) as f64) * error.sqrt())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    pub p: f64,
    /// Half the width of the difference's confidence interval.
    pub margin: f64,
}

/// The two-tailed t-test on the differences within pairs, or why there is none.
pub fn paired(differences: &Summary, confidence: f64) -> Result<Test, &'static str> {
    let (Some(error), Some(margin)) = (differences.squared_error(), differences.margin(confidence)) else {
        return Err("no test: one trial has no spread to measure");
    };
    match differences.mean {
        mean if error > 0.0 => Ok(Test {
            p: portable(two_tailed_p(mean / error.sqrt(), (differences.count - 1) as f64)),
            margin,
        }),
        0.0 => Err("no test: equal on every seed"),
        0.0.. => Err("no test: higher by the same amount on every seed"),
        _ => Err("no test: lower by the same amount on every seed"),
    }
}

/// Welch's two-tailed t-test for independent samples, or why there is none.
pub fn welch(a: &Summary, b: &Summary, confidence: f64) -> Result<Test, &'static str> {
    let (Some(error_a), Some(error_b)) = (a.squared_error(), b.squared_error()) else {
        return Err("no test: one trial has no spread to measure");
    };
    let error = error_a + error_b;
    if error == 0.0 {
        return Err(if a.mean == b.mean {
            "no test: every trial gave the same value"
        } else {
            "no test: they differ, and neither varies"
        });
    }
    let (share_a, share_b) = (error_a / error, error_b / error);
    let freedom = 1.0 / (share_a * share_a / (a.count - 1) as f64 + share_b * share_b / (b.count - 1) as f64);
    let t = (b.mean - a.mean) / error.sqrt();
    Ok(Test { p: portable(two_tailed_p(t, freedom)), margin: critical_t(confidence, freedom) * error.sqrt() })
}

/// Holm's adjustment for making several tests. Missing ones are not counted.
pub fn holm(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut ranked: Vec<(usize, f64)> =
        p_values.iter().enumerate().filter_map(|(i, p)| Some((i, (*p)?))).collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (mut adjusted, mut highest) = (vec![None; p_values.len()], 0.0f64);
    for (rank, &(index, p)) in ranked.iter().enumerate() {
        highest = highest.max(p * (ranked.len() - rank) as f64).min(1.0);
        adjusted[index] = Some(highest);
    }
    adjusted
}

/// The chance of at least this many successes in `count` tries, each of which succeeds with `chance`.
pub fn binomial_tail(successes: usize, count: usize, chance: f64) -> f64 {
    if successes == 0 {
        1.0
    } else {
        portable(beta_reg(successes as f64, (count - successes + 1) as f64, chance))
    }
}

/// The two-tailed chance of a split this uneven from a fair coin.
pub fn sign_test(successes: usize, count: usize) -> f64 {
    (2.0 * binomial_tail(successes.max(count - successes), count, 0.5)).min(1.0)
}

/// Quantiles, by linear interpolation between the sorted values.
pub fn quantiles<const N: usize>(mut values: Vec<f64>, shares: [f64; N]) -> Option<[f64; N]> {
    values.sort_by(f64::total_cmp);
    let last = values.len().checked_sub(1)?;
    Some(shares.map(|share| {
        let place = share * last as f64;
        let (below, above) = (values[place as usize], values[(place as usize + 1).min(last)]);
        below + (above - below) * place.fract()
    }))
}
