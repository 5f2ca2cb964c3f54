//! The rows of a compiled world's tables. They are constants, so that a tick calls their functions directly.

use crate::declare::{Look, MetricInfo, Source};
use crate::view::Tone;
use posh::{ActionInfo, SenseInfo};
use std::borrow::Cow::Borrowed;

/// A sense reads the world for the creature at an index, and changes nothing.
pub struct Sense<W> {
    pub info: SenseInfo,
    pub read: fn(&W, usize) -> f64,
}

impl<W> Sense<W> {
    /// The phrases, for true and for false, finish the sentence "when …".
    pub const fn flag(
        name: &'static str,
        phrases: [&'static str; 2],
        help: &'static str,
        read: fn(&W, usize) -> f64,
    ) -> Self {
        Self { info: SenseInfo::flag(name, phrases, help), read }
    }

    pub const fn fixed(
        name: &'static str,
        phrases: [&'static str; 2],
        help: &'static str,
        value: bool,
    ) -> Self {
        let read: fn(&W, usize) -> f64 = if value { |_, _| 1.0 } else { |_, _| 0.0 };
        Self { info: SenseInfo::fixed(name, phrases, help, value), read }
    }

    pub const fn number(
        name: &'static str,
        noun: &'static str,
        range: [f64; 2],
        help: &'static str,
        read: fn(&W, usize) -> f64,
    ) -> Self {
        Self { info: SenseInfo::number(name, noun, range, help), read }
    }
}

/// An action returns false when it cannot do what it is for.
pub struct Action<W> {
    pub info: ActionInfo,
    pub look: Look,
    pub run: fn(&mut W, usize) -> bool,
    /// Asked just after a failure, and only while somebody is watching. It finishes the sentence "it fails: …".
    pub why_not: fn(&W, usize) -> &'static str,
}

impl<W> Action<W> {
    pub const fn new(
        name: &'static str,
        label: &'static str,
        tone: Tone,
        help: &'static str,
        run: fn(&mut W, usize) -> bool,
    ) -> Self {
        Self {
            info: ActionInfo::new(name, help),
            look: Look { label: Borrowed(label), tone, is_helper: false },
            run,
            why_not: |_, _| "its precondition does not hold",
        }
    }

    pub const fn helper(
        name: &'static str,
        label: &'static str,
        tone: Tone,
        help: &'static str,
        run: fn(&mut W, usize) -> bool,
    ) -> Self {
        let mut action = Self::new(name, label, tone, help, run);
        action.look.is_helper = true;
        action
    }

    pub const fn failing(mut self, why_not: fn(&W, usize) -> &'static str) -> Self {
        self.why_not = why_not;
        self
    }
}

pub struct Metric<W, Body> {
    pub info: MetricInfo,
    pub measure: Measure<W, Body>,
}

pub enum Measure<W, Body> {
    Whole(fn(&W) -> f64),
    /// The mean over the living of one species. With none there is no value.
    Mean(u8, fn(&Body) -> f64),
}

impl<W, Body> Metric<W, Body> {
    const fn new(
        key: &'static str,
        label: &'static str,
        help: &'static str,
        unit: &'static str,
        measure: Measure<W, Body>,
    ) -> Self {
        Self {
            info: MetricInfo {
                key: Borrowed(key),
                label: Borrowed(label),
                help: Borrowed(help),
                unit: Borrowed(unit),
                tone: Tone::Grey,
                dashed: false,
                is_tally: false,
                is_mean: matches!(measure, Measure::Mean(..)),
                is_whole: matches!(measure, Measure::Whole(_)),
                source: Source::World(0),
            },
            measure,
        }
    }

    pub const fn level(
        key: &'static str,
        label: &'static str,
        help: &'static str,
        read: fn(&W) -> f64,
    ) -> Self {
        Self::new(key, label, help, "", Measure::Whole(read))
    }

    pub const fn tally(
        key: &'static str,
        label: &'static str,
        help: &'static str,
        read: fn(&W) -> f64,
    ) -> Self {
        Self::tally_of("", key, label, help, read)
    }

    pub const fn tally_of(
        unit: &'static str,
        key: &'static str,
        label: &'static str,
        help: &'static str,
        read: fn(&W) -> f64,
    ) -> Self {
        let mut metric = Self::new(key, label, help, unit, Measure::Whole(read));
        metric.info.is_tally = true;
        metric
    }

    pub const fn mean(key: &'static str, label: &'static str, species: u8, read: fn(&Body) -> f64) -> Self {
        Self::new(key, label, "The mean over the living.", "", Measure::Mean(species, read))
    }

    pub const fn toned(mut self, tone: Tone) -> Self {
        self.info.tone = tone;
        self
    }

    pub const fn dashed(mut self) -> Self {
        self.info.dashed = true;
        self
    }
}
