//! The `files` crate as a module of its own, which the page starts only when a file is opened.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn text(bytes: &[u8]) -> Result<String, JsError> {
    files::text(bytes).map_err(|fault| JsError::new(&fault))
}

#[wasm_bindgen]
pub fn class_list(bytes: &[u8]) -> Result<String, JsError> {
    files::class_list(bytes).map_err(|fault| JsError::new(&fault))
}

/// Refuses a file that is too large for its reader, before it is loaded.
#[wasm_bindgen]
pub fn check_size(is_class_list: bool, bytes: f64) -> Result<(), JsError> {
    let limit = if is_class_list { files::CLASS_LIST } else { files::TEXT };
    limit.check(bytes as u64).map_err(|fault| JsError::new(&fault))
}
