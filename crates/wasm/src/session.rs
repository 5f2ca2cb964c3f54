//! The page's live run.

use crate::chart::Chart;
use crate::work::{Check, Work};
use crate::{Js, list_to_js, sentence, to_js};
use lab::experiment::Experiment;
use lab::lesson::Lesson;
use lab::link::{self, Link};
use lab::live::{Breakpoints, Budget, Halt, Inspection, Live, Pair, PlanView, ScenarioView};
use posh::Diagnostic;
use posh::assist::{self, CaretHelp, Completions};
use serde::{Deserialize, Serialize};
use sim::space::Point;
use sim::view::Advice;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen]
pub struct Session {
    pair: Pair,
    scene: Vec<f32>,
}

/// What a link asks of the page, besides its run.
#[derive(Serialize, Tsify)]
pub struct Opened {
    faults: Vec<String>,
    is_moment: bool,
    experiment: Option<Experiment>,
    lesson: Option<String>,
    embed: Option<Vec<&'static str>>,
}

#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct LinkOptions {
    /// Another link to take the scenario from.
    scenario: Option<String>,
    moment: bool,
    experiment: Option<Experiment>,
    lesson: Option<String>,
    embed: Option<Vec<String>>,
}

#[derive(Serialize, Tsify)]
pub struct Status {
    tick: u32,
    frontier: u32,
    goal: Option<u32>,
    is_behind: bool,
    revision: u32,
    selected: Option<u32>,
    is_pinned: bool,
    ending: Option<&'static str>,
}

impl Session {
    fn live(&self) -> &Live {
        &self.pair.live
    }

    fn make_link(&self, options: Ts<LinkOptions>) -> Js<Link> {
        let LinkOptions { scenario, moment, experiment, lesson, embed } = options.to_rust()?;
        let link = match scenario {
            Some(text) => link::read(&text).link.scenario.into(),
            None if moment => self.live().moment(),
            None => self.live().latest().into(),
        };
        let embed = embed.map(|names| {
            link::PANELS.into_iter().filter(|panel| names.iter().any(|it| it == panel)).collect()
        });
        Ok(Link { experiment, lesson, embed, ..link })
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self { pair: Pair::new(Live::open(&Link::default()).0), scene: vec![] }
    }

    pub fn open(&mut self, text: &str) -> Js<Ts<Opened>> {
        let link::Reading { link, mut faults, .. } = link::read(text);
        let (live, more_faults) = Live::open(&link);
        faults.extend(more_faults);
        self.pair.replace(live);
        let Link { at, experiment, lesson, embed, .. } = link;
        to_js(Opened { faults, is_moment: at.is_some(), experiment, lesson, embed })
    }

    /// For the address bar, where even a link past a limit is better than a stale one.
    pub fn fragment(&self, options: Ts<LinkOptions>) -> Js<String> {
        Ok(self.make_link(options)?.fragment())
    }

    /// For sharing: fails unless it will open whole.
    pub fn address(&self, base: &str, options: Ts<LinkOptions>) -> Js<String> {
        self.make_link(options)?.address(base).map_err(sentence)
    }

    pub fn scenario_file(&self) -> String {
        lab::file::write(&self.live().latest())
    }

    pub fn status(&self) -> Js<Ts<Status>> {
        let live = self.live();
        to_js(Status {
            tick: live.tick(),
            frontier: live.frontier(),
            goal: live.goal(),
            is_behind: self.pair.is_behind(),
            revision: live.revision(),
            selected: live.selected(),
            is_pinned: self.pair.pinned().is_some(),
            ending: live.simulation().ending().map(|ending| ending.text),
        })
    }

    pub fn digest(&self) -> String {
        self.live().simulation().digest().to_string()
    }

    /// Returns after `ticks` or `milliseconds`, whichever comes first.
    pub fn advance(&mut self, ticks: u32, milliseconds: f64) -> Js<Option<Ts<Halt>>> {
        let deadline = now() + milliseconds;
        self.pair.advance(ticks, &mut || now() >= deadline).map(to_js).transpose()
    }

    pub fn seek(&mut self, tick: u32) {
        self.pair.live.seek(tick);
    }

