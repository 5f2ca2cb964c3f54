//! One creature close up, and which to look at next.

use super::workings::look_inside;
use crate::focus::Turn;
use crate::live::Live;
use crate::pair::Side;
use posh::Why;
use report::number::for_people;
use serde::Serialize;
use sim::space::Point;
use sim::view::Portrait;
use source::Span;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Inspection {
    pub id: u32,
    pub name: String,
    pub is_in_a: bool,
    /// Absent when the creature is not on the map at this tick.
    pub species: Option<u8>,
    pub at: Option<Point>,
    pub is_alive: bool,
    pub portrait: Portrait,
    pub why: Why,
    /// The statements of its behaviours that ran in its last turn, and any at which that failed or had a fault.
    pub lines: Vec<Span>,
    pub stop: Option<Span>,
    /// Whether those and `why` point into the texts that are in force now.
    pub is_current: bool,
    pub trail: Vec<Point>,
    /// The tick in which it died, if that has passed.
    pub died_at: Option<u32>,
}

/// The next younger or older than the selected one, going round at the ends.
pub fn next_creature(live: &Live, forwards: bool) -> Option<u32> {
    let ids = || live.timeline().simulation().creatures().map(|creature| creature.id);
    if forwards {
        ids().find(|&id| Some(id) > live.selected()).or(ids().next())
    } else {
        ids().rfind(|&id| Some(id) < live.selected()).or(ids().next_back())
    }
}

pub fn inspection(side: Side) -> Option<Inspection> {
    let (live, timeline, focus) = (side.live, side.live.timeline(), side.live.focus.as_ref()?);
    let (id, tick) = (focus.seen.id, timeline.tick());
    let creature = timeline.simulation().creature(id);
    let ran = timeline.ran();
    let plain = |summary: &str| Why { summary: summary.into(), reasons: vec![] };
    let species = creature.as_ref().map(|it| usize::from(it.species));
    let death = match &creature {
        Some(creature) if creature.alive => None,
        _ => timeline.past().deaths.iter().find(|(at, death)| death.who.id == id && *at <= tick),
    };
    let why = match (&creature, species.zip(focus.seen.turn.as_ref())) {
        _ if let Some((tick, death)) = death => plain(&format!(
            "It {} at tick {}.",
            timeline.model().manner_of(death),
            for_people((*tick).into())
        )),
        (_, Some((species, Turn { decision, sensed, failure, story }))) => {
            let (plan, repertoire) = (&ran.plans[species], &ran.scenario.model.repertoires[species]);
            let mut why =
                posh::explain(plan, ran.scenario.settings.ties(), *decision, sensed, failure.as_deref());
            story
                .iter()
                .for_each(|story| look_inside(&mut why, &plan.outline, repertoire, story, failure.is_some()));
            why
        }
        (None, _) => plain("It is not alive at this tick. Step back, or drag the timeline, to find it."),
        (Some(creature), _) if !creature.alive => {
            plain("It is dead, so its plan no longer runs. Rewind to see what led to that.")
        }
        _ if live.is_behind() => plain("Working out why…"),
        _ => plain("Its plan has not run yet. Press Step."),
    };
    let is_current = species.is_some_and(|it| ran.runs_like(timeline.setup(), it));
    let story = focus.seen.turn.as_ref().and_then(|turn| turn.story.as_ref()).filter(|_| is_current);
    let span = |site| Some(timeline.model().repertoires[species?].behaviours.span(site));
    Some(Inspection {
        lines: story.iter().flat_map(|story| &story.trace.lines).filter_map(|&site| span(site)).collect(),
        stop: story.and_then(|story| span(story.fault.map(|fault| fault.site).or(story.failure)?)),
        id,
        name: side.label(&timeline.name_of(id)),
        is_in_a: side.is_a(),
        species: creature.as_ref().map(|it| it.species),
        is_alive: creature.as_ref().is_some_and(|it| it.alive),
        at: creature.map(|it| it.at),
        portrait: timeline.simulation().portrait(id).unwrap_or_default(),
        why,
        is_current,
        trail: focus.seen.trail.iter().flatten().copied().collect(),
        died_at: death.map(|(tick, _)| *tick),
    })
}
