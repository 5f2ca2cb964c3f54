//! The names that a plan may use: a world's own, and those of every world.

use crate::element::Sense;
use source::Word;
use std::borrow::Cow::{self, Borrowed};
use std::collections::BTreeSet;

/// Borrowed from a compiled table, or owned by a vocabulary that was made at run time.
pub type Words = Cow<'static, str>;

/// What values a sense gives, and how to say a test of it in English.
#[derive(Clone, Debug)]
pub enum Scale {
    Flag {
        yes: Words,
        no: Words,
    },
    /// A flag that has the same value whenever a plan runs.
    Fixed {
        value: bool,
        yes: Words,
        no: Words,
    },
    Number {
        noun: Words,
        min: f64,
        max: f64,
    },
}

#[derive(Clone, Debug)]
pub struct SenseInfo {
    pub name: Words,
    pub help: Words,
    pub reading: Scale,
}

impl SenseInfo {
    /// `yes` and `no` finish the sentence "when …".
    pub const fn flag(name: &'static str, [yes, no]: [&'static str; 2], help: &'static str) -> Self {
        Self::new(name, help, Scale::Flag { yes: Borrowed(yes), no: Borrowed(no) })
    }

    pub const fn fixed(
        name: &'static str,
        [yes, no]: [&'static str; 2],
        help: &'static str,
        value: bool,
    ) -> Self {
        Self::new(name, help, Scale::Fixed { value, yes: Borrowed(yes), no: Borrowed(no) })
    }

    pub const fn number(
        name: &'static str,
        noun: &'static str,
        [min, max]: [f64; 2],
        help: &'static str,
    ) -> Self {
        Self::new(name, help, Scale::Number { noun: Borrowed(noun), min, max })
    }

    const fn new(name: &'static str, help: &'static str, reading: Scale) -> Self {
        Self { name: Borrowed(name), help: Borrowed(help), reading }
    }
}

#[derive(Clone, Debug)]
pub struct ActionInfo {
    pub name: Words,
    pub help: Words,
}

impl ActionInfo {
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self { name: Borrowed(name), help: Borrowed(help) }
    }
}

/// A plan reaches each sense and action by its index here. A later one hides an earlier one of the same name.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub senses: Vec<SenseInfo>,
    pub actions: Vec<ActionInfo>,
    /// Pairs of senses of which at least one always holds.
    pub alternatives: Vec<[Words; 2]>,
}

pub const REMEMBERS: &str = "s_remembers_";
pub const REMEMBER: &str = "a_remember_";
pub const FORGET: &str = "a_forget_";
pub static DO_NOTHING: ActionInfo = ActionInfo::new("a_do_nothing", "Lets the tick pass.");

#[rustfmt::skip]
pub static COMMON_SENSES: [(SenseInfo, Sense); 4] = [
    (SenseInfo::fixed("s_succeed", ["always", "never"], "Always true.", true), Sense::Constant(true)),
    (SenseInfo::fixed("s_fail", ["never", "always"], "Always false.", false), Sense::Constant(false)),
    (SenseInfo::number("s_tick", "the tick", [1.0, f64::INFINITY],
        "The number of the tick now running. The first is 1."), Sense::Tick),
    (SenseInfo::number("s_chance", "a random number from 0 to 1", [0.0, 1.0],
        "A random number from 0 to 1, fresh for each creature and tick."), Sense::Chance),
];

impl Vocabulary {
    /// Every sense and action, with the three memory words for each of `flags`.
    pub fn words(&self, flags: &[&str]) -> Vec<Word> {
        let word = Word::new;
        // Those that every world has give way to any of the same name.
        let is_free = |name: &str| self.senses.iter().all(|it| it.name != name);
        let senses = self
            .senses
            .iter()
            .chain(COMMON_SENSES.iter().map(|(info, _)| info).filter(|it| is_free(&it.name)));
        let actions = self.actions.iter().chain([&DO_NOTHING]);
        let mut words = senses.map(|it| word(&it.name, "sense", &it.help)).collect::<Vec<_>>();
        words.extend(actions.map(|it| word(&it.name, "action", &it.help)));
        let mut seen = BTreeSet::new();
        words.reverse();
        words.retain(|word| seen.insert(word.name.clone()));
        words.reverse();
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
