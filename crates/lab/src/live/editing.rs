//! Changing a live run, and turning it into a link and back.

use super::breakpoints::element_keys;
use super::{Live, Versions};
use crate::link::{self, Link};
use crate::{Edit, Result, Scenario, Setup};
use posh::{Analysis, Diagnostic, Outline};
use serde::Serialize;
use sim::view::Tone;
use std::sync::Arc;

pub struct Draft {
    text: Arc<str>,
    analysis: Analysis,
}

/// What the controls and the editor should show.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ScenarioView {
    pub world: &'static str,
    pub title: String,
    pub summary: String,
    /// The same with every edit in place, as a link or an experiment takes it.
    pub latest_summary: String,
    pub seed: u32,
    /// Every key, overrides included, with its value.
    pub values: Vec<(String, String)>,
    pub plans: Vec<String>,
    pub preset: Option<&'static str>,
    /// The ticks at which the run was edited.
    pub edit_ticks: Vec<u32>,
}

/// A running plan, with a colour and a breakpoint key for each of its entries.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PlanView {
    pub outline: Outline,
    pub tones: Vec<Tone>,
    pub keys: Vec<String>,
    pub is_default: bool,
}

impl Live {
    /// Opens what it can of a link, and says what it could not. A plan that fails its checks goes to the
    /// editor, while the default runs.
    pub fn open(link: &Link) -> (Self, Vec<String>) {
        let (mut scenario, mut faults) = (link.scenario.clone(), vec![]);
        let defaults = Scenario::new(scenario.model());
        if let Err(fault) = scenario.settings.capacity() {
            faults.push(fault);
            scenario.settings = defaults.settings;
        }
        let mut broken = vec![None; scenario.plans.len()];
        for (species, default) in defaults.plans.into_iter().enumerate() {
            if scenario.compile(species).is_err() {
                broken[species] = Some(std::mem::replace(&mut scenario.plans[species], default));
            }
        }
        let mut versions =
            Versions::new(scenario.setup().expect("default plans run under any permitted settings"));
        for edit in &link.edits {
            match link::replay(versions.last(), edit) {
                Ok(setup) => {
                    for species in setup.scenario.species_of(&edit.key).unwrap_or_default() {
                        broken[species] = (*setup.scenario.plans[species] != edit.value)
                            .then(|| edit.value.as_str().into());
                    }
                    versions.branch(edit.tick, setup);
                }
                Err(fault) => {
                    faults.push(format!("The link's edits stop at tick {}: {fault}", edit.tick));
                    break;
                }
            }
        }
        let mut live = Self::new(versions.first().clone());
        live.versions = versions;
        for (species, text) in broken.into_iter().enumerate() {
            text.inspect(|text| live.type_plan(species, text));
        }
        live.select(link.select);
        live.seek(link.at.unwrap_or(0));
        (live, faults)
    }

    /// Takes the editor's text. It runs after [`Self::commit`], if it passes its checks.
    pub fn type_plan(&mut self, species: usize, text: &str) {
        let scenario = &self.setup().scenario;
        self.drafts[species] = (*scenario.plans[species] != *text)
            .then(|| Draft { text: text.into(), analysis: scenario.analyse(text) });
    }

    pub fn diagnostics(&self, species: usize) -> Vec<Diagnostic> {
        let scenario = &self.setup().scenario;
        match &self.drafts[species] {
            Some(draft) => draft.analysis.diagnostics.clone(),
            None => scenario.analyse(&scenario.plans[species]).diagnostics,
        }
    }

    /// Lets each draft that passes its checks take over, without a reset.
    pub fn commit(&mut self) {
        for species in 0..self.drafts.len() {
            let Some(draft) = self.drafts[species].take_if(|draft| draft.analysis.plan.is_some()) else {
                continue;
            };
            let plan = Arc::new(draft.analysis.plan.unwrap_or_default());
            if plan.runs_like(&self.setup().plans[species]) {
                self.versions.reword(self.tick(), species, &draft.text, &plan);
                self.adopt_version();
            } else {
                let mut setup = self.setup().clone();
                (setup.scenario.plans[species], setup.plans[species]) = (draft.text, plan);
                self.branch(setup);
            }
        }
    }

