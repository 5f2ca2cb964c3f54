//! A change to a scenario, as a typed value. Keys and values are text only at the edge, and are parsed here.

use crate::text::{TextName, plain_text};
use crate::{Result, touches};
use sim::settings::parse_whole;
use sim::{Model, Setting, Touch, owner_of};
use source::shorten;
use std::sync::Arc;

/// In characters.
pub const LONGEST_TITLE: usize = 200;

/// What stands for a key where a log holds a touch.
pub(crate) const TOUCH: &str = "touch";
/// The key under which a link or a file holds the last text that passed its checks, where `rules` does not.
pub(crate) const RUNNING_RULES: &str = "rules.running";

/// A part of a scenario that can change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Seed,
    Title,
    /// As its world declares it, with any scope: `groom.latch`.
    Setting(String),
    Text(TextName),
    /// The touches at tick 0.
    Arrangement,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Seed(u32),
    Title(String),
    /// No value removes an override.
    Setting(String, Option<f64>),
    /// It need not pass its checks.
    Text(TextName, Arc<str>),
    Arrangement(Arc<[Touch]>),
    /// It changes the running world, and leaves the scenario as it is.
    Touch(Touch),
}

/// The declaration behind a setting's key, or advice on what was meant.
pub fn find_setting(model: &Model, key: &str) -> Result<Setting> {
    let settings = model.default_settings();
    settings.find(key).cloned().ok_or_else(|| {
        let keys: Vec<String> = settings.keys().map(|(key, _)| key).collect();
        let shared: Vec<&str> = model.settings.iter().map(|it| it.key.as_str()).collect();
        let is_meant =
            |own: &&str| owner_of(own).is_some() && own.rsplit('.').next() == key.rsplit('.').next();
        let near =
            shared.iter().copied().find(is_meant).or(source::closest(key, keys.iter().map(String::as_str)));
        let advice = match near {
            Some(near) => format!("Did you mean `{near}`?"),
            None if owner_of(key).is_some() => "The behaviours declare none of that name.".into(),
            None => format!("It has: {}.", shared.join(", ")),
        };
        let world =
            if model.about.name == sim::BLANK { "This".into() } else { format!("The {}", model.about.name) };
        format!("{world} world has no setting `{}`. {advice}", shorten(key))
    })
}

impl Key {
    /// One key, except that a bare `plan` or `behaviours` names that text of every species.
    pub fn parse(model: &Model, written: &str) -> Result<Vec<Self>> {
        let written = written.trim().to_lowercase();
        let (head, species) =
            written.split_once('.').map_or((written.as_str(), None), |(head, rest)| (head, Some(rest)));
        let kind = if head == "behaviors" { "behaviours" } else { head };
        let texts: Vec<TextName> = TextName::all(model).filter(|name| name.kind() == kind).collect();
        let key = match written.as_str() {
            "seed" => Self::Seed,
            "title" => Self::Title,
            "arrangement" => Self::Arrangement,
            "rules" | RUNNING_RULES if model.rules.is_some() => Self::Text(TextName::World),
            "rules" | RUNNING_RULES => {
                return Err(format!(
                    "The {} world is written in Rust, and takes no `rules`.",
                    model.about.name
                ));
            }
            "plan" | "behaviours" if texts.is_empty() => return Err("This world has no species.".into()),
            _ if matches!(kind, "plan" | "behaviours") => match species {
                Some(species) => Self::Text(find_species(model, species).map(|index| texts[index])?),
                None => return Ok(texts.into_iter().map(Self::Text).collect()),
            },
            _ => {
                find_setting(model, &written)?;
                Self::Setting(written)
            }
        };
        Ok(vec![key])
    }

