//! A program as a list of numbers, for telling copies apart. Marks are filed with it, so it must not drift.

use crate::element::{Action, Condition, Element, Limit, Node, Sense};
use crate::program::Program;

impl Program {
    /// Equal just when two programs are. Each list starts with its length, and each variant with its number.
    pub fn fingerprint(&self) -> Vec<u64> {
        let mut words = condition(&self.goal);
        words.push(self.levels.len() as u64);
        words.extend(self.levels.iter().map(|level| u64::from(level.end)));
        words.push(self.elements.len() as u64);
        for Element { trigger, target, limit: bound } in &self.elements {
            words.extend(condition(trigger));
            words.extend([node(*target), limit(*bound)].as_flattened());
        }
        for competence in &self.competences {
            words.extend(condition(&competence.goal));
            words.extend([competence.steps.start, competence.steps.end].map(u64::from));
        }
        words
    }
}

fn condition(condition: &Condition) -> Vec<u64> {
    let Condition::All(tests) = condition else { return vec![u64::MAX] };
    let mut words = vec![tests.len() as u64];
    for test in tests {
        words.extend(sense(test.sense));
        // Adding zero turns −0 into 0.
        words.extend([(test.low + 0.0).to_bits(), (test.high + 0.0).to_bits(), test.inside.into()]);
    }
    words
}

fn sense(sense: Sense) -> [u64; 2] {
    match sense {
        Sense::World(index) => [0, index.into()],
        Sense::Constant(value) => [1, value.into()],
        Sense::Tick => [2, 0],
        Sense::Chance => [3, 0],
        Sense::Memory(flag) => [4, flag.into()],
        Sense::Rest(drive) => [5, drive.into()],
        Sense::Picks(step) => [6, step.into()],
    }
}

fn node(node: Node) -> [u64; 2] {
    match node {
        Node::Action(Action::World(index)) => [0, index.into()],
        Node::Action(Action::Nothing) => [1, 0],
        Node::Action(Action::Remember(flag)) => [2, flag.into()],
        Node::Action(Action::Forget(flag)) => [3, flag.into()],
        Node::Competence(index) => [4, index.into()],
        Node::Item(index) => [5, index.into()],
    }
}

fn limit(limit: Limit) -> [u64; 2] {
    match limit {
        Limit::None => [0, 0],
        Limit::Gap(ticks) => [1, ticks.into()],
        Limit::Picks(most) => [2, most.into()],
        Limit::Last => [3, 0],
    }
}
