//! The drives in an ethogram. Each has a look of its own, though they may come from several plans.

use crate::ethogram::Bout;
use crate::paint::{Paint, paints, tell_apart};
use crate::pair::{Role, Side};
use posh::Plan;
use std::collections::{BTreeMap, BTreeSet};

/// One species' plan, on one side, from one edit to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Term {
    role: Role,
    species: u8,
    edit: u32,
}

pub struct Cast<'a> {
    pub labels: Vec<&'a str>,
    pub paints: Vec<Paint>,
    /// The place in those of each drive of each term.
    places: BTreeMap<(Term, u32), usize>,
}

impl Term {
    fn of(side: Side, species: u8, bout: &Bout) -> Self {
        Self { role: side.role, species, edit: side.live.timeline().replay().at(bout.first - 1).tick }
    }
}

fn plan(side: Side<'_>, species: u8, edit: u32) -> &Plan {
    &side.live.timeline().replay().at(edit).setup.plans[usize::from(species)]
}

pub fn label<'a>(side: Side<'a>, species: u8, bout: &Bout) -> &'a str {
    &plan(side, species, bout.first - 1).outline.entries[usize::from(bout.doing.drive)].label
}

impl<'a> Cast<'a> {
    /// Takes each bout with its side and species.
    pub fn new(bouts: impl Iterator<Item = (Side<'a>, u8, &'a Bout)>) -> Self {
        let mut terms = BTreeMap::<Term, (Side, BTreeSet<u32>)>::new();
        for (side, species, bout) in bouts {
            let term = Term::of(side, species, bout);
            terms.entry(term).or_insert((side, BTreeSet::new())).1.insert(bout.doing.drive.into());
        }
        let (mut known, mut places) = (vec![], BTreeMap::new());
        for (term, (side, drives)) in terms {
            let plan = plan(side, term.species, term.edit);
            let paints = paints(&side.live.timeline().replay().at(term.edit).setup, term.species.into());
            for drive in drives {
                let look = (plan.outline.entries[drive as usize].label.as_str(), paints[drive as usize]);
                let place = known.iter().position(|it| *it == look).unwrap_or_else(|| {
                    known.push(look);
                    known.len() - 1
                });
                places.insert((term, drive), place);
            }
        }
        let (labels, mut paints): (_, Vec<_>) = known.into_iter().unzip();
        tell_apart(&mut paints);
        Self { labels, paints, places }
    }

    pub fn place(&self, side: Side, species: u8, bout: &Bout) -> usize {
        self.places[&(Term::of(side, species, bout), bout.doing.drive.into())]
    }
}
