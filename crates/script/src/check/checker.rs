//! What the checks share: the names in scope, the function being built, and the complaints so far.

pub use super::effects::Role;
use super::effects::{Effect, bar};
use crate::outline::{Members, Outline, Place, Surroundings};
use crate::parser::Dialect;
use crate::physics::{Breeds, Physics, Routines};
use crate::syntax::Name;
use crate::tree::{Expr, Function, Node, Site, Type};
use source::{Diagnostic, Span};
use std::collections::BTreeMap;

/// A checked text.
#[derive(Default)]
pub struct Module {
    pub functions: Vec<Function>,
    /// Those at the margin.
    pub routines: Routines,
    pub physics: Physics,
    /// The world's, and then its own.
    pub setting_count: usize,
    /// The most steps that each function can take. A loop of unknown length makes that infinite.
    pub most_steps: Vec<f64>,
}

/// Where a name is declared: in the kind with this index, or else at the margin.
pub type Scope = Option<u8>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Local(usize),
    Setting(usize),
    Variable(Scope, usize),
    Field(u8),
    Def(usize),
    Sense(usize),
    Action,
    WorldSense(usize),
    WorldAction(usize),
    /// Declared, in a line that could not be read.
    Broken,
}

/// What is known of a function besides its tree.
#[derive(Default)]
pub struct Traits {
    pub role: Role,
    /// Where it is declared.
    pub kind: Scope,
    pub effects: Vec<Effect>,
    /// Whether it is worked out for a cell, whose centre is its first local.
    pub is_for_cell: bool,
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
    pub dialect: Dialect,
    pub world: &'t Surroundings,
    pub outline: Outline,
    pub module: Module,
    pub problems: Vec<Diagnostic>,
    /// Each name's meanings, the innermost last.
    pub names: BTreeMap<&'t str, Vec<Meaning>>,
    /// What each kind declares. It hides the margin's names, and locals hide it.
    pub members: BTreeMap<(u8, &'t str), Meaning>,
    /// Where each name is declared, even below.
    pub declared: BTreeMap<(Scope, &'t str), Span>,
    /// Each kind and team, with the index of its kind. A setting may share such a name.
    pub groups: BTreeMap<&'t str, (u8, Breeds)>,
    /// The kind that `me` is of. In a declaration, and outside any `with`, it is the one being declared.
    pub scope: Scope,
    /// Where each of a world's `edges`, `ticks` and the like stands.
    pub headings: BTreeMap<&'t str, Span>,
    /// The indices of the world's variables that are tallies.
    pub tallies: Vec<usize>,
    /// The locals in scope, and where those of the innermost block begin.
    locals: Vec<&'t str>,
    pub block_start: usize,
    pub function: Function,
    pub traits: Traits,
    /// Those of each finished function.
    pub finished: Vec<Traits>,
}

impl<'t> Checker<'t> {
    pub fn new(text: &'t str, dialect: Dialect, world: &'t Surroundings) -> Self {
        // As in a plan, the world's own sense stands in place of a common one of that name, which follows it.
        let senses = world
            .senses
            .iter()
            .enumerate()
            .rev()
            .map(|(index, (word, _))| (word, Meaning::WorldSense(index as _)));
        let actions = world.actions.iter().map(|(word, _)| word).zip((0..).map(Meaning::WorldAction));
        let settings = world.settings.iter().zip((0..).map(Meaning::Setting));
        Self {
            text,
            dialect,
            world,
            outline: Outline::default(),
            module: Module { setting_count: world.settings.len(), ..Module::default() },
            problems: vec![],
            names: settings
                .chain(actions)
                .chain(senses)
                .map(|(word, meaning)| (word.name.as_str(), vec![meaning]))
                .collect(),
            members: BTreeMap::new(),
            declared: BTreeMap::new(),
            groups: BTreeMap::new(),
            scope: None,
            headings: BTreeMap::new(),
            tallies: vec![],
            locals: vec![],
            block_start: 0,
            function: Function::default(),
            traits: Traits::default(),
            finished: vec![],
        }
    }

    /// Where a name is first declared, if it is: at the margin, or in a kind.
    pub fn scope_of(&self, name: &'t str) -> Option<Option<u8>> {
        let mut scopes = [None].into_iter().chain((0..self.module.physics.kinds.len() as u8).map(Some));
        scopes.find(|&scope| self.declared.contains_key(&(scope, name)))
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        match self.names.get(name).and_then(|meanings| meanings.last().copied()) {
            local @ Some(Meaning::Local(_)) => local,
            outer => self.scope.and_then(|kind| self.members.get(&(kind, name)).copied()).or(outer),
        }
    }

    pub fn define(&mut self, name: &'t str, meaning: Meaning) {
        match self.scope.filter(|_| !matches!(meaning, Meaning::Local(_))) {
            Some(kind) => drop(self.members.insert((kind, name), meaning)),
            None => self.names.entry(name).or_default().push(meaning),
        }
    }

    /// Where a name in reach is declared, even below.
    pub fn declaration_of(&self, name: &str) -> Option<Span> {
        [self.scope, None].iter().find_map(|&scope| self.declared.get(&(scope, name)).copied())
    }

    pub fn is_world(&self) -> bool {
        self.dialect == Dialect::World
    }

    pub fn members_of(&self, scope: Scope) -> &Members {
        scope.map_or(&self.outline.members, |kind| &self.outline.world.kinds[usize::from(kind)])
    }

    /// Those of the scope being declared.
    pub fn own(&mut self) -> (&mut Members, &mut Routines) {
        match self.scope.map(usize::from) {
            Some(kind) => {
                (&mut self.outline.world.kinds[kind], &mut self.module.physics.kinds[kind].routines)
            }
            None => (&mut self.outline.members, &mut self.module.routines),
        }
    }

    /// "a vector", or "one of the rabbits".
    pub fn noun(&self, ty: Type) -> String {
        match ty {
            Type::Creature(kind) => {
                format!("one of the {}", self.module.physics.kinds[usize::from(kind)].name)
            }
            _ => ty.noun().into(),
        }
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
}

impl Checker<'_> {
    /// Notes what `culprit` makes the function being checked do. Says whether it may.
    pub fn taint(&mut self, culprit: Span, effect: Effect) -> bool {
        if let Some((rule, advice)) = bar(self.traits.role, effect) {
            self.refuse(
                culprit,
                format!("{rule}, but `{}` {}", self.written(culprit), effect.phrase()),
                advice,
            );
            return false;
        }
        if !self.traits.effects.contains(&effect) {
            self.traits.effects.push(effect);
        }
        true
    }
}
