//! Text → diagnostics, an outline and, if nothing is wrong, a program.

use crate::check::check;
use crate::code::Code;
use crate::emit::emit;
use crate::fault::Fault;
use crate::machine::Machine;
use crate::outline::{Outline, Surroundings, Variable};
use crate::parser::{Dialect, parse};
use crate::physics::Physics;
use crate::physics::Routines;
use crate::trace::{Reading, quote, show, show_as};
use crate::tree::{Site, Type};
use source::{Diagnostic, Span};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The most numbers of one list that are shown.
const MOST_SHOWN: usize = 24;

#[derive(Debug, Default)]
pub struct Analysis {
    pub text: Arc<str>,
    pub dialect: Dialect,
    /// Errors first, each kind in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    pub outline: Outline,
    /// Present when there is no error.
    pub program: Option<Arc<Program>>,
}

/// A text as it is run. Comments, layout, labels and plots leave no trace in it.
#[derive(Debug, Default, PartialEq)]
pub struct Program {
    pub plain: Code,
    /// The same with probes, which fill in a [`Trace`](crate::Trace). A world has none.
    pub watched: Code,
    pub routines: Routines,
    /// Each creature's, or the world's own.
    pub variables: Vec<Variable>,
    /// Empty in behaviours.
    pub physics: Physics,
    /// The most steps that one creature's turn can take, if a plan reads each sense once. It may be infinite.
    pub most_steps: f64,
    slots: Vec<f64>,
}

impl Program {
    /// How many numbers its variables take.
    pub fn width(&self) -> usize {
        Variable::width_of(&self.variables)
    }

    /// Takes the values of the world's settings, and then those of the text's own.
    pub fn machine(&self, settings: &[f64]) -> Machine {
        Machine::new(self.slots.clone(), settings, self.plain.entries.len())
    }
}

/// Behaviours, for a species with these surroundings.
pub fn analyse(text: Arc<str>, world: &Surroundings) -> Analysis {
    analyse_as(Dialect::Behaviours, text, world)
}

/// `taken` are the names that no setting may have.
pub fn analyse_world(text: Arc<str>, taken: &[&str]) -> Analysis {
    let taken = taken.iter().map(|&name| name.into()).collect();
    analyse_as(Dialect::World, text, &Surroundings { taken, ..Surroundings::default() })
}

fn analyse_as(dialect: Dialect, text: Arc<str>, world: &Surroundings) -> Analysis {
    if let Some(problem) = Diagnostic::of_length("The text", &text) {
        return Analysis { text, dialect, diagnostics: vec![problem], ..Analysis::default() };
    }
    let (declarations, mut diagnostics) = parse(&text, dialect);
    let (module, outline, problems) = check(&text, dialect, &declarations, world);
    // A line that could not be read needs no second complaint, and what is unread may make any warning wrong.
    let broken: BTreeSet<u32> = diagnostics.iter().map(|it| it.span.start.line).collect();
    let is_news =
        |it: &Diagnostic| !broken.contains(&it.span.start.line) && (it.is_error() || broken.is_empty());
    diagnostics.extend(problems.into_iter().filter(is_news));
    let program = diagnostics.iter().all(|it| !it.is_error()).then(|| {
        let ([plain, watched], slots) = emit(&module, dialect == Dialect::Behaviours);
        let Routines { starts, senses, actions, each_tick, on_birth } = &module.routines;
        let steps = |function: &usize| module.most_steps[*function];
        let always: f64 = [starts, senses, each_tick, on_birth].into_iter().flatten().map(steps).sum();
        let most_steps = always + actions.iter().map(steps).fold(0.0, f64::max);
        let variables = outline.members.variables.clone();
        Arc::new(Program {
            plain,
            watched,
            routines: module.routines,
            variables,
            physics: module.physics,
            most_steps,
            slots,
        })
    });
    Analysis { diagnostics: source::in_order(diagnostics), dialect, outline, program, text: text.clone() }
}

impl Analysis {
    /// Whether it passes its checks and declares something.
    pub fn is_active(&self) -> bool {
        self.program.as_ref().is_some_and(|it| !it.plain.entries.is_empty())
    }

    /// Whether swapping one for the other would change nothing in a run.
    pub fn runs_like(&self, other: &Self) -> bool {
        let settings = |it: &'_ Self| {
            it.outline.settings.iter().map(|it| (it.name.clone(), it.range)).collect::<Vec<_>>()
        };
        // Empty behaviours have a slot for each of the world's settings, and still do nothing.
        let is_empty =
            |it: &Self| it.dialect == Dialect::Behaviours && it.program.is_some() && !it.is_active();
        (self.program == other.program || is_empty(self) && is_empty(other))
            && self.outline.world.ticks == other.outline.world.ticks
            && settings(self) == settings(other)
    }

    pub fn span(&self, site: Site) -> Span {
        self.outline.place(site).span
    }

    pub fn quote(&self, site: Site) -> String {
        quote(&self.text, self.span(site))
    }

    pub fn explain(&self, fault: Fault) -> Diagnostic {
        let complaint = fault.cause.complaint(&self.quote(fault.site));
        Diagnostic::warning(self.span(fault.site), complaint).hint(fault.cause.advice())
    }

    /// "`fear` is 0.7, `q[2]` is 1.5", with each name once.
    pub fn describe(&self, readings: &[Reading]) -> String {
        let mut clauses: Vec<(String, String)> = vec![];
        for &Reading { site, index, value } in readings {
            let (ty, written) = (self.outline.place(site).ty, self.quote(site));
            let name = match index {
                Some(index) => format!("{}[{index}]", written.split('[').next().unwrap_or("")),
                None => written,
            };
            clauses.retain(|(earlier, _)| *earlier != name);
            if ty != Type::Nothing {
                clauses.push((name, show_as(ty, &value)));
            }
        }
        clauses.iter().map(|(name, value)| format!("`{name}` is {value}")).collect::<Vec<_>>().join(", ")
    }
}

impl Variable {
    /// Its value among one creature's numbers.
    pub fn show(&self, row: &[f64]) -> String {
        let numbers = &row[self.numbers()];
        if self.length.is_none() {
            return show_as(self.ty, numbers);
        }
        let mut items: Vec<String> = numbers.iter().take(MOST_SHOWN).map(|&number| show(number)).collect();
        if numbers.len() > MOST_SHOWN {
            items.push(format!("… {} more", numbers.len() - MOST_SHOWN));
        }
        format!("[{}]", items.join(", "))
    }
}
