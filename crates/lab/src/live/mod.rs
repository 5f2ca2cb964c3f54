//! A run that can be watched, edited and rewound. Watching it never changes it.

mod activity;
mod breakpoints;
mod checkpoints;
mod editing;
mod ethogram;
mod inspect;
mod pair;
mod past;
mod plots;
mod versions;

pub use activity::Budget;
pub use breakpoints::Breakpoints;
pub use editing::{PlanView, ScenarioView};
pub use inspect::{Inspection, SPRITE_FLOATS};
pub use pair::Pair;
pub use plots::ETHOGRAM;

use crate::Setup;
use activity::Activity;
use breakpoints::Tripwire;
use checkpoints::State;
use editing::Draft;
use ethogram::Ethogram;
use inspect::Focus;
use past::Past;
use posh::{Decision, Senses};
use serde::Serialize;
use sim::view::Tone;
use sim::{Event, Model, Observer, Simulation};
use std::collections::VecDeque;
use versions::Versions;

/// Creature-tests between looks at the clock: a few tens of microseconds.
const WORK_BETWEEN_LOOKS: usize = 20_000;

pub struct Live {
    versions: Versions,
    /// For each species, text in the editor that is not running.
    drafts: Vec<Option<Draft>>,
    now: State,
    past: Past,
    /// Where a seek is heading.
    goal: Option<u32>,
    focus: Focus,
    tripwire: Tripwire,
    /// For each species, the colour of each element of the running plan.
    tones: Vec<Vec<Tone>>,
    /// The last few ticks' events, with their ticks, for drawing.
    recent: VecDeque<(u32, Event)>,
    /// Counts changes to what the editor and the settings should show.
    revision: u32,
}

/// Why a run wants to pause.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
pub enum Halt {
    Trial(String),
    Breakpoint(String),
    Ended(String),
}

impl Live {
    pub fn new(setup: Setup) -> Self {
        let now = State { simulation: setup.start(setup.scenario.seed), activity: Activity::new(0, &setup) };
        let mut live = Self {
            drafts: setup.plans.iter().map(|_| None).collect(),
            past: Past::new(&now, setup.scenario.model()),
            versions: Versions::new(setup),
            now,
            goal: None,
            focus: Focus::default(),
            tripwire: Tripwire::default(),
            tones: vec![],
            recent: VecDeque::new(),
            revision: 0,
        };
        live.adopt_version();
        live
    }

    /// Starts again from tick 0, keeping drafts, breakpoints and the selection.
    fn restart(&mut self, setup: Setup) {
        let old = std::mem::replace(self, Self::new(setup));
        (self.drafts, self.tripwire, self.revision) = (old.drafts, old.tripwire, old.revision);
        self.adopt_version();
        self.select(old.focus.id.filter(|&id| self.simulation().creature(id).is_some()));
    }

    pub fn simulation(&self) -> &dyn Simulation {
        self.now.simulation.as_ref()
    }

