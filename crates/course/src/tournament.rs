//! A lesson's tournament: its two seats, what an entry may bring to one, and what wins a match.

use crate::admission::{Admission, Admitted, Limits};
use scenario::{Change, Key, Result, Scenario, Setup, TextName};
use serde::{Deserialize, Serialize};
use sim::Digest;
use sim::declare::MetricInfo;
use source::shorten;
use std::sync::Arc;

/// Tighter than a challenge's, since every other entry must wait for its matches with this one.
const LIMITS: Limits = Limits { noun: "tournament", tests: 100, steps: 1000.0 };
const MOST_OPPONENTS: usize = 10;
const MOST_MATCHES: u32 = 10_000;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Terms {
    seats: Vec<String>,
    brings: Vec<String>,
    barred: Vec<String>,
    scores: Vec<String>,
    matches: u32,
    opponents: Vec<Opponent>,
}

impl Default for Terms {
    fn default() -> Self {
        let brings = vec!["plan".into(), "behaviours".into()];
        Self { seats: vec![], brings, barred: vec![], scores: vec![], matches: 200, opponents: vec![] }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Opponent {
    name: String,
    plan: Option<String>,
    behaviours: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Tournament {
    scenario: Scenario,
    /// An entry is written in the first seat.
    pub(crate) admission: Admission,
    /// Two species.
    pub(crate) seats: [usize; 2],
    /// One for each seat. The higher at the end wins.
    pub(crate) scores: [MetricInfo; 2],
    /// The fewest that each entry plays.
    pub(crate) matches: u32,
    /// With their names, weakest first.
    pub(crate) opponents: Vec<(String, Entry)>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TournamentView {
    /// How a match is played and won.
    pub rule: String,
    pub opponents: Vec<String>,
}

/// What takes a seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Equal for two that are sure to play alike.
    pub key: u64,
    /// Its behaviours, and then its plan.
    texts: [Arc<str>; 2],
    /// Those of its behaviours, by their own names.
    settings: Vec<(String, f64)>,
}

impl Entry {
    /// It stands for a name that is hidden. The prefix keeps a spreadsheet from reading it as a number.
    pub fn code(&self) -> String {
        format!("e-{:06x}", self.key >> 40)
    }

    /// Students sign their work in comments, and a league's matches are shown to everyone.
    pub fn unsigned(self) -> Self {
        let [behaviours, plan] = &self.texts;
        Self {
            texts: [script::without_comments(behaviours).into(), posh::without_comments(plan).into()],
            ..self
        }
    }

    /// An order that owes nothing to a class list's.
    pub fn place(&self) -> (u64, &[Arc<str>; 2]) {
        (self.key, &self.texts)
    }
}

impl Tournament {
    pub(crate) fn new(terms: Terms, scenario: &Scenario) -> Result<Self> {
        let (model, Terms { seats: names, brings, barred, scores, matches, opponents }) =
            (&scenario.model, terms);
        let seat = |name: &String| {
            let keys = Key::parse(model, &format!("plan.{name}"))?;
            Ok(keys.into_iter().find_map(|key| if let Key::Text(name) = key { name.species() } else { None }))
        };
        let seats = match names.iter().map(seat).collect::<Result<Vec<_>>>()?[..] {
            [Some(first), Some(second)] if first != second => [first, second],
            _ => return Err("`seats` must name two teams, as in `seats = [\"reds\", \"blues\"]`.".into()),
        };
        let [first, second] = seats.map(|seat| &model.repertoires[seat].vocabulary);
        if !first.words(&[]).iter().map(|it| &it.name).eq(second.words(&[]).iter().map(|it| &it.name)) {
            return Err("An entry plays in both seats, so they must have the same senses and actions.".into());
        }
        if brings.is_empty() || brings.iter().any(|it| !["plan", "behaviours"].contains(&it.as_str())) {
            return Err("`brings` must list `plan`, `behaviours` or both.".into());
        }
        let metric = |key: &String| {
            let own = model.metric(key).filter(|_| sim::owner_of(key).is_none()).cloned();
            own.ok_or_else(|| format!("The world has no metric `{}` to be a score.", shorten(key)))
        };
        let scores = if scores.is_empty() { &names } else { &scores }
            .iter()
            .map(metric)
            .collect::<Result<Vec<_>>>()?;
        let scores =
            scores.try_into().map_err(|_| "`scores` must name a metric for each of the two seats.")?;
        if !(2..=MOST_MATCHES).contains(&matches) {
            return Err(format!("It takes from 2 to {MOST_MATCHES} `matches`, not {matches}."));
        }
        if opponents.len() > MOST_OPPONENTS {
            return Err(format!("It takes at most {MOST_OPPONENTS} opponents, not {}.", opponents.len()));
        }
        let keys: Vec<String> = brings.iter().map(|kind| format!("{kind}.{}", names[0])).collect();
        let admission = Admission::new(scenario, &keys, barred, LIMITS)?;
        let mut tournament =
            Self { scenario: scenario.clone(), admission, seats, scores, matches, opponents: vec![] };
        for Opponent { name, plan, behaviours } in opponents {
            let texts = TextName::of_species(seats[0]).into_iter().zip([behaviours, plan]);
            let changes: Vec<Change> =
                texts.filter_map(|(name, text)| Some(Change::Text(name, text?.into()))).collect();
            let entry =
                tournament.enter(&scenario.with(&changes)).map_err(|fault| format!("{name}: {fault}"))?;
            tournament.opponents.push((name, entry));
        }
        Ok(tournament)
    }

    pub(crate) fn view(&self) -> TournamentView {
        TournamentView {
            rule: self.rule(),
            opponents: self.opponents.iter().map(|(name, _)| name.clone()).collect(),
        }
    }

    pub(crate) fn rule(&self) -> String {
        let ticks = report::number::for_people(self.scenario.settings.ticks().into());
        let [first, second] = self.scores.each_ref().map(|metric| &metric.key);
        format!(
            "A match lasts up to {ticks} ticks, and the higher of `{first}` and `{second}` wins. Each seed is played in both seatings."
        )
    }

    pub(crate) fn seat_name(&self, seat: usize) -> &str {
        &self.scenario.model.about.species[self.seats[seat]].key
    }

    pub(crate) fn enter(&self, work: &Scenario) -> Result<Entry> {
        self.entry_of(&self.admission.admit(work)?)
    }

    pub(crate) fn entry_of(&self, Admitted { scenario, own_plans, .. }: &Admitted) -> Result<Entry> {
        let texts = TextName::of_species(self.seats[0]).map(|name| scenario.texts[&name].clone());
        let prefix = format!("{}.own.", self.seat_name(0));
        let own = |(key, _): (String, _)| {
            Some((key.strip_prefix(&prefix)?.to_string(), scenario.settings.value(&key)?))
        };
        let settings: Vec<(String, f64)> = scenario.settings.keys().filter_map(own).collect();
        let mut digest = Digest::default();
        for word in own_plans.iter().flat_map(|plan| plan.program.fingerprint()) {
            digest.word(word);
        }
        digest.text(&script::without_comments(&texts[0]));
        for (_, value) in &settings {
            digest.number(*value);
        }
        let entry = Entry { key: digest.into(), texts, settings };
        Setup::new(&self.seated([&entry; 2])).map(|_| entry)
    }

    /// The scenario of a match.
    pub(crate) fn seated(&self, entries: [&Entry; 2]) -> Scenario {
        let mut scenario = self.scenario.clone();
        for (seat, Entry { texts, settings, .. }) in entries.into_iter().enumerate() {
            for (name, text) in TextName::of_species(self.seats[seat]).into_iter().zip(texts) {
                scenario.apply(&Change::Text(name, text.clone()));
            }
            for (name, value) in settings {
                scenario
                    .apply(&Change::Setting(format!("{}.own.{name}", self.seat_name(seat)), Some(*value)));
            }
        }
        scenario
    }

    /// A student may be practising against a friend's entry, which is not theirs to hand in.
    pub(crate) fn without_rival(&self, work: Scenario) -> Scenario {
        if work.model.has_shape_of(&self.scenario.model) {
            work.with(&TextName::of_species(self.seats[1]).map(|name| self.scenario.get(Key::Text(name))))
        } else {
            work
        }
    }
}
