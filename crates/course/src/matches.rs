//! Plays pairs of entries against each other, in both seatings and on the same seeds.

use crate::tournament::{Entry, Tournament};
use experiment::{Batch, Rounds};
use scenario::link::Link;
use scenario::{Result, Scenario};
use sim::declare::{MetricInfo, Source};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

/// Bounds the memory of a large class.
const SEATINGS_A_ROUND: usize = 400;

/// Two entries by their indices, in the order of the seats.
pub type Seating = [usize; 2];

/// One match, as one of its entries saw it.
#[derive(Clone, Copy)]
pub struct Played {
    pub seed: u32,
    /// That entry's.
    pub seat: usize,
    /// Its own, and then its rival's. A team with nobody left may have none.
    pub scores: [Option<f64>; 2],
    pub has_faults: bool,
}

impl Played {
    pub fn outcome(&self) -> Ordering {
        self.scores[0].partial_cmp(&self.scores[1]).expect("no metric is NaN")
    }

    /// 1 for a win, and a half for a draw.
    pub fn points(&self) -> f64 {
        match self.outcome() {
            Ordering::Greater => 1.0,
            Ordering::Equal => 0.5,
            Ordering::Less => 0.0,
        }
    }
}

pub struct Matches {
    /// The round that is being run.
    pub batch: Batch,
    pub(crate) tournament: Tournament,
    pub(crate) entries: Vec<Entry>,
    /// In the order of play. Those in the batch follow those that have results.
    seatings: Vec<Seating>,
    /// For each seed, as each seat saw it.
    results: BTreeMap<Seating, Vec<[Played; 2]>>,
    /// The matches that the world's own text ended, by a fault or a limit.
    pub(crate) mishaps: usize,
}

impl Matches {
    pub(crate) fn new(
        tournament: &Tournament,
        entries: Vec<Entry>,
        pairs: impl Iterator<Item = Seating>,
        first_seed: u32,
        seeds: u32,
    ) -> Result<Self> {
        let seatings: BTreeSet<Seating> = pairs.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        let mut matches = Self {
            batch: Batch::new(vec![], first_seed, seeds, vec![])?,
            tournament: tournament.clone(),
            entries,
            seatings: seatings.into_iter().collect(),
            results: BTreeMap::new(),
            mishaps: 0,
        };
        matches.next_round()?;
        Ok(matches)
    }

    pub fn is_done(&self) -> bool {
        self.results.len() == self.seatings.len()
    }

    fn scenario(&self, seating: Seating) -> Scenario {
        self.tournament.seated(seating.map(|entry| &self.entries[entry]))
    }

    /// One entry's matches with another, in the first seat and then in the second.
    pub(crate) fn between(&self, own: usize, rival: usize) -> impl Iterator<Item = &Played> + Clone {
        let seated = |seating: Seating, seat: usize| {
            self.results.get(&seating).into_iter().flatten().map(move |views| &views[seat])
        };
        seated([own, rival], 0).chain(seated([rival, own], 1))
    }

    /// Opens one of those.
    pub(crate) fn link(&self, own: usize, rival: usize, played: &Played) -> String {
        let seating = if played.seat == 0 { [own, rival] } else { [rival, own] };
        Link::from(Scenario { seed: played.seed, ..self.scenario(seating) }).fragment()
    }
}

impl Rounds for Matches {
    fn batch(&mut self) -> &mut Batch {
        &mut self.batch
    }

    fn next_round(&mut self) -> Result<bool> {
        let seatings = self.seatings[self.results.len()..].iter().take(self.batch.conditions.len());
        for (condition, &seating) in seatings.enumerate() {
            let trials = self.batch.trials_of(condition);
            self.mishaps +=
                trials.clone().filter(|trial| trial.stop().is_some_and(|it| it.is_mishap())).count();
            let views = trials.map(|trial| {
                let (scores, faults) = trial.samples(0).split_at(2);
                [0, 1].map(|seat| Played {
                    seed: trial.seed,
                    seat,
                    scores: [scores[seat], scores[1 - seat]].map(|it| (!it.is_nan()).then_some(it)),
                    has_faults: faults[seat] > 0.0,
                })
            });
            self.results.insert(seating, views.collect());
        }
        let Tournament { scores, seats, .. } = &self.tournament;
        let faults = seats
            .map(|seat| MetricInfo { source: Source::Faults { species: seat as u8 }, ..scores[0].clone() });
        let next = self.seatings[self.results.len()..].iter().take(SEATINGS_A_ROUND);
        let scenarios = next.map(|&seating| self.scenario(seating)).collect();
        self.batch = Batch::measuring(
            [scores.clone(), faults].concat(),
            scenarios,
            self.batch.first_seed,
            self.batch.trials,
            vec![],
        )?;
        Ok(!self.is_done())
    }

    fn progress(&self) -> (usize, usize) {
        let seeds = self.batch.trials as usize;
        (self.results.len() * seeds + self.batch.progress().0, self.seatings.len() * seeds)
    }
}
