//! The world as the renderer takes it: where each thing is drawn, and what lies under a pointer.

use crate::live::Live;
use serde::Serialize;
use sim::declare::About;
use sim::looks::{Cue, Pose, Sprite};
use sim::space::{Point, SIZE};
use sim::{Handle, Happening, Simulation};
use std::f64::consts::TAU;

/// The numbers in one row of [`Scene::rows`].
pub const SPRITE_FLOATS: usize = 15;
/// With no more creatures than this, each is drawn in full, and clear of the others.
pub const FEW: usize = 40;
const NUDGES: usize = 5;

pub struct Scene<'a> {
    about: &'a About,
    simulation: &'a dyn Simulation,
    /// How much larger than life everything is drawn.
    zoom: f64,
    /// Whether a few creatures are drawn clear of each other. In a text's world, where touching may matter, none is.
    stands_aside: bool,
}

/// Something that can be touched, where it is drawn.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Grip {
    pub handle: Handle,
    pub at: Point,
    pub is_alive: bool,
}

/// A recent birth, death or interruption.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Mark {
    pub what: Cue,
    pub at: Point,
    /// From 0 to 1.
    pub age: f64,
}

pub fn marks(live: &Live) -> Vec<Mark> {
    let marks = live.timeline().recent().at(live.timeline().tick()).map(|(event, age)| {
        let what = match event.what {
            Happening::Birth => Cue::Birth,
            Happening::Death => Cue::Death,
            Happening::Interruption => Cue::Interruption,
        };
        Mark { what, at: event.at, age }
    });
    marks.collect()
}

impl<'a> Scene<'a> {
    pub fn new(live: &'a Live, zoom: f64) -> Self {
        let (model, simulation) = (live.timeline().model(), live.timeline().simulation());
        Self { about: &model.about, simulation, zoom, stands_aside: model.rules.is_none() }
    }

    /// Bottom first, each where it is drawn. A swarm is never gathered into a list.
    fn each(&self, mut visit: impl FnMut(Sprite)) {
        if !self.stands_aside || self.simulation.creatures().nth(FEW).is_some() {
            return self.simulation.sprites(&mut |sprite| visit(self.posed(sprite)));
        }
        let mut all = vec![];
        self.simulation.sprites(&mut |sprite| all.push(self.posed(sprite)));
        for pass in 0..=NUDGES {
            let step = if pass == 0 { Self::seated } else { Self::nudged };
            all =
                all.iter().map(|it| if self.is_creature(it) { step(self, it, &all) } else { *it }).collect();
        }
        all.into_iter().for_each(visit);
    }

    fn is_creature(&self, sprite: &Sprite) -> bool {
        self.about.is_species(sprite.handle.kind)
    }

    fn radius(&self, sprite: &Sprite) -> f64 {
        sprite.size.unwrap_or(self.about.kind(sprite.handle.kind).size) * self.zoom
    }

    /// One that goes nowhere in particular looks slowly about, where its random steps would spin it.
    fn posed(&self, mut sprite: Sprite) -> Sprite {
        if sprite.pose == Pose::Idle {
            let glance = 0.6 * libm::sin(f64::from(self.simulation.tick()) / 45.0 + bearing(&sprite));
            sprite.heading = towards(bearing(&sprite) + glance);
        }
        sprite
    }

    /// Creatures often share a spot with each other or with their food. Each steps aside as it comes close.
    fn seated(&self, sprite: &Sprite, all: &[Sprite]) -> Sprite {
        let gap_from = |other: &Sprite| {
            let room = self.radius(sprite) + self.radius(other);
            room * (1.0 - (other.at - sprite.at).length() / (1.5 * room))
        };
        let (others, way) =
            (all.iter().filter(|other| other.handle != sprite.handle), towards(bearing(sprite)));
        let at = (sprite.at + way * others.map(gap_from).fold(0.0, f64::max)).clamped();
        Sprite { at, heading: if sprite.pose == Pose::Busy { way * -1.0 } else { sprite.heading }, ..*sprite }
    }

    /// Two who have stepped aside may have stepped into each other.
    fn nudged(&self, sprite: &Sprite, all: &[Sprite]) -> Sprite {
        let push = |other: &Sprite| {
            // Between two creatures there must also be room for their meters.
            let room =
                (self.radius(sprite) + self.radius(other)) * if self.is_creature(other) { 1.5 } else { 1.0 };
            let away = sprite.at - other.at;
            away * (0.35 * (room - away.length()).max(0.0) / away.length().max(self.radius(sprite)))
        };
        Sprite { at: all.iter().map(push).fold(sprite.at, |at, push| at + push).clamped(), ..*sprite }
    }

    /// For each sprite: kind, number, x, y, heading x and y, pose, want, target x and y, spent, size, and its meters.
    /// NaN stands for none.
    pub fn rows(&self, rows: &mut Vec<f32>) {
        rows.clear();
        self.each(|Sprite { handle, at, heading, pose, size, want, target, spent, meters }| {
            let target = target.unwrap_or(Point::new(f64::NAN, f64::NAN));
            let [first, second, third] = meters.map(|meter| meter.unwrap_or(f64::NAN));
            let row: [f64; SPRITE_FLOATS] = [
                handle.kind.into(),
                handle.number.into(),
                at.x,
                at.y,
                heading.x,
                heading.y,
                f64::from(pose as u8),
                want.map_or(f64::NAN, f64::from),
                target.x,
                target.y,
                spent,
                size.unwrap_or(f64::NAN),
                first,
                second,
                third,
            ];
            rows.extend(row.map(|number| number as f32));
        });
    }

    fn grips(&self, is_wanted: impl Fn(&Sprite) -> bool) -> Vec<Grip> {
        let mut grips = vec![];
        self.each(|sprite @ Sprite { handle, at, pose, .. }| {
            if is_wanted(&sprite) {
                grips.push(Grip { handle, at, is_alive: pose != Pose::Dead });
            }
        });
        grips
    }

    /// All that is within `reach` of a place, or under it. The nearest comes first.
    pub fn under(&self, place: Point, reach: f64) -> Vec<Grip> {
        let distance = |at: Point| (at - place).length();
        let mut grips = self.grips(|it| distance(it.at) <= reach.max(1.15 * self.radius(it)));
        grips.sort_by(|a, b| distance(a.at).total_cmp(&distance(b.at)));
        grips
    }

    pub fn find(&self, handle: Handle) -> Option<Grip> {
        self.grips(|sprite| sprite.handle == handle).pop()
    }

    pub fn things(&self) -> Vec<Grip> {
        self.grips(|sprite| !self.is_creature(sprite))
    }

    /// A place near the middle with little around it.
    pub fn free_place(&self) -> Point {
        let centre = Point::new(SIZE / 2.0, SIZE / 2.0);
        let spiral =
            (0..80).map(|turn| centre + towards(2.4 * f64::from(turn)) * (30.0 * f64::from(turn).sqrt()));
        let mut places = spiral.map(|at| Point::new(at.x.round(), at.y.round()));
        let all = self.grips(|_| true);
        places.find(|&place| all.iter().all(|it| (it.at - place).length() > 55.0)).unwrap_or(centre)
    }
}

/// A direction of each creature's own. Five in a row make a ring, and the next five fall between them.
fn bearing(sprite: &Sprite) -> f64 {
    let number = sprite.handle.number;
    TAU * (f64::from(number % 5) / 5.0 + f64::from(number / 5) * 0.09)
}

fn towards(angle: f64) -> Point {
    Point::new(libm::cos(angle), libm::sin(angle))
}
