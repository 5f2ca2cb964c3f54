//! The world as the renderer takes it: where each thing is drawn, and what lies under a pointer.

use crate::live::Live;
use serde::Serialize;
use sim::declare::About;
use sim::looks::{Cue, Pose, Sprite};
use sim::space::{Point, SIZE};
use sim::{Handle, Happening};
use std::f64::consts::TAU;

/// The numbers in one row of [`Scene::rows`].
pub const SPRITE_FLOATS: usize = 14;
/// With no more creatures than this, each is drawn in full, and clear of the others.
pub const FEW: usize = 40;
const NUDGES: usize = 5;

pub struct Scene<'a> {
    about: &'a About,
    /// Bottom first, each where it is drawn.
    sprites: Vec<Sprite>,
    /// How much larger than life everything is drawn.
    zoom: f64,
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
        let (timeline, mut sprites) = (live.timeline(), vec![]);
        timeline.simulation().sprites(&mut |sprite| sprites.push(sprite));
        let mut scene = Self { about: &timeline.model().about, sprites, zoom };
        let is_few = timeline.simulation().creatures().nth(FEW).is_none();
        for index in 0..scene.sprites.len() {
            if scene.sprites[index].pose == Pose::Idle {
                let glance = 0.6 * libm::sin(f64::from(timeline.tick()) / 45.0 + scene.bearing(index));
                scene.sprites[index].heading = towards(scene.bearing(index) + glance);
            }
        }
        if is_few {
            scene.sprites = (0..scene.sprites.len()).map(|index| scene.seated(index)).collect();
            (0..NUDGES).for_each(|_| scene.nudge_apart());
        }
        scene
    }

    fn radius(&self, sprite: &Sprite) -> f64 {
        self.about.kind(sprite.handle.kind).size * self.zoom
    }

    /// A direction of each creature's own. Five in a row make a ring, and the next five fall between them.
    fn bearing(&self, index: usize) -> f64 {
        let number = self.sprites[index].handle.number;
        TAU * (f64::from(number % 5) / 5.0 + f64::from(number / 5) * 0.09)
    }

    /// Creatures often share a spot with each other or with their food. Each steps aside as it comes close.
    fn seated(&self, index: usize) -> Sprite {
        let sprite = self.sprites[index];
        if !self.about.is_species(sprite.handle.kind) {
            return sprite;
        }
        let gap_from = |other: &Sprite| {
            let room = self.radius(&sprite) + self.radius(other);
            room * (1.0 - (other.at - sprite.at).length() / (1.5 * room))
        };
        let others = self.sprites.iter().filter(|other| other.handle != sprite.handle);
        let way = towards(self.bearing(index));
        let at = (sprite.at + way * others.map(gap_from).fold(0.0, f64::max)).clamped();
        Sprite { at, heading: if sprite.pose == Pose::Busy { way * -1.0 } else { sprite.heading }, ..sprite }
    }

    /// Two who have stepped aside may have stepped into each other.
    fn nudge_apart(&mut self) {
        let is_creature = |sprite: &Sprite| self.about.is_species(sprite.handle.kind);
        let nudged = |sprite: &Sprite| {
            let push = |other: &Sprite| {
                // Between two creatures there must also be room for their meters.
                let room =
                    (self.radius(sprite) + self.radius(other)) * if is_creature(other) { 1.5 } else { 1.0 };
                let away = sprite.at - other.at;
                away * (0.35 * (room - away.length()).max(0.0) / away.length().max(self.radius(sprite)))
            };
            Sprite {
                at: self.sprites.iter().map(push).fold(sprite.at, |at, push| at + push).clamped(),
                ..*sprite
            }
        };
        self.sprites = self.sprites.iter().map(|it| if is_creature(it) { nudged(it) } else { *it }).collect();
    }

    /// For each sprite: kind, number, x, y, heading x and y, pose, want, target x and y, spent, and its meters.
    /// NaN stands for none.
    pub fn rows(&self, rows: &mut Vec<f32>) {
        rows.clear();
        for &Sprite { handle, at, heading, pose, want, target, spent, meters } in &self.sprites {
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
                first,
                second,
                third,
            ];
            rows.extend(row.map(|number| number as f32));
        }
    }

    /// All that is within `reach` of a place, or under it. The nearest comes first.
    pub fn under(&self, place: Point, reach: f64) -> Vec<Grip> {
        let distance = |at: Point| (at - place).length();
        let near = self.sprites.iter().filter(|it| distance(it.at) <= reach.max(1.15 * self.radius(it)));
        let mut grips: Vec<Grip> = near.map(grip).collect();
        grips.sort_by(|a, b| distance(a.at).total_cmp(&distance(b.at)));
        grips
    }

    pub fn find(&self, handle: Handle) -> Option<Grip> {
        self.sprites.iter().find(|sprite| sprite.handle == handle).map(grip)
    }

    pub fn things(&self) -> Vec<Grip> {
        self.sprites.iter().filter(|sprite| !self.about.is_species(sprite.handle.kind)).map(grip).collect()
    }

    /// A place near the middle with little around it.
    pub fn free_place(&self) -> Point {
        let centre = Point::new(SIZE / 2.0, SIZE / 2.0);
        let spiral =
            (0..80).map(|turn| centre + towards(2.4 * f64::from(turn)) * (30.0 * f64::from(turn).sqrt()));
        let mut places = spiral.map(|at| Point::new(at.x.round(), at.y.round()));
        places.find(|&place| self.under(place, 55.0).is_empty()).unwrap_or(centre)
    }
}

fn grip(sprite: &Sprite) -> Grip {
    Grip { handle: sprite.handle, at: sprite.at, is_alive: sprite.pose != Pose::Dead }
}

fn towards(angle: f64) -> Point {
    Point::new(libm::cos(angle), libm::sin(angle))
}
