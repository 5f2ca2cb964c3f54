//! What is declared in Rust, for the page to build its controls and lists from.

use crate::language::Language;
use crate::{Js, list_to_js, sentence, to_js};
use course::{Lesson, LessonView};
use live::view;
use report::Theme;
use scenario::link;
use scenario::{Key, TextName};
use serde::Serialize;
use sim::looks::{Cue, Field, Kind, Pose, Want};
use sim::view::{Sketch, Tone};
use sim::{Model, Setting};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct WorldInfo {
    name: String,
    title: String,
    summary: String,
    /// Of a world that is written in Rust.
    sketch: Option<Sketch>,
    texts: Vec<TextInfo>,
    /// The species, and then the things.
    kinds: Vec<Kind>,
    species_count: usize,
    fields: Vec<Field>,
    wants: Vec<Want>,
    cues: Vec<(Cue, String)>,
    wraps: bool,
    presets: Vec<PresetInfo>,
    headline: String,
}

/// What a world and its species' behaviours declare between them.
#[derive(Serialize, Tsify)]
pub struct Declared {
    settings: Vec<Setting>,
    /// Each key that overrides a setting for one scope, with that setting's key.
    overrides: Vec<(String, String)>,
    /// Each setting that behaviours declare, with the key of their text.
    owners: Vec<(String, String)>,
    plots: Vec<PlotInfo>,
    /// The key and label of each thing that a trial measures.
    measures: Vec<(String, String)>,
}

impl Declared {
    pub(crate) fn of(model: &Model) -> Self {
        let settings = model.default_settings();
        let overrides = settings.keys().filter(|(key, setting)| *key != setting.key);
        let owner =
            |it: &Setting| Some((it.key.clone(), Key::Setting(it.key.clone()).owner(model)?.key(model)));
        let plots = model.plots.iter().enumerate().map(|(index, plot)| PlotInfo {
            key: plot.key.clone(),
            title: plot.title.clone(),
            is_worlds: index < model.about.plots.len() && !plot.is_spare,
            is_written: plot.is_written,
        });
        Self {
            settings: model.settings.to_vec(),
            overrides: overrides.map(|(key, setting)| (key, setting.key.clone())).collect(),
            owners: model.settings.iter().filter_map(owner).collect(),
            plots: plots.collect(),
            measures: experiment::measures(&model.metrics),
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct TextInfo {
    key: String,
    language: Language,
    /// "ants' plan".
    noun: String,
    /// The world's own text has neither.
    species: Option<usize>,
    species_key: Option<String>,
    default: String,
}

#[derive(Serialize, Tsify)]
pub struct PresetInfo {
    name: String,
    title: String,
    watch: String,
    to_try: String,
    link: String,
}

#[derive(Serialize, Tsify)]
pub struct PlotInfo {
    key: String,
    title: String,
    is_worlds: bool,
    is_written: bool,
}

/// Every world as it comes. Checking them all takes a while, so it is not for the first frame.
#[wasm_bindgen]
pub fn worlds() -> Js<Vec<Ts<WorldInfo>>> {
    list_to_js(sim::worlds().map(|model| WorldInfo::of(model)))
}

impl WorldInfo {
    pub(crate) fn of(model: &Model) -> Self {
        let about = &model.about;
        let texts = TextName::all(model).map(|name| TextInfo {
            key: name.key(model),
            language: Language::of(name),
            noun: name.noun(model),
            species: name.species(),
            species_key: name.species().map(|species| about.species[species].key.clone()),
            default: name.default_text(model).to_string(),
        });
        let presets =
            about.presets.iter().filter(|preset| preset.name != sim::BLANK).map(|preset| PresetInfo {
                name: preset.name.clone(),
                title: preset.title.clone(),
                watch: preset.watch.clone(),
                to_try: preset.to_try.clone(),
                link: format!("#world={}", preset.name),
            });
        Self {
            name: about.name.clone(),
            title: about.title.clone(),
            summary: about.summary.clone(),
            sketch: about.sketch.clone(),
            texts: texts.collect(),
            kinds: about.kinds().cloned().collect(),
            species_count: about.species.len(),
            fields: about.fields.clone(),
            wants: about.wants.clone(),
            cues: about.cues.iter().map(|(cue, word)| (*cue, word.to_string())).collect(),
            wraps: about.wraps,
            presets: presets.collect(),
            headline: about.headline.clone(),
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Constants {
    token_classes: Vec<&'static str>,
    world_size: f64,
    sprite_floats: usize,
    few: usize,
    brush: f64,
    /// The name of the world that a user's own start from.
    blank: &'static str,
    /// In the order by which sprites number them.
    poses: Vec<Pose>,
    ethogram: &'static str,
    panels: Vec<&'static str>,
    usual_panels: Vec<&'static str>,
    longest_title: usize,
    most_text_bytes: usize,
    most_kept_bytes: usize,
    sweep_trials: u32,
    search_trials: u32,
    confidence: f64,
    /// Name, title and default number of trials.
    studies: Vec<(&'static str, &'static str, u32)>,
    lessons: Vec<&'static str>,
    challenges: Vec<&'static str>,
    tournaments: Vec<&'static str>,
    lesson_template: &'static str,
}

#[wasm_bindgen]
pub fn constants() -> Js<Ts<Constants>> {
    let names = |lessons: &[(&'static str, &str)]| lessons.iter().map(|(name, _)| *name).collect();
    to_js(Constants {
        token_classes: source::CLASSES.into(),
        world_size: sim::space::SIZE,
        sprite_floats: view::SPRITE_FLOATS,
        few: view::FEW,
        brush: sim::BRUSH,
        blank: sim::BLANK,
        poses: Pose::ALL.into(),
        ethogram: view::ETHOGRAM,
        panels: link::PANELS.into(),
        usual_panels: link::USUAL_PANELS.into(),
        longest_title: scenario::LONGEST_TITLE,
        most_text_bytes: source::MAX_TEXT_BYTES,
        most_kept_bytes: source::MAX_KEPT_BYTES,
        sweep_trials: experiment::SWEEP_TRIALS,
        search_trials: experiment::SEARCH_TRIALS,
        confidence: experiment::ReportOptions::default().confidence,
        studies: experiment::STUDIES.into(),
        lessons: names(course::LESSONS),
        challenges: names(course::CHALLENGES),
        tournaments: names(course::TOURNAMENTS),
        lesson_template: course::TEMPLATE,
    })
}

/// Reads a number of trials as strictly as the command line does.
#[wasm_bindgen]
pub fn read_trials(text: &str) -> Js<u32> {
    sim::settings::parse_whole("trials", text, [1, experiment::MAX_TRIALS as u32]).map_err(sentence)
}

#[derive(Serialize, Tsify)]
pub struct Colour {
    tone: Tone,
    css: String,
}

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
    course::built_in(name).map(String::from)
}
