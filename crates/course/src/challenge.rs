//! A challenge: its goals, and the seeds that they are tried on.

use crate::admission::{Admission, Limits};
use crate::goal::Goal;
use experiment::Batch;
use scenario::{Result, Scenario};
use serde::{Deserialize, Serialize};

const MOST_GOALS: usize = 20;
const LIMITS: Limits = Limits { noun: "challenge", tests: 300, steps: 3000.0 };
/// Creature-ticks for one attempt: a few seconds.
const MOST_WORK: usize = 25_000_000;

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
    pub(crate) admission: Admission,
    /// The fewest seeds that an attempt is run on.
    pub trials: u32,
    hints: Vec<String>,
    pub(crate) goals: Vec<Goal>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ChallengeView {
    pub trials: u32,
    pub most_trials: u32,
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

impl Challenge {
    pub(crate) fn new(terms: Terms, scenario: &Scenario) -> Result<Self> {
        let Terms { may_change, barred, trials, hints, goals } = terms;
        let admission = Admission::new(scenario, &may_change, barred, LIMITS)?;
        if !(1..=MOST_GOALS).contains(&goals.len()) {
            return Err(format!(
                "It needs from 1 to {MOST_GOALS} goals, each under `[[challenge.goals]]`, and has {}.",
                goals.len()
            ));
        }
        if goals.iter().all(|goal| goal.weight == 0.0) {
            return Err("Some goal needs a `weight` above 0.".into());
        }
        let goals = (1..)
            .zip(goals)
            .map(|(number, goal)| goal.checked(scenario).map_err(|fault| format!("Goal {number}: {fault}")));
        let challenge = Self {
            scenario: scenario.clone(),
            admission,
            trials,
            hints,
            goals: goals.collect::<Result<_>>()?,
        };
        challenge.batch(vec![scenario.clone()], scenario.seed, trials).map(|_| challenge)
    }

    fn worth(&self, goal: &Goal) -> f64 {
        100.0 * goal.weight / self.goals.iter().map(|goal| goal.weight).sum::<f64>()
    }

    pub(crate) fn view(&self) -> ChallengeView {
        let goal = |goal: &Goal| GoalView {
            text: goal.text.clone(),
            rule: goal.rule(),
            worth: self.worth(goal),
            required: goal.required,
        };
        let Self { trials, hints, .. } = self.clone();
        ChallengeView {
            trials,
            most_trials: self.most_trials(),
            hints,
            goals: self.goals.iter().map(goal).collect(),
        }
    }

    /// One round of the trials that judge some admitted attempts.
    pub(crate) fn batch(&self, attempts: Vec<Scenario>, first_seed: u32, trials: u32) -> Result<Batch> {
        let probes = self.goals.iter().flat_map(Goal::probes).collect();
        Ok(Batch::measuring(self.scenario.model.metrics.clone(), attempts, first_seed, trials, probes)?
            .watching(self.goals.iter().filter_map(Goal::watch).collect()))
    }

    /// The most seeds that one attempt is run on.
    pub fn most_trials(&self) -> u32 {
        let size = self.scenario.usual_size().saturating_mul(self.scenario.settings.ticks() as usize);
        let affordable = (MOST_WORK / size.max(1)).clamp(200, 1000) as u32;
        self.goals.iter().map(|goal| 2 * goal.fewest_seeds()).fold(affordable.max(self.trials), u32::max)
    }

    /// How many seeds an attempt has had when it is next judged. The second look can settle one that never fails.
    pub(crate) fn next_look(&self, seeds: u32) -> u32 {
        let flawless = self.goals.iter().map(Goal::fewest_seeds).max().unwrap_or(0);
        let next = match seeds {
            0 => self.trials,
            _ if seeds < flawless => flawless,
            _ => seeds + seeds.div_ceil(2),
        };
        next.min(self.most_trials())
    }

    /// In percent, if just these goals are met.
    pub(crate) fn percent(&self, is_met: impl Fn(usize) -> bool) -> f64 {
        let (met, missed): (Vec<_>, Vec<_>) =
            self.goals.iter().enumerate().partition(|(index, _)| is_met(*index));
        let earned: f64 = met.iter().map(|(_, goal)| self.worth(goal)).sum();
        if missed.iter().any(|(_, goal)| goal.required) { 0.0 } else { (earned * 10.0).round() / 10.0 + 0.0 }
    }
}
