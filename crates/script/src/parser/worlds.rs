//! The declarations that only a world has: its headings, kinds, fields, metrics and endings.

use super::cursor::Cursor;
use super::declarations::COLOURS;
use crate::lines::{FIELD_LINES, KIND_LINES, Line, WORLD_DECLARATIONS, starts_declaration};
use crate::physics::{MAX_TICKS, MOST_CELLS, Order};
use crate::syntax::{Declaration, Field, Heading, Kind, Name};
use source::{Diagnostic, Span};
use std::collections::BTreeMap;

#[rustfmt::skip]
pub const SHAPES: [&str; 21] = [
    "dot", "ring", "square", "arrow", "sun", "leaf", "drop", "nest", "rock", "heart", "note", "bolt", "critter", "ant",
    "spider", "moth", "bird", "fish", "rabbit", "fox", "cart",
];
const END: &str = "Write `end extinct \"All have died.\" when not any(rabbits)`.";
const METRIC: &str = "Write `metric NAME \"Label\" = EXPRESSION`.";

impl<'t> Cursor<'_, 't> {
    pub fn world_declaration(&mut self, line: &Line<'_, 't>) -> Option<Declaration<'t>> {
        let Some(word) = self.keyword(&WORLD_DECLARATIONS) else {
            let homes = [
                (&["sense", "action", "teams"][..], "a species", "Indent it under `species NAME:`."),
                (&["on", "look", "start"], "a kind", "Indent it under `species NAME:` or `thing NAME:`."),
                (&["cells", "diffuse", "next"], "a field", "Indent it under `field NAME:`."),
            ];
            if matches!(line.tokens, [on, word, ..] if on.is("on") && !word.is("birth")) {
                let hint = "A kind's `start` line makes its founders, and each `var` has its starting value.";
                self.refuse(line.span(), "There is no such block", hint);
                return None;
            }
            let is_astray = homes.iter().any(|&(words, home, hint)| self.refuse_misplaced(words, home, hint));
            return if is_astray { None } else { self.declaration(line) };
        };
        let heading = match word.text {
            "world" => Heading::Title(self.quoted("Write `world \"Title\"`.")),
            "about" => Heading::About(self.quoted("Write `about \"One sentence.\"`.")),
            "edges" => Heading::Wraps(self.one_of("sort of edge", &["walls", "wrap"]) == 1),
            "ticks" => Heading::Ticks(self.whole("ticks", 0, MAX_TICKS)),
            "order" => {
                let order = self.one_of("order", &["random", "oldest", "kinds"]);
                Heading::Order([Order::Random, Order::Oldest, Order::Kinds][order])
            }
            _ => return Some(self.part_of_world(word.text, line)),
        };
        self.end(line);
        Some(Declaration::Heading(word, heading))
    }

    fn part_of_world(&mut self, word: &str, line: &Line<'_, 't>) -> Declaration<'t> {
        match word {
            "tally" => {
                let (name, label) = (self.new_name("Write `tally NAME \"Label\"`."), self.words());
                if self.is_at(&["="]) {
                    self.refuse(
                        self.here(),
                        "A tally always starts at 0",
                        "Leave out the `=` and the value.",
                    );
                }
                self.end(line);
                Declaration::Tally { name, label }
            }
            "metric" => {
                let (name, label) = (self.new_name(METRIC), self.words());
                self.expect("=", METRIC);
                Declaration::Metric { name, label, body: self.formula(line) }
            }
            "end" => {
                let (key, sentence) = (self.new_name(END), self.quoted(END));
                self.expect("when", END);
                Declaration::End { key, sentence, body: self.formula(line) }
            }
            "after" => {
                self.expect("tick", "Write `after tick:`.");
                Declaration::AfterTick(line.span(), self.body(line))
            }
            "field" => Declaration::Field(self.field(line).into()),
            _ => Declaration::Kind(self.kind(line, word == "species").into()),
        }
    }

    /// Says whether the line starts with one of `words`, which belong in `home`.
    fn refuse_misplaced(&mut self, words: &[&str], home: &str, hint: &str) -> bool {
        let Some(word) = self.peek().filter(|it| it.is_any(words) && starts_declaration(self.rest())) else {
            return false;
        };
        self.refuse(word.span, format!("`{}` belongs in {home}", word.text), hint);
        true
    }

    fn quoted(&mut self, example: &str) -> &'t str {
        self.words().unwrap_or_else(|| {
            self.miss("Some text in quotes", example);
            ""
        })
    }

    fn whole(&mut self, word: &str, least: u32, most: u32) -> u32 {
        let number = self.literal(&format!("Write `{word} 50`."));
        if number.fract() != 0.0 || !(f64::from(least)..=f64::from(most)).contains(&number) {
            let message = format!("`{word}` must be a whole number from {least} to {most}");
            self.refuse(self.last(), message, "Choose one in that range.");
        }
        (number as u32).clamp(least, most)
    }

    /// The rest of `species NAME:`, or of the like.
    fn header(&mut self, line: &Line<'_, 't>, example: &str) -> Name<'t> {
        let name = self.new_name(example);
        self.colon();
        if self.peek().is_some() || line.block.is_empty() {
            self.refuse(line.span(), "Nothing is indented under this line", example);
        }
        name
    }

    fn refuse_repeat(&mut self, word: Name<'t>, seen: &mut BTreeMap<&'t str, Span>) {
        if let Some(first) = seen.insert(word.text, word.span) {
            let message = format!("There is already a `{}`, on line {}", word.text, first.start.line);
            self.problems.push(Diagnostic::error(word.span, message).hint("Keep one of them."));
        }
    }

    /// `start = 5`, or `cells: 30`.
    fn refuse_sign(&mut self, word: Name) {
        if let Some(sign) = self.take_any(&["=", ":"]) {
            let problem = Diagnostic::error(sign.span, format!("`{}` takes no `{}`", word.text, sign.text));
            let gap = Span { start: word.span.end, ..sign.span };
            self.fail(problem.hint("Write its value straight after it.").fix(gap, ""));
        }
    }

    fn kind(&mut self, line: &Line<'_, 't>, is_species: bool) -> Kind<'t> {
        let name =
            self.header(line, "Name it in the plural, and under it write `look dot grey` and `start 10`.");
        let (teams, members) = (vec![], vec![]);
        let mut kind =
            Kind { name, is_species, look: None, size: None, founders: None, place: None, teams, members };
        let mut seen = BTreeMap::new();
        for line in &line.block {
            let mut cursor = self.inner(line.tokens);
            let only_species = ["sense", "action", "teams"];
            let is_astray = [&WORLD_DECLARATIONS[..], &["setting", "plot", "histogram"]]
                .iter()
                .any(|words| cursor.refuse_misplaced(words, "no kind", "Start it at the margin."))
                || !is_species
                    && cursor.refuse_misplaced(
                        &only_species,
                        "a species",
                        "A thing has no plan. Write `species` in place of `thing`.",
                    );
            match cursor.take_any(&KIND_LINES) {
                _ if is_astray => {}
                Some(word) => {
                    cursor.refuse_repeat(word, &mut seen);
                    cursor.refuse_sign(word);
                    cursor.line_of_kind(word.text, &mut kind);
                    cursor.end(line);
                }
                None => kind.members.extend(cursor.declaration(line)),
            }
        }
        kind
    }

    fn line_of_kind(&mut self, word: &str, kind: &mut Kind<'t>) {
        match word {
            "look" => {
                kind.look = Some((self.one_of("shape", &SHAPES), self.one_of("colour", &COLOURS)));
                kind.size = self.take("size").then(|| self.condition());
            }
            "start" => {
                kind.founders = Some(self.condition());
                kind.place = self.take("at").then(|| self.condition());
            }
            _ => {
                kind.teams.clear();
                while !self.has_failed && (kind.teams.is_empty() || self.take(",")) {
                    let name = self.new_name("Write `teams reds orange, blues blue`.");
                    kind.teams.push((name, self.one_of("colour", &COLOURS)));
                }
            }
        }
    }

    fn field(&mut self, line: &Line<'_, 't>) -> Field<'t> {
        const ADVICE: &str = "A field has `cells`, `look`, `start`, `diffuse` and `next`.";
        let name = self.header(line, "Under it, write `cells 50` and `look green in 0..1`.");
        let mut field = Field { name, cells: 1, shading: None, start: None, diffuse: None, next: None };
        let (mut seen, problems) = (BTreeMap::new(), self.problems.len());
        for line in &line.block {
            let mut cursor = self.inner(line.tokens);
            let Some(word) = cursor.take_any(&FIELD_LINES) else {
                let (first, shown) = (line.tokens[0], source::shorten(line.tokens[0].text));
                let problem =
                    Diagnostic::error(first.span, format!("A line of a field cannot start with `{shown}`"));
                cursor.fail(problem.suggest(first.text, FIELD_LINES, ADVICE));
                continue;
            };
            cursor.refuse_repeat(word, &mut seen);
            cursor.refuse_sign(word);
            match word.text {
                "cells" => field.cells = cursor.whole("cells", 1, MOST_CELLS as u32) as usize,
                "look" => {
                    let colour = cursor.one_of("colour", &COLOURS);
                    field.shading = Some((colour, cursor.bounds("Write `look green in 0..1`.")));
                }
                "start" => field.start = Some(cursor.condition()),
                "diffuse" => field.diffuse = Some(cursor.condition()),
                _ => field.next = Some(cursor.condition()),
            }
            cursor.end(line);
        }
        if !seen.contains_key("cells") && self.problems.len() == problems {
            self.refuse(
                line.span(),
                "This field does not say how many cells it has",
                "Under it, write `cells 50`.",
            );
        }
        field
    }
}
