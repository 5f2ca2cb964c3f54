//! What the editor asks of a text that needs no world: its colours, indentation and layout.

use crate::Js;
use scenario::TextName;
use script::Dialect;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Plan,
    Behaviours,
    World,
}

impl Language {
    pub fn of(name: TextName) -> Self {
        match name {
            TextName::Plan(_) => Self::Plan,
            TextName::Behaviours(_) => Self::Behaviours,
            TextName::World => Self::World,
        }
    }
}

fn either<T>(language: Ts<Language>, [for_plan, for_script]: [T; 2]) -> Js<T> {
    Ok(match language.to_rust()? {
        Language::Plan => for_plan,
        Language::Behaviours | Language::World => for_script,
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
    Ok(match language.to_rust()? {
        Language::Plan => posh::format(text),
        Language::Behaviours => script::format(text, Dialect::Behaviours),
        Language::World => script::format(text, Dialect::World),
    })
}

/// Behaviours that declare a name which a plan lacks. Their last word is the one to replace.
#[wasm_bindgen]
pub fn stub(name: &str, is_sense: bool) -> Option<String> {
    script::assist::stub(name, is_sense)
}
