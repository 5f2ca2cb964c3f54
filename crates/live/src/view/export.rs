//! The numbers behind a plot, for both sides and with the settings that they ran under.

use super::plots::{declared, figure};
use super::{crowd, curves, ethogram, series};
use crate::pair::{Pair, Side};
use report::figure::Figure;
use report::join::{one_above_the_other, side_by_side};
use report::table::{Cell, Table};
use scenario::columns::setting_column;
use sim::Settings;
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
            Shape::Series(_) => series_table(pair, plot),
            Shape::Crowd | Shape::Histogram => of_a_moment(&|side| crowd::table(side, plot)),
            Shape::Curves(x) => of_a_moment(&|side| curves::table(side, plot, x)),
        },
        None => {
            let table = joined(pair, &|side| ethogram::table(pair, side), one_above_the_other);
            let ticks = ticks_in(&table, "first_tick");
            with_settings(pair, table, &ticks)
        }
    };
    Some(Figure { table, ..figure(pair, key)? })
}

/// A row for each stretch of ticks.
fn series_table(pair: &Pair, plot: &Plot) -> Table {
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
    table.add_column("seed", ticks.iter().map(|_| replay.first().scenario.seed.into()));
    let stretches = replay.stretches();
    let of_rows: Vec<usize> = ticks.iter().map(|&tick| replay.stretch_that_ran(tick)).collect();
    let in_b = || stretches.iter().map(|stretch| &stretch.setup.scenario.settings);
    for key in Settings::keys_with_values(in_b().chain(pair.pinned_scenario().map(|a| &a.settings))) {
        let in_a = pair.pinned_scenario().filter(|_| key != "ticks").map(|a| &a.settings);
        let cell = |settings: &Settings| Cell::value(&settings.text_in_force(&key));
        let by_stretch: Vec<Cell> = in_b().map(cell).collect();
        let cells = of_rows.iter().map(|&stretch| by_stretch[stretch].clone());
        let name =
            if table.columns.contains(&key) { format!("{key}_setting") } else { setting_column(model, &key) };
        match in_a.map(cell).filter(|in_a| by_stretch.iter().any(|it| it != in_a)) {
            Some(in_a) => {
                table.add_column(format!("{name}_A"), vec![in_a; ticks.len()]);
                table.add_column(format!("{name}_B"), cells);
            }
            None => table.add_column(name, cells),
        }
    }
    table
}
