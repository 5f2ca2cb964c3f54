//! Bytes that are meant to be text.

use crate::Result;
use crate::size::TEXT;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

pub const ZIP: &[u8] = b"PK\x03\x04";
/// What people mistake for text, by how it starts.
const NOT_TEXT: [(&[u8], &str); 6] = [
    (b"%PDF", "a PDF"),
    (b"{\\rtf", "rich text (RTF)"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"\xd0\xcf\x11\xe0", "an .xls or .doc file, or an Office file with a password"),
    (ZIP, "a zip, a workbook or a word processor's document"),
];

/// In any encoding.
pub fn text(bytes: &[u8]) -> Result<String> {
    if let Some((_, kind)) = NOT_TEXT.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(format!("It is {kind}, not plain text."));
    }
    TEXT.check(bytes.len() as u64)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        Err("It is not plain text: it holds null characters. Save it again as UTF-8.".into())
    } else {
        Ok(text.into_owned())
    }
}
