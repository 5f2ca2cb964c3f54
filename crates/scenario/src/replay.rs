//! Plays a log onto a scenario. The page, links, trials and marking all run their worlds through this.

use crate::Result;
use crate::change::Change;
use crate::log::Log;
use crate::setup::Setup;
use sim::{Observer, Simulation, Touch};

/// The ticks from one edit of the scenario to the next.
#[derive(Clone)]
pub struct Stretch {
    /// It takes over once this many ticks have run.
    pub tick: u32,
    pub setup: Setup,
}

/// A log, and what it puts in force when.
#[derive(Clone)]
pub struct Replay {
    /// Holds only what made a difference. A change at tick 0 is part of the start instead.
    log: Log,
    /// At most one to a tick, and the first at tick 0.
    stretches: Vec<Stretch>,
}

impl Replay {
    pub fn new(start: Setup) -> Self {
        Self { log: Log::default(), stretches: vec![Stretch { tick: 0, setup: start }] }
    }

    /// Records a whole log, as far as it keeps within the limits.
    pub fn follow(&mut self, log: &Log) -> Result<()> {
        for edits in log.edits().chunk_by(|a, b| a.tick == b.tick) {
            let (tick, changes): (_, Vec<_>) =
                (edits[0].tick, edits.iter().map(|it| it.change.clone()).collect());
            self.record(tick, &changes)
                .map_err(|fault| format!("The link's edits stop at tick {tick}: {fault}"))?;
        }
        Ok(())
    }

    /// Replaces everything after `tick`. Changes at one tick merge, and one that is undone leaves no trace.
    /// A touch at tick 0 belongs in the arrangement instead.
    pub fn record(&mut self, tick: u32, changes: &[Change]) -> Result<()> {
        let setup = self.at(tick).setup.with(changes)?;
        self.stretches.retain(|stretch| stretch.tick < tick);
        self.log
            .retain(|edit| edit.tick < tick || edit.tick == tick && matches!(edit.change, Change::Touch(_)));
        let Some(before) = self.stretches.last().map(|stretch| &stretch.setup.scenario) else {
            *self = Self::new(setup);
            return Ok(());
        };
        // New behaviours can drop a setting's value, so what merges is the outcome, not the changes one by one.
        let merged = setup.scenario.changes_from(before);
        if !merged.is_empty() {
            self.stretches.push(Stretch { tick, setup });
        }
        merged.into_iter().for_each(|change| self.log.push(tick, change));
        for change in changes {
            if let Change::Touch(touch) = change {
                self.log_touch(tick, *touch);
            }
        }
        Ok(())
    }

    fn log_touch(&mut self, tick: u32, touch: Touch) {
        if self.log.touches_at(tick).last().is_some_and(|last| touch.replaces(&last)) {
            self.log.remove_last_touch();
        }
        self.log.push(tick, Change::Touch(touch));
    }

    /// Returns its tick.
    pub fn take_back_touch(&mut self) -> Option<u32> {
        self.log.remove_last_touch()
    }

    /// Backdates a change that no run can feel, such as a comment or a title, to its key's last change. Says whether it
    /// was one. A text is one only if it is with each of the other texts that it has run beside.
    pub fn amend(&mut self, change: &Change) -> bool {
        let from = self.log.last_change_to(&change.key());
        let first = self.stretches.partition_point(|stretch| stretch.tick < from);
        let mut amended: Vec<Stretch> = vec![];
        for (index, Stretch { tick, setup }) in self.stretches.iter().enumerate().skip(first) {
            let (scenario, mut plans) = (setup.scenario.with([change]), setup.plans.clone());
            if change.key().is_world() {
                match Setup::new(&scenario) {
                    Ok(next) if next.has_rules_like(setup) => plans = next.plans,
                    _ => return false,
                }
            } else if let Change::Text(name, _) = change
                && let Some(species) = name.species()
            {
                let earlier = amended.last().map(|it| &it.setup);
                plans[species] = match earlier
                    .filter(|_| self.stretches[index - 1].setup.scenario.texts == setup.scenario.texts)
                {
                    Some(earlier) => earlier.plans[species].clone(),
                    None if let Ok(plan) = scenario.compile(species) => plan,
                    None => return false,
                };
            }
            let next = Setup { scenario, plans };
            if (0..next.plans.len()).any(|species| !next.runs_like(setup, species)) {
                return false;
            }
            amended.push(Stretch { tick: *tick, setup: next });
        }
        self.stretches.splice(first.., amended);
        self.log.amend(change);
        true
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn stretches(&self) -> &[Stretch] {
        &self.stretches
    }

    pub fn first(&self) -> &Setup {
        &self.stretches[0].setup
    }

    pub fn last(&self) -> &Setup {
        &self.stretches[self.stretches.len() - 1].setup
    }

    pub fn at(&self, tick: u32) -> &Stretch {
        &self.stretches[self.stretches.partition_point(|stretch| stretch.tick <= tick) - 1]
    }

    /// The index of the one under which this tick ran. That of tick 0 is the first.
    pub fn stretch_that_ran(&self, tick: u32) -> usize {
        self.stretches.partition_point(|stretch| stretch.tick < tick).saturating_sub(1)
    }

    /// Runs one tick under an observer. [`Self::touch`] must follow.
    pub fn step(&self, simulation: &mut dyn Simulation, observer: &mut dyn Observer) {
        self.apply_due(simulation);
        simulation.step(observer);
    }

    /// Plays the touches of the tick just run. They act under the settings of that tick, whichever came first.
    pub fn touch(&self, simulation: &mut dyn Simulation) {
        for touch in self.log.touches_at(simulation.tick()) {
            simulation.retune(&self.at(simulation.tick()).setup.scenario.settings);
            // It lands where it can: on another seed, its subject may be dead.
            drop(simulation.touch(touch));
        }
    }

    /// Runs unobserved to `tick`, or until the run ends.
    pub fn run_to(&self, simulation: &mut dyn Simulation, tick: u32) {
        while simulation.tick() < tick {
            let from = simulation.tick();
            self.apply_due(simulation);
            simulation.run_to(self.log.next_after(from).map_or(tick, |next| next.min(tick)));
            if simulation.tick() == from {
                return;
            }
            self.touch(simulation);
        }
    }

    /// A text takes over only as the next tick starts, so that edits made and undone at one tick change nothing.
    fn apply_due(&self, simulation: &mut dyn Simulation) {
        let stretch = self.at(simulation.tick());
        if stretch.tick == simulation.tick() && stretch.tick > 0 {
            stretch.setup.take_over(simulation);
        }
    }
}
