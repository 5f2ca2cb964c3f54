//! Conditions that pause a run.

use crate::line_breakpoints::LineBreakpoints;
use posh::{Decision, Outline, Plan};
use scenario::Setup;
use serde::{Deserialize, Serialize};
use sim::{Event, Happening, Model, Who};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Breakpoints {
    /// As [`element_keys`] names them, so that they outlast edits elsewhere in the plan. Lines of behaviours are here too.
    pub elements: Vec<String>,
    pub on_death: bool,
    pub on_interruption: bool,
    pub selected_only: bool,
}

/// A name for each element: its species, definition, label, and how many before it share those.
pub fn element_keys(species: usize, outline: &Outline) -> Vec<String> {
    let mut seen = BTreeMap::<(u32, &str), u32>::new();
    let keys = outline.entries.iter().map(|entry| {
        let repeats = seen.entry((entry.section, &entry.label)).and_modify(|count| *count += 1).or_default();
        format!("{species}/{}/{}/{repeats}", outline.owner(entry), entry.label)
    });
    keys.collect()
}

/// A creature that met a breakpoint, and what it did.
pub struct Hit {
    pub who: Who,
    pub deed: String,
}

/// What a creature fired in one tick.
#[derive(Clone, Copy)]
struct Turn {
    id: u32,
    species: u8,
    /// The drive, and any step or item.
    elements: [Option<u32>; 2],
}

#[derive(Default)]
pub struct Tripwire {
    pub breakpoints: Breakpoints,
    pub lines: LineBreakpoints,
    /// The plans that the breakpoints name elements of.
    plans: Vec<Arc<Plan>>,
    /// For each species, the elements with a breakpoint.
    armed: Vec<Vec<u32>>,
    /// This tick's turns and the last one's. They are kept with nothing armed too, so that a new breakpoint does
    /// not trip in the middle of a bout.
    turns: Vec<Turn>,
    last_turns: Vec<Turn>,
    last_plans: Vec<Arc<Plan>>,
}

impl Tripwire {
    /// Moves each breakpoint to what its element has become in these plans. One whose element is gone waits for it.
    pub fn arm(&mut self, Setup { scenario, plans }: &Setup) {
        self.lines.arm(&mut self.breakpoints.elements, &scenario.model);
        self.armed.clear();
        let watched = if self.breakpoints.elements.is_empty() { &[] } else { plans.as_slice() };
        for (species, plan) in watched.iter().enumerate() {
            let keys = element_keys(species, &plan.outline);
            if let Some(old) = self.plans.get(species).filter(|old| !Arc::ptr_eq(old, plan)) {
                let moves = element_keys(species, &old.outline)
                    .into_iter()
                    .zip(old.outline.counterparts(&plan.outline));
                let moves: BTreeMap<String, Option<u32>> = moves.collect();
                for key in &mut self.breakpoints.elements {
                    if let Some(&Some(element)) = moves.get(key) {
                        key.clone_from(&keys[element as usize]);
                    }
                }
            }
            let armed = (0..).zip(&keys).filter(|(_, key)| self.breakpoints.elements.contains(key));
            self.armed.push(armed.map(|(element, _)| element).collect());
        }
        self.plans = plans.to_vec();
    }

    /// Forgets who was doing what, after a jump.
    pub fn forget(&mut self) {
        self.last_turns.clear();
    }

    /// Restates the last tick's turns in the plans that are about to run.
    pub fn before_tick(&mut self, plans: &[Arc<Plan>]) {
        self.last_plans.extend_from_slice(&plans[self.last_plans.len()..]);
        for (species, (last, plan)) in self.last_plans.iter_mut().zip(plans).enumerate() {
            if !Arc::ptr_eq(last, plan) {
                let moves = last.outline.counterparts(&plan.outline);
                for turn in self.last_turns.iter_mut().filter(|turn| usize::from(turn.species) == species) {
                    turn.elements = turn.elements.map(|element| moves[element? as usize]);
                }
                *last = plan.clone();
            }
        }
    }

    #[inline]
    pub fn see(&mut self, id: u32, species: u8, decision: Decision) {
        if let Decision::Fire(firing) = decision {
            self.turns.push(Turn { id, species, elements: [Some(firing.drive), firing.element] });
        }
    }

    pub fn after_tick(&mut self) {
        std::mem::swap(&mut self.turns, &mut self.last_turns);
        self.turns.clear();
        self.lines.hits.clear();
    }

    /// An element trips when a creature turns to it, not on every tick that it goes on firing.
    pub fn check(&mut self, events: &[Event], model: &Model, selected: Option<u32>) -> Option<Hit> {
        let Breakpoints { on_death, on_interruption, selected_only, .. } = self.breakpoints;
        let counts = |id: u32| !selected_only || selected.is_none_or(|selected| selected == id);
        let by_event =
            events.iter().filter(|event| counts(event.who.id)).find_map(|event| match event.what {
                Happening::Death if on_death => Some(Hit { who: event.who, deed: model.manner_of(event) }),
                Happening::Interruption if on_interruption => {
                    Some(Hit { who: event.who, deed: "was interrupted".into() })
                }
                _ => None,
            });
        if self.armed.is_empty() {
            return by_event;
        }
        self.last_turns.sort_by_key(|turn| turn.id);
        let begun = self
            .turns
            .iter()
            .filter(|turn| counts(turn.id))
            .filter_map(|turn| Some((turn, self.begun_in(turn)?)));
        let by_element = begun.min_by_key(|(turn, _)| (Some(turn.id) != selected, turn.id));
        let hit = by_element.map(|(&Turn { id, species, .. }, element)| {
            let label = &self.plans[usize::from(species)].outline.entries[element as usize].label;
            Hit { who: Who { id, species }, deed: format!("turned to `{label}`") }
        });
        let on_lines = self.lines.hits.iter().filter(|(who, _)| counts(who.id));
        let by_line = on_lines.min_by_key(|(who, _)| (Some(who.id) != selected, who.id));
        by_line
            .map(|&(who, line)| Hit { who, deed: format!("ran line {line} of its behaviours") })
            .or(hit)
            .or(by_event)
    }

    /// An armed element that the creature fired in this turn, but not in its last.
    fn begun_in(&self, turn: &Turn) -> Option<u32> {
        let was_firing = |element| {
            let last = self.last_turns.binary_search_by_key(&turn.id, |last| last.id);
            last.is_ok_and(|index| self.last_turns[index].elements.contains(&Some(element)))
        };
        let armed = &self.armed[usize::from(turn.species)];
        turn.elements.into_iter().flatten().find(|&element| armed.contains(&element) && !was_firing(element))
    }
}
