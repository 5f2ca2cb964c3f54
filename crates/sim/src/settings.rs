//! Settings: each declared once, then parsed, checked and shown from that declaration.

use posh::Ties;
use serde::Serialize;
use source::shorten;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use script::physics::MAX_TICKS;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Setting {
    pub key: String,
    pub label: String,
    pub help: String,
    pub unit: String,
    /// For a choice, the index of the default.
    pub default: f64,
    pub min: f64,
    pub max: f64,
    pub is_whole: bool,
    pub choices: Vec<String>,
    /// The top and step of its slider, which covers the useful part of the range.
    pub slider: [f64; 2],
    /// Whether a running world can take a new value.
    pub is_live: bool,
    /// Whether it is among the few shown at first.
    pub is_main: bool,
    /// Prefixes under which it can be overridden, as in `groom.latch`.
    pub scopes: Vec<String>,
    /// Another setting, and the value of it that leaves this one with no effect.
    #[serde(skip)]
    pub idle_while: Option<(String, f64)>,
    #[serde(skip)]
    pub is_read_by_behaviours: bool,
}

impl Setting {
    pub fn number(key: &str, label: &str, default: f64, [min, max]: [f64; 2]) -> Self {
        let (is_whole, is_live, is_main) = (false, true, false);
        let slider = [max, (max - min) / 100.0];
        Self {
            key: key.into(),
            label: label.into(),
            help: String::new(),
            unit: String::new(),
            default,
            min,
            max,
            is_whole,
            choices: vec![],
            slider,
            is_live,
            is_main,
            scopes: vec![],
            idle_while: None,
            is_read_by_behaviours: false,
        }
    }

    pub fn whole(key: &str, label: &str, default: u32, [min, max]: [u32; 2]) -> Self {
        Self {
            is_whole: true,
            slider: [max as f64, 1.0],
            ..Self::number(key, label, default as f64, [min as f64, max as f64])
        }
    }

    /// The first choice is the default.
    pub fn choice(key: &str, label: &str, choices: &[&str]) -> Self {
        let last = choices.len() as u32 - 1;
        Self {
            choices: choices.iter().map(|&it| it.into()).collect(),
            ..Self::whole(key, label, 0, [0, last])
        }
    }

    /// Every world has this setting, with its own default.
    pub fn ticks(default: u32) -> Self {
        Self::whole("ticks", "Trial length", default, [0, MAX_TICKS])
            .unit("ticks")
            .slider(50_000.0, 1000.0)
            .help("The length of a trial. The page pauses there, and Run goes on.")
    }

    /// Every world has this one too.
    pub fn ties() -> Self {
        Self::choice("ties", "Ties", &["keep", "reshuffle"]).help(
            "Among ready drives of equal priority: keep the one that ran last tick, or draw afresh every tick.",
        )
    }

    pub fn help(self, help: &str) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn unit(self, unit: &str) -> Self {
        Self { unit: unit.into(), ..self }
    }

    pub fn slider(self, top: f64, step: f64) -> Self {
        Self { slider: [top, step], ..self }
    }

    pub fn needs_restart(self) -> Self {
        Self { is_live: false, ..self }
    }

    pub fn main(self) -> Self {
        Self { is_main: true, ..self }
    }

    pub fn scopes(self, scopes: &[&str]) -> Self {
        Self { scopes: scopes.iter().map(|&it| it.into()).collect(), ..self }
    }

    pub fn idle_while(self, key: &str, value: f64) -> Self {
        Self { idle_while: Some((key.into(), value)), ..self }
    }

    pub fn show(&self, value: f64) -> String {
        self.choices.get(value as usize).map_or_else(|| value.to_string(), |choice| choice.to_string())
    }

    pub fn range(&self) -> String {
        match self.choices.as_slice() {
            [] => format!(
                "a {}number from {} to {}",
                if self.is_whole { "whole " } else { "" },
                self.min,
                self.max
            ),
            choices => choices.iter().map(|it| format!("`{it}`")).collect::<Vec<_>>().join(" or "),
        }
    }

    pub fn allows(&self, value: f64) -> bool {
        (self.min..=self.max).contains(&value) && (!self.is_whole || value.fract() == 0.0)
    }

