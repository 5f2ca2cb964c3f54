//! A class list in any of its containers.

use crate::plain::{ZIP, text};
use crate::size::{CLASS_LIST, TEXT};
use crate::{Result, submissions, workbook};
use std::io::{Cursor, Read};
use zip::ZipArchive;

const EMPTY_ZIP: &[u8] = b"PK\x05\x06";
const DAMAGED: &str = "The zip or workbook is damaged or cut short. Download it again.";

/// Text as it is. A workbook, or a zip of submissions, as CSV.
pub fn class_list(bytes: &[u8]) -> Result<String> {
    CLASS_LIST.check(bytes.len() as u64)?;
    if !bytes.starts_with(ZIP) && !bytes.starts_with(EMPTY_ZIP) {
        return text(bytes)
            .map_err(|fault| format!("{fault} A class list may be CSV, .xlsx or a zip of submissions."));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    let rows = if has("xl/workbook.xml") {
        workbook::rows(archive)?
    } else if has("[Content_Types].xml") || has("mimetype") || has("Index/Document.iwa") {
        return Err(
            "It is a document or a workbook of another kind than .xlsx. Save it as .xlsx or CSV.".into()
        );
    } else if let [(index, path)] = &submissions::files(&archive)[..]
        && path.to_lowercase().ends_with(".csv")
    {
        // As a web form's responses are downloaded.
        let (file, mut bytes) = (archive.by_index(*index).map_err(|_| DAMAGED)?, vec![]);
        TEXT.check(file.size())?;
        // If that size is false, the byte too many has it refused, and not cut short.
        file.take(TEXT.bytes + 1).read_to_end(&mut bytes).map_err(|_| DAMAGED)?;
        return text(&bytes);
    } else {
        submissions::rows(archive)?
    };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(vec![]);
    rows.iter().try_for_each(|row| writer.write_record(row)).expect("memory takes any write");
    Ok(String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("cells are text"))
}
