//! What a forager can do. Each action returns false, having done nothing, if its precondition fails.

use super::latch::Forced;
use super::pursuers::Pursuers;
use super::state::{Doing, Foraging, Need};
use crate::Happening;
use crate::space::Point;

impl Foraging {
    #[inline(always)]
    pub(super) fn pick(&mut self, me: usize, need: Need) -> bool {
        self.serve(me, Some(need), Doing::Seeking);
        self.tally.picks += 1;
        let found = self.widening_search(me, need);
        match found {
            Some(target) => self.pursue(me, need, target),
            None => self.wander(me),
        }
        found.is_some()
    }

    pub(super) fn pick_nearest(&mut self, me: usize, need: Need) -> bool {
        let Some((target, _)) = self.nearest(me, need) else { return false };
        self.serve(me, Some(need), Doing::Seeking);
        self.tally.picks += 1;
        self.pursue(me, need, target);
        true
    }

    fn pursue(&mut self, me: usize, need: Need, target: u32) {
        self.latch_mut(me, need).target = Some(target);
        let pursuers = &mut self.pursuers[need as usize];
        pursuers.take_if(|it| it.is_stale(self.stage.animats.len()));
        if let Some(pursuers) = pursuers {
            pursuers.add(target, me);
        }
    }

    pub(super) fn drop_target(&mut self, me: usize, need: Need) -> bool {
        self.latch_mut(me, need).target.take().is_some()
    }

    #[inline(always)]
    pub(super) fn approach(&mut self, me: usize, need: Need) -> bool {
        let Some(target) = self.latch(me, need).target else { return false };
        self.serve(me, Some(need), Doing::Seeking);
        self.tally.steps += 1;
        self.step_towards(me, self.place(need, target));
        if need == Need::Groom && !self.is_willing(target) {
            self.drop_target(me, need);
        }
        true
    }

    /// Eats or drinks.
    #[inline(always)]
    pub(super) fn feed(&mut self, me: usize, need: Need) -> bool {
        let Some(source) = self.near_target(me, need) else { return false };
        self.serve(me, Some(need), Doing::Consuming);
        self.tally.consumed[need as usize] += 1;
        if self.meets_cutoff(me, need) {
            let latch = self.latch_mut(me, need);
            latch.forced = Forced { count: latch.forced.count + 1, cutoff: None, barred: Some(source) };
            latch.closed = true;
            self.lose_target(me, need);
        } else {
            self.consume(me, need);
            if self.rules.is_scattered {
                self.deplete(need, source);
            }
        }
        true
    }

    pub(super) fn groom(&mut self, me: usize) -> bool {
        let Some(partner) = self.near_target(me, Need::Groom) else { return false };
        if !self.stage[partner as usize].alive {
            self.drop_target(me, Need::Groom);
            return false;
        }
        self.serve(me, Some(Need::Groom), Doing::Consuming);
        self.tally.consumed[Need::Groom as usize] += 1;
        self.consume(me, Need::Groom);
        if self.latch(me, Need::Groom).closed && !self.is_willing(partner) {
            self.lose_target(me, Need::Groom);
        }
        true
    }

    pub(super) fn explore(&mut self, me: usize) -> bool {
        self.serve(me, None, Doing::Exploring);
        self.tally.explored += 1;
        self.wander(me);
        true
    }

    /// Turning from a need that is still wanted interrupts it. The world sees this from the actions
    /// alone, so it holds under any plan.
    #[inline]
    fn serve(&mut self, me: usize, need: Option<Need>, doing: Doing) {
        let body = &mut self.stage[me].body;
        body.doing = doing;
        let left = std::mem::replace(&mut body.serving, need);
        if let Some(left) = left.filter(|_| left != need) {
            self.tally.switches += u64::from(need.is_some());
            if self.wants(me, left) {
                self.interrupt(me, left);
            }
        }
    }

    #[inline]
    fn consume(&mut self, me: usize, need: Need) {
        let rules = &self.rules.needs[need as usize];
        self.stage[me].body.needs[need as usize].consume(rules.gain, &rules.thresholds);
    }

    #[cold]
    fn interrupt(&mut self, me: usize, need: Need) {
        self.stage[me].body.needs[need as usize].interrupt(&self.rules.needs[need as usize].thresholds);
        self.stage.report(Happening::Interruption, me);
    }

    pub(super) fn lose_target(&mut self, me: usize, need: Need) {
        self.drop_target(me, need);
        self.interrupt(me, need);
    }

    /// Whether a forced interruption falls on this bite. Each falls at a random level short of saturation.
    #[inline]
    fn meets_cutoff(&mut self, me: usize, need: Need) -> bool {
        let latch = &mut self.stage.animats[me].body.needs[need as usize];
        if latch.forced.count >= self.rules.interruptions {
            return false;
        }
        let room = (self.rules.needs[need as usize].thresholds.full - latch.level) as usize;
        let cutoff =
            latch.forced.cutoff.get_or_insert_with(|| latch.level + self.stage.rng.below(room + 1) as f64);
        latch.level >= *cutoff
    }

    /// An emptied source reappears elsewhere, and everyone who was after it is interrupted.
    fn deplete(&mut self, need: Need, index: u32) {
        let source = &mut self.sources[need as usize][index as usize];
        source.load -= self.rules.bite;
        if source.load <= 0.0 {
            (source.at, source.load) = (self.stage.rng.point(), self.rules.load);
            self.update_atlas(need, index);
            self.interrupt_all_after(need, index);
        }
    }

    pub(super) fn interrupt_all_after(&mut self, need: Need, target: u32) {
        let targets = self.stage.animats.iter().map(|it| it.body.needs[need as usize].target);
        for other in self.pursuers[need as usize].get_or_insert_with(|| Pursuers::new(targets)).take(target) {
            if self.stage[other].alive && self.latch(other, need).target == Some(target) {
                self.lose_target(other, need);
            }
        }
    }

    #[inline]
    fn wander(&mut self, me: usize) {
        let anywhere = self.stage.rng.point();
        self.step_towards(me, anywhere);
    }

    #[inline]
    fn step_towards(&mut self, me: usize, target: Point) {
        let forager = &mut self.stage[me];
        match forager.at.way_round_to(target).stride(self.rules.speed) {
            Some(stride) => (forager.at, forager.heading) = ((forager.at + stride).wrapped(), stride),
            None => forager.at = target,
        }
    }
}
