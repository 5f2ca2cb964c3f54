//! Fields: the cell at a place, slopes, diffusion, and each cell's first and next values.

use super::running::{Errand, Written};
use crate::space::{Point, SIZE};
use script::Cause;
use script::physics::MOST_CELLS;

/// What has spread this thin is 0. Far smaller numbers would slow every sum that they are in.
const TRACE: f64 = 1e-100;
/// In steps, for each cell.
const DIFFUSING: usize = 2;

#[inline(always)]
fn line_at(x: f64, cells: usize) -> usize {
    ((x * f64::from(cells as u32) / SIZE) as u32 as usize).min(cells - 1)
}

/// The place must be on the board.
#[inline(always)]
pub fn cell_at(at: Point, cells: usize) -> usize {
    line_at(at.y, cells) * cells + line_at(at.x, cells)
}

pub fn centre_of(cell: usize, cells: usize) -> Point {
    let centre = |line: usize| (line as f64 + 0.5) * SIZE / cells as f64;
    Point::new(centre(cell % cells), centre(cell / cells))
}

/// The lines on either side of one. Past a wall there is none.
#[inline(always)]
fn beside(line: usize, cells: usize, wraps: bool) -> [Option<usize>; 2] {
    [
        line.checked_sub(1).or(wraps.then_some(cells - 1)),
        Some(line + 1).filter(|&it| it < cells).or(wraps.then_some(0)),
    ]
}

pub fn slope_at(values: &[f64], cells: usize, at: Point, wraps: bool) -> Point {
    let (column, row) = (line_at(at.x, cells), line_at(at.y, cells));
    let [[left, right], [up, down]] =
        [column, row].map(|line| beside(line, cells, wraps).map(|it| it.unwrap_or(line)));
    let value = |column, row| values[row * cells + column];
    Point::new(value(right, row) - value(left, row), value(column, down) - value(column, up))
        * (cells as f64 / (2.0 * SIZE))
}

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

/// It reads them all, with no branch, which lets it read several at once.
fn has_nan(values: &[f64]) -> bool {
    values.iter().fold(0, |found, value| found | u64::from(value.is_nan())) != 0
}

impl Written {
    pub(super) fn start_fields(&mut self) {
        for (index, field) in self.program.clone().physics.fields.iter().enumerate() {
            if let Some(function) = field.start {
                self.cell_by_cell(index, function);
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
            self.refuse_nan(index, function);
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
            self.refuse_nan(index, function);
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
        self.refuse_nan(index, function);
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
        if has_nan(values) {
            values.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = 0.0);
            self.blame(function, Cause::NanStored);
        }
    }
}
