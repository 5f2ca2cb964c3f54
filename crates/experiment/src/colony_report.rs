//! The three experiments of the spiders-and-ants report, and a computed test of each of its claims.

use crate::stats::{Summary, quantiles, sign_test};
use crate::{Batch, ReportOptions, Study, Task, Trial};
use report::figure::{Axis, Figure, Layer, Pen};
use report::table::{Cell, Table};
use report::{Block, Report};
use scenario::{Result, Scenario};

const PRESETS: [&str; 3] = ["colony-coin", "colony-fixed", "colony"];
const SIGNIFICANCE: f64 = 0.01;

/// Closer together early on, where the first experiment is decided.
fn probes() -> impl Iterator<Item = u32> + Clone {
    (0..1000).step_by(25).chain((1000..=20_000).step_by(200))
}

/// A claim is tested on each seed, given that seed's trial of each experiment.
struct Claim {
    experiment: usize,
    says: &'static str,
    test: &'static str,
    /// A figure for one seed, and whether it bears the claim out.
    measure: fn([Trial; 3]) -> Option<(f64, bool)>,
}

fn ants_died_out(trial: Trial) -> bool {
    trial.ending().is_some_and(|ending| ending.key == "ants_died_out")
}

fn judged(figure: f64, holds: impl Fn(f64) -> bool) -> Option<(f64, bool)> {
    Some((figure, holds(figure)))
}

const CLAIMS: [Claim; 10] = [
    Claim {
        experiment: 1,
        says: "Choosing by coin, the spiders quickly dominate",
        test: "the tick at which the ants die out is under 2,000",
        measure: |[coin, ..]| judged(coin.ticks().into(), |end| ants_died_out(coin) && end < 2000.0),
    },
    Claim {
        experiment: 2,
        says: "With fixed priorities the ants last longer",
        test: "the run's length ÷ the coin run's is over 1",
        measure: |[coin, fixed, _]| {
            judged(f64::from(fixed.ticks()) / f64::from(coin.ticks().max(1)), |ratio| ratio > 1.0)
        },
    },
    Claim {
        experiment: 2,
        says: "They still die out",
        test: "the tick at which the ants die out is under 20,000",
        measure: |[_, fixed, _]| judged(fixed.ticks().into(), |_| ants_died_out(fixed)),
    },
    Claim {
        experiment: 2,
        says: "Their mate satiation is far above their destroy satiation",
        test: "mate ÷ destroy satiation, while ten ants live, is over 2",
        measure: |[_, fixed, _]| {
            let ticks = probes().filter(|&tick| {
                tick.is_multiple_of(200) && tick <= fixed.ticks() && fixed.at(tick, "ants") >= Some(10.0)
            });
            let sum = |key| ticks.clone().filter_map(|tick| fixed.at(tick, key)).sum::<f64>();
            judged(sum("ant_mate_satiation") / sum("ant_destroy_satiation"), |ratio| ratio > 2.0)
        },
    },
    Claim {
        experiment: 2,
        says: "They choose fighting over mating",
        test: "the share of ants' trips that are for fighting is over 0.5",
        measure: |[_, fixed, _]| {
            let (fights, matings) = (fixed.last("ant_fight_trips")?, fixed.last("ant_mate_trips")?);
            judged(fights / (fights + matings), |share| share > 0.5)
        },
    },
    Claim {
        experiment: 3,
        says: "With learning, both species survive",
        test: "the run's length reaches 20,000",
        measure: |[.., learning]| judged(learning.ticks().into(), |_| learning.ending().is_none()),
    },
    Claim {
        experiment: 3,
        says: "Ants put mating far above destroying",
        test: "their mate − destroy priority ends at 0.3 or more",
        measure: |[.., learning]| {
            judged(learning.last("ant_mate_priority")? - learning.last("ant_destroy_priority")?, |gap| {
                gap >= 0.3
            })
        },
    },
    Claim {
        experiment: 3,
        says: "The populations settle near the ratio of strengths",
        test: "spiders ÷ ants ends from 2.5 to 3.5",
        measure: |[.., learning]| {
            judged(learning.last("spiders")? / learning.last("ants")?.max(1.0), |ratio| {
                (2.5..=3.5).contains(&ratio)
            })
        },
    },
    Claim {
        experiment: 3,
        says: "The spiders' destroy priority falls",
        test: "it ends under the 0.5 at which it starts",
        measure: |[.., learning]| {
            judged(learning.last("spider_destroy_priority")?, |priority| priority < 0.5)
        },
    },
    Claim {
        experiment: 3,
        says: "It only ever falls",
        test: "its largest rise from an earlier low is under 0.05",
        measure: |[.., learning]| {
            let priorities = probes().filter_map(|tick| learning.at(tick, "spider_destroy_priority"));
            let (_, rise) = priorities
                .fold((1.0, 0.0), |(low, rise): (f64, f64), now| (low.min(now), rise.max(now - low)));
            judged(rise, |rise| rise < 0.05)
        },
    },
];

struct ColonyReport;

pub fn prepare(seed: u32, trials: u32) -> Result<Task> {
    let conditions = PRESETS.into_iter().map(Scenario::named).collect::<Result<_>>()?;
    Ok(Task::new(Batch::new(conditions, seed, trials, probes().collect())?, ColonyReport))
}

