//! A field as the renderer takes it.

use crate::live::Live;

/// How full each cell of a field is, from 0 to 255, row by row. One that has no look gives nothing.
pub fn shading(live: &Live, field: usize) -> Vec<u8> {
    let timeline = live.timeline();
    let Some((_, [clear, full])) = timeline.model().about.fields[field].shading else { return vec![] };
    let scale = 255.0 / (full - clear);
    timeline.simulation().fields()[field].iter().map(|value| ((value - clear) * scale + 0.5) as u8).collect()
}
