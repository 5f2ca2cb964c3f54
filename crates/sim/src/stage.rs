//! The state that every world has: the clock, the generator and the creatures.

use crate::space::{Point, SIZE};
use crate::{Digest, Rng};
use posh::Mind;
use std::ops::{Index, IndexMut};

#[derive(Clone, Debug)]
pub struct Stage<Body> {
    /// The tick now running, or the last one run.
    pub tick: u32,
    pub rng: Rng,
    /// Oldest first, which is also the order of their ids.
    pub animats: Vec<Animat<Body>>,
    /// What happened during the last tick, and at the touches after it.
    pub events: Vec<Event>,
    pub(crate) seed: u32,
    next_id: u32,
}

#[derive(Clone, Debug)]
pub struct Animat<Body> {
    pub id: u32,
    pub species: u8,
    pub alive: bool,
    pub at: Point,
    /// The way it faces.
    pub heading: Point,
    pub(crate) mind: Mind,
    /// Where the variables of its behaviours begin, among its species'.
    pub(crate) row: u32,
    pub body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Birth,
    Death,
    Interruption,
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub what: Happening,
    pub who: Who,
    pub at: Point,
    /// How it died: "starved". Before the name of a killer: "was killed by".
    pub how: &'static str,
    /// The killer, or the parent.
    pub other: Option<Who>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Who {
    pub id: u32,
    pub species: u8,
}

impl<Body> Stage<Body> {
    pub fn new(seed: u32) -> Self {
        Self { tick: 0, rng: Rng::new(seed), animats: vec![], events: vec![], seed, next_id: 1 }
    }

    /// Returns the newcomer's index.
    pub fn add(&mut self, species: u8, at: Point, body: Body) -> usize {
        let (id, heading) = (self.next_id, Point::new(0.0, -1.0));
        self.animats.push(Animat {
            id,
            species,
            alive: true,
            at,
            heading,
            mind: Mind::default(),
            row: 0,
            body,
        });
        self.next_id += 1;
        self.animats.len() - 1
    }

    pub fn report(&mut self, what: Happening, index: usize) {
        self.events.push(self.event(what, index));
    }

    /// Adds a child of its parent's species, and returns its index.
    pub fn bear(&mut self, parent: usize, at: Point, body: Body) -> usize {
        let child = self.add(self[parent].species, at, body);
        self.report_birth(child, Some(parent));
        child
    }

    pub fn report_birth(&mut self, child: usize, parent: Option<usize>) {
        let other = parent.map(|parent| self.who(parent));
        self.events.push(Event { other, ..self.event(Happening::Birth, child) });
    }

    /// Of one who was born in this tick.
    pub(crate) fn parent_of(&self, child: usize) -> Option<usize> {
        let birth =
            self.events.iter().rfind(|it| it.what == Happening::Birth && it.who == self.who(child))?;
        self.index_of(birth.other?.id)
    }

    pub(crate) fn has_ids_left(&self) -> bool {
        self.next_id < u32::MAX
    }

    /// Stands for one creature in one tick of one run, as a source of chance.
    pub(crate) fn moment_of(&self, index: usize) -> Digest {
        *Digest::default().word(self.seed).word(self[index].id).word(self.tick)
    }

    /// `how` follows the creature's name, and comes before that of any killer.
    pub fn kill(&mut self, index: usize, how: &'static str, killer: Option<usize>) {
        self[index].alive = false;
        let other = killer.map(|killer| self.who(killer));
        self.events.push(Event { how, other, ..self.event(Happening::Death, index) });
    }

    fn event(&self, what: Happening, index: usize) -> Event {
        Event { what, who: self.who(index), at: self[index].at, how: "", other: None }
    }

    pub(crate) fn who(&self, index: usize) -> Who {
        Who { id: self[index].id, species: self[index].species }
    }

    pub(crate) fn index_of(&self, id: u32) -> Option<usize> {
        self.animats.binary_search_by_key(&id, |animat| animat.id).ok()
    }

    /// Ids rise and are never used again, and everyone is on the board.
    pub(crate) fn assert_sound(&self) {
        let ids = self.animats.iter().map(|animat| animat.id).chain([self.next_id]);
        assert!(ids.is_sorted_by(|a, b| a < b), "ids are in the order of age");
        let is_on_board = |Point { x, y }| (0.0..=SIZE).contains(&x) && (0.0..=SIZE).contains(&y);
        assert!(self.animats.iter().all(|animat| is_on_board(animat.at)), "everyone is on the board");
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        let mut rng = self.rng.clone();
        digest.word(self.tick).word(rng.bits()).word(rng.bits()).word(self.next_id);
        for animat in &self.animats {
            digest.word(animat.id).word(animat.species).word(animat.alive).point(animat.at);
        }
    }
}

impl<Body> Index<usize> for Stage<Body> {
    type Output = Animat<Body>;
    #[inline]
    fn index(&self, index: usize) -> &Animat<Body> {
        &self.animats[index]
    }
}

impl<Body> IndexMut<usize> for Stage<Body> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Animat<Body> {
        &mut self.animats[index]
    }
}
