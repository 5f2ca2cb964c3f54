//! What a name stands for where it is read or changed, or why it stands for nothing there.

use super::board::is_board_function;
use super::checker::{Checker, Meaning, Role, Scope};
use crate::builtins::{BUILTINS, CONSTANTS, GATHERINGS, TICK};
use crate::faculties::{FACULTIES, PROPERTIES};
use crate::habits::{habit, world_habit};
use crate::syntax::Name;
use crate::tree::{Cell, Expr, Node, Owner, Type};
use source::{Diagnostic, Span};

/// Guessing what was meant is slow, and nobody reads past this many.
const MOST_SUGGESTIONS: usize = 30;
pub const NO_FLAGS: &str = "Memory flags belong to the plan. Here, use a variable: `var seen = false`.";
/// A world's sense takes about this many steps to read.
const SENSING: u32 = 4;

impl<'t> Checker<'t> {
    pub fn read_name(&mut self, name @ Name { text, span }: Name<'t>) -> Expr {
        let constant = CONSTANTS.iter().find(|(known, ..)| *known == text);
        match self.meaning(text) {
            Some(Meaning::Local(index)) => self.node(span, self.function.locals[index], Node::Local(index)),
            Some(Meaning::Setting(index)) => {
                self.traits.settings.push(index);
                if index < self.world.settings.len() {
                    self.outline.names_used.insert(text.into());
                }
                self.node(span, Type::Number, Node::Setting(index))
            }
            Some(Meaning::Variable(scope, index)) => {
                self.load(span, (scope, index), None, self.owner_in(scope))
            }
            Some(Meaning::Field(field)) => self.cell_of(span, field, None),
            Some(Meaning::Sense(function)) => self.call_function(span, function, vec![]),
            Some(Meaning::WorldSense(index)) => {
                self.outline.names_used.insert(text.into());
                self.spend(SENSING);
                let ty = if self.world.senses[index].1 { Type::Truth } else { Type::Number };
                self.node(span, ty, Node::Sense(index as u32))
            }
            Some(Meaning::Broken) => self.unknown(span),
            Some(Meaning::Action | Meaning::WorldAction(_)) => self.refuse_action(name),
            Some(Meaning::Def(_)) => self.refuse_uncalled(name),
            None if self.declaration_of(text).is_some() => self.refuse_unknown(name),
            None if let Some(value) = self.read_board_name(name) => value,
            None if text == TICK.0 => self.node(span, Type::Number, Node::Tick),
            None if let Some((_, value, _)) = constant => self.number(span, *value),
            None if self.is_built_in_function(text) => self.refuse_uncalled(name),
            None => self.refuse_unknown(name),
        }
    }

    pub fn is_built_in_function(&self, name: &str) -> bool {
        BUILTINS.iter().any(|it| it.name == name)
            || GATHERINGS.iter().any(|it| it.0 == name && (name != "nearest" || self.is_world()))
            || self.is_world() && is_board_function(name)
    }

    /// Whose a variable is, where it is named by itself.
    pub fn owner_in(&self, scope: Scope) -> Owner {
        if self.is_world() && scope.is_none() { Owner::World } else { Owner::Me }
    }

    pub fn load(&mut self, span: Span, variable: (Scope, usize), index: Option<Expr>, owner: Owner) -> Expr {
        match self.cell(span, variable, index, owner) {
            Some((cell, ty)) => self.node(span, ty, Node::Load(cell)),
            None => self.unknown(span),
        }
    }

    fn cell(
        &mut self,
        span: Span,
        (scope, variable): (Scope, usize),
        index: Option<Expr>,
        owner: Owner,
    ) -> Option<(Cell, Type)> {
        let variable = self.members_of(scope).variables[variable].clone();
        let (name, ty) = (&variable.name, variable.ty);
        let element = match (variable.length, index) {
            _ if ty == Type::Unknown => return None,
            (None, None) => None,
            (Some(length), Some(index)) => {
                if let Node::Number(at) = index.node
                    && (at.fract() != 0.0 || !(0.0..length as f64).contains(&at))
                {
                    let hint = format!("Its numbers are `{name}[0]` to `{name}[{}]`.", length - 1);
                    self.refuse(span, format!("`{name}` has no number at {at}"), hint);
                }
                Some((index.into(), length))
            }
            (Some(length), None) => {
                let hint = format!(
                    "Pick one, as in `{name}[0]`, or go through them: `sum({name}[i] for i in range({length}))`."
                );
                self.refuse(span, format!("`{name}` is a list, and one number belongs here"), hint);
                return None;
            }
            (None, Some(_)) => {
                self.refuse(
                    span,
                    format!("`{name}` is not a list"),
                    format!("To make it one, write `var {name}[3] = 0`."),
                );
                return None;
            }
        };
        Some((Cell { site: self.site(span, ty), offset: variable.offset, element, owner }, ty))
    }

