//! Rows of every living creature: where it is, what it has just done, and its levels and variables.

use posh::{Decision, Senses, Words};
use report::table::Cell;
use scenario::Replay;
use sim::{Observer, Simulation};
use std::collections::BTreeMap;

const LEADING: [&str; 8] = ["seed", "tick", "id", "species", "x", "y", "drive", "action"];
const FAILED: &str = "action_failed";

pub struct Creatures {
    /// Species share a column where they have a name in common.
    variables: Vec<String>,
    /// By side, stretch and species: the column of each of a creature's numbers, among `variables`.
    places: Vec<Vec<Vec<Vec<usize>>>>,
}

impl Creatures {
    pub fn new(sides: &[Replay]) -> Self {
        let (mut variables, mut known) = (vec![], BTreeMap::new());
        let mut place = |name: String| {
            *known.entry(name.clone()).or_insert_with(|| {
                let is_taken = LEADING.contains(&&*name) || [FAILED, "side"].contains(&&*name);
                variables.push(if is_taken { format!("{name}_variable") } else { name });
                variables.len() - 1
            })
        };
        let mut of_model = |model: &sim::Model| {
            (0..model.repertoires.len())
                .map(|species| model.variables(species).into_iter().map(&mut place).collect())
                .collect()
        };
        let places = sides
            .iter()
            .map(|side| side.stretches().iter().map(|it| of_model(&it.setup.scenario.model)).collect())
            .collect();
        Self { places, variables }
    }

    pub fn columns(&self) -> Vec<String> {
        LEADING.map(String::from).into_iter().chain(self.variables.clone()).chain([FAILED.into()]).collect()
    }

    /// `turns` are those of the tick just run.
    pub fn rows(
        &self,
        side: usize,
        replay: &Replay,
        seed: u32,
        simulation: &dyn Simulation,
        turns: &Turns,
        write: &mut dyn FnMut(&mut Vec<Cell>),
    ) {
        let stretch = replay.stretch_that_ran(simulation.tick());
        let (setup, mut row, mut numbers) = (&replay.stretches()[stretch].setup, vec![], vec![]);
        for creature in simulation.creatures().filter(|creature| creature.alive) {
            let (species, turn) = (usize::from(creature.species), turns.0.get(&creature.id));
            let entries = &setup.plans[species].outline.entries;
            let firing =
                turn.and_then(
                    |turn| if let Decision::Fire(firing) = turn.decision { Some(firing) } else { None },
                );
            let taken = firing
                .filter(|it| it.runs_an_action())
                .map(|it| &entries[it.element.unwrap_or(it.drive) as usize]);
            row.clear();
            row.extend([seed, simulation.tick(), creature.id].map(Cell::from));
            row.push(setup.scenario.model.about.species[species].key.as_str().into());
            row.extend([creature.at.x, creature.at.y].map(Cell::Exact));
            row.push(firing.map_or(Cell::Empty, |it| entries[it.drive as usize].label.as_str().into()));
            row.push(taken.map_or(Cell::Empty, |entry| entry.target.as_str().into()));
            row.resize(LEADING.len() + self.variables.len(), Cell::Empty);
            simulation.variables(creature.id, &mut numbers);
            for (place, number) in self.places[side][stretch][species].iter().zip(numbers.drain(..)) {
                row[LEADING.len() + place] = if number.is_nan() { Cell::Empty } else { Cell::Exact(number) };
            }
            row.push(u32::from(turn.is_some_and(|turn| turn.has_failed)).into());
            write(&mut row);
        }
    }
}

/// Whether all the words in its rows will be.
pub fn is_ascii(replay: &Replay) -> bool {
    replay.stretches().iter().all(|stretch| {
        let mut entries = stretch.setup.plans.iter().flat_map(|plan| &plan.outline.entries);
        entries.all(|entry| entry.label.is_ascii() && entry.target.is_ascii())
            && stretch.setup.scenario.model.about.species.iter().all(|species| species.key.is_ascii())
    })
}

struct Turn {
    decision: Decision,
    has_failed: bool,
}

/// By creature.
#[derive(Default)]
pub struct Turns(BTreeMap<u32, Turn>);

impl Turns {
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Observer for Turns {
    fn decided(&mut self, id: u32, _: u8, decision: Decision, _: &dyn Senses) {
        self.0.insert(id, Turn { decision, has_failed: false });
    }

    fn failed(&mut self, id: u32, _: u8, decision: Decision, _: &dyn Fn() -> Words) {
        self.0.insert(id, Turn { decision, has_failed: true });
    }
}
