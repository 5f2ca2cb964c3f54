//! A class list's text as rows of cells, and the stray quotes that would hide some.

use html_escape::decode_html_entities;
use scenario::{Result, link};
use source::shorten;
use std::collections::BTreeMap;

/// The first wins a tie.
const SEPARATORS: [u8; 4] = *b"\t;|,";

/// A row's first line, and its cells.
pub type Record = (usize, Vec<String>);

/// Without empty rows, the rules and fences of Markdown, or Excel's `sep=` line.
pub fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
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
        let is_blank = cells.iter().all(|cell| cell.chars().all(|c| c.is_whitespace() || "-:=`".contains(c)));
        let names_separator = *line == 1 && cells[0].to_lowercase().starts_with("sep=");
        !is_blank && !names_separator
    })
}

/// The one that gives the most rows the same number of cells.
pub fn separator(text: &str) -> u8 {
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

/// Whether the text ends inside a quote that has run on over a later line.
pub fn unclosed_quote(text: &str, separator: u8) -> bool {
    let padded = format!("{}\nend", text.trim_end());
    let last = records(&padded, separator).last();
    last.is_some_and(|(_, cells)| cells.last().is_some_and(|cell| cell.lines().count() > 2))
}

/// Two stray quotes are valid CSV, but swallow the rows between them. That is an error where it hides a link, and
/// otherwise only a doubt, as an answer may well hold a table. `width` is that of the headings, or 0.
pub fn swallowed_row(
    mut line: usize,
    cells: &[String],
    width: usize,
    separator: u8,
) -> Result<Option<String>> {
    let (separator, mut doubt) = (char::from(separator), None);
    let is_a_row = |text: &str| {
        let cells: Vec<&str> = text.split(separator).collect();
        // In a sentence, a space follows each comma.
        let is_terse = cells.iter().all(|cell| !cell.starts_with(' ')) && !cells[0].is_empty();
        let is_code = cells[0].contains(['(', '<', '&', '#']);
        cells.len() > 1 && (width == 0 || cells.len() == width) && is_terse && !is_code
    };
    for cell in cells {
        for (inner, text) in (line..).zip(cell.lines()).skip(1).filter(|(_, text)| is_a_row(text)) {
            let start = shorten(cell.lines().next().unwrap_or(""));
            if !link::find(text).links.is_empty() {
                return Err(format!(
                    "On line {line}, the quote before `{start}` is not closed, so the student on line {inner} would vanish into that cell. Close or remove the quote."
                ));
            }
            doubt.get_or_insert(format!(
                "Line {inner}, `{}`, is inside a quote that opens on line {line}. If it is another student, remove the quote.",
                shorten(text)
            ));
        }
        line += cell.matches('\n').count();
    }
    Ok(doubt)
}
