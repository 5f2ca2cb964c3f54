//! A live run's plots, built from what its world declares.

use super::Live;
use crate::figure::{Axis, Figure, Layer, Pen};
use crate::table::{Cell, Table};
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

impl Live {
    /// The plot called `key`, over the same plot of a `pinned` run.
    pub fn figure(&self, key: &str, pinned: Option<&Live>) -> Option<Figure> {
        if key == ETHOGRAM {
            return Some(self.ethogram());
        }
        let plot = self.model().about.plots.iter().find(|plot| plot.key == key)?;
        Some(match plot.shape {
            Shape::Series(guides) => self.over_time(plot, guides(&self.setup().scenario.settings), pinned),
            Shape::Crowd => self.crowd(plot),
            Shape::Curves(x) => self.curves(plot, x),
        })
    }

    fn series_of(&self, plot: &Plot) -> impl Iterator<Item = (usize, &'static MetricInfo, &Series)> {
        let all =
            self.past.series.iter().map(|(metric, series)| (*metric, &self.model().metrics[*metric], series));
        all.filter(|(_, info, _)| plot.metrics.contains(&info.key))
    }

    fn over_time(&self, plot: &Plot, guides: Vec<Guide>, pinned: Option<&Live>) -> Figure {
        let mut figure =
            Figure { title: plot.title.into(), table: self.series_table(Some(plot)), ..Figure::default() };
        let is_few = self.simulation().creatures().nth(MOST_OWN_LINES).is_none()
            && self.focus.id.is_none()
            && pinned.is_none();
        let faint: Vec<u32> = self.simulation().creatures().map(|it| it.id).take_while(|_| is_few).collect();
        let mut reach = self.frontier();
        if let Some(pinned) = pinned {
            reach = reach.max(pinned.frontier());
            for (_, info, series) in pinned.series_of(plot) {
                figure.layers.extend(lines(pen_of(info).faded(0.3).width(4.0), means(series)));
            }
        }
        for (metric, info, series) in self.series_of(plot) {
            let pen = pen_of(info);
            figure
                .layers
                .extend(faint.iter().flat_map(|&id| self.own_line(metric, id, pen.faded(0.22).width(1.0))));
            let spread =
                series.buckets().filter_map(|(tick, bucket)| bucket.map(|it| [tick, it.min, it.max]));
            figure.layers.push(Layer::Band(pen.faded(0.2), spread.collect()));
            let own =
                self.focus.id.map_or(vec![], |id| self.own_line(metric, id, pen.width(1.0).dashed(false)));
            figure
                .layers
                .extend(lines(if own.is_empty() { pen } else { pen.faded(0.4).width(3.0) }, means(series)));
            figure.layers.extend(own);
            figure.key(info.label, pen);
        }
        if let Some(id) = self.focus.id.filter(|&id| {
            self.series_of(plot).any(|(metric, ..)| self.simulation().own(metric, id).is_some())
        }) {
            figure.key(format!("thin: {}", self.name_of(id)), Pen::new(Tone::Ink).width(1.0));
        }
        if pinned.is_some() {
            figure.key("pale: A", Pen::new(Tone::Ink).faded(0.3).width(4.0));
        }
        let heights = figure.layers.iter().flat_map(|layer| match layer {
            Layer::Line(_, points) => points.iter().map(|point| point[1]).collect(),
            Layer::Band(_, edges) => edges.iter().flat_map(|edge| [edge[1], edge[2]]).collect(),
            _ => vec![],
        });
        figure.y = Axis::covering(
            plot.axis,
            heights.chain(guides.iter().map(|guide| guide.value)).collect::<Vec<_>>(),
        );
        figure.x = Axis::new("tick", [0.0, horizon(reach, self.setup().scenario.settings.ticks())]);
        figure.layers.extend(guides.into_iter().map(Layer::Threshold));
        self.mark_moments(&mut figure);
        figure
    }

    /// One creature's part in a mean, as the checkpoints remember it. Empty if it never had one.
    fn own_line(&self, metric: usize, id: u32, pen: Pen) -> Vec<Layer> {
        let states =
            self.past.checkpoints.all().iter().chain((self.tick() == self.frontier()).then_some(&self.now));
        let points: Vec<_> =
            states.filter_map(|it| Some([it.tick().into(), it.simulation.own(metric, id)?])).collect();
        if points.is_empty() { vec![] } else { vec![Layer::Line(pen, points)] }
    }

    /// Each edit, and the current tick when it lies in the past.
    fn mark_moments(&self, figure: &mut Figure) {
        let [start, end] = figure.x.range;
        let edits = self.versions.all()[1..].iter().map(|version| f64::from(version.tick));
        let pen = Pen::new(Tone::Ink).faded(0.55).width(1.0).dashed(true);
        let marks: Vec<Layer> =
            edits.filter(|tick| (start..=end).contains(tick)).map(|tick| Layer::Moment(pen, tick)).collect();
        if !marks.is_empty() {
            figure.key("edit", pen);
        }
        figure.layers.extend(marks);
        if self.tick() < self.frontier() {
            figure.layers.push(Layer::Moment(Pen::new(Tone::Ink).width(1.5), self.tick().into()));
        }
    }