fn claims(batch: &Batch) -> Table {
    let by_seed = |condition| {
        batch.trials_of(condition).map(|it| (it.seed, it)).collect::<std::collections::BTreeMap<_, _>>()
    };
    let (fixed, learning) = (by_seed(1), by_seed(2));
    let seeds: Vec<[Trial; 3]> = batch
        .trials_of(0)
        .filter_map(|coin| Some([coin, *fixed.get(&coin.seed)?, *learning.get(&coin.seed)?]))
        .collect();
    let mut table =
        Table::new(["experiment", "claim", "verdict", "test", "median", "seeds_passing", "seeds", "p"]);
    for claim in &CLAIMS {
        let measures: Vec<(f64, bool)> = seeds.iter().filter_map(|&trials| (claim.measure)(trials)).collect();
        let passing = measures.iter().filter(|(_, holds)| *holds).count();
        let p = sign_test(passing, measures.len());
        let verdict = match 2 * passing > measures.len() {
            _ if p >= SIGNIFICANCE => "undecided",
            true => "holds",
            false => "does not hold",
        };
        let median =
            quantiles(measures.iter().map(|(figure, _)| *figure).collect(), [0.5]).map(|[median]| median);
        let words = [claim.says, verdict, claim.test].map(Cell::from);
        table.push([claim.experiment.into()].into_iter().chain(words).chain([
            median.into(),
            passing.into(),
            measures.len().into(),
            p.into(),
        ]));
    }
    table
}

/// Medians, with bands from the 10th to the 90th percentile, until nine runs in ten have ended.
fn curves(batch: &Batch, condition: usize, plot: &str, title: &str) -> Option<Block> {
    let model = &batch.conditions[condition].model;
    let plot = model.about.plots.iter().find(|it| it.key == plot)?;
    let [end] = quantiles(batch.values(condition, "ticks"), [0.9])?;
    let ticks = probes().filter(|&tick| f64::from(tick) <= end);
    let mut figure = Figure::new(title, Axis::new("tick", [0.0, end.max(1.0)]), Axis::default());
    figure.table = Table::new(["tick", "metric", "p10", "median", "p90"]);
    let mut heights = vec![];
    for key in &plot.metrics {
        let info = model.metric(key)?;
        let (pen, mut band, mut line) = (Pen::new(info.tone).dashed(info.dashed), vec![], vec![]);
        for tick in ticks.clone() {
            let values = batch.trials_of(condition).filter_map(|trial| trial.at(tick, key)).collect();
            let (Some([low, median, high]), x) = (quantiles(values, [0.1, 0.5, 0.9]), f64::from(tick)) else {
                continue;
            };
            band.push([x, low, high]);
            line.push([x, median]);
            heights.push(high);
            figure.table.push([x.into(), key.as_str().into(), low.into(), median.into(), high.into()]);
        }
        figure.layers.extend([Layer::Band(pen.faded(0.14), band), Layer::Line(pen, line)]);
        figure.key(info.label.as_ref(), pen);
    }
    figure.y = Axis::covering(&plot.axis, heights);
    Some(Block::Figure(figure.into()))
}

fn outcomes(batch: &Batch) -> Table {
    let mut table =
        Table::new(["preset", "trials", "ants died out", "median last tick", "mean ants", "mean spiders"]);
    for (condition, preset) in PRESETS.into_iter().enumerate() {
        let (trials, end) = (batch.trials_of(condition), quantiles(batch.values(condition, "ticks"), [0.5]));
        let [ants, spiders] = ["ants", "spiders"]
            .map(|key| Summary::of(&batch.values(condition, key)).map(|it| it.mean).into());
        let died_out = trials.clone().filter(|&trial| ants_died_out(trial)).count();
        table.push([
            preset.into(),
            trials.count().into(),
            died_out.into(),
            end.map(|[it]| it).into(),
            ants,
            spiders,
        ]);
    }
    table
}

impl Study for ColonyReport {
    fn report(&self, batch: &Batch, _: &ReportOptions) -> Report {
        let mut claims = claims(batch);
        claims.columns.iter_mut().for_each(|column| *column = column.replace('_', " "));
        let mut report = vec![
            Block::Heading("The colony report, rerun".into()),
            Block::Text(format!("{}.", batch.extent())),
            Block::Text("The report, \"Creatures Learn Action Selection in a Multi-Motivational System\" (UCLA CS 263C, 2006), gives no constants and no reward formula. Ours were fitted so that one set gives all three outcomes, so agreement is no independent confirmation.".into()),
            Block::Heading("Its claims".into()),
            Block::Table(claims),
            Block::Text("Each claim is tested on every seed. A two-tailed sign test at the 1% level decides whether it holds on most seeds or fails on most. That takes at least 8 seeds.".into()),
            Block::Heading("Its three experiments".into()),
            Block::Table(outcomes(batch)),
        ];
        let figures = [
            (2, "population", "Experiment 3, learning: population"),
            (2, "priority", "Experiment 3, learning: priority"),
            (1, "population", "Experiment 2, fixed priorities: population"),
            (1, "satiation", "Experiment 2, fixed priorities: satiation"),
            (0, "population", "Experiment 1, choosing by coin: population"),
        ];
        report.extend(
            figures.into_iter().filter_map(|(condition, plot, title)| curves(batch, condition, plot, title)),
        );
        report.push(Block::Text(self.subject()));
        report
    }

    fn table(&self, batch: &Batch, _: &ReportOptions) -> Table {
        claims(batch)
    }

    fn labels(&self, _: &Batch) -> Table {
        Table { columns: vec!["preset".into()], rows: PRESETS.map(|name| vec![name.into()]).into() }
    }

    fn subject(&self) -> String {
        "Lines are medians, and bands run from the 10th to the 90th percentile. A run that has ended keeps its last values.".into()
    }
}
