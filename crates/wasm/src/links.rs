//! Links and files, read without starting a run. The page never takes a link apart by itself.

use crate::{Js, sentence, to_js};
use course::opening::{self, Opened};
use course::{Lesson, built_in};
use experiment::Experiment;
use scenario::link::Link;
use scenario::{Change, Scenario, TextName, file};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What a link asks for.
#[derive(Serialize, Tsify)]
pub struct LinkInfo {
    faults: Vec<String>,
    is_blank: bool,
    is_moment: bool,
    /// Whether it holds its lesson's own scenario and no more.
    is_lesson_start: bool,
    /// Its scenario with every edit in place, and any comparison. Links to the same work have the same one.
    scenario: String,
    world: String,
    world_title: String,
    /// The key of the text that the editor shows first.
    first_text: String,
    /// Each of its texts, after its key. The plans come first.
    texts: Vec<(String, String)>,
    title: String,
    /// The title of the preset that it is, or else of its world.
    kind: String,
    /// The settings and seed that differ from that: `latch=50`.
    changes: Vec<String>,
    experiment: Option<Experiment>,
    lesson: Option<String>,
    embed: Option<Vec<&'static str>>,
}

#[wasm_bindgen]
pub fn read_link(text: &str) -> Js<Ts<LinkInfo>> {
    let arrival = opening::read_link(text);
    let (is_blank, link, latest) = (arrival.is_blank(), &arrival.link, arrival.link.latest());
    let lesson = link.lesson.as_deref().and_then(|source| Lesson::read(source).ok());
    let is_plain =
        link.at.is_none() && link.select.is_none() && link.experiment.is_none() && link.compare.is_none();
    let (preset, model) = (latest.preset(), &latest.model);
    let is_listed = |change: &Change| {
        matches!(change, Change::Seed(_)) || preset.is_none() && matches!(change, Change::Setting(..))
    };
    let changes = latest.changes().into_iter().filter(is_listed).map(|change| change.written(model));
    let arrangement = (!latest.arrangement.is_empty()).then(|| "arranged by hand".into());
    to_js(LinkInfo {
        is_blank,
        is_moment: link.at.is_some(),
        is_lesson_start: is_plain && lesson.as_ref().is_some_and(|lesson| lesson.scenario == latest),
        scenario: Link { compare: link.compare.clone(), ..latest.clone().into() }.fragment(),
        world: model.about.name.clone(),
        world_title: model.about.title.clone(),
        first_text: if model.about.name == sim::BLANK {
            TextName::World
        } else {
            TextName::all(model).next().unwrap_or(TextName::World)
        }
        .key(model),
        texts: TextName::all(model).map(|name| (name.key(model), latest.texts[&name].to_string())).collect(),
        title: latest.title.clone(),
        kind: preset.map_or(&model.about.title, |preset| &preset.title).clone(),
        changes: changes.map(|(key, value)| format!("{key}={value}")).chain(arrangement).collect(),
        experiment: link.experiment.as_deref().and_then(|json| Experiment::read(json).ok()),
        // A built-in lesson's whole text is that lesson too.
        lesson: lesson.and_then(|lesson| {
            if built_in(&lesson.id).is_some() { Some(lesson.id) } else { link.lesson.clone() }
        }),
        embed: link.embed.clone(),
        faults: arrival.faults,
    })
}

#[wasm_bindgen]
pub fn recognise(file_name: &str, text: &str) -> Js<Ts<Opened>> {
    to_js(opening::recognise_file(file_name, text).map_err(sentence)?)
}

#[wasm_bindgen]
pub fn link_of_scenario_file(text: &str) -> Js<String> {
    Link::from(file::read(text).map_err(sentence)?).address("").map_err(sentence)
}

#[wasm_bindgen]
pub fn link_of_world_file(text: &str) -> Js<String> {
    Link::from(Scenario::of_world(text)).address("").map_err(sentence)
}

#[wasm_bindgen]
pub fn link_of_lesson(source: String, base: &str) -> Js<String> {
    let scenario: Scenario = Lesson::read(&source).map_err(sentence)?.scenario;
    Link { lesson: Some(source), ..scenario.into() }.address(base).map_err(sentence)
}

#[wasm_bindgen]
pub fn link_of_experiment(scenario: &str, experiment: Ts<Experiment>) -> Js<String> {
    let scenario = opening::read_link(scenario).link.scenario;
    Ok(Link { experiment: Some(experiment.to_rust()?.write(&scenario)), ..scenario.into() }.fragment())
}

/// The address of a page, from any link to it.
#[wasm_bindgen]
pub fn page_address(link: &str) -> String {
    scenario::link::page_address(link).into()
}
