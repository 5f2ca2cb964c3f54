//! How a forager finds a source or a partner.

use super::{Foraging, Need};
use crate::space::SIZE;

impl Foraging {
    fn candidates(&self, need: Need) -> u32 {
        (if need == Need::Groom { self.stage.animats.len() } else { self.sources[need as usize].len() })
            as u32
    }

    fn is_eligible(&self, me: usize, need: Need, target: u32) -> bool {
        match need {
            Need::Groom => target as usize != me && self.is_willing(target),
            _ => self.latch(me, need).forced.barred != Some(target) || self.candidates(need) == 1,
        }
    }

    /// The nearest eligible one the shortest way round, and its distance.
    pub(super) fn nearest(&self, me: usize, need: Need) -> Option<(u32, f64)> {
        let mut best: Option<(u32, f64)> = None;
        for target in (0..self.candidates(need)).filter(|&target| self.is_eligible(me, need, target)) {
            let distance = self.stage[me].at.way_round_to(self.place(need, target)).length_squared();
            if best.is_none_or(|(_, least)| distance < least) {
                best = Some((target, distance));
            }
            if distance == 0.0 {
                break;
            }
        }
        best.map(|(target, distance)| (target, distance.sqrt()))
    }

    /// The authors' search: widen a circle until it holds something, then choose among what it holds.
    /// Unlike walking, it does not see across the edges.
    pub(super) fn widening_search(&mut self, me: usize, need: Need) -> Option<u32> {
        let [mut radius, widening] = [(); 2].map(|()| (80 + self.stage.rng.below(41)) as f64);
        let count = self.candidates(need);
        let holds = |world: &Self, radius: f64, target: u32| {
            (world.place(need, target) - world.stage[me].at).length_squared() <= radius * radius
                && world.is_eligible(me, need, target)
        };
        // In a crowd, a few blind draws usually land in the first circle. A hit is as uniform a choice as
        // one made from the full list, and saves making that list.
        for _ in 0..count / 16 {
            let target = self.stage.rng.below(count as usize) as u32;
            if holds(self, radius, target) {
                return Some(target);
            }
        }
        let mut found = std::mem::take(&mut *self.found);
        found.clear();
        while found.is_empty() && radius <= SIZE {
            found.extend((0..count).filter(|&target| holds(self, radius, target)));
            radius += widening;
        }
        let chosen = (!found.is_empty()).then(|| found[self.stage.rng.below(found.len())]);
        *self.found = found;
        chosen
    }
}
