//! Runs trials on every core. Progress shows only on a terminal.

use crate::fault::OrFail;
use anyhow::Result;
use experiment::{Batch, Rounds};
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

/// `news` says what to show beside the bar, after each round.
pub fn complete_every_round<R: Rounds>(rounds: &mut R, news: impl Fn(&R) -> Option<String>) -> Result<()> {
    let bar = bar(rounds.progress().1);
    loop {
        run_jobs(rounds.batch(), &bar)?;
        if !rounds.next_round().or_fail()? {
            return Ok(());
        }
        bar.set_length(rounds.progress().1 as u64);
        bar.set_message(news(rounds).unwrap_or_default());
    }
}