    pub fn model(&self) -> &'static Model {
        self.versions.first().scenario.model()
    }

    /// What is in force at the current tick.
    pub fn setup(&self) -> &Setup {
        &self.versions.at(self.tick()).setup
    }

    pub fn tick(&self) -> u32 {
        self.now.tick()
    }

    pub fn frontier(&self) -> u32 {
        self.past.frontier
    }

    pub fn goal(&self) -> Option<u32> {
        self.goal
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn history_bytes(&self) -> usize {
        let series: usize = self.past.series.iter().map(|(_, series)| series.bytes()).sum();
        self.past.checkpoints.bytes() + self.past.ethogram.bytes() + series
    }

    pub fn set_breakpoints(&mut self, breakpoints: Breakpoints) {
        self.tripwire.breakpoints = breakpoints;
        self.tripwire.arm(&self.versions.at(self.tick()).setup);
    }

    /// Heads for `tick`. [`Self::advance`] does the replaying, so a far one cannot hang the page.
    pub fn seek(&mut self, tick: u32) {
        // The trail, the marks and the explanation all come from watching the ticks before.
        let lead_in = if self.focus.id.is_some() { inspect::TRAIL } else { inspect::MARK_TICKS };
        let checkpoint = self.past.checkpoints.before(tick.saturating_sub(lead_in));
        if tick <= self.tick() || checkpoint.tick() > self.tick() {
            let was_from = self.versions.at(self.tick()).tick;
            self.now = checkpoint.clone();
            self.focus.forget();
            self.recent.clear();
            self.follow_versions(was_from);
        }
        self.goal = Some(tick).filter(|&tick| tick > self.tick());
    }

    pub fn stop_seeking(&mut self) {
        self.goal = None;
    }

    /// Finishes any seek, or else runs up to `ticks` more. Either way it returns when time is up.
    pub fn advance(&mut self, ticks: u32, is_time_up: &mut dyn FnMut() -> bool) -> Option<Halt> {
        let until = self.goal.unwrap_or(self.tick().saturating_add(ticks));
        let cost = self.setup().plans.iter().map(|plan| plan.program.worst_cost()).max().unwrap_or(1);
        let (mut work, mut trial_end) = (0, self.setup().scenario.settings.ticks());
        while self.tick() < until && self.simulation().ending().is_none() {
            let revision = self.revision;
            let (turns, hit) = self.step();
            if self.revision != revision {
                trial_end = self.setup().scenario.settings.ticks();
            }
            if let Some(hit) = hit.filter(|_| self.goal.is_none()) {
                self.select(Some(hit.id));
                return Some(Halt::Breakpoint(format!(
                    "Paused at a breakpoint: {} {}.",
                    self.name_of(hit.id),
                    hit.deed
                )));
            }
            if self.goal.is_none() && self.tick() == trial_end && self.simulation().ending().is_none() {
                return Some(Halt::Trial(format!(
                    "The trial is over at tick {}. Press Run to go on.",
                    crate::table::for_people(trial_end.into())
                )));
            }
            work += (turns + 1) * cost;
            if work >= WORK_BETWEEN_LOOKS {
                work = 0;
                if is_time_up() {
                    break;
                }
            }
        }
        let ending = self.simulation().ending();
        self.goal = self.goal.filter(|&goal| goal > self.tick() && ending.is_none());
        ending.map(|ending| Halt::Ended(ending.text.into()))
    }

    /// Runs one tick. Returns how many creatures took a turn, and any breakpoint met.
    fn step(&mut self) -> (usize, Option<breakpoints::Hit>) {
        let version = self.versions.at(self.tick());
        let was_from = version.tick;
        // A plan takes over only now, so that edits made and undone within one tick change nothing.
        if version.tick == self.tick() {
            version.setup.apply_to(self.now.simulation.as_mut());
            self.now.activity = Activity::new(version.tick, &version.setup);
        }
        let (tick, model) = (self.tick() + 1, self.model());
        let is_new = tick > self.past.frontier;
        self.focus.decision = None;
        let mut watcher = Watcher {
            model,
            turns: 0,
            activity: &mut self.now.activity,
            tripwire: &mut self.tripwire,
            tones: &self.tones,
            ethogram: is_new.then_some(&mut self.past.ethogram),
            focus: self.goal.is_none_or(|goal| goal == tick).then_some(&mut self.focus),
        };
        self.now.simulation.step(&mut watcher);
        let turns = watcher.turns;
        if is_new {
            self.past.record(&self.now);
        }
        self.trace();
        let hit = self.tripwire.after_tick(self.now.simulation.events(), self.focus.id);
        if self.versions.at(tick).tick != was_from {
            self.adopt_version();
        }
        (turns, hit)
    }

    /// After a jump from a tick whose version began at `was_from`.
    fn follow_versions(&mut self, was_from: u32) {
        let version = self.versions.at(self.tick());
        self.now.simulation.retune(&version.setup.scenario.settings);
        if version.tick != was_from {
            self.adopt_version();
        }
    }

    fn adopt_version(&mut self) {
        let setup = &self.versions.at(self.tick()).setup;
        self.now.simulation.retune(&setup.scenario.settings);
        self.tones = setup.plans.iter().map(|plan| activity::tones(plan, setup.scenario.model())).collect();
        self.tripwire.arm(setup);
        self.revision += 1;
    }
}

/// Hands each decision of one tick to those who keep track of it.
struct Watcher<'a> {
    model: &'static Model,
    turns: usize,
    activity: &'a mut Activity,
    tripwire: &'a mut Tripwire,
    tones: &'a [Vec<Tone>],
    /// Absent in a replay, which it has seen before.
    ethogram: Option<&'a mut Ethogram>,
    /// Absent on the way to a goal.
    focus: Option<&'a mut Focus>,
}

impl Observer for Watcher<'_> {
    fn decided(&mut self, id: u32, species: u8, decision: Decision, senses: &dyn Senses) {
        self.turns += 1;
        self.activity.count(species, decision);
        self.tripwire.see(id, species, decision);
        if let (Some(ethogram), Decision::Fire(firing)) =
            (self.ethogram.as_mut().filter(|it| it.follows(id)), decision)
        {
            let is_helper =
                activity::action_of(decision).is_none_or(|action| self.model.looks[action].is_helper);
            ethogram.record(
                senses.tick(),
                id,
                self.tones[usize::from(species)][firing.drive as usize],
                is_helper,
            );
        }
        if let Some(focus) = self.focus.as_mut().filter(|focus| focus.id == Some(id)) {
            focus.decision =
                Some((decision, posh::Snapshot::take(senses, self.model.vocabulary.senses.len())));
        }
    }
}
