//! What the margin of a species' behaviours shows as they run.

use super::budget::{Usage, own_usage};
use crate::line_breakpoints::line_key;
use crate::live::Live;
use crate::pair::Pair;
use report::number::for_people;
use serde::Serialize;
use sim::Incident;
use sim::view::Tone;
use source::Diagnostic;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LinesView {
    /// Each line that can hold a breakpoint, with the key of that.
    pub statements: Vec<(u32, String)>,
    /// The line and colour of each action, and its usage on each side.
    pub actions: Vec<(u32, Tone, Vec<Option<Usage>>)>,
    /// The first since the behaviours last changed.
    pub fault: Option<Diagnostic>,
}

pub fn lines(pair: &Pair, species: usize) -> LinesView {
    let repertoire = &pair.live.timeline().model().repertoires[species];
    let outline = &repertoire.behaviours.outline;
    let actions = outline.actions.iter().zip(&repertoire.looks[repertoire.first_own_action()..]).map(
        |(action, look)| {
            (
                action.line,
                look.tone,
                pair.sides().map(|side| own_usage(side.live, species, &action.name)).collect(),
            )
        },
    );
    LinesView {
        statements: outline
            .statements()
            .map(|(_, span)| (span.start.line, line_key(species, span.start.line)))
            .collect(),
        actions: actions.collect(),
        fault: fault(&pair.live, species),
    }
}

fn fault(live: &Live, species: usize) -> Option<Diagnostic> {
    let timeline = live.timeline();
    let mut incidents = timeline.simulation().first_faults().into_iter();
    let Incident { who, tick, fault } = incidents.find(|it| usize::from(it.who.species) == species)?;
    let [ran, now] =
        [timeline.ran(), timeline.setup()].map(|setup| &setup.scenario.model.repertoires[species].behaviours);
    let problem = (ran.program == now.program).then(|| now.explain(fault))?;
    let name = timeline.model().name_of(who);
    Some(Diagnostic {
        message: format!("{}. It first befell {name}, at tick {}", problem.message, for_people(tick.into())),
        ..problem
    })
}
