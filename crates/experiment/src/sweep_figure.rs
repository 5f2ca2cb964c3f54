//! A sweep's plots: means with their intervals and the trials as dots, or heat maps.

use crate::factor::{Factor, Kind};
use crate::layout::Layout;
use crate::mishaps::{self, Mishaps};
use crate::stats::Summary;
use crate::{Batch, Place, ReportOptions};
use report::figure::{Axis, Figure, Layer, Pen, Spot};
use report::number::for_people;
use report::table::{Cell, Table};
use sim::view::Tone;
use std::collections::BTreeMap;

/// In one figure. More would only be a smear, and slow to draw.
const MOST_DOTS: usize = 1500;

/// One metric over a sweep's conditions.
pub struct Results<'a> {
    pub key: &'a str,
    pub label: String,
    pub summaries: Vec<Option<Summary>>,
    pub mishaps: Vec<Mishaps>,
}

impl Results<'_> {
    pub fn means(&self) -> impl Iterator<Item = Option<f64>> {
        self.summaries.iter().map(|summary| summary.map(|it| it.mean))
    }

    pub fn axis_label(&self, batch: &Batch) -> String {
        match batch.metric(self.key).map_or("ticks", |metric| &metric.unit) {
            "" => self.label.clone(),
            unit => format!("{} ({unit})", self.label),
        }
    }
}

/// "Free time (`explore`)", or just "Ants".
pub fn titled(label: &str, key: &str) -> String {
    if label.eq_ignore_ascii_case(key) { label.into() } else { format!("{label} (`{key}`)") }
}

/// What is drawn as one mean: a condition, or several that are averaged.
struct Point {
    conditions: Vec<usize>,
    summary: Option<Summary>,
    /// The first few, with their seeds.
    dots: Vec<(u32, f64)>,
}

/// One for each panel. `notes` has a row for each condition, or none.
pub fn draw(
    layout: &Layout,
    batch: &Batch,
    results: &Results,
    notes: &Table,
    analysis: &ReportOptions,
) -> Vec<Figure> {
    let (grid, drawing) = (layout.grid, Drawing { layout, batch, results, analysis });
    let mut within = [Place::Axis, Place::Colours].map(|place| layout.at(place)).concat();
    within.sort();
    let most_dots = if layout.is_heat_map { 0 } else { (MOST_DOTS / grid.count(within.clone())).max(1) };
    let point = |conditions: Vec<usize>| {
        let mut dots = batch.averaged(&conditions, |trial| trial.last(results.key));
        let summary = Summary::of(&dots.iter().map(|(_, value)| *value).collect::<Vec<_>>());
        dots.truncate(most_dots);
        Point { conditions, summary, dots }
    };
    let (titles, panels): (Vec<String>, Vec<_>) =
        layout.panels().into_iter().filter(|_| !grid.factors.is_empty()).unzip();
    let points: Vec<Vec<Point>> =
        panels.iter().map(|it| grid.groups(&within, it).into_iter().map(point).collect()).collect();
    let means = || points.iter().flatten().filter_map(|point| point.summary).map(|summary| summary.mean);
    let range = [means().fold(f64::INFINITY, f64::min), means().fold(f64::NEG_INFINITY, f64::max)];
    let by = if within.is_empty() { String::new() } else { format!(" by {}", grid.keys(&within)) };
    let mut figures = vec![];
    for ((aside, panel), points) in titles.iter().zip(&panels).zip(&points) {
        let figure =
            if layout.is_heat_map { drawing.heat_map(points, range) } else { drawing.lines(panel, points) };
        figures.push(Figure {
            title: format!("{}{by}{aside}", results.label),
            table: drawing.table(points, notes),
            ..figure
        });
    }
    if !layout.is_heat_map {
        share_axis(&mut figures, |heights| Axis::covering(results.axis_label(batch), heights));
    }
    figures
}

/// Gives every panel the one vertical axis that `fit` makes of all their heights.
pub fn share_axis(figures: &mut [Figure], fit: impl FnOnce(Vec<f64>) -> Axis) {
    let heights = figures.iter().flat_map(|figure| &figure.layers).flat_map(|layer| match layer {
        Layer::Line(_, points) | Layer::Dots(_, points) => points.iter().map(|point| point[1]).collect(),
        Layer::Band(_, edges) => edges.iter().flat_map(|edge| [edge[1], edge[2]]).collect(),
        Layer::Boxes(_, boxes) => boxes.iter().flat_map(|edges| [edges[1], edges[3]]).collect(),
        _ => vec![],
    });
    let axis = fit(heights.collect());
    figures.iter_mut().for_each(|figure| figure.y = axis.clone());
}

