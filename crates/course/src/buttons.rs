//! What a lesson's button does to the student's work.

use crate::lesson::Lesson;
use crate::prose::Prose;
use scenario::link::{self, Link};
use scenario::{Change, Scenario};

pub struct Pressed {
    /// The lesson's scenario, with the student's own changes and then the button's.
    pub link: Link,
    /// Whether the button overrules a change of the student's own, and so must not replace their work.
    pub overrules: bool,
    /// Whether a text of the student's own is running in place of the lesson's.
    pub keeps_text: bool,
}

impl Lesson {
    /// Each button's link, in the order of the text.
    pub fn buttons(&self) -> Vec<&str> {
        let nodes = self.steps.iter().flat_map(|step| &step.body).flat_map(Prose::all);
        nodes.filter(|node| node.tag == "scenario").map(|node| node.text.as_str()).collect()
    }

    pub fn press(&self, button: &str, work: &Scenario) -> Pressed {
        let follow = |base: Scenario, button: &str| Link {
            log: Default::default(),
            lesson: None,
            embed: None,
            ..link::read_onto(base, button).link
        };
        let offered: Vec<Scenario> =
            self.buttons().iter().map(|button| follow(self.scenario.clone(), button).scenario).collect();
        let is_lessons = |change: &Change| offered.iter().any(|it| it.model == work.model && it.has(change));
        let is_answer = |change: &Change| self.admission().is_some_and(|it| it.permits(&change.key()));
        let is_same_world = work.model == self.scenario.model;
        let mut own = if is_same_world { work.changes_from(&self.scenario) } else { work.changes() };
        let is_writing = |change: &Change| matches!(change, Change::Text(..) | Change::Title(_));
        own.retain(|change| (is_writing(change) || is_answer(change)) && !is_lessons(change));

        let link = follow(self.scenario.with(own.iter().filter(|_| is_same_world)), button);
        let overrules =
            own.iter().any(|change| link.scenario.model != work.model || !link.scenario.has(change));
        let keeps_text = !overrules && own.iter().any(|change| change.key().is_text());
        Pressed { link, overrules, keeps_text }
    }
}
