//! What a world says about itself for display. None of it affects a run.

use crate::space::Point;
use serde::Serialize;

/// A colour by name. Each need, drive and species keeps one in the world, the plan and the plots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    #[default]
    Grey,
    Amber,
    Blue,
    Pink,
    Green,
    Orange,
    Violet,
    Ink,
}

impl Tone {
    pub const ALL: [Self; 8] =
        [Self::Grey, Self::Amber, Self::Blue, Self::Pink, Self::Green, Self::Orange, Self::Violet, Self::Ink];
}

/// A threshold drawn across a plot or a gauge.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Guide {
    pub label: String,
    pub value: f64,
    pub tone: Tone,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Portrait {
    pub gauges: Vec<Gauge>,
    pub facts: Vec<String>,
    /// The name and value of each variable, in its world's text and in its behaviours.
    pub variables: Vec<(String, String)>,
    pub target: Option<Point>,
    /// Radii to draw around the creature.
    pub ranges: Vec<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Gauge {
    pub label: String,
    pub value: f64,
    /// Where its scale ends.
    pub max: f64,
    pub marks: Vec<Guide>,
    pub note: String,
}

#[derive(Clone, Debug)]
pub struct Curve {
    pub label: String,
    pub tone: Tone,
    pub dashed: bool,
    pub points: Vec<[f64; 2]>,
    /// Where on it the population stands now.
    pub now: [f64; 2],
}

/// A study's rules of thumb, worked through with the current settings.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Advice {
    pub preface: String,
    pub steps: Vec<AdviceStep>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct AdviceStep {
    pub title: String,
    pub working: String,
    /// Whether the current settings meet the bound, if it is one.
    pub is_met: Option<bool>,
    pub check: Option<AdviceCheck>,
}

/// A sweep that puts a bound to the test.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct AdviceCheck {
    pub vary: String,
    pub metric: String,
}

/// What stands in for the text of a world that is written in Rust.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Sketch {
    pub rules: Vec<&'static str>,
    /// The name of the library's world that is most like it.
    pub nearest: &'static str,
}
