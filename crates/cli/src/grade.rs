//! `animat grade`: marks a class.

use crate::args::{Format, GradeArgs};
use crate::fault::OrFail;
use crate::input::{read_class_list, read_text, whole_number};
use crate::output::{self, Destination};
use crate::trials::complete;
use anyhow::{Context, Result};
use course::{Lesson, Marking};

pub fn grade(args: &GradeArgs, format: Format) -> Result<String> {
    let (name, assignment) = (args.lesson.as_str(), args.assignment.as_deref());
    let source = match course::built_in(name) {
        Some(text) => text.into(),
        None => read_text(name.as_ref())
            .with_context(|| format!("`{name}` is not a challenge that `animat list` shows"))?,
    };
    let lesson = Lesson::read(&source).or_fail().with_context(|| format!("In {name}"))?;
    let seed = args
        .seed
        .as_ref()
        .map_or(Ok(lesson.scenario.seed), |text| whole_number("--seed", text, 0, u32::MAX))?;
    let inputs = [name, &args.file.to_string_lossy()];
    let gradebook =
        args.gradebook.as_ref().map(|path| Destination::new("--gradebook", path, &inputs)).transpose()?;
    let mut marking = Marking::new(&lesson, &read_class_list(&args.file)?, seed, &args.base).or_fail()?;
    if gradebook.is_some() {
        let column = marking
            .gradebook_column(assignment)
            .or_fail()
            .context("Nothing was marked, as `--gradebook` (or `--assignment`) cannot be met")?;
        output::warn(&format!(
            "In the gradebook, the marks go under “{}”.\n",
            column.replace(char::is_control, " ")
        ));
    }
    loop {
        complete(&mut marking.judging.batch)?;
        if !marking.judging.next_round().or_fail()? {
            break;
        }
    }
    if let Some(gradebook) = gradebook {
        gradebook.write(&marking.gradebook(assignment).or_fail()?)?;
    }
    if format == Format::Text {
        return Ok(output::report(&marking.report()));
    }
    // It names any rows that were taken for headings, which a table cannot show.
    output::warn(&format!("{}\n", marking.summary().replace(char::is_control, " ")));
    Ok(output::table(&marking.table(), format))
}
