//! Undoes what mail programs, course sites and sentences do to a link.

use crate::Key;
use percent_encoding::percent_decode_str;
use sim::Model;
use std::sync::Arc;

pub const MAX_PARAMETERS: usize = 200;
/// What trackers, Canvas and Moodle add to an address.
#[rustfmt::skip]
const STRANGERS: [&str; 15] = [
    "fbclid", "gclid", "dclid", "msclkid", "igshid", "mc_cid", "mc_eid", "_ga", "_gl",
    "inline", "sf_verifier", "verifier", "wrap", "download_frd", "forcedownload",
];

/// Whether a key says what to run. Many sites have a `v`, a `title` or an `at` of their own. The settings of a text's
/// world mean nothing without its name.
pub fn is_telling(key: &str) -> bool {
    let is_condition = |model: &Arc<Model>| Key::parse(model, key).is_ok_and(|keys| keys != [Key::Title]);
    ["world", "lesson", "experiment", "edits", "rules"].contains(&key)
        || key.starts_with("compare")
        || sim::worlds().take_while(|model| model.rules.is_none()).any(is_condition)
}

/// A query with no key of ours is the host's. Moodle adds `embed=1` to any page that it frames.
fn is_hosts(query: &[(String, String)]) -> bool {
    let is_ours = |(key, value): &(String, String)| match key.as_str() {
        "embed" => value != "1",
        "at" | "select" | "title" | "end" => true,
        _ => is_telling(key),
    };
    !query.iter().any(is_ours)
}

/// The link's keys, in lower case, with their values.
pub fn parameters(link: &str) -> Vec<(String, String)> {
    let mut link = link
        .replace(['\r', '\n', '\t', '\u{200b}', '\u{feff}', '\u{ad}'], "")
        .replace("&#38;", "&")
        .replace("&nbsp;", " ");
    link = link.trim_end_matches(|c: char| c.is_whitespace() || ".,;:!?)]>\"'”’".contains(c)).into();
    for _ in 0..3 {
        link = unwrapped(&link.replace("&amp;", "&").replace("&AMP;", "&"));
    }
    // Whatever touches the end of a generated link, other than more keys, is part of the sentence around it.
    let is_prose =
        |&at: &usize| link[at..].starts_with(|c: char| !c.is_alphanumeric() && !"&?#=_".contains(c));
    link.truncate(
        link.match_indices("&end").map(|(at, end)| at + end.len()).find(is_prose).unwrap_or(link.len()),
    );
    let (address, fragment) = link.split_once('#').unwrap_or((&link, ""));
    // With a fragment, the query is the host's own business.
    let text = match address.split_once('?') {
        _ if !fragment.is_empty() => fragment,
        Some((_, query)) => query,
        None if address.contains('=') && !address.contains("://") => address,
        None => "",
    };
    let text = text.replace(['?', '#'], "&");
    let pairs = form_urlencoded::parse(text.as_bytes())
        .map(|(key, value)| (key.trim().to_lowercase(), value.into_owned()));
    let pairs: Vec<_> = pairs
        .filter(|(key, _)| !key.is_empty() && !key.starts_with("utm_") && !STRANGERS.contains(&key.as_str()))
        .collect();
    let is_query = fragment.is_empty() && address.contains('?');
    if is_query && pairs.len() <= MAX_PARAMETERS && is_hosts(&pairs) { vec![] } else { pairs }
}

/// Removes one layer of percent-encoding that was put on the link as a whole.
fn unwrapped(link: &str) -> String {
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let hash = link.find('#').or(link.find("%23")).or(link.find("%2523")).or(link.find('?'));
    let (address, rest) = link.split_at(hash.unwrap_or(0));
    let first = rest.split('&').next().unwrap_or(rest);
    let has = |code: &str| {
        [format!("%{code}"), format!("%25{code}")].iter().any(|it| first.to_uppercase().contains(it))
    };
    if has("3D") && !first.contains('=') || has("26") && first.get(1..3) == Some("v=") {
        // A redirector's own parameters follow the wrapped link.
        let is_wrapped = address.contains('=') && has("26");
        format!("{address}{}", decoded(if is_wrapped { first } else { rest }))
    } else if rest.starts_with('%') && hash.is_some() {
        format!("{address}{}", rest.replacen("%2523", "#", 1).replacen("%23", "#", 1))
    } else {
        link.into()
    }
}
