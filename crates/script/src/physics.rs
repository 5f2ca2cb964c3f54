//! All that a run can feel of a world's text, besides its code. Each `usize` that names code is a function's index.

pub use crate::breeds::Breeds;
use crate::variable::Variable;
use std::collections::BTreeMap;

/// The side of the board.
pub const SIZE: f64 = 600.0;
/// The longest run.
pub const MAX_TICKS: u32 = 10_000_000;
/// Of kinds and teams together.
pub const MOST_BREEDS: usize = 16;
/// Along one side of a field.
pub const MOST_CELLS: usize = 300;
/// The keys of the endings that every such world has.
pub const FAULT: &str = "fault";
pub const OVERRUN: &str = "overrun";
pub const TICK_LIMIT: &str = "tick_limit";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Physics {
    pub wraps: bool,
    pub order: Order,
    /// In the order of the text.
    pub kinds: Vec<Kind>,
    /// Those of the species, and then those of the things.
    pub breeds: Vec<Breed>,
    pub fields: Vec<Field>,
    pub after_tick: Vec<usize>,
    pub metrics: BTreeMap<String, Measure>,
    pub endings: Vec<End>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Random,
    Oldest,
    Kinds,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kind {
    pub name: String,
    pub is_species: bool,
    pub breeds: Breeds,
    pub variables: Vec<Variable>,
    pub routines: Routines,
    /// The variables that a hand may set, by index, each with its range.
    pub dials: Vec<(usize, [f64; 2])>,
    /// These two take the team.
    pub founders: Option<usize>,
    pub place: Option<usize>,
    pub size: Option<usize>,
}

impl Kind {
    /// How many numbers each member has.
    pub fn width(&self) -> usize {
        Variable::width_of(&self.variables)
    }
}

/// The functions that are run from outside, each list in the order of the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Routines {
    /// One for each variable.
    pub starts: Vec<usize>,
    pub senses: Vec<usize>,
    pub actions: Vec<usize>,
    pub each_tick: Vec<usize>,
    pub on_birth: Vec<usize>,
}

/// A team, or a kind that has none. Outside the text, each is a species or a sort of thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breed {
    pub name: String,
    pub kind: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    pub name: String,
    /// Along one side.
    pub cells: usize,
    /// These two take the cell's centre.
    pub start: Option<usize>,
    pub next: Option<usize>,
    pub diffuse: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Count(Breeds),
    /// Of the number at this offset, over the living.
    Mean(Breeds, usize),
    /// One of the world's numbers, by its offset.
    Shared(usize),
    Function(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct End {
    pub key: String,
    pub sentence: String,
    pub test: usize,
}

impl Physics {
    /// Whether a run of one can go on as a run of the other. Touches name kinds, dials and fields by number.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        fn dials(kind: &Kind) -> impl Iterator<Item = &String> {
            kind.dials.iter().map(|&(variable, _)| &kind.variables[variable].name)
        }
        let is_like = |(a, b): (&Kind, &Kind)| {
            (&a.name, a.is_species) == (&b.name, b.is_species) && dials(a).eq(dials(b))
        };
        let [fields, others] =
            [self, other].map(|it| it.fields.iter().map(|field| (&field.name, field.cells)));
        self.breeds == other.breeds && self.kinds.iter().zip(&other.kinds).all(is_like) && fields.eq(others)
    }
}
