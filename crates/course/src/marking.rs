//! Marks a class from its links. Goals, settings and seeds all come from the instructor's copy of the lesson.

use crate::challenge::Admitted;
use crate::submissions::{self, Submission};
use crate::{Challenge, Lesson};
use experiment::{Batch, ReportOptions, Study, Task};
use posh::Plan;
use report::table::{Cell, Table};
use report::{Block, Report};
use scenario::link;
use scenario::{Result, Scenario};
use sim::Digest;
use std::sync::Arc;

const MOST_SUBMISSIONS: usize = 5000;
pub const MAX_CLASS_LIST_BYTES: usize = 32 * 1024 * 1024;

struct Entry {
    line: usize,
    label: String,
    /// Its place in the batch, or why it has none.
    attempt: Result<usize>,
    fingerprint: Option<String>,
    /// What the instructor should know of a link that was marked.
    remarks: Vec<String>,
}

struct Marking {
    challenge: Challenge,
    entries: Vec<Entry>,
    headings: Vec<String>,
    base: String,
}

impl Challenge {
    /// Links to watch go under `base`.
    pub fn mark(&self, class_list: &str, first_seed: u32, base: &str) -> Result<Task> {
        if class_list.len() > MAX_CLASS_LIST_BYTES {
            return Err("The list of submissions is over the limit of 32 MB.".into());
        }
        let list = submissions::read(class_list);
        match list.submissions.len() {
            0 => {
                return Err("There are no submissions. Give a line for each student, with their link.".into());
            }
            1..=MOST_SUBMISSIONS => {}
            count => return Err(format!("{count} submissions are over the limit of {MOST_SUBMISSIONS}.")),
        }
        let mut attempts: Vec<Scenario> = Vec::new();
        let entries =
            list.submissions.into_iter().map(|Submission { line, label, links }| match self.open(&links) {
                Err(reason) => {
                    Entry { line, label, attempt: Err(reason), fingerprint: None, remarks: vec![] }
                }
                Ok(Admitted { scenario, ignored, own_plans }) => {
                    let (fingerprint, remarks) =
                        (fingerprint(&own_plans), self.remarks(&scenario, &ignored, &links));
                    let attempt = attempts.iter().position(|known| *known == scenario).unwrap_or_else(|| {
                        attempts.push(scenario);
                        attempts.len() - 1
                    });
                    Entry { line, label, attempt: Ok(attempt), fingerprint, remarks }
                }
            });
        let base = link::page_address(base).into();
        let marking =
            Marking { challenge: self.clone(), entries: entries.collect(), headings: list.headings, base };
        Ok(Task::new(self.batch(attempts, first_seed)?, marking))
    }

    fn remarks(&self, admitted: &Scenario, ignored: &[String], links: &[String]) -> Vec<String> {
        let changes = admitted.changes_from(&self.scenario);
        let settings = changes.iter().filter(|it| !it.key().is_text()).map(|it| it.written(&admitted.model));
        let mut remarks: Vec<String> = settings.map(|(key, value)| format!("{key}={value}.")).collect();
        if !ignored.is_empty() {
            remarks.push(format!("Ignored changes to {}.", ignored.join(", ")));
        }
        let lessons = links.iter().filter_map(|text| link::read(text).link.lesson);
        let lessons = lessons.filter_map(|source| Lesson::read(&source).ok());
        let other = lessons
            .into_iter()
            .find(|lesson| Scenario { seed: self.scenario.seed, ..lesson.scenario.clone() } != self.scenario);
        remarks.extend(other.map(|lesson| format!("The link was made in another lesson: {}.", lesson.title)));
        remarks
    }

    fn open(&self, links: &[String]) -> Result<Admitted> {
        let mut ours = Vec::new();
        // A course site may show the start of a link as its text.
        let is_abridged = |text: &str| {
            links.iter().any(|other| other != text && other.starts_with(text.trim_end_matches(['.', '…'])))
        };
        for text in links.iter().filter(|text| !is_abridged(text)) {
            let arrival = link::read_onto(self.scenario.clone(), text);
            let has_scenario = arrival.has_scenario;
            // A row may also hold the address of a profile or a course page.
            match arrival.whole().map(|link| link.latest()) {
                Ok(scenario) if has_scenario && !ours.contains(&scenario) => ours.push(scenario),
                Err(fault) if text.contains('#') || text.contains("world") => return Err(fault),
                _ => {}
            }
        }
        match ours.as_slice() {
            [scenario] => self.admit(scenario),
            [] => Err("No link to a scenario was found in this row.".into()),
            several => Err(format!("The row holds {} different links. Keep the one to mark.", several.len())),
        }
    }
}

