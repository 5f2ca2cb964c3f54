//! What is declared in Rust, for the page to build its controls and lists from.

use crate::{Js, list_to_js, sentence, to_js};
use charts::Theme;
use lab::Scenario;
use lab::lesson::{self, Lesson, LessonView};
use lab::link::Link;
use posh::Word;
use serde::Serialize;
use sim::view::Tone;
use sim::{Setting, WORLDS};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct WorldInfo {
    name: &'static str,
    title: &'static str,
    species: Vec<SpeciesInfo>,
    settings: Vec<Setting>,
    presets: Vec<PresetInfo>,
    plots: Vec<Named>,
    metrics: Vec<Named>,
    headline: &'static str,
    words: Vec<Word>,
}

#[derive(Serialize, Tsify)]
pub struct SpeciesInfo {
    key: &'static str,
    plan_key: String,
    plan: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct PresetInfo {
    name: &'static str,
    title: &'static str,
    watch: &'static str,
    to_try: &'static str,
    link: String,
}

#[derive(Serialize, Tsify)]
pub struct Named {
    key: &'static str,
    title: &'static str,
}

#[wasm_bindgen]
pub fn worlds() -> Js<Vec<Ts<WorldInfo>>> {
    list_to_js(WORLDS.iter().map(|model| {
        let (about, scenario) = (&model.about, Scenario::new(model));
        let species = about.species.iter().enumerate();
        let presets =
            about.presets.iter().map(|&sim::declare::Preset { name, title, watch, to_try, .. }| PresetInfo {
                name,
                title,
                watch,
                to_try,
                link: Link::from(Scenario::named(name).unwrap_or_default()).fragment(),
            });
        WorldInfo {
            name: about.name,
            title: about.title,
            species: species
                .map(|(i, it)| SpeciesInfo { key: it.key, plan_key: scenario.plan_key(i), plan: it.plan })
                .collect(),
            settings: about.settings.iter().map(|&&setting| setting).collect(),
            presets: presets.collect(),
            plots: about.plots.iter().map(|plot| Named { key: plot.key, title: plot.title }).collect(),
            metrics: model
                .metrics
                .iter()
                .map(|metric| Named { key: metric.key, title: metric.label })
                .collect(),
            headline: about.headline,
            words: model.vocabulary.words(&["X"]),
        }
    }))
}

#[derive(Serialize, Tsify)]
pub struct Constants {
    token_classes: Vec<&'static str>,
    sprite_floats: usize,
    /// Name, title and default number of trials.
    studies: Vec<(&'static str, &'static str, u32)>,
    lessons: Vec<&'static str>,
    challenges: Vec<&'static str>,
    lesson_template: &'static str,
}

#[wasm_bindgen]
pub fn constants() -> Js<Ts<Constants>> {
    let names = |lessons: &[(&'static str, &str)]| lessons.iter().map(|(name, _)| *name).collect();
    to_js(Constants {
        token_classes: posh::assist::CLASSES.into(),
        sprite_floats: lab::live::SPRITE_FLOATS,
        studies: lab::experiment::STUDIES.into(),
        lessons: names(lesson::LESSONS),
        challenges: names(lesson::CHALLENGES),
        lesson_template: lesson::TEMPLATE,
    })
}

#[derive(Serialize, Tsify)]
pub struct Colour {
    tone: Tone,
    css: String,
}

/// In the order by which sprites number them.
#[wasm_bindgen]
pub fn palette(is_dark: bool) -> Js<Vec<Ts<Colour>>> {
    list_to_js(Tone::ALL.map(|tone| {
        let plotters::style::RGBColor(red, green, blue) =
            if is_dark { Theme::Dark } else { Theme::Light }.colour(tone);
        Colour { tone, css: format!("rgb({red} {green} {blue})") }
    }))
}

/// Takes a built-in lesson's name, or a lesson's text.
#[wasm_bindgen]
pub fn read_lesson(source: &str) -> Js<Ts<LessonView>> {
    to_js(Lesson::read(source).map_err(sentence)?.view())
}

#[wasm_bindgen]
pub fn lesson_text(name: &str) -> Option<String> {
    lesson::built_in(name).map(String::from)
}
