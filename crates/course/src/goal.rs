//! One goal of a challenge: a condition that must hold on enough seeds.

use experiment::stats::binomial_tail;
use experiment::{Trial, Watch};
use report::number::for_people;
use scenario::{Result, Scenario};
use serde::Deserialize;

const MOST_DOUBT: f64 = 0.001;
/// No number of seeds can show that something never fails.
const HIGHEST_SHARE: f64 = 0.99;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Goal {
    pub text: String,
    pub weight: f64,
    /// Missing a required goal makes the whole score 0.
    pub required: bool,
    /// The share of seeds on which it must hold.
    share: f64,
    metric: Option<String>,
    at_least: Option<f64>,
    at_most: Option<f64>,
    from: Option<u32>,
    to: Option<u32>,
    /// The ways in which the run may end. `none` is running to its last tick.
    ending: Vec<String>,
    #[serde(skip)]
    index: Option<usize>,
    #[serde(skip)]
    is_tally: bool,
}

impl Default for Goal {
    fn default() -> Self {
        let (text, ending) = (String::new(), vec![]);
        Self {
            text,
            weight: 1.0,
            required: false,
            share: 0.9,
            metric: None,
            at_least: None,
            at_most: None,
            from: None,
            to: None,
            ending,
            index: None,
            is_tally: false,
        }
    }
}

/// How a goal has fared on the seeds so far.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub seeds: usize,
    pub held: usize,
    pub first_failure: Option<u32>,
    sum: f64,
    measured: usize,
}

impl Tally {
    /// The mean of what was measured.
    pub fn mean(&self) -> Option<f64> {
        (self.measured > 0).then(|| self.sum / self.measured as f64)
    }
}

impl Goal {
    /// Checks the goal against its world, and fills in the ends of its window.
    pub fn checked(mut self, scenario: &Scenario) -> Result<Self> {
        let (model, ticks) = (&scenario.model, scenario.settings.ticks());
        if let Some(key) = &self.metric {
            let known = || model.metrics.iter().map(|it| it.key.as_ref()).collect::<Vec<_>>().join(", ");
            let metric = model
                .metrics
                .iter()
                .position(|metric| metric.key == *key)
                .ok_or_else(|| format!("there is no metric `{key}`. There are: {}.", known()))?;
            (self.index, self.is_tally) = (Some(metric), model.metrics[metric].is_tally);
        }
        let endings: Vec<&str> =
            ["none"].into_iter().chain(model.about.endings.iter().map(|it| it.key.as_ref())).collect();
        if let Some(unknown) = self.ending.iter().find(|it| !endings.contains(&it.as_str())) {
            return Err(format!("there is no ending `{unknown}`. There are: {}.", endings.join(", ")));
        }
        if self.from.or(self.to).is_some() {
            (self.from, self.to) = (self.from.or(Some(0)), self.to.or(Some(ticks)));
        }
        let bounds = [self.at_least, self.at_most];
        #[rustfmt::skip]
        let faults = [
            (self.text.trim().is_empty(), "it needs a `text` that tells the student what to achieve."),
            (self.metric.is_none() && self.ending.is_empty(), "it needs a `metric` or an `ending`."),
            (self.metric.is_some() == (bounds == [None, None]), "a `metric` goes with `at_least` or `at_most`."),
            (bounds.iter().flatten().any(|it| !it.is_finite()), "its bounds must be finite numbers."),
            (self.at_most.is_some() && self.at_least > self.at_most, "`at_least` is above `at_most`."),
            (self.to.is_some() && (self.from >= self.to || self.to > Some(ticks)),
                "`from` must be under `to`, and `to` within `ticks`."),
            (!(0.0..=1e6).contains(&self.weight), "its `weight` must be from 0 to a million."),
            (!(self.share > 0.0 && self.share <= 1.0), "its `share` of seeds must be above 0, and at most 1."),
        ];
        self.share = self.share.min(HIGHEST_SHARE);
        faults.iter().find(|(is_so, _)| *is_so).map_or(Ok(self), |(_, fault)| Err(fault.to_string()))
    }

