//! A run through time: its log, the tick that it has reached, and the record of those before.

use crate::activity::{Activity, Counts};
use crate::checkpoints::State;
use crate::past::Past;
use crate::recent::{MARK_TICKS, Recent};
use crate::recorder::Recorder;
use scenario::{Change, Log, Replay, Result, Setup};
use sim::{Landing, Model, Observer, Simulation, Touch, Who};

pub struct Timeline {
    replay: Replay,
    now: State,
    past: Past,
    /// Where a seek is heading.
    destination: Option<u32>,
    /// In side A of a comparison, the ticks of B's edits. The counts start again at each, as B's do.
    breaks: Vec<u32>,
    recent: Recent,
}

impl Timeline {
    pub(crate) fn new(replay: Replay) -> Self {
        let start = replay.first();
        let now = State { simulation: start.start(start.scenario.seed), activity: Activity::new(0, start) };
        let past = Past::new(&now, &start.scenario.model);
        let mut timeline =
            Self { replay, now, past, destination: None, breaks: vec![], recent: Recent::default() };
        timeline.enter_stretch();
        timeline
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn simulation(&self) -> &dyn Simulation {
        self.now.simulation.as_ref()
    }

    /// With the behaviours that are in force at the present.
    pub fn model(&self) -> &Model {
        &self.setup().scenario.model
    }

    pub fn tick(&self) -> u32 {
        self.now.tick()
    }

    /// The furthest tick run.
    pub fn frontier(&self) -> u32 {
        self.past.frontier
    }

    pub fn destination(&self) -> Option<u32> {
        self.destination
    }

    /// The tick that the user is at, even while a seek is still on its way there. Edits are made here.
    pub fn present(&self) -> u32 {
        self.destination.unwrap_or(self.tick())
    }

    /// What is in force at the present.
    pub fn setup(&self) -> &Setup {
        &self.replay.at(self.present()).setup
    }

    /// What the tick on show was run under.
    pub(crate) fn ran(&self) -> &Setup {
        &self.replay.at(self.tick().saturating_sub(1)).setup
    }

    /// Whether it can go no further from the tick on show.
    pub fn is_over(&self) -> bool {
        self.simulation().ending().is_some()
    }

    pub fn edit_ticks(&self) -> impl Iterator<Item = u32> {
        self.replay.stretches()[1..].iter().map(|stretch| stretch.tick)
    }

    /// The tick after which [`Self::counts`] begin.
    pub(crate) fn counts_since(&self) -> u32 {
        self.last_break(self.present())
    }

    fn last_break(&self, tick: u32) -> u32 {
        let passed = &self.breaks[..self.breaks.partition_point(|&at| at <= tick)];
        self.replay.at(tick).tick.max(passed.last().copied().unwrap_or(0))
    }

    /// For each species. There are none until a tick has run since the last edit.
    pub(crate) fn counts(&self) -> &[Counts] {
        let since = self.counts_since();
        if self.tick() > since && self.now.activity.since == since { &self.now.activity.species } else { &[] }
    }

    pub fn history_bytes(&self) -> usize {
        let series: usize = self.past.series.iter().map(|(_, series)| series.bytes()).sum();
        self.past.checkpoints.bytes() + self.past.ethogram.bytes() + series
    }

    pub(crate) fn now(&self) -> &State {
        &self.now
    }

    pub(crate) fn past(&self) -> &Past {
        &self.past
    }

    pub(crate) fn recent(&self) -> &Recent {
        &self.recent
    }

    /// "Forager 3", even if it is not alive at this tick.
    pub(crate) fn name_of(&self, id: u32) -> String {
        let earlier = self.past.checkpoints.all().iter().rev();
        let creature = [&self.now].into_iter().chain(earlier).find_map(|state| state.simulation.creature(id));
        let dead = || self.past.deaths.iter().map(|(_, death)| death.who).find(|who| who.id == id);
        let who = creature.map(|it| Who { id, species: it.species }).or_else(dead);
        who.map_or_else(|| format!("Creature {id}"), |who| self.model().name_of(who))
    }

    /// Gives a creature a lane in the ethogram.
    pub(crate) fn follow(&mut self, id: u32) {
        if let Some(creature) = self.simulation().creature(id) {
            self.past.ethogram.follow(&creature);
        }
    }

    /// Heads for `tick` from at least `lead_in` ticks before it. Says whether that took a jump.
    pub(crate) fn seek(&mut self, tick: u32, lead_in: u32) -> bool {
        let checkpoint = self.past.checkpoints.before(tick.saturating_sub(lead_in.max(MARK_TICKS)));
        let jumps = tick < self.tick() || checkpoint.tick() > self.tick();
        if jumps {
            self.jump(checkpoint.clone());
        }
        self.destination = Some(tick);
        self.end_seek_if_done();
        jumps
    }

    /// Counts from each of B's edits, and reaches no further than B unless B has ended. Says whether that took a jump.
    pub(crate) fn keep_step_with(&mut self, b: &Self) -> bool {
        let breaks: Vec<u32> = b.edit_ticks().collect();
        let shared = breaks.iter().zip(&self.breaks).take_while(|(new, old)| new == old).count();
        let reach = (b.past.ending.is_none() && !b.is_over()).then_some(b.frontier());
        let limits = [breaks.get(shared).copied(), self.breaks.get(shared).copied(), reach];
        self.breaks = breaks;
        let Some(limit) = limits.into_iter().flatten().min().filter(|&it| it < self.frontier()) else {
            return false;
        };
        let jumps = self.tick() > limit;
        if jumps {
            self.jump(self.past.checkpoints.before(limit).clone());
        }
        self.past.cut(&self.now);
        jumps
    }

    pub(crate) fn counts_like(&self, b: &Self) -> bool {
        self.breaks.iter().copied().eq(b.edit_ticks())
    }

    fn jump(&mut self, state: State) {
        self.now = state;
        self.recent = Recent::default();
        self.enter_stretch();
    }

    pub(crate) fn stop_seeking(&mut self) {
        self.destination = None;
    }

    /// Makes a change at the present, in place of any future.
    pub(crate) fn record(&mut self, changes: &[Change]) -> Result<()> {
        self.replay.record(self.present(), changes)?;
        self.past.cut(&self.now);
        self.enter_stretch();
        Ok(())
    }

    /// Touches the world on show, in place of any future. One that misses changes nothing.
    pub(crate) fn touch(&mut self, touch: Touch) -> Landing {
        let mut touched = self.now.clone();
        let handle = touched.simulation.touch(touch)?;
        self.record(&[Change::Touch(touch)])?;
        let events = touched.simulation.events()[self.simulation().events().len()..].to_vec();
        self.now = touched;
        self.past.record_touch(&events, &self.now);
        self.recent.add(self.now.tick(), &events);
        Ok(handle)
    }

    /// Takes out the last touch, and heads for its tick. Says whether there was one.
    pub(crate) fn take_back_touch(&mut self) -> bool {
        let Some(tick) = self.replay.take_back_touch() else { return false };
        self.rerun(tick, tick);
        true
    }

    /// Forgets all from the tick `stale` on, and heads for `destination`.
    pub(crate) fn rerun(&mut self, stale: u32, destination: u32) {
        if stale <= self.frontier() {
            self.jump(self.past.checkpoints.before(stale - 1).clone());
            self.past.cut(&self.now);
        }
        self.seek(destination, 0);
    }

    /// As side A, takes B's touches in place of its own. Says whether they were other.
    pub(crate) fn take_touches(&mut self, b: &Log) -> bool {
        if self.has_touches_of(b) {
            return false;
        }
        let shared =
            self.replay.log().touches(0).zip(b.touches(0)).take_while(|(own, other)| own == other).count();
        let stale = [self.replay.log(), b].into_iter().filter_map(|log| log.touches(0).nth(shared));
        let stale = stale.map(|(tick, _)| tick).min().expect("the touches differ somewhere");
        self.replay = Replay::new(self.replay.first().clone());
        self.replay.follow(&b.only_touches()).expect("a touch after tick 0 breaks no limit");
        self.rerun(stale, self.present());
        true
    }

    pub(crate) fn has_touches_of(&self, b: &Log) -> bool {
        self.replay.log().touches(0).eq(b.touches(0))
    }

    pub(crate) fn amend(&mut self, change: &Change) -> bool {
        self.replay.amend(change)
    }

    /// Runs one tick, and returns how many creatures took a turn.
    pub(crate) fn step(&mut self, observer: impl Observer) -> usize {
        let (stretch, tick) = (self.replay.at(self.tick()), self.tick() + 1);
        if self.last_break(self.tick()) == self.tick() {
            self.now.activity = Activity::new(self.tick(), &stretch.setup);
        }
        let is_new = tick > self.past.frontier;
        let mut recorder = Recorder {
            model: &stretch.setup.scenario.model,
            turns: 0,
            activity: &mut self.now.activity,
            ethogram: is_new.then_some(&mut self.past.ethogram),
            observer,
        };
        self.replay.step(self.now.simulation.as_mut(), &mut recorder);
        let turns = recorder.turns;
        if is_new {
            self.past.record(&self.now, &stretch.setup.scenario.model);
        }
        if self.replay.log().touches_at(tick).next().is_some() {
            let untouched = self.simulation().events().len();
            self.replay.touch(self.now.simulation.as_mut());
            if is_new {
                self.past.record_touch(&self.now.simulation.events()[untouched..], &self.now);
            }
        }
        self.recent.add(tick, self.now.simulation.events());
        if self.replay.at(tick).tick == tick {
            self.enter_stretch();
        }
        self.end_seek_if_done();
        turns
    }

    /// Settings show at once in the picture and the ending, though no tick has run under them.
    fn enter_stretch(&mut self) {
        self.now.simulation.retune(&self.replay.at(self.tick()).setup.scenario.settings);
    }

    fn end_seek_if_done(&mut self) {
        self.destination = self.destination.filter(|&tick| tick > self.tick() && !self.is_over());
    }
}
