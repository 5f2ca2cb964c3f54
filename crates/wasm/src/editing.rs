//! What the editor asks, of any text in its world.

use crate::session::Session;
use crate::{Js, list_to_js, to_js};
use live::view::{self, LinesView};
use posh::Vocabulary;
use scenario::TextName;
use script::{Analysis, Surroundings};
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

impl Session {
    /// Asks one question of a text as it is being typed, in whichever language it is.
    fn ask<T>(
        &self,
        key: &str,
        of_plan: impl FnOnce(&str, &Vocabulary) -> T,
        of_script: impl FnOnce(&Analysis, &Surroundings) -> T,
    ) -> Js<T> {
        let (name, typed) = (self.text_name(key)?, self.live().as_typed());
        let model = &typed.model;
        Ok(match name {
            TextName::Plan(species) => of_plan(&typed.texts[&name], &model.repertoires[species].vocabulary),
            TextName::Behaviours(species) => {
                of_script(&model.repertoires[species].behaviours, model.surroundings(species))
            }
            TextName::World => {
                of_script(model.rules.as_ref().expect("it has that text"), &Surroundings::default())
            }
        })
    }
}

/// Each of these means a text as it is being typed.
#[wasm_bindgen]
impl Session {
    pub fn diagnostics(&self, key: &str) -> Js<Vec<Ts<Diagnostic>>> {
        list_to_js(view::diagnostics(self.live(), self.text_name(key)?))
    }

    pub fn complete(&self, key: &str, caret: u32) -> Js<Ts<Completions>> {
        to_js(self.ask(
            key,
            |text, vocabulary| posh::assist::complete(text, caret, vocabulary),
            |analysis, world| script::assist::complete(analysis, caret, world),
        )?)
    }

    pub fn help(&self, key: &str, caret: u32) -> Js<Ts<CaretHelp>> {
        to_js(self.ask(
            key,
            |text, vocabulary| posh::assist::help(text, caret, vocabulary),
            |analysis, world| script::assist::help(analysis, caret, world),
        )?)
    }

    pub fn words(&self, key: &str) -> Js<Vec<Ts<Word>>> {
        list_to_js(self.ask(key, |_, vocabulary| vocabulary.words(&["X"]), script::assist::words)?)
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

    /// Of the behaviours, or the world's text, that is running.
    pub fn lines(&self, key: &str) -> Js<Ts<LinesView>> {
        let species = self.text_name(key)?.species();
        to_js(
            species
                .map_or_else(|| view::world_lines(self.live()), |species| view::lines(&self.pair, species)),
        )
    }
}
