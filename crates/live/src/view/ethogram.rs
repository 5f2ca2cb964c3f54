//! The ethogram: a lane for each of a few creatures, coloured by the drive that was active.

use super::cast::{Cast, label};
use crate::ethogram::{Bout, Doing, Lane, MOST_LANES};
use crate::paint::{Paint, Reach};
use crate::pair::{Pair, Side};
use report::figure::{Axis, Figure, Layer, Pen};
use report::table::Table;
use sim::Who;
use sim::view::Tone;
use std::collections::BTreeSet;

/// The ticks on show.
const WINDOW: u32 = 2000;
/// The legend names no more drives than this. The table has them all.
const MOST_KEYS: usize = 12;
const PALE: f64 = 0.4;

/// The ticks after the first, up to the second. They hold the one on show, or else the last deaths.
fn window(pair: &Pair) -> [u32; 2] {
    let lived_to = pair.sides().map(|side| side.live.timeline().past().extinction.unwrap_or(u32::MAX)).max();
    let end = (pair.tick().min(lived_to.unwrap_or(0)) + WINDOW / 4).min(pair.frontier()).max(WINDOW);
    [end - WINDOW, end]
}

/// In a comparison each side has half the room. The selected creature keeps its lane, and empty ones go first.
fn lanes<'a>(side: Side<'a>, window: [u32; 2]) -> Vec<&'a Lane> {
    let (timeline, mut lanes) = (side.live.timeline(), vec![]);
    let species_count = timeline.model().about.species.len();
    let room = MOST_LANES / species_count.max(1) / if side.name().is_some() { 2 } else { 1 };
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

/// A lane that has passed from one creature to another cannot go by the name of either.
fn lane_name(side: Side, lane: &Lane, window: [u32; 2]) -> String {
    let mut ids: Vec<u32> = bouts(lane, window).map(|bout| bout.doing.id).collect();
    ids.dedup();
    let (model, species) = (side.live.timeline().model(), lane.species);
    side.label(&match ids[..] {
        [] => model.name_of(Who { id: lane.id, species }),
        [id] => model.name_of(Who { id, species }),
        [.., id] if side.live.selected() == Some(id) => format!("… {}", model.name_of(Who { id, species })),
        _ => format!("{} {}", ids.len(), model.about.species[usize::from(species)].key),
    })
}

pub fn figure(pair: &Pair) -> Figure {
    let window = window(pair);
    let with_side = |side| lanes(side, window).into_iter().map(move |lane| (side, lane));
    let mut rows: Vec<(Side, &Lane)> = pair.sides().flat_map(with_side).collect();
    rows.reverse();
    let cast = Cast::new(
        rows.iter().flat_map(|&(side, lane)| bouts(lane, window).map(move |it| (side, lane.species, it))),
    );
    let names = rows.iter().map(|&(side, lane)| lane_name(side, lane, window));
    let mut figure = Figure::new("Ethogram", Axis::time(window.map(f64::from)), Axis::slots("", names));
    let mut marks = Marks::default();
    for (&(side, lane), y) in rows.iter().zip((0..).map(f64::from)) {
        figure.layers.extend(draw_lane(side, lane, y, window, &cast, &mut marks));
    }
    for &(drive, after) in marks.looks.iter().take(MOST_KEYS) {
        let pen = Pen::new(cast.paints[after.unwrap_or(drive)].tone).faded(opacity(cast.paints[drive]));
        let label = after.map_or(cast.labels[drive].into(), |it| {
            format!("{} after {}", cast.labels[drive], cast.labels[it])
        });
        figure.key(label, pen.width(if cast.paints[drive].is_carrier() { 2.5 } else { 6.0 }));
    }
    let ink = Pen::new(Tone::Ink);
    let notes = [
        (marks.has_pale, "on the way (pale)", Pen::new(Tone::Grey).faded(PALE).width(6.0)),
        (!marks.failures.is_empty(), "failing", ink.width(1.5)),
        (!marks.interruptions.is_empty(), "interrupted", ink.width(0.0)),
        (!marks.handovers.is_empty(), "next creature", ink.width(1.0)),
    ];
    notes.into_iter().filter(|(is_shown, ..)| *is_shown).for_each(|(_, label, pen)| figure.key(label, pen));
    figure.layers.push(Layer::Boxes(ink, [marks.failures, marks.handovers].concat()));
    figure.layers.push(Layer::Dots(ink, marks.interruptions));
    figure
}

/// What goes over the lanes, and into the legend.
#[derive(Default)]
struct Marks {
    /// Each drive that was drawn, with any other whose colour it carried on.
    looks: BTreeSet<(usize, Option<usize>)>,
    has_pale: bool,
    failures: Vec<[f64; 4]>,
    handovers: Vec<[f64; 4]>,
    interruptions: Vec<[f64; 2]>,
}

fn draw_lane(
    side: Side,
    lane: &Lane,
    y: f64,
    [start, end]: [u32; 2],
    cast: &Cast,
    marks: &mut Marks,
) -> Vec<Layer> {
    let (mut boxes, mut creature, mut last_means) = (vec![], None, None);
    for bout @ Bout { first, last, doing } in bouts(lane, [start, end]) {
        let [left, right] = [(first - 1).max(start), *last.min(&end)].map(f64::from);
        if creature.replace(doing.id).is_some_and(|before| before != doing.id) {
            marks.handovers.push([left, y - 0.48, left, y + 0.42]);
            last_means = None;
        }
        let drive = cast.place(side, lane.species, bout);
        let paint = cast.paints[drive];
        let after = last_means.filter(|_| paint.is_carrier());
        if !paint.is_carrier() {
            last_means = (paint.reach == Reach::Means).then_some(drive);
        }
        marks.looks.insert((drive, after));
        let is_pale = doing.is_helper && paint.reach == Reach::Deed;
        marks.has_pale |= is_pale;
        marks.failures.extend(doing.failure.as_ref().map(|_| [left, y - 0.1, right, y + 0.02]));
        let opacity = if is_pale || doing.failure.is_some() { PALE } else { opacity(paint) };
        let half = if paint.is_carrier() { 0.14 } else { 0.34 };
        let pen = Pen::new(cast.paints[after.unwrap_or(drive)].tone).faded(opacity);
        boxes.push((pen, [left, y - 0.04 - half, right, y - 0.04 + half]));
    }
    let interruptions = lane.interruptions.iter().filter(|(at, _)| (start + 1..=end).contains(at));
    marks.interruptions.extend(interruptions.map(|&(at, _)| [at.into(), y + 0.3]));
    // A deed may last one tick, so it is drawn over the long pale bouts beside it.
    boxes.sort_by(|a, b| a.0.opacity.total_cmp(&b.0.opacity));
    boxes.into_iter().map(|(pen, edges)| Layer::Boxes(pen, vec![edges])).collect()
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
        let bouts: Vec<_> = bouts(lane, [start, end]).map(|it| (it, label(side, lane.species, it))).collect();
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
            let known = &side.live.timeline().past().ethogram.reasons;
            let mut reasons: Vec<&str> = run
                .iter()
                .filter_map(|(bout, _)| Some(known[usize::from(bout.doing.failure?)].as_ref()))
                .collect();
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
