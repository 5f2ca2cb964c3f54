//! `animat sweep`, `search` and `reproduce`: each prepares a task, runs it and prints it.

use crate::args::{FigureArgs, Format, ResultArgs, SearchArgs, Sort, SweepArgs};
use crate::fault::{OrFail, Usage};
use crate::input::{read_source, whole_number};
use crate::output::{self, Destination};
use crate::trials::complete_every_round;
use anyhow::{Result, ensure};
use experiment::{
    Aim, Experiment, MAX_TRIALS, NamedPlan, Order, Place, ReportOptions, SEARCH_TRIALS, STUDIES, SWEEP_TRIALS,
};
use report::figure::Figure;
use report::{Block, Report};
use scenario::{Key, Scenario};

/// Those under the first heading that has any.
fn panels<'a>(report: &'a Report, experiment: &Experiment) -> Vec<&'a Figure> {
    let figure = |it: &'a Block| if let Block::Figure(it) = it { Some(&**it) } else { None };
    let mut sections = report.split(|it| matches!(it, Block::Heading(_)));
    let section = sections.find(|blocks| blocks.iter().any(|it| figure(it).is_some())).unwrap_or_default();
    section
        .iter()
        .filter_map(figure)
        .take(if experiment.reproduce.is_some() { 1 } else { usize::MAX })
        .collect()
}

fn carry_out(
    mut experiment: Experiment,
    scenario: &Scenario,
    args: &ResultArgs,
    inputs: &[&str],
    format: Format,
) -> Result<()> {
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
    let (mut task, analysis) = (experiment.prepare(scenario).or_fail()?, &experiment.analysis);
    ensure!(
        analysis.heat_map != Some(true) || task.settle(analysis).or_fail()?.heat_map.is_some(),
        "A heat map needs one factor along the axis, and one in colours."
    );
    complete_every_round(&mut task, |task| Some(format!("best so far: {}", task.finding()?.name)))?;
    if analysis.over_time && format == Format::Text && !args.per_trial && plot.is_none() {
        output::warn("For the time courses themselves, add `--plot FILE.svg` or `--format csv`.\n");
    }
    if let Some(plot) = plot {
        let report = task.report(analysis);
        let panels = panels(&report, &experiment);
        ensure!(!panels.is_empty(), "There is nothing to plot.");
        plot.write(&report::svg_of_panels(&panels))?;
    }
    output::print(|out| match (args.per_trial, format, task.finding()) {
        (false, Format::Text, _) => out.write_all(output::report(&task.report(analysis)).as_bytes()),
        (false, Format::Json, Some(finding)) => out.write_all(output::json(&finding.json).as_bytes()),
        _ => output::rows(&task.rows(analysis, args.per_trial), format, out),
    })
}

pub fn sweep(args: &SweepArgs, format: Format) -> Result<()> {
    let loaded = args.scenario.load()?;
    let scenario = loaded.latest();
    let mut inputs = args.scenario.files();
    let mut experiment = match &loaded.link.experiment {
        Some(linked) if args.vary.is_empty() => Experiment::read(linked).or_fail()?,
        _ => Experiment { trials: SWEEP_TRIALS, ..Experiment::default() },
    };
    let is_text = |key| Key::parse(&scenario.model, key).is_ok_and(|keys| keys.iter().any(Key::is_text));
    for text in &args.vary {
        let Some((key, files)) = text.split_once('=').filter(|(key, _)| is_text(key)) else {
            experiment.vary.push(text.clone());
            continue;
        };
        ensure!(
            !experiment.vary.iter().any(|it| it == key),
            "`{key}` is varied twice. Put all its files in one list."
        );
        experiment.vary.push(key.into());
        for file in files.split(',') {
            let text = read_source(file.as_ref())?;
            experiment.plans.push(NamedPlan { name: file.into(), key: key.into(), text, follows: false });
            inputs.push(file);
        }
    }
    // Texts that are compared may mend the scenario, which itself never runs. Each is checked in its place.
    if experiment.plans.is_empty() {
        loaded.runnable()?;
    }
    ensure!(
        !experiment.vary.is_empty() || experiment.reproduce.is_some(),
        Usage("Say what to vary, as in `--vary latch=0,50,100`, or give an experiment's link.")
    );
    if let Some(text) = &args.every {
        experiment.every = Some(whole_number("--every", text, 1, sim::MAX_TICKS)?);
    }
    experiment.analysis = analysis(args, experiment.analysis);
    carry_out(experiment, &scenario, &args.results, &inputs, format)
}

/// The flags, over what a link has chosen.
fn analysis(args: &SweepArgs, linked: ReportOptions) -> ReportOptions {
    let FigureArgs { axis, colours, panels, average, heat_map } = &args.figure;
    let places = [
        (axis.as_slice(), Place::Axis),
        (colours, Place::Colours),
        (panels, Place::Panels),
        (average, Place::Averaged),
    ];
    let places =
        places.into_iter().flat_map(|(keys, place)| keys.iter().map(move |key| (key.clone(), place)));
    let order = args.sort.map(|sort| match sort {
        Sort::Highest => Order::Highest,
        Sort::Lowest => Order::Lowest,
    });
    ReportOptions {
        metric: args.metric.clone().or(linked.metric),
        confidence: args.confidence.unwrap_or(linked.confidence),
        stepwise: args.stepwise || linked.stepwise,
        tested: args.test.clone().or(linked.tested),
        places: places.chain(linked.places).collect(),
        heat_map: heat_map.then_some(true).or(linked.heat_map),
        over_time: args.over_time || linked.over_time,
        order: order.or(linked.order),
    }
}

pub fn search(args: &SearchArgs, format: Format) -> Result<()> {
    let loaded = args.scenario.load()?;
    let scenario = loaded.latest();
    let link = loaded.runnable()?;
    let linked = link.experiment.as_deref().map(Experiment::read).transpose().or_fail()?;
    let mut experiment = linked.filter(|it| it.search.is_some()).unwrap_or_default();
    if !args.vary.is_empty() {
        (experiment.vary, experiment.trials) = (args.vary.clone(), SEARCH_TRIALS * args.vary.len() as u32);
    }
    let aim: &mut Aim = experiment.search.get_or_insert_default();
    if let Some(metric) = args.maximise.as_ref().or(args.minimise.as_ref()) {
        (aim.metric, aim.minimise) = (metric.clone(), args.minimise.is_some());
    }
    aim.require.extend(args.require.clone());
    ensure!(
        !aim.metric.is_empty() && !experiment.vary.is_empty(),
        Usage(
            "Say what to look for, as in `--vary latch=0..800 --maximise explore`, or give a search's link."
        )
    );
    let results = ResultArgs { trials: args.trials.clone(), per_trial: false, plot: args.plot.clone() };
    carry_out(experiment, &scenario, &results, &args.scenario.files(), format)
}

pub fn reproduce(study: &str, seed: &str, args: &ResultArgs, format: Format) -> Result<()> {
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
