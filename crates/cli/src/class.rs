//! `animat grade` and `tournament`: what is done with a class's links.

use crate::args::{ClassArgs, Format, GradeArgs, TournamentArgs};
use crate::fault::OrFail;
use crate::input::{read_class_list, read_text, whole_number};
use crate::output::{self, Destination};
use crate::trials::complete_every_round;
use anyhow::{Context, Result};
use course::{League, Lesson, Marking};
use report::Block;
use report::csv::CsvWriter;
use std::path::PathBuf;

impl ClassArgs {
    /// With the first seed.
    fn lesson(&self) -> Result<(Lesson, u32)> {
        let name = self.lesson.as_str();
        let source = match course::built_in(name) {
            Some(text) => text.into(),
            None => read_text(name.as_ref())
                .with_context(|| format!("`{name}` is not a lesson that `animat list` shows"))?,
        };
        let lesson = Lesson::read(&source).or_fail().with_context(|| format!("In {name}"))?;
        let seed = self
            .seed
            .as_ref()
            .map_or(Ok(lesson.scenario.seed), |text| whole_number("--seed", text, 0, u32::MAX))?;
        Ok((lesson, seed))
    }

    fn destination<'a>(&self, flag: &str, path: Option<&'a PathBuf>) -> Result<Option<Destination<'a>>> {
        path.map(|path| Destination::new(flag, path, &[&self.lesson, &self.file.to_string_lossy()]))
            .transpose()
    }
}

pub fn tournament(args: &TournamentArgs, format: Format) -> Result<String> {
    let ((lesson, seed), hides_names) = (args.class.lesson()?, args.hide_names);
    let file = args.class.destination("--matches", args.matches.as_ref())?;
    let mut league =
        League::new(&lesson, &read_class_list(&args.class.file)?, seed, args.opponents).or_fail()?;
    complete_every_round(&mut league.matches, |_| None)?;
    if let Some(file) = file {
        file.write_with(|out| {
            let columns = ["first_seat", "second_seat", "seed", "first_score", "second_score", "watch"]
                .map(String::from);
            let mut writer =
                CsvWriter::begin(out, &columns, league.grid(hides_names).names.concat().is_ascii())?;
            league.each_match(scenario::link::page_address(&args.class.base), hides_names, |row| {
                writer.row(&row)
            })?;
            Ok(writer.finish()?)
        })?;
        if file.is_standard_output() {
            return Ok(String::new());
        }
    }
    if format == Format::Text {
        let (mut report, grid) = (league.report(hides_names), league.grid(hides_names).table());
        if !grid.rows.is_empty() {
            report.push(Block::Table(grid));
        }
        return Ok(output::report(&report));
    }
    output::warn_line(&league.summary(hides_names));
    Ok(output::table(&league.table(hides_names), format))
}

pub fn grade(GradeArgs { class, gradebook, assignment }: &GradeArgs, format: Format) -> Result<String> {
    let ((lesson, seed), assignment) = (class.lesson()?, assignment.as_deref());
    let gradebook = class.destination("--gradebook", gradebook.as_ref())?;
    let mut marking = Marking::new(&lesson, &read_class_list(&class.file)?, seed, &class.base).or_fail()?;
    if gradebook.is_some() {
        let column = marking
            .gradebook_column(assignment)
            .or_fail()
            .context("Nothing was marked, as `--gradebook` (or `--assignment`) cannot be met")?;
        output::warn_line(&format!("In the gradebook, the marks go under “{column}”."));
    }
    complete_every_round(&mut marking.judging, |_| None)?;
    if let Some(gradebook) = gradebook {
        gradebook.write(&marking.gradebook(assignment).or_fail()?)?;
        if gradebook.is_standard_output() {
            return Ok(String::new());
        }
    }
    if format == Format::Text {
        return Ok(output::report(&marking.report()));
    }
    // It names any rows that were taken for headings, which a table cannot show.
    output::warn_line(&marking.summary());
    Ok(output::table(&marking.table(), format))
}
