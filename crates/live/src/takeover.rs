//! How the texts that are pending take over a run.

use crate::live::Live;
use crate::pending::Pending;
use scenario::{Change, Setup, TextName};

impl Live {
    /// A species' texts take over together, once both pass their checks. While the world's is pending, all wait for
    /// each other. Says whether that took a restart.
    pub(crate) fn commit_texts(&mut self) -> bool {
        let running = &self.timeline().setup().scenario;
        if self
            .pending
            .texts
            .get(&TextName::World)
            .is_some_and(|text| *text != running.texts[&TextName::World])
        {
            return self.commit_world();
        }
        self.pending.texts.remove(&TextName::World);
        for species in self.pending.species() {
            let [texts, held] = self.pending.changes_to(species, self.timeline().model());
            if self.timeline().setup().scenario.with(&texts).compile(species).is_ok() {
                let model = self.timeline().setup().scenario.model.clone();
                self.pending.clear(species, &model);
                self.take_over(texts, held);
            }
        }
        false
    }

    fn commit_world(&mut self) -> bool {
        let typed = self.as_typed();
        if !typed.model.has_shape_of(self.timeline().model()) {
            // No plan can go on running, so one that fails its checks waits beside the starter.
            self.reopen(&self.latest());
            return true;
        }
        if Setup::new(&typed).is_ok() {
            let setting = self.pending.setting.take();
            let Pending { texts, held, .. } =
                std::mem::replace(&mut self.pending, Pending { setting, ..Pending::default() });
            // A text that is mended takes over just before its fault, so that the run can go on.
            if self.timeline().destination().is_none() && self.timeline().simulation().mishap().is_some() {
                self.head_for(self.timeline().tick().saturating_sub(1));
            }
            self.take_over(texts.into_iter().map(|(name, text)| Change::Text(name, text)).collect(), held);
        }
        false
    }

    /// `held` are values for settings that the texts declare.
    fn take_over(&mut self, texts: Vec<Change>, held: Vec<Change>) {
        let mut felt = vec![];
        for text in texts {
            let (log, present) = (self.timeline().replay().log(), self.timeline().present());
            // The message of a fault names its line.
            let is_quoted = text.key().is_world() && self.timeline().simulation().mishap().is_some();
            if log.last_change_to(&text.key()) > present || is_quoted || !self.reword(&text) {
                felt.push(text);
            }
        }
        felt.extend(held);
        if !felt.is_empty() {
            self.make(&felt);
        }
    }
}
