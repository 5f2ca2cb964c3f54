//! A table of results, in the three forms that it leaves in: for people, as CSV and as JSON.

use crate::number::{for_people, in_full};
use serde::Serialize;
use serde_json::Value;
use sim::Model;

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

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) | Self::Exact(number) = *self { Some(number) } else { None }
    }
}

/// A setting's column. One that shares its name with a result, such as `ants`, is told apart.
pub fn setting_column(model: &Model, key: &str) -> String {
    if key == "ticks" || model.metric(key).is_some() { format!("{key}_setting") } else { key.into() }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ShownTable {
    pub columns: Vec<String>,
    /// For each column, whether it holds numbers.
    pub numeric: Vec<bool>,
    pub rows: Vec<Vec<ShownCell>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ShownCell {
    pub text: String,
    pub link: Option<String>,
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), rows: vec![] }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    /// Adds a column on the right, with a cell for each row.
    pub fn add_column(&mut self, name: impl Into<String>, cells: impl IntoIterator<Item = Cell>) {
        self.columns.push(name.into());
        let cells = cells.into_iter().chain(std::iter::repeat(Cell::Empty));
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }

    pub fn remove_column(&mut self, name: &str) {
        if let Some(column) = self.columns.iter().position(|it| it == name) {
            self.columns.remove(column);
            self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }

    /// Adds the columns of a table that has the same rows.
    pub fn append_columns(&mut self, other: Self) {
        self.columns.extend(other.columns);
        self.rows.iter_mut().zip(other.rows).for_each(|(row, more)| row.extend(more));
    }

    pub fn shown(&self) -> ShownTable {
        let show = |(cell, column): (&Cell, &String)| match cell {
            Cell::Empty => ShownCell { text: "–".into(), link: None },
            Cell::Number(seed) | Cell::Exact(seed) if column.eq_ignore_ascii_case("seed") => {
                ShownCell { text: seed.to_string(), link: None }
            }
            Cell::Number(number) => ShownCell { text: for_people(*number), link: None },
            Cell::Exact(number) => ShownCell { text: in_full(*number), link: None },
            Cell::Flag(flag) => ShownCell { text: if *flag { "yes" } else { "no" }.into(), link: None },
            Cell::Text(text) => ShownCell { text: text.clone(), link: None },
            Cell::Link(text, link) => ShownCell { text: text.clone(), link: Some(link.clone()) },
        };
        let is_numeric = |column: usize| self.rows.iter().any(|row| row[column].number().is_some());
        ShownTable {
            columns: self.columns.clone(),
            numeric: (0..self.columns.len()).map(is_numeric).collect(),
            rows: self.rows.iter().map(|row| row.iter().zip(&self.columns).map(show).collect()).collect(),
        }
    }

    /// Aligned columns that are also a Markdown table. Links are left to CSV and JSON.
    pub fn to_text(&self) -> String {
        let ShownTable { columns, numeric, rows } = self.shown();
        let kept: Vec<usize> =
            (0..columns.len()).filter(|&i| rows.iter().all(|row| row[i].link.is_none())).collect();
        let tame = |text: &str| text.replace(char::is_control, " ").replace('|', "\\|");
        let mut lines: Vec<Vec<String>> = vec![kept.iter().map(|&i| tame(&columns[i])).collect()];
        lines.extend(rows.iter().map(|row| kept.iter().map(|&i| tame(&row[i].text)).collect()));
        let width = |i: usize| lines.iter().map(|line| line[i].chars().count()).fold(3, usize::max).min(120);
        let layout: Vec<(usize, bool)> =
            kept.iter().enumerate().map(|(i, &column)| (width(i), numeric[column])).collect();
        lines.insert(
            1,
            layout
                .iter()
                .map(|&(width, right)| "-".repeat(width - 1) + if right { ":" } else { "-" })
                .collect(),
        );
        let pad = |(text, &(width, right)): (&String, &(usize, bool))| {
            if right { format!("{text:>width$}") } else { format!("{text:width$}") }
        };
        lines
            .iter()
            .map(|line| {
                format!("| {} |\n", line.iter().zip(&layout).map(pad).collect::<Vec<_>>().join(" | "))
            })
            .collect()
    }

    pub fn to_csv(&self) -> String {
        csv(&self.columns, self.rows.iter().cloned())
    }

    /// An object for each row.
    pub fn to_json(&self) -> Value {
        let object = |row: &Vec<Cell>| {
            Value::Object(self.columns.iter().cloned().zip(row.iter().map(Value::from)).collect())
        };
        self.rows.iter().map(object).collect()
    }
}

/// Text that a spreadsheet would run as a formula gets an apostrophe. A lone dash is no formula.
pub fn inert(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-" || text.starts_with(['\t', '\r']);
    if is_formula { format!("'{text}") } else { text.into() }
}

pub fn csv(columns: &[String], rows: impl Iterator<Item = Vec<Cell>>) -> String {
    let field = |cell: &Cell| match cell {
        Cell::Empty => String::new(),
        Cell::Number(number) | Cell::Exact(number) => number.to_string(),
        Cell::Flag(flag) => flag.to_string(),
        Cell::Text(text) | Cell::Link(_, text) => inert(text),
    };
    let header = columns.iter().map(|column| inert(column)).collect();
    raw_csv([header].into_iter().chain(rows.map(|row| row.iter().map(field).collect())))
}

/// Excel reads UTF-8 only after a byte order mark, which older R trips on. So there is one just where some text
/// needs it.
pub fn raw_csv(records: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in records {
        writer.write_record(record).expect("every row has a cell for each column");
    }
    let text =
        String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("fields are text");
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

impl From<&Cell> for Value {
    fn from(cell: &Cell) -> Self {
        match *cell {
            Cell::Empty => Self::Null,
            Cell::Flag(flag) => flag.into(),
            Cell::Number(number) | Cell::Exact(number) => {
                match number.fract() == 0.0 && number.abs() < 1e15 {
                    true => (number as i64).into(),
                    false => number.into(),
                }
            }
            Cell::Text(ref text) | Cell::Link(_, ref text) => text.as_str().into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_a_spreadsheet() {
        let mut table = Table::new(["name", "score"]);
        table.push(["=1+1".into(), (-2.5).into()]);
        table.push(["Smith, \"J\"".into(), Cell::Empty]);
        assert_eq!(table.to_csv(), "name,score\n'=1+1,-2.5\n\"Smith, \"\"J\"\"\",\n");
        table.push(["Zoë".into(), f64::NAN.into()]);
        assert!(table.to_csv().starts_with('\u{feff}') && table.to_csv().ends_with("Zoë,\n"));
    }
}
