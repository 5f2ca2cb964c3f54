//! What has become of a run, where that needs saying.

use crate::pair::{Pair, Side};
use crate::timeline::Timeline;
use report::number::for_people;
use std::collections::BTreeMap;

/// That it has ended, or that nobody is left. In a comparison it names the side.
pub fn outcome(pair: &Pair) -> Option<String> {
    let describe = |side: Side| {
        let timeline = side.live.timeline();
        match (timeline.simulation().ending(), side.name) {
            (Some(ending), None) => Some(ending.text.to_string()),
            (Some(ending), Some(name)) => {
                Some(format!("{name} ended at tick {}. {}", for_people(timeline.tick().into()), ending.text))
            }
            (None, _) => extinction(timeline).map(|text| side.label(&text)),
        }
    };
    let parts: Vec<String> = pair.sides().filter_map(describe).collect();
    (!parts.is_empty()).then(|| parts.join(" "))
}

fn extinction(timeline: &Timeline) -> Option<String> {
    if timeline.simulation().creatures().any(|creature| creature.alive) {
        return None;
    }
    let deaths = timeline.past().deaths.iter().take_while(|(tick, _)| *tick <= timeline.tick());
    let (mut causes, mut last) = (BTreeMap::<&str, u32>::new(), None);
    for (tick, death) in deaths {
        *causes.entry(death.how).or_default() += 1;
        last = Some(*tick);
    }
    let causes: Vec<String> =
        causes.iter().map(|(how, &count)| format!("{} {how}", for_people(count.into()))).collect();
    let noun = match timeline.model().about.species.as_slice() {
        [only] => only.one.to_lowercase(),
        _ => "creature".into(),
    };
    Some(format!("Every {noun} is dead, since tick {}: {}.", for_people(last?.into()), causes.join(", ")))
}
