//! A text as its author knows it: what it declares, and the place behind each site.

use crate::physics::Measure;
use crate::syntax::Range;
use crate::tree::{Site, Type};
pub use crate::variable::Variable;
use source::{Span, Word};
use std::collections::BTreeSet;

/// What a species' behaviours can reach. They name each thing by its index here.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// As it is called in a metric.
    pub species: String,
    /// Each with whether it is a truth.
    pub senses: Vec<(Word, bool)>,
    /// Each with how many numbers it takes.
    pub actions: Vec<(Word, usize)>,
    pub settings: Vec<Word>,
    pub metrics: Vec<Word>,
    pub has_births: bool,
    /// Names that no setting may have.
    pub taken: Vec<String>,
}

/// It holds what could be made out, even of a text with errors.
#[derive(Debug, Default)]
pub struct Outline {
    pub settings: Vec<Setting>,
    /// Those at the margin.
    pub members: Members,
    /// Empty in behaviours.
    pub world: World,
    pub plots: Vec<Plot>,
    /// Every name that it declares, with its help.
    pub words: Vec<Word>,
    /// The world's senses, actions and settings that it names.
    pub names_used: BTreeSet<String>,
    pub(crate) places: Vec<Place>,
}

#[derive(Debug, Default)]
pub struct Members {
    pub variables: Vec<Variable>,
    pub senses: Vec<Sense>,
    pub actions: Vec<Action>,
}

/// What no run can feel of a world. Its lists go with those of its [`Physics`](crate::physics::Physics).
#[derive(Debug, Default)]
pub struct World {
    pub title: String,
    pub about: String,
    pub ticks: Option<u32>,
    pub kinds: Vec<Members>,
    /// One for each breed.
    pub looks: Vec<Look>,
    /// One for each field: a colour, and the values at which it is clear and full.
    pub shadings: Vec<Option<(usize, [f64; 2])>>,
    pub metrics: Vec<Metric>,
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// Indices into [`SHAPES`](crate::SHAPES) and [`COLOURS`](crate::COLOURS).
    pub shape: usize,
    pub colour: usize,
    /// Where the text gives a plain number.
    pub size: Option<f64>,
}

#[derive(Debug)]
pub struct Metric {
    pub key: String,
    pub label: Option<String>,
    pub measure: Measure,
    pub is_tally: bool,
}

impl Outline {
    pub fn place(&self, site: Site) -> &Place {
        &self.places[site.0 as usize]
    }

    /// Each statement, in the order of its site. A breakpoint can stand on one.
    pub fn statements(&self) -> impl Iterator<Item = (Site, Span)> {
        let places = (0..).map(Site).zip(&self.places);
        places.filter(|(_, place)| place.is_statement).map(|(site, place)| (site, place.span))
    }
}

#[derive(Debug)]
pub struct Place {
    pub span: Span,
    pub(crate) ty: Type,
    pub(crate) is_statement: bool,
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    pub help: String,
    pub range: Range,
    /// One that only starting values read needs a restart.
    pub is_live: bool,
}

#[derive(Debug)]
pub struct Sense {
    pub name: String,
    pub phrase: Option<String>,
    pub help: String,
    pub is_truth: bool,
}

#[derive(Debug)]
pub struct Action {
    pub name: String,
    pub label: String,
    pub help: String,
    /// An index into [`COLOURS`](crate::COLOURS).
    pub colour: Option<usize>,
    pub is_helper: bool,
    pub parameter_count: usize,
    /// The first of the world's actions that it can `do`.
    pub does: Option<usize>,
    pub line: u32,
}

#[derive(Debug)]
pub struct Plot {
    pub title: String,
    pub lines: Vec<Plotted>,
    pub is_histogram: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plotted {
    Variable(usize),
    /// One of the world's.
    Metric(usize),
}
