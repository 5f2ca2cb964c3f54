//! Each creature's value as a bar, at one moment.

use crate::pair::{Pair, Side};
use report::figure::{Axis, Figure, Layer, Pen};
use report::table::Table;
use sim::declare::Plot;
use sim::view::Tone;

/// Beyond this many creatures, bars give way to a histogram.
const MOST_BARS: usize = 250;
const BINS: usize = 40;
/// Between the halves of a comparison.
const GAP: f64 = 0.04;

/// A thin bar for each creature, and the mean as a dashed line and a number.
/// In a comparison, A has the left half and B the right.
pub fn figure(pair: &Pair, plot: &Plot) -> Figure {
    let model = pair.live.timeline().model();
    let metrics: Vec<_> = plot.metrics.iter().rev().filter_map(|key| model.metric(key)).collect();
    let count =
        |side: Side| metrics.iter().map(|&it| side.live.timeline().simulation().each(&it.source).len()).max();
    let has_bars = pair.sides().all(|side| count(side) <= Some(MOST_BARS));
    let label = if has_bars {
        format!("each creature's {}, 0 to 1, oldest first", plot.axis)
    } else {
        format!("histogram of {}, 0 to 1", plot.axis)
    };
    let lefts = || (0..).map(|index| f64::from(index) * (1.0 + GAP)).zip(pair.sides());
    let mut x = Axis::new(label, [0.0, lefts().last().map_or(1.0, |(left, _)| left + 1.0)]);
    if has_bars || pair.pinned().is_some() {
        x.names = lefts().map(|(left, side)| (left + 0.5, side.name().unwrap_or("").into())).collect();
    }
    let y = Axis::slots("", metrics.iter().map(|&it| it.label.to_string()));
    let mut figure = Figure::new(&plot.title, x, y);
    let mean_pen = Pen::new(Tone::Ink).width(1.0).dashed(true);
    for (&metric, row) in metrics.iter().zip((0..).map(f64::from)) {
        let (height, mut notes) = (|share: f64| row - 0.44 + 0.88 * share, vec![]);
        for (left, side) in lefts() {
            let simulation = side.live.timeline().simulation();
            let (values, mean) = (simulation.each(&metric.source), simulation.metric(&metric.source));
            let shares = if has_bars { values } else { histogram(&values) };
            let slot = 1.0 / shares.len() as f64;
            let bar = |(i, share): (f64, f64)| {
                [left + i * slot, height(0.0), left + (i + 0.7) * slot, height(share)]
            };
            let ground = [left, height(0.0), left + 1.0, height(1.0)];
            figure.layers.push(Layer::Boxes(Pen::new(Tone::Grey).faded(0.1), vec![ground]));
            let pen = Pen::new(metric.tone).faded(0.85);
            figure.layers.push(Layer::Boxes(pen, (0..).map(f64::from).zip(shares).map(bar).collect()));
            figure.layers.extend(mean.map(|mean| {
                if has_bars {
                    Layer::Line(mean_pen, vec![[left, height(mean)], [left + 1.0, height(mean)]])
                } else {
                    Layer::Line(mean_pen, vec![[left + mean, height(0.0)], [left + mean, height(1.0)]])
                }
            }));
            notes.push(mean.map_or("–".into(), |mean| format!("{mean:.2}")));
        }
        figure.layers.push(Layer::Note(row, notes.join(", ")));
    }
    figure.key("mean", mean_pen);
    figure
}

/// A row for each creature and metric.
pub fn table(side: Side, plot: &Plot) -> Table {
    let (model, simulation) = (side.live.timeline().model(), side.live.timeline().simulation());
    let mut table = Table::new(["metric", "creature", "value", "mean"]);
    for metric in plot.metrics.iter().filter_map(|key| model.metric(key)) {
        let (key, mean) = (metric.key.as_ref(), simulation.metric(&metric.source));
        for (id, value) in
            simulation.creatures().filter_map(|it| Some((it.id, simulation.own(&metric.source, it.id)?)))
        {
            table.push([key.into(), id.into(), value.into(), mean.into()]);
        }
    }
    table
}

/// The counts of values from 0 to 1, as shares of the fullest bin.
fn histogram(values: &[f64]) -> Vec<f64> {
    let mut bins = vec![0.0; BINS];
    values.iter().for_each(|value| bins[((value * BINS as f64) as usize).min(BINS - 1)] += 1.0);
    let fullest = bins.iter().copied().fold(1.0, f64::max);
    bins.iter().map(|count| count / fullest).collect()
}
