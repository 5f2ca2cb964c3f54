//! Side by side: a pinned scenario A, kept in step with the live run B and on its seed.

use super::{Halt, Live};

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
        self.pinned = Some(Live::new(self.live.latest_setup().clone()));
    }

    pub fn unpin(&mut self) {
        self.pinned = None;
    }

    /// Makes another run B. A stays pinned if it is of the same world.
    pub fn replace(&mut self, live: Live) {
        self.pinned.take_if(|pinned| pinned.model() != live.model());
        self.live = live;
    }

    /// Whether there is replaying to do before the picture is right.
    pub fn is_behind(&self) -> bool {
        let lags = |pinned: &Live| match pinned.tick().cmp(&self.live.tick()) {
            _ if pinned.setup().scenario.seed != self.live.setup().scenario.seed => true,
            std::cmp::Ordering::Less => pinned.simulation().ending().is_none(),
            order => order.is_gt(),
        };
        self.live.goal().is_some() || self.pinned.as_ref().is_some_and(lags)
    }

    /// B waits whenever A has yet to catch up.
    pub fn advance(&mut self, ticks: u32, is_time_up: &mut dyn FnMut() -> bool) -> Option<Halt> {
        let ticks = if self.is_behind() { 0 } else { ticks };
        let halt = self.live.advance(ticks, is_time_up);
        if let Some(pinned) = self.pinned.as_mut().filter(|_| self.live.goal().is_none()) {
            let (seed, tick) = (self.live.setup().scenario.seed, self.live.tick());
            if pinned.setup().scenario.seed != seed || pinned.frontier() > self.live.frontier() {
                let mut setup = pinned.setup().clone();
                setup.scenario.seed = seed;
                *pinned = Live::new(setup);
            }
            if pinned.tick() != tick {
                pinned.seek(tick);
                // B may have used up the time, but A must still get through as many ticks.
                let mut looks = 0;
                pinned.advance(0, &mut || {
                    looks += 1;
                    looks > 64 && is_time_up()
                });
            }
        }
        halt
    }

    /// What differs between A and B as they stand now.
    pub fn differences(&self) -> Vec<String> {
        let Some(pinned) = &self.pinned else { return vec![] };
        let (a, b) = (&pinned.setup().scenario, &self.live.setup().scenario);
        let or_shared = |text: String| if text.is_empty() { "not set".into() } else { text };
        let changes = b.changes_from(a).into_iter().filter(|(key, _)| key != "seed" && key != "title");
        let described = changes.map(|(key, value)| match a.species_of(&key).unwrap_or_default().first() {
            None => format!("`{key}`: {} in A, {} in B", or_shared(a.settings.text(&key)), or_shared(value)),
            Some(&species) => format!("`{key}`: {}", line_differences(&a.plans[species], &value)),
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
