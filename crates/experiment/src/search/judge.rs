//! What a search is after, and how it ranks the settings that it has tried.

use crate::batch::check_measure;
use crate::{Aim, Batch, Bound};
use scenario::Result;
use sim::declare::MetricInfo;
use source::shorten;
use std::cmp::Ordering;
use std::collections::BTreeMap;

const MOST_REQUIREMENTS: usize = 10;

/// Some settings, and what their trials have come to.
#[derive(Clone, Default)]
pub struct Candidate {
    pub values: Vec<f64>,
    pub trials: usize,
    pub ended_early: usize,
    /// The trials that had a fault, or no value for the objective.
    spoilt: usize,
    /// The sum and the count of each metric that it is judged by.
    totals: BTreeMap<String, (f64, usize)>,
}

impl Candidate {
    pub fn new(values: Vec<f64>) -> Self {
        Self { values, ..Self::default() }
    }

    pub fn mean(&self, key: &str) -> Option<f64> {
        self.totals.get(key).map(|&(sum, count)| sum / count as f64)
    }

    pub fn meets(&self, requirement: &Bound) -> bool {
        requirement.is_met(self.mean(&requirement.key))
    }
}

pub struct Judge {
    /// The objective.
    pub metric: String,
    pub minimise: bool,
    /// Each is on a metric's mean over the trials.
    pub requirements: Vec<Bound>,
}

impl Judge {
    pub fn new(aim: &Aim, metrics: &[MetricInfo]) -> Result<Self> {
        check_measure(metrics, aim.metric.trim())?;
        let texts = aim
            .require
            .iter()
            .flat_map(|it| it.split(" and "))
            .flat_map(|it| it.split(", "))
            .flat_map(|it| it.split(';'));
        let texts: Vec<&str> = texts.map(str::trim).filter(|text| !text.is_empty()).collect();
        if texts.len() > MOST_REQUIREMENTS {
            return Err(format!("{} requirements are over the limit of {MOST_REQUIREMENTS}.", texts.len()));
        }
        let read = |text: &str| {
            let unread = || {
                format!(
                    "`{}` is no requirement. Write one as `dead<=0`, and put `and` between two.",
                    shorten(text)
                )
            };
            let bound = Bound::parse(text)?.ok_or_else(unread)?;
            check_measure(metrics, &bound.key).map(|()| bound)
        };
        let requirements = texts.into_iter().map(read).collect::<Result<_>>()?;
        Ok(Self { metric: aim.metric.trim().into(), minimise: aim.minimise, requirements })
    }

    /// The objective, and then any other metric that is required.
    pub fn keys(&self) -> Vec<&str> {
        let mut keys = vec![self.metric.as_str()];
        for Bound { key, .. } in &self.requirements {
            if !keys.contains(&key.as_str()) {
                keys.push(key.as_str());
            }
        }
        keys
    }

    /// Adds each condition's trials to the candidate in its place.
    pub fn weigh(&self, candidates: &mut [Candidate], batch: &Batch) {
        for (condition, candidate) in candidates.iter_mut().enumerate() {
            for trial in batch.trials_of(condition) {
                let has_fault = trial.faults() > 0 || trial.stop().is_some_and(|ending| ending.is_mishap());
                candidate.trials += 1;
                candidate.ended_early += usize::from(trial.ending().is_some());
                candidate.spoilt += usize::from(has_fault || trial.last(&self.metric).is_none());
            }
            for key in self.keys() {
                for value in batch.values(condition, key) {
                    let (sum, count) = candidate.totals.entry(key.into()).or_default();
                    (*sum, *count) = (*sum + value, *count + 1);
                }
            }
        }
    }

    pub fn objective(&self, candidate: &Candidate) -> Option<f64> {
        candidate.mean(&self.metric)
    }

    fn shortfall(&self, candidate: &Candidate) -> f64 {
        let each = self.requirements.iter().map(|it| it.shortfall(candidate.mean(&it.key)));
        each.fold(candidate.spoilt as f64 / candidate.trials.max(1) as f64, |sum, it| sum + it)
    }

    pub fn allows(&self, candidate: &Candidate) -> bool {
        self.shortfall(candidate) == 0.0
    }

    /// The objective, turned so that less is better.
    pub fn loss(&self, candidate: &Candidate) -> f64 {
        self.objective(candidate).map_or(f64::INFINITY, |mean| if self.minimise { mean } else { -mean })
    }

    /// Deb's rule (2000), best first: whichever comes nearer to the requirements, and only then the objective.
    pub fn compare(&self, a: &Candidate, b: &Candidate) -> Ordering {
        self.shortfall(a).total_cmp(&self.shortfall(b)).then(self.loss(a).total_cmp(&self.loss(b)))
    }
}
