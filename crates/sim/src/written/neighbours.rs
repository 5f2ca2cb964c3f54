//! Finds the members of a group while all around move, breed and die. No answer, and no cost, depends on the order in
//! which a cell holds them.

use super::state::State;
use crate::space::{Point, SIZE};
use script::physics::{Breeds, MOST_BREEDS};

/// About so many to a cell.
const CROWD: u32 = 4;
/// No two places are further apart.
const FARTHEST: f64 = 1.5 * SIZE;
/// The steps that putting one member in its place in a list costs.
const LISTING: u32 = 4;

/// The cells along one side of a grid for so many.
pub fn side_for(count: u32) -> u32 {
    Some((count / CROWD).isqrt()).filter(|&side| side > 2).unwrap_or(1)
}

#[derive(Clone, Copy, PartialEq)]
pub struct Search {
    pub kind: usize,
    pub breeds: Breeds,
    /// It is infinite if there is no asker.
    pub radius: f64,
    pub asker: Option<usize>,
    pub wraps: bool,
}

#[derive(Clone, Copy)]
struct Found {
    search: Search,
    count: usize,
    cost: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    at: Point,
    index: u32,
    breed: u8,
}

/// One kind's members, by cell. It is filled when first searched, and kept up until indices change.
#[derive(Default)]
struct Grid {
    /// 0 until it is filled.
    side: u32,
    cells_per_pixel: f64,
    cells: Vec<Vec<Entry>>,
    /// The last radius asked for, and the greatest square of a distance that is within it.
    limit: (f64, f64),
}

impl Grid {
    /// Being within a radius agrees with `distance` to the last bit.
    #[inline]
    fn limit(&mut self, radius: f64) -> f64 {
        if radius < 0.0 {
            return -1.0;
        }
        if radius != self.limit.0 {
            let mut limit = (radius * radius).next_up().next_up();
            while limit.sqrt() > radius {
                limit = limit.next_down();
            }
            self.limit = (radius, limit);
        }
        self.limit.1
    }

    #[inline(always)]
    fn cell_of(&self, at: Point) -> usize {
        let line = |x: f64| ((x * self.cells_per_pixel) as u32).min(self.side - 1);
        (line(at.y) * self.side + line(at.x)) as usize
    }

    /// The first of the rows or columns that a circle may reach, and how many there are.
    #[inline(always)]
    fn lines(&self, centre: f64, radius: f64, wraps: bool) -> (u32, u32) {
        // A board's width is added so that a cast rounds down, and a hair so that rounding loses nobody.
        let line = |x: f64| ((x + 2.0 * SIZE) * self.cells_per_pixel) as u32;
        let (low, high, side) = (line(centre - radius - 1e-6), line(centre + radius + 1e-6), self.side);
        if wraps {
            return (low % side, (high - low + 1).min(side));
        }
        let [low, high] = [low, high].map(|line| line.saturating_sub(2 * side).min(side - 1));
        (low, high - low + 1)
    }
}

#[derive(Default)]
pub struct Neighbours {
    grids: [Grid; MOST_BREEDS],
    /// Where each one stands in its cell, by index.
    seats: Vec<u32>,
    /// The members of each loop that is under way, innermost last.
    pub lists: Vec<u32>,
    /// What `found` holds, until anything moves. One turn often asks for the same again.
    last: Option<Found>,
    found: Vec<u32>,
}

impl Neighbours {
    /// For when indices or sides have changed.
    pub fn forget(&mut self) {
        self.grids.iter_mut().for_each(|grid| grid.side = 0);
        self.last = None;
    }

    #[cold]
    fn fill(&mut self, state: &State, kind: usize) {
        let (grid, side) = (&mut self.grids[kind], state.sides[kind].max(1));
        (grid.side, grid.cells_per_pixel) = (side, f64::from(side) / SIZE);
        grid.cells.resize_with((side * side) as usize, Vec::new);
        for cell in &mut grid.cells {
            // A crowd that wanders would otherwise leave room for itself in every cell.
            cell.shrink_to(2 * cell.len() + 16);
            cell.clear();
        }
        for (index, animat) in state.stage.animats.iter().enumerate() {
            if usize::from(animat.body.kind) == kind && animat.alive {
                self.add(state, index);
            }
        }
    }

    #[inline]
    pub fn add(&mut self, state: &State, index: usize) {
        let (animat, grid) = (&state.stage[index], &mut self.grids[state.kind_of(index)]);
        self.last = None;
        if grid.side > 0 {
            let cell = grid.cell_of(animat.at);
            if self.seats.len() <= index {
                self.seats.resize(state.stage.animats.len(), 0);
            }
            self.seats[index] = grid.cells[cell].len() as u32;
            grid.cells[cell].push(Entry { at: animat.at, index: index as u32, breed: animat.species });
        }
    }

    #[inline]
    pub fn remove(&mut self, state: &State, index: usize) {
        let grid = &mut self.grids[state.kind_of(index)];
        self.last = None;
        if grid.side > 0 {
            let (cell, seat) = (grid.cell_of(state.stage[index].at), self.seats[index]);
            grid.cells[cell].swap_remove(seat as usize);
            if let Some(moved) = grid.cells[cell].get(seat as usize) {
                self.seats[moved.index as usize] = seat;
            }
        }
    }

    #[inline]
    pub fn move_to(&mut self, state: &mut State, index: usize, place: Point) {
        let grid = &mut self.grids[state.kind_of(index)];
        self.last = None;
        if grid.side > 0 {
            let cell = grid.cell_of(place);
            if cell != grid.cell_of(state.stage[index].at) {
                self.remove(state, index);
                state.stage[index].at = place;
                return self.add(state, index);
            }
            grid.cells[cell][self.seats[index] as usize].at = place;
        }
        state.stage[index].at = place;
    }

