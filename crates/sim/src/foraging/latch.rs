//! The flexible latch of Rohlfshagen and Bryson: one need's level, and when it is wanted.

/// The paper's three thresholds, with t_t ≤ t_i ≤ t_l.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// t_t: below this, the need is wanted.
    pub trigger: f64,
    /// t_i: above this, an interruption ends the bout. The strict latch has none.
    pub release: Option<f64>,
    /// t_l: here the need is saturated.
    pub full: f64,
}

impl Thresholds {
    /// A `latch` of 0 is the unlatched condition. A `commitment` of 1 is the strict latch.
    pub fn new(trigger: f64, latch: f64, commitment: f64) -> Self {
        let release = (commitment < 1.0).then_some(trigger + commitment * latch);
        Self { trigger, release, full: trigger + latch }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Latch {
    pub level: f64,
    /// Consuming closes the latch. Walking towards a source does not.
    pub closed: bool,
    /// The source or partner being approached.
    pub target: Option<u32>,
    pub forced: Forced,
}

/// The forced interruptions since the need was last saturated.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forced {
    pub count: u32,
    /// The level at which the next one comes.
    pub cutoff: Option<f64>,
    /// The source at which the last one came.
    pub barred: Option<u32>,
}

impl Latch {
    pub fn is_wanted(&self, thresholds: &Thresholds) -> bool {
        self.closed | (self.level < thresholds.trigger)
    }

    /// Reaching t_l opens the latch and ends the bout.
    pub fn consume(&mut self, gain: f64, thresholds: &Thresholds) {
        self.level += gain;
        self.closed = true;
        if self.level >= thresholds.full {
            *self = Self { level: self.level, ..Self::default() };
        }
    }

    /// What makes the latch flexible: with enough in hand, an interruption is a reason to move on.
    pub fn interrupt(&mut self, thresholds: &Thresholds) {
        if thresholds.release.is_some_and(|release| self.level > release) {
            self.closed = false;
            self.target = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_wanted_after_an_interruption_at(level: f64, commitment: f64) -> bool {
        let thresholds = Thresholds::new(200.0, 100.0, commitment);
        let mut latch = Latch { level: level - 1.0, ..Latch::default() };
        latch.consume(1.0, &thresholds);
        latch.interrupt(&thresholds);
        latch.is_wanted(&thresholds)
    }

    #[test]
    fn only_an_interruption_above_the_release_opens_the_latch() {
        assert!(is_wanted_after_an_interruption_at(250.0, 0.5));
        assert!(!is_wanted_after_an_interruption_at(251.0, 0.5));
        assert!(is_wanted_after_an_interruption_at(299.0, 1.0));
        assert!(!is_wanted_after_an_interruption_at(300.0, 1.0));
    }
}
