//! What a world's text declares, in the terms that every world uses.

use crate::behaviours::{MOST_PLOTTED, Repertoire, TONES, capitalised, slider};
use crate::declare::{About, Ending, MetricInfo, Offer, Plot, Shape, Source, Species};
use crate::looks::{Cue, Field, Glyph, Kind};
use crate::settings::Setting;
use crate::view::Tone;
use script::Analysis;
use script::outline::{Metric, Outline, Plotted};
use script::physics::{Breed, FAULT, Measure, OVERRUN, Physics};

/// A link has its own use for these, so no setting of a world's may have one as its name.
#[rustfmt::skip]
pub const LINK_KEYS: [&str; 21] = [
    "v", "end", "world", "seed", "title", "ticks", "ties", "at", "select", "edits", "experiment", "lesson", "for", "embed",
    "compare", "arrangement", "plan", "behaviours", "behaviors", "rules", "settings",
];

/// The plan of a species that has been given none. Links leave it out, so it is part of their format.
pub const STARTER: &str = "; This species does nothing yet. Give it drives that
; use the senses and actions of its world.
(
  (SDC life
    (drives
      ((rest a_do_nothing))))
)
";

const USUAL_TICKS: u32 = 2000;
/// Radii, in pixels.
const USUAL_SIZE: f64 = 8.0;
pub const LARGEST_SIZE: f64 = 300.0;

