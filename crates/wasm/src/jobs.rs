//! Running trials: whole in a worker, or in slices where a site bars workers.

use crate::{Js, deadline, sentence};
use experiment::{Job, Underway};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn run_job(job: Ts<Job>) -> Js<Vec<f64>> {
    job.to_rust()?.run().map_err(sentence)
}

#[wasm_bindgen]
pub struct SlicedJob(Underway);

#[wasm_bindgen]
impl SlicedJob {
    #[wasm_bindgen(constructor)]
    pub fn new(job: Ts<Job>) -> Js<Self> {
        Underway::new(job.to_rust()?).map(Self).map_err(sentence)
    }

    /// Returns the job's numbers once it is done.
    pub fn advance(&mut self, milliseconds: f64) -> Option<Vec<f64>> {
        self.0.advance(&mut deadline(milliseconds))
    }
}

/// Gives a class the methods by which the page's pool runs the `Rounds` in one of its fields.
macro_rules! runs_in_rounds {
    ($class:ident, $($field:ident).+) => {
        #[wasm_bindgen]
        impl $class {
            pub fn job_count(&self) -> usize {
                self.$($field).+.batch.job_count()
            }

            pub fn job(&self, number: usize) -> Js<Ts<experiment::Job>> {
                to_js(self.$($field).+.batch.job(number))
            }

            pub fn accept(&mut self, number: usize, numbers: Vec<f64>) {
                self.$($field).+.batch.accept(number, numbers);
            }

            pub fn next_round(&mut self) -> Js<bool> {
                experiment::Rounds::next_round(&mut self.$($field).+).map_err(sentence)
            }

            /// Trials done, and trials in all.
            pub fn progress(&self) -> Vec<usize> {
                <[usize; 2]>::from(experiment::Rounds::progress(&self.$($field).+)).into()
            }
        }
    };
}

pub(crate) use runs_in_rounds;
