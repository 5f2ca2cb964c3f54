//! The foraging world of Rohlfshagen and Bryson's study of flexible latching. See `docs/foraging.md`.

mod about;
mod actions;
mod advisor;
mod atlas;
mod latch;
mod pursuers;
mod rules;
mod search;
mod state;
mod touch;
mod view;
mod vocabulary;

use crate::declare::About;
use crate::looks::Sprite;
use crate::space::Point;
use crate::tables::{Action, Metric, Sense};
use crate::view::Portrait;
use crate::{Compiled, Digest, Landing, Plans, Scratch, Settings, Stage, Touch, World};
use latch::Latch;
use rules::Rules;
pub use state::Foraging;
use state::{Forager, Need, Source, Tally};

impl Compiled for Foraging {
    fn about() -> About {
        about::about()
    }

    fn new(settings: &Settings, mut stage: Stage<Forager>) -> Self {
        let rules = Rules::new(settings);
        let controlled = [[(300.0, 150.0), (300.0, 450.0)], [(150.0, 300.0), (450.0, 300.0)]];
        let sources: [Vec<Source>; 2] = controlled.map(|fixed| {
            let places: Vec<Point> = if rules.is_scattered {
                (0..settings.get("sources") as u32).map(|_| stage.rng.point()).collect()
            } else {
                fixed.map(|(x, y)| Point::new(x, y)).into()
            };
            (1..).zip(places).map(|(number, at)| Source { at, load: rules.load, number }).collect()
        });
        let order: Vec<u32> = (0..settings.get("agents") as u32).collect();
        for _ in &order {
            let at = if rules.is_scattered { stage.rng.point() } else { Point::new(300.0, 300.0) };
            stage.add(touch::FORAGER, at, Forager::new(&rules));
        }
        Self {
            stage,
            rules,
            sources_made: sources.each_ref().map(|it| it.len() as u32),
            sources,
            headcount: order.len(),
            order,
            tally: Tally::default(),
            found: Scratch::default(),
            atlases: Scratch::default(),
            pursuers: Scratch::default(),
        }
    }
}

impl World for Foraging {
    type Body = Forager;

    const SENSES: &[Sense<Self>] = vocabulary::SENSES;
    const ACTIONS: &[Action<Self>] = vocabulary::ACTIONS;
    const METRICS: &[Metric<Self, Self::Body>] = about::METRICS;
    const HAS_QUICK_FLAGS: bool = true;

    fn retune(&mut self, settings: &Settings) {
        self.rules = Rules::new(settings);
    }

    fn stage(&self) -> &Stage<Forager> {
        &self.stage
    }

    fn stage_mut(&mut self) -> &mut Stage<Forager> {
        &mut self.stage
    }

    fn step(&mut self, plans: &mut impl Plans) {
        self.look_around();
        self.stage.rng.shuffle(&mut self.order);
        let mut someone_died = false;
        for turn in 0..self.order.len() {
            let me = self.order[turn] as usize;
            self.fetch_ahead(turn);
            if self.metabolise(me) {
                plans.run(self, me);
            } else {
                self.stage.kill(me, self.cause_of_death(me), None);
                someone_died = true;
            }
            self.update_atlas(Need::Groom, me as u32);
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

    #[inline(always)]
    fn species(&self, _: usize) -> usize {
        touch::FORAGER.into()
    }

    #[inline]
    fn look_around(&mut self) {
        // Partners move on every tick, and their atlas is quicker to make than to keep.
        let partners = &mut self.atlases[Need::Groom as usize];
        if partners.get().is_some() {
            partners.take();
        }
    }

    fn touch(&mut self, touch: Touch) -> Landing {
        let landing = self.answer(touch);
        // A touch can move or renumber what these list.
        (*self.atlases, *self.pursuers) = Default::default();
        landing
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

    fn variables(&self, index: usize, numbers: &mut Vec<f64>) {
        numbers.extend(state::NEEDS.map(|need| self.latch(index, need).level));
    }

    fn portrait(&self, index: usize) -> Portrait {
        view::portrait(self, index)
    }

    fn heap_bytes(&self) -> usize {
        self.sources.iter().flatten().count() * size_of::<Source>() + size_of_val(self.order.as_slice())
    }
}
