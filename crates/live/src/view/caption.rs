//! A caption that says what ran.

use super::outcome::outcome;
use crate::pair::{Pair, Side};
use report::figure::Figure;
use report::number::for_people;
use scenario::link::Link;

/// It covers the run up to the last tick that `figure` shows, as its link does. `address` is the page's.
pub fn caption(pair: &Pair, figure: &Figure, address: &str) -> String {
    let b = pair.live.timeline();
    let (until, when) = if figure.x.is_time {
        (pair.frontier().min(figure.x.range[1] as u32), String::new())
    } else {
        (pair.tick(), format!(" at tick {}", for_people(pair.tick().into())))
    };
    let (start, edits) = (&b.replay().first().scenario, b.replay().edits_summary(until.min(b.frontier())));
    let what = match pair.pinned_scenario().map(|a| a.beside(start)) {
        None => format!("in one trial on seed {} ({}{edits})", start.seed, start.summary()),
        Some(a) => {
            let changes = start.described_from(&a);
            let but =
                if changes.is_empty() { String::new() } else { format!(", but with {}", changes.join(", ")) };
            format!("in two trials on seed {}. A: {}. B: as A{but}{edits}", start.seed, a.summary())
        }
    };
    let outcome = outcome(pair, until).map_or(String::new(), |text| format!(" {text}"));
    let faults: String = pair.sides().filter_map(|side| faults(side, until)).collect();
    let link = Link { at: Some(until), ..pair.moment() }.fragment();
    format!("{}{when} {what}.{outcome}{faults} Made with Animat Lab: {address}{link}", figure.title)
}

fn faults(side: Side, until: u32) -> Option<String> {
    let has_any = side.live.timeline().past().first_fault.is_some_and(|tick| tick <= until);
    has_any.then(|| format!(" {}", side.label("Faults in the behaviours cut some turns short.")))
}
