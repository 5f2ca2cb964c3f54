//! A live run's plots, built from what its world declares.

use super::{crowd, curves, ethogram, histogram, series};
use crate::pair::Pair;
use report::figure::{Figure, Layer, Pen};
use sim::declare::{Plot, Shape};
use sim::view::Tone;

/// The key of the one plot that every world has.
pub const ETHOGRAM: &str = "ethogram";

/// The plot called `key`, without its table.
pub fn figure(pair: &Pair, key: &str) -> Option<Figure> {
    let mut figure = match declared(pair, key) {
        Some(plot) => match &plot.shape {
            Shape::Series(guides) => series::figure(pair, plot, *guides),
            Shape::Crowd => crowd::figure(pair, plot),
            Shape::Histogram => histogram::figure(pair, plot),
            Shape::Curves(x) => curves::figure(pair, plot, x),
        },
        None if key == ETHOGRAM => ethogram::figure(pair),
        None => return None,
    };
    if figure.x.is_time {
        mark_moments(pair, &mut figure);
    }
    Some(figure)
}

/// The value for each of the first keys in a plot's legend: now, or at `tick`.
pub fn legend_values(pair: &Pair, key: &str, tick: Option<u32>) -> Vec<String> {
    let plot = declared(pair, key).filter(|plot| matches!(plot.shape, Shape::Series(_)));
    plot.map_or(vec![], |plot| series::legend_values(pair, plot, tick))
}

pub(super) fn declared<'a>(pair: &'a Pair, key: &str) -> Option<&'a Plot> {
    pair.live.timeline().model().plots.iter().find(|plot| plot.key == key)
}

/// Each edit and touch, and the current tick when it lies in the past.
fn mark_moments(pair: &Pair, figure: &mut Figure) {
    let [start, end] = figure.x.range;
    let edits = pair.live.timeline().edit_ticks().map(f64::from);
    let pen = Pen::new(Tone::Ink).faded(0.55).width(1.0).dashed(true);
    let marks: Vec<Layer> =
        edits.filter(|tick| (start..=end).contains(tick)).map(|tick| Layer::Moment(pen, tick)).collect();
    if !marks.is_empty() {
        figure.key(if pair.pinned().is_some() { "edit of B" } else { "edit" }, pen);
    }
    figure.layers.extend(marks);
    let touches = pair.live.timeline().replay().log().touches(0).map(|(tick, _)| f64::from(tick));
    let touches: Vec<[f64; 2]> =
        touches.filter(|tick| (start..=end).contains(tick)).map(|tick| [tick, figure.y.range[1]]).collect();
    if !touches.is_empty() {
        let ink = Pen::new(Tone::Ink);
        figure.key("touch", ink.width(0.0));
        figure.layers.extend(touches.iter().map(|&[tick, _]| Layer::Moment(ink.faded(0.2).width(1.0), tick)));
        figure.layers.push(Layer::Dots(ink.width(2.5), touches));
    }
    if pair.tick() < pair.frontier() {
        figure.layers.push(Layer::Moment(Pen::new(Tone::Ink).width(1.5), pair.tick().into()));
    }
}
