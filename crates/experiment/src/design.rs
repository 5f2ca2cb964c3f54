//! What an experiment asks for.

use crate::values::doubtful_comma;
use scenario::{Key, NEWEST_VERSION, Result, Scenario};
use serde::{Deserialize, Serialize};

/// Trials in each condition, unless the user says otherwise.
pub const SWEEP_TRIALS: u32 = 15;

/// An experiment as a link carries it, so its field names are part of the link format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Experiment {
    /// The study to reproduce. Without one, this is a sweep of the link's scenario.
    pub reproduce: Option<String>,
    /// Each like `latch=0,50,100` or `latch=0..100 step 10`.
    pub vary: Vec<String>,
    pub plans: Vec<NamedPlan>,
    /// Whether the plans are the first factor, along which the tests run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub plans_first: bool,
    pub trials: u32,
    pub analysis: ReportOptions,
}

#[derive(Serialize, Deserialize)]
struct Written {
    v: Option<u32>,
    #[serde(flatten)]
    experiment: Experiment,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct NamedPlan {
    pub name: String,
    /// `plan`, `plan.ants`, or the same for `behaviours`.
    pub key: String,
    pub text: String,
    /// Whether it stands for the scenario's own plan, as that is when the experiment starts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub follows: bool,
}

/// How to look at a sweep's results. Changing it needs no new trials.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct ReportOptions {
    /// Without one, the world's headline metric.
    pub metric: Option<String>,
    /// In percent.
    pub confidence: f64,
    /// Compare each condition with the one before it, not with the first.
    pub stepwise: bool,
}

impl Default for ReportOptions {
    fn default() -> Self {
        Self { metric: None, confidence: 95.0, stepwise: false }
    }
}

impl ReportOptions {
    /// The confidence as a share.
    pub(crate) fn level(&self) -> f64 {
        self.confidence / 100.0
    }

    /// "95% interval".
    pub(crate) fn interval_name(&self) -> String {
        format!("{}% interval", self.confidence)
    }
}

impl Experiment {
    pub fn read(json: &str) -> Result<Self> {
        let Written { v, mut experiment } = serde_json::from_str(json)
            .map_err(|error| format!("The link's `experiment` cannot be read: {error}."))?;
        // In version 1 every comma separated values, even where it now asks what was meant.
        for vary in experiment.vary.iter_mut().filter(|_| v.is_none()) {
            if vary.split_once('=').is_some_and(|(_, values)| doubtful_comma(values, false).is_some()) {
                *vary = vary.replace(", ", ",").replace(',', "; ");
            }
        }
        Ok(experiment)
    }

    /// As a link to `scenario` carries it.
    pub fn write(&self, scenario: &Scenario) -> String {
        let written = Written { v: Some(NEWEST_VERSION), experiment: self.following(scenario) };
        serde_json::to_string(&written).expect("plain data serialises")
    }

    /// With each plan that follows the scenario brought up to date.
    pub(crate) fn following(&self, scenario: &Scenario) -> Self {
        let mut experiment = self.clone();
        for plan in experiment.plans.iter_mut().filter(|plan| plan.follows) {
            if let Ok([Key::Text(name)]) = Key::parse(&scenario.model, &plan.key).as_deref() {
                plan.text = scenario.texts[name].to_string();
            }
        }
        experiment
    }
}
