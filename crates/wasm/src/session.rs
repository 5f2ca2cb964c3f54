//! One live run on the page: the student's work, or something being looked at.

use crate::catalogue::{Declared, WorldInfo};
use crate::chart::Chart;
use crate::marks::Check;
use crate::{Js, deadline, sentence, to_js};
use course::opening::{place_text, read_link};
use course::{Deed, Lesson, Moment};
use experiment::Experiment;
use live::view::{self, Budget, Inspection, PlanView, ScenarioView, Usage};
use live::{Breakpoints, Halt, Live, Pair, Timeline};
use report::table::ShownTable;
use scenario::link::{self, Link};
use scenario::{Change, Key, Scenario, TextName};
use serde::{Deserialize, Serialize};
use sim::view::Advice;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Session {
    pub(crate) pair: Pair,
    faults: Vec<String>,
    pub(crate) rows: Vec<f32>,
}

/// Keys and texts.
#[derive(Deserialize, Tsify)]
pub struct Texts(Vec<(String, String)>);

#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct LinkOptions {
    part: Part,
    /// Whether it holds side A too, if there is one.
    compare: bool,
    experiment: Option<Experiment>,
    lesson: Option<String>,
    embed: Option<Vec<String>>,
}

/// How much of a run a link holds.
#[derive(Default, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// Every change in place from tick 0.
    #[default]
    Latest,
    /// The log, the tick and the selection.
    Moment,
    /// The latest without its texts, which a draft keeps by itself, unless one declares a setting that is changed.
    /// It has the last text of its world that passed its checks.
    Settings,
    /// Only which world it is in.
    World,
    /// The latest without its seed and title, which no check reads.
    Conditions,
}

#[derive(Serialize, Tsify)]
pub struct Status {
    tick: u32,
    frontier: u32,
    destination: Option<u32>,
    is_behind: bool,
    revision: String,
    selected: Option<u32>,
    is_pinned: bool,
    /// That the run has ended, or that nobody is left.
    outcome: Option<String>,
}

/// For each element, a usage on each side.
#[derive(Serialize, Tsify)]
pub struct Usages(Vec<Vec<Option<Usage>>>);

#[derive(Serialize, Tsify)]
pub struct ShownText {
    text: String,
    is_running: bool,
}

#[derive(Serialize, Tsify)]
pub struct Pressed {
    link: String,
    overrules: bool,
    keeps_text: bool,
}

#[derive(Serialize, Tsify)]
pub struct TextPlace {
    key: String,
    /// The link of another world, if it belongs there.
    elsewhere: Option<String>,
}

fn text_in(model: &sim::Model, key: &str) -> Js<TextName> {
    match Key::parse(model, key).map_err(sentence)?.as_slice() {
        [Key::Text(name)] => Ok(*name),
        _ => Err(sentence(format!("`{key}` is not one text."))),
    }
}

impl Session {
    pub(crate) fn live(&self) -> &Live {
        &self.pair.live
    }

    pub(crate) fn side(&self, is_a: bool) -> &Live {
        self.pair.pinned().filter(|_| is_a).unwrap_or(self.live())
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        self.live().timeline()
    }

    pub(crate) fn text_name(&self, key: &str) -> Js<TextName> {
        text_in(self.timeline().model(), key)
    }

    fn make_link(&self, options: Ts<LinkOptions>) -> Js<Link> {
        let LinkOptions { part, compare, experiment, lesson, embed } = options.to_rust()?;
        let latest = self.live().latest();
        let plain = Scenario::new(&latest.model);
        let link = match part {
            Part::Latest => latest.into(),
            Part::Moment => self.pair.moment(),
            Part::Settings => {
                let plain = plain.with(&latest.sound_rules());
                let changes = latest.changes_from(&plain);
                let owners: Vec<_> =
                    changes.iter().filter_map(|it| it.key().owner(&latest.model).map(Key::Text)).collect();
                plain
                    .with(changes.iter().filter(|it| !it.key().is_text() || owners.contains(&it.key())))
                    .into()
            }
            Part::World => plain.into(),
            Part::Conditions => Scenario { seed: plain.seed, title: plain.title, ..latest }.into(),
        };
        let embed = embed.map(|names| {
            link::PANELS.into_iter().filter(|panel| names.iter().any(|it| it == panel)).collect()
        });
        let compare = self.pair.pinned_scenario().filter(|_| compare).cloned();
        Ok(Link { compare, experiment: experiment.map(|it| it.write(&link.latest())), lesson, embed, ..link })
    }
}

