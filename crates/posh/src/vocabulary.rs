//! The names that a plan may use: a world's own, and those of every world.

use crate::program::Sense;
use serde::Serialize;

/// What values a sense gives, and how to say a test of it in English.
#[derive(Clone, Copy, Debug)]
pub enum Reading {
    Flag {
        yes: &'static str,
        no: &'static str,
    },
    /// A flag that has the same value whenever a plan runs.
    Fixed {
        value: bool,
        yes: &'static str,
        no: &'static str,
    },
    Number {
        noun: &'static str,
        min: f64,
        max: f64,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct SenseInfo {
    pub name: &'static str,
    pub help: &'static str,
    pub reading: Reading,
}

#[derive(Clone, Copy, Debug)]
pub struct ActionInfo {
    pub name: &'static str,
    pub help: &'static str,
}

/// A plan reaches each sense and action by its index here.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub senses: Vec<SenseInfo>,
    pub actions: Vec<ActionInfo>,
    /// Pairs of senses of which at least one always holds.
    pub alternatives: &'static [[&'static str; 2]],
}

/// A name and its help, as lists and completion show it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Word {
    pub name: String,
    pub kind: &'static str,
    pub help: String,
}

pub const REMEMBERS: &str = "s_remembers_";
pub const REMEMBER: &str = "a_remember_";
pub const FORGET: &str = "a_forget_";
pub const DO_NOTHING: ActionInfo = ActionInfo { name: "a_do_nothing", help: "Lets the tick pass." };

pub const COMMON_SENSES: [(SenseInfo, Sense); 4] = [
    (
        SenseInfo {
            name: "s_succeed",
            help: "Always true.",
            reading: Reading::Fixed { value: true, yes: "always", no: "never" },
        },
        Sense::Constant(true),
    ),
    (
        SenseInfo {
            name: "s_fail",
            help: "Always false.",
            reading: Reading::Fixed { value: false, yes: "never", no: "always" },
        },
        Sense::Constant(false),
    ),
    (
        SenseInfo {
            name: "s_tick",
            help: "The number of the tick now running. The first is 1.",
            reading: Reading::Number { noun: "the tick", min: 1.0, max: f64::INFINITY },
        },
        Sense::Tick,
    ),
    (
        SenseInfo {
            name: "s_chance",
            help: "A random number from 0 to 1, fresh for each creature and tick.",
            reading: Reading::Number { noun: "a random number from 0 to 1", min: 0.0, max: 1.0 },
        },
        Sense::Chance,
    ),
];

impl Vocabulary {
    /// Every sense and action, with the three memory words for each of `flags`.
    pub fn words(&self, flags: &[&str]) -> Vec<Word> {
        let word = |name: &str, kind, help: &str| Word { name: name.into(), kind, help: help.into() };
        let senses = self.senses.iter().chain(COMMON_SENSES.iter().map(|(info, _)| info));
        let mut words: Vec<Word> = senses.map(|sense| word(sense.name, "sense", sense.help)).collect();
        words.extend(self.actions.iter().chain([&DO_NOTHING]).map(|it| word(it.name, "action", it.help)));
        for flag in flags {
            words.extend([
                word(
                    &format!("{REMEMBERS}{flag}"),
                    "sense",
                    &format!("The creature's memory flag {flag} is set."),
                ),
                word(
                    &format!("{REMEMBER}{flag}"),
                    "action",
                    &format!("Sets the creature's memory flag {flag}."),
                ),
                word(
                    &format!("{FORGET}{flag}"),
                    "action",
                    &format!("Clears the creature's memory flag {flag}."),
                ),
            ]);
        }
        words
    }
}

/// The flag that a memory word names, given the word's prefix.
pub fn flag_of<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    name.strip_prefix(prefix).filter(|flag| !flag.is_empty())
}
