//! Where the ticks went, as shares: by action for the time budget, and by element for the gutter and the tree.

use crate::activity::{Counts, Failure};
use crate::live::Live;
use crate::pair::Pair;
use report::number::percent;
use serde::Serialize;
use sim::view::Tone;
use std::collections::{BTreeMap, BTreeSet};

/// The ticks after which an element that has not fired counts as starved. A forager's round takes about this long.
const FAIR_CHANCE: u32 = 1500;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Budget {
    pub since: u32,
    /// Empty until a tick has run since then.
    pub slices: Vec<Slice>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Slice {
    pub label: String,
    pub tone: Tone,
    pub is_helper: bool,
    /// Why the action failed, in a slice of ticks where it did.
    pub failure: Option<String>,
    /// One for each side. A side in which nobody took a turn has none.
    pub shares: Vec<Option<Share>>,
    /// B − A, in percentage points.
    pub difference: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Share {
    pub value: f64,
    pub text: String,
}

/// One element's part in its species' ticks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Usage {
    pub fired: Share,
    /// Whether it has had its chance, and has never fired.
    pub is_starved: bool,
    /// The part of the species' ticks in which it fired and its action failed.
    pub failed: f64,
    /// "fails on 40% of its ticks: it is not at its food", for the commonest reason.
    pub failure: Option<String>,
}

impl Share {
    fn new(count: u64, turns: u64) -> Option<Self> {
        let value = count as f64 / turns as f64;
        (turns > 0).then(|| Self { value, text: percent(value) })
    }
}

pub fn budget(pair: &Pair) -> Budget {
    let sides: Vec<&[Counts]> = pair.sides().map(|side| side.live.timeline().counts()).collect();
    let mut slices = vec![];
    let mut add = |label: &str, tone, is_helper, failure: Option<&str>, count: &dyn Fn(&Counts) -> u64| {
        let share =
            |side: &&[Counts]| Share::new(side.iter().map(count).sum(), side.iter().map(|it| it.turns).sum());
        let shares: Vec<_> = sides.iter().map(share).collect();
        let difference =
            if let [Some(a), Some(b)] = &shares[..] { Some(points(b.value, a.value)) } else { None };
        if shares.iter().flatten().any(|share| share.value > 0.0) {
            let (label, failure) = (label.into(), failure.map(String::from));
            slices.push(Slice { label, tone, is_helper, failure, shares, difference });
        }
    };
    let looks = &pair.live.timeline().model().looks;
    for (first, look) in looks.iter().enumerate() {
        if looks[..first].iter().any(|earlier| earlier.label == look.label) {
            continue;
        }
        let is_this = |action: usize| looks[action].label == look.label;
        let failed = |counts: &Counts, why: Option<&str>| -> u64 {
            let matches = |it: &Failure| is_this(it.action) && why.is_none_or(|why| it.why == why);
            counts.failures.iter().filter(|(it, _)| matches(it)).map(|(_, count)| count).sum()
        };
        add(&look.label, look.tone, look.is_helper, None, &|counts| {
            let tried: u64 = (0..looks.len()).filter(|&it| is_this(it)).map(|it| counts.actions[it]).sum();
            tried - failed(counts, None)
        });
        let failures =
            sides.iter().copied().flatten().flat_map(|counts| counts.failures.iter().map(|(it, _)| it));
        let reasons: BTreeSet<&str> =
            failures.filter(|it| is_this(it.action)).map(|it| it.why.as_ref()).collect();
        for why in reasons {
            add(&look.label, look.tone, look.is_helper, Some(why), &|counts| failed(counts, Some(why)));
        }
    }
    add("no action", Tone::Grey, false, None, &|counts| counts.turns - counts.actions.iter().sum::<u64>());
    // By colour with grey last, and then the failures.
    slices.sort_by_key(|slice| (slice.failure.is_some(), slice.tone == Tone::Grey, slice.tone as u8));
    Budget { since: pair.live.timeline().counts_since(), slices }
}

/// The difference of the whole percentages on show, so that a row adds up.
fn points(b: f64, a: f64) -> String {
    report::number::signed((b * 100.0).round() - (a * 100.0).round())
}

/// For each element of B's plan for a species, its usage on each side. There is none on a side that has not run
/// since the last edit, or has no such element.
pub fn usage(pair: &Pair, species: usize) -> Vec<Vec<Option<Usage>>> {
    let outline = &pair.live.timeline().setup().plans[species].outline;
    let mut elements: Vec<_> = usage_in(&pair.live, species).into_iter().map(|usage| vec![usage]).collect();
    if let Some(a) = pair.pinned() {
        let (in_a, twins) =
            (usage_in(a, species), outline.counterparts(&a.timeline().setup().plans[species].outline));
        for (sides, twin) in elements.iter_mut().zip(twins) {
            sides.insert(0, twin.and_then(|twin| in_a[twin as usize].clone()));
        }
    }
    elements
}

fn usage_in(live: &Live, species: usize) -> Vec<Option<Usage>> {
    let size = live.timeline().setup().plans[species].outline.entries.len();
    let Some(counts) = live.timeline().counts().get(species) else { return vec![None; size] };
    let mut reasons = vec![BTreeMap::<&str, u64>::new(); size];
    for (failure, count) in &counts.failures {
        for element in [failure.drive].into_iter().chain(failure.element) {
            *reasons[element as usize].entry(&failure.why).or_default() += count;
        }
    }
    let has_had_its_chance = live.timeline().tick() - live.timeline().counts_since() >= FAIR_CHANCE;
    let usage = |(&fired, reasons): (&u64, &BTreeMap<&str, u64>)| {
        let failed: u64 = reasons.values().sum();
        let commonest = reasons.iter().max_by_key(|(_, count)| **count).map(|(why, _)| why);
        let mostly = if reasons.len() > 1 { ", most often because" } else { ":" };
        Some(Usage {
            fired: Share::new(fired, counts.turns)?,
            is_starved: fired == 0 && has_had_its_chance,
            failed: failed as f64 / counts.turns as f64,
            failure: commonest.map(|why| {
                format!("fails on {} of its ticks{mostly} {why}", percent(failed as f64 / fired as f64))
            }),
        })
    };
    counts.elements.iter().zip(&reasons).map(usage).collect()
}
