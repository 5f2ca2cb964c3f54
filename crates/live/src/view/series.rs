//! Metrics over time, against the thresholds that were in force at each tick.

use crate::pair::{Pair, Side};
use crate::timeline::Timeline;
use report::figure::{Axis, Figure, Layer, Pen, round_up};
use report::number::for_people;
use report::table::{Cell, Table};
use sim::declare::{MetricInfo, Plot};
use sim::view::{Guide, Tone};
use sim::{Bucket, Series, Settings};

/// Up to this many creatures each get a faint line of their own.
const MOST_OWN_LINES: usize = 8;

type Guides = fn(&Settings) -> Vec<Guide>;

/// A variable has none before it has run.
fn series_of<'a>(timeline: &'a Timeline, plot: &'a Plot) -> impl Iterator<Item = &'a (MetricInfo, Series)> {
    timeline.past().series.iter().filter(|(info, _)| plot.metrics.iter().any(|key| *key == info.key))
}

fn series_in<'a>(timeline: &'a Timeline, metric: &MetricInfo) -> Option<&'a Series> {
    timeline.past().series.iter().find(|(known, _)| known.key == metric.key).map(|(_, series)| series)
}

/// Each of a plot's metrics with its own pen, unless an earlier one has taken that.
fn pens<'a>(pair: &'a Pair, plot: &Plot) -> Vec<(&'a MetricInfo, Pen)> {
    let mut pens: Vec<(&MetricInfo, Pen)> = vec![];
    for info in plot.metrics.iter().filter_map(|key| pair.live.timeline().model().metric(key)) {
        let own = [info.dashed, !info.dashed].map(|dashed| Pen::new(info.tone).dashed(dashed));
        let mut choices = own.into_iter().chain(Tone::ALL.map(Pen::new));
        pens.push((info, choices.find(|pen| pens.iter().all(|(_, taken)| taken != pen)).unwrap_or(own[0])));
    }
    pens
}

/// The creatures that have lines of their own: the selected one, or all of a few.
fn individuals(pair: &Pair, side: Side) -> Vec<u32> {
    let creatures = || side.live.timeline().simulation().creatures();
    match side.live.selected() {
        Some(id) => vec![id],
        None if pair.pinned().is_none() && creatures().nth(MOST_OWN_LINES).is_none() => {
            creatures().map(|it| it.id).collect()
        }
        None => vec![],
    }
}

/// One creature's part in a mean, by tick, as the checkpoints remember it. Empty if it never had one.
fn own_values(timeline: &Timeline, metric: &MetricInfo, id: u32) -> Vec<(u32, f64)> {
    let latest = (timeline.tick() == timeline.frontier()).then_some(timeline.now());
    let states = timeline.past().checkpoints.all().iter().chain(latest);
    states.filter_map(|state| Some((state.tick(), state.simulation.own(&metric.source, id)?))).collect()
}

pub fn figure(pair: &Pair, plot: &Plot, guides: Guides) -> Figure {
    let mut figure = Figure { title: plot.title.clone(), ..Figure::default() };
    let pens = pens(pair, plot);
    pens.iter().for_each(|(info, pen)| figure.key(info.label.as_ref(), *pen));
    pair.add_keys(&mut figure);
    pair.sides().for_each(|side| add_lines(pair, side, &pens, &mut figure));
    figure.x =
        Axis::time([0.0, horizon(pair.frontier(), pair.live.timeline().setup().scenario.settings.ticks())]);
    add_thresholds(pair, guides, &mut figure);
    let heights = figure.layers.iter().flat_map(|layer| match layer {
        Layer::Line(_, points) => points.iter().map(|point| point[1]).collect(),
        Layer::Band(_, edges) => edges.iter().flat_map(|edge| [edge[1], edge[2]]).collect(),
        Layer::Threshold(guide, _) => vec![guide.value],
        _ => vec![],
    });
    figure.y = if pens.iter().any(|(info, _)| info.is_mean) {
        Axis::fitting(&plot.axis, heights)
    } else {
        Axis { is_whole: pens.iter().all(|(info, _)| info.is_whole), ..Axis::covering(&plot.axis, heights) }
    };
    figure
}

fn add_lines(pair: &Pair, side: Side, pens: &[(&MetricInfo, Pen)], figure: &mut Figure) {
    let (timeline, selected) = (side.live.timeline(), side.live.selected());
    let mut has_own_line = false;
    for &(metric, pen) in pens {
        let Some(series) = series_in(timeline, metric) else { continue };
        let own_pen = if selected.is_some() { Pen::new(pen.tone) } else { pen.faded(0.22) }.width(1.0);
        let own = individuals(pair, side).into_iter().map(|id| own_values(timeline, metric, id));
        let own: Vec<Layer> = own
            .filter(|values| !values.is_empty())
            .map(|values| {
                Layer::Line(own_pen, values.iter().map(|&(tick, value)| [tick.into(), value]).collect())
            })
            .collect();
        let gives_way = selected.is_some() && !own.is_empty();
        has_own_line |= gives_way;
        if !side.is_a() {
            let spread =
                series.buckets().filter_map(|(tick, bucket)| bucket.map(|it| [tick, it.min, it.max]));
            figure.layers.push(Layer::Band(pen.faded(0.2), spread.collect()));
        }
        let pen = side.pen(if gives_way && side.name().is_none() { pen.faded(0.4).width(3.0) } else { pen });
        // A line breaks where there is no value.
        let means: Vec<_> =
            series.buckets().map(|(tick, bucket)| bucket.map(|it| [tick, it.mean()])).collect();
        let runs = means.split(Option::is_none).filter(|run| !run.is_empty());
        figure.layers.extend(runs.map(|run| Layer::Line(pen, run.iter().flatten().copied().collect())));
        figure.layers.extend(own);
    }
    if let Some(id) = selected.filter(|_| has_own_line) {
        figure.key(side.label(&timeline.name_of(id)), Pen::new(Tone::Ink).width(1.0));
    }
}