    pub fn stop_seeking(&mut self) {
        self.pair.live.stop_seeking();
    }

    pub fn reset(&mut self) {
        self.pair.live.reset();
    }

    /// Says whether the change took a restart.
    pub fn set(&mut self, key: &str, value: &str) -> Js<bool> {
        self.pair.live.set(key, value).map_err(sentence)
    }

    pub fn type_plan(&mut self, species: usize, text: &str) {
        self.pair.live.type_plan(species, text);
    }

    pub fn commit(&mut self) {
        self.pair.live.commit();
    }

    pub fn has_draft(&self, species: usize) -> bool {
        self.live().has_draft(species)
    }

    pub fn diagnostics(&self, species: usize) -> Js<Vec<Ts<Diagnostic>>> {
        list_to_js(self.live().diagnostics(species))
    }

    pub fn complete(&self, text: &str, caret: u32) -> Js<Ts<Completions>> {
        to_js(assist::complete(text, caret, &self.live().model().vocabulary))
    }

    pub fn help(&self, text: &str, caret: u32) -> Js<Ts<CaretHelp>> {
        to_js(assist::help(text, caret, &self.live().model().vocabulary))
    }

    pub fn view(&self) -> Js<Ts<ScenarioView>> {
        to_js(self.live().view())
    }

    pub fn plan_view(&self, species: usize) -> Js<Ts<PlanView>> {
        to_js(self.live().plan_view(species))
    }

    pub fn advice(&self) -> Js<Option<Ts<Advice>>> {
        self.live()
            .model()
            .about
            .advice
            .map(|advise| to_js(advise(&self.live().setup().scenario.settings)))
            .transpose()
    }

    /// A view of wasm memory, good until the next call into it.
    #[expect(unsafe_code, reason = "copying a swarm on every frame would cost more than drawing it")]
    pub fn scene(&mut self, pinned: bool) -> js_sys::Float32Array {
        self.pair.pinned().filter(|_| pinned).unwrap_or(&self.pair.live).scene(&mut self.scene);
        // SAFETY: the page reads the view at once, before anything can allocate and move the memory.
        unsafe { js_sys::Float32Array::view(&self.scene) }
    }

    pub fn describe(&self) -> String {
        self.live().describe()
    }

    pub fn budget(&self) -> Js<Ts<Budget>> {
        to_js(self.live().budget())
    }

    /// For export, its table has the seed and settings in columns.
    pub fn chart(&self, key: &str, for_export: bool) -> Option<Chart> {
        let mut figure = self.live().figure(key, self.pair.pinned())?;
        if for_export {
            figure.table = self.live().with_settings(figure.table);
        }
        Some(Chart::new(figure))
    }

    pub fn series_csv(&self) -> String {
        self.live().with_settings(self.live().series_table(None)).to_csv()
    }

    pub fn select(&mut self, id: Option<u32>) {
        self.pair.live.select(id);
    }

    pub fn select_at(&mut self, x: f64, y: f64, radius: f64) {
        self.pair.live.select_at(Point::new(x, y), radius);
    }

    pub fn select_next(&mut self, forwards: bool) {
        self.pair.live.select_next(forwards);
    }

    pub fn inspection(&self) -> Js<Option<Ts<Inspection>>> {
        self.live().inspection().map(to_js).transpose()
    }

    pub fn set_breakpoints(&mut self, breakpoints: Ts<Breakpoints>) -> Js<()> {
        self.pair.live.set_breakpoints(breakpoints.to_rust()?);
        Ok(())
    }

    pub fn set_pinned(&mut self, is_pinned: bool) {
        if is_pinned { self.pair.pin() } else { self.pair.unpin() }
    }

    pub fn differences(&self) -> Vec<String> {
        self.pair.differences()
    }

    pub fn experiment(&self, experiment: Ts<Experiment>) -> Js<Work> {
        experiment.to_rust()?.prepare(&self.live().latest()).map(Work::new).map_err(sentence)
    }

    pub fn check(&self, lesson: &str) -> Js<Check> {
        let attempt =
            Lesson::read(lesson).and_then(|lesson| lesson.challenge()?.attempt(&self.live().latest()));
        Ok(Check { inner: attempt.map_err(sentence)? })
    }
}