/// What one of each breed is called. Saved touches depend on it.
pub fn singulars(physics: &Physics) -> Vec<String> {
    #[rustfmt::skip]
    const ENDINGS: [(&str, &str); 15] = [
        ("mice", "mouse"), ("geese", "goose"), ("people", "person"), ("zombies", "zombie"), ("cookies", "cookie"),
        ("ies", "y"), ("lves", "lf"), ("eaves", "eaf"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("sses", "ss"),
        ("ss", "ss"), ("us", "us"), ("s", ""),
    ];
    let singular = |plural: &str| {
        let found =
            ENDINGS.iter().find_map(|(many, one)| Some(format!("{}{one}", plural.strip_suffix(many)?)));
        found.filter(|it| !it.is_empty()).unwrap_or(plural.into())
    };
    let guesses: Vec<String> = physics.breeds.iter().map(|breed| singular(&breed.name)).collect();
    let name = |(guess, breed): (&String, &Breed)| {
        let is_shared = guesses.iter().filter(|it| *it == guess).count() > 1;
        // A touch names a kind in one word.
        capitalised(if is_shared { &breed.name } else { guess }).replace(' ', "_")
    };
    guesses.iter().zip(&physics.breeds).map(name).collect()
}

/// The name, the presets and the plans are those of `frame`.
pub fn declare(rules: &Analysis, frame: &About) -> (About, Vec<MetricInfo>, Vec<Offer>) {
    let (outline, physics) = (&rules.outline, &rules.program.as_ref().expect("it passes its checks").physics);
    let (world, metrics) = (&outline.world, metrics(outline, physics));
    let title = if world.title.is_empty() { "Untitled world" } else { &world.title };
    let is_declared = |metric: &&Metric| matches!(metric.measure, Measure::Function(_));
    let headline =
        world.metrics.iter().find(is_declared).or(world.metrics.first()).map_or("ticks", |it| &it.key);
    let own = outline.settings.iter().map(|it| slider(&it.name, &capitalised(&it.name), it));
    let ends = physics
        .endings
        .iter()
        .map(|it| Ending { key: it.key.clone().into(), text: it.sentence.clone().into() });
    let limits = [
        Ending::new(FAULT, "The world's text had a fault."),
        Ending::new(OVERRUN, "The world passed one of its limits."),
    ];
    let fields = physics.fields.iter().zip(&world.shadings).map(|(field, shading)| Field {
        name: field.name.clone(),
        cells: field.cells,
        shading: shading.map(|(colour, range)| (Tone::ALL[colour], range)),
    });
    let has_births = rules.program.as_ref().is_some_and(|it| it.plain.has_births());
    let mut about = About {
        summary: world.about.clone(),
        fields: fields.collect(),
        wraps: physics.wraps,
        has_births,
        settings: own.chain([Setting::ticks(world.ticks.unwrap_or(USUAL_TICKS)), Setting::ties()]).collect(),
        presets: frame.presets.clone(),
        plots: plots(outline, &metrics, has_births),
        endings: ends.chain(limits).collect(),
        ..About::new(&frame.name, title, headline)
    };
    let mut offers = vec![];
    for (breed, kind) in physics.breeds.iter().zip(kinds(outline, physics)) {
        if !physics.kinds[breed.kind].is_species {
            about.things.push(kind);
            continue;
        }
        let given = frame.species.iter().find(|it| it.key == breed.name);
        about.species.push(Species::new(&breed.name, kind, given.map_or(STARTER, |it| &it.plan)));
        let members = &world.kinds[breed.kind];
        let (vocabulary, looks) = Repertoire::default().joined_by(members);
        offers.push((vocabulary, looks, members.actions.iter().map(|it| it.parameter_count).collect()));
    }
    if about.has_births && !about.species.is_empty() {
        about.cues = vec![(Cue::Birth, "birth".into()), (Cue::Death, "death".into())];
    }
    (about, metrics, offers)
}

/// Each variable of a kind has one colour, in its gauge and its plots.
fn tone_of(physics: &Physics, kind: usize, offset: usize) -> Tone {
    let earlier = physics.kinds[kind].variables.iter().filter(|it| it.is_metric() && it.offset < offset);
    [Tone::Amber, Tone::Blue, Tone::Pink, Tone::Green, Tone::Orange, Tone::Violet, Tone::Ink]
        [earlier.count() % 7]
}

fn kinds(outline: &Outline, physics: &Physics) -> Vec<Kind> {
    let looks = physics.breeds.iter().zip(&outline.world.looks).zip(singulars(physics));
    let kind = |((breed, look), one): ((&Breed, &script::outline::Look), String)| {
        let size = look.size.map_or(USUAL_SIZE, |size| size.min(LARGEST_SIZE));
        let (rules, plain) = (
            &physics.kinds[breed.kind],
            Kind::new(&one, Glyph::ALL[look.shape], Tone::ALL[look.colour], size),
        );
        rules.dials.iter().fold(plain, |kind, &(variable, range)| {
            let variable = &rules.variables[variable];
            kind.dial(&variable.name, tone_of(physics, breed.kind, variable.offset), range)
        })
    };
    looks.map(kind).collect()
}

fn metrics(outline: &Outline, physics: &Physics) -> Vec<MetricInfo> {
    let mut spare = TONES.iter().copied().cycle();
    let info = |metric: &Metric| {
        let Metric { key, label, measure, is_tally } = metric;
        let colour = |breed: u8| Tone::ALL[outline.world.looks[usize::from(breed)].colour];
        let (help, tone) = match *measure {
            Measure::Count(breeds) => {
                ("How many there are.", if breeds.count == 1 { colour(breeds.first) } else { Tone::Ink })
            }
            Measure::Mean(breeds, offset) => {
                let kind = physics.breeds[usize::from(breeds.first)].kind;
                let is_team = breeds != physics.kinds[kind].breeds;
                (
                    "The mean over the living.",
                    if is_team { colour(breeds.first) } else { tone_of(physics, kind, offset) },
                )
            }
            _ => ("As the world's text has it.", spare.next().unwrap_or_default()),
        };
        let plain = || match key.split_once('.') {
            Some((kind, variable)) => format!("{}: {}", capitalised(kind), variable.replace('_', " ")),
            None => capitalised(key),
        };
        MetricInfo {
            key: key.clone().into(),
            label: label.clone().unwrap_or_else(plain).into(),
            help: help.into(),
            unit: "".into(),
            tone,
            dashed: false,
            is_tally: *is_tally,
            is_mean: matches!(measure, Measure::Mean(..)),
            is_whole: matches!(measure, Measure::Count(_)),
            source: Source::Named(key.clone().into()),
        }
    };
    outline.world.metrics.iter().map(info).collect()
}

/// Those that the text asks for, then the head counts, and then one or two for each other metric.
fn plots(outline: &Outline, metrics: &[MetricInfo], has_births: bool) -> Vec<Plot> {
    let is_count = |index: usize| matches!(outline.world.metrics[index].measure, Measure::Count(_));
    let plot = |key: &str, title: &str, lines: &[usize]| {
        let whole = if lines.iter().all(|&it| is_count(it)) { "how many" } else { "value" };
        let axis = if lines.iter().all(|&it| metrics[it].is_mean) { "mean" } else { whole };
        Plot::new(key, title, axis, &lines.iter().map(|&it| &*metrics[it].key).collect::<Vec<_>>())
    };
    let mut plots = vec![];
    for (number, written) in outline.plots.iter().enumerate() {
        let lines = written.lines.iter().map(|&(Plotted::Metric(index) | Plotted::Variable(index))| index);
        let plot = Plot {
            is_written: true,
            ..plot(&format!("plot.{}", number + 1), &written.title, &lines.collect::<Vec<_>>())
        };
        plots.push(if written.is_histogram { plot.shaped(Shape::Histogram) } else { plot });
    }
    let is_breed =
        |index: &usize| matches!(outline.world.metrics[*index].measure, Measure::Count(it) if it.count == 1);
    let counts: Vec<usize> = (0..metrics.len()).filter(is_breed).collect();
    let is_plotted =
        plots.iter().flat_map(|it| &it.metrics).any(|key| counts.iter().any(|&it| metrics[it].key == *key));
    let is_spare = is_plotted || plots.len() >= 2 && !has_births;
    if !counts.is_empty() {
        plots.push(Plot { is_spare, ..plot("plot.population", "Head counts", &counts) });
    }
    for (index, metric) in metrics.iter().enumerate().filter(|(index, _)| !is_breed(index)).take(MOST_PLOTTED)
    {
        plots.push(Plot { is_spare: true, ..plot(&metric.key, &metric.label, &[index]) });
        if metric.is_mean {
            let (key, title) = (format!("{}.histogram", metric.key), format!("{}, histogram", metric.label));
            plots.push(Plot { is_spare: true, ..plot(&key, &title, &[index]).shaped(Shape::Histogram) });
        }
    }
    plots
}
