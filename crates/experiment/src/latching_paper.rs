//! Tables 1–4 and Figure 4 of Rohlfshagen and Bryson's paper, computed afresh beside the published numbers.

use crate::stats::{Summary, welch};
use crate::{Batch, ReportOptions, Study, Task};
use report::figure::{Axis, Figure, Layer, Pen};
use report::table::{Cell, Table};
use report::{Block, Report};
use scenario::{Result, Scenario};
use sim::view::Tone;

const METRICS: [&str; 6] = ["eat", "drink", "groom", "explore", "total", "dead"];
const KEYS: [&str; 4] = ["layout", "latch", "commitment", "interruptions"];
/// The paper's own level.
const CONFIDENCE: f64 = 0.99995;
/// A total further off than this share is called out.
const NOTABLE: f64 = 0.05;
const TITLES: [&str; 4] = [
    "Table 1: no latch against a strict latch",
    "Table 2: a strict latch, interrupted",
    "Table 3: a flexible latch of 100, interrupted",
    "Table 4: scattered sources",
];

/// A published row: its table, the values of [`KEYS`], and those of [`METRICS`].
struct Row {
    table: usize,
    layout: &'static str,
    settings: [f64; 3],
    published: [f64; 6],
}

impl Row {
    fn parse(line: &'static str) -> Self {
        let fields: Vec<&str> = line.split(',').collect();
        let number = |column: usize| fields[column].parse::<f64>().expect("the paper's tables hold numbers");
        let (settings, published) =
            (std::array::from_fn(|i| number(2 + i)), std::array::from_fn(|i| number(5 + i)));
        Self { table: number(0) as usize, layout: fields[1], settings, published }
    }

    fn name(&self) -> String {
        let latch = match self.settings {
            [0.0, ..] => "no latch".into(),
            [latch, 1.0, _] => format!("strict {latch}"),
            [latch, 0.0, _] => format!("flexible {latch}"),
            [latch, commitment, _] => format!("flexible {latch} at {}%", commitment * 100.0),
        };
        if self.settings[2] > 0.0 { format!("{latch}, m={}", self.settings[2]) } else { latch }
    }
}

struct Paper {
    rows: Vec<Row>,
}

pub fn prepare(seed: u32, trials: u32) -> Result<Task> {
    let rows: Vec<Row> =
        include_str!("../data/latching-tables.csv").lines().skip(1).map(Row::parse).collect();
    let scenario = |row: &Row| {
        let mut scenario = Scenario::named("foraging")?;
        let values = [row.layout.to_string()].into_iter().chain(row.settings.map(|it| it.to_string()));
        KEYS.iter().zip(values).try_for_each(|(key, value)| scenario.set(key, &value)).map(|()| scenario)
    };
    let conditions = rows.iter().map(scenario).collect::<Result<_>>()?;
    Ok(Task::new(Batch::new(conditions, seed, trials, vec![])?, Paper { rows }))
}

fn summary(batch: &Batch, row: usize, key: &str) -> Option<Summary> {
    Summary::of(&batch.values(row, key))
}

impl Paper {
    fn rows_of(&self, table: usize) -> impl Iterator<Item = (usize, &Row)> {
        self.rows.iter().enumerate().filter(move |(_, row)| row.table == table)
    }

    fn find(&self, layout: &str, settings: [f64; 3]) -> Option<usize> {
        self.rows.iter().position(|row| row.layout == layout && row.settings == settings)
    }

    /// How far our total is off, as a share of the published one.
    fn error(&self, batch: &Batch, row: usize) -> Option<f64> {
        summary(batch, row, "total").map(|ours| ours.mean / self.rows[row].published[4] - 1.0)
    }