#[wasm_bindgen]
impl Session {
    /// Opens what it can of a link, with `texts` in place of the link's own.
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str, texts: Ts<Texts>) -> Js<Self> {
        let mut link = read_link(link).link;
        let (world, others): (Vec<_>, Vec<_>) =
            texts.to_rust()?.0.into_iter().partition(|(key, _)| key == TextName::World.kind());
        // The others may be named by the species of the link's world, or by those of the new one.
        let again = if world.is_empty() { &[] } else { others.as_slice() };
        for (key, text) in others.iter().chain(&world).chain(again) {
            // A draft also keeps the texts of species that its world no longer has.
            if Key::parse(&link.scenario.model, key).is_ok() {
                link.scenario.set(key, text).map_err(sentence)?;
            }
        }
        let (pair, faults) = Pair::open(&link);
        Ok(Self { pair, faults, rows: vec![] })
    }

    /// What of the link could be read, but not run.
    pub fn faults(&self) -> Vec<String> {
        self.faults.clone()
    }

    /// For the page's own use, where even a link past a limit is better than a stale one.
    pub fn fragment(&self, options: Ts<LinkOptions>) -> Js<String> {
        Ok(self.make_link(options)?.fragment())
    }

    /// For sharing: fails unless it will open whole.
    pub fn address(&self, base: &str, options: Ts<LinkOptions>) -> Js<String> {
        self.make_link(options)?.address(base).map_err(sentence)
    }

    pub fn scenario_file(&self) -> String {
        scenario::file::write(&self.live().latest())
    }

    pub fn status(&self) -> Js<Ts<Status>> {
        let [changes, from] = self.live().revision();
        to_js(Status {
            tick: self.pair.tick(),
            frontier: self.pair.frontier(),
            destination: self.pair.destination(),
            is_behind: self.pair.is_behind(),
            revision: format!("{changes} {from}"),
            selected: self.pair.inspected().live.selected(),
            is_pinned: self.pair.pinned().is_some(),
            outcome: view::outcome(&self.pair, self.pair.tick()),
        })
    }

    pub fn digest(&self) -> String {
        self.timeline().simulation().digest().to_string()
    }

    /// Returns after `ticks` or `milliseconds`, whichever comes first.
    pub fn advance(&mut self, ticks: u32, milliseconds: f64) -> Js<Option<Ts<Halt>>> {
        self.pair.advance(ticks, &mut deadline(milliseconds)).map(to_js).transpose()
    }

    pub fn seek(&mut self, tick: u32) {
        self.pair.seek(tick);
    }

    pub fn stop_seeking(&mut self) {
        self.pair.stop_seeking();
    }

    pub fn reset(&mut self) {
        self.pair.reset();
    }

    pub fn propose(&mut self, key: &str, value: &str) -> Js<()> {
        let changes = Change::parse(self.timeline().model(), key, value).map_err(sentence)?;
        changes.into_iter().try_for_each(|change| self.pair.live.propose(change)).map_err(sentence)
    }

    /// Returns the key of whatever took a restart.
    pub fn commit(&mut self) -> Option<String> {
        self.pair.live.commit().map(|key| key.written(self.timeline().model()))
    }

    /// As it is at the tick on show.
    pub fn text(&self, key: &str) -> Js<Ts<ShownText>> {
        let (text, is_running) = view::text(self.live(), self.text_name(key)?);
        to_js(ShownText { text: text.to_string(), is_running })
    }

    /// As it is with every change in place.
    pub fn latest_text(&self, key: &str) -> Js<String> {
        let latest = self.live().latest();
        Ok(latest.texts[&text_in(&latest.model, key)?].to_string())
    }

    /// At the tick on show, or else with every change in place.
    pub fn declared(&self, is_latest: bool) -> Js<Ts<Declared>> {
        to_js(if is_latest {
            Declared::of(&self.live().latest().model)
        } else {
            Declared::of(self.timeline().model())
        })
    }

    /// At the tick on show, or else with every change in place.
    pub fn world(&self, is_latest: bool) -> Js<Ts<WorldInfo>> {
        to_js(if is_latest {
            WorldInfo::of(&self.live().latest().model)
        } else {
            WorldInfo::of(self.timeline().model())
        })
    }

    pub fn view(&self) -> Js<Ts<ScenarioView>> {
        to_js(view::scenario(self.live()))
    }

    pub fn plan_view(&self, species: usize) -> Js<Ts<PlanView>> {
        to_js(view::plan(self.live(), species))
    }

    pub fn advice(&self) -> Js<Option<Ts<Advice>>> {
        let scenario = &self.timeline().setup().scenario;
        scenario.model.about.advice.map(|advise| to_js(advise(&scenario.settings))).transpose()
    }

    pub fn describe(&self) -> String {
        view::describe(&self.pair)
    }

    pub fn budget(&self) -> Js<Ts<Budget>> {
        to_js(view::budget(&self.pair))
    }

    pub fn usage(&self, species: usize) -> Js<Ts<Usages>> {
        to_js(Usages(view::usage(&self.pair, species)))
    }

    /// Only one for export has a table.
    pub fn chart(&self, key: &str, for_export: bool) -> Option<Chart> {
        (if for_export { view::exported } else { view::figure })(&self.pair, key).map(Chart::new)
    }

    pub fn legend_values(&self, key: &str, tick: Option<u32>) -> Vec<String> {
        view::legend_values(&self.pair, key, tick)
    }

    pub fn caption(&self, chart: &Chart, address: &str) -> String {
        view::caption(&self.pair, &chart.figure, address)
    }

    pub fn select_nobody(&mut self) {
        self.pair.select(None, false);
    }

    pub fn select(&mut self, id: u32, is_in_a: bool) {
        self.pair.select(Some(id), is_in_a);
    }

    pub fn select_next(&mut self, forwards: bool, is_in_a: bool) {
        self.pair.select(view::next_creature(self.side(is_in_a), forwards), is_in_a);
    }

    pub fn inspection(&self) -> Js<Option<Ts<Inspection>>> {
        view::inspection(self.pair.inspected()).map(to_js).transpose()
    }

    pub fn breakpoints(&self) -> Js<Ts<Breakpoints>> {
        to_js(self.live().breakpoints().clone())
    }

    pub fn set_breakpoints(&mut self, breakpoints: Ts<Breakpoints>) -> Js<()> {
        self.pair.live.set_breakpoints(breakpoints.to_rust()?);
        Ok(())
    }

    pub fn set_pinned(&mut self, is_pinned: bool) {
        if is_pinned { self.pair.pin() } else { self.pair.unpin() }
    }

    /// `link` set beside this run's A, unless it has an A of its own or is of another world.
    pub fn compared(&self, link: &str) -> String {
        let (read, a) = (read_link(link).link, self.pair.pinned_scenario());
        match a.filter(|a| read.compare.is_none() && a.model.has_shape_of(&read.scenario.model)) {
            Some(a) => Link { compare: Some(a.clone()), ..read }.fragment(),
            None => link.into(),
        }
    }

    pub fn differences(&self) -> Vec<String> {
        view::differences(&self.pair)
    }

    pub fn measures(&self) -> Js<Ts<ShownTable>> {
        to_js(view::measures(&self.pair).shown())
    }

    pub fn check(&self, lesson: &str) -> Js<Check> {
        let check = Lesson::read(lesson).and_then(|lesson| lesson.challenge()?.check(&self.live().latest()));
        check.map(|(judging, ignored)| Check { judging, ignored }).map_err(sentence)
    }

    pub fn hand_in(&self, lesson: &str, base: &str) -> Js<String> {
        Lesson::read(lesson)
            .and_then(|lesson| lesson.hand_in(self.live().latest()).address(base))
            .map_err(sentence)
    }

    /// One that names what this world has lost is not done.
    pub fn is_done(&self, deed: &str) -> bool {
        let (live, timeline) = (self.live(), self.live().timeline());
        let moment = Moment {
            replay: timeline.replay(),
            simulation: timeline.simulation(),
            has_selection: live.selected().is_some(),
            is_comparing: self.pair.pinned().is_some(),
        };
        Deed::parse(deed, &timeline.setup().scenario).is_ok_and(|deed| deed.is_done(&moment))
    }

    /// What one of a lesson's buttons would make of this work.
    pub fn press(&self, lesson: &str, button: &str) -> Js<Ts<Pressed>> {
        let pressed = Lesson::read(lesson).map_err(sentence)?.press(button, &self.live().latest());
        to_js(Pressed {
            link: pressed.link.fragment(),
            overrules: pressed.overrules,
            keeps_text: pressed.keeps_text,
        })
    }

    pub fn place_text(&self, file_name: &str, text: &str, on_show: &str) -> Js<Ts<TextPlace>> {
        let present = self.live().latest();
        let (home, name) =
            place_text(file_name, text, &present, self.text_name(on_show)?.species().unwrap_or(0));
        let key = name.key(&home.model);
        to_js(TextPlace {
            key,
            elsewhere: (home.model != present.model).then(|| Link::from(home).fragment()),
        })
    }
}
