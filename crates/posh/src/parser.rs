//! Tokens → syntax, by recursive descent. After a mistake it resumes at the next definition.

use crate::lexer::{Kind, Token};
use crate::syntax::*;
use source::{Diagnostic, Position, Span};

/// The first mistake in a definition, and the index of the token that revealed it.
pub struct Failure {
    pub at: usize,
    pub diagnostic: Box<Diagnostic>,
}

type Parsed<T> = Result<T, Failure>;

pub struct Parser<'t> {
    tokens: &'t [Token<'t>],
    pub at: usize,
    /// Broken ones too, as far as they were read, so that their names stay known.
    pub definitions: Vec<Definition<'t>>,
}

pub fn parse<'t>(tokens: &'t [Token<'t>]) -> (Vec<Definition<'t>>, Vec<Diagnostic>) {
    let mut parser = Parser::new(tokens, 0);
    let mut problems = Vec::new();
    if let Err(failure) = parser.opening() {
        problems.push(*failure.diagnostic);
        parser.at = 0;
        parser.skip_to_definition();
    }
    let wrapped = problems.is_empty();
    while wrapped || parser.at < tokens.len() {
        let start = parser.at;
        match parser.item() {
            Ok(true) => {}
            Ok(false) => break,
            Err(failure) => {
                problems.push(*failure.diagnostic);
                parser.at = start + 1;
                if !parser.skip_to_definition() {
                    break;
                }
            }
        }
    }
    (parser.definitions, problems)
}

