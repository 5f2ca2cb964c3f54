//! How much each factor matters: the analysis of variance of a balanced design, as shares.

use crate::Batch;
use crate::grid::Grid;
use report::Block;
use report::number::{for_people, percent};
use report::table::{Cell, Table};

/// A pair of factors that accounts for less gets no row of its own.
const LEAST_SHARE: f64 = 0.01;

const METHOD: &str = "Each share is of the sum of squares over all trials. “Together” is what two factors do beyond the sum of their \
    separate effects. Shares hold only for the values tried, and with few trials they include some chance.";

pub fn report(grid: &Grid, batch: &Batch, key: &str) -> Vec<Block> {
    let heading = Block::Heading("How much each factor matters".into());
    let values = batch.balanced(&grid.all(), |trial| trial.last(key));
    let seeds = values[0].len();
    if seeds == 0 {
        return vec![
            heading,
            Block::Text("No seed has a value in every condition, so this cannot be said.".into()),
        ];
    }
    let means: Vec<f64> = values.iter().map(|trials| mean(trials)).collect();
    let chance = mean(&values.iter().map(|trials| variance(trials)).collect::<Vec<_>>());
    let total = chance + variance(&means);
    if values.iter().flatten().all(|value| *value == values[0][0]) {
        return vec![heading, Block::Text("Every trial gave the same value, so none does.".into())];
    }
    let margins = |factors: &[usize]| -> Vec<f64> {
        let of_group = |group: &Vec<usize>| mean(&group.iter().map(|&it| means[it]).collect::<Vec<_>>());
        grid.groups(factors, &grid.all()).iter().map(of_group).collect()
    };
    let (mut rows, mut alone) = (vec![], vec![]);
    for (index, factor) in grid.factors.iter().enumerate() {
        let own = margins(&[index]);
        let mut ranked: Vec<_> = own.iter().zip(&factor.levels).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(b.0));
        let ends = [ranked[0], ranked[ranked.len() - 1]];
        alone.push(variance(&own));
        rows.push((
            factor.key.clone(),
            alone[index],
            ends.map(|(mean, at)| format!("{}, with {}={}", for_people(*mean), factor.key, at.name).into()),
        ));
        for earlier in 0..index {
            let together = variance(&margins(&[earlier, index])) - alone[earlier] - alone[index];
            if together >= LEAST_SHARE * total {
                rows.push((format!("{} together", grid.keys(&[earlier, index])), together, NO_ENDS));
            }
        }
    }
    rows.sort_by(|a, b| b.1.total_cmp(&a.1));
    let others = variance(&means) - rows.iter().map(|row| row.1).sum::<f64>();
    if others > 1e-9 * total {
        rows.push(("other combinations".into(), others, NO_ENDS));
    }
    if seeds > 1 {
        rows.push(("chance, from seed to seed".into(), chance, NO_ENDS));
    }
    let mut table = Table::new(["source", "share", "lowest mean", "highest mean"]);
    for (name, part, [low, high]) in rows {
        table.push([
            name.into(),
            percent(if part < 1e-12 * total { 0.0 } else { part / total }).into(),
            low,
            high,
        ]);
    }
    let extent = if seeds < batch.trials as usize {
        format!(" They are of the {seeds} seeds that have a value in every condition.")
    } else {
        String::new()
    };
    vec![heading, Block::Table(table), Block::Text(format!("{METHOD}{extent}"))]
}

const NO_ENDS: [Cell; 2] = [Cell::Empty, Cell::Empty];

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Of the values themselves, so that the parts add up to the whole.
fn variance(values: &[f64]) -> f64 {
    let centre = mean(values);
    values.iter().map(|value| (value - centre) * (value - centre)).sum::<f64>() / values.len() as f64
}