/// The colour that a metric has in the world and its plots. Orange marks mishaps here.
pub fn tone_of(key: &str, batch: &Batch) -> Tone {
    batch.metric(key).map(|metric| metric.tone).filter(|&it| it != Tone::Orange).unwrap_or(Tone::Grey)
}

fn slots(factor: &Factor) -> Axis {
    Axis::slots(&factor.key, factor.levels.iter().map(|level| level.name.clone()))
}

/// The horizontal axis, and each level's place on it.
fn axis_of(factor: Option<&Factor>) -> (Axis, Vec<f64>) {
    let Some(factor) = factor else { return (Axis::slots("", [String::new()]), vec![0.0]) };
    if factor.kind != Kind::Scale || factor.levels.len() == 1 {
        return (slots(factor), (0..factor.levels.len()).map(|level| level as f64).collect());
    }
    let places: Vec<f64> = factor.levels.iter().filter_map(|level| level.name.parse().ok()).collect();
    let (low, high) = places.iter().fold((f64::MAX, f64::MIN), |(low, high), it| (it.min(low), it.max(high)));
    (Axis::new(&factor.key, [low - (high - low) * 0.04, high + (high - low) * 0.04]), places)
}

struct Drawing<'a> {
    layout: &'a Layout<'a>,
    batch: &'a Batch,
    results: &'a Results<'a>,
    analysis: &'a ReportOptions,
}

