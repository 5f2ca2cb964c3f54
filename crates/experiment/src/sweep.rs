//! A sweep over up to two factors, and the comparisons between its conditions.

use crate::factor::{Factor, Grid, Kind};
use crate::stats::{Summary, holm, welch};
use crate::{Batch, Experiment, LENGTH, ReportOptions, Study, Task, sweep_figure, tidy};
use report::table::{Cell, Table, for_people};
use report::{Block, Report};
use scenario::{Key, Result, Scenario, Setup};

const MOST_CONDITIONS: usize = 2500;

struct Sweep {
    grid: Grid,
    base: Scenario,
}

pub fn prepare(experiment: &Experiment, base: &Scenario) -> Result<Task> {
    if experiment.vary.len() + usize::from(!experiment.plans.is_empty()) > 2 {
        return Err("A sweep varies at most two things. A set of plans counts as one.".into());
    }
    let mut factors =
        experiment.vary.iter().map(|text| Factor::parse(text, base)).collect::<Result<Vec<_>>>()?;
    if !experiment.plans.is_empty() {
        factors.push(Factor::of_plans(&experiment.plans, base)?);
    }
    if let [first, second] = factors.as_slice()
        && first.key == second.key
    {
        return Err(format!("`{}` is varied twice. Put all its values in one list.", first.key));
    }
    let grid = Grid { factors };
    let count = grid.size();
    if count > MOST_CONDITIONS {
        return Err(format!("{count} conditions are over the limit of {MOST_CONDITIONS}."));
    }
    if let Some(metric) =
        experiment.analysis.metric.as_deref().filter(|&it| it != LENGTH.0 && base.model.metric(it).is_none())
    {
        let known: Vec<&str> = base.model.metrics.iter().map(|it| it.key.as_ref()).collect();
        return Err(format!(
            "There is no metric `{}`. There are: {}.",
            sim::settings::shorten(metric),
            known.join(", ")
        ));
    }
    let conditions = grid.conditions(base);
    // Plans vary fastest, so the first conditions hold each of them once.
    for (index, condition) in conditions.iter().enumerate().take(experiment.plans.len().max(1)) {
        Setup::new(condition).map_err(|fault| {
            experiment.plans.get(index).map_or(fault.clone(), |plan| format!("{}: {fault}", plan.name))
        })?;
    }
    Ok(Task::new(
        Batch::new(conditions, base.seed, experiment.trials, vec![])?,
        Sweep { grid, base: base.clone() },
    ))
}

impl Sweep {
    fn summary_table(&self, batch: &Batch, summaries: &[Option<Summary>]) -> Table {
        let mut table = self.labels(batch);
        let can_end = !self.base.model.about.endings.is_empty();
        table.columns.extend(
            ["mean", "95% interval", "sd", "trials"]
                .into_iter()
                .chain(can_end.then_some("ended early"))
                .map(String::from),
        );
        for (condition, (row, summary)) in table.rows.iter_mut().zip(summaries).enumerate() {
            let done = batch.trials_of(condition).count();
            let spread = match summary.map(|it| (it, it.margin(0.95))) {
                None if done == 0 => "no trials yet".into(),
                None => "no value: nobody was left".into(),
                Some((_, None)) => "needs two trials".into(),
                Some((_, Some(0.0))) => "every trial the same".into(),
                Some((it, Some(margin))) => interval(it.mean, margin),
            };
            let count = summary.map_or(0, |it| it.count);
            let trials =
                if count == done { done.into() } else { format!("{count} of {done} have a value").into() };
            row.extend([
                summary.map(|it| it.mean).into(),
                spread.into(),
                summary.and_then(|it| it.deviation()).into(),
                trials,
            ]);
            row.extend(can_end.then(|| endings(batch, condition).into()));
        }
        table
    }

