//! CSV that spreadsheets, pandas and R read as it is.

use crate::cell::Cell;
use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{Result, Write};

/// Excel reads UTF-8 only after this, and older R trips on it. So a file has one just where some text needs it.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Text that a spreadsheet would run as a formula gets an apostrophe. A lone dash is no formula.
pub fn inert(text: &str) -> Cow<'_, str> {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-" || text.starts_with(['\t', '\r']);
    if is_formula { format!("'{text}").into() } else { text.into() }
}

/// Writes rows as they come.
pub struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    digits: String,
}

impl<W: Write> CsvWriter<W> {
    /// For rows that go on from another writer's.
    pub fn new(out: W) -> Self {
        Self { writer: csv::Writer::from_writer(out), digits: String::new() }
    }

    /// `is_ascii` is of the rows to come.
    pub fn begin(mut out: W, columns: &[String], is_ascii: bool) -> Result<Self> {
        if !is_ascii || columns.iter().any(|column| !column.is_ascii()) {
            out.write_all(BYTE_ORDER_MARK.as_bytes())?;
        }
        let mut writer = Self::new(out);
        writer.row(&columns.iter().map(|column| column.as_str().into()).collect::<Vec<_>>())?;
        Ok(writer)
    }

    pub fn row(&mut self, cells: &[Cell]) -> Result<()> {
        for cell in cells {
            self.digits.clear();
            let field = match *cell {
                Cell::Empty => "".into(),
                Cell::Flag(flag) => if flag { "true" } else { "false" }.into(),
                Cell::Text(ref text) | Cell::Link(_, ref text) => inert(text),
                Cell::Number(number) | Cell::Exact(number) => {
                    // Most numbers are whole, and those are far quicker to write as such.
                    let whole = number as i32;
                    _ = if f64::from(whole) == number {
                        write!(self.digits, "{whole}")
                    } else {
                        write!(self.digits, "{number}")
                    };
                    self.digits.as_str().into()
                }
            };
            self.writer.write_field(field.as_bytes()).map_err(cause)?;
        }
        self.writer.write_record(None::<&[u8]>).map_err(cause)
    }

    pub fn finish(mut self) -> Result<()> {
        self.writer.flush()
    }
}

/// A closed pipe must still be known for one.
fn cause(error: csv::Error) -> std::io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => unreachable!("every row has a cell for each column: {other:?}"),
    }
}

pub fn in_memory(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> String {
    let mut bytes = vec![];
    write(&mut bytes).expect("memory takes any write");
    String::from_utf8(bytes).expect("cells are text")
}

/// Records that are written just as they are.
pub fn raw_csv(mut records: impl Iterator<Item = Vec<String>>) -> String {
    let text = in_memory(|out| {
        let mut writer = csv::Writer::from_writer(out);
        records.try_for_each(|record| writer.write_record(record))?;
        writer.flush()
    });
    if text.is_ascii() { text } else { format!("{BYTE_ORDER_MARK}{text}") }
}
