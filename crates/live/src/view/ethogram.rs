//! The ethogram: a lane for each of a few creatures, coloured by the drive that was active.

use crate::ethogram::{Bout, Doing, Lane, MOST_LANES};
use crate::paint::{Paint, Reach, paints, tell_apart};
use crate::pair::{Pair, Side};
use report::figure::{Axis, Figure, Layer, Pen};
use report::table::Table;
use sim::Who;
use sim::view::Tone;
use std::collections::BTreeMap;

/// The ticks on show.
const WINDOW: u32 = 2000;
/// The legend names no more drives than this. The table has them all.
const MOST_KEYS: usize = 12;
const PALE: f64 = 0.4;

/// The ticks after the first, up to the second. They hold the one on show.
fn window(pair: &Pair) -> [u32; 2] {
    let end = (pair.tick() + WINDOW / 4).min(pair.frontier()).max(WINDOW);
    [end - WINDOW, end]
}

/// In a comparison each side has half the room. The selected creature keeps its lane, and empty ones go first.
fn lanes<'a>(side: Side<'a>, window: [u32; 2]) -> Vec<&'a Lane> {
    let (timeline, mut lanes) = (side.live.timeline(), vec![]);
    let species_count = timeline.model().about.species.len();
    let room = MOST_LANES / species_count / if side.name.is_some() { 2 } else { 1 };
    for species in 0..species_count {
        let all = timeline.past().ethogram.lanes.iter();
        let mut own: Vec<&Lane> = all.filter(|lane| usize::from(lane.species) == species).collect();
        while own.len() > room.max(1) {
            let worth =
                |lane: &Lane| (Some(lane.id) == side.live.selected(), bouts(lane, window).next().is_some());
            own.remove((0..own.len()).rev().min_by_key(|&index| worth(own[index])).unwrap_or(0));
        }
        lanes.extend(own);
    }
    lanes
}

fn bouts(lane: &Lane, [start, end]: [u32; 2]) -> impl Iterator<Item = &Bout> {
    let first = lane.bouts.partition_point(|bout| bout.last <= start);
    lane.bouts.range(first..).take_while(move |bout| bout.first <= end)
}

fn label<'a>(side: Side<'a>, lane: &Lane, doing: &Doing) -> &'a str {
    let plan = &side.live.timeline().replay().at(doing.edit).setup.plans[usize::from(lane.species)];
    &plan.outline.entries[doing.drive as usize].label
}

/// The drives that are on show, each with a look of its own, though they come from several plans.
struct Cast<'a> {
    labels: Vec<&'a str>,
    paints: Vec<Paint>,
    /// Where in those each drive is, by side, species, edit and index.
    places: BTreeMap<(bool, u8, u32, u32), usize>,
}

impl<'a> Cast<'a> {
    fn new(pair: &'a Pair) -> Self {
        let mut seen = BTreeMap::new();
        for side in pair.sides() {
            for lane in lanes(side, window(pair)) {
                for Bout { doing, .. } in bouts(lane, window(pair)) {
                    seen.insert((!side.is_a(), lane.species, doing.edit, doing.drive), (side, lane, doing));
                }
            }
        }
        let (mut drives, mut places) = (vec![], BTreeMap::new());
        let seen: Vec<_> = seen.into_iter().collect();
        for of_one_plan in seen.chunk_by(|(a, _), (b, _)| (a.0, a.1, a.2) == (b.0, b.1, b.2)) {
            let (_, (side, lane, doing)) = of_one_plan[0];
            let setup = &side.live.timeline().replay().at(doing.edit).setup;
            let paints = paints(&setup.plans[usize::from(lane.species)], &setup.scenario.model);
            for &(key, (.., doing)) in of_one_plan {
                let drive = (label(side, lane, doing), paints[doing.drive as usize]);
                let place = drives.iter().position(|known| *known == drive).unwrap_or(drives.len());
                drives.resize(drives.len().max(place + 1), drive);
                places.insert(key, place);
            }
        }
        let (labels, mut paints): (_, Vec<_>) = drives.into_iter().unzip();
        tell_apart(&mut paints);
        Self { labels, paints, places }
    }

    fn paint(&self, side: Side, lane: &Lane, doing: &Doing) -> Paint {
        self.paints[self.places[&(!side.is_a(), lane.species, doing.edit, doing.drive)]]
    }
}

