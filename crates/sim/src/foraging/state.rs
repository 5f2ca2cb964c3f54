//! What the foraging world is made of, and the small questions that its senses and actions share.

use super::atlas::Atlas;
use super::latch::Latch;
use super::pursuers::Pursuers;
use super::rules::Rules;
use crate::space::Point;
use crate::{Scratch, Stage};
use std::cell::{OnceCell, RefCell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Food,
    Drink,
    Groom,
}

pub const NEEDS: [Need; 3] = [Need::Food, Need::Drink, Need::Groom];

#[derive(Clone, Debug)]
pub struct Forager {
    pub needs: [Latch; 3],
    /// The need that its latest picking, moving or consuming was for. Exploring serves none.
    pub serving: Option<Need>,
    /// In its last turn. Only drawing and touches read it.
    pub doing: Doing,
}

impl Forager {
    pub fn new(rules: &Rules) -> Self {
        let needs = rules.needs.map(|need| Latch { level: need.thresholds.trigger, ..Latch::default() });
        Self { needs, serving: None, doing: Doing::Nothing }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doing {
    Nothing,
    Seeking,
    Consuming,
    Exploring,
}

#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub at: Point,
    pub load: f64,
    /// What a touch calls it.
    pub number: u32,
}

/// Actions performed, summed over all foragers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub consumed: [u64; 3],
    pub explored: u64,
    pub picks: u64,
    pub steps: u64,
    pub switches: u64,
}

#[derive(Clone, Debug)]
pub struct Foraging {
    pub stage: Stage<Forager>,
    pub rules: Rules,
    /// Food, then water.
    pub sources: [Vec<Source>; 2],
    pub sources_made: [u32; 2],
    /// All who have been here since the run began, whom the tallies are shared among.
    pub headcount: usize,
    /// The living, in the order of their last turns.
    pub order: Vec<u32>,
    pub tally: Tally,
    /// What the last widening search saw, with squared distances.
    pub found: Scratch<Vec<(u32, f64)>>,
    /// By need, what can be picked, once a search has asked.
    pub atlases: Scratch<[OnceCell<RefCell<Atlas>>; 3]>,
    /// By need, from when one of its sources is first emptied.
    pub pursuers: Scratch<[Option<Pursuers>; 3]>,
}

impl Foraging {
    /// Turns come in random order, and thousands of foragers do not fit in the processor's cache. Reading the next
    /// one now lets it arrive during this turn.
    #[inline(always)]
    pub fn fetch_ahead(&self, turn: usize) {
        const MOST_IN_CACHE: usize = 1000;
        if self.order.len() > MOST_IN_CACHE
            && let Some(&next) = self.order.get(turn + 1)
        {
            let next = &self.stage[next as usize];
            std::hint::black_box((next.at.x, next.body.needs.each_ref().map(|need| need.level)));
        }
    }

    /// Lowers every level, and says whether the forager lives. No plan can switch this off.
    #[inline]
    pub fn metabolise(&mut self, me: usize) -> bool {
        let body = &mut self.stage[me].body;
        for (latch, rules) in body.needs.iter_mut().zip(&self.rules.needs) {
            latch.level -= rules.decay;
        }
        body.doing = Doing::Nothing;
        body.needs[Need::Food as usize].level > 0.0 && body.needs[Need::Drink as usize].level > 0.0
    }

    #[cold]
    pub fn cause_of_death(&self, me: usize) -> &'static str {
        match [Need::Food, Need::Drink].map(|need| self.latch(me, need).level <= 0.0) {
            [true, true] => "died of hunger and thirst",
            [true, false] => "starved",
            [false, _] => "died of thirst",
        }
    }

    #[inline]
    pub fn latch(&self, me: usize, need: Need) -> &Latch {
        &self.stage[me].body.needs[need as usize]
    }

    #[inline]
    pub fn latch_mut(&mut self, me: usize, need: Need) -> &mut Latch {
        &mut self.stage[me].body.needs[need as usize]
    }

    #[inline]
    pub fn wants(&self, me: usize, need: Need) -> bool {
        self.latch(me, need).is_wanted(&self.rules.needs[need as usize].thresholds)
    }

    #[inline]
    pub fn is_willing(&self, partner: u32) -> bool {
        self.stage[partner as usize].alive && self.wants(partner as usize, Need::Groom)
    }

    /// Where a source or partner is.
    #[inline]
    pub fn place(&self, need: Need, target: u32) -> Point {
        match need {
            Need::Groom => self.stage[target as usize].at,
            _ => self.sources[need as usize][target as usize].at,
        }
    }

    /// The need's target, if the forager has one and is near it.
    #[inline]
    pub fn near_target(&self, me: usize, need: Need) -> Option<u32> {
        const NEAR: f64 = 2.0;
        let is_near = |&target: &u32| {
            self.stage[me].at.way_round_to(self.place(need, target)).length_squared() < NEAR * NEAR
        };
        self.latch(me, need).target.filter(is_near)
    }
}
