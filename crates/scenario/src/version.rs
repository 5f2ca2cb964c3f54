//! The version of links, scenario files and lessons.

use crate::Result;

/// It also pins the defaults, the default plans and the presets.
pub const FORMAT_VERSION: u32 = 1;

pub fn check_version(version: &str, of: &str) -> Result<()> {
    match version.trim().parse::<u32>() {
        Ok(FORMAT_VERSION) => Ok(()),
        Ok(newer) if newer > FORMAT_VERSION => Err(format!(
            "This {of} is from a newer version of Animat Lab: it has format {newer}, and this copy reads {FORMAT_VERSION}."
        )),
        _ => Err(format!("`v={}` is not a version of the {of} format.", sim::settings::shorten(version))),
    }
}
