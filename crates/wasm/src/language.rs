//! What the editor asks of a text that needs no world: its colours, indentation and layout.

use crate::Js;
use scenario::TextName;
use serde::{Deserialize, Serialize};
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
