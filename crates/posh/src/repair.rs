//! Finds where a parenthesis was forgotten or doubled.
//!
//! The parser stops a little after such a slip. This tries adding or removing parentheses at each place
//! just before that, keeps the edits that let it read furthest, and lets indentation choose among them.

use crate::lexer::{Kind, Token};
use crate::parser::Parser;
use crate::syntax::Value;
use source::{Diagnostic, Span};

/// How many tokens before a failure the slip may lie.
const LOOK_BACK: usize = 32;
/// How many tokens after it an edit is tried on.
const LOOK_AHEAD: usize = 120;
/// An edit that does not get this much further has cured nothing.
const CONVINCING: usize = 12;
/// The tokens that all trials may read between them, so that any text is answered at typing speed.
const BUDGET: usize = 1_500_000;

#[derive(Clone, Copy)]
struct Mend {
    at: usize,
    paren: Kind,
    inserts: bool,
    count: usize,
}

/// Mends `tokens`, and reports each slip.
pub fn repair(tokens: &mut Vec<Token>) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    let (mut resume, mut budget) = (0, BUDGET);
    while let Some(stop) = first_stop(tokens, resume) {
        if let Some(edit) = best_edit(tokens, &stop, &mut budget) {
            problems.push(edit.describe(tokens));
            edit.apply(tokens);
            resume = stop.previous_item;
        } else {
            let mut parser = Parser::new(tokens, stop.item + 1);
            if budget == 0 || !parser.skip_to_definition() {
                break;
            }
            resume = parser.at;
        }
    }
    problems
}

/// Where the parser failed, and where that definition and the one before it began.
struct Stop {
    previous_item: usize,
    item: usize,
    at: usize,
}

fn first_stop(tokens: &[Token], from: usize) -> Option<Stop> {
    stop_of(&mut Parser::new(tokens, from), from == 0)
}

fn stop_of(parser: &mut Parser, is_start_of_plan: bool) -> Option<Stop> {
    let (mut previous_item, mut item) = (parser.at, parser.at);
    if is_start_of_plan && let Err(failure) = parser.opening() {
        return Some(Stop { previous_item, item, at: failure.at });
    }
    loop {
        match parser.item() {
            Ok(true) => (previous_item, item) = (item, parser.at),
            Ok(false) => return None,
            Err(failure) => return Some(Stop { previous_item, item, at: failure.at }),
        }
    }
}

fn best_edit(tokens: &[Token], stop: &Stop, budget: &mut usize) -> Option<Mend> {
    let surplus: isize = tokens.iter().map(depth_change).sum();
    if stop.at == 0 && surplus == 0 {
        return None;
    }
    let from = if stop.at - stop.item > LOOK_BACK { stop.item } else { stop.previous_item };
    let window = &tokens[from..tokens.len().min(stop.at + LOOK_AHEAD)];
    let failure = stop.at - from;
    let mut counts = 1..=surplus.unsigned_abs().clamp(1, 4);
    let edit = counts.find_map(|count| {
        let edits = candidates(window, failure, count);
        best_of(edits, window, failure, (from == 0, from + window.len() == tokens.len()), budget)
    })?;
    Some(Mend { at: edit.at + from, ..edit })
}

/// `window` may or may not reach the plan's start and its end.
fn best_of(
    edits: impl Iterator<Item = Mend>,
    window: &[Token],
    failure: usize,
    (has_start, has_end): (bool, bool),
    budget: &mut usize,
) -> Option<Mend> {
    let mut best = None;
    for edit in edits {
        *budget = budget.saturating_sub(window.len());
        if *budget == 0 {
            break;
        }
        let mut trial = window.to_vec();
        edit.apply(&mut trial);
        let mut parser = Parser::new(&trial, 0);
        let unread = match stop_of(&mut parser, has_start) {
            None => 0,
            Some(stop) => trial.len() - stop.at + usize::from(has_end),
        };
        if unread == 0 || unread + CONVINCING <= window.len() - failure {
            let is_close = edit.paren == Kind::Close;
            // Among equals, a `)` belongs early, and a `(` late.
            let place = if is_close {
                (!edit.is_on_a_flat_line(window), edit.at)
            } else {
                (true, window.len() - edit.at)
            };
            let rank =
                (unread, symbols(&parser) + misalignments(&trial), edit.is_alone(window), !is_close, place);
            if best.as_ref().is_none_or(|(best, _)| rank < *best) {
                best = Some((rank, edit));
            }
        }
    }
    best.map(|(_, edit)| edit)
}

