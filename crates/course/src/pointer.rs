//! What a step points at: `show:latch`, `show:ethogram` or `show:plan~a_eat`.

use scenario::{Key, Result, Scenario, TextName};
use serde::Serialize;
use source::shorten;

/// The page knows where each of these is.
pub const CONTROLS: [&str; 14] = [
    "run",
    "step",
    "reset",
    "speed",
    "seed",
    "world",
    "tools",
    "compare",
    "tree",
    "plots",
    "budget",
    "ethogram",
    "creature",
    "experiments",
];

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Pointer {
    Control {
        name: String,
    },
    Setting {
        key: String,
    },
    /// With no words, it is the text as a whole.
    Text {
        key: String,
        words: String,
    },
}

/// `plan~((eat+(trigger`, as a text and the words to find in it. A `+` is a space, and `%2B` a plus.
pub fn text_and_words(written: &str, scenario: &Scenario) -> Result<(TextName, String)> {
    let (key, words) = written.split_once('~').unwrap_or((written, ""));
    match Key::parse(&scenario.model, key)?.first() {
        Some(Key::Text(name)) => Ok((*name, words.replace('+', " ").replace("%2B", "+"))),
        _ => Err(format!("`{}` is no plan, behaviours or rules.", shorten(key))),
    }
}

impl Pointer {
    pub fn parse(written: &str, scenario: &Scenario) -> Result<Self> {
        match text_and_words(written, scenario) {
            Ok((name, words)) => Ok(Self::Text { key: name.key(&scenario.model), words }),
            Err(fault) if written.contains('~') => Err(fault),
            // A student may have yet to declare it.
            _ if scenario.settings.find(written).is_some() || sim::owner_of(written).is_some() => {
                Ok(Self::Setting { key: written.into() })
            }
            _ if CONTROLS.contains(&written) => Ok(Self::Control { name: written.into() }),
            _ => Err(format!(
                "`{}` is no setting or text, and none of: {}.",
                shorten(written),
                CONTROLS.join(", ")
            )),
        }
    }
}
