//! What the checks share: the names in scope, the function being built, and the complaints so far.

use crate::outline::{Outline, Place, Surroundings};
use crate::syntax::Name;
use crate::tree::{Expr, Function, Node, Site, Type};
use source::{Diagnostic, Span};
use std::collections::BTreeMap;

/// A checked text.
#[derive(Default)]
pub struct Module {
    pub functions: Vec<Function>,
    pub routines: Routines,
    /// The world's, and then its own.
    pub setting_count: usize,
    /// The most steps that each function can take. A loop of unknown length makes that infinite.
    pub most_steps: Vec<f64>,
}

/// The functions that are run from outside, each list in the order of the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Routines {
    /// One for each variable.
    pub starts: Vec<usize>,
    pub senses: Vec<usize>,
    pub actions: Vec<usize>,
    pub each_tick: Vec<usize>,
    pub on_birth: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Local(usize),
    Setting(usize),
    Variable(usize),
    Def(usize),
    Sense(usize),
    Action,
    WorldSense(usize),
    WorldAction(usize),
    /// Declared, in a line that could not be read.
    Broken,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Start,
    Def,
    Sense,
    Action,
    EachTick,
    OnBirth,
}

/// What is known of a function besides its tree.
#[derive(Default)]
pub struct Traits {
    pub role: Role,
    /// What it does that a sense may not: "draws a random number".
    pub impurity: Option<&'static str>,
    pub calls: Vec<usize>,
    pub settings: Vec<usize>,
    pub most_steps: f64,
    /// The first of the world's actions that it does.
    pub does: Option<usize>,
    /// Whether some path to the statement being checked has done one.
    pub has_done: bool,
    /// How many loops that statement is in.
    pub loops: usize,
    /// Whether some `return` has settled its result.
    pub has_returned: bool,
}

pub struct Checker<'t> {
    pub text: &'t str,
    pub world: &'t Surroundings,
    pub outline: Outline,
    pub module: Module,
    pub problems: Vec<Diagnostic>,
    /// Each name's meanings, the innermost last.
    pub names: BTreeMap<&'t str, Vec<Meaning>>,
    /// Where each name at the margin is declared, even below.
    pub declared: BTreeMap<&'t str, Span>,
    /// The locals in scope, and where those of the innermost block begin.
    locals: Vec<&'t str>,
    pub block_start: usize,
    pub function: Function,
    pub traits: Traits,
    /// Those of each finished function.
    pub finished: Vec<Traits>,
}

impl<'t> Checker<'t> {
    pub fn new(text: &'t str, world: &'t Surroundings) -> Self {
        let senses = world.senses.iter().map(|(word, _)| word).zip((0..).map(Meaning::WorldSense));
        let actions = world.actions.iter().zip((0..).map(Meaning::WorldAction));
        let settings = world.settings.iter().zip((0..).map(Meaning::Setting));
        Self {
            text,
            world,
            outline: Outline::default(),
            module: Module { setting_count: world.settings.len(), ..Module::default() },
            problems: vec![],
            names: settings
                .chain(actions)
                .chain(senses)
                .map(|(word, meaning)| (word.name.as_str(), vec![meaning]))
                .collect(),
            declared: BTreeMap::new(),
            locals: vec![],
            block_start: 0,
            function: Function::default(),
            traits: Traits::default(),
            finished: vec![],
        }
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        self.names.get(name)?.last().copied()
    }

    pub fn define(&mut self, name: &'t str, meaning: Meaning) {
        self.names.entry(name).or_default().push(meaning);
    }

    /// One with no name, for the compiler's own use.
    pub fn hidden_local(&mut self, ty: Type) -> usize {
        self.function.locals.push(ty);
        self.function.locals.len() - 1
    }

    pub fn local(&mut self, name: Name<'t>, ty: Type) -> usize {
        if let Some(Meaning::Local(earlier)) = self.meaning(name.text)
            && earlier >= self.block_start
            && !name.text.is_empty()
        {
            let hint = format!("To change it, write `{} = …` without `let`.", name.text);
            self.refuse(name.span, format!("`{}` already has a meaning in this block", name.text), hint);
        }
        let index = self.hidden_local(ty);
        self.define(name.text, Meaning::Local(index));
        self.locals.push(name.text);
        index
    }

    /// Whatever `check` declares is forgotten after it.
    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.locals.len();
        let outer = std::mem::replace(&mut self.block_start, self.function.locals.len());
        let checked = check(self);
        for name in self.locals.split_off(count) {
            self.names.get_mut(name).and_then(Vec::pop);
        }
        self.block_start = outer;
        checked
    }

    pub fn spend(&mut self, steps: u32) {
        self.function.steps += steps;
        self.traits.most_steps += f64::from(steps);
    }

    /// Checks what a loop repeats, and also returns the cost of one round.
    pub fn repeating<T>(&mut self, most_rounds: f64, check: impl FnOnce(&mut Self) -> T) -> (T, u32) {
        let steps = std::mem::take(&mut self.function.steps);
        let most = std::mem::take(&mut self.traits.most_steps);
        self.traits.loops += 1;
        self.spend(2);
        let checked = self.scoped(check);
        self.traits.loops -= 1;
        self.traits.most_steps =
            most + if most_rounds > 0.0 { most_rounds * self.traits.most_steps } else { 0.0 };
        (checked, std::mem::replace(&mut self.function.steps, steps))
    }

    pub fn site(&mut self, span: Span, ty: Type) -> Site {
        self.outline.places.push(Place { span, ty, is_statement: false });
        Site(self.outline.places.len() as u32 - 1)
    }

    pub fn statement_site(&mut self, span: Span) -> Site {
        self.spend(1);
        let site = self.site(span, Type::Nothing);
        self.outline.places[site.0 as usize].is_statement = true;
        site
    }

    pub fn node(&mut self, span: Span, ty: Type, node: Node) -> Expr {
        self.spend(ty.width() as u32);
        Expr { ty, site: self.site(span, ty), node }
    }

    pub fn number(&mut self, span: Span, value: f64) -> Expr {
        self.node(span, Type::Number, Node::Number(value))
    }

    /// Stands in for an expression that has been complained of.
    pub fn unknown(&mut self, span: Span) -> Expr {
        self.node(span, Type::Unknown, Node::Number(0.0))
    }

    pub fn written(&self, span: Span) -> String {
        crate::trace::quote(self.text, span)
    }

    pub fn report(&mut self, problem: Diagnostic) -> Expr {
        let span = problem.span;
        self.problems.push(problem);
        self.unknown(span)
    }

    pub fn refuse(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) -> Expr {
        self.report(Diagnostic::error(span, message).hint(hint))
    }

    /// Notes that the function being checked does something that a sense may not.
    pub fn taint(&mut self, culprit: Span, impurity: &'static str) {
        if self.traits.role == Role::Sense {
            let message = format!("A sense must only read, but `{}` {impurity}", self.written(culprit));
            self.refuse(
                culprit,
                message,
                "Do that under `each tick:`, keep the result in a `var`, and let the sense read it.",
            );
        } else {
            self.traits.impurity.get_or_insert(impurity);
        }
    }
}
