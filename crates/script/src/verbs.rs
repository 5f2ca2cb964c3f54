//! What a world's code asks of its board. The host answers each, from the slots `a` and `b` into the slot `to`.
//!
//! A creature or a thing is a number of the host's choosing, and `none` is 0.

use crate::builtins::SLOW;
use crate::physics::Breeds;
use crate::tree::Type::{self, Nothing, Number, Vector};

/// Its own tag, and not one folded into a payload, makes it quick to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Verb {
    Read(Property),
    /// `a`, or `none` if it has died.
    Living,
    /// Makes `a` the [`Holder::Other`](crate::Holder) of the loads and stores that follow.
    Reach,
    WayTo(Aim),
    Distance(Aim),
    Bearing(Aim),
    /// Minus the square of the distance to `a`, so that the nearest has the greatest.
    Nearness,

    /// These four name a field.
    Cell(u8, Aim),
    Slope(u8),
    Total(u8),
    /// Sets the cell at `a` to `b`.
    Fill(u8, Aim),

    /// These four take the radius `a`, which may be infinite, and `b`, the one who asks.
    Count(Breeds),
    Any(Breeds),
    Nearest(Breeds),
    /// Lists the members, for [`Host::next_member`](crate::Host::next_member). The list takes three slots.
    List(Breeds),
    /// Pays `b` steps for each member of the list `a`.
    Charge,
    /// Forgets the list `a`, and any later one.
    Release,

    Forward,
    Turn,
    Face(Aim),
    Move,
    Step(Aim),
    Jump(Aim),
    Kill,
    /// Goes on as `a`, who must be alive.
    Become,
    /// Goes on as `a`, who was `me` before and need not be.
    Revert,
}

/// What the slot `a` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Place,
    Creature,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Id,
    At,
    Heading,
    Facing,
    Age,
    Team,
}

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
