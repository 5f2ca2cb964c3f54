//! The zip that Moodle and Canvas give for "download all submissions", as a row for each student.

use crate::plain::text;
use crate::{Archive, Result};
use std::collections::BTreeMap;
use std::io::Read;

const MOST_FILES: usize = 20_000;
/// Of one file. Nothing so long is a typed answer, and a saved page has its link near its start.
const MOST_BYTES: u64 = 512 * 1024;
pub const MOST_TEXT_BYTES: usize = 32 * 1024 * 1024;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Student {
    name: String,
    id: String,
    /// The heading of the column of ids, which differs between the sites.
    id_kind: &'static str,
}

#[derive(Default)]
struct Handed {
    files: Vec<String>,
    texts: Vec<String>,
    faults: Vec<String>,
}

pub fn rows(mut archive: Archive) -> Result<Vec<Vec<String>>> {
    if archive.len() > MOST_FILES {
        return Err(format!(
            "The zip holds {} files, over the limit of 20,000. Mark it in parts.",
            archive.len()
        ));
    }
    let files = files(&archive);
    // Canvas numbers each upload, so files that share a number were only named alike.
    let mut uploads = BTreeMap::<Vec<&str>, usize>::new();
    files.iter().for_each(|(_, path)| *uploads.entry(start_of(path)).or_default() += 1);
    let (mut students, mut size) = (BTreeMap::<Student, Handed>::new(), 0);
    for (index, path) in &files {
        let handed = students.entry(student(path, uploads[&start_of(path)] == 1)).or_default();
        let name = file_name(path);
        handed.files.push(name.into());
        match contents(&mut archive, *index) {
            Ok(text) => {
                size += text.len();
                handed.texts.push(text);
            }
            Err(fault) => handed.faults.push(format!("{name}: {fault}")),
        }
        if size > MOST_TEXT_BYTES {
            return Err(format!(
                "With file {} of {}, the text in the zip is over the limit of 32 MB. Mark it in parts.",
                index + 1,
                archive.len()
            ));
        }
    }
    let id_kind = students.keys().map(|student| student.id_kind).max().ok_or("The zip holds no files.")?;
    let headings = ["Name", id_kind, "Files", "Submission", "Unreadable"].map(String::from).into();
    let rows = students.into_iter().map(|(Student { name, id, .. }, handed)| {
        vec![name, id, handed.files.join(" "), handed.texts.join(" "), handed.faults.join(" ")]
    });
    Ok([headings].into_iter().chain(rows).collect())
}

/// Each with its index.
pub fn files(archive: &Archive) -> Vec<(usize, String)> {
    let names = archive.file_names().map(|name| name.map_or(String::new(), |name| name.replace('\\', "/")));
    // What macOS and Windows add when a folder is zipped again.
    let is_litter =
        |path: &str| path.split('/').any(|part| ["__MACOSX", ".DS_Store", "Thumbs.db"].contains(&part));
    names.enumerate().filter(|(_, path)| !path.ends_with('/') && !is_litter(path)).collect()
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// In a file from Canvas: the student, their id and the upload's.
fn start_of(path: &str) -> Vec<&str> {
    file_name(path).split('_').filter(|part| !part.eq_ignore_ascii_case("late")).take(3).collect()
}

/// On one line.
fn contents(archive: &mut Archive, index: usize) -> Result<String> {
    let mut bytes = vec![];
    let file = archive.by_index(index).map_err(|error| format!("It cannot be unpacked: {error}."))?;
    let size = file.size().div_ceil(1024);
    file.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(|_| "It is damaged.")?;
    let style = bytes.windows(7).position(|it| it == b"<style>");
    let is_saved_page = |&end: &usize| bytes[..end].windows(11).any(|it| it == b"animat-link");
    let end = style.filter(is_saved_page).unwrap_or(bytes.len());
    let text = text(&bytes[..end])?;
    if end as u64 > MOST_BYTES {
        return Err(format!("It is {size} kB, over the limit of 512 kB for one file."));
    }
    Ok(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// A file from neither site is a student by itself, so that no two are merged.
fn student(path: &str, starts_uniquely: bool) -> Student {
    let file = file_name(path);
    let unknown = || Student { name: path.into(), id: String::new(), id_kind: "ID" };
    path.split('/')
        .find_map(from_moodle)
        .or_else(|| from_canvas(file).filter(|_| starts_uniquely))
        .unwrap_or_else(unknown)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Ann Alpha_101_assignsubmission_onlinetext`
fn from_moodle(part: &str) -> Option<Student> {
    let (name, id) =
        part.split_once("_assignsubmission_")?.0.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    Some(Student { name: name.into(), id: format!("Participant {id}"), id_kind: "Identifier" })
}

/// `alphaann_9001_link.html`, `alphaann_LATE_9001_text.html` or `alphaann_9001_5521_answer.txt`
fn from_canvas(file: &str) -> Option<Student> {
    let parts: Vec<&str> = file.split('_').filter(|part| !part.eq_ignore_ascii_case("late")).collect();
    match parts[..] {
        [name, id, "link.html" | "text.html"] if is_number(id) => Some((name, id)),
        [name, id, upload, _, ..] if is_number(id) && is_number(upload) => Some((name, id)),
        _ => None,
    }
    .map(|(name, id)| Student { name: name.into(), id: id.into(), id_kind: "User ID" })
}
