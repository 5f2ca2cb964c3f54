//! The sheet of an .xlsx workbook that holds the links.

use crate::submissions::MOST_TEXT_BYTES;
use crate::{Archive, Result};
use calamine::{Data, Reader, Xlsx, XlsxError};
use std::collections::BTreeMap;
use std::io::{Read, Seek};

const MOST_INFLATED_BYTES: u128 = 256 * 1024 * 1024;
/// Rows × columns, up to the last cell in use.
const MOST_CELLS: u64 = 2_000_000;

/// By row and column. One stray cell in a far corner would make a full grid huge.
type Cells = BTreeMap<(u32, u32), String>;

pub fn rows(mut archive: Archive) -> Result<Vec<Vec<String>>> {
    let sizes =
        (0..archive.len()).filter_map(|index| Some(u128::from(archive.by_index_raw(index).ok()?.size())));
    let size: u128 = sizes.sum();
    if size > MOST_INFLATED_BYTES {
        return Err(format!(
            "The workbook unpacks to {} MB, over the limit of 256 MB.",
            size.div_ceil(1 << 20)
        ));
    }
    let damaged = |error: XlsxError| format!("The workbook cannot be read: {error}.");
    let mut book = Xlsx::new(archive.into_inner()).map_err(damaged)?;
    let (mut sheets, mut bytes) = (vec![], 0);
    for name in book.sheet_names() {
        match cells(&mut book, &name, &mut bytes) {
            Err(XlsxError::NotAWorksheet(_)) => {}
            cells => sheets.push((name, cells.map_err(damaged)?)),
        }
        if bytes > MOST_TEXT_BYTES {
            return Err(format!(
                "With the sheet “{}”, the text in the workbook is over the limit of 32 MB. Mark it in parts.",
                sheets.last().map_or("", |(name, _)| name)
            ));
        }
    }
    sheets.retain(|(_, cells)| !cells.is_empty());
    let holds = |cells: &Cells, key: &str| {
        cells.values().any(|it| it.split_once('#').is_some_and(|(_, keys)| keys.contains(key)))
    };
    // Every link that the page makes names its world. Other sites' addresses have keys too.
    let key = if sheets.iter().any(|(_, cells)| holds(cells, "world=")) { "world=" } else { "=" };
    match sheets.iter().filter(|(_, cells)| holds(cells, key)).collect::<Vec<_>>()[..] {
        [] => sheets.first().map_or(Ok(vec![]), |(_, cells)| grid(cells)),
        [(_, cells)] => grid(cells),
        ref several => {
            let names: Vec<&str> = several.iter().map(|(name, _)| name.as_str()).collect();
            Err(format!(
                "The sheets “{}” all hold links. Save the one to mark as a file of its own.",
                names.join("”, “")
            ))
        }
    }
}

/// It stops when `bytes` are past the limit, since a small file can repeat one long text in every cell.
fn cells(
    book: &mut Xlsx<impl Read + Seek>,
    sheet: &str,
    bytes: &mut usize,
) -> std::result::Result<Cells, XlsxError> {
    let (mut cells, mut reader) = (Cells::new(), book.worksheet_cells_reader(sheet)?);
    while *bytes <= MOST_TEXT_BYTES
        && let Some(cell) = reader.next_cell()?
    {
        let text = Data::from(cell.get_value().clone()).to_string();
        *bytes += text.len();
        if !text.is_empty() {
            cells.insert(cell.get_position(), text);
        }
    }
    drop(reader);
    // A cell may show "my answer", and keep its link out of sight.
    for link in book.hyperlinks_by_sheet_name(sheet)? {
        let (Some(mut address), Some(cell)) = (link.target, cells.get_mut(&link.range.start)) else {
            continue;
        };
        address.extend(link.location.map(|fragment| format!("#{fragment}")));
        if address.contains('#') && !cell.contains('=') {
            *cell += &format!(" {address}");
        }
    }
    Ok(cells)
}

fn grid(cells: &Cells) -> Result<Vec<Vec<String>>> {
    let (height, width) = cells.keys().fold((0, 0), |(height, width), &(row, column)| {
        (height.max(u64::from(row) + 1), width.max(u64::from(column) + 1))
    });
    if height.saturating_mul(width) > MOST_CELLS {
        return Err(format!(
            "The sheet reaches row {height} and column {width}, which is over the limit of 2 million cells. Clear any stray cells far from the list."
        ));
    }
    let mut rows = vec![vec![String::new(); width as usize]; height as usize];
    for (&(row, column), text) in cells {
        rows[row as usize][column as usize].clone_from(text);
    }
    Ok(rows)
}
