//! A student's check of one attempt, and the marking of a class. Each runs in rounds.

use crate::blocks::{ShownBlock, shown};
use crate::jobs::runs_in_rounds;
use crate::{Js, list_to_js, sentence, to_js};
use course::{Judging, Lesson, Marking, Score};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Check {
    pub(crate) judging: Judging,
    pub(crate) ignored: Vec<String>,
}

runs_in_rounds!(Check, judging);

#[wasm_bindgen]
impl Check {
    pub fn ignored(&self) -> Vec<String> {
        self.ignored.clone()
    }

    /// There is none until the last round is in.
    pub fn score(&self) -> Js<Option<Ts<Score>>> {
        self.judging.score(0).map(to_js).transpose()
    }
}

#[wasm_bindgen]
pub struct Marks {
    marking: Marking,
}

runs_in_rounds!(Marks, marking.judging);

#[wasm_bindgen]
impl Marks {
    #[wasm_bindgen(constructor)]
    pub fn new(lesson: &str, class_list: &str, seed: &str, base: &str) -> Js<Self> {
        let lesson = Lesson::read(lesson).map_err(sentence)?;
        let seed = first_seed(&lesson, seed)?;
        Ok(Self { marking: Marking::new(&lesson, class_list, seed, base).map_err(sentence)? })
    }

    pub fn report(&self) -> Js<Vec<Ts<ShownBlock>>> {
        list_to_js(shown(self.marking.report()).0)
    }

    pub fn csv(&self) -> String {
        self.marking.table().to_csv()
    }

    pub fn assignments(&self) -> Vec<String> {
        self.marking.assignments().into_iter().map(String::from).collect()
    }

    pub fn gradebook(&self, assignment: Option<String>) -> Js<String> {
        self.marking.gradebook(assignment.as_deref()).map_err(sentence)
    }
}

/// Where none is typed, it is the lesson's own.
pub fn first_seed(lesson: &Lesson, typed: &str) -> Js<u32> {
    match typed.trim() {
        "" => Ok(lesson.scenario.seed),
        text => sim::settings::parse_whole("seed", text, [0, u32::MAX]).map_err(sentence),
    }
}
