//! A challenge: what a student may change, what they may not use, and the goals.

use super::goal::{Goal, Verdict};
use crate::experiment::Batch;
use crate::link::Link;
use crate::{Result, Scenario};
use posh::Plan;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MOST_GOALS: usize = 20;
/// So that one submission cannot hold up the marking of a class.
const MOST_TESTS: usize = 300;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Terms {
    may_change: Vec<String>,
    barred: Vec<String>,
    trials: u32,
    hints: Vec<String>,
    goals: Vec<Goal>,
}

impl Default for Terms {
    fn default() -> Self {
        Self { may_change: vec!["plan".into()], barred: vec![], trials: 20, hints: vec![], goals: vec![] }
    }
}

#[derive(Clone, Debug)]
pub struct Challenge {
    /// Where the student starts. Its seed is the first that a check uses.
    pub scenario: Scenario,
    /// Keys as [`Scenario::changes_from`] gives them.
    may_change: Vec<String>,
    barred: Vec<String>,
    pub trials: u32,
    hints: Vec<String>,
    pub(super) goals: Vec<Goal>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ChallengeView {
    pub may_change: Vec<String>,
    pub barred: Vec<String>,
    pub trials: u32,
    pub hints: Vec<String>,
    pub goals: Vec<GoalView>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GoalView {
    pub text: String,
    pub rule: String,
    /// Its share of the score, in percent.
    pub worth: f64,
    pub required: bool,
}

/// The part of an attempt that counts.
pub struct Admitted {
    pub scenario: Scenario,
    /// Keys that the attempt changed without leave.
    pub ignored: Vec<String>,
    /// The plans that the student was free to write.
    pub own_plans: Vec<Arc<Plan>>,
}

/// A student's own check, on the lesson's seeds.
pub struct Attempt {
    pub batch: Batch,
    pub ignored: Vec<String>,
    challenge: Challenge,
}

impl Attempt {
    pub fn score(&self) -> Score {
        self.challenge.score(&self.batch, 0)
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Score {
    pub percent: f64,
    pub goals: Vec<GoalScore>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GoalScore {
    pub is_met: bool,
    pub figure: Option<f64>,
    /// "Mean 1,804. Holds on 12 of 20 seeds."
    pub text: String,
    /// Opens a seed on which it fails, with a creature selected.
    pub failing: Option<String>,
}

impl Challenge {
    pub(super) fn new(terms: Terms, scenario: &Scenario) -> Result<Self> {
        let Terms { may_change: keys, barred, trials, hints, goals } = terms;
        let mut may_change = Vec::new();
        for key in keys.iter().map(|key| key.to_lowercase()) {
            match scenario.species_of(&key)?.as_slice() {
                [] if key == "ticks" => {
                    return Err("`ticks` cannot be left to the student: the goals depend on it.".into());
                }
                [] => may_change.push(scenario.settings.find(&key).map(|_| key)?),
                species => may_change.extend(species.iter().map(|&it| scenario.plan_key(it))),
            }
        }
        for species in (0..scenario.plans.len()).filter(|&it| !may_change.contains(&scenario.plan_key(it))) {
            scenario.compile(species).map_err(|fault| format!("{fault} The student may not change it."))?;
        }
        let words = scenario.model().vocabulary.words(&["X"]);
        if let Some(unknown) =
            barred.iter().find(|pattern| !words.iter().any(|word| matches(pattern, &word.name)))
        {
            return Err(format!("`{unknown}` is barred, but is no sense or action of this world."));
        }
        if !(1..=MOST_GOALS).contains(&goals.len()) {
            return Err(format!("It needs from 1 to {MOST_GOALS} goals, each under `[[challenge.goals]]`."));
        }
        if goals.iter().all(|goal| goal.weight == 0.0) {
            return Err("Some goal needs a `weight` above 0.".into());
        }
        let goals = (1..)
            .zip(goals)
            .map(|(number, goal)| goal.checked(scenario).map_err(|fault| format!("Goal {number}: {fault}")));
        let challenge = Self {
            scenario: scenario.clone(),
            may_change,
            barred,
            trials,
            hints,
            goals: goals.collect::<Result<_>>()?,
        };
        challenge.batch(vec![scenario.clone()], scenario.seed).map(|_| challenge)
    }

    fn worth(&self, goal: &Goal) -> f64 {
        100.0 * goal.weight / self.goals.iter().map(|goal| goal.weight).sum::<f64>()
    }

    pub(super) fn view(&self) -> ChallengeView {
        let goal = |goal: &Goal| GoalView {
            text: goal.text.clone(),
            rule: goal.rule(),
            worth: self.worth(goal),
            required: goal.required,
        };
        let Self { may_change, barred, trials, hints, .. } = self.clone();
        ChallengeView { may_change, barred, trials, hints, goals: self.goals.iter().map(goal).collect() }
    }

    /// Takes from an attempt the permitted changes and nothing else, or says why it cannot run.
    pub(super) fn admit(&self, attempt: &Scenario) -> Result<Admitted> {
        if attempt.model() != self.scenario.model() {
            return Err(format!(
                "It is in the {} world, not the {} world.",
                attempt.model().about.name,
                self.scenario.model().about.name
            ));
        }
        let (mut scenario, mut ignored) = (self.scenario.clone(), vec![]);
        for (key, value) in attempt.changes_from(&self.scenario) {
            if self.may_change.contains(&key) {
                scenario.set(&key, &value)?;
            } else if key != "seed" && key != "title" {
                ignored.push(key);
            }
        }
        let plans = scenario.setup()?.plans.into_iter().enumerate();
        let own = plans.filter(|(species, _)| self.may_change.contains(&scenario.plan_key(*species)));
        let own_plans: Vec<Arc<Plan>> = own.map(|(_, plan)| plan).collect();
        let names = own_plans.iter().flat_map(|plan| plan.outline.names_used());
        if let Some(name) =
            names.into_iter().find(|name| self.barred.iter().any(|pattern| matches(pattern, name)))
        {
            return Err(format!("The plan uses `{name}`, which this challenge bars."));
        }
        if own_plans.iter().any(|plan| plan.program.worst_cost() > MOST_TESTS) {
            return Err(format!("The plan is over a challenge's limit of {MOST_TESTS} tests a tick."));
        }
        Ok(Admitted { scenario, ignored, own_plans })
    }

    pub fn attempt(&self, scenario: &Scenario) -> Result<Attempt> {
        let Admitted { scenario, ignored, .. } = self.admit(scenario)?;
        Ok(Attempt {
            batch: self.batch(vec![scenario], self.scenario.seed)?,
            ignored,
            challenge: self.clone(),
        })
    }

    /// The trials that judge some admitted attempts.
    pub(super) fn batch(&self, attempts: Vec<Scenario>, first_seed: u32) -> Result<Batch> {
        Batch::new(attempts, first_seed, self.trials, self.goals.iter().flat_map(Goal::probes).collect())
    }

    pub(super) fn score(&self, batch: &Batch, attempt: usize) -> Score {
        let verdicts: Vec<Verdict> =
            self.goals.iter().map(|goal| goal.judge(batch.trials_of(attempt))).collect();
        let judged = || self.goals.iter().zip(&verdicts);
        let earned: f64 =
            judged().filter(|(_, verdict)| verdict.is_met).map(|(goal, _)| self.worth(goal)).sum();
        let is_void = judged().any(|(goal, verdict)| goal.required && !verdict.is_met);
        let goals = verdicts.iter().map(|&Verdict { is_met, passing, seeds, figure, failing_seed }| {
            let mean =
                figure.map_or(String::new(), |figure| format!("Mean {}. ", crate::table::for_people(figure)));
            let failing =
                failing_seed.map(|seed| Link { select: Some(1), ..batch.link(attempt, seed) }.fragment());
            GoalScore { is_met, figure, text: format!("{mean}Holds on {passing} of {seeds} seeds."), failing }
        });
        Score {
            percent: if is_void { 0.0 } else { (earned * 10.0).round() / 10.0 + 0.0 },
            goals: goals.collect(),
        }
    }
}

/// A name, or a prefix that ends in `*`.
fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |prefix| name.starts_with(prefix))
}
