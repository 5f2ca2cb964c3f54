//! A sweep's plot: means with their intervals and the trials as dots, or a heat map for two settings.

use crate::factor::{Grid, Kind};
use crate::mishaps::{self, Mishaps};
use crate::stats::Summary;
use crate::{Batch, ReportOptions};
use report::figure::{Axis, Figure, Layer, Pen, Spot};
use report::number::for_people;
use report::table::Cell;
use sim::view::Tone;
use std::collections::BTreeMap;

/// More would only be a smear, and slow to draw.
const MOST_DOTS: usize = 1500;
const SERIES_TONES: [Tone; 6] = [Tone::Blue, Tone::Amber, Tone::Green, Tone::Pink, Tone::Violet, Tone::Ink];

/// One metric over a sweep's conditions.
pub struct Results<'a> {
    pub key: &'a str,
    pub label: String,
    pub summaries: Vec<Option<Summary>>,
    pub mishaps: Vec<Mishaps>,
}

pub fn draw(grid: &Grid, batch: &Batch, results: &Results, analysis: &ReportOptions) -> Option<Figure> {
    let mut figure = match grid.factors.len() {
        0 => return None,
        2 if grid.plans().is_none() => heat_map(grid, batch, results),
        _ => lines(grid, batch, results, analysis),
    };
    figure.table = grid.labels();
    figure.title = format!("{} by {}", results.label, figure.table.columns.join(" and "));
    let mut add = |name: &str, cell: &dyn Fn(&Summary) -> Cell| {
        figure
            .table
            .add_column(name, results.summaries.iter().map(|it| it.as_ref().map_or(Cell::Empty, cell)));
    };
    add("mean", &|it| it.mean.into());
    add(&format!("ci{}", analysis.confidence), &|it| it.margin(analysis.level()).into());
    add("trials", &|it| it.count.into());
    figure.table.add_column("mishaps", results.mishaps.iter().map(|it| it.account.join(" and ").into()));
    figure.table.add_column("metric", results.summaries.iter().map(|_| results.key.into()));
    // The cells of a heat map open trials too, but draw none.
    let mut dots = BTreeMap::<u32, Vec<Cell>>::new();
    for ([_, value], spot) in figure.spots.iter().filter(|_| figure.y.names.is_empty()) {
        dots.entry(spot.seed).or_insert_with(|| vec![Cell::Empty; grid.size()])[spot.condition] =
            (*value).into();
    }
    dots.into_iter().for_each(|(seed, cells)| figure.table.add_column(format!("trial_{seed}"), cells));
    Some(figure)
}

fn mishap_name(batch: &Batch) -> &'static str {
    if batch.conditions[0].model.about.mortality.is_some() { "with deaths" } else { "ended early" }
}

/// The colour that a metric has in the world and its plots. Orange marks mishaps here.
fn tone_of(key: &str, batch: &Batch) -> Tone {
    batch.metric(key).map(|metric| metric.tone).filter(|&it| it != Tone::Orange).unwrap_or(Tone::Grey)
}

fn slots(grid: &Grid, factor: usize) -> Axis {
    Axis::slots(&grid.factors[factor].key, grid.factors[factor].levels.iter().map(|level| level.name.clone()))
}