/// Equal for plans that differ only in labels, comments, layout or the order of their definitions.
fn fingerprint(plans: &[Arc<Plan>]) -> Option<String> {
    let mut digest = Digest::default();
    for word in plans.iter().flat_map(|plan| plan.program.fingerprint()) {
        digest.word(word);
    }
    // The prefix keeps a spreadsheet from reading `12e34567` as a number.
    (!plans.is_empty()).then(|| format!("p-{}", &digest.to_string()[..8]))
}

impl Marking {
    fn rows(&self, batch: &Batch, with_figures: bool) -> Table {
        let goals = self.challenge.goals.len();
        let mut table = Table::new(["line", "student", "score"]);
        table.columns.extend((1..=goals).map(|number| format!("goal_{number}")));
        table
            .columns
            .extend((1..=goals).filter(|_| with_figures).map(|number| format!("goal_{number}_mean")));
        table.columns.extend(["fingerprint", "copies", "note", "watch"].map(String::from));
        for entry in &self.entries {
            let finished = entry.attempt.clone().and_then(|attempt| {
                match batch.trials_of(attempt).count() == batch.trials as usize {
                    true => Ok((attempt, self.challenge.score(batch, attempt))),
                    false => Err("Not marked yet.".into()),
                }
            });
            let score = finished.as_ref().ok().map(|(_, score)| score);
            let mut row =
                vec![entry.line.into(), entry.label.as_str().into(), score.map(|it| it.percent).into()];
            row.extend((0..goals).map(|goal| {
                score.map_or(Cell::Empty, |it| if it.goals[goal].is_met { "pass" } else { "fail" }.into())
            }));
            row.extend(
                (0..goals)
                    .filter(|_| with_figures)
                    .map(|goal| Cell::from(score.and_then(|it| it.goals[goal].figure))),
            );
            let copies =
                self.entries.iter().filter(|other| other.fingerprint == entry.fingerprint).count() - 1;
            row.extend(
                entry
                    .fingerprint
                    .as_deref()
                    .map_or([Cell::Empty, Cell::Empty], |it| [it.into(), copies.into()]),
            );
            row.extend(match finished {
                Err(reason) => [reason.into(), Cell::Empty],
                Ok((attempt, _)) => [
                    entry.remarks.join(" ").into(),
                    Cell::Link(
                        "Watch".into(),
                        format!("{}{}", self.base, batch.link(attempt, batch.first_seed).fragment()),
                    ),
                ],
            });
            table.push(row);
        }
        table
    }
}

impl Study for Marking {
    fn report(&self, batch: &Batch, _: &ReportOptions) -> Report {
        let unmarked = self.entries.iter().filter(|entry| entry.attempt.is_err()).count();
        let mut summary = format!(
            "{} submissions, of which {unmarked} cannot be marked. Each of the others runs on {} seeds, from {}.",
            self.entries.len(),
            batch.trials,
            batch.first_seed
        );
        if !self.headings.is_empty() {
            summary += &format!(" Taken for headings, not students: \"{}\".", self.headings.join("\", \""));
        }
        let mut report = vec![Block::Text(summary), Block::Table(self.rows(batch, false))];
        let goals = (1..).zip(&self.challenge.goals);
        report.extend(
            goals.map(|(number, goal)| {
                Block::Text(format!("Goal {number}: {} ({}).", goal.text, goal.rule()))
            }),
        );
        report.push(Block::Text("`copies` counts the others with the same plan, whatever its labels and comments. Short answers often agree by chance.".into()));
        report
    }

    fn table(&self, batch: &Batch, _: &ReportOptions) -> Table {
        self.rows(batch, true)
    }
}
