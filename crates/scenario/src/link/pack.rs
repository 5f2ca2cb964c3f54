//! Text in a link: zlib, then base64url.

use crate::Result;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

pub fn pack(text: &str) -> String {
    URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 6))
}

/// Stops inflating at `limit` bytes, so a small link cannot ask for much memory.
pub fn unpack(key: &str, packed: &str, limit: usize) -> Result<String> {
    let damaged = || format!("The link's `{key}` is damaged, and cannot be read. Ask for the link again.");
    let bytes = URL_SAFE_NO_PAD.decode(packed.replace([' ', '='], "")).map_err(|_| damaged())?;
    let too_large = || format!("The link's `{key}` is over the limit of {} kB.", limit / 1024);
    match decompress_to_vec_zlib_with_limit(&bytes, limit + 1) {
        Ok(bytes) if bytes.len() > limit => Err(too_large()),
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| damaged()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(too_large()),
        Err(_) => Err(damaged()),
    }
}
