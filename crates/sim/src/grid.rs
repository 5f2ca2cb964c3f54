//! Finds neighbours on the bounded board, by sorting everyone into cells.

use crate::space::{Point, SIZE};

/// Holds `GROUPS` separate sets of points, such as one for each species.
#[derive(Debug, Default)]
pub struct Grid<const GROUPS: usize> {
    side: u32,
    cells_per_pixel: f64,
    /// Where each cell's entries begin, by group, then row, then column.
    starts: Vec<u32>,
    entries: Vec<(Point, u32)>,
    cells: Vec<u32>,
}

impl<const GROUPS: usize> Grid<GROUPS> {
    /// Takes each member's group and place. Queries name members by their position in this list.
    pub fn rebuild(&mut self, members: impl ExactSizeIterator<Item = (usize, Point)> + Clone) {
        // About one member of each group to a cell.
        self.side = ((members.len() / GROUPS).isqrt() as u32).max(1);
        self.cells_per_pixel = f64::from(self.side) / SIZE;
        self.starts.clear();
        self.starts.resize(GROUPS * (self.side * self.side) as usize + 1, 0);
        let mut cells = std::mem::take(&mut self.cells);
        cells.clear();
        cells.extend(members.clone().map(|(group, at)| self.row(group, self.line(at.y)) + self.line(at.x)));
        cells.iter().for_each(|&cell| self.starts[cell as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(cells.len(), Default::default());
        for ((index, &cell), (_, at)) in (0..).zip(&cells).zip(members) {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            self.entries[*start as usize] = (at, index);
        }
        self.cells = cells;
    }

    /// Visits each member of `group` within `radius` of `centre`, with its squared distance.
    #[inline(always)]
    pub fn within(&self, group: usize, centre: Point, radius: f64, mut visit: impl FnMut(usize, f64)) {
        let (left, right) = (self.line(centre.x - radius), self.line(centre.x + radius));
        for line in self.line(centre.y - radius)..self.line(centre.y + radius) + 1 {
            let row = self.row(group, line);
            let (first, end) = (self.starts[(row + left) as usize], self.starts[(row + right + 1) as usize]);
            for &(at, index) in &self.entries[first as usize..end as usize] {
                let distance_squared = (at - centre).length_squared();
                if distance_squared <= radius * radius {
                    visit(index as usize, distance_squared);
                }
            }
        }
    }

    /// The nearest eligible member within `radius`. Equal distances go to the earlier one.
    #[inline(always)]
    pub fn nearest(
        &self,
        group: usize,
        centre: Point,
        radius: f64,
        eligible: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut best: Option<(f64, usize)> = None;
        self.within(group, centre, radius, |index, distance| {
            if best.is_none_or(|best| (distance, index) < best) && eligible(index) {
                best = Some((distance, index));
            }
        });
        best.map(|(_, index)| index)
    }

    #[inline]
    fn line(&self, coordinate: f64) -> u32 {
        ((coordinate * self.cells_per_pixel) as u32).min(self.side - 1)
    }

    #[inline]
    fn row(&self, group: usize, line: u32) -> u32 {
        (group as u32 * self.side + line) * self.side
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    /// Often on a coarse lattice, so that ties, edges and exact distances occur.
    fn coordinate() -> impl Strategy<Value = f64> {
        prop_oneof![0.0..=SIZE, (0..=12).prop_map(|step| f64::from(step) * 50.0)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn queries_agree_with_brute_force(
            members in prop::collection::vec((0..2usize, coordinate(), coordinate()), 0..300),
            (x, y, radius) in (coordinate(), coordinate(), coordinate()),
        ) {
            let mut grid = Grid::<2>::default();
            grid.rebuild(members.iter().map(|&(group, x, y)| (group, Point::new(x, y))));
            let centre = Point::new(x, y);
            let distance = |i: &usize| (Point::new(members[*i].1, members[*i].2) - centre).length_squared();
            for group in 0..2 {
                let expected: Vec<usize> =
                    (0..members.len()).filter(|i| members[*i].0 == group && distance(i) <= radius * radius).collect();
                let mut found = Vec::new();
                grid.within(group, centre, radius, |index, _| found.push(index));
                found.sort();
                prop_assert_eq!(&found, &expected);
                let nearest = expected.into_iter().filter(|i| i % 3 != 0).min_by(|a, b| distance(a).total_cmp(&distance(b)));
                prop_assert_eq!(grid.nearest(group, centre, radius, |i| i % 3 != 0), nearest);
            }
        }
    }
}
