//! Functions that need no run.

use crate::{Js, sentence, to_js};
use lab::file::{self, Kind};
use lab::link::{self, Link};
use qrcodegen::{QrCode, QrCodeEcc, QrSegment, Version};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn highlight(text: &str) -> Vec<u32> {
    posh::assist::highlight(text)
}

#[wasm_bindgen]
pub fn indent(text: &str, caret: u32) -> u32 {
    posh::assist::indent(text, caret)
}

#[wasm_bindgen]
pub fn format_plan(text: &str) -> Option<String> {
    posh::format(text)
}

#[wasm_bindgen]
pub fn kind_of(text: &str) -> Js<Ts<Kind>> {
    to_js(file::kind(text))
}

#[wasm_bindgen]
pub fn link_of_scenario_file(text: &str) -> Js<String> {
    Link::from(file::read(text).map_err(sentence)?).address("").map_err(sentence)
}

#[wasm_bindgen]
pub fn link_of_lesson(source: String, base: &str) -> Js<String> {
    let scenario = lab::lesson::Lesson::read(&source).map_err(sentence)?.scenario;
    Link { lesson: Some(source), ..scenario.into() }.address(base).map_err(sentence)
}

/// The world and what differs from its defaults.
#[wasm_bindgen]
pub fn summarise(link: &str) -> String {
    link::read(link).link.scenario.summary()
}

/// Short enough to read out in a lecture.
#[wasm_bindgen]
pub fn fresh_seed() -> Js<u32> {
    Ok(getrandom::u32().map_err(|error| sentence(error.to_string()))? % 1_000_000)
}

/// The dark and light squares, row by row. Empty if the code would be too dense to scan across a hall.
#[wasm_bindgen]
pub fn qr_code(text: &str) -> Vec<u8> {
    let segments = QrSegment::make_segments(text);
    let code = QrCode::encode_segments_advanced(
        &segments,
        QrCodeEcc::Low,
        Version::MIN,
        Version::new(25),
        None,
        true,
    );
    code.map_or(vec![], |code| {
        (0..code.size() * code.size())
            .map(|i| code.get_module(i % code.size(), i / code.size()).into())
            .collect()
    })
}
