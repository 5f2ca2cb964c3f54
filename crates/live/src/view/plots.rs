//! A live run's plots, built from what its world declares.

use crate::activity;
use crate::live::Live;
use crate::timeline::Timeline;
use report::figure::{Axis, Figure, Layer, Pen};
use report::table::{Cell, Table, setting_column};
use sim::Series;
use sim::declare::{MetricInfo, Plot, Shape};
use sim::view::{Guide, Tone};

/// The key of the one plot that every world has.
pub const ETHOGRAM: &str = "ethogram";
/// Up to this many creatures each get a faint line of their own.
const MOST_OWN_LINES: usize = 8;
/// Beyond this many creatures, bars give way to a histogram.
const MOST_BARS: usize = 250;
const BINS: usize = 40;

fn pen_of(metric: &MetricInfo) -> Pen {
    Pen::new(metric.tone).dashed(metric.dashed)
}

/// A line breaks where there is no value.
fn lines(pen: Pen, points: impl Iterator<Item = Option<[f64; 2]>>) -> Vec<Layer> {
    let points: Vec<_> = points.collect();
    points
        .split(Option::is_none)
        .map(|run| Layer::Line(pen, run.iter().flatten().copied().collect()))
        .collect()
}

fn means(series: &Series) -> impl Iterator<Item = Option<[f64; 2]>> {
    series.buckets().map(|(tick, bucket)| bucket.map(|bucket| [tick, bucket.mean()]))
}

/// The plot called `key`, over the same plot of a `pinned` run.
pub fn figure(live: &Live, key: &str, pinned: Option<&Live>) -> Option<Figure> {
    let (timeline, pinned) = (live.timeline(), pinned.map(Live::timeline));
    if key == ETHOGRAM {
        return Some(ethogram(timeline));
    }
    let plot = timeline.model().about.plots.iter().find(|plot| plot.key == key)?;
    Some(match &plot.shape {
        Shape::Series(guides) => over_time(live, plot, guides(&timeline.setup().scenario.settings), pinned),
        Shape::Crowd => crowd(timeline, plot),
        Shape::Curves(x) => curves(timeline, plot, x),
    })
}

fn series_of<'a>(
    timeline: &'a Timeline,
    plot: &'a Plot,
) -> impl Iterator<Item = (usize, &'a MetricInfo, &'a Series)> {
    let all = timeline
        .past()
        .series
        .iter()
        .map(|(metric, series)| (*metric, &timeline.model().metrics[*metric], series));
    all.filter(|(_, info, _)| plot.metrics.iter().any(|key| *key == info.key))
}

fn over_time(live: &Live, plot: &Plot, guides: Vec<Guide>, pinned: Option<&Timeline>) -> Figure {
    let timeline = live.timeline();
    let mut figure = Figure {
        title: plot.title.clone(),
        table: series_table(timeline, Some(plot)),
        is_series: true,
        ..Figure::default()
    };
    let is_few = timeline.simulation().creatures().nth(MOST_OWN_LINES).is_none()
        && live.selected().is_none()
        && pinned.is_none();
    let faint: Vec<u32> = timeline.simulation().creatures().map(|it| it.id).take_while(|_| is_few).collect();
    let mut reach = timeline.frontier();
    if let Some(pinned) = pinned {
        reach = reach.max(pinned.frontier());
        for (_, info, series) in series_of(pinned, plot) {
            figure.layers.extend(lines(pen_of(info).faded(0.3).width(4.0), means(series)));
        }
    }
    for (metric, info, series) in series_of(timeline, plot) {
        let pen = pen_of(info);
        figure
            .layers
            .extend(faint.iter().flat_map(|&id| own_line(timeline, metric, id, pen.faded(0.22).width(1.0))));
        let spread = series.buckets().filter_map(|(tick, bucket)| bucket.map(|it| [tick, it.min, it.max]));
        figure.layers.push(Layer::Band(pen.faded(0.2), spread.collect()));
        let own =
            live.selected().map_or(vec![], |id| own_line(timeline, metric, id, pen.width(1.0).dashed(false)));
        figure
            .layers
            .extend(lines(if own.is_empty() { pen } else { pen.faded(0.4).width(3.0) }, means(series)));
        figure.layers.extend(own);
        figure.key(info.label.as_ref(), pen);
    }
    if let Some(id) = live.selected().filter(|&id| {
        series_of(timeline, plot).any(|(metric, ..)| timeline.simulation().own(metric, id).is_some())
    }) {
        figure.key(format!("thin: {}", timeline.name_of(id)), Pen::new(Tone::Ink).width(1.0));
    }
    if pinned.is_some() {
        figure.key("pale: A", Pen::new(Tone::Ink).faded(0.3).width(4.0));
    }
    let heights = figure.layers.iter().flat_map(|layer| match layer {
        Layer::Line(_, points) => points.iter().map(|point| point[1]).collect(),
        Layer::Band(_, edges) => edges.iter().flat_map(|edge| [edge[1], edge[2]]).collect(),
        _ => vec![],
    });
    figure.y =
        Axis::covering(&plot.axis, heights.chain(guides.iter().map(|guide| guide.value)).collect::<Vec<_>>());
    figure.x = Axis::time([0.0, horizon(reach, timeline.setup().scenario.settings.ticks())]);
    figure.layers.extend(guides.into_iter().map(Layer::Threshold));
    mark_moments(timeline, &mut figure);
    figure
}

