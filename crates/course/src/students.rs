//! Who each row of a class list is.

use crate::class_list::{ClassList, Row};
use crate::headings::{is_id, is_name};
use std::collections::{BTreeMap, BTreeSet};

/// A cell's words without any link, and cut to a length that suits a label.
fn words(row: &Row, column: usize) -> String {
    let text = match row.found.get(column) {
        Some(found) if !found.links.is_empty() => &found.rest,
        _ => row.cell(column),
    };
    source::on_one_line(text).chars().take(80).collect()
}

fn joined(row: &Row, columns: &[usize]) -> String {
    let parts: Vec<String> =
        columns.iter().map(|&column| words(row, column)).filter(|it| !it.is_empty()).collect();
    parts.join(" ")
}

impl ClassList {
    fn columns_where(&self, test: fn(&str) -> bool) -> Vec<usize> {
        (0..self.headings.len()).filter(|&column| test(&self.headings[column])).collect()
    }

    fn has_links(&self, column: usize) -> bool {
        self.students.iter().any(|row| row.found.get(column).is_some_and(|it| !it.links.is_empty()))
    }

    /// Those that are headed as names, or else the first two without links. With no headings, the first three.
    fn name_columns(&self) -> Vec<usize> {
        let named = self.columns_where(is_name);
        match (self.headings.is_empty(), named.is_empty()) {
            (true, _) => (0..self.width.min(3)).collect(),
            (false, true) => (0..self.width).filter(|&it| !self.has_links(it)).take(2).collect(),
            (false, false) => named,
        }
    }

    /// Equal for two attempts by one student. A row that names nobody is a student of its own.
    pub fn identities(&self) -> Vec<String> {
        let columns = [self.name_columns(), self.columns_where(is_id)].concat();
        let identity = |row| Some(joined(row, &columns)).filter(|it| !it.is_empty());
        self.students
            .iter()
            .map(|row| identity(row).unwrap_or_else(|| format!("line {}", row.line)))
            .collect()
    }

    /// Each student's name, with as much more as it takes to tell the row from every other.
    pub fn labels(&self) -> Vec<String> {
        let names = self.name_columns();
        let mut labels: Vec<String> = self.students.iter().map(|row| joined(row, &names)).collect();
        let others = self
            .columns_where(is_id)
            .into_iter()
            .chain(0..self.width)
            .filter(|it| !names.contains(it) && !self.has_links(*it));
        for column in others {
            self.tell_apart(&mut labels, |row| words(row, column));
        }
        self.tell_apart(&mut labels, |row| format!("(line {})", row.line));
        labels
    }

    /// Adds a detail to each label that is empty, or that is shared by rows which differ in the detail.
    fn tell_apart(&self, labels: &mut [String], detail: impl Fn(&Row) -> String) {
        let mut details = BTreeMap::<String, BTreeSet<String>>::new();
        for (label, row) in labels.iter().zip(&self.students) {
            details.entry(label.clone()).or_default().insert(detail(row));
        }
        for (label, row) in labels.iter_mut().zip(&self.students) {
            if label.is_empty() || details[label].len() > 1 {
                *label = format!("{label} {}", detail(row)).trim().into();
            }
        }
    }
}
