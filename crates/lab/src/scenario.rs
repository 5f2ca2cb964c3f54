//! A scenario is all that a run depends on: world, settings, plans and seed.

use crate::Result;
use crate::file::plain_text;
use posh::{Analysis, Diagnostic, Plan};
use serde::{Deserialize, Serialize};
use sim::declare::Preset;
use sim::settings::shorten;
use sim::{Model, Setting, Settings, Simulation, WORLDS};
use std::sync::Arc;

const SEED: Setting = Setting::whole("seed", "Seed", 1, [0, u32::MAX]);
const LONGEST_TITLE: usize = 200;
/// Creatures × the tests that each may read in a tick. It keeps one tick well under a second.
const MOST_TESTS_A_TICK: usize = 50_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub settings: Settings,
    pub seed: u32,
    /// One text for each species. It need not parse.
    pub plans: Vec<Arc<str>>,
    pub title: String,
}

/// A change made to a run after `tick` ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub tick: u32,
    pub key: String,
    pub value: String,
}

pub fn presets() -> impl Iterator<Item = (&'static Model, &'static Preset)> {
    WORLDS.iter().flat_map(|model| model.about.presets.iter().map(move |preset| (model, preset)))
}

pub fn find_world(name: &str) -> Result<&'static Model> {
    Scenario::named(name).map(|scenario| scenario.model())
}

impl Default for Scenario {
    fn default() -> Self {
        Self::new(&WORLDS[0])
    }
}

impl Scenario {
    pub fn new(model: &'static Model) -> Self {
        let plans = model.about.species.iter().map(|species| species.plan.into()).collect();
        Self { settings: Settings::new(model), seed: SEED.default as u32, plans, title: String::new() }
    }

    /// A world or a preset.
    pub fn named(name: &str) -> Result<Self> {
        let Some((model, preset)) = presets().find(|(_, it)| it.name.eq_ignore_ascii_case(name.trim()))
        else {
            let names: Vec<&str> = presets().map(|(_, preset)| preset.name).collect();
            let advice = match posh::closest(name, names.iter().copied()) {
                Some(near) => format!("Did you mean `{near}`?"),
                None => format!("There are: {}.", names.join(", ")),
            };
            return Err(format!("There is no world or preset called `{}`. {advice}", shorten(name)));
        };
        let mut scenario = Self::new(model);
        for (key, value) in preset.settings {
            scenario.set(key, value)?;
        }
        if let Some(plan) = preset.plan {
            scenario.plans.fill(plan.into());
        }
        Ok(scenario)
    }

