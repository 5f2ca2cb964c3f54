//! How a world describes itself. Controls, checks, completion, plots and reference pages come from this.

use crate::looks::{Cue, Field, Kind, Want};
use crate::settings::{Setting, Settings};
use crate::view::{Advice, Guide, Sketch, Tone};
use posh::Words;
use script::physics::{FAULT, OVERRUN};
use serde::{Deserialize, Serialize};
use std::borrow::Cow::Borrowed;
use std::sync::Arc;

#[derive(Debug)]
pub struct About {
    pub name: String,
    pub title: String,
    /// What it is, in a sentence.
    pub summary: String,
    pub sketch: Option<Sketch>,
    pub species: Vec<Species>,
    /// What else is in it, and has no plan.
    pub things: Vec<Kind>,
    pub fields: Vec<Field>,
    pub wants: Vec<Want>,
    /// What its legend explains after the kinds and the wants, with the word for each.
    pub cues: Vec<(Cue, Words)>,
    /// Whether the board's edges join.
    pub wraps: bool,
    /// Whether a creature can have a parent.
    pub has_births: bool,
    pub settings: Arc<[Setting]>,
    /// The first has the world's name and its defaults.
    pub presets: Vec<Preset>,
    pub plots: Vec<Plot>,
    /// The metric that an experiment shows first.
    pub headline: String,
    pub endings: Vec<Ending>,
    /// Where a death is a mishap that skews every other metric, as against part of the world's course.
    pub mortality: Option<Mortality>,
    /// Pairs of senses of which at least one always holds.
    pub alternatives: Vec<[Words; 2]>,
    /// The most creatures that these settings can lead to, with so many more founders added by hand, or the limit
    /// that they break.
    pub capacity: fn(&Settings, usize) -> Result<usize, String>,
    pub advice: Option<fn(&Settings) -> Advice>,
}

impl About {
    /// For a world to fill in with `..About::new(…)`.
    pub fn new(name: &str, title: &str, headline: &str) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            summary: String::new(),
            sketch: None,
            species: vec![],
            things: vec![],
            fields: vec![],
            wants: vec![],
            cues: vec![],
            wraps: false,
            has_births: false,
            settings: Arc::default(),
            presets: vec![],
            plots: vec![],
            headline: headline.into(),
            endings: vec![],
            mortality: None,
            alternatives: vec![],
            capacity: |_, _| Ok(1),
            advice: None,
        }
    }

    /// In the order by which a handle numbers them.
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.species.iter().map(|species| &species.kind).chain(&self.things)
    }

    pub fn kind(&self, index: u8) -> &Kind {
        self.kinds().nth(index.into()).expect("a handle is of a kind that its world declares")
    }

    pub fn is_species(&self, kind: u8) -> bool {
        usize::from(kind) < self.species.len()
    }
}

#[derive(Debug)]
pub struct Species {
    /// Plural, as in `--plan ants=FILE`.
    pub key: String,
    pub kind: Kind,
    /// Links leave out a plan that equals this text, so it is part of the link format.
    pub plan: Arc<str>,
}

impl Species {
    pub fn new(key: &str, kind: Kind, plan: &str) -> Self {
        Self { key: key.into(), kind, plan: plan.into() }
    }
}

#[derive(Clone, Debug)]
pub struct Preset {
    pub name: String,
    pub title: String,
    pub watch: String,
    pub to_try: String,
    /// Keys and values, as in a scenario file.
    pub changes: Vec<(String, String)>,
}

impl Preset {
    pub fn new(name: &str, title: &str, watch: &str, to_try: &str) -> Self {
        let [name, title, watch, to_try] = [name, title, watch, to_try].map(String::from);
        Self { name, title, watch, to_try, changes: vec![] }
    }

    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.changes.push((key.into(), value.into()));
        self
    }

    /// Its plans and behaviours, and any world.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.changes.iter().map(|(_, value)| value.as_str()).filter(|value| value.contains('\n'))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub key: Words,
    pub text: Words,
}

impl Ending {
    pub const fn new(key: &'static str, text: &'static str) -> Self {
        Self { key: Borrowed(key), text: Borrowed(text) }
    }

    /// Whether a world's text had a fault or passed a limit. A run gives such an ending words of its own.
    pub fn is_mishap(&self) -> bool {
        [FAULT, OVERRUN].contains(&&*self.key)
    }
}

/// The keys of the metrics that count the dead and the living.
#[derive(Debug)]
pub struct Mortality {
    pub dead: String,
    pub alive: String,
}

/// How an action appears in the time budget.
#[derive(Clone, Debug)]
pub struct Look {
    pub label: Words,
    pub tone: Tone,
    /// A means to an end, such as walking to food.
    pub is_helper: bool,
}

#[derive(Clone, Debug)]
pub struct MetricInfo {
    pub key: Words,
    pub label: Words,
    pub help: Words,
    pub unit: Words,
    pub tone: Tone,
    pub dashed: bool,
    /// It only ever grows, so its change over a window of ticks is what happened in that window.
    pub is_tally: bool,
    /// It is a mean over the living, each of whom has a value of its own.
    pub is_mean: bool,
    /// It counts something, so a plot rounds it.
    pub is_whole: bool,
    pub source: Source,
}

/// Where a run finds a metric.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// Among its world's, at this index.
    World(usize),
    /// Among those of its world's text. These two go by name, since a run may have other texts than declared them.
    Named(Words),
    Variable {
        species: u8,
        name: Words,
    },
    Faults {
        species: u8,
    },
}

#[derive(Clone, Debug)]
pub struct Plot {
    pub key: String,
    pub title: String,
    /// What the vertical axis measures.
    pub axis: String,
    pub metrics: Vec<String>,
    pub shape: Shape,
    /// Whether a line of a text asks for it.
    pub is_written: bool,
    /// Whether it is only offered in the menus.
    pub is_spare: bool,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// The metrics over time, against any thresholds.
    Series(fn(&Settings) -> Vec<Guide>),
    /// A row for each metric, with a thin bar for each creature. Values lie from 0 to 1.
    Crowd,
    /// How many of the living have each value of one metric.
    Histogram,
    /// The world's own curves on the unit square. Holds what the horizontal axis measures.
    Curves(String),
}

impl Plot {
    /// A plain series, until it is given another shape.
    pub fn new(key: &str, title: &str, axis: &str, metrics: &[&str]) -> Self {
        let [key, title, axis] = [key, title, axis].map(String::from);
        let metrics = metrics.iter().map(|&it| it.into()).collect();
        Self {
            key,
            title,
            axis,
            metrics,
            shape: Shape::Series(|_| vec![]),
            is_written: false,
            is_spare: false,
        }
    }

    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }
}

/// What a world declares for one species: its words, their looks, and how many numbers each action takes.
pub(crate) type Offer = (posh::Vocabulary, Vec<Look>, Vec<usize>);
