//! A hand in a live run.

use crate::live::Live;
use scenario::{Change, MAX_EDITS, Result, Setup, touches};
use sim::{Landing, Touch};

impl Live {
    /// The touches of the tick on show were made under other settings than a replay would give them.
    pub(crate) fn touch_again(&mut self) {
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
}
