//! Runs trials on every core. Progress shows only on a terminal.

use crate::fault::OrFail;
use anyhow::Result;
use course::Matches;
use experiment::{Batch, Task};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

fn bar(trials: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {human_pos} of {human_len} trials {wide_msg}");
    let bar = if trials > 1 { ProgressBar::new(trials as u64) } else { ProgressBar::hidden() };
    bar.with_style(style.expect("the template is sound")).with_finish(ProgressFinish::AndClear)
}

fn run_jobs(batch: &mut Batch, bar: &ProgressBar) -> Result<()> {
    let run = |number| {
        let job = batch.job(number);
        let numbers = job.run();
        bar.inc(job.trials.into());
        numbers
    };
    let jobs = (0..batch.job_count()).into_par_iter().with_max_len(1);
    let results = jobs.map(run).collect::<scenario::Result<Vec<_>>>().or_fail()?;
    results.into_iter().enumerate().for_each(|(number, numbers)| batch.accept(number, numbers));
    Ok(())
}

pub fn complete(batch: &mut Batch) -> Result<()> {
    run_jobs(batch, &bar(batch.progress().1))
}

pub fn complete_every_round(task: &mut Task) -> Result<()> {
    let bar = bar(task.progress().1);
    loop {
        run_jobs(&mut task.batch, &bar)?;
        if !task.next_round().or_fail()? {
            return Ok(());
        }
        if let Some(finding) = task.finding() {
            bar.set_message(format!("best so far: {}", finding.name));
        }
    }
}

pub fn play_out(matches: &mut Matches) -> Result<()> {
    let bar = bar(matches.progress().1);
    while !matches.is_done() {
        run_jobs(&mut matches.batch, &bar)?;
        matches.next_round().or_fail()?;
    }
    Ok(())
}
