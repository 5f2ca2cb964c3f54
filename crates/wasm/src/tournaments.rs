//! A class's league, and a student's sparring. Each runs in rounds.

use crate::blocks::{ShownBlock, shown};
use crate::jobs::runs_in_rounds;
use crate::marks::first_seed;
use crate::session::Session;
use crate::{Js, list_to_js, sentence, to_js};
use course::{CrossTable, Game, HeadToHead, Lesson};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct League {
    inner: course::League,
}

runs_in_rounds!(League, inner.matches);

#[wasm_bindgen]
impl League {
    #[wasm_bindgen(constructor)]
    pub fn new(lesson: &str, class_list: &str, seed: &str, has_opponents: bool) -> Js<Self> {
        let lesson = Lesson::read(lesson).map_err(sentence)?;
        let league = course::League::new(&lesson, class_list, first_seed(&lesson, seed)?, has_opponents);
        Ok(Self { inner: league.map_err(sentence)? })
    }

    pub fn report(&self, hides_names: bool) -> Js<Vec<Ts<ShownBlock>>> {
        list_to_js(shown(self.inner.report(hides_names)).0)
    }

    pub fn csv(&self, hides_names: bool) -> String {
        self.inner.table(hides_names).to_csv()
    }

    pub fn grid(&self, hides_names: bool) -> Js<Ts<CrossTable>> {
        to_js(self.inner.grid(hides_names))
    }

    pub fn games(&self, one: usize, other: usize, hides_names: bool) -> Js<Vec<Ts<Game>>> {
        list_to_js(self.inner.games([one, other], hides_names))
    }
}

#[wasm_bindgen]
pub struct Sparring {
    inner: course::Sparring,
}

runs_in_rounds!(Sparring, inner.matches);

#[wasm_bindgen]
impl Sparring {
    #[wasm_bindgen(constructor)]
    pub fn new(work: &Session, lesson: &str, friend: Option<String>) -> Js<Self> {
        let (lesson, work) = (Lesson::read(lesson).map_err(sentence)?, work.pair.live.latest());
        Ok(Self { inner: course::Sparring::new(&lesson, &work, friend.as_deref()).map_err(sentence)? })
    }

    pub fn code(&self) -> String {
        self.inner.code()
    }

    pub fn bouts(&self) -> Js<Vec<Ts<HeadToHead>>> {
        list_to_js(self.inner.bouts())
    }
}
