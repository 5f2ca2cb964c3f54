//! The foraging world's presets, metrics and plots.

use super::{Foraging, advisor, rules, view};
use crate::declare::{About, Metric, Plot, Preset, Shape, Species};
use crate::view::Tone::{Amber, Blue, Green, Ink, Pink};

pub const ABOUT: About = About {
    name: "foraging",
    title: "Foraging",
    species: &[Species { key: "foragers", one: "Forager", plan: include_str!("plan.lap") }],
    settings: rules::SETTINGS,
    presets: PRESETS,
    plots: &[
        Plot::series("population", "Population", "foragers alive", &["alive"]),
        Plot {
            shape: Shape::Series(view::guides),
            ..Plot::series(
                "satiation",
                "Satiation",
                "mean level",
                &["food_level", "drink_level", "groom_level"],
            )
        },
    ],
    headline: "explore",
    capacity: |settings| Ok(settings.get(&rules::AGENTS) as usize),
    advice: Some(advisor::advice),
    ..About::PLAIN
};

const PRESETS: &[Preset] = &[
    Preset {
        name: "foraging",
        title: "Strict latch",
        watch: "Five foragers fill up on food, water and grooming, which buys them free time (green).",
        to_try: "Drag Latch to 0, and watch the free time vanish.",
        settings: &[],
        plan: None,
    },
    Preset {
        name: "foraging-unlatched",
        title: "No latch",
        watch: "Each forager stops the moment it has just enough, so it shuttles between food and water for ever.",
        to_try: "Raise Latch until somebody grooms.",
        settings: &[("latch", "0")],
        plan: None,
    },
    Preset {
        name: "foraging-small-latch",
        title: "Too small a latch",
        watch: "A latch of 10 is used up on the walk to the next source, so nobody ever grooms.",
        to_try: "Click a forager to see what keeps `groom` waiting.",
        settings: &[("latch", "10")],
        plan: None,
    },
    Preset {
        name: "foraging-interrupted",
        title: "Strict latch, interrupted",
        watch: "Driven off three times a meal, a forager crosses the world for its last few bites.",
        to_try: "Drag Commitment to 0 to make the latch flexible.",
        settings: &[("interruptions", "3")],
        plan: None,
    },
    Preset {
        name: "foraging-flexible",
        title: "Flexible latch, interrupted",
        watch: "An interrupted forager that has enough in hand moves on, and keeps its free time.",
        to_try: "Drag Commitment to 1 and compare the time budget.",
        settings: &[("commitment", "0"), ("interruptions", "3")],
        plan: None,
    },
    Preset {
        name: "foraging-scattered",
        title: "Scattered sources, strict latch",
        watch: "Sources run out and reappear elsewhere, so the world itself interrupts.",
        to_try: "Change `a_pick_food` to `a_pick_nearest_food`.",
        settings: &[("layout", "scattered")],
        plan: None,
    },
    Preset {
        name: "foraging-scattered-flexible",
        title: "Scattered sources, flexible latch",
        watch: "When a source runs out, a forager that has enough in hand does not look for another.",
        to_try: "Lower Latch to 10: does flexibility still help?",
        settings: &[("commitment", "0"), ("layout", "scattered")],
        plan: None,
    },
    Preset {
        name: "foraging-reshuffle",
        title: "Fatal dithering",
        watch: "Eating and drinking are drawn afresh on every tick, so the foragers get to neither.",
        to_try: "Set Ties to keep, under More settings, before tick 2,000.",
        settings: &[("ties", "reshuffle")],
        plan: None,
    },
];

const EACH: &str = "ticks a forager";

type Entry = Metric<Foraging>;

#[rustfmt::skip]
pub const METRICS: &[Metric<Foraging>] = &[
    Entry::tally("eat", "Eating", "Bites, as a mean over foragers: the paper's B1.",
        |world| per_forager(world, world.tally.consumed[0])).toned(Amber).unit(EACH),
    Entry::tally("drink", "Drinking", "Sips, as a mean over foragers: B2.",
        |world| per_forager(world, world.tally.consumed[1])).toned(Blue).unit(EACH),
    Entry::tally("groom", "Grooming", "Strokes, as a mean over foragers: B3.",
        |world| per_forager(world, world.tally.consumed[2])).toned(Pink).unit(EACH),
    Entry::tally("explore", "Free time", "Ticks spent exploring, as a mean over foragers: B4.",
        |world| per_forager(world, world.tally.explored)).toned(Green).unit(EACH),
    Entry::tally("total", "Total", "The sum of `eat`, `drink`, `groom` and `explore`.",
        |world| per_forager(world, world.tally.consumed.iter().sum::<u64>() + world.tally.explored)).unit(EACH),
    Entry::tally("dead", "Dead", "Foragers that have died.",
        |world| (world.stage.animats.len() - world.order.len()) as f64),
    Entry::level("alive", "Alive", "Foragers alive.", |world| world.order.len() as f64).toned(Ink),
    Entry::mean("food_level", "Food", 0, |body| body.needs[0].level).toned(Amber),
    Entry::mean("drink_level", "Drink", 0, |body| body.needs[1].level).toned(Blue),
    Entry::mean("groom_level", "Groom", 0, |body| body.needs[2].level).toned(Pink),
    Entry::tally("picks", "Picks", "Searches for a target, as a mean over foragers.",
        |world| per_forager(world, world.tally.picks)).unit(EACH),
    Entry::tally("steps", "Steps", "Steps towards a target, as a mean over foragers.",
        |world| per_forager(world, world.tally.steps)).unit(EACH),
    Entry::tally("switches", "Switches", "Turns straight from one need to another, as a mean over foragers.",
        |world| per_forager(world, world.tally.switches)).unit(EACH),
];

fn per_forager(world: &Foraging, count: u64) -> f64 {
    count as f64 / world.stage.animats.len() as f64
}
