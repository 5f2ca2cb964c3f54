//! What the editor and the settings show.

use crate::breakpoints::element_keys;
use crate::live::Live;
use crate::paint::paints;
use posh::{Diagnostic, Outline};
use scenario::TextName;
use serde::Serialize;
use sim::view::Tone;
use std::sync::Arc;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ScenarioView {
    pub world: String,
    pub title: String,
    /// Of what is running at the present tick.
    pub summary: String,
    /// Of every change in place, as a link or an experiment takes it.
    pub latest_summary: String,
    pub seed: u32,
    /// Every key, overrides included, with its value.
    pub values: Vec<(String, String)>,
    /// The keys of the settings that have no effect, each with what stops it.
    pub idle: Vec<(String, String)>,
    /// The keys of the texts that have errors, and so are not running.
    pub broken: Vec<String>,
    pub preset: Option<String>,
    /// The ticks at which the run was edited.
    pub edit_ticks: Vec<u32>,
    /// The ticks at which it was touched.
    pub touch_ticks: Vec<u32>,
    /// In words, if there is one.
    pub arrangement: Option<String>,
}

/// A running plan, with a colour and a breakpoint key for each of its entries.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PlanView {
    pub outline: Outline,
    pub tones: Vec<Tone>,
    pub keys: Vec<String>,
    /// Whether it is the default, running in place of a text that has never passed its checks.
    pub is_stand_in: bool,
}

pub fn scenario(live: &Live) -> ScenarioView {
    let (timeline, model) = (live.timeline(), live.timeline().model());
    let running = &timeline.setup().scenario;
    let shown = running.with(&live.pending.changes());
    let broken = live.pending.texts.iter().filter(|(_, typed)| typed.analysis.plan.is_none());
    ScenarioView {
        world: model.about.name.clone(),
        summary: running.summary(),
        latest_summary: live.latest().summary(),
        seed: shown.seed,
        values: shown.settings.keys().map(|(key, _)| (key.clone(), shown.settings.text(&key))).collect(),
        idle: shown
            .settings
            .keys()
            .filter_map(|(key, _)| Some((key.clone(), shown.settings.idleness(&key)?)))
            .collect(),
        broken: broken.map(|(name, _)| name.key(model)).collect(),
        preset: shown.preset().map(|preset| preset.name.clone()),
        edit_ticks: timeline.edit_ticks().collect(),
        touch_ticks: timeline.replay().log().touches(0).map(|(tick, _)| tick).collect(),
        arrangement: (!shown.arrangement.is_empty()).then(|| shown.describe_arrangement()),
        title: shown.title,
    }
}

/// What is being typed, or else what is running at the present tick. Says which.
pub fn text(live: &Live, name: TextName) -> (Arc<str>, bool) {
    let typed = live.pending.texts.get(&name).map(|typed| &typed.text);
    (typed.unwrap_or(&live.timeline().setup().scenario.texts[&name]).clone(), typed.is_none())
}

pub fn diagnostics(live: &Live, name: TextName) -> Vec<Diagnostic> {
    let scenario = &live.timeline().setup().scenario;
    match live.pending.texts.get(&name) {
        Some(typed) => typed.analysis.diagnostics.clone(),
        None => scenario.analyse(&scenario.texts[&name]).diagnostics,
    }
}

pub fn plan(live: &Live, species: usize) -> PlanView {
    let plan = &live.timeline().setup().plans[species];
    PlanView {
        keys: element_keys(species, &plan.outline),
        outline: plan.outline.clone(),
        tones: paints(plan, live.timeline().model()).iter().map(|paint| paint.tone).collect(),
        is_stand_in: live.pending.texts.get(&TextName::Plan(species)).is_some_and(|typed| typed.never_ran),
    }
}
