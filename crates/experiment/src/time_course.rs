//! A sweep's metrics over time. Each mean is of the trials that reached its tick.

use crate::layout::Layout;
use crate::stats::Summary;
use crate::sweep_figure::{Results, share_axis, tone_of};
use crate::{Batch, LENGTH, Place, ReportOptions, Trial};
use report::figure::{Axis, Figure, Layer, Pen};
use report::number::for_people;
use report::table::{Cell, Table};
use report::{Block, Report};
use scenario::{Result, Scenario};
use sim::view::Tone;

/// About so many, unless the user says how far apart.
const SAMPLES: u32 = 50;
const MOST_SAMPLES: u32 = 2000;

/// The ticks at which to sample every trial.
pub fn probes(conditions: &[Scenario], every: Option<u32>) -> Result<Vec<u32>> {
    let longest = conditions.iter().map(|it| it.settings.ticks()).max().unwrap_or(0);
    let every = every.unwrap_or(longest.div_ceil(SAMPLES)).max(1);
    if longest / every > MOST_SAMPLES {
        let [count, most, least] =
            [longest / every, MOST_SAMPLES, longest.div_ceil(MOST_SAMPLES)].map(|it| for_people(it.into()));
        return Err(format!(
            "{count} samples of each trial are over the limit of {most}. Take one every {least} ticks or more."
        ));
    }
    Ok((0..longest).step_by(every as usize).chain([longest]).collect())
}

pub fn report(layout: &Layout, batch: &Batch, results: &Results, analysis: &ReportOptions) -> Report {
    let mut report = vec![];
    if results.key != LENGTH.0 {
        let value = |trial: &Trial, tick| trial.at(tick, results.key).filter(|_| trial.ticks() >= tick);
        let course = Course { layout, batch, tone: tone_of(results.key, batch), band: Some(analysis) };
        let mut figures = course.figures(&format!("{} over time", results.label), &value);
        share_axis(&mut figures, |heights| Axis::fitting(results.axis_label(batch), heights));
        report.extend(figures.into_iter().map(Block::from));
    }
    let end = batch.probes().last().copied().unwrap_or(0);
    let is_any_short =
        (0..batch.conditions.len()).any(|it| batch.trials_of(it).any(|trial| trial.ticks() < end));
    if !is_any_short && !report.is_empty() {
        report.push(Block::Text("No trial ended early.".into()));
        return report;
    }
    report.push(Block::Text(SURVIVORS.into()));
    let course = Course { layout, batch, tone: Tone::Ink, band: None };
    for mut figure in
        course.figures("Trials still going", &|trial, tick| Some(f64::from(trial.ticks() >= tick)))
    {
        figure.y = Axis::new("share of trials", [0.0, 1.05]);
        report.push(Block::Figure(figure.into()));
    }
    report
}

const SURVIVORS: &str =
    "Each mean over time is of the trials still going, so it can move just because some have ended.";

struct Course<'a> {
    layout: &'a Layout<'a>,
    batch: &'a Batch,
    tone: Tone,
    /// Gives the confidence of the bands, if there are to be any.
    band: Option<&'a ReportOptions>,
}

impl Course<'_> {
    fn figures(&self, title: &str, value: &dyn Fn(&Trial, u32) -> Option<f64>) -> Vec<Figure> {
        let panels = self.layout.panels().into_iter();
        panels.map(|(aside, conditions)| self.figure(format!("{title}{aside}"), &conditions, value)).collect()
    }

    fn figure(&self, title: String, panel: &[usize], value: &dyn Fn(&Trial, u32) -> Option<f64>) -> Figure {
        let (grid, probes) = (self.layout.grid, self.batch.probes());
        let x = Axis {
            is_whole: true,
            ..Axis::new("tick", [0.0, probes.last().map_or(1, |&end| end.max(1)).into()])
        };
        let mut figure = Figure::new(title, x, Axis::default());
        let shown = [Place::Colours, Place::Panels].map(|place| self.layout.at(place)).concat();
        let keys = shown.iter().map(|&factor| grid.factors[factor].key.as_str());
        figure.table = Table::new(keys.chain(["tick", "mean", "trials"]));
        let (lines, mut margins) = (self.layout.lines(panel, self.tone), vec![]);
        let fading = if lines.len() > 4 { 0.1 } else { 0.2 };
        for (name, pen, conditions) in lines {
            let labels =
                shown.iter().map(|&factor| grid.factors[factor].cell(grid.level(conditions[0], factor)));
            let mut points = vec![];
            for &tick in probes {
                let values = self.batch.averaged(&conditions, |trial| value(trial, tick));
                let summary = Summary::of(&values.iter().map(|(_, value)| *value).collect::<Vec<_>>());
                let margin = summary.zip(self.band).and_then(|(it, analysis)| it.margin(analysis.level()));
                let cells: [Cell; 3] = [tick.into(), summary.map(|it| it.mean).into(), values.len().into()];
                figure.table.push(labels.clone().chain(cells));
                margins.push(margin.into());
                points.push(summary.map(|it| [tick.into(), it.mean, margin.unwrap_or(0.0)]));
            }
            for run in points.split(Option::is_none).filter(|run| !run.is_empty()) {
                let run = || run.iter().flatten();
                figure.layers.insert(
                    0,
                    Layer::Band(
                        pen.faded(fading),
                        run().map(|&[x, y, margin]| [x, y - margin, y + margin]).collect(),
                    ),
                );
                figure.layers.push(Layer::Line(pen, run().map(|&[x, y, _]| [x, y]).collect()));
            }
            figure.key(name, pen);
        }
        if figure.layers.is_empty() {
            figure.title += " (no values)";
        }
        if let Some(analysis) = self.band {
            figure.table.add_column(format!("ci{}", analysis.confidence), margins);
            figure.key(analysis.interval_name(), Pen::new(Tone::Grey).faded(0.3).width(8.0));
            figure.caveat = format!("{SURVIVORS} ");
        }
        figure
    }
}
