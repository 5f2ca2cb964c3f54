//! Looking at a live run: its picture, its time budget, and one creature close up.

use super::activity::Activity;
use super::{Budget, Live};
use crate::table::for_people;
use posh::{Decision, Snapshot, Why};
use serde::Serialize;
use sim::declare::Shape;
use sim::space::Point;
use sim::view::{Portrait, Sprite};
use sim::{Creature, Happening};
use std::collections::VecDeque;

/// The ticks of movement drawn behind the selected creature.
pub const TRAIL: u32 = 150;
/// The ticks for which a birth, a death or an interruption stays marked.
pub const MARK_TICKS: u32 = 20;
const MOST_MARKS: usize = 400;
/// The numbers in one row of [`Live::scene`].
pub const SPRITE_FLOATS: usize = 10;

/// The selected creature.
#[derive(Default)]
pub struct Focus {
    pub id: Option<u32>,
    /// Its decision in the last tick, and what it sensed then.
    pub decision: Option<(Decision, Snapshot)>,
    trail: VecDeque<Point>,
}

impl Focus {
    pub fn forget(&mut self) {
        self.decision = None;
        self.trail.clear();
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Inspection {
    pub id: u32,
    pub name: String,
    /// Absent when the creature is not on the map at this tick.
    pub species: Option<u8>,
    pub at: Option<Point>,
    pub portrait: Portrait,
    pub why: Why,
    /// Whether `why` points into the plan that is in force now.
    pub is_current: bool,
    pub trail: Vec<Point>,
    /// The tick in which it died, if that has passed.
    pub died_at: Option<u32>,
}

impl Live {
    pub fn selected(&self) -> Option<u32> {
        self.focus.id
    }

    /// Replays the last ticks, to explain the current one for the new creature.
    pub fn select(&mut self, id: Option<u32>) {
        if std::mem::replace(&mut self.focus.id, id) != id {
            self.focus.forget();
            if let Some(id) = id {
                self.simulation().creature(id).inspect(|creature| self.past.ethogram.follow(creature));
                self.seek(self.goal.unwrap_or(self.tick()));
            }
        }
    }

    /// Selects among those within `radius`, and the next of them when asked again: they often stand on one spot.
    pub fn select_at(&mut self, at: Point, radius: f64) {
        let distance = |creature: &Creature| (creature.at - at).length();
        let mut near: Vec<Creature> =
            self.simulation().creatures().filter(|it| distance(it) <= radius).collect();
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let next = near
            .iter()
            .position(|it| Some(it.id) == self.focus.id)
            .map_or(0, |index| (index + 1) % near.len());
        self.select(near.get(next).map(|creature| creature.id));
    }

    /// Selects the next younger or older creature, going round at the ends.
    pub fn select_next(&mut self, forwards: bool) {
        let ids = || self.simulation().creatures().map(|creature| creature.id);
        let next = match forwards {
            true => ids().find(|&id| Some(id) > self.focus.id).or(ids().next()),
            false => ids().rfind(|&id| Some(id) < self.focus.id).or(ids().next_back()),
        };
        self.select(next);
    }

    /// Notes what the last tick leaves on screen.
    pub(super) fn trace(&mut self) {
        let (simulation, tick) = (self.now.simulation.as_ref(), self.now.tick());
        if let Some(creature) = self.focus.id.and_then(|id| simulation.creature(id)) {
            if self.focus.trail.len() == TRAIL as usize {
                self.focus.trail.pop_front();
            }
            self.focus.trail.push_back(creature.at);
        }
        self.recent.extend(simulation.events().iter().map(|&event| (tick, event)));
        while self.recent.len() > MOST_MARKS
            || self.recent.front().is_some_and(|(at, _)| at + MARK_TICKS <= tick)
        {
            self.recent.pop_front();
        }
    }

    pub(super) fn name_of(&self, id: u32) -> String {
        let creature = self.simulation().creature(id).or_else(|| {
            self.past.checkpoints.all().iter().rev().find_map(|state| state.simulation.creature(id))
        });
        format!(
            "{} {id}",
            creature.map_or("Creature", |it| self.model().about.species[usize::from(it.species)].one)
        )
    }

    pub fn inspection(&self) -> Option<Inspection> {
        let id = self.focus.id?;
        let creature = self.simulation().creature(id);
        let ran = &self.versions.at(self.tick().saturating_sub(1)).setup;
        let plain = |summary: &str| Why { summary: summary.into(), reasons: vec![] };
        let species = creature.as_ref().map(|it| usize::from(it.species));
        let is_dead = creature.as_ref().is_none_or(|it| !it.alive);
        let death = self
            .past
            .deaths
            .iter()
            .take_while(|_| is_dead)
            .find(|&&(tick, who)| who == id && tick <= self.tick());
        let died_at = death.map(|&(tick, _)| tick);
        let why = match (&creature, species.zip(self.focus.decision.as_ref())) {
            (_, Some((species, (decision, seen)))) => {
                posh::explain(&ran.plans[species], ran.scenario.settings.ties(), *decision, seen)
            }
            _ if let Some(tick) = died_at => plain(&format!("It died at tick {}.", for_people(tick.into()))),
            (None, _) => plain("It is not alive at this tick. Step back, or drag the timeline, to find it."),
            (Some(creature), _) if !creature.alive => {
                plain("It is dead, so its plan no longer runs. Rewind to see what led to that.")
            }
            _ => plain("Its plan has not run yet. Press Step."),
        };
        Some(Inspection {
            id,
            name: self.name_of(id),
            species: creature.as_ref().map(|it| it.species),
            at: creature.map(|it| it.at),
            portrait: self.simulation().portrait(id).unwrap_or_default(),
            why,
            is_current: species.is_some_and(|it| ran.plans[it].runs_like(&self.setup().plans[it])),
            trail: self.focus.trail.iter().copied().collect(),
            died_at,
        })
    }

    pub fn budget(&self) -> Budget {
        match self.versions.at(self.tick()) {
            version if version.tick == self.tick() => {
                Activity::new(version.tick, &version.setup).budget(self.model())
            }
            _ => self.now.activity.budget(self.model()),
        }
    }

    /// Fills `rows` with shape, id, x, y, heading x and y, tone, target x and y, and amount. Marks of recent
    /// events follow, with the shapes −1 (birth), −2 (death) and −3 (interruption), and their age as amount.
    pub fn scene(&self, rows: &mut Vec<f32>) {
        rows.clear();
        let mut add = |shape: f64, Sprite { id, at, heading, tone, target, amount, .. }: Sprite| {
            let target = target.unwrap_or(Point::new(f64::NAN, f64::NAN));
            let row: [f64; SPRITE_FLOATS] = [
                shape,
                id.into(),
                at.x,
                at.y,
                heading.x,
                heading.y,
                (tone as u8).into(),
                target.x,
                target.y,
                amount,
            ];
            rows.extend(row.map(|number| number as f32));
        };
        self.simulation().sprites(&mut |sprite| add(sprite.shape.into(), sprite));
        for (tick, event) in &self.recent {
            let shape = match event.what {
                Happening::Birth => -1.0,
                Happening::Death => -2.0,
                Happening::Interruption => -3.0,
            };
            add(
                shape,
                Sprite {
                    at: event.at,
                    amount: f64::from(self.tick() - tick) / f64::from(MARK_TICKS),
                    ..Sprite::default()
                },
            );
        }
    }

    /// The world in words, for those who cannot see it.
    pub fn describe(&self) -> String {
        let model = self.model();
        let mut words = format!("Tick {}.", for_people(self.tick().into()));
        for plot in model.about.plots.iter().filter(|plot| matches!(plot.shape, Shape::Series(_))) {
            let values = plot.metrics.iter().filter_map(|key| model.metric(key)).map(|metric| {
                let value = self.simulation().metric(metric).map_or("none".into(), for_people);
                format!("{} {value}", model.metrics[metric].label)
            });
            words += &format!(" {}: {}.", plot.title, values.collect::<Vec<_>>().join(", "));
        }
        if let Some(most) = self.budget().slices.iter().max_by(|a, b| a.share.total_cmp(&b.share)) {
            words += &format!(" Most time goes to {}: {:.0}%.", most.label, most.share * 100.0);
        }
        words + self.simulation().ending().map_or("", |ending| ending.text)
    }
}
