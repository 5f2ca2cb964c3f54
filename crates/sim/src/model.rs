//! A world as a value: all that it and its species' behaviours declare, and the way to start it.

use crate::behaviours::{Incident, Own, Repertoire, surroundings};
use crate::declare::{About, MetricInfo, Plot, Source};
use crate::simulation::Running;
use crate::{Event, Setting, Settings, Simulation, Who, World};
use posh::{Plan, Vocabulary};
use script::Surroundings;
use std::any::TypeId;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

/// Scenarios are rebuilt far more often than their texts change, so this many checked texts are kept.
const MOST_REMEMBERED: usize = 12;

type Start = fn(&Settings, u32, &[Arc<Plan>], &[Arc<Repertoire>]) -> Box<dyn Simulation>;

/// Two are equal when they are of the same world, whatever it is called and whatever behaviours they have.
pub struct Model {
    /// The world alone. The next three hold what it declares, and then what behaviours do.
    pub about: Arc<About>,
    pub settings: Arc<[Setting]>,
    pub metrics: Vec<MetricInfo>,
    pub plots: Vec<Plot>,
    /// One for each species.
    pub repertoires: Vec<Arc<Repertoire>>,
    base: Arc<Base>,
}

struct Base {
    source: TypeId,
    start: Start,
    metrics: Vec<MetricInfo>,
    repertoire: Arc<Repertoire>,
    surroundings: Vec<Surroundings>,
    remembered: Mutex<VecDeque<(usize, Arc<Repertoire>)>>,
}

impl Model {
    pub fn of<W: World>() -> Self {
        let about = W::about();
        let senses = W::SENSES.iter().map(|sense| sense.info.clone()).collect();
        let actions = W::ACTIONS.iter().map(|action| action.info.clone()).collect();
        let vocabulary = Vocabulary { senses, actions, alternatives: about.alternatives.clone() };
        let metrics = W::METRICS.iter().zip((0..).map(Source::World));
        let metrics: Vec<_> =
            metrics.map(|(metric, source)| MetricInfo { source, ..metric.info.clone() }).collect();
        let surroundings: Vec<_> = (0..about.species.len())
            .map(|species| surroundings(&about, species, &vocabulary, &metrics))
            .collect();
        let looks = W::ACTIONS.iter().map(|action| action.look.clone()).collect();
        let base = Base {
            source: TypeId::of::<W>(),
            start: |settings, seed, plans, repertoires| {
                Box::new(Running::<W>::new(settings, seed, plans, repertoires))
            },
            metrics,
            repertoire: Repertoire::of_world(vocabulary, looks).into(),
            surroundings,
            remembered: Mutex::default(),
        };
        let repertoires = vec![base.repertoire.clone(); about.species.len()];
        Self::assemble(about.into(), base.into(), repertoires)
    }

    fn assemble(about: Arc<About>, base: Arc<Base>, repertoires: Vec<Arc<Repertoire>>) -> Self {
        let behaviours = repertoires.iter().map(|it| &it.behaviours).enumerate();
        let active = behaviours
            .filter(|(_, it)| it.is_active() || it.program.is_none() || !it.outline.plots.is_empty());
        let owns: Vec<Own> =
            active.map(|(species, it)| Own { about: &about, species, outline: &it.outline }).collect();
        let mut settings = about.settings.to_vec();
        for setting in &mut settings {
            setting.is_read_by_behaviours =
                owns.iter().any(|own| own.outline.names_used.contains(&setting.key));
        }
        settings.extend(owns.iter().flat_map(Own::settings));
        let mut plots = about.plots.clone();
        plots.extend(owns.iter().flat_map(|own| own.written_plots(&base.metrics)));
        plots.extend(owns.iter().flat_map(Own::spare_plots));
        let metrics = base.metrics.iter().cloned().chain(owns.iter().flat_map(Own::metrics)).collect();
        Self { settings: settings.into(), metrics, plots, repertoires, about, base }
    }

    /// The same world with other behaviours for one species. They need not pass their checks.
    pub fn with_behaviours(&self, species: usize, text: &Arc<str>) -> Self {
        let mut repertoires = self.repertoires.clone();
        repertoires[species] = self.repertoire(species, text);
        Self::assemble(self.about.clone(), self.base.clone(), repertoires)
    }

    /// What a species would have with these behaviours.
    fn repertoire(&self, species: usize, text: &Arc<str>) -> Arc<Repertoire> {
        let mut remembered = self.base.remembered.lock().expect("checking a text does not panic");
        let place =
            remembered.iter().position(|(whose, it)| *whose == species && it.behaviours.text == *text);
        let known = place.and_then(|place| remembered.remove(place)).map(|(_, it)| it);
        let repertoire =
            known.unwrap_or_else(|| self.base.repertoire.with(text, self.surroundings(species)).into());
        remembered.push_front((species, repertoire.clone()));
        remembered.truncate(MOST_REMEMBERED);
        repertoire
    }

    /// The same world with no behaviours.
    pub fn bare(self: &Arc<Self>) -> Arc<Self> {
        if self.repertoires.iter().all(|it| it.behaviours.text.is_empty()) {
            return self.clone();
        }
        let repertoires = vec![self.base.repertoire.clone(); self.repertoires.len()];
        Self::assemble(self.about.clone(), self.base.clone(), repertoires).into()
    }

    pub fn surroundings(&self, species: usize) -> &Surroundings {
        &self.base.surroundings[species]
    }

    pub fn default_settings(&self) -> Settings {
        Settings::new(self.settings.clone())
    }

    /// Takes one plan for each species, checked against its vocabulary.
    pub fn start(&self, settings: &Settings, seed: u32, plans: &[Arc<Plan>]) -> Box<dyn Simulation> {
        (self.base.start)(settings, seed, plans, &self.repertoires)
    }

    /// "Forager 3".
    pub fn name_of(&self, Who { id, species }: Who) -> String {
        format!("{} {id}", self.about.kind(species).one)
    }

    /// What follows the name of one who has died: "was killed in a fight with Spider 90".
    pub fn manner_of(&self, death: &Event) -> String {
        death.other.map_or(death.how.into(), |killer| format!("{} {}", death.how, self.name_of(killer)))
    }

    /// "Ant 3 has a fault on line 7 of its behaviours: …"
    pub fn account_of(&self, Incident { who, fault, .. }: Incident) -> String {
        let problem = self.repertoires[usize::from(who.species)].behaviours.explain(fault);
        let (name, line) = (self.name_of(who), problem.span.start.line);
        format!("{name} has a fault on line {line} of its behaviours: {}.", problem.message)
    }

    /// A metric's label, made to stand without its plot: "Ants: mate (mean priority)".
    pub fn title_of(&self, metric: &MetricInfo) -> String {
        let plot = self.plots.iter().find(|plot| plot.metrics.iter().any(|key| *key == metric.key));
        match plot.filter(|_| metric.is_mean) {
            _ if matches!(metric.source, Source::Variable { .. }) => format!("{} (mean)", metric.label),
            Some(plot) => format!("{} ({})", metric.label, plot.axis),
            None => metric.label.to_string(),
        }
    }

    pub fn metric(&self, key: &str) -> Option<&MetricInfo> {
        self.metrics.iter().find(|metric| metric.key == key)
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.about.name)
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.base.source == other.base.source
    }
}
