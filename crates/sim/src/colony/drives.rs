//! A drive after Konidaris and Barto, with the report's rule for learning its priority.

use std::f64::consts::FRAC_PI_2;

/// At either end of 0–1 the priority curve would be flat, and the drive could never recover.
pub const PRIORITY_RANGE: [f64; 2] = [0.05, 0.95];

#[derive(Clone, Copy, Debug)]
pub struct Drive {
    /// σ, from 0 (starved) to 1 (sated).
    pub satiation: f64,
    /// ρ: the higher it is, the longer the drive stays urgent as it fills.
    pub priority: f64,
    /// What the creature has witnessed since its last lesson.
    pub setbacks: u32,
    pub successes: u32,
}

/// The priority curve: κ = 1 − σ^tan(ρπ/2).
pub fn urgency(satiation: f64, priority: f64) -> f64 {
    1.0 - libm::pow(satiation, libm::tan(priority * FRAC_PI_2))
}

impl Drive {
    pub fn new(priority: f64) -> Self {
        Self { satiation: 0.0, priority, setbacks: 0, successes: 0 }
    }

    /// What a deed that adds `gain` to the satiation is worth now.
    pub fn reward(&self, gain: f64) -> f64 {
        urgency(self.satiation, self.priority) * gain
    }

    pub fn satiate(&mut self, change: f64) {
        self.satiation = (self.satiation + change).clamp(0.0, 1.0);
    }

    /// A drive that keeps meeting setbacks grows in priority. Squaring trusts large samples more.
    pub fn learn(&mut self, rate: f64) {
        let (setbacks, successes) = (f64::from(self.setbacks), f64::from(self.successes));
        let [least, most] = PRIORITY_RANGE;
        self.priority =
            (self.priority + rate * (setbacks * setbacks - successes * successes)).clamp(least, most);
        (self.setbacks, self.successes) = (0, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_is_straight_at_a_half_and_bulges_above_it() {
        assert!((urgency(0.3, 0.5) - 0.7).abs() < 1e-12);
        assert!(urgency(0.3, 0.8) > 0.97 && urgency(0.3, 0.2) < 0.33);
    }

    #[test]
    fn a_lesson_weighs_squared_counts_then_forgets_them() {
        let mut drive = Drive { setbacks: 3, successes: 2, ..Drive::new(0.5) };
        drive.learn(0.02);
        drive.learn(0.02);
        assert!((drive.priority - 0.6).abs() < 1e-12);
    }
}
