//! A text's world as the page shows it.

use super::about::{LARGEST_SIZE, singulars};
use super::running::{Errand, METRIC_BUDGET, Written};
use crate::Handle;
use crate::behaviours::capitalised;
use crate::looks::Sprite;
use crate::view::{Gauge, Portrait};
use script::Type;

impl Written {
    /// "Moth 3".
    pub(super) fn name_of(&self, index: usize) -> String {
        let animat = &self.state.stage[index];
        format!("{} {}", singulars(&self.program.physics)[usize::from(animat.species)], animat.body.number)
    }
}

/// The things lie under the creatures.
pub fn sprites(world: &Written, draw: &mut dyn FnMut(Sprite)) {
    let mut steps_left = METRIC_BUDGET;
    for are_creatures in [false, true] {
        for (index, animat) in world.state.stage.animats.iter().enumerate() {
            let (kind, row) = (world.kind_at(index), &world.state.numbers[animat.body.row as usize..]);
            if kind.is_species != are_creatures {
                continue;
            }
            let size = kind.size.and_then(|size| world.read(Errand::of(index, size), &mut steps_left).ok());
            let meter = |dial: usize| {
                let &(variable, [low, high]) = kind.dials.get(dial)?;
                Some((row[kind.variables[variable].offset] - low) / (high - low))
            };
            draw(Sprite {
                handle: Handle::new(animat.species, animat.body.number),
                at: animat.at,
                heading: animat.heading,
                size: size.filter(|size| !size.is_nan()).map(|size| size.clamp(0.0, LARGEST_SIZE)),
                meters: std::array::from_fn(meter),
                ..Sprite::default()
            });
        }
    }
}

pub fn portrait(world: &Written, index: usize) -> Portrait {
    let (animat, kind) = (&world.state.stage[index], world.kind_at(index));
    let row = &world.state.numbers[animat.body.row as usize..];
    let gauges = kind.dials.iter().map(|&(variable, [_, max])| {
        let variable = &kind.variables[variable];
        Gauge {
            label: capitalised(&variable.name),
            value: row[variable.offset],
            max,
            marks: vec![],
            note: String::new(),
        }
    });
    let mut portrait = Portrait { gauges: gauges.collect(), ..Portrait::default() };
    portrait.facts.push(format!("Age {}", world.state.stage.tick - animat.body.born));
    for (number, variable) in kind.variables.iter().enumerate() {
        let value = match variable.ty {
            _ if kind.dials.iter().any(|dial| dial.0 == number) => continue,
            Type::Creature(_) => {
                let held = world.state.find(row[variable.offset]);
                portrait.target = portrait.target.or(held.map(|held| world.state.stage[held].at));
                held.map_or("none".into(), |held| world.name_of(held))
            }
            _ => variable.show(row),
        };
        portrait.variables.push((variable.name.clone(), value));
    }
    portrait
}

/// One that holds a creature or a thing gives its number.
pub fn variables(world: &Written, index: usize, numbers: &mut Vec<f64>) {
    let state = &world.state;
    let row = &state.numbers[state.stage[index].body.row as usize..];
    for variable in &world.kind_at(index).variables {
        let number_of = |held: usize| state.stage[held].body.number.into();
        match variable.ty {
            Type::Creature(_) => numbers.push(state.find(row[variable.offset]).map_or(f64::NAN, number_of)),
            _ => numbers.extend(&row[variable.numbers()]),
        }
    }
}
