//! A file's bytes as text, for every reader in the page and on the command line.
//!
//! It knows a link when it sees one, and nothing more of what the text means. Its libraries are large, so the page keeps it in a module of its own.

mod class_list;
mod plain;
mod size;
mod submissions;
mod workbook;

pub use class_list::class_list;
pub use plain::text;
pub use size::{CLASS_LIST, Limit, TEXT};

type Result<T> = std::result::Result<T, String>;
type Archive<'a> = zip::ZipArchive<std::io::Cursor<&'a [u8]>>;
