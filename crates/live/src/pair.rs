//! Side by side: a pinned scenario A, kept in step with the live run B and on its seed.

use crate::live::{Halt, Live};
use scenario::{Change, Scenario};

pub struct Pair {
    pub live: Live,
    pinned: Option<Live>,
}

impl Pair {
    pub fn new(live: Live) -> Self {
        Self { live, pinned: None }
    }

    pub fn pinned(&self) -> Option<&Live> {
        self.pinned.as_ref()
    }

    /// Pins the latest scenario, and starts both from tick 0.
    pub fn pin(&mut self) {
        self.live.reset();
        self.pinned = Some(Live::new(self.live.timeline().setup().clone()));
    }

    pub fn unpin(&mut self) {
        self.pinned = None;
    }

    /// Pins the same A as `other`, if that is of this world.
    pub fn pin_like(&mut self, other: &Self) {
        let pinned =
            other.pinned().map(Live::timeline).filter(|it| it.model() == self.live.timeline().model());
        self.pinned = pinned.map(|timeline| Live::new(timeline.setup().clone()));
    }

    /// Whether there is replaying to do before all that is on show is right.
    pub fn is_behind(&self) -> bool {
        self.live.is_behind() || self.is_out_of_step()
    }

    fn is_out_of_step(&self) -> bool {
        let (Some(a), b) = (self.pinned().map(Live::timeline), self.live.timeline()) else { return false };
        let lags = a.tick() < b.tick() && a.simulation().ending().is_none();
        lags || a.tick() > b.tick() || a.setup().scenario.seed != b.setup().scenario.seed
    }

    /// B waits whenever A has yet to catch up.
    pub fn advance(&mut self, ticks: u32, is_time_up: &mut dyn FnMut() -> bool) -> Option<Halt> {
        let halt = self.live.advance(if self.is_out_of_step() { 0 } else { ticks }, is_time_up);
        let b = self.live.timeline();
        if let Some(pinned) = self.pinned.as_mut().filter(|_| b.destination().is_none()) {
            let (a, seed) = (pinned.timeline(), b.setup().scenario.seed);
            if a.setup().scenario.seed != seed || a.frontier() > b.frontier() {
                let mut setup = a.setup().clone();
                setup.scenario.seed = seed;
                *pinned = Live::new(setup);
            }
            pinned.seek(b.tick());
            // B may have used up the time, but A must still get through as many ticks.
            let mut looks = 0;
            pinned.advance(0, &mut || {
                looks += 1;
                looks > 64 && is_time_up()
            });
        }
        halt
    }

    /// What differs between A and B as they stand now.
    pub fn differences(&self) -> Vec<String> {
        let Some(pinned) = &self.pinned else { return vec![] };
        let (a, b) = (&pinned.timeline().setup().scenario, &self.live.timeline().setup().scenario);
        let value = |side: &Scenario, key: &str| {
            Some(side.settings.text(key)).filter(|text| !text.is_empty()).unwrap_or("not set".into())
        };
        let described = b.changes_from(a).into_iter().filter_map(|change| match change {
            Change::Seed(_) | Change::Title(_) => None,
            Change::Setting(key, _) => {
                Some(format!("`{key}`: {} in A, {} in B", value(a, &key), value(b, &key)))
            }
            Change::Text(name, text) => {
                Some(format!("`{}`: {}", name.key(&b.model), line_differences(&a.texts[&name], &text)))
            }
        });
        described.collect()
    }
}

fn line_differences(a: &str, b: &str) -> String {
    let only_in = |text: &str, other: &str, name: &str| {
        let others: std::collections::BTreeSet<&str> = other.lines().map(str::trim).collect();
        let own: Vec<&str> =
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !others.contains(line)).collect();
        let more = if own.len() > 1 { format!(" and {} more lines", own.len() - 1) } else { String::new() };
        own.first().map(|line| format!("only {name} has `{line}`{more}"))
    };
    let parts: Vec<String> = only_in(a, b, "A").into_iter().chain(only_in(b, a, "B")).collect();
    if parts.is_empty() { "the same lines, in another order or layout".into() } else { parts.join("; ") }
}
