//! A scenario is all that a run starts from: world, settings, texts, arrangement and seed.

use crate::Result;
use crate::change::{Change, Key};
use crate::text::TextName;
use posh::{Analysis, Diagnostic, Plan};
use sim::declare::Preset;
use sim::settings::shorten;
use sim::{Model, Settings, Touch, WORLDS};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Creatures × the tests that each may read in a tick. It keeps one tick well under a second.
const MOST_TESTS_A_TICK: usize = 50_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub model: Arc<Model>,
    pub settings: Settings,
    pub seed: u32,
    /// They need not pass their checks.
    pub texts: BTreeMap<TextName, Arc<str>>,
    pub arrangement: Arc<[Touch]>,
    pub title: String,
}

pub fn presets() -> impl Iterator<Item = (&'static Arc<Model>, &'static Preset)> {
    WORLDS.iter().flat_map(|model| model.about.presets.iter().map(move |preset| (model, preset)))
}

impl Default for Scenario {
    fn default() -> Self {
        Self::new(&WORLDS[0])
    }
}

impl Scenario {
    pub fn new(model: &Arc<Model>) -> Self {
        Self {
            model: model.clone(),
            settings: model.default_settings(),
            seed: 1,
            texts: TextName::all(model).map(|name| (name, name.default_text(model))).collect(),
            arrangement: Arc::default(),
            title: String::new(),
        }
    }

    /// A world or a preset.
    pub fn named(name: &str) -> Result<Self> {
        let Some((model, preset)) = presets().find(|(_, it)| it.name.eq_ignore_ascii_case(name.trim()))
        else {
            let names: Vec<&str> = presets().map(|(_, preset)| preset.name.as_str()).collect();
            let advice = match posh::closest(name, names.iter().copied()) {
                Some(near) => format!("Did you mean `{near}`?"),
                None => format!("There are: {}.", names.join(", ")),
            };
            return Err(format!("There is no world or preset called `{}`. {advice}", shorten(name)));
        };
        Self::of_preset(model, preset)
    }

    pub(crate) fn of_preset(model: &Arc<Model>, preset: &Preset) -> Result<Self> {
        let mut scenario = Self::new(model);
        for (key, value) in &preset.changes {
            scenario.set(key, value)?;
        }
        Ok(scenario)
    }

    /// The preset that this is, apart from its seed and title.
    pub fn preset(&self) -> Option<&Preset> {
        let is_this = |other: Self| other.conditions_from(self).is_empty();
        self.model.about.presets.iter().find(|preset| Self::of_preset(&self.model, preset).is_ok_and(is_this))
    }

    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Seed(seed) => self.seed = *seed,
            Change::Title(title) => self.title.clone_from(title),
            Change::Setting(key, value) => self.settings.set(key, *value),
            Change::Text(name, text) => {
                self.texts.insert(*name, text.clone());
            }
            Change::Arrangement(touches) => self.arrangement = touches.clone(),
            Change::Touch(_) => {}
        }
    }

    pub fn with<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> Self {
        let mut scenario = self.clone();
        changes.into_iter().for_each(|change| scenario.apply(change));
        scenario
    }

    /// Applies a change as a user wrote it.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        Change::parse(&self.model, key, value)?.iter().for_each(|change| self.apply(change));
        Ok(())
    }

    /// The change that would put `key` back to what it is here.
    pub fn get(&self, key: Key) -> Change {
        match key {
            Key::Seed => Change::Seed(self.seed),
            Key::Title => Change::Title(self.title.clone()),
            Key::Setting(key) => Change::Setting(key.clone(), self.settings.value(&key)),
            Key::Text(name) => Change::Text(name, self.texts[&name].clone()),
            Key::Arrangement => Change::Arrangement(self.arrangement.clone()),
        }
    }

    /// Whether a change is in place already.
    pub fn has(&self, change: &Change) -> bool {
        self.get(change.key()) == *change
    }

    /// What turns `base`, in the same world, into this. Texts come last.
    pub fn changes_from(&self, base: &Self) -> Vec<Change> {
        let settings = self.settings.keys().map(|(key, _)| Key::Setting(key));
        let texts = self.texts.keys().copied().map(Key::Text);
        let keys = [Key::Seed, Key::Title].into_iter().chain(settings).chain([Key::Arrangement]).chain(texts);
        keys.map(|key| self.get(key)).filter(|change| !base.has(change)).collect()
    }

    /// The same without the seed and the title.
    pub fn conditions_from(&self, base: &Self) -> Vec<Change> {
        self.changes_from(base).into_iter().filter(|change| change.key().is_condition()).collect()
    }

    /// This as side A of a comparison, with all that it shares with `b`.
    pub fn beside(&self, b: &Self) -> Self {
        self.with(&Key::shared_in_comparison().map(|key| b.get(key)))
    }

    /// What differs from the world's defaults.
    pub fn changes(&self) -> Vec<Change> {
        self.changes_from(&Self::new(&self.model))
    }

    /// The most creatures that the settings can lead to, or the limit that they break.
    pub fn capacity(&self) -> Result<usize> {
        (self.model.about.capacity)(&self.settings, self.founders_added())
    }

    /// Checks a plan for this world, and for the cost of running it in this many creatures.
    pub fn analyse(&self, text: &str) -> Analysis {
        let mut analysis = posh::analyse(text, Some(&self.model.vocabulary));
        let creatures = self.capacity().unwrap_or(1);
        if let Some(plan) =
            analysis.plan.take_if(|plan| plan.program.worst_cost() > MOST_TESTS_A_TICK / creatures)
        {
            let message = format!(
                "With up to {creatures} creatures, this plan is over the limit of 50 million tests a tick"
            );
            let problem = Diagnostic::error(plan.outline.sections[0].span, message);
            analysis.diagnostics.insert(0, problem.hint("Use fewer creatures, drives or steps."));
        }
        analysis
    }

    pub fn compile(&self, name: TextName) -> Result<Arc<Plan>> {
        let Analysis { plan, diagnostics, .. } = self.analyse(&self.texts[&name]);
        plan.map(Arc::new).ok_or_else(|| {
            let (first, whose) = (&diagnostics[0], name.noun(&self.model));
            format!("The {whose} has an error on line {}: {}.", first.span.start.line, first.message)
        })
    }
}