pub fn figure(pair: &Pair) -> Figure {
    let ([start, end], cast) = (window(pair), Cast::new(pair));
    let mut rows: Vec<_> = pair
        .sides()
        .flat_map(|side| lanes(side, [start, end]).into_iter().map(move |it| (side, it)))
        .collect();
    rows.reverse();
    let name = |&(side, lane): &(Side, &Lane)| {
        let id =
            lane.bouts.iter().rfind(|bout| bout.first <= pair.tick()).map_or(lane.id, |bout| bout.doing.id);
        side.label(&side.live.timeline().model().name_of(Who { id, species: lane.species }))
    };
    let x = Axis::time([start, end].map(f64::from));
    let mut figure = Figure::new("Ethogram", x, Axis::slots("", rows.iter().map(name)));
    let (mut strikes, mut dots, mut has_pale) = (vec![], vec![], false);
    for (&(side, lane), y) in rows.iter().zip((0..).map(f64::from)) {
        let (mut boxes, mut carried) = (vec![], None);
        for Bout { first, last, doing } in bouts(lane, [start, end]) {
            let [left, right] = [(first - 1).max(start), *last.min(&end)].map(f64::from);
            let paint = cast.paint(side, lane, doing);
            let (tone, half) = match carried.filter(|&(id, _)| id == doing.id) {
                _ if !paint.is_carrier() => (paint.tone, 0.34),
                before => (before.map_or(Tone::Grey, |(_, tone)| tone), 0.14),
            };
            carried = Some((doing.id, tone));
            let is_pale = doing.is_helper && paint.reach == Reach::Deed;
            let opacity = if is_pale || doing.failure.is_some() { PALE } else { opacity(paint) };
            has_pale |= is_pale;
            boxes.push((Pen::new(tone).faded(opacity), [left, y - 0.04 - half, right, y - 0.04 + half]));
            strikes.extend(doing.failure.as_ref().map(|_| [left, y - 0.1, right, y + 0.02]));
        }
        // A deed may last one tick, so it is drawn over the long pale bouts beside it.
        boxes.sort_by(|a, b| a.0.opacity.total_cmp(&b.0.opacity));
        figure.layers.extend(boxes.into_iter().map(|(pen, edges)| Layer::Boxes(pen, vec![edges])));
        let interruptions = lane.interruptions.iter().filter(|(at, _)| (start + 1..=end).contains(at));
        dots.extend(interruptions.map(|&(at, _)| [at.into(), y + 0.3]));
    }
    for (label, &paint) in cast.labels.iter().zip(&cast.paints).take(MOST_KEYS) {
        let pen = Pen::new(paint.tone).faded(opacity(paint));
        match paint.is_carrier() {
            true => figure.key(format!("{label} (in the colour before)"), pen.width(2.5)),
            false => figure.key(*label, pen.width(6.0)),
        }
    }
    let notes = [
        (has_pale, "pale: on the way", Pen::new(Tone::Grey).faded(PALE).width(6.0)),
        (!strikes.is_empty(), "failing", Pen::new(Tone::Ink).width(1.5)),
        (!dots.is_empty(), "interrupted", Pen::new(Tone::Ink).width(0.0)),
    ];
    notes.into_iter().filter(|(is_shown, ..)| *is_shown).for_each(|(_, label, pen)| figure.key(label, pen));
    figure
        .layers
        .extend([Layer::Boxes(Pen::new(Tone::Ink), strikes), Layer::Dots(Pen::new(Tone::Ink), dots)]);
    figure
}

fn opacity(paint: Paint) -> f64 {
    if paint.reach == Reach::Deed { 1.0 } else { 0.55 }
}

/// A row for each unbroken run of one drive, as far as it is on show.
pub fn table(pair: &Pair, side: Side) -> Table {
    let [start, end] = window(pair);
    let mut table = Table::new([
        "creature",
        "drive",
        "first_tick",
        "last_tick",
        "ticks_on_the_way",
        "ticks_failing",
        "failure",
        "interruptions",
    ]);
    for lane in lanes(side, [start, end]) {
        let bouts: Vec<_> = bouts(lane, [start, end]).map(|it| (it, label(side, lane, &it.doing))).collect();
        let goes_on = |(a, x): &(&Bout, &str), (b, y): &(&Bout, &str)| {
            (a.doing.id, a.last + 1, x) == (b.doing.id, b.first, y)
        };
        for run in bouts.chunk_by(goes_on) {
            let (id, first, last) =
                (run[0].0.doing.id, run[0].0.first.max(start + 1), run[run.len() - 1].0.last.min(end));
            let ticks = |counts: fn(&Doing) -> bool| -> u32 {
                run.iter()
                    .filter(|(it, _)| counts(&it.doing))
                    .map(|(it, _)| it.last.min(last) + 1 - it.first.max(first))
                    .sum()
            };
            let mut reasons: Vec<&str> =
                run.iter().filter_map(|(bout, _)| bout.doing.failure.as_deref()).collect();
            reasons.sort();
            reasons.dedup();
            let interruptions =
                lane.interruptions.iter().filter(|&&(at, who)| who == id && (first..=last).contains(&at));
            table.push([
                id.into(),
                run[0].1.into(),
                first.into(),
                last.into(),
                ticks(|it| it.is_helper && it.failure.is_none()).into(),
                ticks(|it| it.failure.is_some()).into(),
                reasons.join("; ").into(),
                interruptions.count().into(),
            ]);
        }
    }
    table
}
