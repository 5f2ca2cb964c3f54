//! Counts each decision of one tick, and hands it on.

use crate::activity::Activity;
use crate::ethogram::{Doing, Ethogram};
use posh::{Decision, Senses, Words};
use sim::{Interest, Model, Observer, Story};

pub struct Recorder<'a, O> {
    pub model: &'a Model,
    pub turns: usize,
    pub activity: &'a mut Activity,
    /// Absent in a replay, which it has seen before.
    pub ethogram: Option<&'a mut Ethogram>,
    pub observer: O,
}

impl<O: Observer> Observer for Recorder<'_, O> {
    fn decided(&mut self, id: u32, species: u8, decision: Decision, senses: &dyn Senses) {
        self.turns += 1;
        self.activity.count(species, decision);
        if let (Some(ethogram), Decision::Fire(firing)) =
            (self.ethogram.as_mut().filter(|it| it.follows(id)), decision)
        {
            let looks = &self.model.repertoires[usize::from(species)].looks;
            let is_helper = decision.action().is_none_or(|action| looks[action].is_helper);
            ethogram.record(Doing { id, drive: firing.drive as u16, is_helper, failure: None });
        }
        self.observer.decided(id, species, decision, senses);
    }

    fn failed(&mut self, id: u32, species: u8, decision: Decision, why: &dyn Fn() -> Words) {
        let reason = why();
        if let Some(ethogram) = &mut self.ethogram {
            ethogram.record_failure(id, &reason);
        }
        self.activity.count_failure(species, decision, reason);
        self.observer.failed(id, species, decision, why);
    }

    fn faulted(&mut self, _: u32, species: u8) {
        self.activity.species[usize::from(species)].faults += 1;
    }

    fn interest(&self, id: u32, species: u8) -> Interest {
        self.observer.interest(id, species)
    }

    fn traced(&mut self, id: u32, species: u8, story: &Story) {
        self.observer.traced(id, species, story);
    }
}
