//! A sweep over up to two factors, and its report.

use crate::factor::{Factor, Grid, Level};
use crate::mishaps::{self, Mishaps};
use crate::stats::Summary;
use crate::sweep_figure::{self, Results};
use crate::{Batch, Experiment, LENGTH, ReportOptions, Study, Task, comparisons, tidy};
use report::number::{interval, percent};
use report::table::{Cell, Table};
use report::{Block, Report};
use scenario::{Change, Key, Result, Scenario, Setup};

const MOST_CONDITIONS: usize = 2500;
/// In a caption.
const MOST_ACCOUNTS: usize = 4;

struct Sweep {
    grid: Grid,
    base: Scenario,
}

pub fn prepare(experiment: &Experiment, base: &Scenario) -> Result<Task> {
    if experiment.vary.len() + usize::from(!experiment.plans.is_empty()) > 2 {
        return Err("A sweep varies at most two things. A set of plans or behaviours counts as one.".into());
    }
    let plans =
        (!experiment.plans.is_empty()).then(|| Factor::of_plans(&experiment.plans, base)).transpose()?;
    // A setting may be declared by only some of the behaviours that are compared.
    let declarers: Vec<Scenario> = match &plans {
        Some(plans) => plans.levels.iter().map(|level| base.with(&level.changes)).collect(),
        None => vec![base.clone()],
    };
    let mut factors =
        experiment.vary.iter().map(|text| Factor::parse(text, &declarers)).collect::<Result<Vec<_>>>()?;
    if let Some(plans) = plans {
        factors.insert(if experiment.plans_first { 0 } else { factors.len() }, plans);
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
    let conditions = grid.conditions(base)?;
    if experiment.plans.is_empty() {
        Setup::new(&conditions[0])?;
    }
    // One condition for each plan.
    let step = if experiment.plans_first { grid.stride() } else { 1 };
    for (plan, condition) in experiment.plans.iter().zip(conditions.iter().step_by(step)) {
        Setup::new(condition).map_err(|fault| format!("{}: {fault}", plan.name))?;
    }
    let batch = Batch::new(conditions, base.seed, experiment.trials, vec![])?;
    if let Some(metric) =
        experiment.analysis.metric.as_deref().filter(|&it| it != LENGTH.0 && batch.metric(it).is_none())
    {
        let known: Vec<&str> = batch.metrics.iter().map(|it| it.key.as_ref()).collect();
        return Err(format!(
            "There is no metric `{}`. There are: {}.",
            source::shorten(metric),
            known.join(", ")
        ));
    }
    Ok(Task::new(batch, Sweep { grid, base: base.clone() }))
}

impl Sweep {
    fn summary_table(&self, batch: &Batch, results: &Results, analysis: &ReportOptions) -> Table {
        let mut table = self.labels(batch);
        table.columns.extend(["mean", &analysis.interval_name(), "sd", "trials"].map(String::from));
        for (condition, (row, summary)) in table.rows.iter_mut().zip(&results.summaries).enumerate() {
            let done = batch.trials_of(condition).count();
            let spread = match summary.map(|it| (it, it.margin(analysis.level()))) {
                None if done == 0 => "no trials yet".into(),
                None if batch.conditions[condition].model.metric(results.key).is_none() => {
                    "no such variable".into()
                }
                None if sim::owner_of(results.key).is_some() => {
                    "no value: infinite, or nobody was left".into()
                }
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
        }
        let mishaps = || results.mishaps.iter();
        if !self.base.model.about.endings.is_empty() {
            let listed = |it: &Mishaps| {
                if it.endings.is_empty() { "none".into() } else { it.endings.join(", ").into() }
            };
            table.add_column("ended early", mishaps().map(listed));
        }
        if mishaps().any(|it| it.dead > Some(0.0)) {
            table.add_column(
                "died",
                mishaps().map(|it| it.dead.map_or(Cell::Empty, |dead| percent(dead).into())),
            );
        }
        if mishaps().any(|it| it.faults.is_some()) {
            let faulty = |condition| batch.faulty_seeds(condition).count().into();
            table.add_column("trials with faults", (0..batch.conditions.len()).map(faulty));
        }
        table
    }

    /// What befell the unluckiest conditions.
    fn accounts(&self, results: &Results) -> Vec<String> {
        let mut unlucky: Vec<_> =
            tidy::names(&self.grid.labels()).into_iter().zip(&results.mishaps).collect();
        unlucky.retain(|(_, mishaps)| !mishaps.account.is_empty());
        unlucky.sort_by(|a, b| b.1.share.total_cmp(&a.1.share));
        let mut accounts: Vec<String> = unlucky
            .iter()
            .take(MOST_ACCOUNTS)
            .map(|(name, it)| format!("With {name}, {}.", it.account.join(" and ")))
            .collect();
        accounts.extend((unlucky.len() > MOST_ACCOUNTS).then(|| "Other conditions suffered less.".into()));
        accounts
    }

    /// How deaths and early endings count.
    fn caveats(&self, batch: &Batch, Results { key, mishaps, .. }: &Results) -> Vec<String> {
        let model = &self.base.model;
        let has_endings = mishaps.iter().any(|it| !it.endings.is_empty());
        let has_deaths =
            mishaps.iter().any(|it| it.deaths.is_some()) && !mishaps::are_measured_by(key, model);
        let is_mean = batch.metric(key).is_some_and(|metric| metric.is_mean);
        let caveats = [
            (has_endings, "A trial that ended early counts with the values that it had then."),
            (has_deaths && is_mean, "This is a mean over the survivors only."),
            (has_deaths && !is_mean, "The dead count for what they did while alive."),
            (
                mishaps.iter().any(|it| it.faults.is_some()),
                "A fault in the behaviours ends a creature's turn. Watch a trial to see its line.",
            ),
        ];
        let caveats = caveats.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into());
        caveats.chain(self.undeclared()).collect()
    }

    /// What no condition takes from the scenario.
    fn varied(&self) -> Vec<Key> {
        let mut varied = vec![];
        for Factor { levels, .. } in &self.grid.factors {
            let is_always_set =
                |key: &Key| levels.iter().all(|it| it.changes.iter().any(|change| change.key() == *key));
            varied.extend(levels[0].changes.iter().map(Change::key).filter(is_always_set));
        }
        varied
    }

    /// A remark for each version of the behaviours that lacks a setting which is varied or set.
    fn undeclared(&self) -> Vec<String> {
        let mut keys = self.varied();
        keys.extend(
            self.base.changes().iter().map(Change::key).filter(|key| !keys.contains(key)).collect::<Vec<_>>(),
        );
        let mut remarks = vec![];
        for level in self.grid.plans().iter().flat_map(|&factor| &self.grid.factors[factor].levels) {
            let version = self.base.with(&level.changes);
            for key in &keys {
                if let Key::Setting(key) = key
                    && version.settings.find(key).is_none()
                {
                    remarks.push(format!("{} has no `{key}`, which has no effect there.", level.name));
                }
            }
        }
        remarks
    }
}

impl Study for Sweep {
    fn report(&self, batch: &Batch, analysis: &ReportOptions) -> Report {
        let model = &self.base.model;
        let key = analysis.metric.as_deref().unwrap_or(&model.about.headline);
        let conditions = || 0..batch.conditions.len();
        let results = Results {
            key,
            label: batch.metric(key).map_or(LENGTH.1.into(), |metric| model.title_of(metric)),
            summaries: conditions().map(|it| Summary::of(&batch.values(it, key))).collect(),
            mishaps: conditions().map(|it| Mishaps::of(batch, it)).collect(),
        };
        let mut report = vec![
            Block::Heading(format!("{} (`{key}`) at the end of each trial", results.label)),
            Block::Text(format!("{} {}.", self.subject(), batch.extent())),
        ];
        let caveats = self.caveats(batch, &results);
        if let Some(mut figure) = sweep_figure::draw(&self.grid, batch, &results, analysis) {
            figure.table.append_columns(self.notes());
            figure.caveat =
                self.accounts(&results).iter().chain(&caveats).map(|it| format!("{it} ")).collect();
            report.push(Block::Figure(figure.into()));
        }
        report.push(Block::Table(self.summary_table(batch, &results, analysis)));
        report.extend(caveats.into_iter().map(Block::Text));
        let comparisons = comparisons::table(&self.grid, batch, key, &results.mishaps, analysis);
        if !comparisons.rows.is_empty() {
            report.extend([
                Block::Heading("Comparisons".into()),
                Block::Table(comparisons),
                Block::Text(comparisons::method(analysis)),
            ]);
        }
        report
    }

    fn table(&self, batch: &Batch, analysis: &ReportOptions) -> Table {
        tidy::conditions(batch, &self.labels(batch), self.notes(), analysis)
    }

    fn labels(&self, _: &Batch) -> Table {
        self.grid.labels()
    }

    fn notes(&self) -> Table {
        let Some(plans) = self.grid.plans() else { return Table::default() };
        let mut table = Table::new(["plan_of"]);
        for (_, level) in (0..self.grid.size()).filter_map(|it| self.grid.levels_of(it).nth(plans)) {
            table.push([level.species(&self.base.model).into()]);
        }
        table
    }

    fn subject(&self) -> String {
        let mut subject = format!(
            "World and other settings: {}; the rest at their defaults.",
            self.base.summary_without(&self.varied())
        );
        if let Some(plans) = self.grid.plans() {
            let whose = |level: &Level| format!("{} for the {}", level.name, level.species(&self.base.model));
            let title = if self.grid.factors[plans].key == "plan" { "Plans" } else { "Behaviours" };
            let plans: Vec<String> = self.grid.factors[plans].levels.iter().map(whose).collect();
            subject += &format!(" {title}: {}.", plans.join("; "));
        }
        subject
    }
}
