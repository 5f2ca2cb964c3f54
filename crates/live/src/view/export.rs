//! A plot for a written report: the numbers behind it, and a caption that says what ran.

use super::outcome::outcome;
use super::plots::{declared, figure};
use super::{crowd, ethogram, series};
use crate::pair::{Pair, Side};
use report::figure::Figure;
use report::join::{one_above_the_other, side_by_side};
use report::number::for_people;
use report::table::{Cell, Table, setting_column};
use scenario::Scenario;
use sim::declare::{Plot, Shape};

/// The plot called `key`, with its table.
pub fn exported(pair: &Pair, key: &str) -> Option<Figure> {
    let of_a_moment = |table: &dyn Fn(Side) -> Table| {
        let table = joined(pair, table, one_above_the_other);
        let ticks = vec![pair.tick(); table.rows.len()];
        with_settings(pair, table, &ticks)
    };
    let table = match declared(pair, key) {
        Some(plot) => match &plot.shape {
            Shape::Series(_) => series_table(pair, Some(plot)),
            Shape::Crowd => of_a_moment(&|side| crowd::bars_table(side, plot)),
            Shape::Curves(x) => of_a_moment(&|side| crowd::curves_table(side, plot, x)),
        },
        None => {
            let table = joined(pair, &|side| ethogram::table(pair, side), one_above_the_other);
            let ticks = ticks_in(&table, "first_tick");
            with_settings(pair, table, &ticks)
        }
    };
    Some(Figure { table, ..figure(pair, key)? })
}

/// A row for each stretch of ticks, for one plot or for all.
pub fn series_table(pair: &Pair, plot: Option<&Plot>) -> Table {
    let mut table = joined(pair, &|side| series::table(pair, side, plot), |tables| side_by_side(tables, 1));
    table.rows.sort_by(|a, b| a[0].number().unwrap_or(0.0).total_cmp(&b[0].number().unwrap_or(0.0)));
    let ticks = ticks_in(&table, "tick");
    with_settings(pair, table, &ticks)
}

fn joined(pair: &Pair, table: &dyn Fn(Side) -> Table, join: fn([Table; 2]) -> Table) -> Table {
    match <[Table; 2]>::try_from(pair.sides().map(table).collect::<Vec<_>>()) {
        Ok(both) => join(both),
        Err(mut alone) => alone.remove(0),
    }
}

fn ticks_in(table: &Table, name: &str) -> Vec<u32> {
    let column = table.columns.iter().position(|it| it == name).unwrap_or(0);
    table.rows.iter().map(|row| row[column].number().unwrap_or(0.0) as u32).collect()
}

/// Adds the seed, and each setting that each row's tick ran under. One that sets the sides apart has two columns.
fn with_settings(pair: &Pair, mut table: Table, ticks: &[u32]) -> Table {
    let (replay, model) = (pair.live.timeline().replay(), pair.live.timeline().model());
    let scenario_at = |tick: u32| &replay.at(tick.saturating_sub(1)).setup.scenario;
    table.add_column("seed", ticks.iter().map(|_| replay.first().scenario.seed.into()));
    for (key, _) in replay.first().scenario.settings.keys() {
        let (name, text) = (setting_column(model, &key), |scenario: &Scenario| scenario.settings.text(&key));
        let in_b = || replay.stretches().iter().map(|stretch| text(&stretch.setup.scenario));
        let cells = ticks.iter().map(|&tick| Cell::value(&text(scenario_at(tick))));
        match pair.pinned_scenario().map(text).filter(|in_a| in_b().any(|it| it != *in_a)) {
            Some(in_a) => {
                table.add_column(format!("{name}_A"), ticks.iter().map(|_| Cell::value(&in_a)));
                table.add_column(format!("{name}_B"), cells);
            }
            None if in_b().any(|it| !it.is_empty()) => table.add_column(name, cells),
            None => {}
        }
    }
    table
}

/// Says what ran up to the last tick that `figure` shows. `address` is the page's.
pub fn caption(pair: &Pair, figure: &Figure, address: &str) -> String {
    let replay = pair.live.timeline().replay();
    let (until, when) = match figure.x.is_time {
        true => (pair.frontier().min(figure.x.range[1] as u32), String::new()),
        false => (pair.tick(), format!(" at tick {}", for_people(pair.tick().into()))),
    };
    let (start, edits) = (&replay.first().scenario, replay.edits_summary(until));
    let what = match pair.pinned_scenario() {
        None => format!("in one trial on seed {} ({}{edits})", start.seed, start.summary()),
        Some(a) => {
            let changes = start.described_from(a);
            let b = if changes.is_empty() {
                "as A".into()
            } else {
                format!("as A, but with {}", changes.join(", "))
            };
            format!("in two trials on seed {}. A: {}. B: {b}{edits}", start.seed, a.summary())
        }
    };
    let outcome = outcome(pair).map_or(String::new(), |text| format!(" {text}"));
    format!(
        "{}{when} {what}.{outcome} Made with Animat Lab: {address}{}",
        figure.title,
        pair.moment().fragment()
    )
}
