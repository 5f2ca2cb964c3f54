//! What a world's code can ask of its board, and do to it.

use super::cells::{cell_at, slope_at};
use super::neighbours::{Neighbours, Search};
use super::state::{State, from_slot, index_in, to_slot, token};
use crate::space::Point;
use script::physics::{Breeds, Physics};
use script::{Aim, Cause, Holder, Host, Machine, Property, Slot, Verb};
use std::ops::Deref;

/// The state, as code that only reads it holds it, or as any other does.
pub trait Hold: Deref<Target = State> {
    fn to_change(&mut self) -> &mut State;
}

impl Hold for &State {
    fn to_change(&mut self) -> &mut State {
        unreachable!("this code was checked to only read")
    }
}

impl Hold for &mut State {
    #[inline(always)]
    fn to_change(&mut self) -> &mut State {
        self
    }
}

pub struct Board<'a, S> {
    state: S,
    physics: &'a Physics,
    neighbours: &'a mut Neighbours,
    /// An index, which only code that has a creature uses.
    me: usize,
    /// Where the variables of each [`Holder`] begin.
    rows: [usize; 3],
    pub steps_left: u32,
}

const NOBODY: usize = usize::MAX;

/// What a slot holds, as a number, vector or place that can be acted on.
#[inline(always)]
fn finite(value: f64) -> Result<f64, Cause> {
    if value.is_finite() {
        return Ok(value);
    }
    Err(if value.is_nan() { Cause::NanActedOn } else { Cause::Infinite })
}

/// The place of a creature, or a place brought onto the board. `slots` begins with it.
#[inline(always)]
pub fn place_in(slots: &[f64], aim: Aim, state: &State, wraps: bool) -> Result<Point, Cause> {
    Ok(match aim {
        Aim::Creature => state.stage[state.find(slots[0]).ok_or(Cause::Nobody)?].at,
        Aim::Place => Point::new(finite(slots[0])?, finite(slots[1])?).settled(wraps),
    })
}

pub fn kill(
    state: &mut State,
    physics: &Physics,
    neighbours: &mut Neighbours,
    victim: usize,
    killer: Option<usize>,
) {
    neighbours.remove(state, victim);
    let breed = usize::from(state.stage[victim].species);
    (state.living[breed], state.dead[breed]) = (state.living[breed] - 1, state.dead[breed] + 1);
    state.creatures -= u32::from(physics.kinds[state.kind_of(victim)].is_species);
    let is_creature = |index: usize| physics.kinds[state.kind_of(index)].is_species;
    match killer {
        _ if !is_creature(victim) => state.stage[victim].alive = false,
        Some(killer) if killer == victim => state.stage.kill(victim, "died", None),
        Some(killer) if is_creature(killer) => state.stage.kill(victim, "was killed by", Some(killer)),
        _ => state.stage.kill(victim, "was killed", None),
    }
}

impl<'a, S: Hold> Board<'a, S> {
    #[inline(always)]
    pub fn new(
        state: S,
        physics: &'a Physics,
        neighbours: &'a mut Neighbours,
        me: Option<usize>,
        steps_left: u32,
    ) -> Self {
        let row = me.map_or(0, |me| state.stage[me].body.row as usize);
        Self { state, physics, neighbours, me: me.unwrap_or(NOBODY), rows: [row, 0, 0], steps_left }
    }

    #[inline(always)]
    fn someone(&self, who: f64) -> Result<usize, Cause> {
        self.state.find(who).ok_or(Cause::Nobody)
    }

    #[inline(always)]
    fn place(&self, aim: Aim, slots: &[f64]) -> Result<Point, Cause> {
        place_in(slots, aim, &self.state, self.physics.wraps)
    }

    #[inline(always)]
    fn way_to(&self, place: Point) -> Point {
        self.state.stage[self.me].at.way_to(place, self.physics.wraps)
    }

    #[inline(always)]
    fn pay(&mut self, steps: u32) -> Result<(), Cause> {
        if self.spend(steps) { Ok(()) } else { Err(Cause::Overworked) }
    }

