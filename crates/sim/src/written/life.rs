//! Founders, births and deaths, and what becomes of everyone's variables when the text changes.

use super::board::place_in;
use super::neighbours::side_for;
use super::running::{Errand, Written};
use super::state::{Body, State, token};
use crate::carry::Carry;
use crate::declare::Ending;
use crate::space::Point;
use crate::{Burden, MOST_NUMBERS, Scratch, Settings, Stage, Welcome};
use script::outline::Variable;
use script::physics::{MOST_BREEDS, OVERRUN};
use script::{Aim, Analysis, Birth, Cause, Program, Type};
use std::f64::consts::TAU;
use std::sync::Arc;

const MOST_ALIVE: usize = 50_000;
/// Creatures × the tests that each one's plan may read in a tick. It is under the studies' limit, since the text takes time too.
const MOST_TESTS: usize = 20_000_000;

impl Written {
    pub(crate) fn new(rules: &Arc<Analysis>, settings: &Settings, stage: Stage<Body>) -> Self {
        let program = rules.program.clone().expect("only a text that passes its checks is run");
        let fields = program.physics.fields.iter().map(|field| vec![0.0; field.cells.pow(2)]).collect();
        let [living, dead, made, sides] = [[0; MOST_BREEDS]; 4];
        let mut world = Self {
            rules: rules.clone(),
            program: program.clone(),
            settings: vec![],
            burdens: vec![],
            state: State {
                stage,
                numbers: vec![0.0; program.width()],
                fields,
                living,
                dead,
                made,
                sides,
                creatures: 0,
            },
            steps_left: 0,
            ending: None,
            mishap: None,
            unmet: None,
            desk: Scratch::default(),
        };
        world.read_settings(settings);
        world.begin_work();
        for &function in &program.routines.starts {
            world.value_of(Errand::of_world(function));
        }
        world.start_fields();
        for kind in 0..program.physics.kinds.len() {
            world.found(kind);
            world.clear_away_the_dead();
        }
        world
    }

    /// It stops if the run ends.
    fn found(&mut self, kind: usize) -> Option<()> {
        let (program, rules) = (self.program.clone(), &self.program.physics.kinds[kind]);
        let (founders, place, all) = (rules.founders?, rules.place, rules.breeds);
        for (breed, team) in all.each().zip(0u8..) {
            let arguments = &[team.into()];
            let count = self.value_of(Errand { arguments, ..Errand::of_world(founders) })?;
            if count.is_nan() {
                self.blame(founders, Cause::NanActedOn);
            }
            self.state.sides[kind] = side_for(self.state.count(all) + (count as u32).min(MOST_ALIVE as u32));
            self.desk.get_mut().neighbours.forget();
            for _ in 0..count as usize {
                let mut at = None;
                if let Some(place) = place {
                    self.value_of(Errand { arguments, ..Errand::of_world(place) })?;
                    let slots = self.desk.get_mut().machine.results(&program.plain, place);
                    let found = place_in(slots, Aim::Place, &self.state, program.physics.wraps);
                    at = Some(found.map_err(|cause| self.blame(place, cause)).ok()?);
                }
                self.bear(breed, at, None)?;
            }
        }
        Some(())
    }

