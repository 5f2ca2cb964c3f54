//! Where a field's cells lie: the one at a place, those beside it, and the slope there.

use crate::space::{Point, SIZE};

#[inline(always)]
fn line_at(x: f64, cells: usize) -> usize {
    // Dividing a whole number by a constant is far quicker.
    (((x * f64::from(cells as u32)) as u32 / SIZE as u32) as usize).min(cells - 1)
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
pub fn beside(line: usize, cells: usize, wraps: bool) -> [Option<usize>; 2] {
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