    /// A count is read at the two ends of its window.
    pub fn probes(&self) -> Vec<u32> {
        self.from.into_iter().chain(self.to).filter(|_| self.is_tally).collect()
    }

    /// A level is read on every tick of its window.
    pub fn watch(&self) -> Option<Watch> {
        Some(Watch { metric: self.index.filter(|_| !self.is_tally)?, from: self.from?, to: self.to? })
    }

    /// The goal exactly, as it is checked.
    pub fn rule(&self) -> String {
        let bounds = [("≥", self.at_least), ("≤", self.at_most)]
            .into_iter()
            .filter_map(|(sign, bound)| Some(format!("{sign} {}", bound?)));
        let when =
            match self.from.zip(self.to).map(|(from, to)| [from, to].map(|tick| for_people(tick.into()))) {
                None => "at the end".into(),
                Some([from, to]) => format!(
                    "{} ticks {from} to {to}",
                    if self.is_tally { "counted over" } else { "throughout" }
                ),
            };
        let metric = self
            .metric
            .as_ref()
            .map(|key| format!("`{key}` {} {when}", bounds.collect::<Vec<_>>().join(" and ")));
        let ways = self
            .ending
            .iter()
            .map(|it| if it == "none" { "runs to its last tick".into() } else { format!("ends in `{it}`") });
        let ending =
            (!self.ending.is_empty()).then(|| format!("it {}", ways.collect::<Vec<String>>().join(" or ")));
        format!(
            "{}, on {}% of seeds",
            metric.into_iter().chain(ending).collect::<Vec<_>>().join(", and "),
            for_people(self.share * 100.0)
        )
    }

    /// How far a value is inside the bounds, or below zero if it is outside.
    fn slack(&self, value: f64) -> f64 {
        (value - self.at_least.unwrap_or(f64::NEG_INFINITY))
            .min(self.at_most.unwrap_or(f64::INFINITY) - value)
    }

    /// A tally's growth over the window, or a level's worst value in it. A run that ended sooner has neither.
    fn measure(&self, trial: Trial) -> Option<f64> {
        let key = self.metric.as_deref()?;
        let Some((from, to)) = self.from.zip(self.to) else { return trial.last(key) };
        if trial.ticks() < to {
            return None;
        }
        if self.is_tally {
            return Some(trial.at(to, key)? - trial.at(from, key)?);
        }
        trial.extremes(self.watch()?)?.into_iter().min_by(|a, b| self.slack(*a).total_cmp(&self.slack(*b)))
    }

    fn holds(&self, trial: Trial) -> bool {
        let ending = trial.ending().map_or("none", |ending| &ending.key);
        (self.ending.is_empty() || self.ending.iter().any(|it| it == ending))
            && (self.metric.is_none() || self.measure(trial).is_some_and(|value| self.slack(value) >= 0.0))
    }

    pub fn count(&self, trial: Trial, tally: &mut Tally) {
        tally.seeds += 1;
        if self.holds(trial) {
            tally.held += 1
        } else {
            tally.first_failure = tally.first_failure.or(Some(trial.seed))
        }
        if let Some(value) = self.measure(trial) {
            (tally.sum, tally.measured) = (tally.sum + value, tally.measured + 1);
        }
    }

    pub fn is_met(&self, tally: &Tally) -> bool {
        tally.seeds > 0 && tally.held as f64 >= self.share * tally.seeds as f64 - 1e-9
    }

    /// Whether an answer on the other side of the line would hardly ever give such a tally.
    pub fn is_settled(&self, tally: &Tally) -> bool {
        let doubt = if self.is_met(tally) {
            binomial_tail(tally.held, tally.seeds, self.share)
        } else {
            binomial_tail(tally.seeds - tally.held, tally.seeds, 1.0 - self.share)
        };
        doubt <= MOST_DOUBT
    }

    /// How many seeds it takes to settle this goal for an answer that never fails it.
    pub fn fewest_seeds(&self) -> u32 {
        let doubts = std::iter::successors(Some(1.0), |doubt| Some(doubt * self.share));
        doubts.take_while(|&doubt| doubt > MOST_DOUBT).count() as u32
    }
}