/// Nearest to the failure first.
fn candidates(window: &[Token], failure: usize, count: usize) -> impl Iterator<Item = Mend> {
    let places = (failure.saturating_sub(LOOK_BACK)..=window.len().min(failure + 1)).rev();
    let edits = places.flat_map(move |at| {
        [(Kind::Close, true), (Kind::Close, false), (Kind::Open, true), (Kind::Open, false)]
            .map(|(paren, inserts)| Mend { at, paren, inserts, count })
    });
    edits.filter(|edit| match (edit.inserts, edit.paren) {
        (true, Kind::Close) => edit.at > 0,
        (true, _) => edit.at < window.len(),
        (false, paren) => {
            window.get(edit.at..edit.at + edit.count).is_some_and(|run| run.iter().all(|t| t.kind == paren))
        }
    })
}

pub fn depth_change(token: &Token) -> isize {
    isize::from(token.kind == Kind::Open) - isize::from(token.kind == Kind::Close)
}

/// Counts the tests that compare with a name. A wrong mend makes them, and people rarely do.
fn symbols(parser: &Parser) -> usize {
    let tests = parser
        .definitions
        .iter()
        .flat_map(|it| it.elements.iter().flat_map(|it| &it.trigger).chain(&it.goal));
    tests.filter(|test| matches!(test.comparison, Some((Value::Symbol(_), _)))).count()
}

/// Counts the lines whose indentation contradicts their nesting.
fn misalignments(tokens: &[Token]) -> usize {
    // For each open list: the indentation of its line, and of the last line that began directly inside it.
    let mut open: Vec<(u32, Option<u32>)> = Vec::new();
    let (mut count, mut line) = (0, 0);
    for token in tokens {
        let starts_line = token.span.start.line != std::mem::replace(&mut line, token.span.start.line);
        if starts_line && let Some((outer, sibling)) = open.last_mut() {
            count += usize::from(match token.kind {
                Kind::Close => token.indent.abs_diff(*outer) > 1,
                _ => {
                    token.indent <= *outer || sibling.replace(token.indent).is_some_and(|s| s != token.indent)
                }
            });
        }
        match token.kind {
            Kind::Open => open.push((token.indent, None)),
            Kind::Close => drop(open.pop()),
            _ => {}
        }
    }
    count
}

impl Mend {
    /// An added `)` joins the token before it, and an added `(` the one after.
    fn anchor<'t, 'a>(&self, tokens: &'t [Token<'a>]) -> &'t Token<'a> {
        &tokens[self.at - usize::from(self.inserts && self.paren == Kind::Close)]
    }

    /// A slip is likelier within a run of its own kind than on its own.
    fn is_alone(&self, tokens: &[Token]) -> bool {
        let after = self.at + if self.inserts { 0 } else { self.count };
        let neighbours = [self.at.checked_sub(1).and_then(|before| tokens.get(before)), tokens.get(after)];
        neighbours.into_iter().flatten().all(|token| token.kind != self.paren)
    }

    /// Where nothing is indented, a parenthesis with a line to itself is the easiest to miscount.
    fn is_on_a_flat_line(&self, tokens: &[Token]) -> bool {
        self.anchor(tokens).starts_line && tokens.iter().all(|token| token.indent == 0)
    }

    fn sign(&self) -> &'static str {
        if self.paren == Kind::Open { "(" } else { ")" }
    }

    fn apply(&self, tokens: &mut Vec<Token>) {
        if self.inserts {
            let added = Token { kind: self.paren, text: self.sign().into(), ..self.anchor(tokens).clone() };
            tokens.splice(self.at..self.at, vec![added; self.count]);
        } else {
            tokens.drain(self.at..self.at + self.count);
        }
    }

    fn describe(&self, tokens: &[Token]) -> Diagnostic {
        let (anchor, parens) = (self.anchor(tokens).span, self.sign().repeat(self.count));
        if !self.inserts {
            let span = anchor.to(tokens[self.at + self.count - 1].span);
            let effect =
                if self.paren == Kind::Close { "closes a list too early" } else { "is never closed" };
            let problem = Diagnostic::error(span, format!("Surplus parenthesis: this `{parens}` {effect}"));
            let problem = problem.hint("Remove it.");
            // A comment between the parentheses would go with them.
            return if span.start.line == span.end.line { problem.fix(span, "") } else { problem };
        }
        let (side, place) =
            if self.paren == Kind::Close { ("after", anchor.end) } else { ("before", anchor.start) };
        let span = if anchor.start.line == anchor.end.line { anchor } else { Span::at(place) };
        Diagnostic::error(span, format!("Missing parenthesis: a `{parens}` belongs here"))
            .hint(format!("Add `{parens}` {side} this."))
            .fix(Span::at(place), parens)
    }
}
