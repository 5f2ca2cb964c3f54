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
        self.log.retain(|edit| edit.tick <= tick);
        let Some(before) = self.stretches.last().map(|stretch| &stretch.setup.scenario) else {
            *self = Self::new(setup);
            return Ok(());
        };
        let mut touches = vec![];
        for change in changes {
            if let Change::Touch(touch) = change {
                touches.push(*touch);
                continue;
            }
            if !setup.scenario.has(change) {
                continue;
            }
            self.log.retain(|edit| edit.tick < tick || edit.change.key() != change.key());
            if !before.has(change) {
                self.log.push(tick, change.clone());
            }
        }
        if setup.scenario != *before {
            self.stretches.push(Stretch { tick, setup });
        }
        touches.into_iter().for_each(|touch| self.log_touch(tick, touch));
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

    /// Backdates a change that no run can feel, such as a comment or a title, to its key's last change.
    pub fn amend(&mut self, change: &Change) -> Result<()> {
        let amended = self.last().with(std::slice::from_ref(change))?;
        let from = self.log.last_change_to(&change.key());
        self.log.amend(change);
        for Stretch { setup, .. } in self.stretches.iter_mut().filter(|stretch| stretch.tick >= from) {
            setup.scenario.apply(change);
            if let Change::Text(name, _) = change {
                setup.plans[name.species()] = amended.plans[name.species()].clone();
            }
        }
        Ok(())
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

    /// A plan takes over only as the next tick starts, so that edits made and undone at one tick change nothing.
    fn apply_due(&self, simulation: &mut dyn Simulation) {
        let stretch = self.at(simulation.tick());
        if stretch.tick == simulation.tick() && stretch.tick > 0 {
            stretch.setup.take_over(simulation);
        }
    }
}
