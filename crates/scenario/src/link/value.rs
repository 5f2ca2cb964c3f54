//! What a link holds, and how that is written.

use super::edits;
use super::pack::pack;
use crate::{Change, FIRST_VERSION, Log, NEWEST_VERSION, Replay, Result, Scenario, Setup};

pub const COMPARE: &str = "compare";
pub const PANELS: [&str; 5] = ["world", "plan", "settings", "plots", "inspector"];
/// What `embed=1` shows.
pub const USUAL_PANELS: [&str; 4] = [PANELS[0], PANELS[1], PANELS[2], PANELS[3]];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// As it is at tick 0.
    pub scenario: Scenario,
    pub log: Log,
    /// Side A of a comparison, in which `scenario` is B. It runs on B's seed.
    pub compare: Option<Scenario>,
    pub at: Option<u32>,
    pub select: Option<u32>,
    pub select_in_a: Option<u32>,
    /// As JSON, which the `experiment` crate reads.
    pub experiment: Option<String>,
    /// A built-in lesson's name, or a lesson's whole text.
    pub lesson: Option<String>,
    /// In a link that is handed in, what stands for a lesson that is not built in.
    pub made_for: Option<String>,
    /// The panels of the compact view.
    pub embed: Option<Vec<&'static str>>,
}

impl From<Scenario> for Link {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, ..Self::default() }
    }
}

impl Link {
    /// The link from its `#` on.
    pub fn fragment(&self) -> String {
        let model = &self.scenario.model;
        let mut pairs = Pairs { is_version_2: model.rules.is_some(), ..Pairs::default() };
        self.scenario.changes().iter().for_each(|change| pairs.change("", change, &self.scenario));
        if let Some(a) = &self.compare {
            let changes = a.beside(&self.scenario).changes_from(&self.scenario);
            pairs.is_version_2 = true;
            pairs.plain(COMPARE, changes.is_empty().then_some(1));
            changes.iter().for_each(|change| pairs.change("compare.", change, a));
            pairs.plain("compare.select", self.select_in_a);
        }
        pairs.packed("edits", edits::write(model, &self.log).as_deref());
        pairs.plain("at", self.at);
        pairs.plain("select", self.select);
        pairs.packed("experiment", self.experiment.as_deref());
        match self.lesson.as_deref() {
            Some(text) if text.contains(['\n', '\r']) => pairs.packed("lesson", Some(text)),
            name => pairs.plain("lesson", name),
        }
        pairs.is_version_2 |= self.made_for.is_some();
        pairs.plain("for", self.made_for.as_ref());
        pairs.plain(
            "embed",
            self.embed.as_ref().map(|it| if *it == USUAL_PANELS { "1".into() } else { it.join(" ") }),
        );

        let version = if pairs.is_version_2 { NEWEST_VERSION } else { FIRST_VERSION };
        let mut query = form_urlencoded::Serializer::new(String::new());
        query
            .append_pair("v", &version.to_string())
            .append_pair("world", &model.about.name)
            .extend_pairs(pairs.list);
        format!("#{}&end", query.finish())
    }

    /// The tick at which its trial stops.
    pub fn end(&self) -> u32 {
        self.at.unwrap_or_else(|| self.latest().settings.ticks())
    }

    /// Fails unless all of it can run.
    pub fn replay(&self) -> Result<Replay> {
        let mut replay = Replay::new(Setup::new(&self.scenario)?);
        replay.follow(&self.log)?;
        Ok(replay)
    }

    /// Side A of its comparison alone, to be run as far as B.
    pub fn side_a(&self) -> Option<Self> {
        let scenario = self.compare.as_ref()?.beside(&self.latest());
        Some(Self { log: self.log.only_touches(), at: self.at, select: self.select_in_a, ..scenario.into() })
    }

    /// The scenario with every edit in place, as the sender's editor showed it.
    pub fn latest(&self) -> Scenario {
        self.scenario.with(self.log.changes())
    }
}

/// The keys and values of a link being written.
#[derive(Default)]
struct Pairs {
    list: Vec<(String, String)>,
    is_version_2: bool,
}

impl Pairs {
    fn plain(&mut self, key: &str, value: Option<impl ToString>) {
        self.list.extend(value.map(|value| (key.into(), value.to_string())));
    }

    fn packed(&mut self, key: &str, text: Option<&str>) {
        self.is_version_2 |= text.is_some();
        self.plain(key, text.map(pack));
    }

    fn change(&mut self, prefix: &str, change: &Change, scenario: &Scenario) {
        let (key, value) = scenario.written(change);
        if matches!(change, Change::Text(..) | Change::Arrangement(_)) {
            self.packed(&format!("{prefix}{key}"), Some(&value))
        } else {
            self.plain(&format!("{prefix}{key}"), Some(value))
        }
    }
}
