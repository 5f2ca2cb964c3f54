//! A scenario is all that a run starts from: world, settings, texts, arrangement and seed.

use crate::Result;
use crate::change::{Change, Key};
use crate::text::{TextName, plain_text};
use sim::declare::Preset;
use sim::{Model, Settings, Touch, worlds};
use source::shorten;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// With all that the behaviours declare.
    pub model: Arc<Model>,
    pub settings: Settings,
    pub seed: u32,
    /// They need not pass their checks.
    pub texts: BTreeMap<TextName, Arc<str>>,
    pub arrangement: Arc<[Touch]>,
    pub title: String,
}

pub fn presets() -> impl Iterator<Item = (&'static Arc<Model>, &'static Preset)> {
    worlds().flat_map(|model| model.about.presets.iter().map(move |preset| (model, preset)))
}

impl Default for Scenario {
    fn default() -> Self {
        Self::new(worlds().next().expect("there is a world"))
    }
}

impl Scenario {
    /// The world that the model began as, with its defaults.
    pub fn new(model: &Arc<Model>) -> Self {
        let model = model.origin().clone();
        Self {
            settings: model.default_settings(),
            seed: 1,
            texts: TextName::all(&model).map(|name| (name, name.default_text(&model))).collect(),
            model,
            arrangement: Arc::default(),
            title: String::new(),
        }
    }

    /// A world of a user's own, whose species do nothing yet.
    pub fn of_world(text: &str) -> Self {
        Self::blank().with([&Change::Text(TextName::World, plain_text(text).into())])
    }

    pub(crate) fn blank() -> Self {
        Self::named(sim::BLANK).expect("it is in the library")
    }

    /// A world or a preset.
    pub fn named(name: &str) -> Result<Self> {
        let Some((model, preset)) = presets().find(|(_, it)| it.name.eq_ignore_ascii_case(name.trim()))
        else {
            let names: Vec<&str> = presets().map(|(_, preset)| preset.name.as_str()).collect();
            let advice = match source::closest(name, names.iter().copied()) {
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
        // This spares checking the behaviours of every preset.
        let could_be =
            |preset: &&Preset| preset.texts().all(|text| self.texts.values().any(|own| **own == *text));
        self.model
            .about
            .presets
            .iter()
            .filter(could_be)
            .find(|preset| Self::of_preset(&self.model, preset).is_ok_and(is_this))
    }

    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Seed(seed) => self.seed = *seed,
            Change::Title(title) => self.title.clone_from(title),
            Change::Setting(key, value) => self.settings.set(key, *value),
            Change::Text(TextName::World, _) if self.has(change) => {}
            Change::Text(TextName::World, text) => self.rewrite(text),
            Change::Text(name, text) => {
                let old = self.texts.insert(*name, text.clone());
                if let (TextName::Behaviours(species), true) = (name, old.as_ref() != Some(text)) {
                    self.model = self.model.with_behaviours(*species, text);
                    self.settings.redeclare(self.model.settings.clone());
                }
            }
            Change::Arrangement(touches) => self.arrangement = touches.clone(),
            Change::Touch(_) => {}
        }
    }

    /// The changes are made in order, so a setting must follow the behaviours that declare it.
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
            Key::Text(name) => Change::Text(name, self.texts.get(&name).cloned().unwrap_or_default()),
            Key::Arrangement => Change::Arrangement(self.arrangement.clone()),
        }
    }

    /// Whether a change is in place already.
    pub fn has(&self, change: &Change) -> bool {
        self.get(change.key()) == *change
    }

    /// What turns `base`, in the same world, into this. The world's text and the behaviours come before the
    /// settings, and plans after. A world's text with errors follows the last one that had none.
    pub fn changes_from(&self, base: &Self) -> Vec<Change> {
        let settings = self.settings.keys().map(|(key, _)| Key::Setting(key));
        let (plans, declaring): (Vec<_>, Vec<_>) = self.texts.keys().partition(|name| name.is_plan());
        let keys = [Key::Seed, Key::Title]
            .into_iter()
            .chain(declaring.into_iter().map(Key::Text))
            .chain(settings)
            .chain([Key::Arrangement])
            .chain(plans.into_iter().map(Key::Text));
        let (mut reached, mut changes) = (base.clone(), vec![]);
        let sound = self.sound_rules().filter(|it| !self.has(it) && Some(it) != base.sound_rules().as_ref());
        for change in sound.into_iter().chain(keys.map(|key| self.get(key))) {
            if !reached.has(&change) {
                reached.apply(&change);
                changes.push(change);
            }
        }
        changes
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
}
