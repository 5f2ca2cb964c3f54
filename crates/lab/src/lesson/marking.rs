//! Marks a class from its links. Goals, settings and seeds all come from the instructor's copy of the lesson.

use super::Challenge;
use super::challenge::Admitted;
use super::submissions::{self, Submission};
use crate::experiment::{Analysis, Batch, Block, Report, Study, Work};
use crate::link;
use crate::table::{Cell, Table};
use crate::{Result, Scenario};
use sim::Digest;

const MOST_SUBMISSIONS: usize = 5000;
const MOST_BYTES: usize = 32 * 1024 * 1024;

struct Entry {
    line: usize,
    label: String,
    /// Its place in the batch, or why it has none.
    attempt: Result<usize>,
    fingerprint: Option<String>,
    ignored: Vec<String>,
}

struct Marking {
    challenge: Challenge,
    entries: Vec<Entry>,
    headings: Vec<String>,
    base: String,
}

impl Challenge {
    /// Links to watch go under `base`.
    pub fn mark(&self, class_list: &str, first_seed: u32, base: &str) -> Result<Work> {
        if class_list.len() > MOST_BYTES {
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
                    Entry { line, label, attempt: Err(reason), fingerprint: None, ignored: vec![] }
                }
                Ok(Admitted { scenario, ignored }) => {
                    let fingerprint = fingerprint(&scenario);
                    let attempt = attempts.iter().position(|known| *known == scenario).unwrap_or_else(|| {
                        attempts.push(scenario);
                        attempts.len() - 1
                    });
                    Entry { line, label, attempt: Ok(attempt), fingerprint, ignored }
                }
            });
        let base = base.trim().split('#').next().unwrap_or("").into();
        let marking =
            Marking { challenge: self.clone(), entries: entries.collect(), headings: list.headings, base };
        Ok(Work::new(self.batch(attempts, first_seed)?, marking))
    }

    fn open(&self, links: &[String]) -> Result<Admitted> {
        let (mut ours, mut fault) = (Vec::new(), None);
        for text in links {
            let reading = link::read_onto(Scenario::default(), text);
            // A row may also hold the address of a profile or a course page.
            let is_ours =
                reading.has_scenario && (text.contains('#') || text.contains("world")) || text.contains("#v");
            match reading.whole().and_then(|link| link.latest()) {
                Ok(scenario) if is_ours && !ours.contains(&scenario) => ours.push(scenario),
                Err(cause) if is_ours => fault = Some(cause),
                _ => {}
            }
        }
        match (ours.as_slice(), fault) {
            ([scenario], _) => self.admit(scenario),
            ([], Some(fault)) => Err(fault),
            ([], None) => Err("No link to a scenario was found in this row.".into()),
            (several, _) => {
                Err(format!("The row holds {} different links. Keep the one to mark.", several.len()))
            }
        }
    }
}

/// Equal for plans that differ only in labels, comments, layout or the order of their definitions.
fn fingerprint(scenario: &Scenario) -> Option<String> {
    let mut digest = Digest::default();
    for plan in scenario.setup().ok()?.plans {
        format!("{:?}", plan.program).bytes().for_each(|byte| _ = digest.word(byte));
    }
    // The prefix keeps a spreadsheet from reading `12e34567` as a number.
    Some(format!("p-{}", &digest.to_string()[..8]))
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
                Ok((attempt, _)) => {
                    let note = if entry.ignored.is_empty() {
                        String::new()
                    } else {
                        format!("Ignored changes to {}.", entry.ignored.join(", "))
                    };
                    [
                        note.into(),
                        Cell::Link(
                            "Watch".into(),
                            format!("{}{}", self.base, batch.link(attempt, batch.first_seed).fragment()),
                        ),
                    ]
                }
            });
            table.push(row);
        }
        table
    }
}

impl Study for Marking {
    fn report(&self, batch: &Batch, _: &Analysis) -> Report {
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

    fn table(&self, batch: &Batch) -> Table {
        self.rows(batch, true)
    }
}
