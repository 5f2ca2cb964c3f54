//! The marks as a file that Moodle or Canvas will import. A student with no mark keeps the grade that they had.

use crate::class_list::Row;
use crate::marking::Marking;
use report::csv::{inert, raw_csv};
use scenario::Result;
use source::shorten;
use std::collections::BTreeMap;

/// Which kind of export the class list is, with the columns that matter in it.
enum Export {
    MoodleWorksheet {
        grade: usize,
        maximum: usize,
    },
    /// The columns up to `section` say who the student is.
    CanvasGradebook {
        section: usize,
        assignment: usize,
        points: f64,
    },
    /// A quiz's student analysis, or a zip of submissions.
    CanvasRoster {
        name: usize,
        id: usize,
    },
}

/// As either site writes it, with a decimal point or comma.
fn number(text: &str) -> Option<f64> {
    let comma = if text.contains('.') { "" } else { "." };
    text.replace(',', comma).parse().ok().filter(|it: &f64| it.is_finite())
}

/// To two decimals, which is all that either site shows.
fn scaled(percent: f64, points: f64) -> String {
    ((percent * points).round() / 100.0).to_string()
}

impl Marking {
    fn points_row(&self) -> Option<&Row> {
        self.list.remarks.iter().find(|row| !row.cell(0).is_empty())
    }

    /// The columns of a Canvas gradebook that could take the marks. Each has its id in its heading: "Lab 2 (41)".
    pub fn assignments(&self) -> Vec<&str> {
        let has_id = |heading: &str| {
            heading
                .strip_suffix(')')
                .and_then(|it| it.rsplit_once(" ("))
                .is_some_and(|(_, id)| id.parse::<u64>().is_ok())
        };
        let has_points = |column| self.points_row().is_some_and(|row| number(row.cell(column)).is_some());
        let headings = self.list.headings.iter().map(|it| it.trim()).enumerate();
        headings
            .filter(|&(column, heading)| has_id(heading) && has_points(column))
            .map(|(_, it)| it)
            .collect()
    }

    fn export(&self, wanted: Option<&str>) -> Result<Export> {
        let column = |heading| self.list.column(heading);
        if let (Some(_), Some(grade), Some(_)) =
            (column("Identifier"), column("Grade"), column("Last modified (grade)"))
        {
            let maximum = column("Maximum grade")
                .ok_or("This Moodle assignment has no `Maximum grade`. Marks cannot go on a scale.")?;
            return Ok(Export::MoodleWorksheet { grade, maximum });
        }
        if let (Some(section), Some(points_row)) = (column("Section"), self.points_row()) {
            let assignment = column(self.assignment(wanted)?).expect("an assignment is a heading");
            let points = number(points_row.cell(assignment)).expect("an assignment has points");
            return Ok(Export::CanvasGradebook { section, assignment, points });
        }
        let id = column("User ID")
            .filter(|_| column("Files").is_some())
            .or(column("id").filter(|_| column("section_id").is_some()));
        match column("name").zip(id) {
            Some((name, id)) => Ok(Export::CanvasRoster { name, id }),
            None => Err("Marks can go back only into a Moodle grading worksheet, a Canvas gradebook with a column of links added, a Canvas student analysis or a Canvas zip, with their English headings. This list is none of those.".into()),
        }
    }

