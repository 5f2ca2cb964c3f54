//! Reads a class list as a spreadsheet or course site exports it: any separator, the link in any column.

use scenario::link::is_link;
use scenario::plain_text;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
const LABEL_HEADINGS: [&str; 10] =
    ["name", "student", "id", "email", "surname", "username", "user", "login", "candidate", "participant"];
const LINK_HEADINGS: [&str; 8] =
    ["link", "links", "url", "submission", "answer", "response", "text", "address"];

const TITLE_WORDS: [&str; 10] = [
    "submissions",
    "lab",
    "class",
    "course",
    "coursework",
    "assignment",
    "week",
    "challenge",
    "export",
    "exported",
];
/// The header is sought among this many rows.
const MOST_PREAMBLE: usize = 20;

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

    /// How many of its cells read as column headings, or 0 if that is too few for it to be a header.
    /// "Student 7", "Link Wray" and "no submission" are not headings.
    fn headings(&self) -> usize {
        let words = || LABEL_HEADINGS.iter().chain(&LINK_HEADINGS);
        let is_exact = |cell: &&str| words().any(|word| cell.eq_ignore_ascii_case(word));
        let is_heading = |cell: &&str| {
            let is_data = cell.contains('@')
                || cell.ends_with(|c: char| c.is_ascii_digit())
                || has_word(cell, &["no", "not"]);
            !is_data && (has_word(cell, &LABEL_HEADINGS) || has_word(cell, &LINK_HEADINGS))
        };
        let (count, exact) =
            (self.filled().filter(is_heading).count(), self.filled().filter(is_exact).count());
        if count >= 2 || exact == 1 { count } else { 0 }
    }

    /// A lone cell could be a student without a link, so it takes a telling word to make it a title.
    fn is_title(&self) -> bool {
        self.filled().count() == 1 && self.filled().any(|cell| has_word(cell, &TITLE_WORDS))
    }

    fn shares_a_cell_with(&self, other: &Self) -> bool {
        self.cells.iter().zip(&other.cells).any(|(a, b)| a == b && !a.is_empty())
    }
}

fn has_word(cell: &str, words: &[&str]) -> bool {
    cell.split(|c: char| !c.is_alphanumeric())
        .any(|word| words.iter().any(|it| word.eq_ignore_ascii_case(it)))
}

pub fn read(text: &str) -> ClassList {
    let text = plain_text(text);
    let text =
        text.replace("&amp;amp;", "&").replace("&amp;", "&").replace("&#38;", "&").replace("&nbsp;", " ");
    let separator = separator(&text);
    let rows: Vec<Row> =
        records(&text, separator).into_iter().map(|(line, record)| row(line, &record, separator)).collect();
    let first_link = rows.iter().position(|row| !row.links.is_empty()).unwrap_or(rows.len());
    // A column that says "Student" in every row does not make a header of the first.
    let is_data =
        |row: &Row| rows[first_link..].iter().any(|it| !it.links.is_empty() && it.shares_a_cell_with(row));
    let candidates = (0..first_link.min(MOST_PREAMBLE))
        .filter(|&index| rows[index].headings() > 0 && !is_data(&rows[index]));
    let header = candidates.min_by_key(|&index| std::cmp::Reverse(rows[index].headings()));
    let titles = rows[..first_link].iter().take_while(|row| row.is_blank() || row.is_title()).count();
    let (preamble, students) = rows.split_at(header.map_or(titles, |index| index + 1));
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

/// Where the links in a text are. Within one cell, a comma between digits is a decimal comma.
fn find_links(text: &str, is_one_cell: bool) -> Vec<std::ops::Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (at, c) in text.char_indices().chain([(text.len(), '\n')]).filter(|&(_, c)| ends_link(c)) {
        let (word, rest) = (&text[start..at], text.get(at + c.len_utf8()..).unwrap_or(""));
        let is_decimal_comma = is_one_cell && c == ',' && rest.starts_with(|c: char| c.is_ascii_digit());
        if word.contains('=') && (is_decimal_comma || c == ' ' && rest.starts_with('&')) {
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
    let neighbours = find_links(text, false).into_iter().flat_map(|link| {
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
        let is_a_row =
            |line: &&str| find_links(line, false).iter().any(|link| line[..link.start].ends_with(separator));
        let is_one_row = |&last: &usize| !lines[index + 1..last].iter().any(is_a_row);
        let last = closer.filter(closes).filter(is_one_row).unwrap_or(index);
        if !(index == 0 && lines[0].to_lowercase().starts_with("sep=")) {
            records.push((index + 1, lines[index..=last].join("\n")));
        }
        index = last + 1;
    }
    records
}

fn row(line: usize, record: &str, separator: char) -> Row {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .has_headers(false)
        .delimiter(separator as u8)
        .quoting(record.matches('"').count().is_multiple_of(2));
    let mut links = Vec::new();
    let without_links = |cell: &str| {
        let mut rest = cell.to_string();
        for place in find_links(cell, true).into_iter().rev() {
            let link = cell[place.clone()].to_string();
            if !links.contains(&link) {
                links.push(link);
            }
            rest.replace_range(place, "");
        }
        let rest = rest.replace("<>", "");
        let words = rest.trim_matches(|c: char| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c));
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let cells = reader.from_reader(record.as_bytes()).records().flatten().next().unwrap_or_default();
    let cells = cells.iter().map(without_links).collect();
    Row { line, cells, links }
}
