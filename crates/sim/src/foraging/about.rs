//! The foraging world's presets, metrics and plots.

use super::state::{Forager, Foraging};
use super::{advisor, rules, view};
use crate::declare::{About, Mortality, Plot, Preset, Shape, Species};
use crate::looks::Cue;
use crate::tables::Metric;
use crate::view::Sketch;
use crate::view::Tone::{Amber, Blue, Green, Pink, Violet};

const PLAN: &str = include_str!("plan.lap");

const SKETCH: [&str; 4] = [
    "Each forager has three levels, for food, drink and grooming. They fall on every tick, and it dies if its food or drink runs out.",
    "It raises a level at a source, or beside a partner who wants to groom too. Walking there takes time.",
    "A latch makes it want something from when the level falls below one threshold until it rises to another.",
    "An interruption drives it off. How far it must have got to give up then is its commitment.",
];

pub fn about() -> About {
    let levels = ["food_level", "drink_level", "groom_level"];
    About {
        summary: "Five foragers share their time between eating, drinking, grooming and exploring.".into(),
        sketch: Some(Sketch { rules: SKETCH.into(), nearest: "meadow" }),
        species: vec![Species::new("foragers", view::forager(), PLAN)],
        things: view::things(),
        wants: view::wants(),
        cues: vec![(Cue::Meters, "levels".into())],
        wraps: true,
        settings: rules::settings().into(),
        presets: presets().into_iter().chain(presets_with_behaviours()).collect(),
        plots: vec![
            Plot::new("population", "Population", "foragers alive", &["alive"]),
            Plot::new("satiation", "Satiation", "mean level", &levels).shaped(Shape::Series(view::guides)),
        ],
        mortality: Some(Mortality { dead: "dead".into(), alive: "alive".into() }),
        capacity: rules::capacity,
        advice: Some(advisor::advice),
        ..About::new("foraging", "Foraging", "explore")
    }
}

fn presets() -> Vec<Preset> {
    vec![
    Preset::new("foraging", "Strict latch", "Five foragers fill up on food, water and grooming, which buys them free time.", "Drag Latch to 0, and watch the free time vanish."),
    Preset::new("foraging-unlatched", "No latch", "Each forager stops the moment it has just enough, so it shuttles between food and water for ever.", "Raise Latch until somebody grooms.").with("latch", "0"),
    Preset::new("foraging-small-latch", "Too small a latch", "A latch of 10 is used up on the walk to the next source, so nobody ever grooms.", "Click a forager to see what keeps `groom` waiting.").with("latch", "10"),
    Preset::new("foraging-interrupted", "Strict latch, interrupted", "Driven off three times a meal, a forager crosses the world for its last few bites.", "Drag Commitment to 0 to make the latch flexible.").with("interruptions", "3"),
    Preset::new("foraging-flexible", "Flexible latch, interrupted", "An interrupted forager that has enough in hand moves on, and keeps its free time.", "Drag Commitment to 1 and compare the time budget.").with("commitment", "0").with("interruptions", "3"),
    Preset::new("foraging-scattered", "Scattered sources, strict latch", "Sources run out and reappear elsewhere, so the world itself interrupts.", "Change `a_pick_food` to `a_pick_nearest_food`.").with("layout", "scattered"),
    Preset::new("foraging-scattered-flexible", "Scattered sources, flexible latch", "When a source runs out, a forager that has enough in hand does not look for another.", "Lower Latch to 10: does flexibility still help?").with("commitment", "0").with("layout", "scattered"),
    Preset::new("foraging-reshuffle", "Fatal dithering", "Eating and drinking are drawn afresh on every tick, so the foragers get to neither.", "Set Ties to keep, under More settings, before tick 2,000.").with("ties", "reshuffle"),
]
}