    pub fn model(&self) -> &'static Model {
        self.settings.model
    }

    /// The preset that this is, apart from its seed.
    pub fn preset(&self) -> Option<&'static Preset> {
        let is_this = |other: Self| other.settings == self.settings && other.plans == self.plans;
        self.model().about.presets.iter().find(|preset| Self::named(preset.name).is_ok_and(is_this))
    }

    /// `plan`, or `plan.ants` where a world has several species.
    pub fn plan_key(&self, species: usize) -> String {
        match self.model().about.species {
            [_] => "plan".into(),
            several => format!("plan.{}", several[species].key),
        }
    }

    /// The species that a key gives a plan to: all of them for a bare `plan`, none for a setting.
    pub fn species_of(&self, key: &str) -> Result<Vec<usize>> {
        let species = self.model().about.species;
        match key.strip_prefix("plan.") {
            None => Ok(if key == "plan" { (0..species.len()).collect() } else { vec![] }),
            Some(name) => {
                species.iter().position(|it| it.key == name).map(|index| vec![index]).ok_or_else(|| {
                    let known: Vec<&str> = species.iter().map(|it| it.key).collect();
                    format!("This world has no species `{}`. It has {}.", shorten(name), known.join(" and "))
                })
            }
        }
    }

    /// Sets the seed, the title, a plan or a setting.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let key = key.trim().to_lowercase();
        match (key.as_str(), self.species_of(&key)?.as_slice()) {
            ("seed", _) => self.seed = SEED.parse(&key, value)? as u32,
            ("title", _) if value.chars().count() > LONGEST_TITLE => {
                return Err(format!("The title is over the limit of {LONGEST_TITLE} characters."));
            }
            ("title", _) => self.title = value.into(),
            (_, []) => self.settings.set(&key, value)?,
            (_, species) => species.iter().for_each(|&index| self.plans[index] = plain_text(value).into()),
        }
        Ok(())
    }

    /// What [`Self::set`] must be given to turn `base`, in the same world, into this. Plans come last.
    pub fn changes_from(&self, base: &Self) -> Vec<(String, String)> {
        let mut changes = Vec::new();
        if self.seed != base.seed {
            changes.push(("seed".into(), self.seed.to_string()));
        }
        if self.title != base.title {
            changes.push(("title".into(), self.title.clone()));
        }
        let values = self.settings.keys().map(|(key, _)| (self.settings.text(&key), key));
        changes.extend(
            values.filter(|(value, key)| *value != base.settings.text(key)).map(|(value, key)| (key, value)),
        );
        let edited = (0..self.plans.len()).filter(|&species| self.plans[species] != base.plans[species]);
        changes.extend(edited.map(|species| (self.plan_key(species), self.plans[species].to_string())));
        changes
    }

    /// What differs from the world's defaults.
    pub fn changes(&self) -> Vec<(String, String)> {
        self.changes_from(&Self::new(self.model()))
    }

    /// The world and what differs from its defaults, for a caption: "foraging, latch=50, an edited plan".
    pub fn summary(&self) -> String {
        let changes = self.changes().into_iter().filter(|(key, _)| key != "seed" && key != "title");
        let parts = changes.map(|(key, value)| {
            if key.starts_with("plan") { format!("an edited {key}") } else { format!("{key}={value}") }
        });
        [self.model().about.name.to_string()].into_iter().chain(parts).collect::<Vec<_>>().join(", ")
    }

    /// Checks a plan for this world, and for the cost of running it in this many creatures.
    pub fn analyse(&self, text: &str) -> Analysis {
        let mut analysis = posh::analyse(text, Some(&self.model().vocabulary));
        let creatures = self.settings.capacity().unwrap_or(1);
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

    pub fn compile(&self, species: usize) -> Result<Arc<Plan>> {
        let Analysis { plan, diagnostics, .. } = self.analyse(&self.plans[species]);
        plan.map(Arc::new).ok_or_else(|| {
            let (first, whose) = (&diagnostics[0], self.model().about.species[species].key);
            format!("The {whose}' plan has an error on line {}: {}.", first.span.start.line, first.message)
        })
    }

    pub fn setup(&self) -> Result<Setup> {
        self.settings.capacity()?;
        let plans = (0..self.plans.len()).map(|species| self.compile(species)).collect::<Result<_>>()?;
        Ok(Setup { scenario: self.clone(), plans })
    }
}

/// A scenario that has passed its checks, with its plans compiled.
#[derive(Clone, Debug)]
pub struct Setup {
    pub scenario: Scenario,
    pub plans: Vec<Arc<Plan>>,
}

impl Setup {
    pub fn start(&self, seed: u32) -> Box<dyn Simulation> {
        self.scenario.model().start(&self.scenario.settings, seed, &self.plans)
    }

    /// This setup after a change that a running world can take.
    pub fn edited(&self, key: &str, value: &str) -> Result<Self> {
        let mut next = self.clone();
        let species = next.scenario.species_of(key)?;
        if species.is_empty() && !next.scenario.settings.find(key)?.is_live {
            return Err(format!("`{key}` cannot change during a run."));
        }
        next.scenario.set(key, value)?;
        next.scenario.settings.capacity()?;
        for species in species {
            next.plans[species] = next.scenario.compile(species)?;
        }
        Ok(next)
    }

    /// Lets this setup take over a running world.
    pub fn apply_to(&self, simulation: &mut dyn Simulation) {
        simulation.retune(&self.scenario.settings);
        self.plans.iter().enumerate().for_each(|(species, plan)| simulation.set_plan(species, plan.clone()));
    }
}
