//! A class's marks, as a report for people and as a table for programs.

use crate::judging::{GoalScore, Score};
use crate::marking::{Marking, Submission};
use report::number::for_people;
use report::table::{Cell, Table};
use report::{Block, Report};
use scenario::Result;

/// Fills a table a column at a time.
struct Sheet<'a> {
    marking: &'a Marking,
    scores: Vec<Result<Score>>,
    table: Table,
}

impl<'a> Sheet<'a> {
    /// With the columns `line`, `student` and `score`.
    fn new(marking: &'a Marking) -> Self {
        let mut table = Table::new(["line", "student"]);
        for (row, entry) in marking.list.students.iter().zip(&marking.entries) {
            table.push([(row.line as u32).into(), entry.label.as_str().into()]);
        }
        let mut sheet =
            Self { marking, scores: marking.entries.iter().map(|it| marking.score(it)).collect(), table };
        sheet.add("score", |_, score| score.percent.into());
        sheet
    }

    /// A column that is empty for those with no mark.
    fn add(&mut self, name: &str, cell: impl Fn(&Submission, &Score) -> Cell) {
        let rows = self.marking.entries.iter().zip(&self.scores);
        self.table.add_column(
            name,
            rows.map(|(entry, score)| score.as_ref().map_or(Cell::Empty, |it| cell(entry, it))),
        );
    }

    fn add_for_goals(&mut self, suffix: &str, cell: impl Fn(&GoalScore, &Score) -> Cell) {
        for goal in 0..self.marking.judging.challenge.goals.len() {
            self.add(&format!("goal_{}{suffix}", goal + 1), |_, score| cell(&score.goals[goal], score));
        }
    }

    fn add_copies(&mut self) {
        let entries = || self.marking.entries.iter();
        self.table.add_column(
            "fingerprint",
            entries().map(|it| it.fingerprint.clone().map_or(Cell::Empty, Cell::from)),
        );
        self.table.add_column(
            "copies",
            entries().map(|it| it.fingerprint.as_ref().map_or(Cell::Empty, |_| it.copies.into())),
        );
    }

    fn add_note_and_watch(&mut self) {
        let Marking { entries, judging, base, .. } = self.marking;
        let note = |(entry, score): (&Submission, &Result<Score>)| {
            let first = score.as_ref().map_or_else(|reason| Some(reason.clone()), doubts);
            let faults = score.as_ref().ok().and_then(|score| score.faults.clone());
            first.into_iter().chain(faults).chain(entry.remarks.clone()).collect::<Vec<_>>().join(" ").into()
        };
        self.table.add_column("note", entries.iter().zip(&self.scores).map(note));
        self.add("watch", |entry, _| {
            let link = |&attempt| judging.link(attempt, judging.first_seed).fragment();
            entry
                .attempt
                .as_ref()
                .map_or(Cell::Empty, |it| Cell::Link("Watch".into(), format!("{base}{}", link(it))))
        });
    }
}

fn pass_or_fail(goal: &GoalScore) -> &'static str {
    if goal.is_met { "pass" } else { "fail" }
}

fn held(goal: &GoalScore, score: &Score) -> String {
    format!("{} of {}", for_people(goal.held as f64), for_people(score.seeds.into()))
}

fn doubts(score: &Score) -> Option<String> {
    let unsettled = (1..).zip(&score.goals).filter(|(_, goal)| !goal.is_settled);
    let goals: Vec<String> = unsettled
        .map(|(number, goal)| format!("goal {number} held on {} seeds", held(goal, score)))
        .collect();
    score.is_marginal.then(|| format!("Marginal: {}.", goals.join(", and ")))
}

impl Marking {
    /// What was marked against what, and which rows were not taken for students.
    pub fn summary(&self) -> String {
        let challenge = &self.judging.challenge;
        let unmarked = self.entries.iter().filter(|entry| entry.attempt.is_err()).count();
        let marginal =
            self.entries.iter().filter(|entry| self.score(entry).is_ok_and(|it| it.is_marginal)).count();
        let mut summary = format!(
            "Marked against {}, on {} to {} seeds from {}. {} submission{}, of which {unmarked} cannot be marked and {marginal} {} marginal.",
            self.lesson.name(),
            challenge.trials,
            for_people(challenge.most_trials().into()),
            self.judging.first_seed,
            self.entries.len(),
            if self.entries.len() == 1 { "" } else { "s" },
            if marginal == 1 { "is" } else { "are" },
        );
        if let waiting @ 1.. = self.waiting() {
            summary += &format!(" Marking is not finished for {waiting}.");
        }
        summary + &self.list.headings_remark()
    }

    pub fn report(&self) -> Report {
        let mut sheet = Sheet::new(self);
        sheet.add_note_and_watch();
        sheet.add_for_goals("", |goal, score| {
            format!("{}{} {}", pass_or_fail(goal), if goal.is_settled { "," } else { "?" }, held(goal, score))
                .into()
        });
        let has_plans = self.entries.iter().any(|entry| entry.fingerprint.is_some());
        if has_plans {
            sheet.add_copies();
        }
        let mut report = vec![Block::Text(self.summary()), Block::Table(sheet.table)];
        let goals = (1..).zip(&self.judging.challenge.goals);
        report.extend(
            goals.map(|(number, goal)| {
                Block::Text(format!("Goal {number}: {} ({}).", goal.text, goal.rule()))
            }),
        );
        report.push(Block::Text("Each goal shows the seeds on which it held. One with a question mark was still too close to call after the last seed, and a mark that hangs on it is marginal.".into()));
        if has_plans {
            report.push(Block::Text("`copies` counts the other students with the same plan, whatever its labels and comments. Short answers often agree by chance.".into()));
        }
        report
    }

    /// With every column of the class list, after ours.
    pub fn table(&self) -> Table {
        let mut sheet = Sheet::new(self);
        sheet.add_for_goals("", |goal, _| pass_or_fail(goal).into());
        sheet.add_for_goals("_mean", |goal, _| goal.figure.into());
        sheet.add_copies();
        sheet.add_note_and_watch();
        sheet.add("marginal", |_, score| Cell::Flag(score.is_marginal));
        sheet.add_for_goals("_held", |goal, _| goal.held.into());
        sheet.add("seeds", |_, score| score.seeds.into());
        let (mut table, rows) = (sheet.table, &self.list.students);
        table.add_column("first_seed", vec![self.judging.first_seed.into(); rows.len()]);
        table.add_column("lesson", vec![self.lesson.name().into(); rows.len()]);
        self.list.add_own_columns(&mut table, rows.iter().map(Some));
        table
    }
}
