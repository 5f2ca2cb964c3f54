//! `animat sweep`, `reproduce` and `grade`: each prepares some work, runs it on every core and prints it.

use crate::args::{Format, ResultArgs, SweepArgs};
use crate::input::{OrFail, read_text, whole_number};
use crate::output;
use anyhow::{Context, Result, ensure};
use indicatif::{ParallelProgressIterator, ProgressBar, ProgressFinish};
use lab::Scenario;
use lab::experiment::{Analysis, Block, Experiment, MAX_TRIALS, NamedPlan, STUDIES, Work};
use lab::lesson::{self, Lesson};
use rayon::prelude::*;
use std::path::Path;

/// It shows only on a terminal.
pub fn progress_bar(length: usize) -> ProgressBar {
    if length > 1 {
        ProgressBar::new(length as u64).with_finish(ProgressFinish::AndClear)
    } else {
        ProgressBar::hidden()
    }
}

fn complete(mut work: Work) -> Result<Work> {
    let count = work.batch.job_count();
    let jobs = (0..count).into_par_iter().with_max_len(1).progress_with(progress_bar(count));
    let results =
        jobs.map(|number| work.batch.job(number).run()).collect::<lab::Result<Vec<_>>>().or_fail()?;
    results.into_iter().enumerate().for_each(|(number, numbers)| work.batch.accept(number, numbers));
    Ok(work)
}

fn show(work: &Work, analysis: &Analysis, format: Format) -> String {
    if format == Format::Text {
        output::report(&work.report(analysis))
    } else {
        output::table(&work.table(), format)
    }
}

fn carry_out(
    mut experiment: Experiment,
    scenario: &Scenario,
    args: &ResultArgs,
    format: Format,
) -> Result<String> {
    if let Some(text) = &args.trials {
        experiment.trials = whole_number("--trials", text, 1, MAX_TRIALS as u32)?;
    }
    if let Some(path) = &args.plot {
        ensure!(
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg")),
            "`--plot` writes SVG, so its file must end in .svg."
        );
        ensure!(
            path.parent().is_none_or(|it| it == "" || it.is_dir()),
            "The folder of {} does not exist.",
            path.display()
        );
    }
    let work = complete(experiment.prepare(scenario).or_fail()?)?;
    if let Some(path) = &args.plot {
        let figure = work
            .report(&experiment.analysis)
            .into_iter()
            .find_map(|it| if let Block::Figure(it) = it { Some(it) } else { None });
        output::write_file(path, &charts::svg(figure.as_deref().context("There is nothing to plot.")?))?;
    }
    Ok(match (args.per_trial, format) {
        (true, Format::Csv) => work.trial_csv(),
        (true, _) => output::table(&work.trial_table(), format),
        (false, _) => show(&work, &experiment.analysis, format),
    })
}

pub fn sweep(args: &SweepArgs, format: Format) -> Result<String> {
    let link = args.scenario.load()?.runnable()?;
    let scenario = link.latest().or_fail()?;
    let mut experiment = match link.experiment {
        Some(linked) if args.vary.is_empty() => linked,
        _ => Experiment { trials: 15, ..Experiment::default() },
    };
    for text in &args.vary {
        match text
            .split_once('=')
            .filter(|(key, _)| scenario.species_of(key).is_ok_and(|species| !species.is_empty()))
        {
            None => experiment.vary.push(text.clone()),
            Some((key, files)) => {
                ensure!(experiment.plans.is_empty(), "Give the plans to compare in one `--vary`.");
                let plan = |file: &str| {
                    Ok(NamedPlan { name: file.into(), key: key.into(), text: read_text(file.as_ref())? })
                };
                experiment.plans = files.split(',').map(plan).collect::<Result<_>>()?;
            }
        }
    }
    let has_factor =
        !experiment.vary.is_empty() || !experiment.plans.is_empty() || experiment.reproduce.is_some();
    ensure!(
        has_factor,
        crate::Usage("Say what to vary, as in `--vary latch=0,50,100`, or give an experiment's link.")
    );
    let analysis = &mut experiment.analysis;
    analysis.metric = args.metric.clone().or(analysis.metric.take());
    analysis.confidence = args.confidence.unwrap_or(analysis.confidence);
    analysis.stepwise |= args.stepwise;
    carry_out(experiment, &scenario, &args.results, format)
}

pub fn reproduce(study: &str, seed: &str, args: &ResultArgs, format: Format) -> Result<String> {
    let trials = STUDIES.iter().find(|(name, ..)| *name == study).map_or(1, |(.., trials)| *trials);
    let scenario = Scenario { seed: whole_number("--seed", seed, 0, u32::MAX)?, ..Scenario::default() };
    carry_out(
        Experiment { reproduce: Some(study.into()), trials, ..Experiment::default() },
        &scenario,
        args,
        format,
    )
}

pub fn grade(name: &str, file: &Path, seed: Option<&str>, base: &str, format: Format) -> Result<String> {
    let source = match lesson::built_in(name) {
        Some(text) => text.into(),
        None => read_text(name.as_ref())
            .with_context(|| format!("`{name}` is not a challenge that `animat list` shows"))?,
    };
    let lesson = Lesson::read(&source).or_fail().with_context(|| format!("In {name}"))?;
    let seed = seed.map_or(Ok(lesson.scenario.seed), |text| whole_number("--seed", text, 0, u32::MAX))?;
    let class_list = read_text(file)?;
    let work = complete(lesson.challenge().and_then(|it| it.mark(&class_list, seed, base)).or_fail()?)?;
    // The report's first words name any rows that were taken for headings, which a table cannot show.
    if let Some(Block::Text(summary)) =
        work.report(&Analysis::default()).first().filter(|_| format != Format::Text)
    {
        eprintln!("{summary}");
    }
    Ok(show(&work, &Analysis::default(), format))
}
