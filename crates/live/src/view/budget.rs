//! Where the ticks went, as shares: by action for the time budget, and by element for the gutter and the tree.

use crate::activity::Counts;
use crate::live::Live;
use crate::pair::Pair;
use report::number::percent;
use serde::Serialize;
use sim::declare::Look;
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

/// One species' counts, with the look of each of its actions.
type Species<'a> = (&'a Counts, &'a [Look]);

fn species_of(live: &Live) -> impl Iterator<Item = Species<'_>> {
    live.timeline()
        .counts()
        .iter()
        .zip(live.timeline().model().repertoires.iter().map(|it| it.looks.as_slice()))
}

/// The reason and count of each failure of an action with this look's label.
fn failures_as<'a>(
    look: &'a Look,
    &(counts, looks): &Species<'a>,
) -> impl Iterator<Item = (&'a str, u64)> + use<'a> {
    let alike = counts.failures.iter().filter(|(failure, _)| looks[failure.action].label == look.label);
    alike.map(|(failure, count)| (failure.why.as_ref(), *count))
}

pub fn budget(pair: &Pair) -> Budget {
    let sides: Vec<Vec<Species>> = pair.sides().map(|side| species_of(side.live).collect()).collect();
    let mut slices = vec![];
    let mut add = |look: &Look, failure: Option<&str>, count: &dyn Fn(&Species) -> u64| {
        let turns = |side: &[Species]| side.iter().map(|(counts, _)| counts.turns).sum();
        let shares: Vec<_> =
            sides.iter().map(|side| Share::new(side.iter().map(count).sum(), turns(side))).collect();
        let difference =
            if let [Some(a), Some(b)] = &shares[..] { Some(points(b.value, a.value)) } else { None };
        if shares.iter().flatten().any(|share| share.value > 0.0) {
            let (label, failure) = (look.label.to_string(), failure.map(String::from));
            slices.push(Slice {
                label,
                tone: look.tone,
                is_helper: look.is_helper,
                failure,
                shares,
                difference,
            });
        }
    };
    // Actions with one label share a slice, which looks as the first of them does.
    let mut labels = BTreeSet::new();
    let all = || sides.iter().rev().flatten();
    let tried =
        all().flat_map(|(counts, looks)| looks.iter().zip(&counts.actions)).filter(|(_, count)| **count > 0);
    let tried: BTreeSet<&str> = tried.map(|(look, _)| look.label.as_ref()).collect();
    for look in all().flat_map(|(_, looks)| *looks) {
        if !tried.contains(look.label.as_ref()) || !labels.insert(&look.label) {
            continue;
        }
        let failed = |species: &Species, why: Option<&str>| -> u64 {
            failures_as(look, species)
                .filter(|(reason, _)| why.is_none_or(|why| *reason == why))
                .map(|(_, count)| count)
                .sum()
        };
        add(look, None, &|species @ (counts, looks)| {
            let alike = looks.iter().zip(&counts.actions).filter(|(it, _)| it.label == look.label);
            alike.map(|(_, count)| count).sum::<u64>() - failed(species, None)
        });
        let reasons: BTreeSet<&str> =
            all().flat_map(|species| failures_as(look, species)).map(|(why, _)| why).collect();
        reasons.into_iter().for_each(|why| add(look, Some(why), &|species| failed(species, Some(why))));
    }
    let grey = |label: &'static str| Look { label: label.into(), tone: Tone::Grey, is_helper: false };
    add(&grey("no action"), None, &|(counts, _)| {
        counts.turns - counts.faults - counts.actions.iter().sum::<u64>()
    });
    add(&grey("choose a drive"), Some("it has a fault"), &|(counts, _)| counts.faults);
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
    counts
        .elements
        .iter()
        .zip(&reasons)
        .map(|(&fired, reasons)| usage_of(live, counts, fired, reasons))
        .collect()
}

/// Of one of the actions that a species' behaviours declare.
pub(super) fn own_usage(live: &Live, species: usize, name: &str) -> Option<Usage> {
    let (counts, repertoire) =
        (live.timeline().counts().get(species)?, &live.timeline().model().repertoires[species]);
    let action = repertoire.first_own_action()
        + repertoire.behaviours.outline.members.actions.iter().position(|it| it.name == name)?;
    let mut reasons = BTreeMap::<&str, u64>::new();
    for (failure, count) in counts.failures.iter().filter(|(failure, _)| failure.action == action) {
        *reasons.entry(&failure.why).or_default() += count;
    }
    usage_of(live, counts, counts.actions[action], &reasons)
}

/// `reasons` counts its failures.
fn usage_of(live: &Live, counts: &Counts, fired: u64, reasons: &BTreeMap<&str, u64>) -> Option<Usage> {
    let failed: u64 = reasons.values().sum();
    let commonest = reasons.iter().max_by_key(|(_, count)| **count).map(|(why, _)| why);
    let mostly = if reasons.len() > 1 { ", most often because" } else { ":" };
    Some(Usage {
        fired: Share::new(fired, counts.turns)?,
        is_starved: fired == 0 && live.timeline().tick() - live.timeline().counts_since() >= FAIR_CHANCE,
        failed: failed as f64 / counts.turns as f64,
        failure: commonest.map(|why| {
            format!("fails on {} of its ticks{mostly} {why}", percent(failed as f64 / fired as f64))
        }),
    })
}
