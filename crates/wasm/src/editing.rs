//! What the editor asks, of a plan or of behaviours.

use crate::session::Session;
use crate::{Js, list_to_js, to_js};
use live::view::{self, LinesView};
use scenario::TextName;
use serde::{Deserialize, Serialize};
use source::{CaretHelp, Completions, Diagnostic, Word};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Plan,
    Behaviours,
}

impl Language {
    pub fn of(name: TextName) -> Self {
        if name.is_plan() { Self::Plan } else { Self::Behaviours }
    }
}

fn either<T>(language: Ts<Language>, [for_plan, for_behaviours]: [T; 2]) -> Js<T> {
    Ok(match language.to_rust()? {
        Language::Plan => for_plan,
        Language::Behaviours => for_behaviours,
    })
}

#[wasm_bindgen]
pub fn highlight(language: Ts<Language>, text: &str) -> Js<Vec<u32>> {
    Ok(either(language, [posh::assist::highlight, script::assist::highlight])?(text))
}

#[wasm_bindgen]
pub fn indent(language: Ts<Language>, text: &str, caret: u32) -> Js<u32> {
    Ok(either(language, [posh::assist::indent, script::assist::indent])?(text, caret))
}

#[wasm_bindgen]
pub fn takes_a_name(language: Ts<Language>, text: &str, caret: u32) -> Js<bool> {
    Ok(either(language, [posh::assist::takes_a_name, script::assist::takes_a_name])?(text, caret))
}

#[wasm_bindgen]
pub fn format_text(language: Ts<Language>, text: &str) -> Js<Option<String>> {
    Ok(either(language, [posh::format, script::format])?(text))
}

/// Behaviours that declare a name which a plan lacks. Their last word is the one to replace.
#[wasm_bindgen]
pub fn stub(name: &str, is_sense: bool) -> Option<String> {
    script::assist::stub(name, is_sense)
}

#[derive(Serialize, Tsify)]
pub struct Recipe {
    title: &'static str,
    text: String,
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
        let recipes = scenario::library::recipes(self.timeline().model(), species);
        list_to_js(recipes.into_iter().map(|(title, text)| Recipe { title, text }))
    }

    /// Of the behaviours that are running.
    pub fn lines(&self, species: usize) -> Js<Ts<LinesView>> {
        to_js(view::lines(&self.pair, species))
    }
}
