//! What a student may change and may not use, and so what of their work counts.

use posh::Plan;
use scenario::{Key, Result, Scenario, Setup, TextName};
use script::Analysis;
use sim::Digest;
use std::sync::Arc;

/// For one creature's turn, so that one submission cannot hold up a class.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// "challenge".
    pub noun: &'static str,
    pub tests: usize,
    pub steps: f64,
}

#[derive(Clone, Debug)]
pub struct Admission {
    start: Scenario,
    pub may_change: Vec<Key>,
    pub barred: Vec<String>,
    limits: Limits,
}

#[derive(Debug, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct AdmissionView {
    pub may_change: Vec<String>,
    pub barred: Vec<String>,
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

impl Admitted {
    pub(crate) fn remark_on_ignored(&self) -> Option<String> {
        (!self.ignored.is_empty()).then(|| format!("Ignored changes to {}.", self.ignored.join(", ")))
    }

    /// Equal for plans that differ only in labels, comments, layout or the order of their definitions, and for
    /// behaviours that differ only in those first three or in their own names.
    pub fn fingerprint(&self) -> Option<String> {
        let Self { own_plans, own_behaviours, .. } = self;
        let mut digest = Digest::default();
        for word in own_plans.iter().flat_map(|plan| plan.program.fingerprint()) {
            digest.word(word);
        }
        for word in own_behaviours.iter().flat_map(|behaviours| behaviours.fingerprint()) {
            digest.text(&word).text(" ");
        }
        // The prefix keeps a spreadsheet from reading `12e34567` as a number.
        (own_plans.len() + own_behaviours.len() > 0).then(|| format!("p-{}", &digest.to_string()[..8]))
    }
}

impl Admission {
    pub fn new(scenario: &Scenario, keys: &[String], barred: Vec<String>, limits: Limits) -> Result<Self> {
        let mut may_change = Vec::new();
        for key in keys {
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
        Ok(Self { start: scenario.clone(), may_change, barred, limits })
    }

    pub fn view(&self) -> AdmissionView {
        let may_change = self.may_change.iter().map(|key| key.written(&self.start.model)).collect();
        AdmissionView { may_change, barred: self.barred.clone() }
    }

    /// Whoever may write behaviours may also set their settings.
    pub fn permits(&self, key: &Key) -> bool {
        let owner = key.owner(&self.start.model).map(Key::Text);
        self.may_change.contains(key) || owner.is_some_and(|owner| self.may_change.contains(&owner))
    }

    /// Takes from an attempt the permitted changes and nothing else, or says why it cannot run.
    pub fn admit(&self, attempt: &Scenario) -> Result<Admitted> {
        if attempt.model != self.start.model {
            return Err(format!(
                "It is in the {} world, not the {} world.",
                attempt.model.about.name, self.start.model.about.name
            ));
        }
        let (mut scenario, mut ignored) = (self.start.clone(), vec![]);
        // Whatever the attempt has made of the world, its species are matched with the lesson's.
        let rules = self.start.sound_rules().filter(|rules| !attempt.has(rules));
        ignored.extend(rules.iter().map(|rules| rules.key().written(&scenario.model)));
        let attempt = &attempt.with(&rules);
        for change in attempt.changes_from(&self.start) {
            if self.permits(&change.key()) {
                scenario.apply(&change);
            } else if change.key().is_condition() {
                ignored.push(change.key().written(&scenario.model));
            }
        }
        // The student's plan may be broken only for want of them.
        let leaves_out_behaviours = attempt.changes_from(&scenario).iter().any(|it| {
            matches!(it.key(), Key::Text(TextName::Behaviours(of)) if self.permits(&Key::Text(TextName::Plan(of))))
        });
        let aside = leaves_out_behaviours
            .then(|| format!(" This {} does not take your behaviours.", self.limits.noun));
        let plans = Setup::new(&scenario).map_err(|fault| fault + &aside.unwrap_or_default())?.plans;
        let (mut own_plans, mut own_behaviours) = (vec![], vec![]);
        for (species, (plan, repertoire)) in plans.into_iter().zip(&scenario.model.repertoires).enumerate() {
            let behaviours = Some(&repertoire.behaviours)
                .filter(|_| self.permits(&Key::Text(TextName::Behaviours(species))));
            if let Some(behaviours) = behaviours {
                self.admit_behaviours(behaviours)?;
                if behaviours.is_active() {
                    own_behaviours.push(behaviours.clone());
                }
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
        let Limits { noun, tests: most, .. } = self.limits;
        let declared = || own.iter().map(|it| &it.outline);
        let is_own_sense = |name| declared().flat_map(|it| &it.members.senses).any(|it| it.name == name);
        let is_own_action = |name| declared().flat_map(|it| &it.members.actions).any(|it| it.name == name);
        let senses = plan.outline.senses_used().filter(|&name| !is_own_sense(name));
        let actions = plan.outline.actions_used().filter(|&name| !is_own_action(name));
        if let Some(name) = self.first_barred(senses.chain(actions)) {
            return Err(format!("The plan uses `{name}`, which this {noun} bars."));
        }
        match plan.program.worst_cost() {
            tests if tests <= most => Ok(()),
            tests => Err(format!(
                "The plan can read {tests} tests, over a {noun}'s limit of {most} tests a tick. Each drive, step and goal counts as one."
            )),
        }
    }

    fn admit_behaviours(&self, behaviours: &Analysis) -> Result<()> {
        let Limits { noun, steps: most, .. } = self.limits;
        if let Some(name) = self.first_barred(behaviours.outline.names_used.iter().map(String::as_str)) {
            return Err(format!("The behaviours use `{name}`, which this {noun} bars."));
        }
        match behaviours.program.as_ref().map_or(0.0, |program| program.most_steps) {
            steps if steps <= most => Ok(()),
            f64::INFINITY => Err(format!(
                "In a {noun}, the length of each `range` must be a plain number or one of your settings."
            )),
            steps => Err(format!(
                "The behaviours can take {steps} steps in a turn, over a {noun}'s limit of {most}."
            )),
        }
    }
}

/// A name, or a prefix that ends in `*`.
fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |prefix| name.starts_with(prefix))
}
