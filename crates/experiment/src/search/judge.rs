//! What a search is after, and how it ranks the settings that it has tried.

use crate::batch::check_measure;
use crate::{Aim, Batch};
use scenario::Result;
use sim::declare::MetricInfo;
use sim::settings::parse_number;
use source::shorten;
use std::cmp::Ordering;

const MOST_REQUIREMENTS: usize = 10;

/// Longer ones first, with whether a mean may lie below the bound, on it and above it.
const SIGNS: [(&str, [bool; 3]); 8] = [
    ("<=", [true, true, false]),
    (">=", [false, true, true]),
    ("==", [false, true, false]),
    ("≤", [true, true, false]),
    ("≥", [false, true, true]),
    ("<", [true, false, false]),
    (">", [false, false, true]),
    ("=", [false, true, false]),
];

/// A bound on a metric's mean over the trials.
pub struct Requirement {
    pub text: String,
    pub metric: String,
    allows: [bool; 3],
    bound: f64,
}

impl Requirement {
    fn parse(text: &str, metrics: &[MetricInfo]) -> Result<Self> {
        let unread = || {
            format!(
                "`{}` is no requirement. Write one as `dead<=0`, and put `and` between two.",
                shorten(text)
            )
        };
        let split = |&(sign, allows): &(&str, _)| {
            text.split_once(sign).map(|(metric, bound)| (metric.trim(), sign.to_string(), allows, bound))
        };
        let (metric, sign, allows, bound) = SIGNS.iter().find_map(split).ok_or_else(unread)?;
        let bound = parse_number(bound.trim(), false)?.ok_or_else(unread)?;
        check_measure(metrics, metric)?;
        Ok(Self { text: format!("{metric}{sign}{bound}"), metric: metric.into(), allows, bound })
    }

    pub fn is_met(&self, mean: Option<f64>) -> bool {
        mean.and_then(|mean| mean.partial_cmp(&self.bound))
            .is_some_and(|side| self.allows[(side as i8 + 1) as usize])
    }

    /// In proportion to the bound, where that is large.
    fn shortfall(&self, mean: Option<f64>) -> f64 {
        match mean {
            _ if self.is_met(mean) => 0.0,
            Some(mean) => ((mean - self.bound).abs() / self.bound.abs().max(1.0)).max(f64::MIN_POSITIVE),
            None => f64::INFINITY,
        }
    }
}

/// Some settings, and what their trials have come to.
#[derive(Clone)]
pub struct Candidate {
    pub values: Vec<f64>,
    pub trials: usize,
    /// Those that had a fault, or no value for the objective.
    pub spoilt: usize,
    /// The sum and the count, for the objective and then each requirement.
    totals: Vec<(f64, usize)>,
}

impl Candidate {
    pub fn new(values: Vec<f64>) -> Self {
        Self { values, trials: 0, spoilt: 0, totals: vec![] }
    }

    /// Of the objective at 0, or of a requirement from 1 on.
    pub fn mean(&self, measure: usize) -> Option<f64> {
        self.totals.get(measure).filter(|(_, count)| *count > 0).map(|&(sum, count)| sum / count as f64)
    }
}

pub struct Judge {
    pub metric: String,
    pub minimise: bool,
    pub requirements: Vec<Requirement>,
}

impl Judge {
    pub fn new(Aim { metric, minimise, require }: &Aim, metrics: &[MetricInfo]) -> Result<Self> {
        check_measure(metrics, metric.trim())?;
        let texts = require
            .iter()
            .flat_map(|it| it.split(" and "))
            .flat_map(|it| it.split(", "))
            .flat_map(|it| it.split(';'));
        let texts: Vec<&str> = texts.map(str::trim).filter(|text| !text.is_empty()).collect();
        if texts.len() > MOST_REQUIREMENTS {
            return Err(format!("{} requirements are over the limit of {MOST_REQUIREMENTS}.", texts.len()));
        }
        let requirements =
            texts.iter().map(|text| Requirement::parse(text, metrics)).collect::<Result<_>>()?;
        Ok(Self { metric: metric.trim().into(), minimise: *minimise, requirements })
    }

    /// The objective's, and then each requirement's.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        [&self.metric].into_iter().chain(self.requirements.iter().map(|it| &it.metric)).map(String::as_str)
    }

    /// Adds each condition's trials to the candidate in its place.
    pub fn weigh(&self, candidates: &mut [Candidate], batch: &Batch) {
        for (condition, candidate) in candidates.iter_mut().enumerate() {
            candidate.totals.resize(1 + self.requirements.len(), (0.0, 0));
            for trial in batch.trials_of(condition) {
                let has_fault = trial.faults() > 0 || trial.stop().is_some_and(|ending| ending.is_mishap());
                candidate.trials += 1;
                candidate.spoilt += usize::from(has_fault || trial.last(&self.metric).is_none());
                for ((sum, count), key) in candidate.totals.iter_mut().zip(self.keys()) {
                    trial.last(key).into_iter().for_each(|value| (*sum, *count) = (*sum + value, *count + 1));
                }
            }
        }
    }

    fn shortfall(&self, candidate: &Candidate) -> f64 {
        let each =
            self.requirements.iter().zip(1..).map(|(it, measure)| it.shortfall(candidate.mean(measure)));
        each.fold(candidate.spoilt as f64 / candidate.trials.max(1) as f64, |sum, it| sum + it)
    }

    pub fn allows(&self, candidate: &Candidate) -> bool {
        self.shortfall(candidate) == 0.0
    }

    /// The objective, turned so that less is better.
    pub fn loss(&self, candidate: &Candidate) -> f64 {
        candidate.mean(0).map_or(f64::INFINITY, |mean| if self.minimise { mean } else { -mean })
    }

    /// Deb's rule (2000), best first: whichever comes nearer to the requirements, and only then the objective.
    pub fn compare(&self, a: &Candidate, b: &Candidate) -> Ordering {
        self.shortfall(a).total_cmp(&self.shortfall(b)).then(self.loss(a).total_cmp(&self.loss(b)))
    }
}
