//! The foraging world of Rohlfshagen and Bryson's study of flexible latching. See `docs/foraging.md`.

mod about;
mod actions;
mod advisor;
mod crowd;
mod latch;
mod rules;
mod search;
mod view;
mod vocabulary;

use crate::declare::{About, Action, Metric, Sense};
use crate::space::Point;
use crate::view::{Portrait, Sprite};
use crate::{Digest, Observer, Planner, Scratch, Settings, Stage, World};
use crowd::Crowd;
use latch::Latch;
use rules::Rules;
use std::cell::OnceCell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Food,
    Drink,
    Groom,
}

const NEEDS: [Need; 3] = [Need::Food, Need::Drink, Need::Groom];

#[derive(Clone, Debug)]
pub struct Forager {
    needs: [Latch; 3],
    /// The need that its latest picking, moving or consuming was for. Exploring serves none.
    serving: Option<Need>,
    /// For drawing only.
    doing: Doing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Doing {
    Nothing,
    Seeking,
    Consuming,
    Exploring,
}

#[derive(Clone, Copy, Debug)]
struct Source {
    at: Point,
    load: f64,
}

/// Actions performed, summed over all foragers.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    consumed: [u64; 3],
    explored: u64,
    picks: u64,
    steps: u64,
    switches: u64,
}

#[derive(Clone, Debug)]
pub struct Foraging {
    stage: Stage<Forager>,
    rules: Rules,
    /// Food, then water.
    sources: [Vec<Source>; 2],
    /// The living, in the order of their last turns.
    order: Vec<u32>,
    tally: Tally,
    found: Scratch<Vec<u32>>,
    crowd: Scratch<OnceCell<Crowd>>,
}

impl World for Foraging {
    type Body = Forager;

    const ABOUT: About = about::ABOUT;
    const SENSES: &[Sense<Self>] = vocabulary::SENSES;
    const ACTIONS: &[Action<Self>] = vocabulary::ACTIONS;
    const METRICS: &[Metric<Self>] = about::METRICS;

    fn new(settings: &Settings, mut stage: Stage<Forager>) -> Self {
        let rules = Rules::new(settings);
        let controlled = [[(300.0, 150.0), (300.0, 450.0)], [(150.0, 300.0), (450.0, 300.0)]];
        let sources = controlled.map(|fixed| {
            let places: Vec<Point> = match rules.is_scattered {
                true => (0..settings.get(&rules::SOURCES) as u32).map(|_| stage.rng.point()).collect(),
                false => fixed.map(|(x, y)| Point::new(x, y)).into(),
            };
            places.into_iter().map(|at| Source { at, load: rules.load }).collect()
        });
        let order: Vec<u32> = (0..settings.get(&rules::AGENTS) as u32).collect();
        for _ in &order {
            let at = if rules.is_scattered { stage.rng.point() } else { Point::new(300.0, 300.0) };
            let needs = rules.needs.map(|need| Latch { level: need.thresholds.trigger, ..Latch::default() });
            stage.add(0, at, Forager { needs, serving: None, doing: Doing::Nothing });
        }
        Self {
            stage,
            rules,
            sources,
            order,
            tally: Tally::default(),
            found: Scratch::default(),
            crowd: Scratch::default(),
        }
    }

    fn retune(&mut self, settings: &Settings) {
        self.rules = Rules::new(settings);
    }

    fn stage(&self) -> &Stage<Forager> {
        &self.stage
    }

    fn stage_mut(&mut self) -> &mut Stage<Forager> {
        &mut self.stage
    }

    fn step(&mut self, planner: &mut Planner<impl Observer>) {
        if self.crowd.get().is_some() {
            self.crowd.take();
        }
        self.stage.rng.shuffle(&mut self.order);
        let mut someone_died = false;
        for turn in 0..self.order.len() {
            let me = self.order[turn] as usize;
            if self.metabolise(me) {
                planner.run(self, me);
            } else {
                self.stage.kill(me);
                someone_died = true;
            }
        }
        if someone_died {
            self.order.retain(|&index| self.stage[index as usize].alive);
        }
        if self.rules.is_scattered {
            for source in self.sources.iter_mut().flatten() {
                source.load = (source.load + self.rules.regrowth).min(self.rules.load);
            }
        }
    }

    fn digest(&self, digest: &mut Digest) {
        for Forager { needs, serving, .. } in self.stage.animats.iter().map(|animat| &animat.body) {
            digest.optional(serving.map(|need| need as u8));
            for Latch { level, closed, target, forced } in needs {
                digest.number(*level).word(*closed).optional(*target);
                digest.word(forced.count).optional(forced.cutoff.map(f64::to_bits)).optional(forced.barred);
            }
        }
        for source in self.sources.iter().flatten() {
            digest.point(source.at).number(source.load);
        }
        let Tally { consumed, explored, picks, steps, switches } = self.tally;
        let order = self.order.iter().map(|&index| u64::from(index));
        for word in order.chain(consumed).chain([explored, picks, steps, switches]) {
            digest.word(word);
        }
    }

    fn sprites(&self, draw: &mut dyn FnMut(Sprite)) {
        view::sprites(self, draw);
    }

    fn portrait(&self, index: usize) -> Portrait {
        view::portrait(self, index)
    }

    fn heap_bytes(&self) -> usize {
        2 * size_of_val(self.sources[0].as_slice()) + size_of_val(self.order.as_slice())
    }
}

impl Foraging {
    /// Lowers every level, and says whether the forager lives. No plan can switch this off.
    #[inline]
    fn metabolise(&mut self, me: usize) -> bool {
        let body = &mut self.stage[me].body;
        for (latch, rules) in body.needs.iter_mut().zip(&self.rules.needs) {
            latch.level -= rules.decay;
        }
        body.doing = Doing::Nothing;
        body.needs[Need::Food as usize].level > 0.0 && body.needs[Need::Drink as usize].level > 0.0
    }

    #[inline]
    fn latch(&self, me: usize, need: Need) -> &Latch {
        &self.stage[me].body.needs[need as usize]
    }

    #[inline]
    fn latch_mut(&mut self, me: usize, need: Need) -> &mut Latch {
        &mut self.stage[me].body.needs[need as usize]
    }

    #[inline]
    fn wants(&self, me: usize, need: Need) -> bool {
        self.latch(me, need).is_wanted(&self.rules.needs[need as usize].thresholds)
    }

    #[inline]
    fn is_willing(&self, partner: u32) -> bool {
        self.stage[partner as usize].alive && self.wants(partner as usize, Need::Groom)
    }

    /// Where a source or partner is.
    #[inline]
    fn place(&self, need: Need, target: u32) -> Point {
        match need {
            Need::Groom => self.stage[target as usize].at,
            _ => self.sources[need as usize][target as usize].at,
        }
    }

    /// The need's target, if the forager has one and is near it.
    #[inline]
    fn near_target(&self, me: usize, need: Need) -> Option<u32> {
        const NEAR: f64 = 2.0;
        let is_near = |&target: &u32| {
            self.stage[me].at.way_round_to(self.place(need, target)).length_squared() < NEAR * NEAR
        };
        self.latch(me, need).target.filter(is_near)
    }
}