    fn overview(&self, batch: &Batch) -> Report {
        let mean_error = |layout: &str| {
            let rows = (0..self.rows.len()).filter(|&row| self.rows[row].layout == layout);
            let errors: Option<Vec<f64>> = rows.map(|row| self.error(batch, row).map(f64::abs)).collect();
            let summary = errors.and_then(|errors| Summary::of(&errors));
            summary.map_or("not yet known".into(), |it| format!("{:.1}%", it.mean * 100.0))
        };
        let notable = self.rows.iter().enumerate().filter_map(|(index, row)| {
            let error = self.error(batch, index).filter(|error| error.abs() > NOTABLE)?;
            Some(format!("Table {}, {} ({:+.1}%)", row.table, row.name(), error * 100.0))
        });
        let notable =
            Some(notable.collect::<Vec<_>>().join("; ")).filter(|it| !it.is_empty()).unwrap_or("none".into());
        let among = match (0..self.rows.len()).filter_map(|row| self.error(batch, row)).count() {
            known if known < self.rows.len() => {
                format!(", among the {known} of {} rows that have trials", self.rows.len())
            }
            _ => String::new(),
        };
        vec![
            Block::Heading("The latching paper, rerun".into()),
            Block::Text(format!(
                "Published numbers are from Rohlfshagen and Bryson's paper on flexible latching, and are means of 15 trials. Ours are from the foraging world and its default plan. {}. The mean error of `total` is {} in the controlled layout and {} in the scattered one.",
                batch.extent(),
                mean_error("controlled"),
                mean_error("scattered")
            )),
            Block::Text(format!(
                "Where our total is over 5% off{among}: {notable}. For Table 4, flexible 50, the authors' own program gives 2,340 over 30 trials, where their paper prints 2,058."
            )),
        ]
    }

    /// Three rows for each condition: the paper's, ours, and the difference.
    fn side_by_side(&self, batch: &Batch, number: usize) -> Table {
        let mut table = Table::new(["condition", "source"].into_iter().chain(METRICS));
        for (index, row) in self.rows_of(number) {
            let ours = METRICS.map(|key| {
                summary(batch, index, key).map(|it| if key == "dead" { it.mean } else { it.mean.round() })
            });
            table.push([row.name().into(), "paper".into()].into_iter().chain(row.published.map(Cell::from)));
            table.push(["".into(), "ours".into()].into_iter().chain(ours.map(Cell::from)));
            let differences =
                ours.iter().zip(row.published).map(|(ours, paper)| match ours.map(|ours| ours - paper) {
                    Some(gap) if gap > 0.0 => report::number::signed(gap).into(),
                    gap => Cell::from(gap),
                });
            table.push(["".into(), "difference".into()].into_iter().chain(differences));
        }
        table
    }

    /// The rows that the paper tests a row against.
    fn rivals(&self, row: &Row) -> Vec<usize> {
        let [latch, commitment, m] = row.settings;
        let smaller_latch =
            [(10.0, 0.0), (50.0, 10.0), (100.0, 50.0)].into_iter().find(|it| it.0 == latch).map(|it| it.1);
        let rivals = match row.table {
            1 => smaller_latch.map(|latch| [latch, 1.0, 0.0]).into_iter().collect(),
            2 if latch == 100.0 => vec![[latch, 1.0, 0.0], [latch, 1.0, m - 2.0]],
            3 if commitment > 0.0 => vec![[latch, commitment - 0.25, m]],
            3 | 4 if commitment == 0.0 => vec![[latch, 1.0, m]],
            _ => vec![],
        };
        rivals.into_iter().filter_map(|settings| self.find(row.layout, settings)).collect()
    }

    fn significance(&self, batch: &Batch, number: usize) -> Table {
        let mut table = Table::new(["condition", "against"].into_iter().chain(METRICS[..4].iter().copied()));
        for (index, row) in self.rows_of(number) {
            for rival in self.rivals(row) {
                let verdicts = METRICS[..4].iter().map(|key| {
                    let (Some(a), Some(b)) = (summary(batch, rival, key), summary(batch, index, key)) else {
                        return Cell::Empty;
                    };
                    Cell::from(match welch(&a, &b, CONFIDENCE) {
                        Err(_) if a.variance.and(b.variance).is_none() => "needs two trials",
                        Err(_) if a.mean == b.mean => "always equal",
                        Err(_) => "differs, no spread",
                        Ok(test) if test.p >= 1.0 - CONFIDENCE => "not significant",
                        Ok(_) if b.mean > a.mean => "higher *",
                        Ok(_) => "lower *",
                    })
                });
                table.push([row.name().into(), self.rows[rival].name().into()].into_iter().chain(verdicts));
            }
        }
        table
    }

