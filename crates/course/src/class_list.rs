//! A class list as a table, with all its cells kept. The links in it show where its headings end.

use crate::headings::is_name;
use html_escape::decode_html_entities;
use scenario::link::{self, Found};
use scenario::{Result, plain_text};
use std::collections::BTreeMap;

pub const MAX_CLASS_LIST_BYTES: usize = 32 * 1024 * 1024;
const MOST_ROWS: usize = 5000;
const MOST_COLUMNS: usize = 1000;
/// The first wins a tie.
const SEPARATORS: [u8; 4] = *b"\t;|,";

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    /// The links in each cell, and the words around them.
    pub found: Vec<Found>,
}

pub struct ClassList {
    /// Empty if it has none.
    pub headings: Vec<String>,
    /// The rows above the headings.
    pub titles: Vec<String>,
    /// The rows in which Canvas describes its columns, such as "Points Possible".
    pub remarks: Vec<Row>,
    pub students: Vec<Row>,
    /// The most cells in any row.
    pub width: usize,
}

impl Row {
    fn new((line, cells): Record) -> Self {
        // Moodle escapes what was HTML already.
        let find = |cell: &String| link::find(&decode_html_entities(&decode_html_entities(cell)));
        Self { line, found: cells.iter().map(find).collect(), cells }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn links(&self) -> impl Iterator<Item = &str> {
        self.found.iter().flat_map(|found| &found.links).map(String::as_str)
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    fn describes_columns(&self) -> bool {
        let is_policy =
            |cell: &str| ["muted", "manual posting"].iter().any(|it| cell.to_lowercase().starts_with(it));
        self.cell(0).eq_ignore_ascii_case("points possible")
            || self.cell(0).is_empty() && self.filled().all(is_policy)
    }
}

impl ClassList {
    pub fn read(text: &str) -> Result<Self> {
        if text.len() > MAX_CLASS_LIST_BYTES {
            return Err("The list of submissions is over the limit of 32 MB.".into());
        }
        let text = plain_text(text);
        let separator = separator(&text);
        let records: Vec<Record> = records(&text, separator).take(MOST_ROWS + 100).collect();
        let width = records.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        if width > MOST_COLUMNS {
            return Err("The list is over the limit of 1,000 columns.".into());
        }
        let mut rows: Vec<Row> = records.into_iter().map(Row::new).collect();
        let header = header(&rows);
        check_quotes(&rows, header.map(|index| &rows[index]), separator)?;
        let mut above: Vec<Row> = rows.drain(..header.map_or(0, |index| index + 1)).collect();
        let headings = above.pop().map_or(vec![], |row| row.cells);
        rows.retain(|row| row.cells != headings);
        let (remarks, students): (Vec<_>, Vec<_>) = rows.into_iter().partition(Row::describes_columns);
        match students.len() {
            0 => {
                return Err("There are no submissions. Give a line for each student, with their link.".into());
            }
            1..=MOST_ROWS => {}
            _ => return Err("The list is over the limit of 5,000 submissions.".into()),
        }
        if students.iter().all(|row| row.links().next().is_none()) && headings.is_empty() {
            return Err(
                "No row holds a link to the lab. Export the list with the students' answers in it.".into()
            );
        }
        let titles = above.iter().map(|row| row.filled().collect::<Vec<_>>().join(", ")).collect();
        Ok(Self { headings, titles, remarks, students, width })
    }

    /// The column with this heading, in any case.
    pub fn column(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|it| it.trim().eq_ignore_ascii_case(heading))
    }
}

/// A row's first line, and its cells.
type Record = (usize, Vec<String>);

/// Without empty rows, the rules of a Markdown table, or Excel's `sep=` line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let records = reader.into_records().flatten().map(|record| {
        // The reader's position is before any empty lines that it skipped.
        let (line, start) = record.position().map_or((1, 0), |it| (it.line() as usize, it.byte() as usize));
        (
            line + text[start..].bytes().take_while(|&it| it == b'\n').count(),
            record.iter().map(String::from).collect::<Vec<_>>(),
        )
    });
    records.filter(|(line, cells)| {
        let is_blank = cells.iter().all(|cell| cell.chars().all(|c| c.is_whitespace() || "-:=".contains(c)));
        !is_blank && !(*line == 1 && cells[0].to_lowercase().starts_with("sep="))
    })
}

