//! A table of results.

pub use crate::cell::Cell;
use crate::csv::in_memory;
use crate::stream::Stream;
use serde::Serialize;
use serde_json::Value;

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

impl From<&Stream<'_>> for Table {
    fn from(stream: &Stream) -> Self {
        Self { columns: stream.columns.clone(), rows: stream.rows().collect() }
    }
}

impl<'a> From<Table> for Stream<'a> {
    fn from(table: Table) -> Self {
        let (is_ascii, rows) = (table.is_ascii(), table.rows);
        Self::new(table.columns, is_ascii, move |first| rows.clone().into_iter().skip(first))
    }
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
        let show = |(cell, column): (&Cell, &String)| ShownCell {
            text: cell.shown(column),
            link: if let Cell::Link(_, link) = cell { Some(link.clone()) } else { None },
        };
        let is_numeric = |column: usize| self.rows.iter().any(|row| row[column].number().is_some());
        ShownTable {
            columns: self.columns.clone(),
            numeric: (0..self.columns.len()).map(is_numeric).collect(),
            rows: self.rows.iter().map(|row| row.iter().zip(&self.columns).map(show).collect()).collect(),
        }
    }

    pub fn stream(&self) -> Stream<'_> {
        Stream::new(self.columns.clone(), self.is_ascii(), |first| self.rows.iter().skip(first).cloned())
    }

    /// Whether the text in every row is.
    pub fn is_ascii(&self) -> bool {
        let is_other =
            |cell: &Cell| matches!(cell, Cell::Text(text) | Cell::Link(_, text) if !text.is_ascii());
        !self.rows.iter().flatten().any(is_other)
    }

    pub fn to_text(&self) -> String {
        in_memory(|out| self.stream().write_text(out))
    }

    pub fn to_csv(&self) -> String {
        in_memory(|out| self.stream().write_csv(out))
    }

    /// An object for each row.
    pub fn to_json(&self) -> Value {
        let object = |row: &Vec<Cell>| {
            Value::Object(self.columns.iter().cloned().zip(row.iter().map(Value::from)).collect())
        };
        self.rows.iter().map(object).collect()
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