    /// The limit that would be broken with these numbers in the world's variables, and perhaps one more of a breed.
    fn limit_past(&self, newcomer: Option<u8>, numbers: usize, burdens: &[Burden]) -> Option<&'static str> {
        let (State { living, dead, stage, .. }, mut total) = (&self.state, Burden { numbers, tests: 0 });
        for (breed, burden) in burdens.iter().enumerate() {
            let count = living[breed] as usize + usize::from(newcomer == Some(breed as u8));
            total.numbers += (count + dead[breed] as usize) * burden.numbers;
            total.tests = total.tests.saturating_add(count.saturating_mul(burden.tests));
        }
        if self.state.population() + usize::from(newcomer.is_some()) > MOST_ALIVE || !stage.has_ids_left() {
            Some("50,000 creatures and things")
        } else if total.numbers > MOST_NUMBERS {
            Some("256 MB of variables")
        } else {
            (total.tests > MOST_TESTS).then_some("20 million tests of plans in a tick")
        }
    }

    pub(super) fn limit_on_one_more(&self, breed: u8) -> Option<&'static str> {
        let physics = &self.program.physics;
        let width = physics.kinds[physics.breeds[usize::from(breed)].kind].width();
        self.limit_past(Some(breed), self.state.numbers.len() + width, &self.burdens)
    }

    fn overrun(&mut self, limit: &str) {
        let text = format!("The world is overrun: it has passed its limit of {limit}.");
        self.ending.get_or_insert(Ending { key: OVERRUN.into(), text: text.into() });
    }

    /// Makes one, works out its variables, and runs `on birth` if it has a parent. Returns its index, unless
    /// the run has ended before it.
    pub(super) fn bear(&mut self, breed: u8, at: Option<Point>, parent: Option<usize>) -> Option<usize> {
        if let Some(limit) = self.limit_on_one_more(breed) {
            self.overrun(limit);
        }
        if self.ending.is_some() {
            return None;
        }
        let (program, state) = (self.program.clone(), &mut self.state);
        let (kind, place) = (program.physics.breeds[usize::from(breed)].kind, usize::from(breed));
        let rules = &program.physics.kinds[kind];
        (state.living[place], state.made[place]) = (state.living[place] + 1, state.made[place] + 1);
        let (row, born, number) = (state.numbers.len() as u32, state.stage.tick, state.made[place]);
        state.numbers.resize(state.numbers.len() + rules.width(), 0.0);
        let at = at.unwrap_or_else(|| state.stage.rng.point());
        let child = state.stage.add(breed, at, Body { kind: kind as u8, row, born, number });
        let (sin, cos) = libm::sincos(TAU * state.stage.rng.fraction());
        state.stage[child].heading = Point::new(cos, sin);
        if rules.is_species {
            state.creatures += 1;
            state.stage[child].body.number = state.stage[child].id;
        }
        self.desk.get_mut().neighbours.add(state, child);
        let on_birth = rules.routines.on_birth.iter().filter(|_| parent.is_some());
        for &function in rules.routines.starts.iter().chain(on_birth) {
            if self.value_of(Errand { parent, ..Errand::of(child, function) }).is_none() {
                break;
            }
        }
        Some(child)
    }

    pub(super) fn spawn(
        &mut self,
        Birth { breeds, place, parent }: Birth,
        welcome: Welcome<Self>,
    ) -> Result<(), Cause> {
        let (slots, state) = (self.desk.get_mut().machine.slots(), &self.state);
        let at = place
            .map(|slot| place_in(&slots[slot as usize..], Aim::Place, state, self.program.physics.wraps));
        let parent = match parent.map(|(slot, is_named)| (state.find(slots[slot as usize]), is_named)) {
            Some((None, _)) => return Err(Cause::Nobody),
            Some((Some(parent), is_named)) if is_named || breeds.hold(state.stage[parent].species) => {
                Some(parent)
            }
            _ => None,
        };
        let inherited = parent.map(|parent| state.stage[parent].species).filter(|&breed| breeds.hold(breed));
        if let Some(child) = self.bear(inherited.unwrap_or(breeds.first), at.transpose()?, parent)
            && self.kind_at(child).is_species
        {
            self.state.stage.report_birth(child, parent);
            welcome(self, child, parent);
        }
        Ok(())
    }

    /// Closes the gaps that they have left, and fits each kind's grid to its numbers.
    pub(super) fn clear_away_the_dead(&mut self) {
        let (state, program, desk) = (&mut self.state, &self.program, self.desk.get_mut());
        let mut sides = [0; MOST_BREEDS];
        for (side, kind) in sides.iter_mut().zip(&program.physics.kinds) {
            *side = side_for(state.count(kind.breeds));
        }
        let has_dead = state.population() < state.stage.animats.len();
        if state.sides != sides || has_dead {
            state.sides = sides;
            desk.neighbours.forget();
        }
        if has_dead {
            state.dead = [0; MOST_BREEDS];
            renumber_those_held(state, program, &mut desk.turns);
            let (mut end, numbers) = (program.width(), &mut state.numbers);
            let widths = widths_of(program);
            state.stage.animats.retain_mut(|animat| {
                let (row, width) = (animat.body.row as usize, widths[usize::from(animat.body.kind)]);
                if animat.alive {
                    if row != end {
                        numbers.copy_within(row..row + width, end);
                    }
                    (animat.body.row, end) = (end as u32, end + width);
                }
                animat.alive
            });
            numbers.truncate(end);
        }
    }

    /// Takes another text of the same shape. Variables keep their values by name and type, and new ones are worked out.
    pub(super) fn rewrite(&mut self, rules: &Arc<Analysis>, settings: &Settings, burdens: &[Burden]) -> bool {
        let new = rules.program.clone().expect("only a text that passes its checks is run");
        let widths =
            new.physics.kinds.iter().map(|kind| kind.width() * self.state.count(kind.breeds) as usize);
        if let Some(limit) = self.limit_past(None, widths.sum(), burdens) {
            self.overrun(limit);
            return false;
        }
        (self.rules, self.burdens) = (rules.clone(), burdens.to_vec());
        let old = std::mem::replace(&mut self.program, new.clone());
        self.read_settings(settings);
        if old == new {
            return true;
        }
        self.desk = Scratch::default();
        let shared = Carry::new(&old.variables, &new.variables, &new.routines.starts);
        let pairs = old.physics.kinds.iter().zip(&new.physics.kinds);
        let own: Vec<Carry> = pairs
            .map(|(old, new)| Carry::new(&old.variables, &new.variables, &new.routines.starts))
            .collect();
        let before = std::mem::take(&mut self.state.numbers);
        shared.copy(&before, &mut self.state.numbers);
        for animat in &mut self.state.stage.animats {
            let row = std::mem::replace(&mut animat.body.row, self.state.numbers.len() as u32);
            own[usize::from(animat.body.kind)].copy(&before[row as usize..], &mut self.state.numbers);
        }
        self.begin_work();
        for &function in &shared.fresh {
            self.value_of(Errand::of_world(function));
        }
        for index in 0..self.state.stage.animats.len() {
            for &function in &own[self.state.kind_of(index)].fresh {
                self.value_of(Errand::of(index, function));
            }
        }
        true
    }
}

