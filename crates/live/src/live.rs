//! A run in a user's hands. Each thing that moves it first commits what is pending, so none can lose an edit.

use crate::breakpoints::{Breakpoints, Hit, Tripwire};
use crate::focus::{Focus, TRAIL};
use crate::pending::Pending;
use crate::timeline::Timeline;
use crate::watcher::Watcher;
use report::number::for_people;
use scenario::link::Link;
use scenario::{Change, Key, MAX_EDITS, Replay, Result, Scenario, Setup, TextName, touches};
use serde::Serialize;
use sim::{Incident, Landing, Touch};

/// Creature-tests between looks at the clock: a few tens of microseconds.
const WORK_BETWEEN_LOOKS: usize = 20_000;

pub struct Live {
    timeline: Timeline,
    pub(crate) pending: Pending,
    pub(crate) focus: Option<Focus>,
    tripwire: Tripwire,
    /// How many changes have been proposed or made.
    changes: u32,
    /// How often it has been started again from tick 0.
    starts: u32,
}

/// Why a run wants to pause.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
pub enum Halt {
    Trial(String),
    Breakpoint(String),
    Fault(String),
    Ended(String),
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
                    live.pending
                        .never_ran
                        .extend((running.texts[&name] == defaults.scenario.texts[&name]).then_some(name));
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
        let restarts = is_new && key != Key::Title && !key.is_live(self.timeline.model());
        if restarts {
            // Like a reset, this keeps edits that lie ahead of the tick on show.
            if let Ok(setup) = self.restarted_with(&change) {
                self.restart(setup);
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

    /// The touches of the tick on show were made under other settings than a replay would give them.
    fn touch_again(&mut self) {
        let tick = self.timeline.tick();
        if tick == self.timeline.present() && self.timeline.replay().log().touches_at(tick).next().is_some() {
            self.timeline.rerun(tick, tick);
            self.after_jump();
        }
    }

    /// Why a touch may not even be tried. One that passes may still miss.
    pub(crate) fn admit(&mut self, touch: Touch) -> Result<()> {
        self.commit();
        touches::check(self.timeline.model(), &touch)?;
        let (tick, edits) = (self.timeline.tick(), self.timeline.replay().log().edits());
        if self.timeline.destination().is_some() {
            return Err("The world cannot be touched until the replay is over.".into());
        }
        if edits.partition_point(|edit| edit.tick <= tick) >= MAX_EDITS {
            return Err("The run is at its limit of 2,000 edits and touches. Reset starts a new one.".into());
        }
        if let Touch::Add { .. } = touch {
            self.timeline.simulation().checkpoint().touch(touch)?;
        }
        if tick == 0 { self.arranged_with(touch).map(drop) } else { Ok(()) }
    }

    fn arranged_with(&self, touch: Touch) -> Result<Setup> {
        self.restarted_with(&Change::Arrangement(self.timeline.setup().scenario.arranged_with(touch)?))
    }

    /// At tick 0 it joins the arrangement, and later the log. One that misses or is refused changes nothing.
    pub fn touch(&mut self, touch: Touch) -> Landing {
        self.touch_as_named(self.timeline.simulation().lasting(touch))
    }

    pub(crate) fn touch_as_named(&mut self, touch: Touch) -> Landing {
        self.admit(touch)?;
        self.changes += 1;
        if self.timeline.tick() > 0 {
            return self.timeline.touch(touch);
        }
        let handle = self.timeline.simulation().checkpoint().touch(touch)?;
        self.restart(self.arranged_with(touch)?);
        Ok(handle)
    }

    /// Keeps a touch that missed here, but landed on the other side of a comparison.
    pub(crate) fn keep_miss(&mut self, touch: Touch) -> Result<()> {
        match self.timeline.tick() {
            0 => self.arranged_with(touch).map(|setup| self.restart(setup)),
            _ => self.timeline.record(&[Change::Touch(touch)]),
        }
    }

    /// Undoes the last touch in the log, and heads for its tick.
    pub fn take_back_touch(&mut self) {
        self.commit();
        self.changes += 1;
        if self.timeline.take_back_touch() {
            self.after_jump();
        }
    }

    fn after_jump(&mut self) {
        self.focus = self.selected().map(Focus::after_jump);
        self.tripwire.forget();
    }

    fn restarted_with(&self, change: &Change) -> Result<Setup> {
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
        if self.timeline.take_touches(b.replay().log()) | self.timeline.keep_step_with(b) {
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

    fn arm(&mut self) {
        self.tripwire.arm(self.timeline.setup());
    }

    /// Whether [`Self::advance`] has replaying to do before all that is on show is right.
    pub fn is_behind(&self) -> bool {
        self.timeline.destination().is_some() || self.focus.as_ref().is_some_and(Focus::is_behind)
    }

    /// Finishes any seek, or else runs up to `ticks` more. Either way it returns when time is up.
    pub fn advance(&mut self, ticks: u32, is_time_up: &mut dyn FnMut() -> bool) -> Option<Halt> {
        let halt = self.run(ticks, is_time_up);
        while let Some(focus) = self.focus.as_mut().filter(|focus| focus.is_behind()) {
            focus.catch_up(&self.timeline);
            if is_time_up() {
                break;
            }
        }
        halt
    }

    fn run(&mut self, ticks: u32, is_time_up: &mut dyn FnMut() -> bool) -> Option<Halt> {
        let is_seeking = self.timeline.destination().is_some();
        let until = self.timeline.destination().unwrap_or(self.timeline.tick().saturating_add(ticks));
        let mut cost = self.timeline.setup().turn_cost();
        let (mut work, mut trial_end) = (0, self.timeline.setup().scenario.settings.ticks());
        while self.timeline.tick() < until && !self.timeline.is_over() {
            let (faults, turns) = (self.timeline.simulation().faults(), self.step());
            let (events, selected) = (self.timeline.simulation().events(), self.selected());
            let hit =
                if is_seeking { None } else { self.tripwire.check(events, self.timeline.model(), selected) };
            self.tripwire.after_tick();
            let tick = self.timeline.tick();
            if self.timeline.replay().at(tick).tick == tick {
                trial_end = self.timeline.setup().scenario.settings.ticks();
                cost = self.timeline.setup().turn_cost();
                self.arm();
            }
            if !is_seeking && let Some(halt) = self.first_fault(faults) {
                return Some(halt);
            }
            if let Some(Hit { who, deed }) = hit {
                self.select(Some(who.id));
                let name = self.timeline.model().name_of(who);
                return Some(Halt::Breakpoint(format!("Paused at a breakpoint: {name} {deed}.")));
            }
            if !is_seeking && tick == trial_end && !self.timeline.is_over() {
                let tick = for_people(tick.into());
                return Some(Halt::Trial(format!("The trial is over at tick {tick}. Press Run to go on.")));
            }
            work += (turns + 1) * cost;
            if work >= WORK_BETWEEN_LOOKS {
                work = 0;
                if is_time_up() {
                    break;
                }
            }
        }
        self.timeline.simulation().ending().map(|ending| Halt::Ended(ending.text.to_string()))
    }

    /// The first fault of some behaviours, if the last tick had it. `before` is how many there were until then.
    fn first_fault(&mut self, before: u64) -> Option<Halt> {
        let (simulation, tick) = (self.timeline.simulation(), self.timeline.tick());
        if simulation.faults() == before && tick > 1 {
            return None;
        }
        let (model, since) = (&self.timeline.ran().scenario.model, self.timeline.replay().at(tick - 1).tick);
        // Starting values are worked out between ticks, at the start and at an edit.
        let is_new = |it: &Incident| it.tick == tick || it.tick + 1 == tick && it.tick == since;
        let incident = simulation.first_faults().into_iter().find(is_new)?;
        let account = model.account_of(incident);
        self.select(incident.who.map(|who| who.id));
        Some(Halt::Fault(format!("Paused. {account}")))
    }

    /// Runs one tick, and returns how many creatures took a turn.
    fn step(&mut self) -> usize {
        self.tripwire.before_tick(&self.timeline.replay().at(self.timeline.tick()).setup.plans);
        let is_on_show = self.timeline.destination().is_none_or(|tick| tick == self.timeline.tick() + 1);
        let mut seen = self.focus.as_mut().map(|focus| &mut focus.seen);
        if let Some(seen) = &mut seen {
            seen.turn = None;
        }
        let watcher =
            Watcher { tripwire: &mut self.tripwire, seen: seen.as_deref_mut().filter(|_| is_on_show) };
        let turns = self.timeline.step(watcher);
        if let Some(seen) = seen {
            seen.after_tick(self.timeline.simulation());
        }
        turns
    }
}
