//! How a text's world answers a hand.

use super::board::kill;
use super::cells::{cell_at, centre_of};
use super::running::Written;
use crate::space::Point;
use crate::touch::GONE;
use crate::{BRUSH, Handle, Landing, REMOVED, Touch};

impl Written {
    pub(super) fn answer(&mut self, touch: Touch) -> Landing {
        let wraps = self.program.physics.wraps;
        let landing = match touch {
            Touch::Add { kind, at } => self.add(kind, at.settled(wraps))?,
            Touch::Move { what, to } => {
                let index = self.find(what)?;
                self.desk.get_mut().neighbours.move_to(&mut self.state, index, to.settled(wraps));
                what
            }
            Touch::Remove { what } => {
                let (index, events) = (self.find(what)?, self.state.stage.events.len());
                kill(
                    &mut self.state,
                    &self.program.physics,
                    &mut self.desk.get_mut().neighbours,
                    index,
                    None,
                );
                self.state.stage.events[events..].iter_mut().for_each(|death| death.how = REMOVED);
                what
            }
            Touch::Set { what, dial, value } => {
                let index = self.find(what)?;
                let kind = self.kind_at(index);
                let offset = kind.variables[kind.dials[usize::from(dial)].0].offset;
                self.state.numbers[self.state.stage[index].body.row as usize + offset] = value;
                what
            }
            Touch::Paint { field, at, value } => {
                self.paint(field.into(), at.settled(wraps), value);
                Handle::default()
            }
            Touch::Interrupt { .. } => unreachable!("no kind here can be interrupted"),
        };
        self.clear_away_the_dead();
        Ok(landing)
    }

    fn find(&self, Handle { kind, number, .. }: Handle) -> Result<usize, String> {
        let mut animats = self.state.stage.animats.iter();
        animats.position(|it| it.species == kind && it.body.number == number).ok_or(GONE.into())
    }

    fn add(&mut self, breed: u8, at: Point) -> Landing {
        if let Some(limit) = self.limit_on_one_more(breed) {
            return Err(format!("The world is at its limit of {limit}."));
        }
        self.begin_work();
        let index = self.bear(breed, Some(at), None).ok_or("The run has ended. Go back, or press Reset.")?;
        if self.kind_at(index).is_species {
            self.state.stage.report_birth(index, None);
        }
        Ok(Handle::new(breed, self.state.stage[index].body.number))
    }

    /// However large the cells, the one under the brush is painted.
    fn paint(&mut self, field: usize, at: Point, value: f64) {
        let (physics, values) = (&self.program.physics, &mut self.state.fields[field]);
        let cells = physics.fields[field].cells;
        let is_in_reach = |cell| at.way_to(centre_of(cell, cells), physics.wraps).length() <= BRUSH;
        for (row, line) in values.chunks_exact_mut(cells).enumerate() {
            if is_in_reach(row * cells + cell_at(at, cells) % cells) {
                (0..cells)
                    .filter(|column| is_in_reach(row * cells + column))
                    .for_each(|column| line[column] = value);
            }
        }
        values[cell_at(at, cells)] = value;
    }
}
