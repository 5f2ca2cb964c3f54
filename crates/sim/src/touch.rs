//! A hand in the world: moving, adding, removing, interrupting, or setting a level.

use crate::space::Point;
use crate::{Happening, Stage};
use serde::{Deserialize, Serialize};

/// A creature or a thing. `kind` counts through the species and then the things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Handle {
    pub kind: u8,
    /// A creature's id, or a thing's number among its kind. Neither is ever used again.
    pub number: u32,
}

/// A world must let a `Move` or a `Set` that repeats the last one's subject leave no trace of that one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "verb", rename_all = "lowercase")]
pub enum Touch {
    Move {
        what: Handle,
        to: Point,
    },
    Add {
        kind: u8,
        at: Point,
    },
    Remove {
        what: Handle,
    },
    Interrupt {
        what: Handle,
    },
    /// `dial` counts through those of its kind.
    Set {
        what: Handle,
        dial: u8,
        value: f64,
    },
}

/// What was touched or added, or why the touch changed nothing.
pub type Landing = Result<Handle, String>;

pub(crate) const GONE: &str = "It is not there, or is dead.";

impl Touch {
    pub fn kind(&self) -> u8 {
        match *self {
            Self::Add { kind, .. } => kind,
            Self::Move { what, .. }
            | Self::Remove { what }
            | Self::Interrupt { what }
            | Self::Set { what, .. } => what.kind,
        }
    }

    /// Whether this alone does all that `earlier` and then this would.
    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Move { what, .. }, Self::Move { what: other, .. }) => what == other,
            (Self::Set { what, dial, .. }, Self::Set { what: other, dial: same, .. }) => {
                (what, dial) == (other, same)
            }
            _ => false,
        }
    }
}

impl<Body> Stage<Body> {
    /// The index of a living creature.
    pub fn find(&self, Handle { kind, number }: Handle) -> Result<usize, String> {
        let index = self.index_of(number).filter(|&index| self[index].alive && self[index].species == kind);
        index.ok_or(GONE.into())
    }

    pub fn put_in(&mut self, species: u8, at: Point, body: Body) -> Handle {
        let index = self.add(species, at, body);
        self.report(Happening::Birth, index);
        Handle { kind: species, number: self[index].id }
    }

    /// Leaves no body behind. Every later index falls by one.
    pub fn take_out(&mut self, index: usize) {
        self.kill(index, "got removed by hand", None);
        self.animats.remove(index);
    }
}
