//! What can go wrong only as a text runs.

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
    /// A range of this length.
    Rounds(f64),
    NoMember,
    Overworked,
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
            Self::Rounds(count) => format!("`{subject}` is {count}, where a range needs a whole number"),
            Self::NoMember => format!("`{subject}` has no member to choose"),
            Self::Overworked => format!("`{subject}` takes the creature past its budget of work"),
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Index { .. } => "Lists count from 0. `floor` and `clamp` keep an index in range.",
            Self::NanCompared | Self::NanStored | Self::NanSensed => {
                "NaN comes of `0 / 0`, `inf - inf`, `0 * inf`, the mean of nothing, or a root or logarithm below zero."
            }
            Self::Rounds(_) => "Round it with `floor`.",
            Self::NoMember => "Ask `any(…)` first.",
            Self::Overworked => "Shorten its loops, or use fewer creatures.",
        }
    }
}