    #[inline(always)]
    fn read(&self, property: Property, who: usize, to: &mut [f64]) {
        let (it, now) = (&self.state.stage[who], self.state.stage.tick);
        match property {
            Property::At => (to[0], to[1]) = (it.at.x, it.at.y),
            Property::Facing => (to[0], to[1]) = (it.heading.x, it.heading.y),
            Property::Heading => to[0] = libm::atan2(it.heading.y, it.heading.x),
            Property::Id => to[0] = it.id.into(),
            Property::Age => to[0] = (now - it.body.born).into(),
            Property::Team => {
                to[0] = (it.species - self.physics.kinds[usize::from(it.body.kind)].breeds.first).into()
            }
        }
    }

    /// Answers one of the four verbs that take a group.
    #[inline(never)]
    fn search(
        &mut self,
        verb: Verb,
        breeds: Breeds,
        [radius, asker]: [f64; 2],
        to: &mut [f64],
    ) -> Result<(), Cause> {
        if radius.is_nan() {
            return Err(Cause::NanCompared);
        }
        let kind = self.physics.breeds[usize::from(breeds.first)].kind;
        let search =
            Search { kind, breeds, radius, asker: self.state.find(asker), wraps: self.physics.wraps };
        let (neighbours, state, mut steps) = (&mut *self.neighbours, &*self.state, 0);
        match verb {
            Verb::Count(_) => to[0] = neighbours.count(state, search, &mut steps).into(),
            Verb::Any(_) => to[0] = neighbours.any(state, search, &mut steps).into(),
            Verb::Nearest(_) => to[0] = token(neighbours.nearest(state, search, &mut steps)),
            _ => {
                let first = neighbours.lists.len();
                neighbours.list(state, search, &mut steps);
                to[..3].copy_from_slice(&[first, neighbours.lists.len(), first].map(to_slot));
            }
        }
        self.pay(steps)
    }

    #[inline(always)]
    fn go(&mut self, place: Point) {
        let (me, place) = (self.me, place.settled(self.physics.wraps));
        self.neighbours.move_to(self.state.to_change(), me, place);
    }

    /// A vector with no length leaves the heading as it was.
    #[inline(always)]
    fn face(&mut self, way: Point, length: f64) {
        if length > 0.0 {
            let me = self.me;
            self.state.to_change().stage[me].heading = Point::new(way.x / length, way.y / length);
        }
    }

    fn step(&mut self, target: Point, stride: f64) -> Result<(), Cause> {
        let (at, way) = (self.state.stage[self.me].at, self.way_to(target));
        let length = way.length();
        if length <= stride || length == 0.0 && !stride.is_nan() {
            self.face(way, length);
            self.go(target);
        } else if finite(stride)? != 0.0 {
            self.face(way * stride.signum(), length);
            self.go(at + self.state.stage[self.me].heading * stride.abs());
        }
        Ok(())
    }

    fn be(&mut self, who: f64, slots: &mut [f64]) {
        self.me = index_in(who).unwrap_or(NOBODY);
        self.rows[Holder::Me as usize] =
            self.state.stage.animats.get(self.me).map_or(0, |it| it.body.row as usize);
        slots[Machine::ME] = who;
    }
}

