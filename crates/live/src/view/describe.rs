//! The world at the tick reached, in words.

use super::budget::budget;
use super::outcome::outcome;
use crate::pair::Pair;
use report::number::for_people;
use sim::declare::Shape;

/// For those who cannot see it.
pub fn describe(pair: &Pair) -> String {
    let (mut words, budget) = (vec![format!("Tick {}.", for_people(pair.tick().into()))], budget(pair));
    for (index, side) in pair.sides().enumerate() {
        let (model, simulation) = (side.live.timeline().model(), side.live.timeline().simulation());
        words.extend(side.name().map(|name| format!("In {name}.")));
        for plot in model.plots.iter().filter(|plot| matches!(plot.shape, Shape::Series(_))) {
            let values = plot.metrics.iter().filter_map(|key| model.metric(key)).map(|metric| {
                let value = simulation.metric(&metric.source).map_or("none".into(), for_people);
                format!("{} {value}", metric.label)
            });
            words.push(format!("{}: {}.", plot.title, values.collect::<Vec<_>>().join(", ")));
        }
        let shares = budget.slices.iter().filter_map(|slice| Some((slice, slice.shares[index].as_ref()?)));
        if let Some((most, share)) = shares.max_by(|a, b| a.1.value.total_cmp(&b.1.value)) {
            let failing = if most.failure.is_some() { "failing to " } else { "" };
            words.push(format!("Most time goes to {failing}{}: {}.", most.label, share.text));
        }
    }
    words.extend(outcome(pair, pair.tick()));
    words.join(" ")
}
