//! What a setting is called in a table of results.

use sim::Model;

/// The columns of our own that stand beside settings, in one table or another.
const OURS: [&str; 11] = [
    "tick",
    "seed",
    "trials",
    "first_seed",
    "ending",
    "ended_early",
    "share_going",
    "side",
    "allowed",
    "round",
    "stage",
];

/// A setting's column. One that shares its name with a result, such as `ants`, is told apart.
pub fn setting_column(model: &Model, key: &str) -> String {
    if key == "ticks" || model.metric(key).is_some() {
        format!("{key}_setting")
    } else {
        apart_from_ours(key)
    }
}

pub fn apart_from_ours(key: &str) -> String {
    if OURS.contains(&key) { format!("{key}_setting") } else { key.into() }
}
