//! How many of the living have each value of a variable, at one moment.

use crate::pair::{Pair, Side};
use report::figure::{Axis, Figure, Layer, Pen, round_up};
use report::number::for_people;
use sim::declare::Plot;
use sim::view::Tone;

const MOST_BINS: f64 = 24.0;

pub fn figure(pair: &Pair, plot: &Plot) -> Figure {
    let metric = pair.live.timeline().model().metric(&plot.metrics[0]).expect("a histogram is of a variable");
    let sides: Vec<(Side, Vec<f64>)> =
        pair.sides().map(|side| (side, side.live.timeline().simulation().each(&metric.source))).collect();
    let all = || sides.iter().flat_map(|(_, values)| values.iter().copied());
    let (low, high) = (all().reduce(f64::min).unwrap_or(0.0), all().reduce(f64::max).unwrap_or(0.0));
    let is_whole = all().all(|value| value.fract() == 0.0) && high - low <= MOST_BINS && high.abs() < 1e9;
    // Whole numbers stand in the middle of their bars.
    let (width, first) = if is_whole {
        (1.0, low - 0.5)
    } else {
        let width = round_up(((high - low) / MOST_BINS).max(high.abs().max(low.abs()) / 1000.0));
        (width, (low / width).floor() * width)
    };
    let bin_of = |value: f64| ((value - first) / width) as usize;
    let count = bin_of(high) + 1;
    let x = Axis {
        is_whole,
        ..Axis::new(metric.label.as_ref(), [first - width, first + width * (count + 1) as f64])
    };
    let (mut figure, mut tallest) = (Figure::new(&plot.title, x, Axis::default()), 0.0);
    for (place, (side, values)) in (0..).map(f64::from).zip(&sides) {
        let mut bins = vec![0.0; count];
        values.iter().for_each(|&value| bins[bin_of(value)] += 1.0);
        tallest = bins.iter().copied().fold(tallest, f64::max);
        let bar = |(bin, height): (f64, f64)| {
            let edge = |share: f64| first + width * (bin + 0.05 + 0.9 * share / sides.len() as f64);
            [edge(place), 0.0, edge(place + 1.0), height]
        };
        let pen = Pen::new(metric.tone).faded(if side.is_a() { 0.38 } else { 0.85 });
        figure.layers.push(Layer::Boxes(
            pen,
            (0..).map(f64::from).zip(bins).filter(|bin| bin.1 > 0.0).map(bar).collect(),
        ));
        if let Some(name) = side.name() {
            figure.key(name, pen.width(6.0));
        }
        if let Some(mean) = side.live.timeline().simulation().metric(&metric.source) {
            let pen = Pen::new(Tone::Ink).faded(pen.opacity).width(1.0).dashed(true);
            figure.layers.push(Layer::Moment(pen, mean));
            figure.key(side.label(&format!("mean {}", for_people(mean))), pen);
        }
    }
    figure.y = Axis { is_whole: true, ..Axis::covering("creatures", [round_up(tallest.max(1.0))]) };
    figure
}
