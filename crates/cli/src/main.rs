//! `animat`: the lab on the command line. Exits with 0 on success, 1 for bad input and 2 for bad usage.

mod args;
mod experiments;
mod fault;
mod grade;
mod input;
mod output;
mod run;

use anyhow::Result;
use args::{Cli, Command, Format, ScenarioArgs};
use clap::Parser;
use course::{CHALLENGES, LESSONS, Lesson};
use fault::{OrFail, Usage};
use report::table::Table;
use serde_json::json;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    execute(&Cli::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}

fn execute(&Cli { ref command, format, threads }: &Cli) -> Result<ExitCode> {
    rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).build_global()?;
    let mut status = ExitCode::SUCCESS;
    let text = match command {
        Command::Run { scenario, trials, series } => {
            run::run(scenario, trials.as_deref(), series.as_deref(), format)?
        }
        Command::Link { scenario, base } => link(scenario, base, format)?,
        Command::Check { file, world } => check(file, world.as_deref(), format, &mut status)?,
        Command::List => list(format),
        Command::Sweep(args) => experiments::sweep(args, format)?,
        Command::Reproduce { study, seed, results } => experiments::reproduce(study, seed, results, format)?,
        Command::Grade(args) => grade::grade(args, format)?,
    };
    match std::io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` has all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(status),
    }
}

/// A plan that does not parse is reported, and still goes into the link.
fn link(scenario: &ScenarioArgs, base: &str, format: Format) -> Result<String> {
    let loaded = scenario.load()?;
    let address = loaded.link.address(base).or_fail()?;
    loaded.report_plans();
    Ok(if format == Format::Json { output::json(&json!({ "link": address })) } else { address + "\n" })
}

fn check(file: &Path, world: Option<&str>, format: Format, status: &mut ExitCode) -> Result<String> {
    let model = world.map(scenario::Scenario::named).transpose().or_fail()?.map(|it| it.model);
    let text = scenario::plain_text(&input::read_plan(file)?);
    let posh::Analysis { diagnostics, counts, .. } =
        posh::analyse(&text, model.as_ref().map(|model| &model.vocabulary));
    let errors = diagnostics.iter().filter(|it| it.is_error()).count();
    *status = ExitCode::from(u8::from(errors > 0));
    let mut table = Table::new(["severity", "line", "column", "message", "hint"]);
    for it in &diagnostics {
        let [line, column] =
            [it.span.start.line, it.span.start.column].map(|number| f64::from(number).into());
        let hint = it.hint.clone().map_or(report::table::Cell::Empty, Into::into);
        table.push([
            if it.is_error() { "error" } else { "warning" }.into(),
            line,
            column,
            it.message.as_str().into(),
            hint,
        ]);
    }
    Ok(match format {
        Format::Json => output::json(&json!({ "diagnostics": table.to_json(), "counts": counts })),
        Format::Csv => table.to_csv(),
        Format::Text => {
            let counted = [
                (errors, "error"),
                (diagnostics.len() - errors, "warning"),
                (counts.drives, "drive"),
                (counts.competences, "competence"),
                (counts.patterns, "pattern"),
            ];
            let counted =
                counted.map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
            let unchecked = if model.is_none() { " Add `--world` to check names too." } else { "" };
            let details = output::diagnostics(&text, &file.display().to_string(), &diagnostics);
            format!("{details}{}; {}.{unchecked}\n", counted[..2].join(", "), counted[2..].join(", "))
        }
    })
}

fn list(format: Format) -> String {
    let titled = |lessons: &[(&'static str, &str)]| -> Vec<(&str, String)> {
        lessons
            .iter()
            .map(|(name, text)| (*name, Lesson::read(text).map(|it| it.title).unwrap_or_default()))
            .collect()
    };
    let presets =
        scenario::presets().map(|(_, preset)| (preset.name.as_str(), preset.title.clone())).collect();
    let kinds = [("preset", presets), ("lesson", titled(LESSONS)), ("challenge", titled(CHALLENGES))];
    if format == Format::Json {
        let names = kinds
            .iter()
            .map(|(kind, items)| (format!("{kind}s"), items.iter().map(|it| it.0).collect::<Vec<_>>()));
        return output::json(&names.collect());
    }
    let mut table = Table::new(["kind", "name", "title"]);
    for (kind, items) in kinds {
        items.into_iter().for_each(|(name, title)| table.push([kind.into(), name.into(), title.into()]));
    }
    output::table(&table, format)
}
