//! A hand in the world: moving, adding, removing, interrupting, setting a level, or painting a field.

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
    /// Whether `number` counts only those of its kind that were added by hand. That holds however many others there
    /// are. A world is never given such a handle.
    #[serde(default)]
    pub is_added: bool,
}

impl Handle {
    pub const fn new(kind: u8, number: u32) -> Self {
        Self { kind, number, is_added: false }
    }
}

/// What has been added by hand, in order.
#[derive(Clone, Default)]
pub(crate) struct Additions(pub Vec<Handle>);

impl Additions {
    fn of_kind(&self, kind: u8) -> impl Iterator<Item = (u32, &Handle)> {
        (1..).zip(self.0.iter().filter(move |it| it.kind == kind))
    }

    /// As its world knows it. Number 0 is nobody.
    pub fn plain(&self, what: Handle) -> Handle {
        let added = || self.of_kind(what.kind).find(|(rank, _)| *rank == what.number).map(|(_, it)| *it);
        if what.is_added { added().unwrap_or(Handle::new(what.kind, 0)) } else { what }
    }

    pub fn lasting(&self, what: Handle) -> Handle {
        let rank = self.of_kind(what.kind).find(|(_, it)| **it == what);
        rank.map_or(what, |(number, _)| Handle { number, is_added: true, ..what })
    }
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
    /// Sets the cells within [`BRUSH`] of a place.
    Paint {
        field: u8,
        at: Point,
        value: f64,
    },
}

/// A radius, in pixels. Saved links depend on it.
pub const BRUSH: f64 = 24.0;

/// What was touched or added, which for a field is nobody, or why the touch changed nothing.
pub type Landing = Result<Handle, String>;

/// The manner of a death that was none.
pub const REMOVED: &str = "got removed by hand";
pub(crate) const GONE: &str = "It is not there, or is dead.";

impl Touch {
    pub fn kind(&self) -> Option<u8> {
        Some(match *self {
            Self::Paint { .. } => return None,
            Self::Add { kind, .. } => kind,
            Self::Move { what, .. }
            | Self::Remove { what }
            | Self::Interrupt { what }
            | Self::Set { what, .. } => what.kind,
        })
    }

    pub(crate) fn renaming(mut self, rename: impl Fn(Handle) -> Handle) -> Self {
        if let Self::Move { what, .. }
        | Self::Remove { what }
        | Self::Interrupt { what }
        | Self::Set { what, .. } = &mut self
        {
            *what = rename(*what);
        }
        self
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
    pub fn find(&self, Handle { kind, number, .. }: Handle) -> Result<usize, String> {
        let index = self.index_of(number).filter(|&index| self[index].alive && self[index].species == kind);
        index.ok_or(GONE.into())
    }

    pub fn put_in(&mut self, species: u8, at: Point, body: Body) -> Handle {
        let index = self.add(species, at, body);
        self.report(Happening::Birth, index);
        Handle::new(species, self[index].id)
    }

    /// Leaves no body behind. Every later index falls by one.
    pub fn take_out(&mut self, index: usize) {
        self.kill(index, REMOVED, None);
        self.animats.remove(index);
    }
}
