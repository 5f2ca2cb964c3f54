//! A program as its author knows it: the labels, places and English behind each index.

use crate::element::{Action, Test};
use crate::syntax::Operator;
use crate::vocabulary::Scale;
use serde::Serialize;
use source::Span;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Outline {
    /// The collection first, then each competence and pattern that it can reach.
    pub sections: Vec<Section>,
    /// In the order of the program's elements.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Section {
    pub name: String,
    pub kind: &'static str,
    pub span: Span,
    pub goal: Vec<Clause>,
    /// Its entries are `first..end`.
    pub first: u32,
    pub end: u32,
    #[serde(skip)]
    pub competence: Option<u32>,
}

/// A drive, a step, or an item of a pattern.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Entry {
    pub label: String,
    pub span: Span,
    pub section: u32,
    pub level: u32,
    pub trigger: Vec<Clause>,
    /// Its trigger and limit in English: "when it wants food".
    pub when: String,
    pub target: String,
    /// The section that the target names, unless it is an action.
    pub calls: Option<u32>,
    #[serde(skip)]
    pub action: Option<Action>,
}

/// One test.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Clause {
    pub sense: String,
    pub span: Span,
    pub english: String,
    /// What the sense must read: "< 200".
    #[serde(skip)]
    pub(crate) needs: String,
    #[serde(skip)]
    pub(crate) test: Test,
    /// Absent for a sense that no vocabulary describes.
    #[serde(skip)]
    pub(crate) reading: Option<Scale>,
    #[serde(skip)]
    pub(crate) is_flag: bool,
}

impl Clause {
    /// `phrases` say that a flag holds and that it does not. A number has none.
    pub(crate) fn new(
        sense: &str,
        span: Span,
        test: Test,
        (value, operator): (f64, Operator),
        reading: Option<&Scale>,
        phrases: Option<[&str; 2]>,
    ) -> Self {
        let (sign, words) = operator.spellings();
        let (english, needs) = match (phrases, test.accepts(1.0), test.accepts(0.0)) {
            (Some([yes, _]), true, false) => (yes.into(), "true".into()),
            (Some([_, no]), false, true) => (no.into(), "false".into()),
            _ => {
                let noun = if let Some(Scale::Number { noun, .. }) = reading { noun.as_ref() } else { sense };
                (format!("{noun} {words} {value}"), format!("{sign} {value}"))
            }
        };
        Self {
            sense: sense.into(),
            span,
            english,
            needs,
            test,
            reading: reading.cloned(),
            is_flag: phrases.is_some(),
        }
    }
}

/// "when it wants food and it has no food target", or "always".
pub(crate) fn when(clauses: &[Clause]) -> String {
    let real: Vec<&str> = clauses.iter().map(|it| it.english.as_str()).filter(|it| *it != "always").collect();
    match real.as_slice() {
        [] => "always".into(),
        _ if real.contains(&"never") => "never".into(),
        _ => format!("when {}", real.join(" and ")),
    }
}

impl Outline {
    /// Those that the running plan can reach.
    pub fn senses_used(&self) -> impl Iterator<Item = &str> {
        let goals = self.sections.iter().flat_map(|section| &section.goal);
        self.entries.iter().flat_map(|entry| &entry.trigger).chain(goals).map(|clause| clause.sense.as_str())
    }

    pub fn actions_used(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|entry| entry.action.is_some()).map(|entry| entry.target.as_str())
    }
}
