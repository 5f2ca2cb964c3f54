//! Text in a link: zlib, then base64url.

use super::dictionaries::{DICTIONARIES, closest_to};
use crate::Result;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use source::Cache;
use std::cell::RefCell;
use zlib_rs::{Deflate, DeflateFlush, Inflate, InflateError, InflateFlush, Status};

const WINDOW_BITS: u8 = 15;

/// Every condition of a sweep has the same few texts.
pub fn pack(text: &str) -> String {
    static PACKED: Cache<String, String> = Cache::new(32);
    PACKED.get(text.into(), || deflate(text))
}

fn deflate(text: &str) -> String {
    let mut deflate = Deflate::new(9, true, WINDOW_BITS);
    if let Some(dictionary) = closest_to(text) {
        deflate.set_dictionary(dictionary.text.as_bytes()).expect("a new stream takes a dictionary");
    }
    let mut packed = vec![0; zlib_rs::compress_bound(text.len()) + 4];
    let status = deflate.compress(text.as_bytes(), &mut packed, DeflateFlush::Finish);
    assert_eq!(status, Ok(Status::StreamEnd), "there is room for the worst case");
    URL_SAFE_NO_PAD.encode(&packed[..deflate.total_out() as usize])
}

/// Stops inflating at `limit` bytes, so a small link cannot ask for much memory.
pub fn unpack(key: &str, packed: &str, limit: usize) -> Result<String> {
    // With a new one for each of a sweep's conditions, glibc's heap grows by its size each time.
    thread_local!(static INFLATE: RefCell<Inflate> = RefCell::new(Inflate::new(true, WINDOW_BITS)));
    INFLATE.with_borrow_mut(|inflate| {
        inflate.reset(true);
        unpack_with(inflate, key, packed, limit)
    })
}

fn unpack_with(inflate: &mut Inflate, key: &str, packed: &str, limit: usize) -> Result<String> {
    let damaged = || format!("The link's `{key}` is damaged, and cannot be read. Ask for the link again.");
    let bytes = URL_SAFE_NO_PAD.decode(packed.replace([' ', '='], "")).map_err(|_| damaged())?;
    let mut text = vec![];
    loop {
        let (read, written) = (inflate.total_in() as usize, inflate.total_out() as usize);
        text.resize((2 * written + 4096).min(limit + 1), 0);
        let status = inflate.decompress(&bytes[read..], &mut text[written..], InflateFlush::NoFlush);
        text.truncate(inflate.total_out() as usize);
        match status {
            _ if text.len() > limit => {
                return Err(format!("The link's `{key}` is over the limit of {} kB.", limit / 1024));
            }
            Ok(Status::StreamEnd) => return String::from_utf8(text).map_err(|_| damaged()),
            Ok(Status::Ok) => {}
            Err(InflateError::NeedDict { dict_id }) => {
                let dictionary = DICTIONARIES.iter().find(|it| it.id == dict_id).ok_or_else(damaged)?;
                inflate.set_dictionary(dictionary.text.as_bytes()).map_err(|_| damaged())?;
            }
            _ => return Err(damaged()),
        }
    }
}
