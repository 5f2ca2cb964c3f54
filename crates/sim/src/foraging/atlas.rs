//! Finds the nearest of many on the wrapping board. Foragers pile up at sources, hundreds to a pixel, so this is a
//! k-d tree and not a grid. It divides a patch only when a search looks there, so a few searches cost little.

use crate::space::Point;

/// A patch with more members than this is worth dividing.
const HANDFUL: usize = 16;

#[derive(Debug)]
pub struct Atlas {
    /// In the order of their numbers.
    everyone: Vec<Member>,
    root: Patch,
    /// Kept true as members move. Those who leave one spot stand in a ring round it, where no tree narrows a search.
    last_search: Option<Search>,
}

impl Atlas {
    /// Takes a place for each number from 0. One with no place is not to be found.
    pub fn new(places: impl Iterator<Item = Option<Point>>) -> Self {
        let everyone: Vec<Member> =
            (0..).zip(places).filter_map(|(number, at)| Some(Member { number, at: at? })).collect();
        Self { root: Patch::of(everyone.clone()), everyone, last_search: None }
    }

    pub fn put(&mut self, number: u32, place: Option<Point>) {
        let before = file(&mut self.everyone, number, place);
        if before == place {
            return;
        }
        self.root.put(number, before, place);
        self.last_search.take_if(|last| last.best.1 == number);
        if let (Some(last), Some(at)) = (&mut self.last_search, place) {
            last.consider(number, at);
        }
    }

    /// In the order of their numbers.
    pub fn each(&self, mut visit: impl FnMut(u32, Point)) {
        self.everyone.iter().for_each(|it| visit(it.number, it.at));
    }

    pub fn search(&mut self, search: &mut Search) {
        match self.last_search {
            Some(last) if last.from == search.from && Some(last.best.1) != search.except => {
                search.best = last.best;
                if let Some(skipped) = last.except.and_then(|number| self.member(number)) {
                    search.consider(skipped.number, skipped.at);
                }
            }
            _ => self.root.search(search),
        }
        self.last_search = Some(*search);
    }

    fn member(&self, number: u32) -> Option<Member> {
        self.everyone.binary_search_by_key(&number, |it| it.number).ok().map(|index| self.everyone[index])
    }
}

/// The nearest so far, the shortest way round. The lowest number wins a tie.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    from: Point,
    except: Option<u32>,
    best: (f64, u32),
}

impl Search {
    pub fn new(from: Point, except: Option<u32>) -> Self {
        Self { from, except, best: (f64::INFINITY, u32::MAX) }
    }

    #[inline]
    pub fn consider(&mut self, number: u32, at: Point) {
        let entry = (self.from.way_round_to(at).length_squared(), number);
        if entry < self.best && Some(number) != self.except {
            self.best = entry;
        }
    }

    /// Its number and its distance.
    pub fn found(&self) -> Option<(u32, f64)> {
        self.best.0.is_finite().then(|| (self.best.1, self.best.0.sqrt()))
    }
}

#[derive(Clone, Copy, Debug)]
struct Member {
    number: u32,
    at: Point,
}

/// Gives a number its place in a sorted list, or takes it out. Returns the place that it had.
fn file(members: &mut Vec<Member>, number: u32, place: Option<Point>) -> Option<Point> {
    match (members.binary_search_by_key(&number, |it| it.number), place) {
        (Ok(index), Some(at)) => return Some(std::mem::replace(&mut members[index].at, at)),
        (Ok(index), None) => return Some(members.remove(index).at),
        (Err(index), Some(at)) => members.insert(index, Member { number, at }),
        (Err(_), None) => {}
    }
    None
}

#[derive(Debug)]
struct Patch {
    /// Holds all its members, and perhaps the places that some have left.
    bounds: Bounds,
    contents: Contents,
}

#[derive(Debug)]
enum Contents {
    /// In the order of their numbers.
    Members(Vec<Member>),
    Halves(Cut, Box<[Patch; 2]>),
}

impl Patch {
    fn of(members: Vec<Member>) -> Self {
        Self { bounds: Bounds::around(&members), contents: Contents::Members(members) }
    }

    fn put(&mut self, number: u32, before: Option<Point>, place: Option<Point>) {
        if let Some(at) = place {
            self.bounds = self.bounds.with(at);
        }
        match &mut self.contents {
            Contents::Members(members) => {
                file(members, number, place);
            }
            Contents::Halves(cut, halves) => {
                let [leaves, enters] = [before, place].map(|at| at.map(|at| cut.side(at)));
                if let Some(side) = leaves.filter(|_| leaves != enters) {
                    halves[side].put(number, before, None);
                }
                if let Some(side) = enters {
                    halves[side].put(number, before.filter(|_| leaves == enters), place);
                }
            }
        }
    }

