//! The version of links, scenario files and lessons. It also pins the defaults, the default plans and the presets.

use crate::Result;

/// What is written wherever it can say everything, so that older copies of the page can read it.
pub const FIRST_VERSION: u32 = 1;
/// It adds behaviours, worlds as text, touches, comparisons and hand-ins to links, and packs their texts against the library's.
pub const NEWEST_VERSION: u32 = 2;

pub fn check_version(version: &str, of: &str) -> Result<()> {
    match version.trim().parse::<u32>() {
        Ok(FIRST_VERSION..=NEWEST_VERSION) => Ok(()),
        Ok(newer) if newer > NEWEST_VERSION => Err(format!(
            "This {of} is from a newer version of Animat Lab: it has format {newer}, and this copy reads up to {NEWEST_VERSION}."
        )),
        _ => Err(format!("`v={}` is not a version of the {of} format.", source::shorten(version))),
    }
}
