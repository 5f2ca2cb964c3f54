//! Fields: diffusion, and each cell's first and next values.

use super::cells::{beside, centre_of};
use super::running::{Errand, Written};
use crate::space::Point;
use script::Cause;
use script::physics::MOST_CELLS;

/// What has spread this thin is 0. Far smaller numbers would slow every sum that they are in.
const TRACE: f64 = 1e-100;
/// In steps, for each cell.
const DIFFUSING: usize = 2;

/// Each cell gives `share` of itself away, an eighth to each neighbour, and keeps what would cross a wall.
fn diffuse(values: &mut Vec<f64>, spare: &mut Vec<f64>, cells: usize, share: f64, wraps: bool) {
    let (eighth, zeros) = (share / 8.0, [0.0; MOST_CELLS]);
    // For each column of one row, with one more at either end: the cells above and below, and those with its own.
    let (mut pairs, mut triples) = ([0.0; MOST_CELLS], [0.0; MOST_CELLS + 2]);
    let (pairs, triples) = (&mut pairs[..cells], &mut triples[..cells + 2]);
    spare.resize(values.len(), 0.0);
    for (row, new) in spare.chunks_exact_mut(cells).enumerate() {
        let line = |row: Option<usize>| &row.map_or(&zeros[..], |row| &values[row * cells..])[..cells];
        let rows = beside(row, cells, wraps);
        let ([above, below], own) = (rows.map(line), line(Some(row)));
        for column in 0..cells {
            pairs[column] = above[column] + below[column];
            triples[column + 1] = pairs[column] + own[column];
        }
        if wraps {
            (triples[0], triples[cells + 1]) = (triples[cells], triples[1]);
        }
        let mix = |column: usize, neighbours: usize| {
            let received = triples[column] + triples[column + 2] + pairs[column];
            let value = own[column] * (1.0 - eighth * neighbours as f64) + received * eighth;
            if value.abs() < TRACE { 0.0 } else { value }
        };
        let height = 1 + rows.iter().flatten().count();
        for (column, value) in new[..cells].iter_mut().enumerate() {
            *value = mix(column, 3 * height - 1);
        }
        for column in [0, cells - 1] {
            new[column] =
                mix(column, height * (1 + beside(column, cells, wraps).iter().flatten().count()) - 1);
        }
    }
    std::mem::swap(values, spare);
}

/// A sum is NaN if any part is, and adding is quicker than testing each.
fn may_have_nan(values: &[f64]) -> bool {
    let (eights, rest) = values.as_chunks::<8>();
    eights.iter().any(|it| it.iter().sum::<f64>().is_nan()) || rest.iter().any(|it| it.is_nan())
}

impl Written {
    pub(super) fn start_fields(&mut self) {
        for (index, field) in self.program.clone().physics.fields.iter().enumerate() {
            if let Some(function) = field.start {
                self.cell_by_cell(index, function);
                self.refuse_nan(index, function);
            }
        }
    }

    pub(super) fn work_out_fields(&mut self) {
        for index in 0..self.state.fields.len() {
            let field = &self.program.physics.fields[index];
            let (diffuse, next) = (field.diffuse, field.next);
            if let Some(function) = diffuse {
                self.spread(index, function);
            }
            if let Some(function) = next.filter(|_| self.ending.is_none()) {
                self.renew(index, function);
            }
            if let Some(last) = next.or(diffuse) {
                self.refuse_nan(index, last);
            }
        }
    }

    fn spread(&mut self, index: usize, function: usize) {
        let Some(share) = self.value_of(Errand::of_world(function)) else { return };
        if share != 0.0 && self.pay_for(function, DIFFUSING * self.state.fields[index].len()) {
            let (physics, spare) = (&self.program.physics, &mut self.desk.get_mut().spare_cells);
            diffuse(
                &mut self.state.fields[index],
                spare,
                physics.fields[index].cells,
                share.clamp(0.0, 1.0),
                physics.wraps,
            );
        }
    }

    fn renew(&mut self, index: usize, function: usize) {
        let desk = self.desk.get_mut();
        desk.prepare(&self.program, &self.settings);
        let Some(steps) = desk.rows[index].as_ref().map(|rows| rows.steps as usize) else {
            return self.cell_by_cell(index, function);
        };
        if self.pay_for(function, steps.div_ceil(2).saturating_mul(self.state.fields[index].len()))
            && let (state, Some(rows)) = (&mut self.state, &mut self.desk.get_mut().rows[index])
        {
            rows.run(&mut state.fields, index, state.stage.tick.into(), &state.numbers);
        }
    }

    fn cell_by_cell(&mut self, index: usize, function: usize) {
        let cells = self.program.physics.fields[index].cells;
        for cell in 0..cells * cells {
            let Point { x, y } = centre_of(cell, cells);
            let Some(value) = self.value_of(Errand { arguments: &[x, y], ..Errand::of_world(function) })
            else {
                break;
            };
            self.state.fields[index][cell] = value;
        }
    }

    fn pay_for(&mut self, function: usize, steps: usize) -> bool {
        let left = (self.steps_left as usize).checked_sub(steps);
        match left {
            Some(left) => self.steps_left = left as u32,
            None => self.blame(function, Cause::Overloaded),
        }
        left.is_some()
    }

    /// The bits of a NaN differ between machines, so none may stay in the state.
    fn refuse_nan(&mut self, index: usize, function: usize) {
        let values = &mut self.state.fields[index];
        if may_have_nan(values) && values.iter().any(|value| value.is_nan()) {
            values.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = 0.0);
            self.blame(function, Cause::NanStored);
        }
    }
}
