//! A scenario as a link: `#v=1&world=foraging&latch=50&end`. See `docs/formats.md`.

mod dictionaries;
mod edits;
mod find;
mod mend;
mod pack;
mod read;
mod value;

pub use find::{Found, find, is_link};
pub use pack::pack;
pub use read::{Arrival, page_address, read, read_onto};
pub use value::{Link, PANELS, USUAL_PANELS};
