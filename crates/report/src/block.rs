//! A report: the parts of it, in reading order.

use crate::figure::Figure;
use crate::table::Table;

pub enum Block {
    Heading(String),
    Text(String),
    Table(Table),
    Figure(Box<Figure>),
}

impl From<Figure> for Block {
    fn from(figure: Figure) -> Self {
        Self::Figure(figure.into())
    }
}

/// Results for people to read.
pub type Report = Vec<Block>;
