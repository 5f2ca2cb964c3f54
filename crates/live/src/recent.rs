//! The last few ticks' births, deaths and interruptions, for drawing.

use sim::Event;
use std::collections::VecDeque;

/// The ticks for which one stays marked.
pub const MARK_TICKS: u32 = 20;
const MOST_MARKS: usize = 400;

#[derive(Default)]
pub struct Recent(VecDeque<(u32, Event)>);

impl Recent {
    pub fn add(&mut self, tick: u32, events: &[Event]) {
        self.0.extend(events.iter().map(|&event| (tick, event)));
        while self.0.len() > MOST_MARKS || self.0.front().is_some_and(|(at, _)| at + MARK_TICKS <= tick) {
            self.0.pop_front();
        }
    }

    /// Each with its age, from 0 to 1.
    pub fn at(&self, now: u32) -> impl Iterator<Item = (&Event, f64)> {
        self.0.iter().map(move |(tick, event)| (event, f64::from(now - tick) / f64::from(MARK_TICKS)))
    }
}