impl<S: Hold> Host for Board<'_, S> {
    fn tick(&self) -> f64 {
        self.state.stage.tick.into()
    }

    fn sense(&mut self, _: u32) -> Option<f64> {
        unreachable!("a world calls its own senses")
    }

    #[inline]
    fn random(&mut self) -> f64 {
        self.state.to_change().stage.rng.fraction()
    }

    #[inline(always)]
    fn load(&self, holder: Holder, offset: usize) -> f64 {
        self.state.numbers[self.rows[holder as usize] + offset]
    }

    #[inline(always)]
    fn store(&mut self, holder: Holder, offset: usize, value: f64) {
        let place = self.rows[holder as usize] + offset;
        self.state.to_change().numbers[place] = value;
    }

    #[inline(always)]
    fn spend(&mut self, steps: u32) -> bool {
        let is_covered = steps <= self.steps_left;
        self.steps_left = self.steps_left.saturating_sub(steps);
        is_covered
    }

    #[inline(always)]
    fn next_member(&mut self, list: &mut [f64]) -> Option<f64> {
        let [next, end, ..] = list else { unreachable!("a list takes three slots") };
        for place in from_slot(*next)..from_slot(*end) {
            let index = self.neighbours.lists[place] as usize;
            if self.state.stage[index].alive {
                *next = to_slot(place + 1);
                return Some(token(Some(index)));
            }
        }
        None
    }

    #[inline(always)]
    fn board(&mut self, verb: &Verb, operands: [Slot; 3], slots: &mut [f64]) -> Result<(), Cause> {
        let [to, a, b] = operands.map(|slot| slot as usize);
        let cells = |field: u8| self.physics.fields[usize::from(field)].cells;
        match *verb {
            Verb::Read(property) => self.read(property, self.someone(slots[a])?, &mut slots[to..]),
            Verb::Living => slots[to] = token(self.state.find(slots[a])),
            Verb::Reach => {
                self.rows[Holder::Other as usize] =
                    self.state.stage[self.someone(slots[a])?].body.row as usize
            }
            Verb::WayTo(aim) => {
                Point { x: slots[to], y: slots[to + 1] } = self.way_to(self.place(aim, &slots[a..])?)
            }
            Verb::Distance(Aim::Creature) if self.state.find(slots[a]).is_none() => slots[to] = f64::INFINITY,
            Verb::Distance(aim) => slots[to] = self.way_to(self.place(aim, &slots[a..])?).length(),
            Verb::Nearness => {
                slots[to] = -self.way_to(self.place(Aim::Creature, &slots[a..])?).length_squared()
            }
            Verb::Bearing(aim) => {
                let (way, facing) =
                    (self.way_to(self.place(aim, &slots[a..])?), self.state.stage[self.me].heading);
                let (across, ahead) =
                    (facing.x * way.y - facing.y * way.x, facing.x * way.x + facing.y * way.y);
                // Adding zero turns −0 into 0, so that its own place lies straight ahead.
                slots[to] = libm::atan2(across + 0.0, ahead + 0.0);
            }

            Verb::Cell(field, aim) => {
                slots[to] = self.state.cell(field, self.place(aim, &slots[a..])?, self.physics)
            }
            Verb::Slope(field) => {
                let (values, at) = (&self.state.fields[usize::from(field)], self.state.stage[self.me].at);
                Point { x: slots[to], y: slots[to + 1] } =
                    slope_at(values, cells(field), at, self.physics.wraps);
            }
            Verb::Total(field) => {
                slots[to] = self.state.fields[usize::from(field)].iter().fold(0.0, |sum, it| sum + it)
            }
            Verb::Fill(..) if slots[b].is_nan() => return Err(Cause::NanStored),
            Verb::Fill(field, aim) => {
                let cell = cell_at(self.place(aim, &slots[a..])?, cells(field));
                self.state.to_change().fields[usize::from(field)][cell] = slots[b];
            }

            Verb::Count(breeds) | Verb::Any(breeds) | Verb::Nearest(breeds) | Verb::List(breeds) => {
                return self.search(*verb, breeds, [slots[a], slots[b]], &mut slots[to..]);
            }
            Verb::Charge => {
                return self.pay(((from_slot(slots[a + 1]) - from_slot(slots[a])) as f64 * slots[b]) as u32);
            }
            Verb::Release => self.neighbours.lists.truncate(from_slot(slots[a + 2])),

            Verb::Forward => {
                let it = &self.state.stage[self.me];
                self.go(it.at + it.heading * finite(slots[a])?);
            }
            Verb::Turn => {
                let ((sin, cos), me) = (libm::sincos(finite(slots[a])?), self.me);
                let facing = &mut self.state.to_change().stage[me].heading;
                *facing = Point::new(facing.x * cos - facing.y * sin, facing.x * sin + facing.y * cos);
            }
            Verb::Face(aim) => {
                let way = self.way_to(self.place(aim, &slots[a..])?);
                self.face(way, way.length());
            }
            Verb::Move => {
                let way = Point::new(slots[a], slots[a + 1]);
                self.face(way, finite(way.length())?);
                self.go(self.state.stage[self.me].at + way);
            }
            Verb::Step(aim) => return self.step(self.place(aim, &slots[a..])?, slots[b]),
            Verb::Jump(aim) => self.go(self.place(aim, &slots[a..])?),
            Verb::Kill => {
                let (victim, killer) = (self.someone(slots[a])?, self.state.find(slots[b]));
                kill(self.state.to_change(), self.physics, self.neighbours, victim, killer);
            }
            Verb::Become => {
                self.someone(slots[a])?;
                self.be(slots[a], slots);
            }
            Verb::Revert => self.be(slots[a], slots),
        }
        Ok(())
    }
}
