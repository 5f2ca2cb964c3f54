//! A table too long to hold, written a row at a time: for people, as CSV or as JSON.

use crate::cell::Cell;
use crate::csv::CsvWriter;
use serde::Serializer as _;
use serde_json::Value;
use std::io::{Result, Write};
use std::ops::Range;

/// A longer cell pushes its own row out of line, and no other.
const WIDEST: usize = 120;

type Rows<'a> = Box<dyn Iterator<Item = Vec<Cell>> + 'a>;

/// Its rows are made afresh whenever they are read.
pub struct Stream<'a> {
    pub columns: Vec<String>,
    /// Whether the text in every row is.
    is_ascii: bool,
    /// From the one with this index on.
    rows: Box<dyn Fn(usize) -> Rows<'a> + 'a>,
}

impl<'a> Stream<'a> {
    pub fn new<I: Iterator<Item = Vec<Cell>> + 'a>(
        columns: Vec<String>,
        is_ascii: bool,
        rows_from: impl Fn(usize) -> I + 'a,
    ) -> Self {
        Self { columns, is_ascii, rows: Box::new(move |first| Box::new(rows_from(first))) }
    }

    pub fn rows(&self) -> Rows<'a> {
        (self.rows)(0)
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> Result<()> {
        self.write_csv_rows(out, 0..usize::MAX)
    }

    /// The headings go with the first row.
    pub fn write_csv_rows(&self, out: &mut dyn Write, range: Range<usize>) -> Result<()> {
        let mut writer = match range.start {
            0 => CsvWriter::begin(out, &self.columns, self.is_ascii)?,
            _ => CsvWriter::new(out),
        };
        (self.rows)(range.start).take(range.len()).try_for_each(|row| writer.row(&row))?;
        writer.finish()
    }

    /// An object for each row.
    pub fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let objects = self.rows().map(|cells| Object { columns: &self.columns, cells });
        serde_json::Serializer::pretty(&mut *out).collect_seq(objects)?;
        writeln!(out)
    }

    /// Aligned columns that are also a Markdown table. Links are left to CSV and JSON.
    pub fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let tame = |text: &str| text.replace(char::is_control, " ").replace('|', "\\|");
        let titled =
            |title: &String| Column { width: tame(title).chars().count().max(3), ..Column::default() };
        let mut layout: Vec<Column> = self.columns.iter().map(titled).collect();
        let texts = |row: &[Cell]| -> Vec<String> {
            row.iter().zip(&self.columns).map(|(cell, title)| tame(&cell.shown(title))).collect()
        };
        for row in self.rows() {
            for ((column, cell), text) in layout.iter_mut().zip(&row).zip(texts(&row)) {
                column.width = column.width.max(text.chars().count()).min(WIDEST);
                column.is_numeric |= cell.number().is_some();
                column.has_link |= matches!(cell, Cell::Link(..));
            }
        }
        let rule = |it: &Column| "-".repeat(it.width - 1) + if it.is_numeric { ":" } else { "-" };
        let head =
            [self.columns.iter().map(|title| tame(title)).collect(), layout.iter().map(rule).collect()];
        for line in head.into_iter().chain(self.rows().map(|row| texts(&row))) {
            for (text, &Column { width, is_numeric, .. }) in
                line.iter().zip(&layout).filter(|it| !it.1.has_link)
            {
                if is_numeric { write!(out, "| {text:>width$} ") } else { write!(out, "| {text:width$} ") }?;
            }
            writeln!(out, "|")?;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Column {
    width: usize,
    is_numeric: bool,
    has_link: bool,
}

struct Object<'a> {
    columns: &'a [String],
    cells: Vec<Cell>,
}

impl serde::Serialize for Object<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.columns.iter().zip(self.cells.iter().map(Value::from)))
    }
}