impl Drawing<'_> {
    fn table(&self, points: &[Point], notes: &Table) -> Table {
        let (grid, averaged) = (self.layout.grid, self.layout.at(Place::Averaged));
        let mut table = Table { columns: vec![], rows: vec![vec![]; points.len()] };
        let mut add =
            |name: &str, cell: &dyn Fn(&Point) -> Cell| table.add_column(name, points.iter().map(cell));
        for (index, factor) in grid.factors.iter().enumerate().filter(|(index, _)| !averaged.contains(index))
        {
            add(&factor.key, &|point| factor.cell(grid.level(point.conditions[0], index)));
        }
        add("mean", &|point| point.summary.map(|it| it.mean).into());
        let interval = format!("ci{}", self.analysis.confidence);
        add(&interval, &|point| point.summary.and_then(|it| it.margin(self.analysis.level())).into());
        add("trials", &|point| point.summary.map_or(Cell::Empty, |it| it.count.into()));
        add("mishaps", &|point| self.mishaps(point).into());
        add("metric", &|_| self.results.key.into());
        let mut dots = BTreeMap::<u32, Vec<Cell>>::new();
        for (row, point) in points.iter().enumerate() {
            for &(seed, value) in &point.dots {
                dots.entry(seed).or_insert_with(|| vec![Cell::Empty; points.len()])[row] = value.into();
            }
        }
        dots.into_iter().for_each(|(seed, cells)| table.add_column(format!("trial_{seed}"), cells));
        for (column, name) in notes.columns.iter().enumerate() {
            table
                .add_column(name, points.iter().map(|point| notes.rows[point.conditions[0]][column].clone()));
        }
        table
    }

    fn mishaps(&self, Point { conditions, .. }: &Point) -> String {
        let unlucky = conditions.iter().filter(|&&it| !self.results.mishaps[it].account.is_empty()).count();
        match conditions[..] {
            [only] => self.results.mishaps[only].account.join(" and "),
            _ if unlucky == 0 => String::new(),
            _ => format!("in {unlucky} of {} conditions", conditions.len()),
        }
    }

    fn key_mishaps(&self, figure: &mut Figure) {
        let name = if self.batch.conditions[0].model.about.mortality.is_some() {
            "with deaths"
        } else {
            "ended early"
        };
        figure.key(name, Pen::new(Tone::Orange).width(0.0));
    }

    fn lines(&self, panel: &[usize], points: &[Point]) -> Figure {
        let &Self { layout, batch, analysis, .. } = self;
        let along = layout.at(Place::Axis).first().copied();
        let (x, places) = axis_of(along.map(|factor| &layout.grid.factors[factor]));
        let (is_scale, spread) = (x.names.is_empty(), (x.range[1] - x.range[0]) * 0.012);
        let place =
            |point: &Point| places[along.map_or(0, |factor| layout.grid.index(point.conditions[0], factor))];
        let (lines, mut figure) =
            (layout.lines(panel, tone_of(self.results.key, batch)), Figure::new("", x, Axis::default()));
        // Boxes stand side by side within their slot.
        let (room, mut has_mishaps) = (0.6 / lines.len().max(2) as f64, false);
        for (index, (name, pen, conditions)) in lines.iter().enumerate() {
            let shift = if is_scale { 0.0 } else { room * (index as f64 - (lines.len() - 1) as f64 / 2.0) };
            let mut own: Vec<&Point> =
                points.iter().filter(|it| conditions.binary_search(&it.conditions[0]).is_ok()).collect();
            own.sort_by(|a, b| place(a).total_cmp(&place(b)));
            let (mut means, mut band, mut dots) = (vec![], vec![], [vec![], vec![]]);
            for point in own {
                let (Some(summary), x) = (point.summary, place(point) + shift) else { continue };
                let margin = summary.margin(analysis.level()).unwrap_or(0.0);
                means.push([x, summary.mean]);
                band.push([x, summary.mean - margin, summary.mean + margin]);
                let model = &batch.conditions[0].model;
                let unlucky =
                    batch.averaged(&point.conditions, |trial| Some(mishaps::befell(trial, model).into()));
                let unlucky: BTreeMap<u32, f64> = unlucky.into_iter().collect();
                for (order, &(seed, y)) in point.dots.iter().enumerate() {
                    // Golden-ratio steps spread the dots evenly, whatever their number.
                    let dot = [x + spread * (2.0 * (order as f64 * 0.618 + 0.5).fract() - 1.0), y];
                    dots[usize::from(unlucky[&seed] > 0.0)].push(dot);
                    // An average of several trials is none that could be watched.
                    if let [condition] = point.conditions[..] {
                        figure.spots.push((dot, Spot { condition, seed }));
                    }
                }
            }
            if is_scale {
                figure.layers.extend([Layer::Band(pen.faded(0.2), band), Layer::Line(*pen, means.clone())]);
            } else {
                let boxes = band.iter().map(|&[x, low, high]| [x - room / 2.0, low, x + room / 2.0, high]);
                figure.layers.push(Layer::Boxes(pen.faded(0.2), boxes.collect()));
            }
            let [whole, early] = dots;
            has_mishaps |= !early.is_empty();
            figure.layers.extend([
                Layer::Dots(pen.faded(0.4).width(2.5), whole),
                Layer::Dots(Pen::new(Tone::Orange).faded(0.7).width(2.5), early),
                Layer::Dots(pen.width(4.5), means),
            ]);
            figure.key(name, *pen);
        }
        let pen = Pen::new(if let [(_, pen, _)] = &lines[..] { pen.tone } else { Tone::Ink });
        figure.key(analysis.interval_name(), pen.faded(0.2).width(8.0));
        figure.key(
            if layout.at(Place::Averaged).is_empty() { "one trial" } else { "one seed" },
            pen.faded(0.4).width(0.0),
        );
        if has_mishaps {
            self.key_mishaps(&mut figure);
        }
        figure
    }

    /// Every panel's shades run from `low` to `high`.
    fn heat_map(&self, points: &[Point], [low, high]: [f64; 2]) -> Figure {
        let (grid, mut marks) = (self.layout.grid, vec![]);
        let [across, up] = [Place::Axis, Place::Colours].map(|place| self.layout.at(place)[0]);
        let mut figure = Figure::new("", slots(&grid.factors[across]), slots(&grid.factors[up]));
        if low > high {
            return figure;
        }
        // Pale enough throughout for the numbers on top to be read.
        let shade = |mean: f64| {
            Pen::new(tone_of(self.results.key, self.batch))
                .faded(0.06 + if high > low { 0.56 * (mean - low) / (high - low) } else { 0.0 })
        };
        for Point { conditions, summary, .. } in points {
            let [x, y] = [across, up].map(|factor| grid.index(conditions[0], factor) as f64);
            let Some(Summary { mean, .. }) = *summary else { continue };
            figure.layers.push(Layer::Boxes(shade(mean), vec![[x - 0.49, y - 0.49, x + 0.49, y + 0.49]]));
            if grid.count([up]) <= 20 {
                figure.layers.push(Layer::Label { at: [x, y], room: 1.0, text: for_people(mean) });
            }
            if conditions.iter().any(|&it| self.results.mishaps[it].share > 0.0) {
                marks.push([x + 0.4, y + 0.3]);
            }
            if let [condition] = conditions[..] {
                figure.spots.push(([x, y], Spot { condition, seed: self.batch.first_seed }));
            }
        }
        figure.key(
            format!("mean {}: {}", self.results.label.to_lowercase(), for_people(low)),
            shade(low).width(8.0),
        );
        for mean in [(low + high) / 2.0, high] {
            figure.key(for_people(mean), shade(mean).width(8.0));
        }
        if !marks.is_empty() {
            self.key_mishaps(&mut figure);
        }
        figure.layers.push(Layer::Dots(Pen::new(Tone::Orange).width(3.0), marks));
        figure
    }
}