    pub fn written(&self, model: &Model) -> String {
        match self {
            Self::Seed => "seed".into(),
            Self::Title => "title".into(),
            Self::Arrangement => "arrangement".into(),
            Self::Setting(key) => key.clone(),
            Self::Text(name) => name.key(model),
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    pub fn is_behaviours(&self) -> bool {
        matches!(self, Self::Text(TextName::Behaviours(_)))
    }

    pub fn is_world(&self) -> bool {
        *self == Self::Text(TextName::World)
    }

    /// The behaviours that declare it, if it is such a setting.
    pub fn owner(&self, model: &Model) -> Option<TextName> {
        let Self::Setting(key) = self else { return None };
        find_species(model, owner_of(key)?).ok().map(TextName::Behaviours)
    }

    /// Whether it is part of what is run, as against which trial of it, or what it is called.
    pub fn is_condition(&self) -> bool {
        !matches!(self, Self::Seed | Self::Title)
    }

    /// The length of a trial.
    pub fn ticks() -> Self {
        Self::Setting("ticks".into())
    }

    pub fn shared_in_comparison() -> [Self; 4] {
        [Self::Seed, Self::Title, Self::ticks(), Self::Arrangement]
    }

    /// Whether a running world can take a new value.
    pub fn is_live(&self, model: &Model) -> bool {
        match self {
            Self::Seed | Self::Title | Self::Arrangement => false,
            Self::Setting(key) => model.default_settings().find(key).is_some_and(|setting| setting.is_live),
            Self::Text(_) => true,
        }
    }

    /// Reads a value for this key. An empty one removes an override.
    pub fn set_to(self, model: &Model, value: &str) -> Result<Change> {
        Ok(match self {
            Self::Seed => Change::Seed(parse_whole("seed", value, [0, u32::MAX])?),
            Self::Title if value.chars().count() > LONGEST_TITLE => {
                let length = value.chars().count();
                return Err(format!("The title has {length} characters, over the limit of {LONGEST_TITLE}."));
            }
            Self::Title => Change::Title(value.into()),
            Self::Setting(key) => {
                let setting = find_setting(model, &key)?;
                let is_unset = key != setting.key && value.trim().is_empty();
                let number = if is_unset { None } else { Some(setting.parse(&key, value)?) };
                Change::Setting(key, number)
            }
            Self::Text(name) => Change::Text(name, plain_text(value).into()),
            Self::Arrangement => Change::Arrangement(touches::read_all(model, &plain_text(value))?.into()),
        })
    }
}

/// Keys, as they are written, are read in this order, since each may name what an earlier one declares.
pub(crate) fn reading_order(written: &str) -> u8 {
    match written.strip_prefix("compare.").unwrap_or(written) {
        RUNNING_RULES => 0,
        "rules" => 1,
        key if matches!(key.split('.').next(), Some("behaviours" | "behaviors")) => 2,
        _ => 3,
    }
}

fn find_species(model: &Model, key: &str) -> Result<usize> {
    let known: Vec<&str> = model.about.species.iter().map(|it| it.key.as_str()).collect();
    known.iter().position(|&it| it == key).ok_or_else(|| {
        format!(
            "This world has no species `{}`. It has {}.",
            shorten(key),
            if known.is_empty() { "none".into() } else { known.join(" and ") }
        )
    })
}

impl Change {
    pub fn parse(model: &Model, key: &str, value: &str) -> Result<Vec<Self>> {
        Key::parse(model, key)?.into_iter().map(|key| key.set_to(model, value)).collect()
    }

    pub fn key(&self) -> Key {
        match self {
            Self::Seed(_) => Key::Seed,
            Self::Title(_) => Key::Title,
            Self::Setting(key, _) => Key::Setting(key.clone()),
            Self::Text(name, _) => Key::Text(*name),
            Self::Arrangement(_) | Self::Touch(_) => Key::Arrangement,
        }
    }

    /// Its key and value, as [`Self::parse`] reads them.
    pub fn written(&self, model: &Model) -> (String, String) {
        let value = match self {
            Self::Seed(seed) => seed.to_string(),
            Self::Title(title) => title.clone(),
            Self::Setting(key, value) => model.default_settings().show(key, *value),
            Self::Text(_, text) => text.to_string(),
            Self::Arrangement(all) => all.iter().map(|touch| touches::write(model, touch) + "\n").collect(),
            Self::Touch(touch) => return (TOUCH.into(), touches::write(model, touch)),
        };
        (self.key().written(model), value)
    }
}
