//! A plan as the interpreter sees it: indices and numbers, with no names or layout.
//!
//! Definitions are numbered in the order in which the collection reaches them, so two plans that differ
//! only in labels, comments or the order of their definitions are equal programs.

use crate::choice::Choice;
use crate::element::{Condition, Element, Limit, Node, Sense};
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub(crate) goal: Condition,
    /// Ranges of `elements`, highest priority first. The drives are the first elements.
    pub(crate) levels: Vec<Range<u32>>,
    pub(crate) elements: Vec<Element>,
    pub(crate) competences: Vec<Competence>,
    /// The goal and the drives, as a tick reads them.
    pub(crate) drives: Choice,
    /// Whether it has a cursor that can move, a timer or a retry count.
    pub(crate) keeps_notes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Competence {
    pub goal: Condition,
    pub steps: Range<u32>,
    /// The goal and the steps, as a tick reads them.
    pub choice: Choice,
}

impl Program {
    /// Derives what a tick reads, once every element is in place.
    pub(crate) fn lay_out(&mut self) {
        self.drives = Choice::new(&self.goal, self.levels.iter().cloned(), &self.elements);
        for Competence { goal, steps, choice } in &mut self.competences {
            *choice = Choice::new(goal, steps.clone().map(|step| step..step + 1), &self.elements);
        }
        let descends = |step: &Element| !matches!(step.target, Node::Action(_));
        self.keeps_notes = self.elements.iter().any(|element| element.limit != Limit::None)
            || self.elements[self.drive_count()..].iter().any(descends);
    }

    pub fn drive_count(&self) -> usize {
        self.levels.last().map_or(0, |level| level.end as usize)
    }

    /// The most tests of any one of the world's senses.
    pub fn most_reads(&self) -> usize {
        let goals = self.competences.iter().map(|competence| &competence.goal).chain([&self.goal]);
        let mut reads = std::collections::BTreeMap::<u16, usize>::new();
        for condition in self.elements.iter().map(|element| &element.trigger).chain(goals) {
            let Condition::All(tests) = condition else { continue };
            for test in tests {
                if let Sense::World(index) = test.sense {
                    *reads.entry(index).or_default() += 1;
                }
            }
        }
        reads.into_values().max().unwrap_or(0)
    }

    /// Roughly the most tests that one tick of one creature can read.
    pub fn worst_cost(&self) -> usize {
        let cost = |range: Range<u32>| range.map(|i| self.elements[i as usize].trigger.cost()).sum::<usize>();
        let competences = self.competences.iter().map(|it| it.goal.cost() + cost(it.steps.clone()));
        self.goal.cost() + cost(0..self.drive_count() as u32) + competences.max().unwrap_or(0)
    }
}