    fn search(&mut self, search: &mut Search) {
        if self.bounds.distance_squared(search.from) > search.best.0 {
            return;
        }
        match &mut self.contents {
            Contents::Halves(cut, halves) => {
                let near = cut.side(search.from);
                halves[near].search(search);
                halves[1 - near].search(search);
            }
            Contents::Members(members) if members.len() <= HANDFUL => {
                members.iter().for_each(|it| search.consider(it.number, it.at));
            }
            // All on one spot: the first wins, or the second if the first is excepted.
            Contents::Members(members) if self.bounds.low == self.bounds.high => {
                members[..2].iter().for_each(|it| search.consider(it.number, it.at));
            }
            Contents::Members(members) => {
                let (cut, mut halves) =
                    (self.bounds.cut(), [(); 2].map(|()| Vec::with_capacity(members.len())));
                members.iter().for_each(|&it| halves[cut.side(it.at)].push(it));
                self.contents = Contents::Halves(cut, Box::new(halves.map(Self::of)));
                self.search(search);
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Cut {
    AtX(f64),
    AtY(f64),
}

impl Cut {
    fn side(self, at: Point) -> usize {
        usize::from(match self {
            Self::AtX(x) => at.x > x,
            Self::AtY(y) => at.y > y,
        })
    }
}

#[derive(Clone, Copy, Debug)]
struct Bounds {
    low: Point,
    high: Point,
}

impl Bounds {
    fn around(members: &[Member]) -> Self {
        let nowhere = Self { low: Point::new(f64::MAX, f64::MAX), high: Point::new(f64::MIN, f64::MIN) };
        members.iter().fold(nowhere, |bounds, it| bounds.with(it.at))
    }

    fn with(self, at: Point) -> Self {
        let Self { low, high } = self;
        // Quicker than `min` and `max`, which allow for NaN.
        let (least, most) = (|a, b| if a < b { a } else { b }, |a, b| if a > b { a } else { b });
        Self {
            low: Point::new(least(low.x, at.x), least(low.y, at.y)),
            high: Point::new(most(high.x, at.x), most(high.y, at.y)),
        }
    }

    /// Across the middle of its longer side, with an end on each side even where rounding leaves no middle.
    fn cut(self) -> Cut {
        let (Self { low, high }, size) = (self, self.high - self.low);
        let middle = |low: f64, high: f64| low.midpoint(high).min(high.next_down());
        if size.x > size.y { Cut::AtX(middle(low.x, high.x)) } else { Cut::AtY(middle(low.y, high.y)) }
    }

    /// Worked out as a member's is, so that rounding never puts it above one.
    fn distance_squared(self, from: Point) -> f64 {
        let (to_low, to_high) = (from.way_round_to(self.low), from.way_round_to(self.high));
        let gap = |is_between: bool, a: f64, b: f64| if is_between { 0.0 } else { (a * a).min(b * b) };
        gap((self.low.x..=self.high.x).contains(&from.x), to_low.x, to_high.x)
            + gap((self.low.y..=self.high.y).contains(&from.y), to_low.y, to_high.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::space::SIZE;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    /// Often on a few spots, or one bit away from them, so that piles, ties and edges occur.
    fn place() -> impl Strategy<Value = Point> {
        let spot = || (0..3).prop_map(|step| f64::from(step) * 290.0);
        let coordinate = || prop_oneof![1 => 0.0..SIZE, 6 => spot(), 1 => spot().prop_map(f64::next_up)];
        (coordinate(), coordinate()).prop_map(|(x, y)| Point::new(x, y))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 40, ..Default::default() })]

        #[test]
        fn it_finds_what_looking_at_everyone_does_as_they_come_go_and_move(
            mut places in prop::collection::vec(prop::option::weighted(0.9, place()), 400),
            turns in prop::collection::vec((0..400u32, place(), prop::option::of(place()), 0..3, 0..400u32), 600),
            one_spot in prop::option::of(place()),
        ) {
            let mut atlas = Atlas::new(places.iter().copied());
            for (me, from, next, whose_move, other) in turns {
                let from = one_spot.or(places[me as usize]).unwrap_or(from);
                let [mut quick, mut thorough] = [(); 2].map(|()| Search::new(from, (me % 5 > 0).then_some(me)));
                atlas.search(&mut quick);
                for (number, at) in (0..).zip(&places) {
                    at.iter().for_each(|&at| thorough.consider(number, at));
                }
                prop_assert_eq!(quick.found(), thorough.found());
                let mover = [me, other, quick.found().map_or(me, |(found, _)| found)][whose_move as usize];
                atlas.put(mover, next);
                places[mover as usize] = next;
            }
        }
    }
}
