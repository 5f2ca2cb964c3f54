//! Settings: each declared once, then parsed, checked and shown from that declaration.

use crate::{MAX_TICKS, Model};
use posh::Ties;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub unit: &'static str,
    /// For a choice, the index of the default.
    pub default: f64,
    pub min: f64,
    pub max: f64,
    pub is_whole: bool,
    pub choices: &'static [&'static str],
    /// The top and step of its slider, which covers the useful part of the range.
    pub slider: [f64; 2],
    /// Whether a running world can take a new value.
    pub is_live: bool,
    /// Whether it is among the few shown at first.
    pub is_main: bool,
    /// Prefixes under which it can be overridden, as in `groom.latch`.
    pub scopes: &'static [&'static str],
}

impl Setting {
    pub const fn number(key: &'static str, label: &'static str, default: f64, [min, max]: [f64; 2]) -> Self {
        let (is_whole, is_live, is_main) = (false, true, false);
        let slider = [max, (max - min) / 100.0];
        Self {
            key,
            label,
            help: "",
            unit: "",
            default,
            min,
            max,
            is_whole,
            choices: &[],
            slider,
            is_live,
            is_main,
            scopes: &[],
        }
    }

    pub const fn whole(key: &'static str, label: &'static str, default: u32, [min, max]: [u32; 2]) -> Self {
        Self {
            is_whole: true,
            slider: [max as f64, 1.0],
            ..Self::number(key, label, default as f64, [min as f64, max as f64])
        }
    }

    /// The first choice is the default.
    pub const fn choice(key: &'static str, label: &'static str, choices: &'static [&'static str]) -> Self {
        Self { choices, ..Self::whole(key, label, 0, [0, choices.len() as u32 - 1]) }
    }

    /// Every world has this setting, with its own default.
    pub const fn ticks(default: u32) -> Self {
        Self::whole("ticks", "Trial length", default, [0, MAX_TICKS])
            .unit("ticks")
            .slider(50_000.0, 1000.0)
            .help("The length of a trial. The page pauses there, and Run goes on.")
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn slider(self, top: f64, step: f64) -> Self {
        Self { slider: [top, step], ..self }
    }

    pub const fn needs_restart(self) -> Self {
        Self { is_live: false, ..self }
    }

    pub const fn main(self) -> Self {
        Self { is_main: true, ..self }
    }

    pub const fn scopes(self, scopes: &'static [&'static str]) -> Self {
        Self { scopes, ..self }
    }

    pub fn show(&self, value: f64) -> String {
        self.choices.get(value as usize).map_or_else(|| value.to_string(), |choice| choice.to_string())
    }

    pub fn range(&self) -> String {
        match self.choices {
            [] => format!(
                "a {}number from {} to {}",
                if self.is_whole { "whole " } else { "" },
                self.min,
                self.max
            ),
            choices => choices.iter().map(|it| format!("`{it}`")).collect::<Vec<_>>().join(" or "),
        }
    }

    /// `key` is the name to blame, which may carry a scope.
    pub fn parse(&self, key: &str, text: &str) -> Result<f64, String> {
        let text = text.trim();
        let value = match self.choices {
            [] => parse_number(text, self.is_whole).map_err(|cause| format!("`{key}`: {cause}"))?,
            choices => choices.iter().position(|it| it.eq_ignore_ascii_case(text)).map(|index| index as f64),
        };
        let allowed =
            |value: &f64| (self.min..=self.max).contains(value) && (!self.is_whole || value.fract() == 0.0);
        // Adding zero turns −0 into 0.
        value.filter(allowed).map(|value| value + 0.0).ok_or_else(|| {
            let beyond = if value.is_some_and(|it| it.is_finite() && it > self.max) {
                ", which is over the limit"
            } else {
                ""
            };
            format!("`{key}` must be {}, not `{}`{beyond}.", self.range(), shorten(text))
        })
    }
}

/// Reads a finite number, with a decimal point or a decimal comma. Fails where it could mean two things.
pub fn parse_number(text: &str, is_whole: bool) -> Result<Option<f64>, String> {
    let separators: &[char] = if is_whole { &[',', '.'] } else { &[','] };
    if let Some((thousands, rest)) = text.split_once(separators)
        && matches!(thousands.parse::<u32>(), Ok(1..=999))
        && rest.len() == 3
        && rest.bytes().all(|byte| byte.is_ascii_digit())
    {
        let small = format!("{thousands}.{rest}");
        let small = small.trim_end_matches('0').trim_end_matches('.');
        return Err(format!("`{text}` could mean {thousands}{rest} or {small}. Write one of those."));
    }
    Ok(text.replace(',', ".").replace('−', "-").parse().ok().filter(|value: &f64| value.is_finite()))
}