/// Each threshold runs over the ticks in which it held. Those that still hold have a label.
fn add_thresholds(pair: &Pair, guides: Guides, figure: &mut Figure) {
    let mut held: Vec<(Guide, f64)> = vec![];
    for stretch in pair.live.timeline().replay().stretches() {
        let (now, tick) = (guides(&stretch.setup.scenario.settings), f64::from(stretch.tick));
        let since =
            |guide: &Guide| held.iter().find(|(old, _)| old.value == guide.value).map_or(tick, |it| it.1);
        let next: Vec<_> = now.iter().map(|guide| (guide.clone(), since(guide))).collect();
        for (guide, from) in held.iter().filter(|(old, _)| now.iter().all(|guide| guide.value != old.value)) {
            figure
                .layers
                .push(Layer::Line(Pen::threshold(guide), vec![[*from, guide.value], [tick, guide.value]]));
        }
        held = next;
    }
    if let Some(a) = pair.pinned_scenario() {
        let mut in_a = guides(&a.settings);
        for (guide, from) in &mut held {
            // One line serves for "trigger" and "trigger (no latch)", under the name that is true of both.
            let is_alike = |it: &Guide| {
                it.value == guide.value
                    && (it.label.contains(&guide.label) || guide.label.contains(&it.label))
            };
            match in_a.iter().position(is_alike).filter(|_| *from == 0.0) {
                Some(shared) => {
                    *guide = std::cmp::min_by_key(in_a.remove(shared), guide.clone(), |it| it.label.len())
                }
                None => guide.label.insert_str(0, "B: "),
            }
        }
        held.extend(
            in_a.into_iter().map(|guide| (Guide { label: format!("A: {}", guide.label), ..guide }, 0.0)),
        );
    }
    held.sort_by(|a, b| a.0.value.total_cmp(&b.0.value));
    figure.layers.extend(held.into_iter().map(|(guide, from)| Layer::Threshold(guide, from)));
}

/// The end of the time axis. It leaps rather than creeps, so that lines hold still as they grow.
fn horizon(reach: u32, trial: u32) -> f64 {
    let end = round_up(reach.max(200).into());
    if (reach.max(100)..).contains(&trial) { end.min(trial.into()) } else { end }
}

/// The value of each of a plot's lines, on each side: now, or else around an earlier tick.
pub fn legend_values(pair: &Pair, plot: &Plot, tick: Option<u32>) -> Vec<String> {
    let reading = |side: Side, metric: &MetricInfo| {
        let timeline = side.live.timeline();
        let value = match tick {
            None => timeline.simulation().metric(&metric.source)?,
            Some(tick) => series_in(timeline, metric)
                .and_then(|it| it.buckets().nth((tick / it.width()) as usize))?
                .1?
                .mean(),
        };
        Some(match value.abs() {
            size if metric.is_whole || size >= 10.0 || metric.is_tally && size.fract() == 0.0 => {
                for_people(value.round())
            }
            size if size > 0.0 && size < 0.005 => for_people(value),
            _ => format!("{value:.2}").replace('-', "−"),
        })
    };
    let lines = pens(pair, plot).into_iter().map(|(metric, _)| metric);
    let of_line =
        |line| pair.sides().map(|side| reading(side, line).unwrap_or("–".into())).collect::<Vec<_>>();
    lines.map(|line| of_line(line).join(" | ")).collect()
}

/// The ticks in a row of a table. Both sides use the longer one's, so that their rows match.
fn row_width(pair: &Pair) -> u32 {
    let widths =
        pair.sides().flat_map(|side| &side.live.timeline().past().series).map(|(_, series)| series.width());
    widths.max().unwrap_or(1)
}

/// A row for each bucket, with its means and all else that the plot draws.
pub fn table(pair: &Pair, side: Side, plot: &Plot) -> Table {
    let (timeline, width) = (side.live.timeline(), row_width(pair));
    let all: Vec<_> = series_of(timeline, plot).map(|(info, it)| (info, it.widened(width))).collect();
    let mut table = Table::new(["tick"]);
    table.rows = all
        .iter()
        .take(1)
        .flat_map(|(.., it)| it.buckets())
        .map(|(tick, _)| vec![Cell::Exact(tick)])
        .collect();
    let mut add = |suffix: &str, read: fn(&Bucket) -> f64| {
        for (info, series) in &all {
            table.add_column(
                format!("{}{suffix}", info.key),
                series.buckets().map(|(_, it)| it.map(read).into()),
            );
        }
    };
    add("", Bucket::mean);
    if width > 1 {
        add("_min", |bucket| bucket.min);
        add("_max", |bucket| bucket.max);
    }
    // A creature's own values are exact, at one tick of the row.
    let mut sampled = vec![Cell::Empty; table.rows.len()];
    for id in individuals(pair, side) {
        for (info, _) in &all {
            let mut cells = vec![Cell::Empty; sampled.len()];
            let mut values = own_values(timeline, info, id);
            values.dedup_by_key(|(tick, _)| *tick / width);
            for &(tick, value) in &values {
                let row = (tick / width) as usize;
                (cells[row], sampled[row]) = (value.into(), tick.into());
            }
            if !values.is_empty() {
                table.add_column(
                    format!("{}_{}", info.key, timeline.name_of(id).to_lowercase().replace(' ', "_")),
                    cells,
                );
            }
        }
    }
    if width > 1 && sampled.iter().any(|tick| *tick != Cell::Empty) {
        table.add_column("own_values_at_tick", sampled);
    }
    table
}
