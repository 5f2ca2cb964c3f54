//! Reads a class list as a spreadsheet or course site exports it: any separator, the link in any column.

use crate::link::is_link;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
const LABEL_HEADINGS: [&str; 10] =
    ["name", "student", "id", "email", "surname", "username", "user", "login", "candidate", "participant"];
const LINK_HEADINGS: [&str; 8] =
    ["link", "links", "url", "submission", "answer", "response", "text", "address"];

#[derive(Debug, PartialEq)]
pub struct Submission {
    pub line: usize,
    pub label: String,
    /// Each different link in the row.
    pub links: Vec<String>,
}

#[derive(Debug, Default)]
pub struct ClassList {
    pub submissions: Vec<Submission>,
    /// The rows that were taken for titles or column headings.
    pub headings: Vec<String>,
}

struct Row {
    line: usize,
    /// With the links taken out.
    cells: Vec<String>,
    links: Vec<String>,
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn is_blank(&self) -> bool {
        self.links.is_empty() && self.filled().all(|cell| cell.chars().all(|c| matches!(c, '-' | ':' | '=')))
    }

    fn is_header(&self) -> bool {
        let is_heading = |cell: &str| {
            !cell.contains('@') && (has_word(cell, &LABEL_HEADINGS) || has_word(cell, &LINK_HEADINGS))
        };
        let headings = self
            .filled()
            .filter(|cell| is_heading(cell) && !cell.ends_with(|c: char| c.is_ascii_digit()))
            .count();
        // "Student 7", "Link Wray" and "no submission" are students.
        headings >= 2
            || self.filled().all(|cell| {
                LABEL_HEADINGS.iter().chain(&LINK_HEADINGS).any(|it| cell.eq_ignore_ascii_case(it))
            })
            || self.filled().count() >= 2
                && self.filled().any(|cell| LINK_HEADINGS.iter().any(|it| cell.eq_ignore_ascii_case(it)))
    }
}

fn has_word(cell: &str, words: &[&str]) -> bool {
    cell.split(|c: char| !c.is_alphanumeric())
        .any(|word| words.iter().any(|it| word.eq_ignore_ascii_case(it)))
}

pub fn read(text: &str) -> ClassList {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace("&amp;amp;", "&").replace("&amp;", "&").replace("&#38;", "&");
    let separator = separator(&text);
    let rows: Vec<Row> =
        records(&text, separator).into_iter().map(|(line, record)| row(line, &record, separator)).collect();
    let first_link = rows.iter().position(|row| !row.links.is_empty()).unwrap_or(rows.len());
    let header = rows[..first_link].iter().rposition(|row| !row.is_blank() && row.is_header());
    // With no header, a lone first cell is a title only if an empty row sets it off. It could be a student.
    let title_end = rows[..first_link].iter().position(|row| row.is_blank() && row.line > 1);
    let title_end = title_end.filter(|&end| rows[..end].iter().all(|row| row.filled().count() <= 1));
    let (preamble, students) = rows.split_at(header.map(|index| index + 1).or(title_end).unwrap_or(0));
    let is_label = |column: usize| {
        header.is_some_and(|index| {
            rows[index].cells.get(column).is_some_and(|it| has_word(it, &LABEL_HEADINGS))
        })
    };
    let is_repeated_header =
        |row: &Row| header.is_some_and(|index| row.links.is_empty() && rows[index].cells == row.cells);
    let submissions = students.iter().filter(|row| !row.is_blank() && !is_repeated_header(row)).map(|row| {
        let named =
            row.cells.iter().enumerate().filter(|(column, cell)| is_label(*column) && !cell.is_empty());
        let mut parts: Vec<&str> = named.map(|(_, cell)| cell.as_str()).collect();
        if parts.is_empty() {
            parts = row.filled().collect();
        }
        Submission { line: row.line, label: parts.join(" "), links: row.links.clone() }
    });
    let headings =
        preamble.iter().filter(|row| !row.is_blank()).map(|row| row.filled().collect::<Vec<_>>().join(", "));
    ClassList { submissions: submissions.collect(), headings: headings.collect() }
}

fn ends_link(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '<' | '>' | ';' | ',' | '|')
}

/// Where the links in a text are.
fn find_links(text: &str) -> Vec<std::ops::Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (at, c) in text.char_indices().chain([(text.len(), ' ')]).filter(|&(_, c)| ends_link(c)) {
        let word = &text[start..at];
        let is_decimal_comma = c == ',' && word.rsplit_once('=').is_some_and(|(_, value)| value == "0");
        if is_decimal_comma {
            continue;
        }
        if word.len() > 2 && is_link(word) && (word.contains(['=', '%']) || word.ends_with("#v")) {
            found.push(start..at);
        }
        start = at + c.len_utf8();
    }
    found
}

/// Whichever most often stands beside a link, or failing that the commonest.
fn separator(text: &str) -> char {
    let is_padding = |c: &char| matches!(c, ' ' | '"');
    let neighbours = find_links(text).into_iter().flat_map(|link| {
        [
            text[..link.start].chars().rev().find(|c| !is_padding(c)),
            text[link.end..].chars().find(|c| !is_padding(c)),
        ]
    });
    let neighbours: Vec<char> = neighbours.flatten().collect();
    let votes = |separator: &char| {
        (neighbours.iter().filter(|it| *it == separator).count(), text.matches(*separator).count())
    };
    SEPARATORS.into_iter().max_by_key(votes).unwrap_or(',')
}

/// Lines, with those of a quoted cell joined. A stray quote must not swallow the students after it.
fn records(text: &str, separator: char) -> Vec<(usize, String)> {
    const LONGEST_CELL: usize = 50;
    let lines: Vec<&str> = text.lines().collect();
    let is_odd = |line: &str| line.matches('"').count() % 2 == 1;
    let (mut records, mut index) = (Vec::new(), 0);
    while index < lines.len() {
        let opens = is_odd(lines[index])
            && (lines[index].starts_with('"') || lines[index].contains(&format!("{separator}\"")));
        let closer = (index + 1..lines.len().min(index + LONGEST_CELL))
            .take_while(|_| opens)
            .find(|&later| is_odd(lines[later]));
        let closes = |&last: &usize| {
            lines[last].trim_end().ends_with('"') || lines[last].contains(&format!("\"{separator}"))
        };
        let is_one_row = |&last: &usize| {
            lines[index..=last].iter().filter(|line| !find_links(line).is_empty()).count() <= 1
        };
        let last = closer.filter(closes).filter(is_one_row).unwrap_or(index);
        if !(index == 0 && lines[0].to_lowercase().starts_with("sep=")) {
            records.push((index + 1, lines[index..=last].join("\n")));
        }
        index = last + 1;
    }
    records
}

fn row(line: usize, record: &str, separator: char) -> Row {
    let (mut rest, mut links) = (record.to_string(), Vec::new());
    for place in find_links(record).into_iter().rev() {
        links.push(record[place.clone()].to_string());
        rest.replace_range(place, "");
    }
    links.sort();
    links.dedup();
    let rest = rest.replace("<>", "");
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).delimiter(separator as u8).from_reader(rest.as_bytes());
    let tidy = |cell: &str| {
        let words =
            cell.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c)).split_whitespace();
        words.collect::<Vec<_>>().join(" ")
    };
    let cells = reader.records().flatten().next().map_or(vec![], |cells| cells.iter().map(tidy).collect());
    Row { line, cells, links }
}
