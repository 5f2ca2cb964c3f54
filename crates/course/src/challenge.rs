//! A challenge: what a student may change, what they may not use, and the goals.

use crate::goal::Goal;
use experiment::Batch;
use posh::Plan;
use scenario::{Key, Result, Scenario, Setup, TextName};
use script::Analysis;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MOST_GOALS: usize = 20;
/// So that one submission cannot hold up the marking of a class.
const MOST_TESTS: usize = 300;
const MOST_STEPS: f64 = 3000.0;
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
    pub(crate) may_change: Vec<Key>,
    barred: Vec<String>,
    /// The fewest seeds that an attempt is run on.
    pub trials: u32,
    hints: Vec<String>,
    pub(crate) goals: Vec<Goal>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ChallengeView {
    pub may_change: Vec<String>,
    pub barred: Vec<String>,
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

/// The part of an attempt that counts.
pub struct Admitted {
    pub scenario: Scenario,
    /// Keys that the attempt changed without leave.
    pub ignored: Vec<String>,
    /// The plans and behaviours that the student was free to write.
    pub own_plans: Vec<Arc<Plan>>,
    pub own_behaviours: Vec<Arc<Analysis>>,
}

impl Challenge {
    pub(crate) fn new(terms: Terms, scenario: &Scenario) -> Result<Self> {
        let Terms { may_change: keys, barred, trials, hints, goals } = terms;
        let mut may_change = Vec::new();
        for key in &keys {
            may_change.extend(Key::parse(&scenario.model, key)?);
        }
        let fixed = [Key::Seed, Key::Title, Key::ticks(), Key::Arrangement, Key::Text(TextName::World)];
        if let Some(key) = may_change.iter().find(|key| fixed.contains(key)) {
            let key = key.written(&scenario.model);
            return Err(format!("`{key}` cannot be left to the student: the marking depends on it."));
        }
        for &name in scenario.texts.keys().filter(|&&name| !may_change.contains(&Key::Text(name))) {
            // A fixed plan may name senses and actions that the student is to write.
            let is_to_be_completed = matches!(name, TextName::Plan(species) if may_change.contains(&Key::Text(TextName::Behaviours(species))));
            let mut diagnostics = scenario.diagnostics(name);
            diagnostics.retain(|it| !(is_to_be_completed && it.missing.is_some()));
            scenario
                .refuse_errors(name, &diagnostics)
                .map_err(|fault| format!("{fault} The student may not change it."))?;
        }
        let words: Vec<_> =
            scenario.model.repertoires.iter().flat_map(|it| it.vocabulary.words(&["X"])).collect();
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
        challenge.batch(vec![scenario.clone()], scenario.seed, trials).map(|_| challenge)
    }

    /// Whoever may write behaviours may also set their settings.
    pub(crate) fn permits(&self, key: &Key) -> bool {
        let owner = key.owner(&self.scenario.model).map(Key::Text);
        self.may_change.contains(key) || owner.is_some_and(|owner| self.may_change.contains(&owner))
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
        let Self { barred, trials, hints, .. } = self.clone();
        let may_change = self.may_change.iter().map(|key| key.written(&self.scenario.model)).collect();
        ChallengeView {
            may_change,
            barred,
            trials,
            most_trials: self.most_trials(),
            hints,
            goals: self.goals.iter().map(goal).collect(),
        }
    }

    /// Takes from an attempt the permitted changes and nothing else, or says why it cannot run.
    pub(crate) fn admit(&self, attempt: &Scenario) -> Result<Admitted> {
        if attempt.model != self.scenario.model {
            return Err(format!(
                "It is in the {} world, not the {} world.",
                attempt.model.about.name, self.scenario.model.about.name
            ));
        }
        let (mut scenario, mut ignored) = (self.scenario.clone(), vec![]);
        // Whatever the attempt has made of the world, its species are matched with the challenge's.
        let rules = self.scenario.sound_rules().filter(|rules| !attempt.has(rules));
        ignored.extend(rules.iter().map(|rules| rules.key().written(&scenario.model)));
        let attempt = &attempt.with(&rules);
        for change in attempt.changes_from(&self.scenario) {
            if self.permits(&change.key()) {
                scenario.apply(&change);
            } else if change.key().is_condition() {
                ignored.push(change.key().written(&scenario.model));
            }
        }
        let leaves_out_behaviours = attempt.changes_from(&scenario).iter().any(|it| it.key().is_behaviours());
        let aside = if leaves_out_behaviours { " This challenge does not take your behaviours." } else { "" };
        let plans = Setup::new(&scenario).map_err(|fault| fault + aside)?.plans;
        let (mut own_plans, mut own_behaviours) = (vec![], vec![]);
        for (species, (plan, repertoire)) in plans.into_iter().zip(&scenario.model.repertoires).enumerate() {
            let behaviours = Some(&repertoire.behaviours)
                .filter(|_| self.permits(&Key::Text(TextName::Behaviours(species))));
            if let Some(behaviours) = behaviours {
                self.admit_behaviours(behaviours)?;
                own_behaviours.extend(behaviours.is_active().then(|| behaviours.clone()));
            }
            if self.permits(&Key::Text(TextName::Plan(species))) {
                self.admit_plan(&plan, behaviours.map(Arc::as_ref))?;
                own_plans.push(plan);
            }
        }
        Ok(Admitted { scenario, ignored, own_plans, own_behaviours })
    }

    fn first_barred<'a>(&self, mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        names.find(|name| self.barred.iter().any(|pattern| matches(pattern, name)))
    }

    /// A sense or action of the student's own is theirs to use, whatever it is called.
    fn admit_plan(&self, plan: &Plan, own: Option<&Analysis>) -> Result<()> {
        let declared = || own.iter().map(|it| &it.outline);
        let is_own_sense = |name| declared().flat_map(|it| &it.members.senses).any(|it| it.name == name);
        let is_own_action = |name| declared().flat_map(|it| &it.members.actions).any(|it| it.name == name);
        let senses = plan.outline.senses_used().filter(|&name| !is_own_sense(name));
        let actions = plan.outline.actions_used().filter(|&name| !is_own_action(name));
        if let Some(name) = self.first_barred(senses.chain(actions)) {
            return Err(format!("The plan uses `{name}`, which this challenge bars."));
        }
        match plan.program.worst_cost() {
            ..=MOST_TESTS => Ok(()),
            _ => Err(format!("The plan is over a challenge's limit of {MOST_TESTS} tests a tick.")),
        }
    }

    fn admit_behaviours(&self, behaviours: &Analysis) -> Result<()> {
        if let Some(name) = self.first_barred(behaviours.outline.names_used.iter().map(String::as_str)) {
            return Err(format!("The behaviours use `{name}`, which this challenge bars."));
        }
        match behaviours.program.as_ref().map_or(0.0, |program| program.most_steps) {
            ..=MOST_STEPS => Ok(()),
            f64::INFINITY => Err(
                "In a challenge, the length of each `range` must be a plain number or one of your settings."
                    .into(),
            ),
            steps => Err(format!(
                "The behaviours can take {steps} steps in a turn, over a challenge's limit of {MOST_STEPS}."
            )),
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

/// A name, or a prefix that ends in `*`.
fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |prefix| name.starts_with(prefix))
}