    /// The variable that `parent.NAME` means.
    pub fn parents_variable(&mut self, parent: Span, name: Name) -> Option<usize> {
        if self.traits.role != Role::OnBirth {
            self.refuse(
                parent,
                "`parent` is known only under `on birth:`",
                "Copy what you need into a variable there.",
            );
            return None;
        }
        let variables = &self.outline.members.variables;
        let found = variables.iter().position(|variable| variable.name == name.text);
        if found.is_none() {
            let problem = Diagnostic::error(name.span, format!("The parent has no variable `{}`", name.text));
            let names = variables.iter().map(|variable| variable.name.as_str());
            self.problems.push(self.suggest(
                problem,
                name.text,
                names,
                "Only what a `var` declares can be inherited.",
            ));
        }
        found
    }

    /// Guesses only where that helps: one letter is near every other.
    pub fn suggest<'a>(
        &self,
        problem: Diagnostic,
        written: &str,
        names: impl Iterator<Item = &'a str>,
        advice: &str,
    ) -> Diagnostic {
        let is_worth_a_guess = written.len() > 1 && self.problems.len() < MOST_SUGGESTIONS;
        if is_worth_a_guess { problem.suggest(written, names, advice) } else { problem.hint(advice) }
    }

    pub fn refuse_action(&mut self, Name { text, span }: Name) -> Expr {
        let hint = match self.meaning(text) {
            Some(Meaning::Action) if self.is_world() => {
                "Only a plan or behaviours run an action. To share statements, put them in a `def`.".into()
            }
            Some(Meaning::Action) => {
                "Only the plan runs your actions. To share statements, put them in a `def`.".into()
            }
            _ => format!("To run it, write `do {text}` on a line of its own, in an `action`."),
        };
        self.refuse(span, format!("`{text}` is an action, and gives no value"), hint)
    }

    fn refuse_uncalled(&mut self, Name { text, span }: Name) -> Expr {
        self.refuse(
            span,
            format!("`{text}` is a function, and needs brackets"),
            format!("Write `{text}(…)`."),
        )
    }

    pub fn refuse_unknown(&mut self, Name { text, span }: Name) -> Expr {
        if let Some(place) = self.declaration_of(text) {
            let line = place.start.line;
            return match line > span.start.line {
                true => self.refuse(
                    span,
                    format!("`{text}` is declared below, on line {line}"),
                    "Move it above this line.",
                ),
                false if place != self.outline.place(self.function.site).span && self.is_world() => self
                    .refuse(
                        span,
                        format!("`{text}` is a metric, which only blocks and later metrics can read"),
                        "Put its formula in a `def`, and let both call that.",
                    ),
                false => self.refuse(
                    span,
                    format!("`{text}` is used in its own declaration"),
                    "Nothing can call or read itself. To repeat, use `for`.",
                ),
            };
        }
        let problem = Diagnostic::error(span, format!("There is nothing called `{}`", source::shorten(text)));
        let holder = self.scope_of(text).flatten();
        let problem = if let Some(kind) =
            holder.and_then(|kind| self.module.physics.kinds.get(usize::from(kind)))
        {
            problem.hint(format!("Only the {} have one. Read it of one of them: `who.{text}`.", kind.name))
        } else if let Some((fix, hint)) = world_habit(text).filter(|_| self.is_world()).or(habit(text)) {
            match fix {
                Some(fix) => problem.hint(hint).fix(span, fix),
                None => problem.hint(hint),
            }
        } else if text == "parent" {
            Diagnostic::error(span, "`parent` cannot stand alone")
                .hint("Under `on birth:`, write `parent.NAME`.")
        } else if text.starts_with("s_remembers_") {
            problem.hint(NO_FLAGS)
        } else if self.names.contains_key(text) {
            problem.hint("A `let`, and a loop's member, last only to the end of their block. Write `let` before the block.")
        } else {
            let known = self.names.iter().filter(|(_, meanings)| !meanings.is_empty()).map(|(name, _)| *name);
            let built_in = BUILTINS
                .iter()
                .map(|it| it.name)
                .chain(GATHERINGS.map(|it| it.0))
                .chain([TICK.0, "true", "false"])
                .filter(|&name| name != "nearest" || self.is_world());
            let on_board = FACULTIES.iter().map(|it| it.name).chain(PROPERTIES.iter().map(|it| it.0));
            let members =
                self.members.keys().filter(|(kind, _)| Some(*kind) == self.scope).map(|(_, name)| *name);
            let known = members.chain(known).chain(on_board.filter(|_| self.is_world()));
            let advice = format!("Declare it above, as in `var {text} = 0`, or see Vocabulary.");
            self.suggest(problem, text, known.chain(built_in), &advice)
        };
        self.report(problem)
    }
}
