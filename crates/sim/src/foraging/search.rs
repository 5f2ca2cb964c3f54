//! How a forager finds a source or a partner.

use super::crowd::{Crowd, SMALLEST_CROWD};
use super::state::{Foraging, Need};
use crate::space::SIZE;

impl Foraging {
    fn gather_crowd(&self) -> Crowd {
        let rules = &self.rules.needs[Need::Groom as usize];
        let could_want = |&who: &u32| {
            let latch = self.latch(who as usize, Need::Groom);
            // Its level is yet to fall, and grooming a partner would close its latch.
            let soon = latch.level - rules.decay < rules.thresholds.trigger || latch.target.is_some();
            self.stage[who as usize].alive && (latch.closed || soon)
        };
        let members: Vec<u32> = (0..self.stage.animats.len() as u32).filter(could_want).collect();
        Crowd::new(members, |who| self.stage[who as usize].at)
    }

    fn candidates(&self, need: Need) -> u32 {
        (if need == Need::Groom { self.stage.animats.len() } else { self.sources[need as usize].len() })
            as u32
    }

    #[inline(always)]
    fn is_eligible(&self, me: usize, need: Need, target: u32) -> bool {
        match need {
            Need::Groom => target as usize != me && self.is_willing(target),
            _ => self.latch(me, need).forced.barred != Some(target) || self.candidates(need) == 1,
        }
    }

    fn crowd(&self, need: Need) -> Option<&Crowd> {
        let is_worthwhile = need == Need::Groom && self.stage.animats.len() >= SMALLEST_CROWD;
        is_worthwhile.then(|| self.crowd.get_or_init(|| self.gather_crowd()))
    }

    /// The nearest eligible one the shortest way round, and its distance. The first wins a tie.
    pub(super) fn nearest(&self, me: usize, need: Need) -> Option<(u32, f64)> {
        let (at, mut best) = (self.stage[me].at, (f64::INFINITY, u32::MAX));
        let consider = |best: &mut (f64, u32), target: u32| {
            let entry = (at.way_round_to(self.place(need, target)).length_squared(), target);
            if entry < *best && self.is_eligible(me, need, target) {
                *best = entry;
            }
        };
        match self.crowd(need) {
            None => (0..self.candidates(need)).for_each(|target| consider(&mut best, target)),
            Some(crowd) => {
                for radius in [4.0, 16.0, 64.0, SIZE] {
                    // Each may have taken a step since the crowd was gathered.
                    crowd.around(at, radius + self.rules.speed + 1.0, |target| consider(&mut best, target));
                    if best.0 <= radius * radius {
                        break;
                    }
                }
            }
        }
        best.0.is_finite().then(|| (best.1, best.0.sqrt()))
    }

    /// The authors' search: widen a circle until it holds something, then choose among what it holds.
    /// Unlike walking, it does not see across the edges.
    pub(super) fn widening_search(&mut self, me: usize, need: Need) -> Option<u32> {
        let [mut radius, widening] = [(); 2].map(|()| (80 + self.stage.rng.below(41)) as f64);
        let (at, count) = (self.stage[me].at, self.candidates(need));
        let distance_squared = |world: &Self, target| (world.place(need, target) - at).length_squared();
        // In a crowd, a few blind draws usually land in the first circle. A hit is as uniform a choice as
        // one made from the full list, and saves making that list.
        for _ in 0..(count / 16).min(64) {
            let target = self.stage.rng.below(count as usize) as u32;
            if distance_squared(self, target) <= radius * radius && self.is_eligible(me, need, target) {
                return Some(target);
            }
        }
        let mut found = std::mem::take(&mut *self.found);
        found.clear();
        match self.crowd(need) {
            None => found.extend((0..count).filter(|&target| self.is_eligible(me, need, target))),
            Some(crowd) => found.extend(crowd.members.iter().filter(|&&it| self.is_eligible(me, need, it))),
        }
        let nearest =
            found.iter().map(|&target| distance_squared(self, target)).fold(f64::INFINITY, f64::min);
        while radius * radius < nearest && radius <= SIZE {
            radius += widening;
        }
        found.retain(|&target| radius <= SIZE && distance_squared(self, target) <= radius * radius);
        let chosen = (!found.is_empty()).then(|| found[self.stage.rng.below(found.len())]);
        *self.found = found;
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Compiled, Model, Stage};

    #[test]
    fn a_crowd_finds_the_partner_that_looking_at_everyone_does() {
        let mut settings = Model::of::<Foraging>().default_settings();
        for (key, value) in [("agents", 400.0), ("layout", 1.0), ("speed", 9.0)] {
            settings.set(key, Some(value));
        }
        for willing_one_in in [1, 7, 150] {
            let mut world = Foraging::new(&settings, Stage::new(1));
            (0..400)
                .filter(|me| me % willing_one_in != 0)
                .for_each(|me| world.latch_mut(me, Need::Groom).level = 250.0);
            for me in 0..400 {
                world.metabolise(me);
                let distance =
                    |other: u32| world.stage[me].at.way_round_to(world.stage[other as usize].at).length();
                let eligible = (0..400).filter(|&other| world.is_eligible(me, Need::Groom, other));
                let expected = eligible.min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
                assert_eq!(world.nearest(me, Need::Groom).map(|(partner, _)| partner), expected);
                world.explore(me);
            }
        }
    }
}
