//! Functions that need no run.

use crate::{Js, sentence};
use qrcodegen::{QrCode, QrCodeEcc, QrSegment, Version};
use wasm_bindgen::prelude::*;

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
