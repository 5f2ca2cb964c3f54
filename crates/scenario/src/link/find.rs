//! Finds links to the lab within other text, such as a student's answer or a caption.

use super::mend;
use std::collections::BTreeSet;

#[derive(Debug, Default, PartialEq)]
pub struct Found {
    /// Each different one.
    pub links: Vec<String>,
    /// The words around them.
    pub rest: String,
}

/// Whether `text` is meant as a link, as against a name or a file's contents.
pub fn is_link(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let starts = ["v", "world", "seed", "lesson"]
        .map(|key| [format!("{key}="), format!("{key}%3d"), format!("{key}%253d")]);
    let marks = ["#", "?", "%23", "%2523"];
    text.starts_with(['#', '?'])
        || text.contains("://")
        || text.split_once(['#', '?']).is_some_and(|(_, rest)| rest.contains('='))
        || starts.iter().flatten().any(|start| {
            text.starts_with(start) || marks.iter().any(|mark| text.contains(&format!("{mark}{start}")))
        })
}

pub fn find(text: &str) -> Found {
    let (mut links, mut seen, mut rest) = (vec![], BTreeSet::new(), String::new());
    for word in words(text) {
        // Most words of an essay are quickly seen to be no link.
        let mut pieces =
            if word.contains(['=', '%']) { unglued(word.trim_end_matches(ends_word)) } else { vec![] };
        pieces.retain(|piece| is_ours(piece));
        rest += if pieces.is_empty() { word } else { " " };
        for piece in pieces {
            if seen.insert(piece) {
                links.push(piece.into());
            }
        }
    }
    Found { links, rest: source::on_one_line(rest.trim_matches(ends_word)) }
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '<' | '>' | ';' | ',' | '|')
}

/// Each with the character that ends it. Within a link, a comma before a digit is a decimal comma.
fn words(text: &str) -> Vec<&str> {
    let (mut words, mut start, mut has_value) = (vec![], 0, false);
    for (at, c) in text.char_indices() {
        let (end, rest) = (at + c.len_utf8(), &text[at + c.len_utf8()..]);
        has_value |= c == '=';
        let goes_on =
            c == ',' && rest.starts_with(|c: char| c.is_ascii_digit()) || c == ' ' && rest.starts_with('&');
        if ends_word(c) && !(has_value && goes_on) {
            words.push(&text[start..end]);
            (start, has_value) = (end, false);
        }
    }
    words.push(&text[start..]);
    words
}

/// Moodle drops a line break without leaving a space. So a word is cut before each address, and after each `&end`.
fn unglued(word: &str) -> Vec<&str> {
    let lower = word.to_ascii_lowercase();
    let starts = ["https://", "http://"].into_iter().flat_map(|it| lower.match_indices(it)).map(|(at, _)| at);
    let ends = lower
        .match_indices("&end")
        .map(|(at, end)| at + end.len())
        .filter(|&at| !lower[at..].starts_with(['&', '=']));
    let mut cuts: Vec<usize> = starts.chain(ends).chain([0, word.len()]).collect();
    cuts.sort();
    // In "Lab #2#v=1…" only the last `#` is the link's.
    let from_hash = |(start, end): (usize, usize)| match lower[start..end].rfind("#v=") {
        Some(hash) if lower[start..start + hash].contains(['#', '?']) => &word[start + hash..end],
        _ => &word[start..end],
    };
    cuts.windows(2).map(|pair| from_hash((pair[0], pair[1]))).collect()
}

/// Another site's address may have a `#` too. A bare fragment can only be meant for the lab, even with a mistake in it.
fn is_ours(piece: &str) -> bool {
    let is_bare = piece.starts_with('#') && piece.contains('=');
    let is_cut_early = piece.split_once("#v=").is_some_and(|(_, version)| version.len() <= 2);
    let has_key =
        || mend::parameters(piece).iter().take(mend::MAX_PARAMETERS).any(|(key, _)| mend::is_telling(key));
    is_bare || is_cut_early || piece.contains(['=', '%']) && is_link(piece) && has_key()
}
