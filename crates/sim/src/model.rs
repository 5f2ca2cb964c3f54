//! A world as a value: all that it and its species' behaviours declare, and the way to start it.

use crate::behaviours::{Own, Repertoire, surroundings};
use crate::declare::{About, MetricInfo, Offer, Plot, Source};
use crate::simulation::Running;
use crate::written::{self, LINK_KEYS, Written};
use crate::{Compiled, Event, Incident, Setting, Settings, Simulation, Stage, Texts, Who};
use posh::{Plan, Vocabulary};
use script::{Analysis, Surroundings, Variable};
use source::{Cache, Diagnostic};
use std::sync::Arc;

/// Scenarios are rebuilt far more often than their texts change, so this many checked texts are kept.
const MOST_REMEMBERED: usize = 12;

type Start = fn(&Model, &Settings, u32, &[Arc<Plan>]) -> Box<dyn Simulation>;

/// Two are equal when they began as the same world, whatever texts they have been given since.
pub struct Model {
    /// The world alone. The next three hold what it declares, and then what behaviours do.
    pub about: Arc<About>,
    pub settings: Arc<[Setting]>,
    pub metrics: Vec<MetricInfo>,
    pub plots: Vec<Plot>,
    /// One for each species.
    pub repertoires: Vec<Arc<Repertoire>>,
    /// The world's text, if it has one. It need not pass its checks: all else here is of the last one that did.
    pub rules: Option<Arc<Analysis>>,
    base: Arc<Base>,
    /// The world that it began as, unless it is that one.
    origin: Option<Arc<Self>>,
}

/// A world with no behaviours.
struct Base {
    about: Arc<About>,
    rules: Option<Arc<Analysis>>,
    start: Start,
    metrics: Vec<MetricInfo>,
    /// These two have one for each species.
    repertoires: Vec<Arc<Repertoire>>,
    surroundings: Vec<Surroundings>,
    behaviours: Cache<(usize, Arc<str>), Arc<Repertoire>>,
    rewritings: Cache<Arc<str>, Rewriting>,
}

/// Another text for the world, and what it makes if it passes.
type Rewriting = (Arc<Analysis>, Option<Arc<Base>>);

impl Base {
    fn new(
        about: About,
        rules: Option<Arc<Analysis>>,
        start: Start,
        metrics: Vec<MetricInfo>,
        offers: Vec<Offer>,
    ) -> Self {
        let (mut repertoires, mut all) = (vec![], vec![]);
        for (species, (vocabulary, looks, parameter_counts)) in offers.into_iter().enumerate() {
            all.push(surroundings(&about, species, &vocabulary, &parameter_counts, &metrics));
            repertoires.push(Repertoire::of_world(vocabulary, looks).into());
        }
        let (behaviours, rewritings) = (Cache::new(MOST_REMEMBERED), Cache::new(MOST_REMEMBERED));
        Self {
            about: about.into(),
            rules,
            start,
            metrics,
            repertoires,
            surroundings: all,
            behaviours,
            rewritings,
        }
    }

    /// `rules` must pass their checks. The name, presets and default plans are those of `frame`.
    fn written(rules: Arc<Analysis>, frame: &About) -> Self {
        let (about, metrics, offers) = written::declare(&rules, frame);
        let start: Start = |model, settings, seed, plans| {
            let world = Written::new(model.sound_rules().expect("it has a text"), settings, Stage::new(seed));
            Box::new(Running::new(world, settings, plans, model.texts()))
        };
        Self::new(about, Some(rules), start, metrics, offers)
    }
}

impl Model {
    pub(crate) fn of<W: Compiled>() -> Self {
        let about = W::about();
        let senses = W::SENSES.iter().map(|sense| sense.info.clone()).collect();
        let actions = W::ACTIONS.iter().map(|action| action.info.clone()).collect();
        let vocabulary = Vocabulary { senses, actions, alternatives: about.alternatives.clone() };
        let looks = W::ACTIONS.iter().map(|action| action.look.clone()).collect();
        let offers = vec![(vocabulary, looks, vec![]); about.species.len()];
        let metrics = W::METRICS.iter().zip((0..).map(Source::World));
        let metrics = metrics.map(|(metric, source)| MetricInfo { source, ..metric.info.clone() }).collect();
        let start: Start = |model, settings, seed, plans| {
            Box::new(Running::new(W::new(settings, Stage::new(seed)), settings, plans, model.texts()))
        };
        Self::plain(Base::new(about, None, start, metrics, offers).into(), None)
    }

    /// One of the library's. `frame` gives its name, its presets and its species' plans.
    pub(crate) fn of_text(text: &str, frame: &About) -> Self {
        let rules = script::analyse_world(text.into(), &LINK_KEYS);
        assert!(rules.program.is_some(), "{}: {:?}", frame.name, rules.diagnostics[0]);
        Self::plain(Base::written(rules.into(), frame).into(), None)
    }