/// Reads a whole number that is no setting, as strictly as one. `key` is the name to blame.
pub fn parse_whole(key: &str, text: &str, range: [u32; 2]) -> Result<u32, String> {
    Setting::whole("", "", range[0], range).parse(key, text).map(|number| number as u32)
}

/// Cuts what a user wrote to a length that fits in a message.
pub fn shorten(text: &str) -> String {
    text.char_indices().nth(40).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

pub const TIES: Setting = Setting::choice("ties", "Ties", &["keep", "reshuffle"]).help(
    "Among ready drives of equal priority: keep the one that ran last tick, or draw afresh every tick.",
);

/// A world's settings. Only values that differ from the defaults are held.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub model: &'static Model,
    changed: BTreeMap<String, f64>,
}

impl Settings {
    pub fn new(model: &'static Model) -> Self {
        Self { model, changed: BTreeMap::new() }
    }

    pub fn get(&self, setting: &Setting) -> f64 {
        self.changed.get(setting.key).copied().unwrap_or(setting.default)
    }

    /// The override for `scope` if there is one, or else the shared value.
    pub fn scoped(&self, scope: &str, setting: &Setting) -> f64 {
        self.changed.get(&format!("{scope}.{}", setting.key)).copied().unwrap_or(self.get(setting))
    }

    pub fn ties(&self) -> Ties {
        if self.get(&TIES) == 0.0 { Ties::Keep } else { Ties::Reshuffle }
    }

    pub fn ticks(&self) -> u32 {
        self.find("ticks").map_or(0, |setting| self.get(setting) as u32)
    }

    /// Every key that can be set, overrides included, in the order of declaration.
    pub fn keys(&self) -> impl Iterator<Item = (String, &'static Setting)> + use<> {
        self.model.about.settings.iter().flat_map(|&setting| {
            let scoped = setting.scopes.iter().map(|scope| format!("{scope}.{}", setting.key));
            [setting.key.to_string()].into_iter().chain(scoped).map(move |key| (key, setting))
        })
    }

    pub fn find(&self, key: &str) -> Result<&'static Setting, String> {
        let (scope, name) = key.rsplit_once('.').map_or((None, key), |(scope, name)| (Some(scope), name));
        let fits = |it: &&Setting| it.key == name && scope.is_none_or(|scope| it.scopes.contains(&scope));
        self.model.about.settings.iter().copied().find(fits).ok_or_else(|| {
            let keys: Vec<String> = self.keys().map(|(key, _)| key).collect();
            let advice = match posh::closest(key, keys.iter().map(String::as_str)) {
                Some(near) => format!("Did you mean `{near}`?"),
                None => format!(
                    "It has: {}.",
                    self.model.about.settings.iter().map(|it| it.key).collect::<Vec<_>>().join(", ")
                ),
            };
            format!("The {} world has no setting `{}`. {advice}", self.model.about.name, shorten(key))
        })
    }

    /// Sets one value from text. An empty text removes an override. Limits that span several settings
    /// are left to [`Self::capacity`], so that the order of changes does not matter.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let key = key.trim().to_lowercase();
        let setting = self.find(&key)?;
        let is_override = key != setting.key;
        let value =
            if is_override && text.trim().is_empty() { None } else { Some(setting.parse(&key, text)?) };
        match value.filter(|&value| is_override || value != setting.default) {
            Some(value) => self.changed.insert(key, value),
            None => self.changed.remove(&key),
        };
        Ok(())
    }

    /// A key's value as [`Self::set`] reads it: empty for an override that is not set.
    pub fn text(&self, key: &str) -> String {
        let Ok(setting) = self.find(key) else { return String::new() };
        let value = self.changed.get(key).copied().or((key == setting.key).then_some(setting.default));
        value.map_or(String::new(), |value| setting.show(value))
    }

    /// The keys that differ from the defaults, with their values.
    pub fn changes(&self) -> Vec<(String, String)> {
        let keys = self.keys().filter(|(key, _)| self.changed.contains_key(key));
        keys.map(|(key, setting)| (key.clone(), setting.show(self.changed[&key]))).collect()
    }

    /// The most creatures that these settings can lead to, or the limit that they break.
    pub fn capacity(&self) -> Result<usize, String> {
        (self.model.about.capacity)(self)
    }
}
