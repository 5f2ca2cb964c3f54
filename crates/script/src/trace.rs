//! What watched code did: the lines that ran, and the values that the last one read.

use crate::code::Op;
use crate::tree::{Site, Type};
use source::Span;
use std::collections::BTreeSet;

const MOST_READINGS: usize = 24;
/// In characters.
const LONGEST_QUOTE: usize = 60;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub lines: BTreeSet<Site>,
    /// By the last statement of the function that was run from outside, in order.
    pub readings: Vec<Reading>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub site: Site,
    /// Of one number of a list.
    pub index: Option<f64>,
    /// The second is for a vector.
    pub value: [f64; 2],
}

impl Trace {
    /// `is_outermost` is false inside a call, whose locals would mean nothing beside the caller's text.
    #[cold]
    pub(crate) fn probe(&mut self, probe: Op, site: Site, slots: &[f64], is_outermost: bool) {
        let at = |slot: u32| slots.get(slot as usize).copied().unwrap_or(0.0);
        match probe {
            Op::Line => {
                self.lines.insert(site);
                if is_outermost {
                    self.readings.clear();
                }
            }
            Op::Note { value, index, is_inner } if is_outermost || !is_inner => {
                let reading = Reading { site, index: index.map(at), value: [at(value), at(value + 1)] };
                // In a loop, the last value is the one that a fault or a choice came of.
                self.readings.retain(|earlier| (earlier.site, earlier.index) != (site, reading.index));
                if self.readings.len() == MOST_READINGS {
                    self.readings.remove(0);
                }
                self.readings.push(reading);
            }
            _ => {}
        }
    }
}

/// A piece of a text, on one line and short enough for a sentence.
pub fn quote(text: &str, span: Span) -> String {
    let mut quote = String::new();
    for word in
        text[span.bytes()].lines().flat_map(|line| line.split('#').next()).flat_map(str::split_whitespace)
    {
        if !quote.is_empty() {
            quote.push(' ');
        }
        quote.extend(word.chars().take(LONGEST_QUOTE + 1));
        if let Some((end, _)) = quote.char_indices().nth(LONGEST_QUOTE) {
            return format!("{}…", &quote[..end]);
        }
    }
    quote
}

/// To five significant digits, and whole numbers in full.
pub fn show(number: f64) -> String {
    let rounded: f64 = format!("{number:.4e}").parse().unwrap_or(number);
    match number.abs() {
        0.0 => "0".into(),
        1e5..1e15 => number.round().to_string(),
        1e-4..1e5 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}

/// As it would be written in a text.
pub fn show_as(ty: Type, numbers: &[f64]) -> String {
    match ty {
        Type::Truth => (numbers[0] != 0.0).to_string(),
        Type::Vector => format!("vec({}, {})", show(numbers[0]), show(numbers[1])),
        _ => show(numbers[0]),
    }
}
