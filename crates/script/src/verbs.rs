//! What a world's code asks of its board. The host answers each, from the slots `a` and `b` into the slot `to`.
//!
//! A creature or a thing is a number of the host's choosing, and `none` is 0.

use crate::physics::Breeds;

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
