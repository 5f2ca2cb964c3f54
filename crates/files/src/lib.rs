//! A file's bytes as text, for every reader in the page and on the command line.
//!
//! It knows nothing of what the text means. Its libraries are large, so the page keeps it in a module of its own.

mod submissions;
mod workbook;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::io::Cursor;
use zip::ZipArchive;

type Result<T> = std::result::Result<T, String>;
type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

const ZIP: &[u8] = b"PK\x03\x04";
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
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    match text.contains('\0') {
        true => Err("It is not plain text: it holds null characters. Save it again as UTF-8.".into()),
        false => Ok(text.into_owned()),
    }
}

/// Text as it is. A workbook, or a zip of submissions, as CSV.
pub fn class_list(bytes: &[u8]) -> Result<String> {
    if !bytes.starts_with(ZIP) {
        return text(bytes)
            .map_err(|fault| format!("{fault} A class list may be CSV, .xlsx or a zip of submissions."));
    }
    let archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|_| "The zip or workbook is damaged or cut short. Download it again.")?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    let rows = if has("xl/workbook.xml") {
        workbook::rows(archive)?
    } else if has("[Content_Types].xml") || has("mimetype") || has("Index/Document.iwa") {
        return Err(
            "It is a document or a workbook of another kind than .xlsx. Save it as .xlsx or CSV.".into()
        );
    } else {
        submissions::rows(archive)?
    };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(vec![]);
    rows.iter().try_for_each(|row| writer.write_record(row)).expect("memory takes any write");
    Ok(String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("cells are text"))
}
