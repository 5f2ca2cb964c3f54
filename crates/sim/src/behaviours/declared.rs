//! The settings, metrics and plots that behaviours declare. Their keys are `SPECIES.own.NAME`, and a setting's is in
//! lower case, as every key of a link is.

use crate::declare::{About, MetricInfo, Plot, Shape, Source};
use crate::settings::Setting;
use crate::view::Tone;
use script::outline::{self, Outline, Plotted};

/// So many of a species' variables have plots that nobody asked for.
pub(crate) const MOST_PLOTTED: usize = 24;
pub(crate) const TONES: [Tone; 7] =
    [Tone::Orange, Tone::Violet, Tone::Green, Tone::Ink, Tone::Pink, Tone::Blue, Tone::Amber];

pub(crate) fn own_key(species: &str, name: &str) -> String {
    format!("{species}.own.{name}")
}

/// The key of the species whose behaviours declare a setting or a metric.
pub fn owner_of(key: &str) -> Option<&str> {
    key.split_once(".own.").map(|(species, _)| species)
}

/// A name from a text, as a label: "Sight range".
pub(crate) fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn slider(
    key: &str,
    label: &str,
    outline::Setting { help, range, is_live, .. }: &outline::Setting,
) -> Setting {
    let setting = Setting::number(&key.to_lowercase(), label, range.default, [range.min, range.max]);
    let round = libm::exp10(libm::log10((range.max - range.min).max(1e-9) / 50.0).floor());
    let step = if range.is_whole { 1.0 } else { round };
    Setting {
        is_whole: range.is_whole,
        is_live: *is_live,
        ..setting.help(help).slider(range.max, step).main()
    }
}

/// One species' behaviours.
pub(crate) struct Own<'a> {
    pub about: &'a About,
    pub species: usize,
    pub outline: &'a Outline,
}

impl Own<'_> {
    fn key(&self, name: &str) -> String {
        own_key(&self.about.species[self.species].key, name)
    }

    /// "Ants: boldness", where a world has several species.
    fn label(&self, name: &str) -> String {
        if self.about.species.len() > 1 {
            format!("{}: {name}", capitalised(&self.about.species[self.species].key))
        } else {
            name.into()
        }
    }

    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        self.outline.settings.iter().map(|it| slider(&self.key(&it.name), &self.label(&it.name), it))
    }

    pub fn metrics(&self) -> impl Iterator<Item = MetricInfo> {
        let species = self.species;
        let metric = move |key: String, name: &str, help: &'static str, tone, source: Source| MetricInfo {
            key: key.into(),
            label: self.label(name).into(),
            help: help.into(),
            unit: "".into(),
            tone,
            dashed: species % 2 == 1,
            is_tally: matches!(source, Source::Faults { .. }),
            is_mean: matches!(source, Source::Variable { .. }),
            is_whole: matches!(source, Source::Faults { .. }),
            source,
        };
        let variables =
            self.outline.members.variables.iter().filter(|it| it.is_metric()).zip(TONES.iter().cycle());
        let means = variables.map(move |(variable, &spare)| {
            // A variable that is named after a need has that need's colour.
            let dials = &self.about.species[species].kind.dials;
            let dial = dials
                .iter()
                .find(|dial| variable.name.split('_').any(|word| dial.key.split('_').next() == Some(word)));
            let source = Source::Variable { species: species as u8, name: variable.name.clone().into() };
            metric(
                self.key(&variable.name),
                &variable.name,
                "The mean over the living.",
                dial.map_or(spare, |it| it.tone),
                source,
            )
        });
        let key = format!("{}.faults", self.about.species[species].key);
        means.chain([metric(
            key,
            "faults",
            "Turns that a fault in the behaviours cut short.",
            Tone::Ink,
            Source::Faults { species: species as u8 },
        )])
    }

    /// Those that the text asks for. `metrics` are the world's.
    pub fn written_plots(&self, metrics: &[MetricInfo]) -> impl Iterator<Item = Plot> {
        self.outline.plots.iter().enumerate().map(|(number, plot)| {
            let key_of = |line: &Plotted| match *line {
                Plotted::Variable(index) => self.key(&self.outline.members.variables[index].name),
                Plotted::Metric(index) => metrics[index].key.to_string(),
            };
            let is_mean =
                |line: &Plotted| !matches!(*line, Plotted::Metric(index) if !metrics[index].is_mean);
            let axis = if plot.lines.iter().all(is_mean) { "mean" } else { "value" };
            let empty = Plot::new(&self.key(&format!("{}", number + 1)), &self.label(&plot.title), axis, &[]);
            let written =
                Plot { metrics: plot.lines.iter().map(key_of).collect(), is_written: true, ..empty };
            if plot.is_histogram { written.shaped(Shape::Histogram) } else { written }
        })
    }

    /// A line and a histogram for each variable.
    pub fn spare_plots(&self) -> impl Iterator<Item = Plot> {
        self.outline.members.variables.iter().filter(|it| it.is_metric()).take(MOST_PLOTTED).flat_map(
            |variable| {
                let (key, label) = (self.key(&variable.name), self.label(&variable.name));
                let histogram =
                    Plot::new(&format!("{key}.histogram"), &format!("{label}, histogram"), "mean", &[&key]);
                [Plot::new(&key, &label, "mean", &[&key]), histogram.shaped(Shape::Histogram)]
            },
        )
    }
}
