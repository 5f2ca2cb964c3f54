//! One value in a table.

use crate::number::{for_people, in_full};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// No value, such as a mean over nobody.
    Empty,
    /// A measurement, which people see rounded.
    Number(f64),
    /// A setting, a seed or a tick, which they see in full.
    Exact(f64),
    Text(String),
    Flag(bool),
    /// A label, and the link that it opens.
    Link(String, String),
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number + 0.0) } else { Self::Empty }
    }
}

impl From<Option<f64>> for Cell {
    fn from(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::from)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl From<u32> for Cell {
    fn from(whole: u32) -> Self {
        Self::Exact(whole.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Cell {
    /// A setting's value: a number where it is one.
    pub fn value(text: &str) -> Self {
        text.parse::<f64>().ok().filter(|it| it.is_finite()).map_or_else(|| text.into(), Self::Exact)
    }

    /// As people read it, under this column's title.
    pub(crate) fn shown(&self, column: &str) -> String {
        match self {
            Self::Empty => "–".into(),
            Self::Number(seed) | Self::Exact(seed) if column.eq_ignore_ascii_case("seed") => seed.to_string(),
            Self::Number(number) => for_people(*number),
            Self::Exact(number) => in_full(*number),
            Self::Flag(flag) => if *flag { "yes" } else { "no" }.into(),
            Self::Text(text) | Self::Link(text, _) => text.clone(),
        }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) | Self::Exact(number) = *self { Some(number) } else { None }
    }
}

impl From<&Cell> for Value {
    fn from(cell: &Cell) -> Self {
        match *cell {
            Cell::Empty => Self::Null,
            Cell::Flag(flag) => flag.into(),
            Cell::Number(number) | Cell::Exact(number) => {
                if number.fract() == 0.0 && number.abs() < 1e15 {
                    (number as i64).into()
                } else {
                    number.into()
                }
            }
            Cell::Text(ref text) | Cell::Link(_, ref text) => text.as_str().into(),
        }
    }
}