    fn plain(base: Arc<Base>, origin: Option<Arc<Self>>) -> Self {
        Self::assemble(base.repertoires.clone(), base.rules.clone(), base, origin)
    }

    fn assemble(
        repertoires: Vec<Arc<Repertoire>>,
        rules: Option<Arc<Analysis>>,
        base: Arc<Base>,
        origin: Option<Arc<Self>>,
    ) -> Self {
        let about = base.about.clone();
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
        Self { settings: settings.into(), metrics, plots, repertoires, about, rules, base, origin }
    }

    /// The same world with other behaviours for one species. They need not pass their checks.
    pub fn with_behaviours(self: &Arc<Self>, species: usize, text: &Arc<str>) -> Arc<Self> {
        let mut repertoires = self.repertoires.clone();
        let check = || self.base.repertoires[species].with(text, self.surroundings(species)).into();
        repertoires[species] = self.base.behaviours.get((species, text.clone()), check);
        Self::assemble(repertoires, self.rules.clone(), self.base.clone(), Some(self.origin().clone())).into()
    }

    /// The world that another text makes of this one, with no behaviours.
    pub fn with_rules(self: &Arc<Self>, text: &Arc<str>) -> Arc<Self> {
        let origin = self.origin();
        let (rules, base) = origin.base.rewritings.get(text.clone(), || {
            let rules = Arc::new(script::analyse_world(text.clone(), &LINK_KEYS));
            (rules.clone(), rules.program.is_some().then(|| Base::written(rules, &origin.about).into()))
        });
        let base = base.unwrap_or_else(|| self.base.clone());
        Self { rules: Some(rules), ..Self::plain(base, Some(origin.clone())) }.into()
    }

    /// The world that it began as.
    pub fn origin(self: &Arc<Self>) -> &Arc<Self> {
        self.origin.as_ref().unwrap_or(self)
    }

    /// The text that it had then.
    pub fn first_rules(&self) -> Option<&Arc<Analysis>> {
        self.first().rules.as_ref()
    }

    fn first(&self) -> &Arc<Base> {
        self.origin.as_ref().map_or(&self.base, |origin| &origin.base)
    }

    /// The last text of its world that passed its checks.
    pub fn sound_rules(&self) -> Option<&Arc<Analysis>> {
        self.base.rules.as_ref()
    }

    pub fn texts(&self) -> Texts<'_> {
        Texts { rules: self.sound_rules(), repertoires: &self.repertoires }
    }

    /// Whether a run of one can go on as a run of the other: whether they have the same kinds, dials and fields.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        match [self, other].map(|it| it.sound_rules().and_then(|rules| rules.program.as_ref())) {
            [Some(own), Some(others)] => self == other && own.physics.has_shape_of(&others.physics),
            _ => self == other,
        }
    }

    pub fn surroundings(&self, species: usize) -> &Surroundings {
        &self.base.surroundings[species]
    }

    pub fn default_settings(&self) -> Settings {
        Settings::new(self.settings.clone())
    }

    /// Takes one plan for each species, checked against its vocabulary.
    pub fn start(&self, settings: &Settings, seed: u32, plans: &[Arc<Plan>]) -> Box<dyn Simulation> {
        (self.base.start)(self, settings, seed, plans)
    }

    /// A name for each number that one of a species has: its world's, and then those of its behaviours.
    pub fn variables(&self, species: usize) -> Vec<String> {
        let mut names: Vec<String> = match self.sound_rules().and_then(|rules| rules.program.as_ref()) {
            None => self.about.species[species].kind.dials.iter().map(|dial| dial.key.clone()).collect(),
            Some(program) => {
                let kind = &program.physics.kinds[program.physics.breeds[species].kind];
                kind.variables.iter().flat_map(Variable::number_names).collect()
            }
        };
        let own = self.repertoires[species].behaviours.program.iter().flat_map(|program| &program.variables);
        names.extend(own.flat_map(Variable::number_names).map(|name| format!("own.{name}")));
        names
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
    pub fn account_of(&self, incident: Incident) -> String {
        let name = incident.who.map(|who| self.name_of(who));
        incident.account(name, &self.explain(incident))
    }

    /// Its span is in the text that the incident names.
    pub fn explain(&self, Incident { who, fault, is_in_world, .. }: Incident) -> Diagnostic {
        let behaviours = || who.map(|who| &self.repertoires[usize::from(who.species)].behaviours);
        let text = if is_in_world { self.sound_rules() } else { behaviours() };
        text.expect("a fault is in a text").explain(fault)
    }

    /// A metric's label, made to stand without its plot: "Ants: mate (mean priority)".
    pub fn title_of(&self, metric: &MetricInfo) -> String {
        if !metric.is_mean {
            return metric.label.to_string();
        }
        if !matches!(metric.source, Source::World(_)) {
            return format!("{} (mean)", metric.label);
        }
        match self.plots.iter().find(|plot| plot.metrics.iter().any(|key| *key == metric.key)) {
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
        Arc::ptr_eq(self.first(), other.first())
    }
}
