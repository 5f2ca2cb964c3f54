//! A sweep's plot: means with 95% bands and the trials as dots, or a heat map for two settings.

use crate::Batch;
use crate::factor::{Grid, Kind};
use crate::stats::Summary;
use report::figure::{Axis, Figure, Layer, Pen, Spot};
use report::table::{Table, for_people};
use sim::view::Tone;

/// More would only be a smear, and slow to draw.
const MOST_DOTS: usize = 1500;
const SERIES_TONES: [Tone; 6] = [Tone::Blue, Tone::Amber, Tone::Green, Tone::Pink, Tone::Violet, Tone::Ink];

pub fn draw(
    grid: &Grid,
    batch: &Batch,
    key: &str,
    label: &str,
    summaries: &[Option<Summary>],
) -> Option<Figure> {
    let varied: Vec<&str> = grid.factors.iter().map(|factor| factor.key.as_str()).collect();
    let mut figure = match grid.factors.as_slice() {
        [] => return None,
        [_, second] if second.kind != Kind::Plans => heat_map(grid, batch, label, summaries),
        _ => lines(grid, batch, key, label, summaries),
    };
    figure.title = format!("{label} by {}", varied.join(" and "));
    figure.table = Table::new(varied.into_iter().chain(["mean", "ci95"]));
    for (mut row, summary) in grid.labels().rows.into_iter().zip(summaries) {
        row.extend([summary.map(|it| it.mean).into(), summary.and_then(|it| it.margin(0.95)).into()]);
        figure.table.push(row);
    }
    Some(figure)
}

fn slots(grid: &Grid, factor: usize) -> Axis {
    Axis::slots(&grid.factors[factor].key, grid.factors[factor].levels.iter().map(|level| level.name.clone()))
}

/// One line, or one for each plan.
fn lines(grid: &Grid, batch: &Batch, key: &str, label: &str, summaries: &[Option<Summary>]) -> Figure {
    let (factor, stride) = (&grid.factors[0], grid.stride());
    let is_scale = factor.kind == Kind::Scale && factor.levels.len() > 1;
    let place =
        |level: usize| factor.levels[level].name.parse().ok().filter(|_| is_scale).unwrap_or(level as f64);
    let mut levels: Vec<usize> = (0..factor.levels.len()).collect();
    levels.sort_by(|&a, &b| place(a).total_cmp(&place(b)));
    let (low, high) = (place(levels[0]), place(levels[levels.len() - 1]));
    let x = if is_scale {
        Axis::new(&factor.key, [low - (high - low) * 0.04, high + (high - low) * 0.04])
    } else {
        slots(grid, 0)
    };
    let spread = (x.range[1] - x.range[0]) * 0.012;
    let mut figure = Figure::new("", x, Axis::default());
    let mut heights = Vec::new();
    for series in 0..stride {
        let pen = Pen::new(SERIES_TONES[series % SERIES_TONES.len()]).dashed(series % 2 == 1);
        let (mut means, mut band, mut dots) = (vec![], vec![], [vec![], vec![]]);
        for &level in &levels {
            let (condition, x) = (level * stride + series, place(level));
            let Some(summary) = summaries[condition] else { continue };
            let margin = summary.margin(0.95).unwrap_or(0.0);
            means.push([x, summary.mean]);
            band.push([x, summary.mean - margin, summary.mean + margin]);
            for (order, trial) in
                batch.trials_of(condition).take((MOST_DOTS / summaries.len()).max(1)).enumerate()
            {
                // Golden-ratio steps spread the dots evenly, whatever their number.
                let dot = trial
                    .last(key)
                    .map(|y| [x + spread * (2.0 * (order as f64 * 0.618 + 0.5).fract() - 1.0), y]);
                dots[usize::from(trial.ending().is_some())].extend(dot);
                figure.spots.extend(dot.map(|dot| (dot, Spot { condition, seed: trial.seed })));
            }
        }
        heights.extend(
            band.iter().flat_map(|edge| [edge[1], edge[2]]).chain(dots.iter().flatten().map(|dot| dot[1])),
        );
        if is_scale {
            figure.layers.extend([Layer::Band(pen.faded(0.2), band), Layer::Line(pen, means.clone())]);
        } else {
            figure.layers.push(Layer::Boxes(
                pen.faded(0.2),
                band.iter().map(|&[x, low, high]| [x - 0.15, low, x + 0.15, high]).collect(),
            ));
        }
        let [whole, early] = dots;
        let (dot, early_dot) = (pen.faded(0.4).width(2.5), Pen::new(Tone::Red).faded(0.7).width(2.5));
        figure.layers.extend([
            Layer::Dots(dot, whole),
            Layer::Dots(early_dot, early),
            Layer::Dots(pen.width(4.5), means),
        ]);
        figure.key(grid.factors.get(1).map_or("mean", |plans| &plans.levels[series].name), pen);
    }
    figure.key("95% interval", Pen::new(SERIES_TONES[0]).faded(0.2).width(8.0));
    figure.key("one trial", Pen::new(SERIES_TONES[0]).faded(0.4).width(0.0));
    if figure
        .layers
        .iter()
        .any(|layer| matches!(layer, Layer::Dots(pen, dots) if pen.tone == Tone::Red && !dots.is_empty()))
    {
        figure.key("ended early", Pen::new(Tone::Red).width(0.0));
    }
    let model = &batch.conditions[0].model;
    let unit = model.metric(key).map_or("ticks", |metric| &model.metrics[metric].unit);
    figure.y =
        Axis::covering(if unit.is_empty() { label.into() } else { format!("{label} ({unit})") }, heights);
    figure
}

fn heat_map(grid: &Grid, batch: &Batch, label: &str, summaries: &[Option<Summary>]) -> Figure {
    let mut figure = Figure::new("", slots(grid, 0), slots(grid, 1));
    let means = || summaries.iter().flatten().map(|summary| summary.mean);
    let (Some(low), Some(high)) = (means().reduce(f64::min), means().reduce(f64::max)) else { return figure };
    // Pale enough throughout for the numbers on top to be read.
    let shade = |mean: f64| {
        Pen::new(Tone::Blue).faded(0.06 + if high > low { 0.56 * (mean - low) / (high - low) } else { 0.0 })
    };
    for (condition, summary) in summaries.iter().enumerate() {
        let (x, y) = ((condition / grid.stride()) as f64, (condition % grid.stride()) as f64);
        let Some(Summary { mean, .. }) = *summary else { continue };
        figure.layers.push(Layer::Boxes(shade(mean), vec![[x - 0.49, y - 0.49, x + 0.49, y + 0.49]]));
        figure.layers.extend((grid.stride() <= 20).then(|| Layer::Label {
            at: [x, y],
            room: 1.0,
            text: for_people(mean),
        }));
        figure.spots.push(([x, y], Spot { condition, seed: batch.first_seed }));
    }
    figure.key(format!("mean {}: {}", label.to_lowercase(), for_people(low)), shade(low).width(8.0));
    for mean in [(low + high) / 2.0, high] {
        figure.key(for_people(mean), shade(mean).width(8.0));
    }
    figure
}
