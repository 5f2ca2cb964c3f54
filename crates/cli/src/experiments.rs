//! `animat sweep` and `reproduce`: each prepares a task, runs it on every core and prints it.

use crate::args::{Format, ResultArgs, SweepArgs};
use crate::fault::{OrFail, Usage};
use crate::input::{read_source, whole_number};
use crate::output::{self, Destination};
use anyhow::{Context, Result, ensure};
use experiment::{Batch, Experiment, MAX_TRIALS, NamedPlan, ReportOptions, STUDIES, SWEEP_TRIALS, Task};
use indicatif::{ParallelProgressIterator, ProgressBar, ProgressFinish};
use rayon::prelude::*;
use report::Block;
use scenario::{Key, Scenario};

/// Runs every job, on every core. Progress shows only on a terminal.
pub fn complete(batch: &mut Batch) -> Result<()> {
    let count = batch.job_count();
    let progress = if count > 1 { ProgressBar::new(count as u64) } else { ProgressBar::hidden() };
    let jobs = (0..count)
        .into_par_iter()
        .with_max_len(1)
        .progress_with(progress.with_finish(ProgressFinish::AndClear));
    let results =
        jobs.map(|number| batch.job(number).run()).collect::<scenario::Result<Vec<_>>>().or_fail()?;
    results.into_iter().enumerate().for_each(|(number, numbers)| batch.accept(number, numbers));
    Ok(())
}

fn show(task: &Task, analysis: &ReportOptions, format: Format) -> String {
    if format == Format::Text {
        output::report(&task.report(analysis))
    } else {
        output::table(&task.table(analysis), format)
    }
}

fn carry_out(
    mut experiment: Experiment,
    scenario: &Scenario,
    args: &ResultArgs,
    inputs: &[&str],
    format: Format,
) -> Result<String> {
    if let Some(text) = &args.trials {
        experiment.trials = whole_number("--trials", text, 1, MAX_TRIALS as u32)?;
    }
    ensure!(
        args.plot
            .as_ref()
            .is_none_or(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"))),
        "`--plot` writes SVG, so its file must end in .svg."
    );
    let plot = args.plot.as_ref().map(|path| Destination::new("--plot", path, inputs)).transpose()?;
    let mut task = experiment.prepare(scenario).or_fail()?;
    complete(&mut task.batch)?;
    if let Some(plot) = plot {
        let figure = task
            .report(&experiment.analysis)
            .into_iter()
            .find_map(|it| if let Block::Figure(it) = it { Some(it) } else { None });
        plot.write(&report::svg(figure.as_deref().context("There is nothing to plot.")?))?;
    }
    Ok(match (args.per_trial, format) {
        (true, Format::Csv) => task.trial_csv(),
        (true, _) => output::table(&task.trial_table(), format),
        (false, _) => show(&task, &experiment.analysis, format),
    })
}

pub fn sweep(args: &SweepArgs, format: Format) -> Result<String> {
    let loaded = args.scenario.load()?;
    let scenario = loaded.link.latest();
    let mut inputs = args.scenario.files();
    let mut experiment = match &loaded.link.experiment {
        Some(linked) if args.vary.is_empty() => Experiment::read(linked).or_fail()?,
        _ => Experiment { trials: SWEEP_TRIALS, ..Experiment::default() },
    };
    for text in &args.vary {
        match text.split_once('=').filter(|(key, _)| {
            Key::parse(&scenario.model, key).is_ok_and(|keys| keys.iter().any(Key::is_text))
        }) {
            None => experiment.vary.push(text.clone()),
            Some((key, files)) => {
                ensure!(
                    experiment.plans.is_empty(),
                    "A sweep compares plans or behaviours, all given in one `--vary`."
                );
                let plan = |file: &str| {
                    Ok(NamedPlan {
                        name: file.into(),
                        key: key.into(),
                        text: read_source(file.as_ref())?,
                        follows: false,
                    })
                };
                experiment.plans_first = experiment.vary.is_empty() && args.vary.len() > 1;
                inputs.extend(files.split(','));
                experiment.plans = files.split(',').map(plan).collect::<Result<_>>()?;
            }
        }
    }
    // Texts that are compared may mend the scenario, which itself never runs. Each is checked in its place.
    if experiment.plans.is_empty() {
        loaded.runnable()?;
    }
    let has_factor =
        !experiment.vary.is_empty() || !experiment.plans.is_empty() || experiment.reproduce.is_some();
    ensure!(
        has_factor,
        Usage("Say what to vary, as in `--vary latch=0,50,100`, or give an experiment's link.")
    );
    let analysis = &mut experiment.analysis;
    analysis.metric = args.metric.clone().or(analysis.metric.take());
    analysis.confidence = args.confidence.unwrap_or(analysis.confidence);
    analysis.stepwise |= args.stepwise;
    carry_out(experiment, &scenario, &args.results, &inputs, format)
}

pub fn reproduce(study: &str, seed: &str, args: &ResultArgs, format: Format) -> Result<String> {
    let trials = STUDIES.iter().find(|(name, ..)| *name == study).map_or(1, |(.., trials)| *trials);
    let scenario = Scenario { seed: whole_number("--seed", seed, 0, u32::MAX)?, ..Scenario::default() };
    carry_out(
        Experiment { reproduce: Some(study.into()), trials, ..Experiment::default() },
        &scenario,
        args,
        &[],
        format,
    )
}
