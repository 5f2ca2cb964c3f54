//! How a world looks, as data. One renderer draws every world from this. None of it affects a run.

use crate::Handle;
use crate::space::Point;
use crate::view::Tone;
use serde::Serialize;

/// A shape that the renderer knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Glyph {
    Dot,
    Ring,
    Square,
    Arrow,
    Sun,
    Leaf,
    Drop,
    Nest,
    Rock,
    Heart,
    Note,
    Bolt,
    Critter,
    Ant,
    Spider,
    Moth,
    Bird,
    Fish,
    Rabbit,
    Fox,
    Cart,
}

impl Glyph {
    /// In the order of [`script::SHAPES`].
    #[rustfmt::skip]
    pub const ALL: [Self; script::SHAPES.len()] = [
        Self::Dot, Self::Ring, Self::Square, Self::Arrow, Self::Sun, Self::Leaf, Self::Drop, Self::Nest, Self::Rock,
        Self::Heart, Self::Note, Self::Bolt, Self::Critter, Self::Ant, Self::Spider, Self::Moth, Self::Bird, Self::Fish,
        Self::Rabbit, Self::Fox, Self::Cart,
    ];
}

/// A species, or a sort of thing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Kind {
    /// What one of them is called, in one word: "Ant".
    pub one: String,
    pub glyph: Glyph,
    pub tone: Tone,
    /// A radius, in pixels.
    pub size: f64,
    pub dials: Vec<Dial>,
    pub can_be_interrupted: bool,
}

/// A number in each cell of a grid. A hand can paint one that is shaded.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Field {
    pub name: String,
    /// Along one side.
    pub cells: usize,
    /// A colour, and the values at which it is clear and full.
    pub shading: Option<(Tone, [f64; 2])>,
}

impl Kind {
    pub fn new(one: &str, glyph: Glyph, tone: Tone, size: f64) -> Self {
        Self { one: one.into(), glyph, tone, size, dials: vec![], can_be_interrupted: false }
    }

    pub fn dial(mut self, key: &str, tone: Tone, range: [f64; 2]) -> Self {
        self.dials.push(Dial { key: key.into(), tone, range });
        self
    }

    pub fn interruptible(self) -> Self {
        Self { can_be_interrupted: true, ..self }
    }
}

/// A number in each creature that a hand may set. Each has a gauge in the portrait, in the same order.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Dial {
    pub key: String,
    pub tone: Tone,
    pub range: [f64; 2],
}

/// What a creature can be after, which it shows over its head.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Want {
    pub label: String,
    pub glyph: Glyph,
    pub tone: Tone,
}

impl Want {
    pub fn new(label: &str, glyph: Glyph, tone: Tone) -> Self {
        Self { label: label.into(), glyph, tone }
    }
}

/// Something else in the picture that a legend can explain.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Cue {
    Meters,
    Spent,
    Birth,
    Death,
    Interruption,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Pose {
    #[default]
    Moving,
    /// It has what it wants, and faces it.
    Busy,
    /// It goes nowhere in particular, so its heading is not shown.
    Idle,
    Dead,
}

impl Pose {
    pub const ALL: [Self; 4] = [Self::Moving, Self::Busy, Self::Idle, Self::Dead];
}

pub const MOST_METERS: usize = 3;

/// One creature or thing, as it is now.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sprite {
    pub handle: Handle,
    pub at: Point,
    pub heading: Point,
    pub pose: Pose,
    /// A radius, where it is not its kind's.
    pub size: Option<f64>,
    /// An index into the world's wants.
    pub want: Option<u8>,
    pub target: Option<Point>,
    /// The share that it has lost of its load or its health.
    pub spent: f64,
    /// How full it is, from 0 to 1, on the first of its kind's dials.
    pub meters: [Option<f64>; MOST_METERS],
}
