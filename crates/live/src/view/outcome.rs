//! What has become of a run, where that needs saying.

use crate::pair::{Pair, Side};
use crate::timeline::Timeline;
use report::number::for_people;
use std::collections::BTreeMap;

/// That it has ended by `tick`, or that nobody is left. In a comparison it names the side.
pub fn outcome(pair: &Pair, tick: u32) -> Option<String> {
    let describe = |side: Side| {
        let timeline = side.live.timeline();
        let ending = match timeline.simulation().ending() {
            Some(ending) => Some((ending, timeline.tick())),
            None => timeline
                .past()
                .ending
                .as_ref()
                .filter(|_| timeline.tick() < timeline.frontier())
                .map(|it| (it, timeline.frontier())),
        };
        match (ending.filter(|(_, at)| *at <= tick), side.name()) {
            (Some((ending, _)), None) => Some(ending.text.to_string()),
            (Some((ending, at)), Some(name)) => {
                Some(format!("{name} ended at tick {}. {}", for_people(at.into()), ending.text))
            }
            (None, _) => extinction(timeline, tick).map(|text| side.label(&text)),
        }
    };
    let parts: Vec<String> = pair.sides().filter_map(describe).collect();
    (!parts.is_empty()).then(|| parts.join(" "))
}

fn extinction(timeline: &Timeline, tick: u32) -> Option<String> {
    let since = timeline.past().extinction.filter(|&since| since <= tick)?;
    let mut causes = BTreeMap::<&str, u32>::new();
    for (_, death) in &timeline.past().deaths {
        *causes.entry(death.how).or_default() += 1;
    }
    let is_all_dead = !causes.contains_key(sim::REMOVED);
    let causes: Vec<String> =
        causes.iter().map(|(how, &count)| format!("{} {how}", for_people(count.into()))).collect();
    let noun = match timeline.model().about.species.as_slice() {
        [only] => only.kind.one.to_lowercase(),
        _ => "creature".into(),
    };
    let state = if is_all_dead { format!("Every {noun} is dead") } else { format!("No {noun} is left") };
    Some(format!("{state}, since tick {}: {}.", for_people(since.into()), causes.join(", ")))
}
