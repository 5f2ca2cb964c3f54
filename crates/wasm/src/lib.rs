//! The bridge between the page and the lab: conversions, and the shapes in which the page wants things.

mod blocks;
mod board;
mod catalogue;
mod chart;
mod editing;
mod jobs;
mod language;
mod links;
mod marks;
mod raw;
mod session;
mod task;
mod tools;
mod tournaments;

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A failure reaches JavaScript as an `Error` with the lab's own sentence.
type Js<T> = Result<T, JsError>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Says whether that much time has passed.
fn deadline(milliseconds: f64) -> impl FnMut() -> bool {
    let end = now() + milliseconds;
    move || now() >= end
}

fn sentence(message: String) -> JsError {
    JsError::new(&message)
}

fn to_js<T: Tsify + serde::Serialize>(value: T) -> Js<Ts<T>> {
    Ok(value.into_ts()?)
}

fn list_to_js<T: Tsify + serde::Serialize>(values: impl IntoIterator<Item = T>) -> Js<Vec<Ts<T>>> {
    values.into_iter().map(to_js).collect()
}
