//! A class list as a table, with all its cells kept.

use crate::headings::{is_heading, is_instructors};
use crate::records::{Record, records, separator, swallowed_row, unclosed_quote};
use html_escape::decode_html_entities;
use report::table::Table;
use scenario::link::{self, Found};
use scenario::{Result, plain_text};

const MAX_CLASS_LIST_BYTES: usize = 32 * 1024 * 1024;
/// The heading under which a zip's faults are listed.
pub const UNREADABLE: &str = "Unreadable";
const MOST_ROWS: usize = 5000;
const MOST_COLUMNS: usize = 1000;
/// The rows among which the headings are looked for.
const HEADER_DEPTH: usize = 20;

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    /// The links in each cell, and the words around them.
    pub found: Vec<Found>,
    /// Why it may hold another student's row.
    pub doubt: Option<String>,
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
        Self { line, found: cells.iter().map(find).collect(), cells, doubt: None }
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
        source::check_size("The list of submissions", text.len(), MAX_CLASS_LIST_BYTES)?;
        let text = plain_text(text);
        let separator = separator(&text);
        let mut all = records(&text, separator);
        // Exports that are joined repeat their headings.
        let records: Vec<Record> = all.by_ref().take(2 * MOST_ROWS + HEADER_DEPTH).collect();
        if let more @ 1.. = all.count() {
            return Err(too_many(records.len() + more));
        }
        let width = records.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        if width > MOST_COLUMNS {
            return Err(format!(
                "The list has {width} columns, over the limit of 1,000. Clear any stray cells far to the right."
            ));
        }
        if let Some((line, _)) = records.last().filter(|_| unclosed_quote(&text, separator)) {
            return Err(format!(
                "A quote in the row on line {line} is never closed, so all that follows would vanish into that cell. Close or remove it."
            ));
        }
        let mut rows: Vec<Row> = records.into_iter().map(Row::new).collect();
        let header = header(&rows);
        let (top, headings) =
            header.map_or((0, vec![]), |index| (rows[index].line, rows[index].cells.clone()));
        rows.retain(|row| row.cells != headings);
        for row in &mut rows {
            row.doubt = swallowed_row(row.line, &row.cells, headings.len(), separator)?;
            let given = row.found.iter_mut().zip(&headings).filter(|(_, heading)| is_instructors(heading));
            given.for_each(|(found, _)| found.links.clear());
        }
        // Sorting a sheet can move the headings down among the students.
        let (above, rows): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| row.line < top && row.links().all(is_handout));
        let (remarks, students): (Vec<_>, Vec<_>) = rows.into_iter().partition(Row::describes_columns);
        match students.len() {
            0 => {
                return Err("There are no submissions. Give a line for each student, with their link.".into());
            }
            1..=MOST_ROWS => {}
            count => return Err(too_many(count)),
        }
        // In a zip, each file has its own reason for having no link.
        let has_reasons = headings.iter().any(|it| it == UNREADABLE);
        if !has_reasons && students.iter().all(|row| row.links().next().is_none()) {
            return Err(
                "No row holds a link to the lab. Export the list with the students' answers in it.".into()
            );
        }
        let titles = above.iter().map(|row| row.filled().collect::<Vec<_>>().join(", ")).collect();
        Ok(Self { headings, titles, remarks, students, width })
    }

    /// A sentence on the rows that were not taken for students, if there are any.
    pub fn headings_remark(&self) -> String {
        let remarks =
            self.remarks.iter().filter_map(|row| row.cells.iter().find(|it| !it.trim().is_empty()).cloned());
        let rows = self
            .titles
            .iter()
            .cloned()
            .chain((!self.headings.is_empty()).then(|| self.headings.join(", ")))
            .chain(remarks);
        let rows: Vec<String> = rows.map(|row| source::shorten(row.trim())).collect();
        if rows.is_empty() {
            String::new()
        } else {
            format!(" Taken for headings, not students: “{}”.", rows.join("”, “"))
        }
    }

    /// Adds every column of the list to a table that has a row for each of `rows`.
    pub fn add_own_columns<'a>(
        &self,
        table: &mut Table,
        rows: impl Iterator<Item = Option<&'a Row>> + Clone,
    ) {
        for column in 0..self.width {
            let heading = self.headings.get(column).map_or("", |it| it.trim());
            let mut name = if heading.is_empty() { format!("column_{}", column + 1) } else { heading.into() };
            while table.columns.contains(&name) {
                name += "_input";
            }
            table.add_column(
                name,
                rows.clone()
                    .map(|row| row.and_then(|row| row.cells.get(column)).map_or("", String::as_str).into()),
            );
        }
    }

    /// Whether Moodle would refuse a new grade for this row.
    pub fn is_locked(&self, row: &Row) -> bool {
        self.column("Grade can be changed").is_some_and(|column| row.cell(column).eq_ignore_ascii_case("no"))
    }

    /// The column with this heading, in any case.
    pub fn column(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|it| it.trim().eq_ignore_ascii_case(heading))
    }
}

fn too_many(rows: usize) -> String {
    let [rows, most] = [rows, MOST_ROWS].map(|it| report::number::for_people(it as f64));
    format!("The list has {rows} rows, over the limit of {most} submissions. Mark it in parts.")
}

/// The row near the top with the most cells that are usual headings. With none, every row is a student.
fn header(rows: &[Row]) -> Option<usize> {
    let heads = |row: &Row, column: usize| {
        // A role such as "Student" stands in other rows too.
        let is_repeated = |other: &Row| other.cells != row.cells && other.cell(column) == row.cell(column);
        is_heading(row.cell(column)) && !rows.iter().any(is_repeated)
    };
    let score = |row: &Row| (0..row.cells.len()).filter(|&column| heads(row, column)).count();
    let scored = rows.iter().take(HEADER_DEPTH).map(|row| (score(row), row)).enumerate();
    // A student's own row may have one such cell beside its link.
    let sure = scored.filter(|(_, (score, row))| *score > usize::from(row.links().next().is_some()));
    sure.rev().max_by_key(|(_, (score, _))| *score).map(|(index, _)| index)
}

/// A link that opens a lesson, as a title might give it.
fn is_handout(text: &str) -> bool {
    let arrival = link::read(text);
    arrival.link.lesson.is_some_and(|lesson| !arrival.has_scenario || lesson.contains('\n'))
}
