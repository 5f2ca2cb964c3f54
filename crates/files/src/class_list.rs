//! A class list in any of its containers.

use crate::plain::{ZIP, text};
use crate::{Result, submissions, workbook};
use std::io::Cursor;
use zip::ZipArchive;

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
