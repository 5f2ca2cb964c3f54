//! How A and B differ: in what they run, and in what has come of it.

use crate::pair::Pair;
use report::number::signed;
use report::table::{Cell, Table};

/// A line for each setting or text, as they stand at the tick on show.
pub fn differences(pair: &Pair) -> Vec<String> {
    let (Some(a), b) = (pair.pinned_scenario(), &pair.live.timeline().setup().scenario) else {
        return vec![];
    };
    b.conditions_from(a).iter().map(|change| scenario::difference(a, change)).collect()
}

/// Every metric on both sides, the world's headline first.
pub fn measures(pair: &Pair) -> Table {
    let mut table = Table::new(["measure", "A", "B", "B − A"]);
    let Some(a) = pair.pinned() else { return table };
    let (timelines, model) = ([a.timeline(), pair.live.timeline()], a.timeline().model());
    let mut push = |label: String, [a, b]: [Option<f64>; 2]| {
        let difference = a.zip(b).map_or(Cell::Empty, |(a, b)| signed(b - a).into());
        table.push([label.into(), a.into(), b.into(), difference]);
    };
    if timelines.iter().any(|it| it.is_over()) {
        push("Ticks run".into(), timelines.map(|it| Some(it.tick().into())));
    }
    let mut metrics: Vec<_> = model.metrics.iter().enumerate().collect();
    metrics.sort_by_key(|(_, info)| info.key != model.about.headline);
    for (metric, info) in metrics {
        push(model.title_of(info), timelines.map(|it| it.simulation().metric(metric)));
    }
    table
}
