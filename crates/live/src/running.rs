//! Running a live run on, a slice of time at once, until it has a reason to pause.

use crate::breakpoints::Hit;
use crate::focus::Focus;
use crate::live::Live;
use crate::watcher::Watcher;
use report::number::for_people;
use serde::Serialize;
use sim::Incident;

/// Creature-tests between looks at the clock: a few tens of microseconds.
const WORK_BETWEEN_LOOKS: usize = 20_000;

/// Why a run wants to pause.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
pub enum Halt {
    Trial(String),
    Breakpoint(String),
    Fault(String),
    Ended(String),
}

impl Live {
    /// Whether [`Self::advance`] has replaying to do before all that is on show is right.
    pub fn is_behind(&self) -> bool {
        self.timeline.destination().is_some() || self.focus.as_ref().is_some_and(Focus::is_behind)
    }

    /// Finishes any seek, or else runs up to `ticks` more. Either way it returns when time is up.
    pub fn advance(&mut self, ticks: u32, is_time_up: &mut dyn FnMut() -> bool) -> Option<Halt> {
        let halt = self.run(ticks, is_time_up);
        while let Some(focus) = self.focus.as_mut().filter(|focus| focus.is_behind()) {
            focus.catch_up(&self.timeline);
            if is_time_up() {
                break;
            }
        }
        halt
    }

    fn run(&mut self, ticks: u32, is_time_up: &mut dyn FnMut() -> bool) -> Option<Halt> {
        let is_seeking = self.timeline.destination().is_some();
        let until = self.timeline.destination().unwrap_or(self.timeline.tick().saturating_add(ticks));
        let mut cost = self.timeline.setup().turn_cost();
        let (mut work, mut trial_end) = (0, self.timeline.setup().scenario.settings.ticks());
        while self.timeline.tick() < until && !self.timeline.is_over() {
            let (faults, turns) = (self.timeline.simulation().faults(), self.step());
            let (events, selected) = (self.timeline.simulation().events(), self.selected());
            let hit =
                if is_seeking { None } else { self.tripwire.check(events, self.timeline.model(), selected) };
            self.tripwire.after_tick();
            let tick = self.timeline.tick();
            if self.timeline.replay().at(tick).tick == tick {
                trial_end = self.timeline.setup().scenario.settings.ticks();
                cost = self.timeline.setup().turn_cost();
                self.arm();
            }
            if !is_seeking && let Some(halt) = self.first_fault(faults) {
                return Some(halt);
            }
            if let Some(Hit { who, deed }) = hit {
                self.select(Some(who.id));
                let name = self.timeline.model().name_of(who);
                return Some(Halt::Breakpoint(format!("Paused at a breakpoint: {name} {deed}.")));
            }
            if !is_seeking && tick == trial_end && !self.timeline.is_over() {
                let tick = for_people(tick.into());
                return Some(Halt::Trial(format!("The trial is over at tick {tick}. Press Run to go on.")));
            }
            work += (turns + 1) * cost;
            if work >= WORK_BETWEEN_LOOKS {
                work = 0;
                if is_time_up() {
                    break;
                }
            }
        }
        self.timeline.simulation().ending().map(|ending| Halt::Ended(ending.text.to_string()))
    }

    /// The first fault of some behaviours, if the last tick had it. `before` is how many there were until then.
    fn first_fault(&mut self, before: u64) -> Option<Halt> {
        let (simulation, tick) = (self.timeline.simulation(), self.timeline.tick());
        if simulation.faults() == before && tick > 1 {
            return None;
        }
        let (model, since) = (&self.timeline.ran().scenario.model, self.timeline.replay().at(tick - 1).tick);
        // Starting values are worked out between ticks, at the start and at an edit.
        let is_new = |it: &Incident| it.tick == tick || it.tick + 1 == tick && it.tick == since;
        let incident = simulation.first_faults().into_iter().find(is_new)?;
        let account = model.account_of(incident);
        self.select(incident.who.map(|who| who.id));
        Some(Halt::Fault(format!("Paused. {account}")))
    }

    /// Runs one tick, and returns how many creatures took a turn.
    fn step(&mut self) -> usize {
        self.tripwire.before_tick(&self.timeline.replay().at(self.timeline.tick()).setup.plans);
        let is_on_show = self.timeline.destination().is_none_or(|tick| tick == self.timeline.tick() + 1);
        let mut seen = self.focus.as_mut().map(|focus| &mut focus.seen);
        if let Some(seen) = &mut seen {
            seen.turn = None;
        }
        let watcher =
            Watcher { tripwire: &mut self.tripwire, seen: seen.as_deref_mut().filter(|_| is_on_show) };
        let turns = self.timeline.step(watcher);
        if let Some(seen) = seen {
            seen.after_tick(self.timeline.simulation());
        }
        turns
    }
}
