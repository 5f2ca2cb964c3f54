//! What an experiment asks for.

use crate::values::upgrade;
use scenario::{Key, NEWEST_VERSION, Result, Scenario};
use serde::{Deserialize, Serialize};

/// Trials in each condition, unless the user says otherwise.
pub const SWEEP_TRIALS: u32 = 15;

/// In `vary`, it stands for texts of several keys as one factor.
const MIXED_TEXTS: &str = "texts";

/// An experiment as a link carries it, so its field names are part of the link format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Experiment {
    /// The study to reproduce. Without one, this is a sweep of the link's scenario.
    pub reproduce: Option<String>,
    /// Each like `latch=0,50,100` or `latch=0..100 step 10`. A bare key, such as `plan.ants`, stands for its `plans`.
    pub vary: Vec<String>,
    pub plans: Vec<NamedPlan>,
    /// With one, this is a search of the ranges in `vary`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<Aim>,
    /// In each condition, or in all of a search.
    pub trials: u32,
    /// The ticks between the samples of a time course.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every: Option<u32>,
    pub analysis: ReportOptions,
}

/// What a search looks for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Aim {
    pub metric: String,
    pub minimise: bool,
    /// Each like `dead<=0`, or several with `and` between.
    pub require: Vec<String>,
    /// Keys and values to start from, where the scenario has since been given the best.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<(String, String)>,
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
    /// The factor along which the tests run. Without one, the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tested: Option<String>,
    /// Where factors go in the figure. Any others take the places that are left.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<(String, Place)>,
    /// Without a choice, two settings make one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heat_map: Option<bool>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub over_time: bool,
    /// Of the rows, by the metric's mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Axis,
    /// In a heat map, the other axis.
    Colours,
    Panels,
    Averaged,
}

/// Which come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Highest,
    Lowest,
}

impl Default for ReportOptions {
    fn default() -> Self {
        Self {
            metric: None,
            confidence: 95.0,
            stepwise: false,
            tested: None,
            places: vec![],
            heat_map: None,
            over_time: false,
            order: None,
        }
    }
}

impl ReportOptions {
    /// The confidence as a share.
    pub(crate) fn level(&self) -> f64 {
        self.confidence / 100.0
    }

    /// Puts rows in the chosen order. Those with no value come last.
    pub(crate) fn sort<T>(&self, rows: Vec<T>, values: impl IntoIterator<Item = Option<f64>>) -> Vec<T> {
        let Some(order) = self.order else { return rows };
        let sign = if order == Order::Lowest { 1.0 } else { -1.0 };
        let ranks = values.into_iter().map(|value| value.map_or(f64::INFINITY, |value| sign * value));
        let mut ranked: Vec<(f64, T)> = ranks.zip(rows).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(|(_, row)| row).collect()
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
        if v.is_none() && experiment.search.is_none() {
            experiment.vary = experiment.vary.iter().map(|it| upgrade(it)).collect();
        }
        Ok(experiment.with_every_factor())
    }

    /// Texts that no entry in `vary` stands for become its last factor.
    pub(crate) fn with_every_factor(mut self) -> Self {
        let unlisted: Vec<&NamedPlan> =
            self.plans.iter().filter(|plan| self.factor_of(plan).is_none()).collect();
        if let Some(first) = unlisted.first() {
            let is_one_text = unlisted.iter().all(|plan| plan.key == first.key);
            self.vary.push(if is_one_text { first.key.clone() } else { MIXED_TEXTS.into() });
        }
        self
    }

    /// The entry in `vary` that stands for a text.
    pub(crate) fn factor_of(&self, plan: &NamedPlan) -> Option<usize> {
        let entry = |key: &str| self.vary.iter().position(|it| it == key);
        entry(&plan.key).or(entry(MIXED_TEXTS))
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
