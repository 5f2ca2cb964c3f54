//! A report as the page takes it.

use report::figure::Figure;
use report::table::ShownTable;
use report::{Block, Report};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", content = "value", rename_all = "lowercase")]
pub enum ShownBlock {
    Heading(String),
    Text(String),
    Table(ShownTable),
    /// Its place among the report's figures.
    Figure(usize),
}

pub fn shown(report: Report) -> (Vec<ShownBlock>, Vec<Figure>) {
    let mut figures = vec![];
    let blocks = report.into_iter().map(|block| match block {
        Block::Heading(text) => ShownBlock::Heading(text),
        Block::Text(text) => ShownBlock::Text(text),
        Block::Table(table) => ShownBlock::Table(table.shown()),
        Block::Figure(figure) => {
            figures.push(*figure);
            ShownBlock::Figure(figures.len() - 1)
        }
    });
    (blocks.collect(), figures)
}
