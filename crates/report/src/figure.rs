//! A plot as data. Its table stands in for it with a screen reader.

use crate::table::Table;
use serde::Serialize;
use sim::view::{Guide, Tone};

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    /// Bottom first.
    pub layers: Vec<Layer>,
    pub legend: Vec<LegendEntry>,
    pub table: Table,
    /// What its caption must add, for it not to mislead.
    pub caveat: String,
    /// Places that open a link when clicked.
    pub spots: Vec<([f64; 2], Spot)>,
}

/// One trial of one condition.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub condition: usize,
    pub seed: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub label: String,
    pub range: [f64; 2],
    /// Labelled places. With none, round numbers are chosen.
    pub names: Vec<(f64, String)>,
    /// Whether a place on it is a tick of the run.
    pub is_time: bool,
    /// Whether only whole numbers make sense on it.
    pub is_whole: bool,
}

impl Axis {
    pub fn new(label: impl Into<String>, range: [f64; 2]) -> Self {
        Self { label: label.into(), range, ..Self::default() }
    }

    pub fn time(range: [f64; 2]) -> Self {
        Self { is_time: true, is_whole: true, ..Self::new("tick", range) }
    }

    /// Covers `values` and zero, with a little room above.
    pub fn covering(label: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) =
            values.into_iter().fold((0.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
        let room = if high > low { (high - low) * 0.08 } else { 1.0 };
        Self::new(label, [low, high + room])
    }

    /// Fitted to `values`, with round ends, so that it holds still while they wander.
    pub fn fitting(label: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) =
            values.into_iter().fold((f64::MAX, f64::MIN), |(low, high), it| (it.min(low), it.max(high)));
        if high - low <= 1e-6 * high.abs().max(1.0) {
            return Self::covering(label, (low <= high).then_some(high));
        }
        let step = round_up((high - low) / 8.0);
        let floor = ((low / step - 0.6).floor() * step).max(if low < 0.0 { f64::MIN } else { 0.0 });
        Self::new(label, [floor, (high / step + 0.3).ceil() * step])
    }

    /// One slot for each name, centred on 0, 1, 2 and so on.
    pub fn slots(label: impl Into<String>, names: impl IntoIterator<Item = String>) -> Self {
        let names: Vec<(f64, String)> = (0..).map(f64::from).zip(names).collect();
        let range = [-0.5, names.len().max(1) as f64 - 0.5];
        Self { names, ..Self::new(label, range) }
    }
}

/// The least round number that is as large.
pub fn round_up(number: f64) -> f64 {
    let mut rounds =
        (-12..300).flat_map(|power| [1.0, 1.5, 2.0, 3.0, 5.0, 7.5].map(|it| it * libm::exp10(power.into())));
    rounds.find(|&round| round >= number).unwrap_or(number)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Pen {
    pub tone: Tone,
    pub opacity: f64,
    pub width: f64,
    pub dashed: bool,
}

impl Pen {
    pub const fn new(tone: Tone) -> Self {
        Self { tone, opacity: 1.0, width: 2.0, dashed: false }
    }

    pub const fn threshold(guide: &Guide) -> Self {
        Self::new(guide.tone).width(1.0).dashed(true)
    }

    pub const fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    pub const fn width(self, width: f64) -> Self {
        Self { width, ..self }
    }

    pub const fn dashed(self, dashed: bool) -> Self {
        Self { dashed, ..self }
    }
}

#[derive(Clone, Debug)]
pub enum Layer {
    Line(Pen, Vec<[f64; 2]>),
    /// x, then the low and the high edge.
    Band(Pen, Vec<[f64; 3]>),
    /// The pen's width is their radius.
    Dots(Pen, Vec<[f64; 2]>),
    /// Left, bottom, right, top.
    Boxes(Pen, Vec<[f64; 4]>),
    /// From this x to the right edge, with its label.
    Threshold(Guide, f64),
    /// A line from bottom to top at x.
    Moment(Pen, f64),
    /// Centred on a place, and left out where a width in x cannot hold it.
    Label {
        at: [f64; 2],
        room: f64,
        text: String,
    },
    /// In the right margin, at y.
    Note(f64, String),
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LegendEntry {
    pub label: String,
    pub pen: Pen,
}

impl Figure {
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { title: title.into(), x, y, ..Self::default() }
    }

    pub fn key(&mut self, label: impl Into<String>, pen: Pen) {
        self.legend.push(LegendEntry { label: label.into(), pen });
    }
}
