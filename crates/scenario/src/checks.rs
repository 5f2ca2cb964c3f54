//! Whether a scenario's texts can run, in as many creatures as its settings allow.

use crate::Result;
use crate::scenario::Scenario;
use crate::text::TextName;
use posh::{CheckedPlan, Plan};
use sim::{MOST_NUMBERS, Repertoire};
use source::{Cache, Diagnostic, Missing, Position, Span};
use std::sync::Arc;

/// Creatures × the tests that each may read in a tick, with the steps of its behaviours. It bounds the length of one tick.
const MOST_TESTS_A_TICK: usize = 50_000_000;
/// With some to spare. A crowd has as many steps for that as it may have numbers.
const STEPS_TO_START_A_NUMBER: usize = 4;

impl Scenario {
    /// The most creatures that the settings can lead to, or the limit that they break.
    pub fn capacity(&self) -> Result<usize> {
        (self.model.about.capacity)(&self.settings, self.founders_added())
    }

    /// The work of a tick, in creatures of a Rust world. A text's world is judged by its start.
    pub fn usual_size(&self) -> usize {
        if self.model.rules.is_none() {
            return self.capacity().unwrap_or(1);
        }
        let start = self.model.start(&self.settings, self.seed, &[]);
        1 + 4 * start.creatures().count() + start.fields().iter().map(Vec::len).sum::<usize>() / 16
    }

    /// Checks a species' plan against its behaviours, and for the cost of running it in this many creatures.
    pub fn analyse_plan(&self, species: usize) -> CheckedPlan {
        let mut analysis =
            check_plan(&self.texts[&TextName::Plan(species)], &self.model.repertoires[species]);
        let creatures = self.capacity().unwrap_or(1);
        let steps = self.model.repertoires[species].most_steps_among(creatures);
        let most = MOST_TESTS_A_TICK / creatures - steps;
        if let Some(plan) = analysis.plan.take_if(|plan| plan.program.worst_cost() > most) {
            let tests = plan.program.worst_cost();
            let beside = if steps > 0 { format!(" and {steps} steps of behaviours") } else { String::new() };
            let message = format!(
                "With up to {creatures} creatures, {tests} tests{beside} each are over the limit of 50 million tests a tick"
            );
            let problem = Diagnostic::error(plan.outline.sections[0].span, message);
            analysis
                .diagnostics
                .insert(0, problem.hint(format!("Remove {} or more, or use fewer creatures. Each drive, step and goal counts as a test too.", tests - most)));
        }
        analysis
    }

    /// What is wrong with a species' behaviours, in themselves or for this many creatures.
    pub fn check_behaviours(&self, species: usize) -> Vec<Diagnostic> {
        let behaviours = &self.model.repertoires[species].behaviours;
        let mut diagnostics = behaviours.diagnostics.clone();
        let (width, creatures) =
            (behaviours.program.as_ref().map_or(0, |it| it.width()), self.capacity().unwrap_or(1));
        if width > MOST_NUMBERS / creatures {
            let message = format!(
                "With up to {creatures} creatures, {width} numbers each are {} MB, over the limit of 256 MB",
                (creatures as u64 * width as u64 * 8).div_ceil(1_000_000)
            );
            let problem = Diagnostic::error(Span::at(Position::START), message);
            let room = MOST_NUMBERS / STEPS_TO_START_A_NUMBER;
            let advice = format!(
                "Use at most {} numbers, or {} creatures, which leaves time to work out their starting values.",
                room / creatures,
                room / width
            );
            diagnostics.insert(0, problem.hint(advice));
        }
        diagnostics
    }

    /// Errors first.
    pub fn diagnostics(&self, name: TextName) -> Vec<Diagnostic> {
        match name {
            TextName::World => self.model.rules.as_ref().map_or(vec![], |rules| rules.diagnostics.clone()),
            TextName::Plan(species) => self.analyse_plan(species).diagnostics,
            TextName::Behaviours(species) => self.check_behaviours(species),
        }
    }

    /// A species' plan, if both its texts pass their checks.
    pub fn compile(&self, species: usize) -> Result<Arc<Plan>> {
        self.refuse_errors(TextName::Behaviours(species), &self.check_behaviours(species))?;
        let CheckedPlan { plan, diagnostics, .. } = self.analyse_plan(species);
        self.refuse_errors(TextName::Plan(species), &diagnostics)?;
        Ok(plan.expect("a plan with no error runs"))
    }

    pub fn refuse_errors(&self, name: TextName, diagnostics: &[Diagnostic]) -> Result<()> {
        let Some(first) = diagnostics.first().filter(|it| it.is_error()) else { return Ok(()) };
        let (whose, has) =
            (name.noun(&self.model), if matches!(name, TextName::Behaviours(_)) { "have" } else { "has" });
        Err(format!("The {whose} {has} an error on line {}: {}.", first.span.start.line, first.message))
    }
}

/// One edit has the run, the editor and the summary all ask about the same text.
fn check_plan(text: &Arc<str>, repertoire: &Arc<Repertoire>) -> CheckedPlan {
    thread_local!(static CHECKED: Cache<Question, CheckedPlan> = const { Cache::new(4) });
    CHECKED.with(|checked| {
        checked.get(Question(text.clone(), repertoire.clone()), || {
            let mut analysis = posh::analyse(text, Some(&repertoire.vocabulary));
            for problem in &mut analysis.diagnostics {
                advise_on_missing(problem, repertoire);
            }
            analysis
        })
    })
}

struct Question(Arc<str>, Arc<Repertoire>);

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.1, &other.1) && self.0 == other.0
    }
}

/// A name that the behaviours already have, as something else or in a broken line, must not be defined again.
fn advise_on_missing(problem: &mut Diagnostic, Repertoire { behaviours, .. }: &Repertoire) {
    let Some(Missing { name, is_sense }) = &problem.missing else { return };
    let word = behaviours.outline.words.iter().find(|word| word.name == *name);
    problem.hint = Some(match word.map(|word| word.kind) {
        Some("def") if *is_sense => {
            "A plan cannot call a `def`. In the behaviours, write `sense s_NAME = …`, which can.".into()
        }
        Some(kind @ ("variable" | "setting")) if *is_sense => {
            format!(
                "A plan reads only senses, and this is a {kind}. Add `sense s_{name} = {name}` to the behaviours."
            )
        }
        Some(kind) => format!("The behaviours' {kind} of that name cannot stand here."),
        None if behaviours.program.is_none() && behaviours.text.contains(name.as_str()) => {
            "The behaviours mention it, but have an error. Mend that first.".into()
        }
        None => return,
    });
    problem.missing = None;
}
