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
    let actions = outline.members.actions.iter().zip(&repertoire.looks[repertoire.first_own_action()..]).map(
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

/// A world's margin shows only its fault.
pub fn world_lines(live: &Live) -> LinesView {
    let timeline = live.timeline();
    let mut incidents =
        timeline.simulation().mishap().into_iter().chain(timeline.simulation().first_faults());
    let incident =
        incidents.find(|it| it.is_in_world).filter(|_| timeline.ran().has_rules_like(timeline.setup()));
    LinesView { statements: vec![], actions: vec![], fault: incident.map(|it| account(live, it)) }
}

fn fault(live: &Live, species: usize) -> Option<Diagnostic> {
    let timeline = live.timeline();
    let is_theirs =
        |it: &Incident| !it.is_in_world && it.who.is_some_and(|who| usize::from(who.species) == species);
    let incident = timeline.simulation().first_faults().into_iter().find(is_theirs)?;
    let [ran, now] =
        [timeline.ran(), timeline.setup()].map(|setup| &setup.scenario.model.repertoires[species].behaviours);
    (ran.program == now.program).then(|| account(live, incident))
}

fn account(live: &Live, incident: Incident) -> Diagnostic {
    let model = live.timeline().model();
    let (problem, name) =
        (model.explain(incident), incident.who.map_or("the world".into(), |who| model.name_of(who)));
    let tick = for_people(incident.tick.into());
    Diagnostic { message: format!("{}. It first befell {name}, at tick {tick}", problem.message), ..problem }
}
