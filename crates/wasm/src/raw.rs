//! Raw data of the run on show, made a slice at a time.

use crate::session::Session;
use crate::{Js, deadline, sentence};
use experiment::MAX_TRIALS;
use experiment::raw::{Recording, Request, Subject, Take};
use scenario::link::Link;
use serde::Deserialize;
use sim::MAX_TICKS;
use sim::settings::parse_whole;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Some hundreds of megabytes, which a browser can hold until it is saved.
const MOST_VALUES: u64 = 50_000_000;

/// The numbers are as they were typed.
#[derive(Deserialize, Tsify)]
pub struct RawForm {
    subject: Subject,
    ticks: String,
    every: String,
    trials: String,
}

#[wasm_bindgen]
pub struct RawData {
    recording: Recording,
    take: Take,
    /// These two are of the takes that are done.
    takes: usize,
    values: u64,
}

#[wasm_bindgen]
impl RawData {
    #[wasm_bindgen(constructor)]
    pub fn new(session: &Session, form: Ts<RawForm>) -> Js<Self> {
        let RawForm { subject, ticks, every, trials } = form.to_rust()?;
        let whole = |name, text: &str, range| parse_whole(name, text, range).map_err(sentence);
        let request = Request {
            subject,
            every: (!every.trim().is_empty())
                .then(|| whole("Ticks between rows", &every, [1, MAX_TICKS]))
                .transpose()?,
            trials: whole("Number of seeds", &trials, [1, MAX_TRIALS as u32])?,
            most_values: MOST_VALUES,
        };
        let link = Link { at: Some(whole("Up to tick", &ticks, [0, MAX_TICKS])?), ..session.pair.moment() };
        let recording = Recording::new(&link, request).map_err(sentence)?;
        Ok(Self { take: recording.take(0), recording, takes: 0, values: 0 })
    }

    pub fn header(&self) -> String {
        self.recording.header()
    }

    /// The next rows, or none once all have been given.
    pub fn advance(&mut self, milliseconds: f64) -> Js<Option<Vec<u8>>> {
        let (mut bytes, mut is_time_up, count) =
            (vec![], deadline(milliseconds), self.recording.take_count());
        if self.takes == count {
            return Ok(None);
        }
        while self.takes < count && !is_time_up() {
            let is_done = self.take.advance(&self.recording, &mut bytes, &mut is_time_up);
            self.recording.check(self.values + self.take.values).map_err(sentence)?;
            if is_done {
                (self.takes, self.values) = (self.takes + 1, self.values + self.take.values);
                self.take = self.recording.take(self.takes);
            }
        }
        Ok(Some(bytes))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.takes as f64 + self.take.progress(&self.recording)) / self.recording.take_count() as f64
    }
}
