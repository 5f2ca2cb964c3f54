//! What the editor and the settings show.

use crate::breakpoints::element_keys;
use crate::live::Live;
use crate::paint::paints;
use posh::Outline;
use scenario::TextName;
use serde::Serialize;
use sim::view::Tone;
use source::Diagnostic;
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
    /// The keys of those that have not run since they were opened, so that the default runs in their place.
    pub never_ran: Vec<String>,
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
}

pub fn scenario(live: &Live) -> ScenarioView {
    let (timeline, model) = (live.timeline(), live.timeline().model());
    let running = &timeline.setup().scenario;
    let shown = live.as_typed();
    let sliders = running.with(&live.pending.setting);
    let is_waiting = |name: &TextName| {
        live.pending.has_world() || name.species().is_some_and(|it| live.pending.species().contains(&it))
    };
    let broken = TextName::all(model)
        .filter(is_waiting)
        .filter(|name| shown.texts.contains_key(name))
        .filter(|&name| shown.diagnostics(name).first().is_some_and(Diagnostic::is_error));
    ScenarioView {
        world: model.about.name.clone(),
        summary: running.summary(),
        latest_summary: live.latest().summary(),
        seed: shown.seed,
        values: sliders.settings.keys().map(|(key, _)| (key.clone(), sliders.settings.text(&key))).collect(),
        idle: sliders
            .settings
            .keys()
            .filter_map(|(key, _)| Some((key.clone(), sliders.settings.idleness(&key)?)))
            .collect(),
        broken: broken.map(|name| name.key(model)).collect(),
        never_ran: live.pending.never_ran.iter().map(|name| name.key(model)).collect(),
        preset: shown.preset().map(|preset| preset.name.clone()),
        edit_ticks: timeline.edit_ticks().collect(),
        touch_ticks: timeline.replay().log().touches(0).map(|(tick, _)| tick).collect(),
        arrangement: (!shown.arrangement.is_empty()).then(|| shown.describe_arrangement()),
        title: shown.title,
    }
}

/// What is being typed, or else what is running at the present tick. Says which.
pub fn text(live: &Live, name: TextName) -> (Arc<str>, bool) {
    let typed = live.pending.texts.get(&name);
    (typed.unwrap_or(&live.timeline().setup().scenario.texts[&name]).clone(), typed.is_none())
}

/// Of a text as it is being typed, beside the others as they are.
pub fn diagnostics(live: &Live, name: TextName) -> Vec<Diagnostic> {
    let typed = live.as_typed();
    if typed.texts.contains_key(&name) { typed.diagnostics(name) } else { vec![] }
}

pub fn plan(live: &Live, species: usize) -> PlanView {
    let plan = &live.timeline().setup().plans[species];
    PlanView {
        keys: element_keys(species, &plan.outline),
        outline: plan.outline.clone(),
        tones: paints(live.timeline().setup(), species).iter().map(|paint| paint.tone).collect(),
    }
}