/// One line, or one for each plan.
fn lines(grid: &Grid, batch: &Batch, results: &Results, analysis: &ReportOptions) -> Figure {
    let (Results { key, label, summaries, .. }, model) = (results, &batch.conditions[0].model);
    // The setting goes along the axis, whichever is tested.
    let along = usize::from(grid.factors.len() == 2 && grid.plans() == Some(0));
    let (factor, plans) = (&grid.factors[along], grid.factors.get(1 - along));
    let line_count = plans.map_or(1, |plans| plans.levels.len());
    let tone = if line_count > 1 { Tone::Ink } else { tone_of(key, batch) };
    let is_scale = factor.kind == Kind::Scale && factor.levels.len() > 1;
    let place =
        |level: usize| factor.levels[level].name.parse().ok().filter(|_| is_scale).unwrap_or(level as f64);
    let mut levels: Vec<usize> = (0..factor.levels.len()).collect();
    levels.sort_by(|&a, &b| place(a).total_cmp(&place(b)));
    let (low, high) = (place(levels[0]), place(levels[levels.len() - 1]));
    let x = if is_scale {
        Axis::new(&factor.key, [low - (high - low) * 0.04, high + (high - low) * 0.04])
    } else {
        slots(grid, along)
    };
    let spread = (x.range[1] - x.range[0]) * 0.012;
    let mut figure = Figure::new("", x, Axis::default());
    let mut heights = Vec::new();
    // Boxes stand side by side within their slot.
    let room = 0.6 / line_count.max(2) as f64;
    for series in 0..line_count {
        let shift = if is_scale { 0.0 } else { room * (series as f64 - (line_count - 1) as f64 / 2.0) };
        let pen = Pen::new(if line_count > 1 { SERIES_TONES[series % SERIES_TONES.len()] } else { tone })
            .dashed(series % 2 == 1);
        let (mut means, mut band, mut dots) = (vec![], vec![], [vec![], vec![]]);
        for &level in &levels {
            let [first, second] = if along == 0 { [level, series] } else { [series, level] };
            let (condition, x) = (first * grid.stride() + second, place(level) + shift);
            let Some(summary) = summaries[condition] else { continue };
            let margin = summary.margin(analysis.level()).unwrap_or(0.0);
            means.push([x, summary.mean]);
            band.push([x, summary.mean - margin, summary.mean + margin]);
            for (order, trial) in
                batch.trials_of(condition).take((MOST_DOTS / summaries.len()).max(1)).enumerate()
            {
                // Golden-ratio steps spread the dots evenly, whatever their number.
                let dot = trial
                    .last(key)
                    .map(|y| [x + spread * (2.0 * (order as f64 * 0.618 + 0.5).fract() - 1.0), y]);
                dots[usize::from(mishaps::befell(&trial, model))].extend(dot);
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
                band.iter().map(|&[x, low, high]| [x - room / 2.0, low, x + room / 2.0, high]).collect(),
            ));
        }
        let [whole, early] = dots;
        let (dot, early_dot) = (pen.faded(0.4).width(2.5), Pen::new(Tone::Orange).faded(0.7).width(2.5));
        figure.layers.extend([
            Layer::Dots(dot, whole),
            Layer::Dots(early_dot, early),
            Layer::Dots(pen.width(4.5), means),
        ]);
        figure.key(plans.map_or("mean", |plans| &plans.levels[series].name), pen);
    }
    figure.key(analysis.interval_name(), Pen::new(tone).faded(0.2).width(8.0));
    figure.key("one trial", Pen::new(tone).faded(0.4).width(0.0));
    if figure
        .layers
        .iter()
        .any(|layer| matches!(layer, Layer::Dots(pen, dots) if pen.tone == Tone::Orange && !dots.is_empty()))
    {
        figure.key(mishap_name(batch), Pen::new(Tone::Orange).width(0.0));
    }
    let unit = batch.metric(key).map_or("ticks", |metric| &metric.unit);
    figure.y =
        Axis::covering(if unit.is_empty() { label.clone() } else { format!("{label} ({unit})") }, heights);
    figure
}

fn heat_map(grid: &Grid, batch: &Batch, Results { key, label, summaries, mishaps }: &Results) -> Figure {
    let mut marks = vec![];
    let mut figure = Figure::new("", slots(grid, 0), slots(grid, 1));
    let means = || summaries.iter().flatten().map(|summary| summary.mean);
    let (Some(low), Some(high)) = (means().reduce(f64::min), means().reduce(f64::max)) else { return figure };
    // Pale enough throughout for the numbers on top to be read.
    let shade = |mean: f64| {
        Pen::new(tone_of(key, batch))
            .faded(0.06 + if high > low { 0.56 * (mean - low) / (high - low) } else { 0.0 })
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
        marks.extend((mishaps[condition].share > 0.0).then_some([x + 0.4, y + 0.3]));
        figure.spots.push(([x, y], Spot { condition, seed: batch.first_seed }));
    }
    figure.key(format!("mean {}: {}", label.to_lowercase(), for_people(low)), shade(low).width(8.0));
    for mean in [(low + high) / 2.0, high] {
        figure.key(for_people(mean), shade(mean).width(8.0));
    }
    if !marks.is_empty() {
        figure.key(mishap_name(batch), Pen::new(Tone::Orange).width(0.0));
    }
    figure.layers.push(Layer::Dots(Pen::new(Tone::Orange).width(3.0), marks));
    figure
}
