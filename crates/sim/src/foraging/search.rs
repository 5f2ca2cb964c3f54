//! How a forager finds a source or a partner.

use super::atlas::{Atlas, Search};
use super::state::{Foraging, Need};
use crate::space::{Point, SIZE};
use std::cell::RefCell;

/// With fewer candidates than this, looking at each is quicker than an atlas.
const SMALLEST_CROWD: u32 = 64;

impl Foraging {
    fn candidates(&self, need: Need) -> u32 {
        (if need == Need::Groom { self.stage.animats.len() } else { self.sources[need as usize].len() })
            as u32
    }

    /// Where a source is, or a partner who is willing.
    #[inline(always)]
    fn offer(&self, need: Need, target: u32) -> Option<Point> {
        (need != Need::Groom || self.is_willing(target)).then(|| self.place(need, target))
    }

    /// The one that this forager may not pick.
    fn excepted(&self, me: usize, need: Need) -> Option<u32> {
        match need {
            Need::Groom => Some(me as u32),
            _ => self.latch(me, need).forced.barred.filter(|_| self.candidates(need) > 1),
        }
    }

    fn atlas(&self, need: Need) -> Option<&RefCell<Atlas>> {
        let count = self.candidates(need);
        let survey = || Atlas::new((0..count).map(|target| self.offer(need, target))).into();
        (count >= SMALLEST_CROWD).then(|| self.atlases[need as usize].get_or_init(survey))
    }

    /// To be called when a source has moved, or a forager has had its turn.
    #[inline]
    pub(super) fn update_atlas(&self, need: Need, target: u32) {
        if let Some(atlas) = self.atlases[need as usize].get() {
            atlas.borrow_mut().put(target, self.offer(need, target));
        }
    }

    #[inline(always)]
    fn each_offer(&self, need: Need, mut visit: impl FnMut(u32, Point)) {
        for target in 0..self.candidates(need) {
            if let Some(at) = self.offer(need, target) {
                visit(target, at);
            }
        }
    }

    /// The nearest that it may pick, the shortest way round, and its distance. The first wins a tie.
    pub(super) fn nearest(&self, me: usize, need: Need) -> Option<(u32, f64)> {
        let mut search = Search::new(self.stage[me].at, self.excepted(me, need));
        match self.atlas(need) {
            Some(atlas) => atlas.borrow_mut().search(&mut search),
            None => self.each_offer(need, |target, at| search.consider(target, at)),
        }
        search.found()
    }

    /// The authors' search: widen a circle until it holds something, then choose among what it holds.
    /// Unlike walking, it does not see across the edges.
    #[inline(always)]
    pub(super) fn widening_search(&mut self, me: usize, need: Need) -> Option<u32> {
        let [mut radius, widening] = [(); 2].map(|()| (80 + self.stage.rng.below(41)) as f64);
        let (from, count, excepted) = (self.stage[me].at, self.candidates(need), self.excepted(me, need));
        let distance_squared = |at: Point| (at - from).length_squared();
        // In a crowd, a few blind draws usually land in the first circle. A hit is as uniform a choice as
        // one made from the full list, and saves making that list.
        for _ in 0..(count / 16).min(64) {
            let target = self.stage.rng.below(count as usize) as u32;
            let is_inside = |at| distance_squared(at) <= radius * radius;
            if Some(target) != excepted && self.offer(need, target).is_some_and(is_inside) {
                return Some(target);
            }
        }
        let (mut found, mut nearest) = (std::mem::take(&mut *self.found), f64::INFINITY);
        found.clear();
        let list = |target, at| {
            let distance = distance_squared(at);
            if Some(target) != excepted {
                found.push((target, distance));
                nearest = if distance < nearest { distance } else { nearest };
            }
        };
        // Few may be willing, and the atlas lists only those.
        match (need == Need::Groom).then(|| self.atlas(need)).flatten() {
            Some(atlas) => atlas.borrow().each(list),
            None => self.each_offer(need, list),
        }
        while !found.is_empty() && radius * radius < nearest && radius <= SIZE {
            radius += widening;
        }
        found.retain(|&(_, distance)| radius <= SIZE && distance <= radius * radius);
        let chosen = (!found.is_empty()).then(|| found[self.stage.rng.below(found.len())].0);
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
                let eligible = (0..400).filter(|&other| other as usize != me && world.is_willing(other));
                let expected = eligible.min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
                assert_eq!(world.nearest(me, Need::Groom).map(|(partner, _)| partner), expected);
                world.explore(me);
                world.update_atlas(Need::Groom, me as u32);
            }
        }
    }
}
