//! What ran, in words, for captions and labels.

use crate::{Key, Replay, Scenario, TextName, touches};
use sim::declare::Preset;
use source::shorten;
use std::collections::BTreeSet;

/// A caption names no more edits than this. Its link holds the rest.
const MOST_EDITS: usize = 12;

impl Scenario {
    /// The world and what differs from its defaults: "foraging, latch=50, an edited plan".
    pub fn summary(&self) -> String {
        self.summary_without(&[])
    }

    pub fn summary_without(&self, keys: &[Key]) -> String {
        let (mut base, about) = (Self::new(&self.model), &self.model.about);
        let mut name = about.name.clone();
        if name == sim::BLANK {
            (base, name) =
                (base.with(&self.sound_rules()), format!("the world \"{}\"", shorten(&about.title)));
        }
        let changes = self.conditions_from(&base).into_iter().filter(|change| !keys.contains(&change.key()));
        let mut described: Vec<String> = changes.map(|change| self.describe(change.key(), &base)).collect();
        described.dedup();
        [name].into_iter().chain(described).collect::<Vec<_>>().join(", ")
    }

    /// Each condition that is not as it is in `base`.
    pub fn described_from(&self, base: &Self) -> Vec<String> {
        self.conditions_from(base).iter().map(|change| self.describe(change.key(), base)).collect()
    }

    fn describe(&self, key: Key, base: &Self) -> String {
        match key {
            Key::Text(name) => self.describe_text(name, base),
            Key::Arrangement => self.describe_arrangement(),
            key => {
                let key = key.written(&self.model);
                format!("{key}={}", self.settings.text_in_force(&key))
            }
        }
    }

    fn describe_text(&self, name: TextName, base: &Self) -> String {
        let has_errors = || self.diagnostics(name).first().is_some_and(|it| it.is_error());
        let Some(species) = name.species() else {
            return match (self.origin_of(name), base.origin_of(name)) {
                _ if has_errors() => "a world with errors".into(),
                (Some(origin), _) => format!("the {origin} world"),
                (None, Some(_)) => "an edited world".into(),
                (None, None) => "another edited world".into(),
            };
        };
        let what = match (self.origin_of(name), base.origin_of(name), name.is_plan()) {
            (Some("default"), _, false) => "no behaviours".into(),
            (Some(origin), ..) => format!("the {origin} {}", name.kind()),
            (None, _, true) if has_errors() => "a plan with errors".into(),
            (None, _, false) if has_errors() => "behaviours with errors".into(),
            (None, Some(_), true) => "an edited plan".into(),
            (None, None, true) => "another edited plan".into(),
            (None, Some(_), false) => "edited behaviours".into(),
            (None, None, false) => "other edited behaviours".into(),
        };
        match self.model.about.species.as_slice() {
            [_] => what,
            several => format!("{what} for the {}", several[species].key),
        }
    }

    /// "default" or a preset's name, if the text is one that comes with the world.
    fn origin_of(&self, name: TextName) -> Option<&str> {
        let text = self.texts.get(&name)?;
        if *text == name.default_text(&self.model) {
            return Some("default");
        }
        // Presets may share a plan, so the one that has most in common with this is named.
        let shared = |preset: &&Preset| {
            preset.texts().filter(|it| self.texts.values().any(|own| **own == **it)).count()
        };
        let presets = self.model.about.presets.iter().filter(|preset| preset.texts().any(|it| *it == **text));
        presets.rev().max_by_key(shared).map(|preset| preset.name.as_str())
    }
}

impl Replay {
    /// What was edited in the first `ticks` ticks: "; after tick 500, latch=0". Empty if nothing was.
    pub fn edits_summary(&self, ticks: u32) -> String {
        let edits = self.stretches().windows(2).filter(|pair| pair[1].tick < ticks).map(|pair| {
            (pair[1].tick, pair[1].setup.scenario.described_from(&pair[0].setup.scenario).join(", "))
        });
        // A touch shows at once, so one at the last tick counts.
        let touches = self.log().touches(0).filter(|(tick, _)| *tick <= ticks);
        let model = &self.first().scenario.model;
        let mut all: Vec<(u32, String)> = edits
            .chain(touches.map(|(tick, it)| (tick, format!("by hand: {}", touches::write(model, &it)))))
            .collect();
        all.sort_by_key(|(tick, _)| *tick);
        let words: String =
            all.iter().take(MOST_EDITS).map(|(tick, what)| format!("; after tick {tick}, {what}")).collect();
        match all.len().saturating_sub(MOST_EDITS) {
            0 => words,
            more => format!("{words}; and {more} later edits"),
        }
    }
}

/// How A and B differ under one key: "`latch`: 100 in A, 10 in B".
pub fn difference([a, b]: [&Scenario; 2], key: &Key) -> String {
    let written = key.written(&a.model);
    if let Key::Text(name) = key {
        return format!("`{written}`: {}", line_differences(&a.texts[name], &b.texts[name]));
    }
    let [in_a, in_b] = [a, b].map(|side| {
        Some(side.settings.text_in_force(&written))
            .filter(|it| !it.is_empty())
            .unwrap_or("not declared".into())
    });
    format!("`{written}`: {in_a} in A, {in_b} in B")
}

fn line_differences(a: &str, b: &str) -> String {
    let only_in = |text: &str, other: &str, name: &str| {
        let others: BTreeSet<&str> = other.lines().map(str::trim).collect();
        let mut own: Vec<&str> =
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !others.contains(line)).collect();
        own.sort_by_key(|line| line.starts_with([';', '#']));
        let more = match own.len() {
            0 | 1 => String::new(),
            2 => " and 1 more line".into(),
            count => format!(" and {} more lines", count - 1),
        };
        own.first().map(|line| format!("only {name} has `{}`{more}", shorten(line)))
    };
    let parts: Vec<String> = only_in(a, b, "A").into_iter().chain(only_in(b, a, "B")).collect();
    if parts.is_empty() { "the same lines, in another order or layout".into() } else { parts.join("; ") }
}