/// One creature's part in a mean, as the checkpoints remember it. Empty if it never had one.
fn own_line(timeline: &Timeline, metric: usize, id: u32, pen: Pen) -> Vec<Layer> {
    let states = timeline
        .past()
        .checkpoints
        .all()
        .iter()
        .chain((timeline.tick() == timeline.frontier()).then_some(timeline.now()));
    let points: Vec<_> =
        states.filter_map(|it| Some([it.tick().into(), it.simulation.own(metric, id)?])).collect();
    if points.is_empty() { vec![] } else { vec![Layer::Line(pen, points)] }
}

/// Each edit, and the current tick when it lies in the past.
fn mark_moments(timeline: &Timeline, figure: &mut Figure) {
    let [start, end] = figure.x.range;
    let edits = timeline.replay().stretches()[1..].iter().map(|stretch| f64::from(stretch.tick));
    let pen = Pen::new(Tone::Ink).faded(0.55).width(1.0).dashed(true);
    let marks: Vec<Layer> =
        edits.filter(|tick| (start..=end).contains(tick)).map(|tick| Layer::Moment(pen, tick)).collect();
    if !marks.is_empty() {
        figure.key("edit", pen);
    }
    figure.layers.extend(marks);
    if timeline.tick() < timeline.frontier() {
        figure.layers.push(Layer::Moment(Pen::new(Tone::Ink).width(1.5), timeline.tick().into()));
    }
}

fn ethogram(timeline: &Timeline) -> Figure {
    let mut drives: Vec<(String, Tone)> = Vec::new();
    for plan in &timeline.setup().plans {
        for (drive, tone) in plan.outline.entries_of(0).iter().zip(activity::tones(plan, timeline.model())) {
            if drives.iter().all(|(_, known)| *known != tone) {
                drives.push((drive.label.clone(), tone));
            }
        }
    }
    let mut figure =
        timeline.past().ethogram.figure(timeline.model(), timeline.tick(), timeline.frontier(), &drives);
    mark_moments(timeline, &mut figure);
    figure
}

/// The report's live panel: a thin bar for each creature, and the mean as a dashed line and a number.
fn crowd(timeline: &Timeline, plot: &Plot) -> Figure {
    let model = timeline.model();
    let metrics: Vec<usize> = plot.metrics.iter().rev().filter_map(|key| model.metric(key)).collect();
    let rows: Vec<Vec<f64>> = metrics.iter().map(|&metric| timeline.simulation().each(metric)).collect();
    let has_bars = rows.iter().all(|values| values.len() <= MOST_BARS);
    let x = match has_bars {
        true => Axis {
            names: vec![(0.5, String::new())],
            ..Axis::new(format!("each creature's {}, 0 to 1, oldest first", plot.axis), [0.0, 1.0])
        },
        false => Axis::new(format!("histogram of {}", plot.axis), [0.0, 1.0]),
    };
    let mut figure = Figure::new(
        &plot.title,
        x,
        Axis::slots("", metrics.iter().map(|&it| model.metrics[it].label.to_string())),
    );
    figure.table = Table::new(["row", "creatures", "mean", "min", "max"]);
    for ((&metric, values), row) in metrics.iter().zip(&rows).zip((0..).map(f64::from)) {
        let (info, mean) = (&model.metrics[metric], timeline.simulation().metric(metric));
        let height = |share: f64| row - 0.44 + 0.88 * share;
        let shares = if has_bars { values.clone() } else { histogram(values) };
        let slot = 1.0 / shares.len() as f64;
        let bars = (0..)
            .map(f64::from)
            .zip(shares)
            .map(|(i, share)| [i * slot, height(0.0), (i + 0.7) * slot, height(share)]);
        figure
            .layers
            .push(Layer::Boxes(Pen::new(Tone::Grey).faded(0.1), vec![[0.0, height(0.0), 1.0, height(1.0)]]));
        figure.layers.push(Layer::Boxes(Pen::new(info.tone).faded(0.85), bars.collect()));
        if let Some(mean) = mean {
            let line = if has_bars {
                [[0.0, height(mean)], [1.0, height(mean)]]
            } else {
                [[mean, height(0.0)], [mean, height(1.0)]]
            };
            figure.layers.push(Layer::Line(Pen::new(Tone::Ink).width(1.0).dashed(true), line.into()));
            figure.layers.push(Layer::Note(row, format!("{mean:.2}")));
        }
        let extremes = [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).into());
        figure.table.rows.insert(
            0,
            [info.label.as_ref().into(), values.len().into(), mean.into()]
                .into_iter()
                .chain(extremes)
                .collect(),
        );
    }
    figure.key("mean", Pen::new(Tone::Ink).width(1.0).dashed(true));
    figure
}