impl<'t> Parser<'t> {
    pub fn new(tokens: &'t [Token<'t>], at: usize) -> Self {
        Self { tokens, at, definitions: Vec::new() }
    }

    pub fn opening(&mut self) -> Parsed<()> {
        let advice = "A plan is one list of definitions: `( (SDC life (drives …)) (C …) … )`.";
        if self.tokens.is_empty() {
            return self.fail(Diagnostic::error(self.here(), "The plan is empty").hint(advice));
        }
        if self.opens(&DEFINITIONS) {
            let message = "The plan lacks its outer pair of parentheses";
            return self.fail(Diagnostic::error(self.here(), message).hint(advice));
        }
        self.expect(Kind::Open, "`(` to open the plan", advice).map(drop)
    }

    /// Reads one definition, or the plan's end. Says whether more follows.
    pub fn item(&mut self) -> Parsed<bool> {
        if self.eat(Kind::Close).is_some() {
            let advice = "Every definition goes inside the plan's outer parentheses.";
            return if self.peek(0).is_none() { Ok(false) } else { self.unexpected("the end", advice) };
        }
        self.expect(Kind::Open, "a definition or the plan's last `)`", "Comments start with `;`.")?;
        let keyword = self.keyword(&DEFINITIONS, "`SDC`, `C` or `AP`")?;
        if keyword.is("documentation") {
            while self.eat(Kind::String).is_some() {}
        } else {
            self.definition(keyword)?;
        }
        self.close("the definition")?;
        Ok(true)
    }

    pub fn skip_to_definition(&mut self) -> bool {
        while self.at < self.tokens.len() {
            let named = self.kind(2) == Some(Kind::Name) && self.kind(3) != Some(Kind::Close);
            if self.opens(&DEFINITIONS) && named {
                return true;
            }
            self.at += 1;
        }
        false
    }

    fn definition(&mut self, keyword: &Token) -> Parsed<()> {
        let form = if keyword.is("C") {
            Form::Competence
        } else if keyword.is("AP") {
            Form::Pattern
        } else {
            Form::Collection { tick_ms: if keyword.is_any(&["RDC", "SRDC"]) { 50.0 } else { 1.0 } }
        };
        let name = self.name(&format!("a name after `{}`", keyword.text), "For example `(C c-eat …)`.")?;
        let mut definition = Definition { form, name, timeout: None, goal: vec![], elements: vec![] };
        let outcome = self.body(&mut definition);
        self.definitions.push(definition);
        outcome
    }

    fn body(&mut self, definition: &mut Definition<'t>) -> Parsed<()> {
        if !definition.is_collection() && !self.eat_nil() && self.opens(&TIME_UNITS) {
            definition.timeout = Some(self.time(&TIME_UNITS)?);
        }
        if definition.form == Form::Pattern {
            self.items(&mut definition.elements)?;
        } else {
            definition.goal = self.condition("goal")?;
            self.levels(definition)?;
        }
        if !definition.is_collection() {
            self.eat(Kind::String);
        }
        Ok(())
    }

    fn levels(&mut self, definition: &mut Definition<'t>) -> Parsed<()> {
        let drives = definition.is_collection();
        let (list, noun) = if drives { ("drives", "drive") } else { ("elements", "step") };
        let shape = format!("Each priority level is a list of {noun}s: `((label (trigger (…)) target))`.");
        self.expect(Kind::Open, &format!("`({list} …)`"), &shape)?;
        let keyword = self.keyword(&[list, "goal"], &format!("`{list}`"))?;
        if !keyword.is(list) {
            return self
                .fail(Diagnostic::error(keyword.span, "A second goal").hint("Put all its tests in one."));
        }
        let mut level = 0;
        while self.eat(Kind::Open).is_some() {
            if self.kind(0) != Some(Kind::Open) {
                return self.unexpected(&format!("`(` to open a {noun}"), &shape);
            }
            while self.kind(0) == Some(Kind::Open) {
                definition.elements.push(self.element(level, drives)?);
            }
            self.close("the priority level")?;
            level += 1;
        }
        self.close(if drives { "`(drives`" } else { "`(elements`" }).map(drop)
    }

    fn element(&mut self, level: u32, is_drive: bool) -> Parsed<Element<'t>> {
        let shape = "Write `(label (trigger (tests)) target)`.";
        let open = self.expect(Kind::Open, "`(`", shape)?.span;
        let label = self.name("a label", shape)?;
        if self.kind(0) == Some(Kind::Open) && !self.opens(&["trigger"]) {
            self.at += 1;
            self.keyword(&["trigger"], "`trigger`")?;
        }
        let trigger = self.condition("trigger")?;
        let target = Some(self.name("an action, competence or pattern to run", shape)?);
        let (mut frequency, mut retries) = (None, None);
        if !self.eat_nil() {
            if is_drive && self.kind(0) == Some(Kind::Open) {
                frequency = Some(self.time(&FREQUENCY_UNITS)?);
            } else if !is_drive && self.kind(0) == Some(Kind::Number) {
                retries = self.retries()?;
            }
        }
        self.eat(Kind::String);
        if self.kind(0) == Some(Kind::Name) {
            return self
                .unexpected("`)`", "One target only. To run several actions in turn, define an `AP`.");
        }
        let span = open.to(self.close(if is_drive { "the drive" } else { "the step" })?);
        Ok(Element { span, level, label, trigger, target, frequency, retries })
    }

    fn retries(&mut self) -> Parsed<Option<u32>> {
        let count = number(&self.tokens[self.at]);
        if count.fract() != 0.0 {
            return self.unexpected("a whole number of retries", "Leave it out for no limit.");
        }
        self.at += 1;
        Ok((count >= 0.0).then_some(count as u32))
    }

    fn items(&mut self, items: &mut Vec<Element<'t>>) -> Parsed<()> {
        let shape = "A pattern lists what to do in turn: `(AP name (first second))`.";
        self.expect(Kind::Open, "`(` to open the pattern's items", shape)?;
        while items.is_empty() || matches!(self.kind(0), Some(Kind::Open | Kind::Name)) {
            let (span, label, trigger, target) = if self.kind(0) == Some(Kind::Open) {
                let test = self.test()?;
                (test.span, test.sense, vec![test], None)
            } else {
                let name = self.name("an action", shape)?;
                (name.span, name, vec![], Some(name))
            };
            items.push(Element { span, level: 0, label, trigger, target, frequency: None, retries: None });
        }
        self.close("the pattern's items").map(drop)
    }

    /// An optional `(goal …)` or `(trigger …)`.
    fn condition(&mut self, keyword: &str) -> Parsed<Vec<Test<'t>>> {
        let mut tests = Vec::new();
        if self.eat_nil() || !self.opens(&[keyword]) {
            return Ok(tests);
        }
        self.at += 2;
        if !self.eat_nil() {
            let shape = "Tests go in a list, even one alone: `(trigger ((s_has_food 0)))`.";
            let open = self.expect(Kind::Open, "`(` to open the list of tests", shape)?.span;
            while matches!(self.kind(0), Some(Kind::Open | Kind::Name)) {
                tests.push(self.test()?);
            }
            if let ([lone], Some(Kind::Number | Kind::Operator)) = (tests.as_slice(), self.kind(0)) {
                return self.test_without_parentheses(open, lone.sense, shape);
            }
            self.close("the list of tests")?;
        }
        self.close(if keyword == "goal" { "`(goal`" } else { "`(trigger`" })?;
        Ok(tests)
    }

    fn test_without_parentheses<T>(&self, open: Span, sense: Name, shape: &str) -> Parsed<T> {
        let rest = self.tokens[self.at..].iter().take_while(|t| !matches!(t.kind, Kind::Open | Kind::Close));
        let (span, text) = rest.fold((open, format!("(({}", sense.text)), |(span, text), token| {
            (span.to(token.span), format!("{text} {}", token.text))
        });
        let problem =
            Diagnostic::error(span, format!("The test of `{}` needs its own parentheses", sense.text));
        self.fail(
            problem.hint(format!("It lacks a pair of parentheses. {shape}")).fix(span, format!("{text})")),
        )
    }

    fn test(&mut self) -> Parsed<Test<'t>> {
        let shape = "A test is `(sense)`, `(sense 0)` or `(sense 200 <)`.";
        let Some(open) = self.eat(Kind::Open) else {
            let sense = self.name("a sense", shape)?;
            return Ok(Test { span: sense.span, sense, comparison: None });
        };
        if let Some(again) = self.peek(0).filter(|token| token.is_any(&["goal", "trigger"]))
            && self.kind(1) == Some(Kind::Open)
        {
            let problem = Diagnostic::error(again.span, format!("`{}` is opened twice", again.text));
            return self.fail(problem.hint(format!("Write `({} ((sense)))`.", again.text)));
        }
        if self.kind(0) == Some(Kind::Operator) {
            return self.unexpected("a sense", "POSH puts the operator last: `(sense 200 <)`.");
        }
        let sense = self.name("a sense", shape)?;
        let comparison = self.comparison(sense)?;
        Ok(Test { span: open.span.to(self.close("the test")?), sense, comparison })
    }

    fn comparison(&mut self, sense: Name) -> Parsed<Option<(Value<'t>, Operator)>> {
        let Some(token) = self.peek(0) else { return Ok(None) };
        let value = match token.kind {
            Kind::Number => Value::Number(number(token)),
            _ if token.is("true") => Value::Number(1.0),
            _ if token.is_any(&["false", "nil"]) => Value::Number(0.0),
            Kind::Name | Kind::Symbol => Value::Symbol(Name { text: &token.text, span: token.span }),
            Kind::Operator => return self.operator_too_early(sense, token),
            _ => return Ok(None),
        };
        self.at += 1;
        let Some(sign) = self.eat(Kind::Operator) else { return Ok(Some((value, Operator::Equal))) };
        let Some(operator) = Operator::parse(&sign.text) else {
            let problem = Diagnostic::error(sign.span, format!("`{}` is not an operator", sign.text));
            return self.fail(problem.hint("Use `=`, `==`, `!=`, `<`, `<=`, `>` or `>=`."));
        };
        Ok(Some((value, operator)))
    }

    fn operator_too_early<T>(&self, sense: Name, sign: &Token) -> Parsed<T> {
        let problem = Diagnostic::error(sign.span, "The value comes before the operator");
        self.fail(match self.peek(1).filter(|value| matches!(value.kind, Kind::Number | Kind::Name)) {
            Some(value) => problem
                .hint(format!(
                    "POSH puts the operator last: `({} {} {})`.",
                    sense.text, value.text, sign.text
                ))
                .fix(sign.span.to(value.span), format!("{} {}", value.text, sign.text)),
            None => problem.hint("Write `(sense 200 <)`."),
        })
    }

    fn time(&mut self, units: &[&str]) -> Parsed<Time<'t>> {
        let shape = "Write a unit, then a number: `(seconds 2)`.";
        let open = self.expect(Kind::Open, "`(`", shape)?.span;
        let unit = &self.keyword(units, "a unit of time or `)`")?.text;
        let amount = number(self.expect(Kind::Number, "a number", shape)?);
        Ok(Time { span: open.to(self.close("the time")?), unit, amount })
    }

    fn peek(&self, ahead: usize) -> Option<&'t Token<'t>> {
        self.tokens.get(self.at + ahead)
    }

    fn kind(&self, ahead: usize) -> Option<Kind> {
        self.peek(ahead).map(|token| token.kind)
    }

    fn opens(&self, keywords: &[&str]) -> bool {
        self.kind(0) == Some(Kind::Open) && self.peek(1).is_some_and(|token| token.is_any(keywords))
    }

    fn eat_if(&mut self, wanted: impl Fn(&Token) -> bool) -> Option<&'t Token<'t>> {
        let token = self.peek(0).filter(|token| wanted(token))?;
        self.at += 1;
        Some(token)
    }

    fn eat(&mut self, kind: Kind) -> Option<&'t Token<'t>> {
        self.eat_if(|token| token.kind == kind)
    }

    fn eat_nil(&mut self) -> bool {
        self.eat_if(|token| token.is("nil")).is_some()
    }

    fn expect(&mut self, kind: Kind, what: &str, advice: &str) -> Parsed<&'t Token<'t>> {
        self.eat(kind).map_or_else(|| self.unexpected(what, advice), Ok)
    }

    fn name(&mut self, what: &str, advice: &str) -> Parsed<Name<'t>> {
        self.expect(Kind::Name, what, advice).map(|token| Name { text: &token.text, span: token.span })
    }

    fn close(&mut self, what: &str) -> Parsed<Span> {
        match self.eat(Kind::Close) {
            Some(token) => Ok(token.span),
            None => {
                self.unexpected(&format!("`)` to close {what}"), "Check the parentheses just before here.")
            }
        }
    }

    fn keyword(&mut self, keywords: &[&str], what: &str) -> Parsed<&'t Token<'t>> {
        if let Some(token) = self.eat_if(|token| token.is_any(keywords)) {
            return Ok(token);
        }
        let written =
            self.peek(0).filter(|token| token.kind == Kind::Name).map_or("????", |token| &token.text);
        let advice = "Check the spelling, and the parentheses just before here.";
        self.fail(self.expected(what).suggest(written, keywords.iter().copied(), advice))
    }

    fn here(&self) -> Span {
        self.peek(0).or(self.tokens.last()).map_or(Span::at(Position::START), |token| token.span)
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let found = match self.peek(0) {
            None => "the end of the plan".to_string(),
            Some(token) if token.kind == Kind::String => "a string".to_string(),
            Some(token) if token.kind == Kind::Number => format!("the number `{}`", token.text),
            Some(token) => format!("`{}`", token.text),
        };
        Diagnostic::error(self.here(), format!("Expected {what}, but found {found}"))
    }

    fn unexpected<T>(&self, what: &str, advice: &str) -> Parsed<T> {
        self.fail(self.expected(what).hint(advice))
    }

    fn fail<T>(&self, diagnostic: Diagnostic) -> Parsed<T> {
        Err(Failure { at: self.at, diagnostic: Box::new(diagnostic) })
    }
}

/// A malformed number has been reported by the lexer, so any value will do for it.
fn number(token: &Token) -> f64 {
    token.text.parse().unwrap_or(1.0)
}
