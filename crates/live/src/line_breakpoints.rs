//! Breakpoints on lines of behaviours. One trips whenever its line runs.

use script::{Analysis, Site, Trace};
use sim::{Model, Who};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a breakpoint on a line is called.
pub fn line_key(species: usize, line: u32) -> String {
    format!("{species}:{line}")
}

#[derive(Default)]
pub struct LineBreakpoints {
    /// For each species, the text that the keys are lines of.
    texts: Vec<Arc<Analysis>>,
    /// For each species, the statements with a breakpoint, and their lines.
    armed: Vec<BTreeMap<Site, u32>>,
    /// Who ran one in this tick, and which.
    pub hits: Vec<(Who, u32)>,
}

impl LineBreakpoints {
    /// Moves each key to where its line is in these behaviours. One whose line is gone goes with it.
    pub fn arm(&mut self, keys: &mut Vec<String>, model: &Model) {
        let texts: Vec<_> = model.repertoires.iter().map(|it| it.behaviours.clone()).collect();
        self.armed.clear();
        for (species, new) in texts.iter().enumerate() {
            let line_of = |key: &str| key.strip_prefix(&format!("{species}:"))?.parse::<u32>().ok();
            let mut lines: Vec<u32> = keys.iter().filter_map(|key| line_of(key)).collect();
            if let Some(old) = self.texts.get(species).filter(|old| old.text != new.text) {
                lines =
                    lines.into_iter().filter_map(|line| counterpart(&old.text, &new.text, line)).collect();
                keys.retain(|key| line_of(key).is_none());
                keys.extend(lines.iter().map(|&line| line_key(species, line)));
            }
            let statements = new.outline.statements().map(|(site, span)| (site, span.start.line));
            self.armed.push(if lines.is_empty() {
                BTreeMap::new()
            } else {
                statements.filter(|(_, line)| lines.contains(line)).collect()
            });
        }
        self.texts = texts;
    }

    pub fn are_armed(&self, species: u8) -> bool {
        self.armed.get(usize::from(species)).is_some_and(|armed| !armed.is_empty())
    }

    pub fn see(&mut self, id: u32, species: u8, trace: &Trace) {
        let mut armed = self.armed.get(usize::from(species)).into_iter().flatten();
        let line = armed.find(|(site, _)| trace.lines.contains(site)).map(|(_, line)| *line);
        self.hits.extend(line.map(|line| (Who { id, species }, line)));
    }
}

/// The number that a line has after an edit. Layout counts for nothing, and a line that was edited in place keeps its number.
fn counterpart(old: &str, new: &str, line: u32) -> Option<u32> {
    let [old, new] =
        [old, new].map(|text| text.lines().map(|line| line.replace([' ', '\t'], "")).collect::<Vec<_>>());
    let index = (line as usize).checked_sub(1)?;
    let text = old.get(index)?;
    let alike = |lines: &[String]| (0..lines.len()).filter(|&it| lines[it] == *text).collect::<Vec<_>>();
    let (before, after) = (alike(&old), alike(&new));
    let moved = match before.iter().position(|&it| it == index) {
        Some(rank) if before.len() == after.len() => Some(after[rank]),
        _ if old.len() == new.len() => Some(index),
        _ => after.into_iter().min_by_key(|it| it.abs_diff(index)),
    };
    moved.map(|index| index as u32 + 1)
}
