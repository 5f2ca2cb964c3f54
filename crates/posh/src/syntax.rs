//! A plan as written, before its names mean anything.

use source::Span;

pub const COLLECTIONS: [&str; 4] = ["DC", "RDC", "SDC", "SRDC"];
pub const DEFINITIONS: [&str; 7] = ["C", "AP", "DC", "RDC", "SDC", "SRDC", "documentation"];
pub const TIME_UNITS: [&str; 4] = ["hours", "minutes", "seconds", "none"];
pub const FREQUENCY_UNITS: [&str; 6] = ["hours", "minutes", "seconds", "none", "hz", "pm"];

#[derive(Clone, Copy, Debug)]
pub struct Name<'t> {
    pub text: &'t str,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Collection { tick_ms: f64 },
    Competence,
    Pattern,
}

#[derive(Debug)]
pub struct Definition<'t> {
    pub form: Form,
    pub name: Name<'t>,
    pub timeout: Option<Time<'t>>,
    pub goal: Vec<Test<'t>>,
    pub elements: Vec<Element<'t>>,
}

impl Definition<'_> {
    pub fn is_collection(&self) -> bool {
        matches!(self.form, Form::Collection { .. })
    }
}

/// A drive, a step, or an item of a pattern. An item is a lone target or a lone test.
#[derive(Debug)]
pub struct Element<'t> {
    pub span: Span,
    pub level: u32,
    pub label: Name<'t>,
    pub trigger: Vec<Test<'t>>,
    pub target: Option<Name<'t>>,
    pub frequency: Option<Time<'t>>,
    pub retries: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Test<'t> {
    pub span: Span,
    pub sense: Name<'t>,
    /// Absent when the sense stands alone, which asks for any value but zero.
    pub comparison: Option<(Value<'t>, Operator)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Value<'t> {
    Number(f64),
    Symbol(Name<'t>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Operator {
    pub fn parse(text: &str) -> Option<Self> {
        Some(match text {
            "=" | "==" => Self::Equal,
            "!=" => Self::NotEqual,
            "<" => Self::Less,
            "<=" => Self::AtMost,
            ">" => Self::Greater,
            ">=" => Self::AtLeast,
            _ => return None,
        })
    }

    /// As a sign and in words.
    pub fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::Equal => ("=", "is"),
            Self::NotEqual => ("≠", "is not"),
            Self::Less => ("<", "is under"),
            Self::AtMost => ("≤", "is at most"),
            Self::Greater => (">", "is over"),
            Self::AtLeast => ("≥", "is at least"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Time<'t> {
    pub span: Span,
    pub unit: &'t str,
    pub amount: f64,
}

impl Time<'_> {
    /// The least number of ticks between two firings.
    pub fn gap(&self, tick_ms: f64) -> u32 {
        let ms = match self.unit.to_ascii_lowercase().as_str() {
            "hours" => self.amount * 3_600_000.0,
            "minutes" => self.amount * 60_000.0,
            "seconds" => self.amount * 1000.0,
            "hz" => 1000.0 / self.amount,
            "pm" => 60_000.0 / self.amount,
            _ => self.amount * tick_ms,
        };
        // Without the allowance, 0.15 s would round up to four ticks of 50 ms.
        (ms / tick_ms - 1e-6).ceil() as u32
    }
}
