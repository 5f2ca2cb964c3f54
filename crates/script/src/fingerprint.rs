//! A text as a list of words, for telling copies apart. Marks are filed with it, so it must not drift.

use crate::analysis::Analysis;
use crate::lexer::{Kind, Token, lex, value_of};
use crate::lines::{Line, nest};
use std::collections::{BTreeMap, BTreeSet};

impl Analysis {
    /// Equal for texts that differ only in their own names, labels, colours, plots, comments or layout.
    pub fn fingerprint(&self) -> Vec<String> {
        let mut tokens = lex(&self.text).0;
        tokens.retain(|token| !matches!(token.kind, Kind::Comment | Kind::String));
        let mut own: BTreeSet<&str> = self.outline.words.iter().map(|word| word.name.as_str()).collect();
        for window in tokens.windows(2) {
            own.extend(
                [(window[0].is("let"), &window[1]), (window[1].is("in"), &window[0])]
                    .iter()
                    .filter(|it| it.0)
                    .map(|it| it.1.text),
            );
        }
        let mut lines = nest(&self.text, &tokens, &mut vec![]);
        lines.retain(|line| !line.tokens[0].is_any(&["plot", "histogram"]));
        for line in lines.iter().filter(|line| line.tokens[0].is("def")) {
            own.extend(
                line.tokens
                    .iter()
                    .take_while(|it| !it.is(")"))
                    .skip(1)
                    .filter(|it| it.kind == Kind::Name)
                    .map(|it| it.text),
            );
        }
        let mut printer = Printer { own, numbers: BTreeMap::new(), words: vec![] };
        printer.block(&lines, true);
        printer.words
    }
}

struct Printer<'t> {
    own: BTreeSet<&'t str>,
    /// Each of those names is known by the order in which it first appears.
    numbers: BTreeMap<&'t str, usize>,
    words: Vec<String>,
}

impl<'t> Printer<'t> {
    fn block(&mut self, lines: &[Line<'_, 't>], is_margin: bool) {
        for Line { tokens, block } in lines {
            let colon =
                tokens.iter().position(|token| token.is(":")).filter(|_| is_margin && tokens[0].is("action"));
            let looks = 2..colon.unwrap_or(0);
            tokens
                .iter()
                .enumerate()
                .filter(|(index, _)| !looks.contains(index))
                .for_each(|(_, token)| self.token(token));
            self.block(block, false);
            self.words.push(";".into());
        }
    }

    fn token(&mut self, token: &Token<'t>) {
        let next = self.numbers.len();
        self.words.push(match token.kind {
            Kind::Number => value_of(token.text).to_string(),
            Kind::Name if self.own.contains(token.text) => {
                format!("${}", self.numbers.entry(token.text).or_insert(next))
            }
            _ => token.text.into(),
        });
    }
}