    /// Along the first factor, at each level of the second.
    fn comparisons(&self, batch: &Batch, summaries: &[Option<Summary>], analysis: &ReportOptions) -> Table {
        let (names, stride, confidence) =
            (tidy::names(&self.labels(batch)), self.grid.stride(), analysis.confidence / 100.0);
        let pairs =
            (stride..summaries.len()).map(|b| (if analysis.stepwise { b - stride } else { b % stride }, b));
        let pairs: Vec<_> = pairs.filter_map(|(a, b)| Some((a, b, summaries[a]?, summaries[b]?))).collect();
        let tests: Vec<_> = pairs.iter().map(|(_, _, a, b)| welch(a, b, confidence)).collect();
        let adjusted = holm(&tests.iter().map(|test| test.ok().map(|it| it.p)).collect::<Vec<_>>());
        let range = format!("{}% interval", analysis.confidence);
        let mut table = Table::new(["condition", "against", "difference", &range, "p", "Holm p", "verdict"]);
        for (((a, b, first, second), test), adjusted) in pairs.into_iter().zip(tests).zip(adjusted) {
            let difference = second.mean - first.mean;
            let verdict = match test {
                Err(reason) => reason,
                Ok(_) if adjusted.is_some_and(|p| p >= 1.0 - confidence) => "no clear difference",
                Ok(_) if difference > 0.0 => "higher",
                Ok(_) => "lower",
            };
            let range = test.map_or(Cell::Empty, |it| interval(difference, it.margin).into());
            let [second, first] = [b, a].map(|index| names[index].as_str().into());
            table.push([
                second,
                first,
                difference.into(),
                range,
                test.ok().map(|it| it.p).into(),
                adjusted.into(),
                verdict.into(),
            ]);
        }
        table
    }
}

fn interval(centre: f64, margin: f64) -> String {
    format!("{} to {}", for_people(centre - margin), for_people(centre + margin))
}

/// "3 ants died out, 1 overrun".
fn endings(batch: &Batch, condition: usize) -> String {
    let counts = batch.conditions[condition].model.about.endings.iter().filter_map(|ending| {
        let count = batch.trials_of(condition).filter(|trial| trial.ending() == Some(ending)).count();
        (count > 0).then(|| format!("{count} ({})", ending.key.replace('_', " ")))
    });
    Some(counts.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty()).unwrap_or("none".into())
}

impl Study for Sweep {
    fn report(&self, batch: &Batch, analysis: &ReportOptions) -> Report {
        let model = &self.base.model;
        let key = analysis.metric.as_deref().unwrap_or(&model.about.headline);
        let label = model.metric(key).map_or(LENGTH.1, |metric| &model.metrics[metric].label);
        let summaries: Vec<_> =
            (0..batch.conditions.len()).map(|it| Summary::of(&batch.values(it, key))).collect();
        let mut report = vec![Block::Heading(format!("{label} (`{key}`) at the end of each trial"))];
        report.extend(
            sweep_figure::draw(&self.grid, batch, key, label, &summaries).map(|it| Block::Figure(it.into())),
        );
        report.push(Block::Table(self.summary_table(batch, &summaries)));
        if (0..summaries.len()).any(|it| batch.trials_of(it).any(|trial| trial.ending().is_some())) {
            report.push(Block::Text(
                "A trial that ended early counts with the values that it had then. Its dot is red.".into(),
            ));
        }
        let comparisons = self.comparisons(batch, &summaries, analysis);
        if !comparisons.rows.is_empty() {
            let method = format!(
                "Two-tailed Welch t-tests. Verdicts are at the {}% level, from p-values adjusted by Holm's method for the number of tests. Intervals are not adjusted.",
                analysis.confidence
            );
            report.extend([
                Block::Heading("Comparisons".into()),
                Block::Table(comparisons),
                Block::Text(method),
            ]);
        }
        report
    }

    fn table(&self, batch: &Batch) -> Table {
        tidy::conditions(batch, &self.labels(batch))
    }

    fn labels(&self, _: &Batch) -> Table {
        self.grid.labels()
    }

    fn subject(&self) -> String {
        let mut shared = self.base.clone();
        let defaults = Scenario::new(&shared.model);
        for factor in self.grid.factors.iter().filter(|factor| factor.kind != Kind::Plans) {
            shared.apply(&defaults.get(Key::Setting(factor.key.clone())));
        }
        format!("World and other settings: {}; the rest at their defaults.", shared.summary())
    }
}
