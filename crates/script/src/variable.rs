//! One of a creature's variables, or of the world's.

use crate::tree::Type;

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    /// Of a list.
    pub length: Option<usize>,
    /// Where it starts among a creature's numbers.
    pub offset: usize,
}

impl Variable {
    /// How many numbers a row of these takes.
    pub fn width_of(row: &[Self]) -> usize {
        row.last().map_or(0, |last| last.numbers().end)
    }

    pub fn width(&self) -> usize {
        self.length.unwrap_or(self.ty.width())
    }

    pub fn numbers(&self) -> std::ops::Range<usize> {
        self.offset..self.offset + self.width()
    }

    /// `fear`; `home.x` and `home.y`; or `q.0` and so on.
    pub fn number_names(&self) -> Vec<String> {
        let part = |part: &dyn std::fmt::Display| format!("{}.{part}", self.name);
        match self.length {
            Some(length) => (0..length).map(|index| part(&index)).collect(),
            None if self.ty == Type::Vector => vec![part(&"x"), part(&"y")],
            None => vec![self.name.clone()],
        }
    }

    pub fn is_metric(&self) -> bool {
        self.length.is_none() && self.ty.fits(Type::Number)
    }

    /// Whether it can take over the other's value.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.name, self.ty, self.length) == (&other.name, other.ty, other.length)
    }
}