fn widths_of(program: &Program) -> [usize; MOST_BREEDS] {
    std::array::from_fn(|kind| program.physics.kinds.get(kind).map_or(0, |it| it.width()))
}

/// Readies each variable that holds a creature for the indices that all will have once the dead are gone.
fn renumber_those_held(state: &mut State, program: &Program, ranks: &mut Vec<u32>) {
    fn holders(variables: &[Variable]) -> impl Iterator<Item = usize> {
        variables.iter().filter(|it| matches!(it.ty, Type::Creature(_))).map(|it| it.offset)
    }
    let kinds = &program.physics.kinds;
    if kinds.iter().flat_map(|it| holders(&it.variables)).chain(holders(&program.variables)).next().is_none()
    {
        return;
    }
    ranks.clear();
    let mut living = 0;
    for animat in &state.stage.animats {
        ranks.push(living);
        living += u32::from(animat.alive);
    }
    let offsets: Vec<Vec<usize>> = kinds.iter().map(|it| holders(&it.variables).collect()).collect();
    let renumber = |state: &mut State, place: usize| {
        state.numbers[place] = token(state.find(state.numbers[place]).map(|index| ranks[index] as usize));
    };
    holders(&program.variables).for_each(|offset| renumber(state, offset));
    for index in 0..state.stage.animats.len() {
        let row = state.stage[index].body.row as usize;
        offsets[state.kind_of(index)].iter().for_each(|offset| renumber(state, row + offset));
    }
}
