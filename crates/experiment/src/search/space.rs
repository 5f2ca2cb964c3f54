//! The ranges of settings that a search may choose from.

use crate::values;
use scenario::{Change, Result, Scenario, find_setting};
use sim::Setting;
use source::shorten;

const MOST_RANGES: usize = 10;
/// A range has at least so many round values to offer.
const STEPS: f64 = 200.0;

pub struct Range {
    pub key: String,
    pub setting: Setting,
    pub low: f64,
    pub high: f64,
}

impl Range {
    fn parse(text: &str, base: &Scenario) -> Result<Self> {
        let Some((key, ends)) = text.split_once('=') else {
            return Err(format!("`{}` needs a setting and a range, as in `latch=0..800`.", shorten(text)));
        };
        let key = key.trim().to_lowercase();
        let setting = find_setting(&base.model, &key)?;
        let [low, high] = values::read_ends(&key, ends, &setting)?;
        Ok(Self { key, setting, low, high })
    }

    /// The value so far along, from 0 to 1. It is round, so that a person can type it.
    pub fn at(&self, share: f64) -> f64 {
        let (span, share) = (self.high - self.low, share.clamp(0.0, 1.0));
        if self.setting.is_whole {
            return (self.low + share * (span + 1.0)).floor().min(self.high);
        }
        let decimals = (-libm::log10(span / STEPS)).ceil().max(0.0) as usize;
        let value = self.low + share * span;
        format!("{value:.decimals$}").parse().unwrap_or(value).clamp(self.low, self.high) + 0.0
    }

    pub fn share_of(&self, value: f64) -> f64 {
        let padding = f64::from(self.setting.is_whole);
        (value - self.low + padding / 2.0) / (self.high - self.low + padding)
    }
}

pub struct Space {
    pub base: Scenario,
    pub ranges: Vec<Range>,
}

impl Space {
    pub fn new(vary: &[String], base: &Scenario) -> Result<Self> {
        if !(1..=MOST_RANGES).contains(&vary.len()) {
            return Err(format!(
                "A search takes from 1 setting to the limit of {MOST_RANGES}, not {}.",
                vary.len()
            ));
        }
        let mut ranges: Vec<Range> = vec![];
        for text in vary {
            let range = Range::parse(text, base)?;
            if ranges.iter().any(|other| other.key == range.key) {
                return Err(format!("`{}` is varied twice. Give it one range.", range.key));
            }
            ranges.push(range);
        }
        let space = Self { base: base.clone(), ranges };
        // A limit on crowding is passed in a corner, if anywhere.
        for corner in 0..1 << vary.len() {
            let shares: Vec<f64> = (0..vary.len()).map(|range| f64::from(corner >> range & 1)).collect();
            let values = space.at(&shares);
            space
                .scenario(&values)
                .capacity()
                .map_err(|fault| format!("At {}: {fault}", space.name(&values)))?;
        }
        Ok(space)
    }

    pub fn at(&self, shares: &[f64]) -> Vec<f64> {
        self.ranges.iter().zip(shares).map(|(range, &share)| range.at(share)).collect()
    }

    pub fn shares_of(&self, values: &[f64]) -> Vec<f64> {
        self.ranges.iter().zip(values).map(|(range, &value)| range.share_of(value)).collect()
    }

    /// The scenario's own values, which may lie outside the ranges.
    pub fn start(&self) -> Vec<f64> {
        let in_force = |key| self.base.settings.value(key);
        self.ranges.iter().filter_map(|range| in_force(&range.key).or(in_force(&range.setting.key))).collect()
    }

    pub fn holds(&self, values: &[f64]) -> bool {
        self.ranges.iter().zip(values).all(|(range, value)| (range.low..=range.high).contains(value))
    }

    pub fn scenario(&self, values: &[f64]) -> Scenario {
        let change = |(range, &value): (&Range, &f64)| Change::Setting(range.key.clone(), Some(value));
        self.base.with(&self.ranges.iter().zip(values).map(change).collect::<Vec<_>>())
    }

    /// Keys and values, as a user would write them.
    pub fn written(&self, values: &[f64]) -> Vec<(String, String)> {
        self.ranges
            .iter()
            .zip(values)
            .map(|(range, &value)| (range.key.clone(), range.setting.show(value)))
            .collect()
    }

    /// "latch=50, trigger=200".
    pub fn name(&self, values: &[f64]) -> String {
        self.written(values)
            .iter()
            .map(|(key, value)| format!("{key}={value}"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}
