//! What can go wrong only as a text runs.

use crate::budgets::{CROWD_BUDGET, TURN_BUDGET, WORLD_BUDGET};
use crate::trace::show;
use crate::tree::Site;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub site: Site,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Index {
        index: f64,
        length: u16,
    },
    NanCompared,
    NanStored,
    NanSensed,
    NanActedOn,
    Infinite,
    /// It reads through `none`, or moves towards it.
    Nobody,
    /// A range of this length.
    Rounds(f64),
    NoMember,
    /// Past the budget of one creature's turn.
    Overworked,
    /// Past the budget of a world's tick.
    Overloaded,
}

impl Cause {
    /// `subject` is the text at the fault's site.
    pub fn complaint(self, subject: &str) -> String {
        match self {
            Self::Index { index, length } => {
                let index = if index.fract() == 0.0 { show(index) } else { index.to_string() };
                format!(
                    "`{subject}` has the index {index}, where it needs a whole number from 0 to {}",
                    length - 1
                )
            }
            Self::NanCompared => format!("`{subject}` compares something that is not a number (NaN)"),
            Self::NanStored => format!("`{subject}` is given something that is not a number (NaN)"),
            Self::NanSensed => format!("`{subject}` is not a number (NaN)"),
            Self::NanActedOn => format!("`{subject}` acts on something that is not a number (NaN)"),
            Self::Infinite => format!("`{subject}` is given an infinite move, turn or place"),
            Self::Nobody => format!("`{subject}` needs somebody, and finds `none`"),
            Self::Overloaded => {
                let millions = WORLD_BUDGET / 1_000_000;
                format!(
                    "`{subject}` takes the world past its budget of work for one tick: {millions} million steps"
                )
            }
            Self::Rounds(count) => format!("`{subject}` is {count}, where a range needs a whole number"),
            Self::NoMember => format!("`{subject}` has no member to choose"),
            Self::Overworked => format!(
                "`{subject}` takes the creature past its budget of work: {},000 steps, or in a crowd its share of {} million",
                TURN_BUDGET / 1000,
                CROWD_BUDGET / 1_000_000
            ),
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Index { .. } => "Lists count from 0. `floor` and `clamp` keep an index in range.",
            Self::NanCompared | Self::NanStored | Self::NanSensed | Self::NanActedOn => {
                "NaN comes of `0 / 0`, `inf - inf`, `0 * inf`, the mean of nothing, or a root or logarithm below zero."
            }
            Self::Rounds(_) => "Round it with `floor`.",
            Self::NoMember => "Ask `any(…)` first.",
            Self::Infinite => "Infinity comes of dividing by 0, or of `distance(none)`.",
            Self::Nobody => {
                "`nearest` gives `none` over nobody, and the dead become `none`. Test with `!= none` first."
            }
            Self::Overworked => "Shorten its loops, or use fewer creatures.",
            Self::Overloaded => "Narrow its groups with `within`, or use fewer creatures or cells.",
        }
    }
}
