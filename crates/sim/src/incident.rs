//! A fault in a running text.

use crate::Who;
use script::Fault;

/// A fault, with whose it was and when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Incident {
    /// A world's own blocks have nobody.
    pub who: Option<Who>,
    pub tick: u32,
    pub fault: Fault,
    /// Whether its site is in the world's text, as against the behaviours'.
    pub is_in_world: bool,
}

impl Incident {
    /// `name` is whose it was, and `problem` its explanation.
    pub(crate) fn account(&self, name: Option<String>, problem: &source::Diagnostic) -> String {
        let (name, line) = (name.unwrap_or("There".into()), problem.span.start.line);
        let has = if self.who.is_some() { "has" } else { "is" };
        let text = if self.is_in_world { "the world" } else { "its behaviours" };
        format!("{name} {has} a fault on line {line} of {text}: {}.", problem.message)
    }
}
