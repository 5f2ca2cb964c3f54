//! How A and B differ: in what they run, and in what has come of it.

use crate::pair::Pair;
use report::number::{for_people, signed};
use report::table::{Cell, Table};
use scenario::{Change, Key};

/// A line for each setting or text as they stand at the tick on show, and one if B was not always so.
pub fn differences(pair: &Pair) -> Vec<String> {
    let (timeline, b) = (pair.live.timeline(), &pair.live.timeline().setup().scenario);
    let Some(a) = pair.pinned_scenario().map(|a| a.beside(b)) else { return vec![] };
    // A may have changed a setting that only its behaviours declare.
    let mut keys: Vec<Key> = b.changes_from(&a).iter().map(Change::key).collect();
    let own: Vec<Key> = a.changes_from(b).iter().map(Change::key).filter(|key| !keys.contains(key)).collect();
    keys.extend(own);
    let mut lines: Vec<String> = keys.iter().map(|key| scenario::difference([&a, b], key)).collect();
    let edit = timeline.edit_ticks().filter(|&tick| tick <= timeline.present()).last();
    lines.extend(edit.map(|tick| {
        let tick = for_people(tick.into());
        format!("B was edited after tick {tick}, so its counts below mix before and after. Reset runs both afresh.")
    }));
    lines
}

/// Every metric on both sides, the world's headline first.
pub fn measures(pair: &Pair) -> Table {
    let mut table = Table::new(["measure", "A", "B", "B − A"]);
    let Some(a) = pair.pinned() else { return table };
    let timelines = [a.timeline(), pair.live.timeline()];
    let [of_a, of_b] = timelines.map(|it| it.model());
    let mut push = |label: String, [a, b]: [Option<f64>; 2]| {
        let difference = a.zip(b).map_or(Cell::Empty, |(a, b)| signed(b - a).into());
        table.push([label.into(), a.into(), b.into(), difference]);
    };
    if timelines.iter().any(|it| it.is_over()) {
        push("Ticks run".into(), timelines.map(|it| Some(it.tick().into())));
    }
    let mut metrics: Vec<_> = of_b.metrics.iter().map(|it| (of_b, it)).collect();
    metrics.extend(of_a.metrics.iter().filter(|it| of_b.metric(&it.key).is_none()).map(|it| (of_a, it)));
    metrics.sort_by_key(|(model, info)| info.key != model.about.headline);
    for (model, info) in metrics {
        let unit = if info.unit.is_empty() { String::new() } else { format!(" ({})", info.unit) };
        push(model.title_of(info) + &unit, timelines.map(|it| it.simulation().metric(&info.source)));
    }
    table
}