    fn ethogram(&self) -> Figure {
        let mut drives: Vec<(String, Tone)> = Vec::new();
        for (plan, tones) in self.setup().plans.iter().zip(&self.tones) {
            for (drive, &tone) in plan.outline.entries_of(0).iter().zip(tones) {
                if drives.iter().all(|(_, known)| *known != tone) {
                    drives.push((drive.label.clone(), tone));
                }
            }
        }
        let mut figure = self.past.ethogram.figure(self.model(), self.tick(), self.frontier(), &drives);
        self.mark_moments(&mut figure);
        figure
    }

    /// The report's live panel: a thin bar for each creature, and the mean as a dashed line and a number.
    fn crowd(&self, plot: &Plot) -> Figure {
        let model = self.model();
        let metrics: Vec<usize> = plot.metrics.iter().rev().filter_map(|key| model.metric(key)).collect();
        let rows: Vec<Vec<f64>> = metrics.iter().map(|&metric| self.simulation().each(metric)).collect();
        let has_bars = rows.iter().all(|values| values.len() <= MOST_BARS);
        let x = match has_bars {
            true => Axis {
                names: vec![(0.5, String::new())],
                ..Axis::new(format!("each creature's {}, 0 to 1, oldest first", plot.axis), [0.0, 1.0])
            },
            false => Axis::new(format!("histogram of {}", plot.axis), [0.0, 1.0]),
        };
        let mut figure = Figure::new(
            plot.title,
            x,
            Axis::slots("", metrics.iter().map(|&it| model.metrics[it].label.into())),
        );
        figure.table = Table::new(["row", "creatures", "mean", "min", "max"]);
        for ((&metric, values), row) in metrics.iter().zip(&rows).zip((0..).map(f64::from)) {
            let (info, mean) = (&model.metrics[metric], self.simulation().metric(metric));
            let height = |share: f64| row - 0.44 + 0.88 * share;
            let shares = if has_bars { values.clone() } else { histogram(values) };
            let slot = 1.0 / shares.len() as f64;
            let bars = (0..)
                .map(f64::from)
                .zip(shares)
                .map(|(i, share)| [i * slot, height(0.0), (i + 0.7) * slot, height(share)]);
            figure.layers.push(Layer::Boxes(
                Pen::new(Tone::Grey).faded(0.1),
                vec![[0.0, height(0.0), 1.0, height(1.0)]],
            ));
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
                [info.label.into(), values.len().into(), mean.into()].into_iter().chain(extremes).collect(),
            );
        }
        figure.key("mean", Pen::new(Tone::Ink).width(1.0).dashed(true));
        figure
    }

    fn curves(&self, plot: &Plot, x: &str) -> Figure {
        let mut figure = Figure::new(plot.title, Axis::new(x, [0.0, 1.0]), Axis::new(plot.axis, [0.0, 1.0]));
        figure.table = Table::new(["curve", x, plot.axis]);
        for curve in self.simulation().curves() {
            let pen = Pen::new(curve.tone).dashed(curve.dashed);
            curve
                .points
                .iter()
                .for_each(|&[x, y]| figure.table.push([curve.label.as_str().into(), x.into(), y.into()]));
            figure
                .layers
                .extend([Layer::Line(pen, curve.points), Layer::Dots(pen.width(3.5), vec![curve.now])]);
            figure.key(curve.label, pen);
        }
        figure
    }

    /// A row for each bucket, with its mean, for one plot or for all.
    pub fn series_table(&self, plot: Option<&Plot>) -> Table {
        let key = |metric: usize| self.model().metrics[metric].key;
        let series: Vec<_> = self
            .past
            .series
            .iter()
            .filter(|(it, _)| plot.is_none_or(|plot| plot.metrics.contains(&key(*it))))
            .collect();
        let mut table = Table::new(["tick"].into_iter().chain(series.iter().map(|(metric, _)| key(*metric))));
        table.rows = series
            .iter()
            .take(1)
            .flat_map(|(_, it)| it.buckets())
            .map(|(tick, _)| vec![tick.into()])
            .collect();
        for (_, series) in series {
            table
                .rows
                .iter_mut()
                .zip(series.buckets())
                .for_each(|(row, (_, bucket))| row.push(bucket.map(|it| it.mean()).into()));
        }
        table
    }

    /// Puts the seed and every setting in columns. Where the first column is a tick, they are as they were then.
    pub fn with_settings(&self, mut table: Table) -> Table {
        let is_ever_set = |key: &String| {
            self.versions.all().iter().any(|it| !it.setup.scenario.settings.text(key).is_empty())
        };
        let keys: Vec<String> =
            self.setup().scenario.settings.keys().map(|(key, _)| key).filter(is_ever_set).collect();
        let is_over_time = table.columns.first().is_some_and(|column| column == "tick");
        for row in &mut table.rows {
            let tick = if let (true, Cell::Number(tick)) = (is_over_time, &row[0]) {
                *tick as u32
            } else {
                self.tick()
            };
            let scenario = &self.versions.at(tick).setup.scenario;
            row.push(f64::from(scenario.seed).into());
            row.extend(keys.iter().map(|key| Cell::value(&scenario.settings.text(key))));
        }
        table.columns.push("seed".into());
        table.columns.extend(keys.iter().map(|key| crate::experiment::setting_column(self.model(), key)));
        table
    }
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
