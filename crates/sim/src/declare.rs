//! How a world describes itself. Controls, checks, completion, plots and reference pages come from this.

use crate::view::{Advice, Guide, Tone};
use crate::{Setting, Settings, World};
use posh::{ActionInfo, Reading, SenseInfo};

#[derive(Debug)]
pub struct About {
    pub name: &'static str,
    pub title: &'static str,
    pub species: &'static [Species],
    pub settings: &'static [&'static Setting],
    /// The first has the world's name and its defaults.
    pub presets: &'static [Preset],
    pub plots: &'static [Plot],
    /// The metric that an experiment shows first.
    pub headline: &'static str,
    pub endings: &'static [&'static Ending],
    /// Pairs of senses of which at least one always holds.
    pub alternatives: &'static [[&'static str; 2]],
    /// The most creatures that these settings can lead to, or the limit that they break.
    pub capacity: fn(&Settings) -> Result<usize, String>,
    pub advice: Option<fn(&Settings) -> Advice>,
}

impl About {
    /// For a world to fill in with `..About::PLAIN`.
    pub const PLAIN: Self = Self {
        name: "",
        title: "",
        species: &[],
        settings: &[],
        presets: &[],
        plots: &[],
        headline: "",
        endings: &[],
        alternatives: &[],
        capacity: |_| Ok(1),
        advice: None,
    };
}

#[derive(Debug)]
pub struct Species {
    /// Plural, as in `--plan ants=FILE`.
    pub key: &'static str,
    /// What one of them is called: "Ant".
    pub one: &'static str,
    /// Links leave out a plan that equals this text, so it is part of the link format.
    pub plan: &'static str,
}

#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub title: &'static str,
    pub watch: &'static str,
    pub to_try: &'static str,
    pub settings: &'static [(&'static str, &'static str)],
    /// A plan for every species, in place of its default.
    pub plan: Option<&'static str>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Ending {
    pub key: &'static str,
    pub text: &'static str,
}

/// A sense reads the world for the creature at an index, and changes nothing.
pub struct Sense<W> {
    pub info: SenseInfo,
    pub read: fn(&W, usize) -> f64,
}

impl<W> Sense<W> {
    /// `yes` and `no` finish the sentence "when …".
    pub const fn flag(
        name: &'static str,
        [yes, no]: [&'static str; 2],
        help: &'static str,
        read: fn(&W, usize) -> f64,
    ) -> Self {
        Self { info: SenseInfo { name, help, reading: Reading::Flag { yes, no } }, read }
    }

    pub const fn fixed(
        name: &'static str,
        [yes, no]: [&'static str; 2],
        help: &'static str,
        value: bool,
    ) -> Self {
        let read: fn(&W, usize) -> f64 = if value { |_, _| 1.0 } else { |_, _| 0.0 };
        Self { info: SenseInfo { name, help, reading: Reading::Fixed { value, yes, no } }, read }
    }

    pub const fn number(
        name: &'static str,
        noun: &'static str,
        [min, max]: [f64; 2],
        help: &'static str,
        read: fn(&W, usize) -> f64,
    ) -> Self {
        Self { info: SenseInfo { name, help, reading: Reading::Number { noun, min, max } }, read }
    }
}

/// An action returns false, having done nothing, when its precondition fails.
pub struct Action<W> {
    pub info: ActionInfo,
    pub look: Look,
    pub run: fn(&mut W, usize) -> bool,
}

/// How an action appears in the time budget.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub label: &'static str,
    pub tone: Tone,
    /// A means to an end, such as walking to food.
    pub is_helper: bool,
}

impl<W> Action<W> {
    pub const fn new(
        name: &'static str,
        label: &'static str,
        tone: Tone,
        help: &'static str,
        run: fn(&mut W, usize) -> bool,
    ) -> Self {
        Self { info: ActionInfo { name, help }, look: Look { label, tone, is_helper: false }, run }
    }

    pub const fn helper(
        name: &'static str,
        label: &'static str,
        tone: Tone,
        help: &'static str,
        run: fn(&mut W, usize) -> bool,
    ) -> Self {
        Self { info: ActionInfo { name, help }, look: Look { label, tone, is_helper: true }, run }
    }
}

pub struct Metric<W: World> {
    pub info: MetricInfo,
    pub measure: Measure<W>,
}

#[derive(Clone, Copy, Debug)]
pub struct MetricInfo {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub unit: &'static str,
    pub tone: Tone,
    pub dashed: bool,
    /// It only ever grows, so its change over a window of ticks is what happened in that window.
    pub is_tally: bool,
}

pub enum Measure<W: World> {
    Whole(fn(&W) -> f64),
    /// The mean over the living of one species. With none there is no value.
    Mean(u8, fn(&W::Body) -> f64),
}

impl<W: World> Metric<W> {
    const fn new(key: &'static str, label: &'static str, help: &'static str, measure: Measure<W>) -> Self {
        Self {
            info: MetricInfo { key, label, help, unit: "", tone: Tone::Grey, dashed: false, is_tally: false },
            measure,
        }
    }

    pub const fn level(
        key: &'static str,
        label: &'static str,
        help: &'static str,
        read: fn(&W) -> f64,
    ) -> Self {
        Self::new(key, label, help, Measure::Whole(read))
    }

    pub const fn tally(
        key: &'static str,
        label: &'static str,
        help: &'static str,
        read: fn(&W) -> f64,
    ) -> Self {
        let mut metric = Self::level(key, label, help, read);
        metric.info.is_tally = true;
        metric
    }

    pub const fn mean(
        key: &'static str,
        label: &'static str,
        species: u8,
        read: fn(&W::Body) -> f64,
    ) -> Self {
        Self::new(key, label, "The mean over the living.", Measure::Mean(species, read))
    }

    pub const fn toned(mut self, tone: Tone) -> Self {
        self.info.tone = tone;
        self
    }

    pub const fn unit(mut self, unit: &'static str) -> Self {
        self.info.unit = unit;
        self
    }

    pub const fn dashed(mut self) -> Self {
        self.info.dashed = true;
        self
    }
}

#[derive(Debug)]
pub struct Plot {
    pub key: &'static str,
    pub title: &'static str,
    /// What the vertical axis measures.
    pub axis: &'static str,
    pub metrics: &'static [&'static str],
    pub shape: Shape,
}

#[derive(Debug)]
pub enum Shape {
    /// The metrics over time, against any thresholds.
    Series(fn(&Settings) -> Vec<Guide>),
    /// A row for each metric, with a thin bar for each creature. Values lie from 0 to 1.
    Crowd,
    /// The world's own curves on the unit square. Holds what the horizontal axis measures.
    Curves(&'static str),
}

impl Plot {
    pub const fn series(
        key: &'static str,
        title: &'static str,
        axis: &'static str,
        metrics: &'static [&'static str],
    ) -> Self {
        Self { key, title, axis, metrics, shape: Shape::Series(|_| vec![]) }
    }
}
