//! A world's own curves, at one moment.

use crate::pair::{Pair, Side};
use report::figure::{Axis, Figure, Layer, Pen};
use report::table::Table;
use sim::declare::Plot;

pub fn figure(pair: &Pair, plot: &Plot, x: &str) -> Figure {
    let mut figure = Figure::new(&plot.title, Axis::new(x, [0.0, 1.0]), Axis::new(&plot.axis, [0.0, 1.0]));
    for side in pair.sides() {
        for curve in side.live.timeline().simulation().curves() {
            let pen = Pen::new(curve.tone).dashed(curve.dashed);
            let dot = Layer::Dots(side.pen(pen.width(3.5)), vec![curve.now]);
            figure.layers.extend([Layer::Line(side.pen(pen), curve.points), dot]);
            if figure.legend.iter().all(|key| key.label != curve.label) {
                figure.key(curve.label, pen);
            }
        }
    }
    pair.add_keys(&mut figure);
    figure
}

/// A row for each point of a curve, and one for its dot.
pub fn table(side: Side, plot: &Plot, x: &str) -> Table {
    let mut table = Table::new(["curve", x, &plot.axis, "point"]);
    for curve in side.live.timeline().simulation().curves() {
        for (&[x, y], kind) in curve.points.iter().map(|point| (point, "line")).chain([(&curve.now, "now")]) {
            table.push([curve.label.as_str().into(), x.into(), y.into(), kind.into()]);
        }
    }
    table
}
