//! Spiders and ants that learn their drive priorities. See `docs/colony.md`.

mod about;
mod actions;
mod drives;
mod perception;
mod rules;
mod state;
mod survey;
mod touch;
mod view;
mod vocabulary;

use crate::declare::{About, Ending};
use crate::looks::Sprite;
use crate::space::Point;
use crate::tables::{Action, Metric, Sense};
use crate::view::{Curve, Portrait};
use crate::{Compiled, Digest, Landing, Plans, Scratch, Settings, Stage, Touch, Welcome, World};
use rules::Rules;
pub use state::Colony;
use state::{ANT, Bug, Move, SPIDER, Tally};

impl Compiled for Colony {
    fn about() -> About {
        about::about()
    }

    fn new(settings: &Settings, mut stage: Stage<Bug>) -> Self {
        let rules = Rules::new(settings);
        for species in [ANT, SPIDER] {
            let index = usize::from(species);
            for _ in 0..rules.founders[index] {
                let at = stage.rng.point();
                stage.add(species, at, Bug::new(rules.strength[index], 0, 0, rules.priorities[index]));
            }
        }
        let founders = rules.founders;
        Self { stage, rules, living: founders, founders, tally: Tally::default(), survey: Scratch::default() }
    }
}

impl World for Colony {
    type Body = Bug;

    const SENSES: &[Sense<Self>] = vocabulary::SENSES;
    const ACTIONS: &[Action<Self>] = vocabulary::ACTIONS;
    const METRICS: &[Metric<Self, Self::Body>] = about::METRICS;

    fn retune(&mut self, settings: &Settings) {
        self.rules = Rules::new(settings);
    }

    fn stage(&self) -> &Stage<Bug> {
        &self.stage
    }

    fn stage_mut(&mut self) -> &mut Stage<Bug> {
        &mut self.stage
    }

    fn step(&mut self, plans: &mut impl Plans) {
        let (adults, fights) = (self.stage.animats.len(), self.tally.fights);
        self.tally.creature_ticks += adults as u64;
        self.look_around();
        for me in 0..adults {
            if self.stage[me].alive {
                plans.run(self, me);
            }
        }
        self.move_and_learn();
        if self.tally.fights > fights {
            self.stage.animats.retain(|animat| animat.alive);
        }
    }

    #[inline(always)]
    fn act(&mut self, index: usize, action: usize, _: &[f64], welcome: Welcome<Self>) -> bool {
        let child = self.stage.animats.len();
        let succeeded = (Self::ACTIONS[action].run)(self, index);
        if self.stage.animats.len() > child {
            welcome(self, child, self.stage.parent_of(child));
        }
        succeeded
    }

    fn look_around(&mut self) {
        self.survey.take(&self.stage.animats);
    }

    fn ending(&self) -> Option<&Ending> {
        let died_out =
            |species: u8| self.founders[usize::from(species)] > 0 && self.living[usize::from(species)] < 2;
        match self.stage.animats.len() {
            0 if self.founders == [0, 0] => Some(&about::ANTS_DIED_OUT),
            _ if died_out(ANT) => Some(&about::ANTS_DIED_OUT),
            _ if died_out(SPIDER) => Some(&about::SPIDERS_DIED_OUT),
            total if total >= self.tenfold() => Some(&about::OVERRUN),
            total if total > self.rules.room => Some(&about::CROWDED),
            _ => None,
        }
    }

    fn touch(&mut self, touch: Touch) -> Landing {
        self.answer(touch)
    }

    fn digest(&self, digest: &mut Digest) {
        for bug in self.stage.animats.iter().map(|animat| &animat.body) {
            digest.optional(bug.trip.map(|purpose| purpose as u8)).point(bug.target);
            digest.word(bug.health).word(bug.born).word(bug.fertile_from);
            for drive in &bug.drives {
                digest
                    .number(drive.satiation)
                    .number(drive.priority)
                    .word(drive.setbacks)
                    .word(drive.successes);
            }
        }
        let Tally { births, fights, trips, creature_ticks } = self.tally;
        for word in trips.into_iter().flatten().chain([births, fights, creature_ticks]) {
            digest.word(word);
        }
    }

    fn sprites(&self, draw: &mut dyn FnMut(Sprite)) {
        view::sprites(self, draw);
    }

    fn variables(&self, index: usize, numbers: &mut Vec<f64>) {
        let drives = &self.stage[index].body.drives;
        numbers.extend(drives.iter().map(|it| it.satiation).chain(drives.iter().map(|it| it.priority)));
    }

    fn portrait(&self, index: usize) -> Portrait {
        view::portrait(self, index)
    }

    fn curves(&self) -> Vec<Curve> {
        view::priority_curves(self)
    }
}

impl Colony {
    /// Everyone moves at once, so that all have seen the same world.
    fn move_and_learn(&mut self) {
        let Stage { animats, rng, tick, .. } = &mut self.stage;
        for animat in animats {
            let (bug, length) = (&mut animat.body, self.rules.stride[usize::from(animat.species)]);
            let place_of = |other: u32| self.survey.places[other as usize];
            let chosen = std::mem::replace(&mut bug.next_move, Move::Stay);
            let destination = match chosen {
                Move::Stay => None,
                Move::Walk => Some(bug.target),
                Move::Towards(other) => Some(place_of(other)),
                Move::AwayFrom(other) => {
                    Some(flight(animat.at, place_of(other), length).unwrap_or_else(|| rng.point()))
                }
            };
            if let Some(destination) = destination {
                match (destination - animat.at).stride(length) {
                    Some(stride) => (animat.at, animat.heading) = (animat.at + stride, stride),
                    None if chosen == Move::Walk => (animat.at, bug.trip) = (destination, None),
                    None => (animat.at, animat.heading) = (destination, destination - animat.at),
                }
            }
            bug.news = std::mem::take(&mut bug.sightings);
            if (*tick - bug.born).is_multiple_of(self.rules.period) {
                bug.drives.iter_mut().for_each(|drive| drive.learn(self.rules.learning_rate));
            }
        }
    }
}

/// One stride straight away from a threat, short of the walls. On top of it, no way is away.
fn flight(from: Point, threat: Point, length: f64) -> Option<Point> {
    let away = from - threat;
    (away.length() > 1e-9).then(|| (from + away * (length / away.length())).clamped())
}
