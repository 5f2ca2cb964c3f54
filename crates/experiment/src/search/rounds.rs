//! A search's rounds, one after another. All in a round run on the same seeds, and no two rounds share any.

use super::judge::{Candidate, Judge};
use super::sampling;
use super::space::Space;
use crate::Batch;
use scenario::Result;
use sim::Rng;

/// For each setting, and as many again.
pub const LEAST_TRIALS: usize = 200;
const GENERATIONS: usize = 10;
/// The best of each generation go on to a race, which drops the worse half of them this many times.
const HALVINGS: u32 = 4;
/// From the winner, as shares of a range.
const PROFILE: [f64; 12] = [-1.0, -0.5, -0.25, -0.1, -0.04, -0.015, 0.015, 0.04, 0.1, 0.25, 0.5, 1.0];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Generation,
    Race,
    /// Each setting alone is moved away from the winner.
    Profile,
    /// The winner and the start.
    Confirmation,
}

/// A finished one.
pub struct Round {
    pub stage: Stage,
    /// Best first, in a generation or a race.
    pub candidates: Vec<Candidate>,
    /// By its end.
    pub spent: usize,
}

pub struct Search {
    pub space: Space,
    pub judge: Judge,
    /// These two are in trials.
    pub budget: usize,
    pub spent: usize,
    pub rounds: Vec<Round>,
    /// These two are of the round that is under way, or else of the last.
    stage: Stage,
    pub field: Vec<Candidate>,
    /// Where that was drawn around.
    centre: Vec<f64>,
    next_seed: u32,
    rng: Rng,
}

impl Search {
    pub fn new(space: Space, judge: Judge, budget: usize) -> Self {
        let (rng, next_seed, centre) =
            (Rng::new(space.base.seed), space.base.seed, vec![0.5; space.ranges.len()]);
        let (stage, rounds, field) = (Stage::Generation, vec![], vec![]);
        let mut search =
            Self { space, judge, budget, spent: 0, rounds, stage, field, centre, next_seed, rng };
        let count = 2 * search.population();
        let points = sampling::scatter(&mut search.rng, search.space.ranges.len(), count);
        search.enter(Stage::Generation, points.iter().map(|point| search.space.at(point)).collect());
        search
    }

    fn population(&self) -> usize {
        10 + 6 * self.space.ranges.len()
    }

    fn enter(&mut self, stage: Stage, all: Vec<Vec<f64>>) {
        (self.stage, self.field) = (stage, vec![]);
        for values in all {
            if stage == Stage::Confirmation || self.field.iter().all(|other| other.values != values) {
                self.field.push(Candidate::new(values));
            }
        }
    }

    /// The trials of the round that has just been entered.
    pub fn batch(&mut self) -> Result<Batch> {
        let (budget, count) = (self.budget as f64, self.field.len() as f64);
        let each = match self.stage {
            Stage::Generation => 0.55 * budget / ((GENERATIONS + 1) * self.population()) as f64,
            Stage::Race => 0.2 * budget / f64::from(HALVINGS) / count,
            Stage::Profile => 0.15 * budget / count,
            Stage::Confirmation => 0.1 * budget / count,
        };
        let (trials, first_seed) = ((each as u32).max(1), self.next_seed);
        self.next_seed = first_seed.wrapping_add(trials);
        Batch::new(
            self.field.iter().map(|it| self.space.scenario(&it.values)).collect(),
            first_seed,
            trials,
            vec![],
        )
    }

    /// Says whether another round has been entered.
    pub fn take_in(&mut self, finished: &Batch) -> bool {
        if self.is_done() {
            return false;
        }
        let mut candidates = self.field.clone();
        self.judge.weigh(&mut candidates, finished);
        if matches!(self.stage, Stage::Generation | Stage::Race) {
            candidates.sort_by(|a, b| self.judge.compare(a, b));
        }
        self.spent += finished.progress().0;
        self.rounds.push(Round { stage: self.stage, candidates: candidates.clone(), spent: self.spent });
        match self.stage {
            Stage::Generation if self.rounds.len() < GENERATIONS => self.breed(&candidates),
            Stage::Generation => self.enter(Stage::Race, self.finalists()),
            // They keep their totals, so that each heat adds to the evidence.
            Stage::Race if candidates.len() > 2 => {
                self.field = candidates[..candidates.len().div_ceil(2)].into()
            }
            Stage::Race => self.enter(Stage::Profile, self.around(&candidates[0].values)),
            Stage::Profile => {
                let best = self.best().map(|it| it.values.clone());
                self.enter(Stage::Confirmation, best.into_iter().chain([self.space.start()]).collect());
            }
            Stage::Confirmation => return false,
        }
        true
    }

    fn breed(&mut self, ranked: &[Candidate]) {
        let best = ranked.iter().take((self.population() / 4).min(ranked.len().div_ceil(2)));
        let elite: Vec<Vec<f64>> = best.map(|it| self.space.shares_of(&it.values)).collect();
        let last = std::mem::replace(&mut self.centre, sampling::centre(&elite));
        let drawn: Vec<_> =
            (1..self.population()).map(|_| sampling::near(&mut self.rng, &elite, &last)).collect();
        let points = [&self.centre].into_iter().chain(&drawn);
        self.enter(Stage::Generation, points.map(|point| self.space.at(point)).collect());
    }

    /// The start, the last centre, each generation's winner, and then runners-up, the latest first.
    fn finalists(&self) -> Vec<Vec<f64>> {
        let placed = |place: usize| self.rounds.iter().rev().filter_map(move |it| it.candidates.get(place));
        let start = Some(self.space.start()).filter(|start| self.space.holds(start));
        let others = (0..2).flat_map(placed).map(|it| it.values.clone());
        start.into_iter().chain([self.space.at(&self.centre)]).chain(others).take(1 << HALVINGS).collect()
    }

    fn around(&self, best: &[f64]) -> Vec<Vec<f64>> {
        let mut all = vec![best.to_vec()];
        for (index, range) in self.space.ranges.iter().enumerate() {
            for offset in PROFILE {
                let mut values = best.to_vec();
                values[index] = range.at(range.share_of(best[index]) + offset);
                all.push(values);
            }
        }
        all
    }

    pub fn finished(&self, stage: Stage) -> Option<&Round> {
        self.rounds.iter().rfind(|round| round.stage == stage)
    }

    pub fn is_done(&self) -> bool {
        self.finished(Stage::Confirmation).is_some()
    }

    /// The leader of the last round that had one.
    pub fn best(&self) -> Option<&Candidate> {
        self.finished(Stage::Race).or(self.finished(Stage::Generation))?.candidates.first()
    }
}
