//! Gives each name in a plan its meaning, or says why it has none.

use crate::MAX_FLAGS;
use crate::element::{Action, Sense, Test};
use crate::outline::Clause;
use crate::syntax::{self, Definition, Name, Operator, Value};
use crate::vocabulary::*;
use source::{Diagnostic, Missing};
use std::collections::BTreeMap;

/// Guessing what was meant is slow, and nobody reads past this many.
const MOST_SUGGESTIONS: usize = 30;

pub enum Target {
    Action(Action),
    /// An index into the file's definitions.
    Definition(usize),
}

pub struct Flag<'t> {
    pub name: &'t str,
    pub first_read: Option<Name<'t>>,
    pub is_set: bool,
}

#[derive(Default)]
pub struct Resolver<'t> {
    /// Without one, any unknown name is taken on trust.
    vocabulary: Option<&'t Vocabulary>,
    senses: BTreeMap<&'t str, (&'t SenseInfo, Sense)>,
    actions: BTreeMap<&'t str, Action>,
    definitions: BTreeMap<&'t str, usize>,
    trusted: BTreeMap<&'t str, u16>,
    pub flags: Vec<Flag<'t>>,
    pub problems: Vec<Diagnostic>,
}

impl<'t> Resolver<'t> {
    pub fn new(definitions: &[Definition<'t>], vocabulary: Option<&'t Vocabulary>) -> Self {
        let senses =
            (0..).zip(vocabulary.iter().flat_map(|it| &it.senses)).map(|(index, info)| match info.reading {
                Scale::Fixed { value, .. } => (info, Sense::Constant(value)),
                _ => (info, Sense::World(index)),
            });
        let senses = COMMON_SENSES.iter().map(|(info, sense)| (info, *sense)).chain(senses);
        let actions = vocabulary.iter().flat_map(|it| &it.actions).zip((0..).map(Action::World));
        let actions = [(&DO_NOTHING, Action::Nothing)].into_iter().chain(actions);
        let mut resolver = Self { vocabulary, ..Self::default() };
        resolver.senses.extend(senses.map(|sense| (sense.0.name.as_ref(), sense)));
        resolver.actions.extend(actions.map(|(info, action)| (info.name.as_ref(), action)));
        for (index, definition) in definitions.iter().enumerate().filter(|(_, it)| !it.is_collection()) {
            let Name { text, span } = definition.name;
            let first = *resolver.definitions.entry(text).or_insert(index);
            let clash = if first != index {
                format!("`{text}` is already defined on line {}", definitions[first].name.span.start.line)
            } else if resolver.is_action(text) || resolver.is_sense(text) {
                format!("`{text}` is already the name of a sense or an action")
            } else {
                continue;
            };
            resolver.problems.push(Diagnostic::error(span, clash).hint("Give this one another name."));
        }
        resolver
    }

    fn world_sense(&self, name: &str) -> Option<(&'t SenseInfo, Sense)> {
        self.senses.get(name).copied()
    }

    fn world_action(&self, name: &str) -> Option<Action> {
        self.actions.get(name).copied()
    }

    pub fn is_sense(&self, name: &str) -> bool {
        self.world_sense(name).is_some() || flag_of(name, REMEMBERS).is_some()
    }

    fn is_action(&self, name: &str) -> bool {
        self.world_action(name).is_some() || flag_of(name, REMEMBER).or(flag_of(name, FORGET)).is_some()
    }

    pub fn clause(&mut self, written: &syntax::Test<'t>) -> Clause {
        let name = written.sense;
        let (reading, sense) = match (self.world_sense(name.text), flag_of(name.text, REMEMBERS)) {
            (Some((info, sense)), _) => (Some(&info.reading), sense),
            (None, Some(flag)) => {
                let index = self.flag(flag, name);
                self.flags[usize::from(index)].first_read.get_or_insert(name);
                (None, Sense::Memory(index))
            }
            (None, None) => {
                self.reject(name, "sense");
                let next = self.trusted.len() as u16;
                (None, Sense::World(*self.trusted.entry(name.text).or_insert(next)))
            }
        };
        let comparison = match written.comparison {
            None => (0.0, Operator::NotEqual),
            Some((Value::Number(value), operator)) => (value, operator),
            Some((Value::Symbol(symbol), _)) => {
                if self.is_sense(name.text) {
                    let message =
                        format!("`{}` gives a number, but `{}` is a symbol", name.text, symbol.text);
                    let advice =
                        "Compare it with a number, `True` or `False`. Each test has its own parentheses.";
                    self.problems.push(Diagnostic::error(symbol.span, message).hint(advice));
                }
                (0.0, Operator::NotEqual)
            }
        };
        let memory = flag_of(name.text, REMEMBERS)
            .map(|flag| [format!("it remembers {flag}"), format!("it does not remember {flag}")]);
        let phrases = match reading {
            Some(Scale::Flag { yes, no } | Scale::Fixed { yes, no, .. }) => Some([yes.as_ref(), no]),
            _ => memory.as_ref().map(|[yes, no]| [yes.as_str(), no]),
        };
        let test = Test::new(sense, comparison.0, comparison.1);
        Clause::new(name.text, written.span, test, comparison, reading, phrases)
    }

    pub fn target(&mut self, name: Name<'t>) -> Target {
        if let Some(&index) = self.definitions.get(name.text) {
            return Target::Definition(index);
        }
        Target::Action(if let Some(action) = self.world_action(name.text) {
            action
        } else if let Some(flag) = flag_of(name.text, REMEMBER) {
            let index = self.flag(flag, name);
            self.flags[usize::from(index)].is_set = true;
            Action::Remember(index.into())
        } else if let Some(flag) = flag_of(name.text, FORGET) {
            Action::Forget(self.flag(flag, name).into())
        } else {
            self.reject(name, "action");
            Action::Nothing
        })
    }

    fn flag(&mut self, flag: &'t str, word: Name) -> u8 {
        if let Some(index) = self.flags.iter().position(|known| known.name == flag) {
            return index as u8;
        }
        if self.flags.len() == MAX_FLAGS {
            let message =
                format!("Before `{flag}`, there are {MAX_FLAGS} memory flags already, which is the limit");
            self.problems.push(Diagnostic::error(word.span, message).hint("Reuse a flag."));
            return 0;
        }
        self.flags.push(Flag { name: flag, first_read: None, is_set: false });
        self.flags.len() as u8 - 1
    }

    /// Reports a name that is not the `kind` of word wanted where it stands.
    fn reject(&mut self, Name { text, span }: Name, kind: &str) {
        let is_definition = self.definitions.contains_key(text);
        let problem = if kind == "action" && self.is_sense(text) {
            Diagnostic::error(span, format!("`{text}` is a sense, but an action belongs here"))
                .hint("Senses go in a trigger or a goal.")
        } else if kind == "sense" && (self.is_action(text) || is_definition && self.vocabulary.is_some()) {
            let what = if is_definition { "a competence or pattern" } else { "an action" };
            Diagnostic::error(span, format!("`{text}` is {what}, but a sense belongs here"))
                .hint("A test can only read a sense. Their names start with `s_`.")
        } else if let Some(vocabulary) = self.vocabulary {
            let what = if kind == "action" { "action, competence or pattern" } else { kind };
            let mut problem = Diagnostic::error(span, format!("There is no {what} called `{text}`"));
            problem.missing = Some(Missing { name: text.into(), is_sense: kind == "sense" });
            if self.problems.len() > MOST_SUGGESTIONS {
                return self.problems.push(problem);
            }
            let words = vocabulary.words(&self.flags.iter().map(|flag| flag.name).collect::<Vec<_>>());
            let world = words.iter().filter(|word| word.kind == kind).map(|word| word.name.as_str());
            let own = self.definitions.keys().copied().filter(|_| kind == "action");
            problem.suggest(text, world.chain(own), "See the list of this world's senses and actions.")
        } else {
            return;
        };
        self.problems.push(problem);
    }
}