    fn assignment(&self, wanted: Option<&str>) -> Result<&str> {
        let all = self.assignments();
        let is_called = |name: &str, heading: &str| {
            [heading, heading.rsplit_once(" (").map_or(heading, |it| it.0)]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name.trim()))
        };
        let named: Vec<&str> =
            all.iter().copied().filter(|it| is_called(wanted.unwrap_or(&self.lesson.title), it)).collect();
        match (&named[..], &all[..], wanted) {
            ([one], ..) | (_, [one], None) => Ok(one),
            (_, [], _) => Err(
                "The Canvas gradebook has no assignment with points. Create it in Canvas, and export again."
                    .into(),
            ),
            (.., Some(name)) => Err(format!(
                "No one assignment is called `{}`. There are: {}.",
                shorten(name),
                all.join(", ")
            )),
            (.., None) => Err(format!("Say which assignment takes the marks: {}.", all.join(", "))),
        }
    }

    /// The heading that [`Self::gradebook`] will put the marks under, or why it will fail. No trial need have run.
    pub fn gradebook_column<'a>(&'a self, assignment: Option<&'a str>) -> Result<&'a str> {
        Ok(match self.export(assignment)? {
            Export::MoodleWorksheet { grade: column, .. }
            | Export::CanvasGradebook { assignment: column, .. } => self.list.headings[column].trim(),
            Export::CanvasRoster { .. } => assignment.unwrap_or(&self.lesson.title),
        })
    }

    /// `assignment` chooses among those of a Canvas gradebook.
    pub fn gradebook(&self, assignment: Option<&str>) -> Result<String> {
        if self.waiting() > 0 {
            return Err("Some marks are not finished. Press Mark, and let it run to the end.".into());
        }
        let (list, percents) =
            (&self.list, self.entries.iter().map(|it| self.score(it).ok().map(|it| it.percent)));
        let marked = list.students.iter().zip(percents);
        let cells = |row: &Row, columns: &[usize]| -> Vec<String> {
            let cells = columns.iter().map(|&it| row.cells.get(it).map_or("", String::as_str));
            cells
                .map(|cell| if number(cell).is_some() { cell.into() } else { inert(cell).into_owned() })
                .collect()
        };
        let headings = |columns: &[usize]| {
            columns.iter().map(|&it| inert(list.headings[it].trim()).into_owned()).collect()
        };
        let mut records: Vec<Vec<String>> = vec![];
        match self.export(assignment)? {
            Export::MoodleWorksheet { grade, maximum } => {
                let columns: Vec<usize> = (0..list.headings.len()).collect();
                records.push(headings(&columns));
                for (row, percent) in marked {
                    let mut record = cells(row, &columns);
                    // Moodle imports this too, so it must go back exactly as the instructor wrote it.
                    if let Some(feedback) =
                        list.column("Feedback comments").filter(|&it| it < row.cells.len())
                    {
                        record[feedback].clone_from(&row.cells[feedback]);
                    }
                    if let Some(percent) = percent.filter(|_| !list.is_locked(row)) {
                        let points = number(row.cell(maximum))
                            .ok_or(format!("On line {}, `Maximum grade` is no number.", row.line))?;
                        record[grade] = scaled(percent, points)
                            .replace('.', if row.cell(maximum).contains(',') { "," } else { "." });
                    }
                    records.push(record);
                }
            }
            Export::CanvasGradebook { section, assignment, points } => {
                // Canvas would take any other column for an assignment, and write over its grades.
                let columns: Vec<usize> = (0..=section).chain([assignment]).collect();
                records.push(headings(&columns));
                records.extend(self.points_row().map(|row| cells(row, &columns)));
                for (row, percent) in marked {
                    let mut record = cells(row, &columns);
                    if let Some(percent) = percent {
                        record[section + 1] = scaled(percent, points);
                    }
                    records.push(record);
                }
            }
            Export::CanvasRoster { name, id } => {
                // Of several attempts the best counts, as by default in Canvas.
                let mut best = BTreeMap::<Vec<String>, f64>::new();
                for (row, percent) in marked.filter_map(|(row, percent)| Some((row, percent?))) {
                    let known = best.entry(cells(row, &[name, id])).or_insert(percent);
                    *known = known.max(percent);
                }
                records.push(
                    ["Student", "ID", "Section", &inert(assignment.unwrap_or(&self.lesson.title))]
                        .map(String::from)
                        .into(),
                );
                // These exports do not say what the assignment is out of, but Canvas scales a percentage.
                records.extend(
                    best.into_iter()
                        .map(|(who, percent)| [who, vec![String::new(), format!("{percent}%")]].concat()),
                );
            }
        }
        Ok(raw_csv(records.into_iter()))
    }
}