    /// `key` is the name to blame, which may carry a scope.
    pub fn parse(&self, key: &str, text: &str) -> Result<f64, String> {
        let text = text.trim();
        let value = match self.choices.as_slice() {
            [] => parse_number(text, self.is_whole).map_err(|cause| format!("`{key}`: {cause}"))?,
            choices => choices.iter().position(|it| it.eq_ignore_ascii_case(text)).map(|index| index as f64),
        };
        // Adding zero turns −0 into 0.
        value.filter(|&it| self.allows(it)).map(|value| value + 0.0).ok_or_else(|| {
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
        && matches!(thousands.trim_start_matches(['-', '−', '+']).parse::<u32>(), Ok(1..=999))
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

/// Values for a world's settings. Only those that differ from the defaults are held.
#[derive(Clone, Debug)]
pub struct Settings {
    declared: Arc<[Setting]>,
    changed: BTreeMap<String, f64>,
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        self.changed == other.changed
    }
}

impl Settings {
    pub fn new(declared: Arc<[Setting]>) -> Self {
        Self { declared, changed: BTreeMap::new() }
    }

    /// For a world to read one of its own.
    pub fn get(&self, key: &str) -> f64 {
        self.value(key).expect("a world reads only the settings that it declares")
    }

    /// The override for `scope` if there is one, or else the shared value.
    pub fn scoped(&self, scope: &str, key: &str) -> f64 {
        self.changed.get(&format!("{scope}.{key}")).copied().unwrap_or(self.get(key))
    }

    /// An override that is not set has none.
    pub fn value(&self, key: &str) -> Option<f64> {
        self.changed.get(key).copied().or_else(|| self.default(key))
    }

    fn default(&self, key: &str) -> Option<f64> {
        self.declared.iter().find(|setting| setting.key == key).map(|setting| setting.default)
    }

    /// What leaves a setting with no effect, if anything does: "while `layout` is controlled".
    pub fn idleness(&self, key: &str) -> Option<String> {
        let setting = self.find(key).filter(|it| !it.is_read_by_behaviours)?;
        if let Some((other, _)) = setting.idle_while.as_ref().filter(|(key, value)| self.get(key) == *value) {
            return Some(format!("while `{other}` is {}", self.text(other)));
        }
        let is_overridden = |scope: &String| self.changed.contains_key(&format!("{scope}.{key}"));
        (!setting.scopes.is_empty() && setting.scopes.iter().all(is_overridden))
            .then(|| "while all its overrides are set".into())
    }

    pub fn ties(&self) -> Ties {
        if self.value("ties") == Some(1.0) { Ties::Reshuffle } else { Ties::Keep }
    }

    pub fn ticks(&self) -> u32 {
        self.get("ticks") as u32
    }

    /// Every key that can be set, overrides included, in the order of declaration.
    pub fn keys(&self) -> impl Iterator<Item = (String, &Setting)> {
        self.declared.iter().flat_map(|setting| {
            let scoped = setting.scopes.iter().map(|scope| format!("{scope}.{}", setting.key));
            [setting.key.clone()].into_iter().chain(scoped).map(move |key| (key, setting))
        })
    }

    /// Each key that has a value in any of these, once. Behaviours may declare a setting in only some.
    pub fn keys_with_values<'a>(all: impl Iterator<Item = &'a Self> + Clone) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let declared = all.clone().flat_map(Self::keys).map(|(key, _)| key);
        declared
            .filter(|key| seen.insert(key.clone()) && all.clone().any(|it| it.value(key).is_some()))
            .collect()
    }

    /// The declaration behind a key, which may carry a scope.
    pub fn find(&self, key: &str) -> Option<&Setting> {
        let (scope, name) = key.rsplit_once('.').map_or((None, key), |(scope, name)| (Some(scope), name));
        let has_scope = |it: &Setting| scope.is_none_or(|scope| it.scopes.iter().any(|known| known == scope));
        self.declared.iter().find(|it| it.key == key || it.key == name && has_scope(it))
    }

    /// Takes new declarations. A value is dropped if its setting is gone, no longer allows it, or has another default.
    pub fn redeclare(&mut self, declared: Arc<[Setting]>) {
        let old = std::mem::replace(self, Self::new(declared));
        for (key, &value) in &old.changed {
            if old.default(key) == self.default(key) {
                self.set(key, Some(value));
            }
        }
    }

    /// No value removes an override. A value that is not declared here, as one meant for other behaviours, changes
    /// nothing. Limits that span several settings are left to the model, so that the order of changes does not matter.
    pub fn set(&mut self, key: &str, value: Option<f64>) {
        if value.is_some_and(|value| !self.find(key).is_some_and(|setting| setting.allows(value))) {
            return;
        }
        match value.filter(|&value| Some(value) != self.default(key)) {
            Some(value) => self.changed.insert(key.into(), value),
            None => self.changed.remove(key),
        };
    }

    /// A value as users write it: empty for none.
    pub fn show(&self, key: &str, value: Option<f64>) -> String {
        value.map_or(String::new(), |value| {
            self.find(key).map_or(value.to_string(), |setting| setting.show(value))
        })
    }

    /// What is in force under a key. For an override that is not set, that is the shared value.
    pub fn text_in_force(&self, key: &str) -> String {
        self.show(key, self.value(key).or_else(|| self.value(&self.find(key)?.key)))
    }

    pub fn text(&self, key: &str) -> String {
        self.show(key, self.value(key))
    }
}