/// In each, the plan asks the behaviours whether to eat and to drink.
fn presets_with_behaviours() -> [Preset; 4] {
    let plan = PLAN.replace("s_wants_food", "s_hungry").replace("s_wants_drink", "s_thirsty");
    let with = |preset: Preset, behaviours| preset.with("behaviours", behaviours).with("plan", &plan);
    [
        with(
            Preset::new(
                "foraging-own-latch",
                "A latch of your own",
                "Two variables do what the built-in latch does, and buy 98% as much free time.",
                "Under Behaviours, read how it works. Then drag `width` to 0.",
            ),
            include_str!("../../../../library/behaviours/own-latch.behaviours"),
        ),
        with(
            Preset::new(
                "foraging-urgency",
                "Urgency among equals",
                "Urgency loses to the coin: it breaks off meals, and leaves 55% as much free time.",
                "Drag `margin` to 0 and press Reset. With the lower level always first, all five die.",
            ),
            include_str!("../../../../library/behaviours/urgency.behaviours"),
        ),
        with(
            Preset::new(
                "foraging-reward",
                "Reward in place of a latch",
                "Nothing is latched, but a source pays best once it is reached. That buys 95% of the latch's free time.",
                "Raise `leisure` to 0.2: there is more free time, and some foragers die.",
            ),
            include_str!("../../../../library/behaviours/reward.behaviours"),
        ),
        with(
            Preset::new(
                "foraging-q-learning",
                "Q-learning over needs",
                "They learn to stay alive, but overfill: 24% of the latch's free time at first, and 82% by tick 25,000.",
                "Click a forager to read its table, `q`. With `rate` at 0, all five die.",
            ),
            include_str!("../../../../library/behaviours/q-learning.behaviours"),
        ),
    ]
}

const EACH: &str = "ticks per forager";

type Entry = Metric<Foraging, Forager>;

#[rustfmt::skip]
pub const METRICS: &[Entry] = &[
    Entry::tally_of(EACH, "eat", "Eating", "Bites, as a mean over foragers: the paper's B1.",
        |world| per_forager(world, world.tally.consumed[0])).toned(Amber),
    Entry::tally_of(EACH, "drink", "Drinking", "Sips, as a mean over foragers: B2.",
        |world| per_forager(world, world.tally.consumed[1])).toned(Blue),
    Entry::tally_of(EACH, "groom", "Grooming", "Strokes, as a mean over foragers: B3.",
        |world| per_forager(world, world.tally.consumed[2])).toned(Pink),
    Entry::tally_of(EACH, "explore", "Free time", "Ticks spent exploring, as a mean over foragers: B4.",
        |world| per_forager(world, world.tally.explored)).toned(Green),
    Entry::tally_of(EACH, "total", "Total without walking", "The sum of `eat`, `drink`, `groom` and `explore`.",
        |world| per_forager(world, world.tally.consumed.iter().sum::<u64>() + world.tally.explored)),
    Entry::tally("dead", "Dead", "Foragers that have died.",
        |world| (world.stage.animats.len() - world.order.len()) as f64),
    Entry::level("alive", "Alive", "Foragers alive.", |world| world.order.len() as f64).toned(Violet),
    Entry::mean("food_level", "Food", 0, |body| body.needs[0].level).toned(Amber),
    Entry::mean("drink_level", "Drink", 0, |body| body.needs[1].level).toned(Blue),
    Entry::mean("groom_level", "Groom", 0, |body| body.needs[2].level).toned(Pink),
    Entry::tally_of("per forager", "picks", "Picks", "Searches for a target, as a mean over foragers.",
        |world| per_forager(world, world.tally.picks)),
    Entry::tally_of(EACH, "steps", "Steps", "Steps towards a target, as a mean over foragers.",
        |world| per_forager(world, world.tally.steps)),
    Entry::tally_of("per forager", "switches", "Switches", "Turns straight from one need to another, as a mean over foragers.",
        |world| per_forager(world, world.tally.switches)),
];

fn per_forager(world: &Foraging, count: u64) -> f64 {
    count as f64 / world.headcount.max(1) as f64
}