    fn figure_4(&self, batch: &Batch) -> Figure {
        let mut figure = Figure::new(
            "Figure 4: strict against flexible latching",
            Axis { range: [-0.2, 5.2], ..Axis::slots("interruptions", (0..=5).map(|m| m.to_string())) },
            Axis::default(),
        );
        figure.table = Table::new(["latch", "interruptions", "paper", "ours"]);
        let mut heights = vec![];
        for (name, commitment, tone) in [("strict", 1.0, Tone::Amber), ("flexible", 0.0, Tone::Blue)] {
            let (pen, mut published, mut band) = (Pen::new(tone), vec![], vec![]);
            for m in [0.0, 1.0, 3.0, 5.0] {
                // Both of the paper's lines start from the uninterrupted latch.
                let Some(row) = self.find("controlled", [100.0, if m == 0.0 { 1.0 } else { commitment }, m])
                else {
                    continue;
                };
                let (paper, ours) = (self.rows[row].published[4], summary(batch, row, "total"));
                published.push([m, paper]);
                band.extend(
                    ours.map(|it| (it.mean, it.margin(0.95).unwrap_or(0.0)))
                        .map(|(mean, margin)| [m, mean - margin, mean + margin]),
                );
                figure.table.push([name.into(), m.into(), paper.into(), ours.map(|it| it.mean).into()]);
            }
            heights.extend(published.iter().map(|point| point[1]).chain(band.iter().map(|edge| edge[2])));
            let means = band.iter().map(|&[m, low, high]| [m, (low + high) / 2.0]).collect();
            figure.layers.extend([
                Layer::Band(pen.faded(0.2), band),
                Layer::Line(pen, means),
                Layer::Dots(pen.width(4.0), published),
            ]);
            figure.key(format!("{name}: ours"), pen);
            figure.key(format!("{name}: paper"), pen.width(0.0));
        }
        for (label, latch) in [("no latch", 0.0), ("uninterrupted", 100.0)] {
            let total =
                self.find("controlled", [latch, 1.0, 0.0]).and_then(|row| summary(batch, row, "total"));
            figure.layers.extend(total.map(|it| {
                Layer::Threshold(
                    sim::view::Guide { label: label.into(), value: it.mean, tone: Tone::Grey },
                    figure.x.range[0],
                )
            }));
        }
        figure.y = Axis::covering("eat + drink + groom + explore", heights);
        figure
    }
}

impl Study for Paper {
    fn report(&self, batch: &Batch, _: &ReportOptions) -> Report {
        let mut report = self.overview(batch);
        report.push(Block::Figure(self.figure_4(batch).into()));
        report.push(Block::Text(
            "In the tables, m is the number of interruptions and a percentage is the commitment. A star marks our own two-tailed Welch test at the paper's 99.995%, unadjusted. The paper's stars are not legible in our copy, so they are not compared.".into(),
        ));
        for (number, title) in (1..).zip(TITLES) {
            report.extend([
                Block::Heading(title.into()),
                Block::Table(self.side_by_side(batch, number)),
                Block::Table(self.significance(batch, number)),
            ]);
        }
        report
    }

    fn table(&self, batch: &Batch, _: &ReportOptions) -> Table {
        let mut table = self.labels(batch);
        table.columns.extend(
            METRICS
                .iter()
                .flat_map(|key| ["paper", "mean", "sd", "difference"].map(|part| format!("{key}_{part}"))),
        );
        table.columns.extend(["trials".into(), "first_seed".into()]);
        for (index, row) in table.rows.iter_mut().enumerate() {
            for (key, paper) in METRICS.iter().zip(self.rows[index].published) {
                let ours = summary(batch, index, key);
                row.extend(
                    [
                        Some(paper),
                        ours.map(|it| it.mean),
                        ours.and_then(|it| it.deviation()),
                        ours.map(|it| it.mean - paper),
                    ]
                    .map(Cell::from),
                );
            }
            row.extend([batch.trials_of(index).count().into(), f64::from(batch.first_seed).into()]);
        }
        table
    }

    fn labels(&self, _: &Batch) -> Table {
        let mut table = Table::new(["table"].into_iter().chain(KEYS));
        for row in &self.rows {
            table.push([row.table.into(), row.layout.into()].into_iter().chain(row.settings.map(Cell::from)));
        }
        table
    }

    fn subject(&self) -> String {
        "The foraging world with a latch of 100, beside the numbers of Rohlfshagen and Bryson. Bands are 95% intervals.".into()
    }
}
