//! Runs attempts on more and more seeds, until luck has no say in any goal. Check and marking both do this.

use crate::admission::Admitted;
use crate::challenge::Challenge;
use crate::goal::Tally;
use experiment::{Batch, Rounds};
use report::number::for_people;
use scenario::link::Link;
use scenario::{Result, Scenario};
use serde::Serialize;

/// Bounds the memory of a large class.
const MOST_TRIALS_A_ROUND: u32 = 20_000;

pub struct Judging {
    /// The round that is being run.
    pub batch: Batch,
    pub(crate) challenge: Challenge,
    pub(crate) first_seed: u32,
    attempts: Vec<Attempt>,
    /// Which attempt each of the batch's conditions is.
    running: Vec<usize>,
}

struct Attempt {
    scenario: Scenario,
    seeds: u32,
    /// One for each goal.
    tallies: Vec<Tally>,
    /// The seeds on which its behaviours had a fault.
    faulty: Vec<u32>,
    is_judged: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Score {
    pub percent: f64,
    /// Whether the goals that stayed unsettled could change the score.
    pub is_marginal: bool,
    pub seeds: u32,
    pub goals: Vec<GoalScore>,
    /// That the behaviours had faults, if they did.
    pub faults: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GoalScore {
    pub is_met: bool,
    pub is_settled: bool,
    pub held: usize,
    pub figure: Option<f64>,
    /// "Mean 1,804. Held on 12 of 20 seeds."
    pub text: String,
    /// Opens a seed on which it fails, with a creature selected.
    pub failing: Option<String>,
}

impl Challenge {
    /// A student's own check, from the lesson's seed. Also returns the keys that they changed without leave.
    pub fn check(&self, attempt: &Scenario) -> Result<(Judging, Vec<String>)> {
        let Admitted { scenario, ignored, .. } = self.admission.admit(attempt)?;
        Ok((Judging::new(self, vec![scenario], self.scenario.seed)?, ignored))
    }
}

impl Judging {
    pub(crate) fn new(challenge: &Challenge, scenarios: Vec<Scenario>, first_seed: u32) -> Result<Self> {
        let tallies = vec![Tally::default(); challenge.goals.len()];
        let attempt = |scenario| Attempt {
            scenario,
            seeds: 0,
            tallies: tallies.clone(),
            faulty: vec![],
            is_judged: false,
        };
        let (batch, attempts) =
            (challenge.batch(vec![], first_seed, 1)?, scenarios.into_iter().map(attempt).collect());
        let mut judging = Self { batch, challenge: challenge.clone(), first_seed, attempts, running: vec![] };
        judging.next_round()?;
        Ok(judging)
    }

    /// Opens one trial of an attempt.
    pub(crate) fn link(&self, attempt: usize, seed: u32) -> Link {
        Scenario { seed, ..self.attempts[attempt].scenario.clone() }.into()
    }

    /// There is none until the attempt has had all the seeds that it needs.
    pub fn score(&self, index: usize) -> Option<Score> {
        let attempt = Some(&self.attempts[index]).filter(|attempt| attempt.is_judged)?;
        let goals = self.challenge.goals.iter().zip(&attempt.tallies).map(|(goal, tally)| {
            let mean = tally.mean().map_or(String::new(), |mean| format!("Mean {}. ", for_people(mean)));
            let [held, seeds] = [tally.held, tally.seeds].map(|count| for_people(count as f64));
            GoalScore {
                is_met: goal.is_met(tally),
                is_settled: goal.is_settled(tally),
                held: tally.held,
                figure: tally.mean(),
                text: format!("{mean}Held on {held} of {seeds} seeds."),
                failing: tally
                    .first_failure
                    .map(|seed| Link { select: Some(1), ..self.link(index, seed) }.fragment()),
            }
        });
        let goals: Vec<GoalScore> = goals.collect();
        let [worst, best] = [false, true].map(|luck| {
            self.challenge.percent(|it| if goals[it].is_settled { goals[it].is_met } else { luck })
        });
        let percent = self.challenge.percent(|it| goals[it].is_met);
        let faults = attempt.faulty.first().map(|seed| {
            format!(
                "The behaviours had faults on {} of {} seeds, the first of them seed {seed}.",
                attempt.faulty.len(),
                attempt.seeds
            )
        });
        Some(Score { percent, is_marginal: worst != best, seeds: attempt.seeds, goals, faults })
    }
}

impl Rounds for Judging {
    fn batch(&mut self) -> &mut Batch {
        &mut self.batch
    }

    fn next_round(&mut self) -> Result<bool> {
        let (goals, most) = (&self.challenge.goals, self.challenge.most_trials());
        for (condition, index) in std::mem::take(&mut self.running).into_iter().enumerate() {
            let attempt = &mut self.attempts[index];
            for (goal, tally) in goals.iter().zip(&mut attempt.tallies) {
                self.batch.trials_of(condition).for_each(|trial| goal.count(trial, tally));
            }
            attempt.faulty.extend(self.batch.faulty_seeds(condition));
            attempt.seeds += self.batch.trials;
            attempt.is_judged = attempt.seeds == most
                || goals.iter().zip(&attempt.tallies).all(|(goal, it)| goal.is_settled(it));
        }
        // Those that have had the fewest seeds go next.
        let open = || self.attempts.iter().enumerate().filter(|(_, attempt)| !attempt.is_judged);
        let had = open().map(|(_, attempt)| attempt.seeds).min().unwrap_or(0);
        let trials = self.challenge.next_look(had) - had;
        let room = (MOST_TRIALS_A_ROUND / trials).max(1) as usize;
        self.running =
            open().filter(|(_, attempt)| attempt.seeds == had).map(|(index, _)| index).take(room).collect();
        let scenarios = self.running.iter().map(|&index| self.attempts[index].scenario.clone()).collect();
        self.batch = self.challenge.batch(scenarios, self.first_seed.wrapping_add(had), trials)?;
        Ok(!self.running.is_empty())
    }

    fn progress(&self) -> (usize, usize) {
        let (before, (done, all)) =
            (self.attempts.iter().map(|it| it.seeds as usize).sum::<usize>(), self.batch.progress());
        (before + done, before + all)
    }
}