fn curves(timeline: &Timeline, plot: &Plot, x: &str) -> Figure {
    let mut figure = Figure::new(&plot.title, Axis::new(x, [0.0, 1.0]), Axis::new(&plot.axis, [0.0, 1.0]));
    figure.table = Table::new(["curve", x, &plot.axis]);
    for curve in timeline.simulation().curves() {
        let pen = Pen::new(curve.tone).dashed(curve.dashed);
        curve
            .points
            .iter()
            .for_each(|&[x, y]| figure.table.push([curve.label.as_str().into(), x.into(), y.into()]));
        figure.layers.extend([Layer::Line(pen, curve.points), Layer::Dots(pen.width(3.5), vec![curve.now])]);
        figure.key(curve.label, pen);
    }
    figure
}

/// A row for each bucket, with its mean, for one plot or for all.
pub fn series_table(timeline: &Timeline, plot: Option<&Plot>) -> Table {
    let key = |metric: usize| timeline.model().metrics[metric].key.as_ref();
    let series: Vec<_> = timeline
        .past()
        .series
        .iter()
        .filter(|(it, _)| plot.is_none_or(|plot| plot.metrics.iter().any(|wanted| wanted == key(*it))))
        .collect();
    let mut table = Table::new(["tick"].into_iter().chain(series.iter().map(|(metric, _)| key(*metric))));
    table.rows =
        series.iter().take(1).flat_map(|(_, it)| it.buckets()).map(|(tick, _)| vec![tick.into()]).collect();
    for (_, series) in series {
        table
            .rows
            .iter_mut()
            .zip(series.buckets())
            .for_each(|(row, (_, bucket))| row.push(bucket.map(|it| it.mean()).into()));
    }
    table
}

/// Puts the seed and every setting in columns. In a table over time, they are as they were at the first column.
pub fn with_settings(timeline: &Timeline, mut table: Table, is_over_time: bool) -> Table {
    let is_ever_set = |key: &String| {
        timeline.replay().stretches().iter().any(|it| !it.setup.scenario.settings.text(key).is_empty())
    };
    let keys: Vec<String> =
        timeline.setup().scenario.settings.keys().map(|(key, _)| key).filter(is_ever_set).collect();
    for row in &mut table.rows {
        let tick = if let (true, Cell::Number(tick)) = (is_over_time, &row[0]) {
            *tick as u32
        } else {
            timeline.tick()
        };
        let scenario = &timeline.replay().at(tick).setup.scenario;
        row.push(f64::from(scenario.seed).into());
        row.extend(keys.iter().map(|key| Cell::value(&scenario.settings.text(key))));
    }
    table.columns.push("seed".into());
    table.columns.extend(keys.iter().map(|key| setting_column(timeline.model(), key)));
    table
}

/// The end of the time axis. It doubles rather than creeps, so that lines hold still as they grow.
fn horizon(reach: u32, trial: u32) -> f64 {
    let mut end = if trial >= 100 { f64::from(trial) } else { 100.0 };
    while end > 5000.0 && end >= 2.0 * f64::from(reach) {
        end /= 2.0;
    }
    while end < f64::from(reach) {
        end *= 2.0;
    }
    end
}

/// The counts of values from 0 to 1, as shares of the fullest bin.
fn histogram(values: &[f64]) -> Vec<f64> {
    let mut bins = vec![0.0; BINS];
    values.iter().for_each(|value| bins[((value * BINS as f64) as usize).min(BINS - 1)] += 1.0);
    let fullest = bins.iter().copied().fold(1.0, f64::max);
    bins.iter().map(|count| count / fullest).collect()
}
