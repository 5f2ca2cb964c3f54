//! `--series` and `--trace`: raw data, written as it comes.

use crate::args::RunArgs;
use crate::fault::OrFail;
use crate::input::whole_number;
use crate::output::Destination;
use anyhow::{Result, ensure};
use experiment::raw::{Recording, Request, Subject};
use rayon::prelude::*;
use scenario::link::Link;
use std::io::Write;

/// Some gigabytes.
const MOST_VALUES: u64 = 1_000_000_000;
/// Of trials that are run side by side, and wait their turn to be written.
const MOST_VALUES_HELD: u64 = 4_000_000;
const MOST_TAKES_HELD: u64 = 64;

pub struct RawFile<'a> {
    pub destination: Destination<'a>,
    recording: Recording,
}

/// Refuses any that cannot be written before one is begun.
pub fn prepare<'a>(args: &'a RunArgs, link: &Link, trials: u32) -> Result<Vec<RawFile<'a>>> {
    let every =
        args.every.as_ref().map(|text| whole_number("--every", text, 1, sim::MAX_TICKS)).transpose()?;
    let mut files = vec![];
    for (flag, path, subject) in
        [("--series", &args.series, Subject::Series), ("--trace", &args.trace, Subject::Trace)]
    {
        if let Some(path) = path {
            let destination = Destination::new(flag, path, &args.scenario.files())?;
            let recording =
                Recording::new(link, Request { subject, every, trials, most_values: MOST_VALUES })
                    .or_fail()?;
            files.push(RawFile { destination, recording });
        }
    }
    ensure!(
        !matches!(&files[..], [series, trace] if series.destination.is_same_as(&trace.destination)),
        "`--series` and `--trace` need a file each."
    );
    // Its reader may stop listening, and that must not cost the other file.
    files.sort_by_key(|file| file.destination.is_standard_output());
    Ok(files)
}

impl RawFile<'_> {
    pub fn write(&self) -> Result<()> {
        self.destination.write_with(|out| self.write_to(out))
    }

    fn write_to(&self, out: &mut dyn Write) -> Result<()> {
        let (recording, mut values) = (&self.recording, 0);
        out.write_all(recording.header().as_bytes())?;
        let at_once =
            (MOST_VALUES_HELD / recording.likely_values_of_a_take().max(1)).clamp(1, MOST_TAKES_HELD);
        // Each runs ahead for as long as its share of the memory lasts.
        let run_ahead = |number| {
            let (mut take, mut bytes) = (recording.take(number), vec![]);
            while !take.advance(recording, &mut bytes, &mut || false)
                && take.values < MOST_VALUES_HELD / at_once
            {}
            (take, bytes)
        };
        for first in (0..recording.take_count()).step_by(at_once as usize) {
            let numbers = first..recording.take_count().min(first + at_once as usize);
            for (mut take, mut bytes) in numbers.into_par_iter().map(run_ahead).collect::<Vec<_>>() {
                let mut is_done = false;
                while !is_done {
                    is_done = take.advance(recording, &mut bytes, &mut || false);
                    recording.check(values + take.values).or_fail()?;
                    out.write_all(&bytes)?;
                    bytes.clear();
                }
                values += take.values;
            }
        }
        Ok(out.flush()?)
    }
}