    /// Changes a setting, the seed or the title. Says whether that took a restart.
    pub fn set(&mut self, key: &str, value: &str) -> Result<bool> {
        let mut scenario = self.setup().scenario.clone();
        scenario.set(key, value)?;
        if scenario == self.setup().scenario {
            return Ok(false);
        }
        if key == "title" {
            self.versions.retitle(&scenario.title);
            self.revision += 1;
        } else if scenario.settings.find(key).is_ok_and(|setting| setting.is_live) {
            self.branch(self.setup().edited(key, value)?);
        } else {
            // Like a reset, this keeps edits that lie ahead of the tick on show.
            let mut latest = self.versions.last().scenario.clone();
            latest.set(key, value)?;
            self.restart(latest.setup()?);
            return Ok(true);
        }
        Ok(false)
    }

    /// An edit in the past replaces the future.
    fn branch(&mut self, setup: Setup) {
        self.goal = None;
        if self.tick() == 0 {
            return self.restart(setup);
        }
        self.versions.branch(self.tick(), setup);
        self.past.cut(&self.now);
        self.adopt_version();
    }

    /// Runs the latest scenario from tick 0.
    pub fn reset(&mut self) {
        self.restart(self.versions.last().clone());
    }

    fn with_drafts(&self, setup: &Setup) -> Scenario {
        let mut scenario = setup.scenario.clone();
        for (text, draft) in scenario.plans.iter_mut().zip(&self.drafts) {
            draft.as_ref().inspect(|draft| *text = draft.text.clone());
        }
        scenario
    }

    /// Every edit in place from tick 0, and whatever is in the editor.
    pub fn latest(&self) -> Scenario {
        self.with_drafts(self.versions.last())
    }

    pub(super) fn latest_setup(&self) -> &Setup {
        self.versions.last()
    }

    /// A link that opens on exactly what is on show.
    pub fn moment(&self) -> Link {
        let (tick, mut edits) = (self.goal.unwrap_or(self.tick()), self.versions.edits());
        let last = edits.last().map_or(tick, |edit| edit.tick.max(tick));
        for (species, draft) in self.drafts.iter().enumerate() {
            let key = self.setup().scenario.plan_key(species);
            edits.extend(draft.as_ref().map(|draft| Edit { tick: last, key, value: draft.text.to_string() }));
        }
        Link { edits, at: Some(tick), select: self.focus.id, ..self.versions.first().scenario.clone().into() }
    }

    pub fn view(&self) -> ScenarioView {
        let scenario = self.with_drafts(self.setup());
        ScenarioView {
            world: self.model().about.name,
            summary: scenario.summary(),
            latest_summary: self.latest().summary(),
            seed: scenario.seed,
            values: scenario
                .settings
                .keys()
                .map(|(key, _)| (key.clone(), scenario.settings.text(&key)))
                .collect(),
            plans: scenario.plans.iter().map(ToString::to_string).collect(),
            preset: scenario.preset().map(|preset| preset.name),
            edit_ticks: self.versions.all()[1..].iter().map(|version| version.tick).collect(),
            title: scenario.title,
        }
    }

    /// The running plan, whose places match the editor's text only while there is no draft.
    pub fn plan_view(&self, species: usize) -> PlanView {
        let outline = self.setup().plans[species].outline.clone();
        let is_default = *self.setup().scenario.plans[species] == *self.model().about.species[species].plan;
        PlanView {
            is_default,
            keys: element_keys(species, &outline),
            outline,
            tones: self.tones[species].clone(),
        }
    }

    pub fn has_draft(&self, species: usize) -> bool {
        self.drafts[species].is_some()
    }
}