    /// Shows `visit` each one in the cells around, and whether it is a member. That says whether it has seen enough,
    /// and the search then ends with the cell, and says so too.
    #[inline(always)]
    fn scan(
        &mut self,
        state: &State,
        search: Search,
        steps: &mut u32,
        mut visit: impl FnMut(u32, bool) -> bool,
    ) -> bool {
        let Search { kind, breeds, asker, wraps, .. } = search;
        if self.grids[kind].side == 0 {
            self.fill(state, kind);
        }
        let radius = if search.radius < FARTHEST { search.radius } else { FARTHEST };
        let (limit, grid) = (self.grids[kind].limit(radius), &self.grids[kind]);
        let (centre, asker) =
            asker.map_or((Point::default(), u32::MAX), |it| (state.stage[it].at, it as u32));
        let mut look = |cell: &[Entry], wraps: bool| {
            *steps += 1 + cell.len() as u32;
            let mut has_enough = false;
            for entry in cell {
                let is_near = centre.way_to(entry.at, wraps).length_squared() <= limit;
                has_enough |= visit(entry.index, is_near & (entry.index != asker) & breeds.hold(entry.breed));
            }
            has_enough
        };
        if grid.side == 1 {
            return look(&grid.cells[0], wraps);
        }
        // Most circles reach no edge, and the way round need not be tried.
        let wraps = wraps
            && [centre.x, centre.y].iter().any(|it| (it - SIZE / 2.0).abs() + radius >= SIZE / 2.0 - 1.0);
        let [(left, columns), (top, rows)] =
            [centre.x, centre.y].map(|it| grid.lines(it, radius.max(0.0), wraps));
        let round = |line: u32| if line < grid.side { line } else { line - grid.side };
        for row in top..top + rows {
            for column in left..left + columns {
                if look(&grid.cells[(round(row) * grid.side + round(column)) as usize], wraps) {
                    return true;
                }
            }
        }
        false
    }

    pub fn count(&mut self, state: &State, search: Search, steps: &mut u32) -> u32 {
        if search.radius >= FARTHEST {
            let holds_asker = search.asker.is_some_and(|it| search.breeds.hold(state.stage[it].species));
            return state.count(search.breeds) - u32::from(holds_asker);
        }
        self.find(state, search, steps).len() as u32
    }

    #[inline(always)]
    pub fn any(&mut self, state: &State, search: Search, steps: &mut u32) -> bool {
        if search.radius >= FARTHEST {
            return self.count(state, search, steps) > 0;
        }
        self.scan(state, search, steps, |_, is_member| is_member)
    }

    /// The oldest among equals. It looks close by first, and then twice as far each time.
    #[inline(never)]
    pub fn nearest(&mut self, state: &State, search: Search, steps: &mut u32) -> Option<usize> {
        let (side, reach) = (state.sides[search.kind], search.radius.min(FARTHEST));
        let cell = SIZE / f64::from(side.max(1));
        // A group that is close by in any case is likely to be asked for again.
        let mut radius = if side <= 1 || reach <= 1.5 * cell { reach } else { 0.7 * cell };
        let centre = state.stage[search.asker?].at;
        loop {
            let found = self.find(state, Search { radius, ..search }, steps);
            let key = |&index: &u32| {
                let squared = centre.way_to(state.stage[index as usize].at, search.wraps).length_squared();
                // The bits of numbers from 0 up are in the order of the numbers.
                u128::from(squared.to_bits()) << 32 | u128::from(index)
            };
            match found.iter().map(key).min() {
                Some(least) => return Some(least as u32 as usize),
                None if radius >= reach => return None,
                None => radius = reach.min(2.0 * radius),
            }
        }
    }

    /// Adds the members to `lists`, oldest first.
    #[inline(never)]
    pub fn list(&mut self, state: &State, search: Search, steps: &mut u32) {
        let animats = &state.stage.animats;
        // For a large part of the world, reading all in order is quicker than sorting.
        if search.radius >= FARTHEST && 8 * state.count(search.breeds) as usize >= animats.len() {
            let members =
                animats.iter().zip(0..).filter(|(it, _)| it.alive && search.breeds.hold(it.species));
            self.lists.extend(
                members.map(|(_, index)| index).filter(|&index| Some(index as usize) != search.asker),
            );
            *steps += animats.len() as u32;
            return;
        }
        let found = self.find(state, search, steps);
        #[expect(clippy::disallowed_methods, reason = "indices have no ties")]
        found.sort_unstable();
        let count = found.len();
        *steps += LISTING * count as u32;
        self.lists.extend_from_slice(&self.found[..count]);
    }

    /// The members, in no order.
    #[inline(never)]
    fn find(&mut self, state: &State, search: Search, steps: &mut u32) -> &mut [u32] {
        let last = self.last.filter(|last| last.search == search).unwrap_or_else(|| {
            let (mut found, mut count, mut cost) = (std::mem::take(&mut self.found), 0, 0);
            if found.len() <= state.stage.animats.len() {
                found.resize(state.stage.animats.len() + 1, 0);
            }
            let places = found.as_mut_slice();
            self.scan(state, search, &mut cost, |index, is_member| {
                // Whether one is a member is too hard to foresee for a branch.
                places[count] = index;
                count += usize::from(is_member);
                false
            });
            self.found = found;
            Found { search, count, cost }
        });
        self.last = Some(last);
        *steps += last.cost;
        &mut self.found[..last.count]
    }
}
