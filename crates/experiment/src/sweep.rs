//! A sweep over any number of factors, and its report.

use crate::batch::{all_metrics, check_measure};
use crate::factor::{Factor, Level};
use crate::grid::Grid;
use crate::layout::Layout;
use crate::mishaps::{self, Mishaps};
use crate::stats::Summary;
use crate::sweep_figure::{self, Results, titled};
use crate::{Batch, Experiment, LENGTH, ReportOptions, Study, Task, comparisons, effects, tidy, time_course};
use report::number::{interval, percent};
use report::table::{Cell, Table};
use report::{Block, Report};
use scenario::{Change, Key, Result, Scenario};

/// Up to so many are taken unasked, so that time courses need no second run.
const MOST_SPARE_SAMPLES: f64 = 4e6;
/// In a caption.
const MOST_ACCOUNTS: usize = 4;

struct Sweep {
    grid: Grid,
    base: Scenario,
}

pub fn prepare(experiment: &Experiment, base: &Scenario) -> Result<Task> {
    let (grid, analysis) = (Grid::new(experiment, base)?, &experiment.analysis);
    Layout::new(&grid, analysis)?;
    let conditions = grid.conditions(base)?;
    grid.check(&conditions)?;
    let (metrics, mut probes) =
        (all_metrics(conditions.iter()), time_course::probes(&conditions, experiment.every)?);
    analysis.metric.iter().try_for_each(|key| check_measure(&metrics, key))?;
    let samples = (probes.len() * metrics.len() * conditions.len()) as f64 * f64::from(experiment.trials);
    if !analysis.over_time && samples > MOST_SPARE_SAMPLES {
        probes.clear();
    }
    let batch = Batch::measuring(metrics, conditions, base.seed, experiment.trials, probes)?;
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
        Table { rows: analysis.sort(table.rows, results.means()), ..table }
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
        if unlucky.len() > MOST_ACCOUNTS {
            accounts.push("Other conditions suffered less.".into());
        }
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
        for level in self.grid.texts().iter().flat_map(|&factor| &self.grid.factors[factor].levels) {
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

    fn results<'a>(&'a self, batch: &Batch, analysis: &'a ReportOptions) -> Results<'a> {
        let (model, conditions) = (&self.base.model, || 0..batch.conditions.len());
        let key = analysis.metric.as_deref().unwrap_or(&model.about.headline);
        Results {
            key,
            label: batch.metric(key).map_or(LENGTH.1.into(), |metric| model.title_of(metric)),
            summaries: conditions().map(|it| Summary::of(&batch.values(it, key))).collect(),
            mishaps: conditions().map(|it| Mishaps::of(batch, it)).collect(),
        }
    }
}

impl Study for Sweep {
    fn report(&self, batch: &Batch, analysis: &ReportOptions) -> Report {
        let layout = match Layout::new(&self.grid, analysis) {
            Ok(layout) => layout,
            Err(fault) => return vec![Block::Text(fault)],
        };
        let results = self.results(batch, analysis);
        let (Results { key, label, .. }, caveats) = (&results, self.caveats(batch, &results));
        let heading = |when| Block::Heading(format!("{} {when}", titled(label, key)));
        let at_the_end = "at the end of each trial";
        let mut report = vec![
            heading(if analysis.over_time { "over time" } else { at_the_end }),
            Block::Text(format!("{} {}.", self.subject(), batch.extent())),
        ];
        report.extend(if analysis.over_time {
            time_course::report(&layout, batch, &results, analysis)
        } else {
            sweep_figure::draw(&layout, batch, &results, &self.notes(), analysis)
                .into_iter()
                .map(Block::from)
                .collect()
        });
        let (accounts, remarks) = (self.accounts(&results), layout.remarks());
        for block in &mut report {
            if let Block::Figure(figure) = block {
                figure
                    .caveat
                    .extend(accounts.iter().chain(&caveats).chain(&remarks).map(|it| format!("{it} ")));
            }
        }
        // At the end, the tables say what befell each condition.
        let accounts = accounts.into_iter().filter(|_| analysis.over_time);
        report.extend(accounts.chain(remarks).map(Block::Text));
        if analysis.over_time {
            report.push(heading(at_the_end));
        }
        if self.grid.factors.len() > 1 {
            report.extend(effects::report(&self.grid, batch, key));
            report.push(Block::Heading("Each condition".into()));
        }
        report.push(Block::Table(self.summary_table(batch, &results, analysis)));
        report.extend(caveats.into_iter().map(Block::Text));
        if !self.grid.factors.is_empty() {
            let comparisons = comparisons::table(&layout, batch, key, &results.mishaps, analysis);
            if !comparisons.rows.is_empty() {
                let method = Block::Text(comparisons::method(analysis));
                report.extend([Block::Heading("Comparisons".into()), Block::Table(comparisons), method]);
            }
        }
        report
    }

    fn table(&self, batch: &Batch, analysis: &ReportOptions) -> Table {
        let table = tidy::conditions(batch, &self.labels(batch), self.notes(), analysis);
        Table { rows: analysis.sort(table.rows, self.results(batch, analysis).means()), ..table }
    }

    fn labels(&self, _: &Batch) -> Table {
        self.grid.labels()
    }

    fn notes(&self) -> Table {
        let [texts] = self.grid.texts()[..] else { return Table::default() };
        let mut table = Table::new(["plan_of"]);
        for condition in 0..self.grid.size() {
            table.push([self.grid.level(condition, texts).species(&self.base.model).into()]);
        }
        table
    }

    fn subject(&self) -> String {
        let mut subject = format!(
            "World and other settings: {}; the rest at their defaults.",
            self.base.summary_without(&self.varied())
        );
        for Factor { key, levels, .. } in self.grid.texts().into_iter().map(|it| &self.grid.factors[it]) {
            let whose = |level: &Level| format!("{} for the {}", level.name, level.species(&self.base.model));
            let title = if key.starts_with("plan") { "Plans" } else { "Behaviours" };
            subject += &format!(" {title}: {}.", levels.iter().map(whose).collect::<Vec<_>>().join("; "));
        }
        subject
    }

    fn settle(&self, analysis: &ReportOptions) -> Result<ReportOptions> {
        Ok(Layout::new(&self.grid, analysis)?.settled(analysis))
    }
}
