//! A run in a user's hands. Seeking, resetting and touching first commit what is pending, so none can lose an edit.

use crate::breakpoints::{Breakpoints, Tripwire};
use crate::focus::{Focus, TRAIL};
use crate::pending::Pending;
use crate::timeline::Timeline;
use scenario::link::Link;
use scenario::{Change, Key, Replay, Result, Scenario, Setup, TextName};

pub struct Live {
    pub(crate) timeline: Timeline,
    pub(crate) pending: Pending,
    pub(crate) focus: Option<Focus>,
    pub(crate) tripwire: Tripwire,
    /// How many changes have been proposed or made.
    pub(crate) changes: u32,
    /// How often it has been started again from tick 0.
    starts: u32,
}

impl Live {
    pub fn new(setup: Setup) -> Self {
        Self::of_replay(Replay::new(setup))
    }

    fn of_replay(replay: Replay) -> Self {
        let timeline = Timeline::new(replay);
        Self {
            timeline,
            pending: Pending::default(),
            focus: None,
            tripwire: Tripwire::default(),
            changes: 0,
            starts: 0,
        }
    }

    /// Opens what it can of a link, and says what it could not. A text that fails its checks stays pending,
    /// while the default runs.
    pub fn open(link: &Link) -> (Self, Vec<String>) {
        let defaults = Setup::fallback(&link.scenario);
        let (mut changes, mut faults) = (link.scenario.changes_from(&defaults.scenario), vec![]);
        changes.retain(|change| !change.key().is_world());
        let start = defaults.with(&changes).unwrap_or_else(|fault| {
            faults.push(fault);
            defaults.clone()
        });
        let mut replay = Replay::new(start);
        faults.extend(replay.follow(&link.log).err());
        let mut live = Self::of_replay(replay);
        let running = &live.timeline.replay().last().scenario;
        for change in link.latest().changes_from(running) {
            match change {
                Change::Text(TextName::World, text) => drop(live.pending.texts.insert(TextName::World, text)),
                Change::Text(name, text) => {
                    live.pending.texts.insert(name, text);
                    if running.texts[&name] == defaults.scenario.texts[&name] {
                        live.pending.never_ran.insert(name);
                    }
                }
                _ if change.key().owner(&running.model).is_some() => live.pending.held.push(change),
                _ => {}
            }
        }
        live.select(link.select);
        live.timeline.seek(link.at.unwrap_or(0), 0);
        (live, faults)
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Differs whenever the editor or the settings should show something else.
    pub fn revision(&self) -> [u32; 2] {
        [self.changes, self.timeline.replay().at(self.timeline.present()).tick]
    }

    /// Every change in place from tick 0, pending ones too.
    pub fn latest(&self) -> Scenario {
        self.timeline.replay().last().scenario.with(&self.pending.changes())
    }

    /// What is in force at the present, with all that is pending.
    pub fn as_typed(&self) -> Scenario {
        self.timeline.setup().scenario.with(&self.pending.changes())
    }

    /// A link that opens on exactly what is on show.
    pub fn moment(&self) -> Link {
        let (replay, present) = (self.timeline.replay(), self.timeline.present());
        let mut log = replay.log().clone();
        let tick = log.last_tick().max(present);
        let running = &replay.last().scenario;
        let setting = self.pending.setting.iter().filter(|it| it.key().is_live(self.timeline.model()));
        setting.for_each(|change| log.push(tick, change.clone()));
        let latest = self.latest();
        if !latest.model.has_shape_of(&running.model) {
            return latest.into();
        }
        if self.pending.has_world() {
            log.push(tick, latest.get(Key::Text(TextName::World)));
        }
        for species in self.pending.species() {
            // Given together, they wait for each other at the other end too.
            let is_unused = |name: &TextName| {
                let is_logged = replay.log().last_change_to(&Key::Text(*name)) > 0;
                latest.texts[name].is_empty()
                    && running.texts[name].is_empty()
                    && !name.is_plan()
                    && !is_logged
            };
            let names = TextName::of_species(species).into_iter().filter(|name| !is_unused(name));
            names.for_each(|name| log.push(tick, latest.get(Key::Text(name))));
        }
        self.pending
            .held
            .iter()
            .filter(|it| latest.has(it))
            .for_each(|change| log.push(tick, change.clone()));
        Link { log, at: Some(present), select: self.selected(), ..replay.first().scenario.clone().into() }
    }

    /// Holds a change until the next commit, unless the world would refuse it. A text is never refused.
    pub fn propose(&mut self, change: Change) -> Result<()> {
        if let Change::Text(name, text) = change {
            self.pending.texts.insert(name, text);
        } else {
            if self.pending.setting.as_ref().is_some_and(|other| other.key() != change.key()) {
                self.commit();
            }
            if change.key().is_live(self.timeline.model()) {
                self.timeline.setup().with(std::slice::from_ref(&change))?;
            } else if change.key() != Key::Title {
                self.restarted_with(&change)?;
            }
            self.pending.setting = Some(change);
        }
        self.pending.is_fresh = true;
        self.changes += 1;
        Ok(())
    }

    /// Lets all that is pending and sound take over. Returns the key of whatever took a restart.
    pub fn commit(&mut self) -> Option<Key> {
        // A text that failed may pass at an earlier tick, but a rewind alone must not replace the future.
        let end = self.timeline.frontier().max(self.timeline.replay().log().last_tick());
        if !std::mem::take(&mut self.pending.is_fresh) && self.timeline.present() < end {
            return None;
        }
        // A text goes first, so that a restart cannot leave it at a tick before the edits that it follows.
        if self.commit_texts() {
            return Some(Key::Text(TextName::World));
        }
        let change = self.pending.setting.take()?;
        let (key, is_new) = (change.key(), !self.timeline.setup().scenario.has(&change));
        let mut restarts = is_new && key != Key::Title && !key.is_live(self.timeline.model());
        if restarts {
            // Like a reset, this keeps edits that lie ahead of the tick on show.
            match self.restarted_with(&change) {
                Ok(setup) => self.restart(setup),
                // The text that has just taken over costs too much under it.
                Err(_) => restarts = false,
            }
        } else if is_new && key == Key::Title {
            self.reword(&change);
        } else if is_new {
            self.make(&[change]);
        }
        self.changes += 1;
        // What a text may cost depends on the settings.
        self.commit_texts();
        restarts.then_some(key)
    }

    /// Starts again in a world of another shape.
    pub(crate) fn reopen(&mut self, scenario: &Scenario) {
        let mut breakpoints = self.breakpoints().clone();
        let [old, new] =
            [self.timeline.model(), &scenario.model].map(|it| it.about.species.iter().map(|it| &it.key));
        if !old.zip(new).all(|(old, new)| old == new) {
            breakpoints.elements.clear();
        }
        *self = Self {
            changes: self.changes + 1,
            starts: self.starts + 1,
            ..Self::open(&scenario.clone().into()).0
        };
        self.set_breakpoints(breakpoints);
    }

    /// Makes a change that no run can feel, and so keeps the future. Says whether it was one.
    pub(crate) fn reword(&mut self, change: &Change) -> bool {
        let is_unfelt = self.timeline.amend(change);
        self.arm();
        self.changes += 1;
        is_unfelt
    }

    /// An edit in the past replaces the future.
    pub(crate) fn make(&mut self, changes: &[Change]) {
        match self.timeline.record(changes) {
            Ok(()) if self.timeline.present() == 0 => self.restart(self.timeline.setup().clone()),
            Ok(()) => self.touch_again(),
            Err(_) => {}
        }
        self.arm();
        self.changes += 1;
    }

    pub(crate) fn after_jump(&mut self) {
        self.focus = self.selected().map(Focus::after_jump);
        self.tripwire.forget();
    }

    pub(crate) fn restarted_with(&self, change: &Change) -> Result<Setup> {
        Setup::new(&self.timeline.replay().last().scenario.with([change]))
    }

    /// Runs the latest scenario from tick 0.
    pub fn reset(&mut self) {
        self.commit();
        self.restart(self.timeline.replay().last().clone());
    }

    pub(crate) fn starts(&self) -> u32 {
        self.starts
    }

    pub(crate) fn restart(&mut self, setup: Setup) {
        self.starts += 1;
        self.timeline = Timeline::new(Replay::new(setup));
        let selected = self.focus.take().map(|focus| focus.seen.id);
        self.select(selected.filter(|&id| self.timeline.simulation().creature(id).is_some()));
        self.tripwire.forget();
        self.arm();
        self.changes += 1;
    }

    /// Heads for `tick`. [`Self::advance`] does the replaying, so a far one cannot hang the page.
    pub fn seek(&mut self, tick: u32) {
        self.commit();
        self.head_for(tick);
    }

    pub(crate) fn head_for(&mut self, tick: u32) {
        // The trail and the explanation come from watching the ticks before.
        if self.timeline.seek(tick, if self.focus.is_some() { TRAIL } else { 0 }) {
            self.after_jump();
        }
        self.arm();
    }

    /// As side A of a comparison, drops what was run or counted for a future that B no longer has.
    pub(crate) fn keep_step_with(&mut self, b: &Timeline) {
        // Where the length is felt, a rewind across B's change of it must not change A.
        let is_felt =
            self.timeline.model().settings.iter().any(|it| it.key == "ticks" && it.is_read_by_behaviours);
        let length = if is_felt { b.replay().last() } else { b.setup() }.scenario.get(Key::ticks());
        if !self.timeline.setup().scenario.has(&length) {
            self.reword(&length);
            if is_felt {
                self.restart(self.timeline.setup().clone());
            }
        }
        let has_new_touches = self.timeline.take_touches(b.replay().log());
        let has_new_counts = self.timeline.keep_step_with(b);
        if has_new_touches || has_new_counts {
            self.focus = self.selected().map(|id| Focus::new(id, &self.timeline));
        }
    }

    pub fn stop_seeking(&mut self) {
        self.commit();
        if self.timeline.destination().is_some() {
            self.timeline.stop_seeking();
            self.focus = self.selected().map(|id| Focus::new(id, &self.timeline));
            self.arm();
        }
    }

    pub fn selected(&self) -> Option<u32> {
        self.focus.as_ref().map(|focus| focus.seen.id)
    }

    pub fn select(&mut self, id: Option<u32>) {
        if id != self.selected() {
            self.focus = id.map(|id| Focus::new(id, &self.timeline));
            if let Some(id) = id {
                self.timeline.follow(id);
            }
        }
    }

    pub fn breakpoints(&self) -> &Breakpoints {
        &self.tripwire.breakpoints
    }

    pub fn set_breakpoints(&mut self, breakpoints: Breakpoints) {
        self.tripwire.breakpoints = breakpoints;
        self.arm();
    }

    pub(crate) fn arm(&mut self) {
        self.tripwire.arm(self.timeline.setup());
    }
}
