//! What the editor asks, of a plan or of behaviours in their world.

use crate::language::Language;
use crate::session::Session;
use crate::{Js, list_to_js, to_js};
use live::view::{self, LinesView};
use serde::Serialize;
use source::{CaretHelp, Completions, Diagnostic, Word};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Recipe {
    title: &'static str,
    text: String,
    /// Whether it can join the behaviours as they are, with no name declared twice.
    fits: bool,
}

/// Each of these means a text as it is being typed.
#[wasm_bindgen]
impl Session {
    pub fn diagnostics(&self, key: &str) -> Js<Vec<Ts<Diagnostic>>> {
        list_to_js(view::diagnostics(self.live(), self.text_name(key)?))
    }

    pub fn complete(&self, key: &str, caret: u32) -> Js<Ts<Completions>> {
        let (name, typed) = (self.text_name(key)?, self.live().as_typed());
        let (repertoire, world) =
            (&typed.model.repertoires[name.species()], typed.model.surroundings(name.species()));
        to_js(match Language::of(name) {
            Language::Plan => posh::assist::complete(&typed.texts[&name], caret, &repertoire.vocabulary),
            Language::Behaviours => script::assist::complete(&repertoire.behaviours, caret, world),
        })
    }

    pub fn help(&self, key: &str, caret: u32) -> Js<Ts<CaretHelp>> {
        let (name, typed) = (self.text_name(key)?, self.live().as_typed());
        let (repertoire, world) =
            (&typed.model.repertoires[name.species()], typed.model.surroundings(name.species()));
        to_js(match Language::of(name) {
            Language::Plan => posh::assist::help(&typed.texts[&name], caret, &repertoire.vocabulary),
            Language::Behaviours => script::assist::help(&repertoire.behaviours, caret, world),
        })
    }

    pub fn words(&self, key: &str) -> Js<Vec<Ts<Word>>> {
        let (name, model) = (self.text_name(key)?, self.live().as_typed().model);
        let repertoire = &model.repertoires[name.species()];
        list_to_js(match Language::of(name) {
            Language::Plan => repertoire.vocabulary.words(&["X"]),
            Language::Behaviours => {
                script::assist::words(&repertoire.behaviours, model.surroundings(name.species()))
            }
        })
    }

    pub fn recipes(&self, species: usize) -> Js<Vec<Ts<Recipe>>> {
        let model = self.live().as_typed().model;
        let taken = &model.repertoires[species].behaviours.outline.words;
        list_to_js(scenario::library::recipes(&model, species).into_iter().map(|(title, text)| {
            let words = script::analyse(text.as_str().into(), model.surroundings(species)).outline.words;
            let fits = words.iter().all(|word| taken.iter().all(|other| other.name != word.name));
            Recipe { title, text, fits }
        }))
    }

    /// Of the behaviours that are running.
    pub fn lines(&self, species: usize) -> Js<Ts<LinesView>> {
        to_js(view::lines(&self.pair, species))
    }
}
