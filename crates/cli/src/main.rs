//! `animat`: the lab on the command line. Exits with 0 on success, 1 for bad input and 2 for bad usage.

mod args;
mod check;
mod class;
mod experiments;
mod fault;
mod input;
mod output;
mod raw;
mod run;
mod trials;

use anyhow::Result;
use args::{Cli, Command, Format, ScenarioArgs};
use clap::Parser;
use course::{CHALLENGES, LESSONS, Lesson, TOURNAMENTS};
use fault::{OrFail, Usage};
use report::table::Table;
use serde_json::json;
use std::io::{Error, ErrorKind};
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    match execute(&Cli::parse(), &mut status) {
        // A reader such as `head` has all that it wants.
        Err(error) if error.downcast_ref().is_some_and(|it: &Error| it.kind() == ErrorKind::BrokenPipe) => {
            status
        }
        Err(error) => {
            output::warn(&format!("error: {error:#}\n"));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
        Ok(()) => status,
    }
}

fn execute(&Cli { ref command, format, threads }: &Cli, status: &mut ExitCode) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).build_global()?;
    let text = match command {
        Command::Run(args) => run::run(args, format)?,
        Command::Link { scenario, base } => link(scenario, base, format)?,
        Command::Check(args) => check::check(args, format, status)?,
        Command::List => list(format),
        Command::Grade(args) => class::grade(args, format)?,
        Command::Tournament(args) => class::tournament(args, format)?,
        // These may have too many rows to hold.
        Command::Sweep(args) => return experiments::sweep(args, format),
        Command::Search(args) => return experiments::search(args, format),
        Command::Reproduce { study, seed, results } => {
            return experiments::reproduce(study, seed, results, format);
        }
    };
    output::print(|out| out.write_all(text.as_bytes()))
}

/// A text with errors is reported, and still goes into the link.
fn link(scenario: &ScenarioArgs, base: &str, format: Format) -> Result<String> {
    let loaded = scenario.load()?;
    let address = loaded.link.address(base).or_fail()?;
    loaded.report_texts();
    Ok(if format == Format::Json { output::json(&json!({ "link": address })) } else { address + "\n" })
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
    let worlds = sim::worlds().map(|model| (model.about.name.as_str(), model.about.title.clone())).collect();
    let kinds = [
        ("preset", presets),
        ("lesson", titled(LESSONS)),
        ("challenge", titled(CHALLENGES)),
        ("world", worlds),
        ("tournament", titled(TOURNAMENTS)),
    ];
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
