//! The words by which a world's text reaches its board, with their types, costs and help.

use crate::builtins::SLOW;
use crate::tree::Type::{self, Nothing, Number, Vector};
use crate::verbs::{Aim, Property, Verb};

/// Each with its type, its cost in steps and its help.
#[rustfmt::skip]
pub static PROPERTIES: [(&str, Property, Type, u32, &str); 6] = [
    ("id", Property::Id, Number, 1, "A number that no other has. The older have lower ones."),
    ("at", Property::At, Vector, 1, "Where it is: a vector from `vec(0, 0)`, top left, to `vec(600, 600)`."),
    ("heading", Property::Heading, Number, SLOW, "The way it faces, from −pi to pi. 0 is to the right, and more is clockwise."),
    ("facing", Property::Facing, Vector, 1, "The way it faces, as a vector of length 1."),
    ("age", Property::Age, Number, 1, "The ticks since its birth."),
    ("team", Property::Team, Number, 1, "0 for the first team, 1 for the second, and so on."),
];

/// A function that only a creature or a thing has.
pub struct Faculty {
    pub name: &'static str,
    pub verb: fn(Aim) -> Verb,
    /// `None` takes a creature, a thing or a place.
    pub parameters: &'static [Option<Type>],
    /// One that gives nothing is a movement.
    pub result: Type,
    pub steps: u32,
    pub help: &'static str,
}

const fn faculty(
    name: &'static str,
    verb: fn(Aim) -> Verb,
    parameters: &'static [Option<Type>],
    result: Type,
    steps: u32,
    help: &'static str,
) -> Faculty {
    Faculty { name, verb, parameters, result, steps, help }
}

#[rustfmt::skip]
pub static FACULTIES: [Faculty; 9] = [
    faculty("way_to", Verb::WayTo, &[None], Vector, 3, "`way_to(P)` is the vector from here to a creature, a thing or a place."),
    faculty("distance", Verb::Distance, &[None], Number, 5, "`distance(P)` is how far away it is, or `inf` for `none`."),
    faculty("bearing", Verb::Bearing, &[None], Number, SLOW, "`bearing(P)` is the turn that would face it, from −pi to pi."),
    faculty("forward", |_| Verb::Forward, &[Some(Number)], Nothing, 10, "`forward(d)` moves d pixels the way it faces."),
    faculty("turn", |_| Verb::Turn, &[Some(Number)], Nothing, SLOW, "`turn(30 deg)` turns clockwise, and `turn(-30 deg)` the other way."),
    faculty("face", Verb::Face, &[None], Nothing, 10, "`face(P)` turns towards a creature, a thing or a place."),
    faculty("move", |_| Verb::Move, &[Some(Vector)], Nothing, 15, "`move(v)` moves by a vector, and faces that way."),
    faculty("step", Verb::Step, &[None, Some(Number)], Nothing, 15, "`step(P, d)` moves d pixels towards P, and stops on it."),
    faculty("jump", Verb::Jump, &[None], Nothing, 10, "`jump(P)` goes straight to a creature, a thing or a place."),
];

pub const FIELD_FUNCTIONS: [(&str, &str); 2] = [
    ("slope", "`slope(FIELD)` is the vector uphill here, in the field's units for each pixel."),
    ("total", "`total(FIELD)` is the sum of its cells."),
];
