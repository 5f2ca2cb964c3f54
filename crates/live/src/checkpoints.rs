//! Evenly spaced copies of the past. Any tick is one of these plus a short replay.

use crate::activity::Activity;
use sim::Simulation;

const MOST: usize = 1024;
/// Leaves room for the series and the ethogram within 64 MB.
const MOST_BYTES: usize = 48 * 1024 * 1024;

/// A run at one tick, after any touches but before any other edit made at that tick.
pub struct State {
    pub simulation: Box<dyn Simulation>,
    pub activity: Activity,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { simulation: self.simulation.checkpoint(), activity: self.activity.clone() }
    }
}

impl State {
    pub fn tick(&self) -> u32 {
        self.simulation.tick()
    }

    fn bytes(&self) -> usize {
        self.simulation.bytes() + self.activity.bytes()
    }
}

pub struct Checkpoints {
    spacing: u32,
    /// At ticks 0, `spacing`, 2 × `spacing` and so on.
    states: Vec<State>,
    bytes: usize,
}

impl Checkpoints {
    pub fn new(start: &State) -> Self {
        Self { spacing: 8, states: vec![start.clone()], bytes: start.bytes() }
    }

    /// Keeps a copy if one is due. When full, drops every other one first.
    pub fn offer(&mut self, state: &State) {
        while state.tick() == self.states.len() as u32 * self.spacing {
            if self.states.len() < MOST
                && (self.bytes + state.bytes() <= MOST_BYTES || self.states.len() == 1)
            {
                self.bytes += state.bytes();
                return self.states.push(state.clone());
            }
            self.spacing *= 2;
            let spacing = self.spacing;
            self.keep(|tick| tick.is_multiple_of(spacing));
        }
    }

    /// Replaces the last one, if it is of this tick.
    pub fn renew(&mut self, state: &State) {
        if let Some(last) = self.states.last_mut().filter(|last| last.tick() == state.tick()) {
            self.bytes = self.bytes + state.bytes() - last.bytes();
            *last = state.clone();
        }
    }

    pub fn cut_after(&mut self, tick: u32) {
        self.keep(|kept| kept <= tick);
    }

    fn keep(&mut self, wanted: impl Fn(u32) -> bool) {
        self.states.retain(|state| wanted(state.tick()));
        self.bytes = self.states.iter().map(State::bytes).sum();
    }

    /// The latest one at or before `tick`.
    pub fn before(&self, tick: u32) -> &State {
        &self.states[((tick / self.spacing) as usize).min(self.states.len() - 1)]
    }

    pub fn all(&self) -> &[State] {
        &self.states
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