/// The one that gives the most rows the same number of cells.
fn separator(text: &str) -> u8 {
    let sample = decode_html_entities(&text[..text.floor_char_boundary(256 * 1024)].replace("&quot;", ""))
        .into_owned();
    let sample = sample.replace("&amp;", "&");
    let evenness = |&separator: &u8| {
        let mut rows_by_width = BTreeMap::<usize, usize>::new();
        for (_, cells) in records(&sample, separator).filter(|(_, cells)| cells.len() > 1) {
            *rows_by_width.entry(cells.len()).or_default() += 1;
        }
        // A wrong separator leaves a quoted cell in pieces, and each piece may pass for a row.
        let rows = records(&sample, separator).count().max(1);
        rows_by_width.into_iter().map(|(width, count)| (1000 * count / rows, width > 2)).max()
    };
    SEPARATORS.into_iter().rev().max_by_key(evenness).filter(|it| evenness(it).is_some()).unwrap_or(b'\t')
}

/// A row above the first link that has a word where the links will be: one that heads names, or else the fullest.
fn header(rows: &[Row]) -> Option<usize> {
    let Some(first) = rows.iter().position(|row| row.links().next().is_some()) else {
        // In a zip, each file may have its own reason for having no link.
        return rows.first().filter(|row| row.cell(4) == "Unreadable").map(|_| 0);
    };
    let (linked, below) = (&rows[first], &rows[first..]);
    let column = linked.found.iter().position(|found| !found.links.is_empty())?;
    // With names and links in one column, a line with no link is a student.
    if linked.cells.len() == 1 && !linked.found[0].rest.is_empty() {
        return None;
    }
    let is_student = |row: &Row| {
        let cell = row.cell(column).to_lowercase();
        let is_excuse =
            ["no", "not", "none", "n/a", "missing"].contains(&cell.split(' ').next().unwrap_or(""));
        let is_like = |other: &Row| {
            other.cells != row.cells
                && (0..row.cells.len()).any(|it| !row.cell(it).is_empty() && row.cell(it) == other.cell(it))
        };
        !cell.contains(char::is_alphabetic)
            || is_excuse
            || row.cell(0).contains('@')
            || below.iter().any(is_like)
    };
    let candidates = (0..first).filter(|&index| !is_student(&rows[index]));
    candidates.rev().max_by_key(|&index| (rows[index].filled().any(is_name), rows[index].filled().count()))
}

/// A stray quote is valid CSV, but swallows the rows up to the next one.
fn check_quotes(rows: &[Row], header: Option<&Row>, separator: u8) -> Result<()> {
    let separator = char::from(separator);
    let is_a_row = |line: &str| {
        let cells: Vec<&str> = line.split(separator).collect();
        let fits = cells.len() > 1 && header.is_none_or(|header| header.cells.len() == cells.len());
        let has_link = cells[1..].iter().any(|cell| {
            !cell.starts_with(' ') && link::find(cell).links.first().is_some_and(|it| cell.starts_with(it))
        });
        // In a sentence, a space follows each comma.
        let is_terse = header.is_some()
            && cells.len() > 2
            && !line.contains(&format!("{separator} "))
            && !cells[0].trim().is_empty();
        fits && (has_link || is_terse && !line.contains(['(', '<', '&']))
    };
    for row in rows {
        let mut line = row.line;
        for cell in &row.cells {
            if let Some(offset) = cell.lines().skip(1).position(is_a_row) {
                let start = sim::settings::shorten(cell.lines().next().unwrap_or(""));
                return Err(format!(
                    "On line {line}, the quote before `{start}` is not closed, so the student on line {} would vanish into that cell. Close or remove the quote.",
                    line + offset + 1
                ));
            }
            line += cell.matches('\n').count();
        }
    }
    Ok(())
}
