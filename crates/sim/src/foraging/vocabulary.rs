//! The names that a forager's plan may use.

use super::state::Need::{self, Drink, Food, Groom};
use super::state::{Foraging, NEEDS};
use crate::tables::{Action, Sense};
use crate::view::Tone::{Amber, Blue, Green, Grey, Pink};

const POSITIVE: [f64; 2] = [0.0, f64::INFINITY];
const ANY: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

const WANTED: &str = "The need's level is under the trigger, or its latch is closed.";
const HAS: &str = "The forager has picked a target for this need.";
const NEAR: &str = "The forager has a target for this need, and is under 2 pixels from it.";
const LEVEL: &str = "The need's level. A forager dies when food or drink reaches 0.";
const DISTANCE: &str = "Pixels to the nearest one that it could pick. Infinite if there is none.";
const LOWEST: &str = "No other need's level is lower.";
const ALIVE: [&str; 2] = ["it is alive", "it is dead"];

/// The first six are read at a glance, so they must be flags.
#[rustfmt::skip]
pub const SENSES: &[Sense<Foraging>] = &[
    Sense::flag("s_wants_food", ["it wants food", "it does not want food"], WANTED,
        |world, me| world.wants(me, Food).into()),
    Sense::flag("s_wants_drink", ["it wants drink", "it does not want drink"], WANTED,
        |world, me| world.wants(me, Drink).into()),
    Sense::flag("s_wants_to_groom", ["it wants to groom", "it does not want to groom"], WANTED,
        |world, me| world.wants(me, Groom).into()),
    Sense::flag("s_has_food", ["it has picked food", "it has not picked food"], HAS,
        |world, me| world.latch(me, Food).target.is_some().into()),
    Sense::flag("s_has_drink", ["it has picked water", "it has not picked water"], HAS,
        |world, me| world.latch(me, Drink).target.is_some().into()),
    Sense::flag("s_has_groom_target", ["it has picked a partner", "it has not picked a partner"], HAS,
        |world, me| world.latch(me, Groom).target.is_some().into()),
    Sense::flag("s_is_near_food_target", ["it is at its food", "it is not at its food"], NEAR,
        |world, me| world.near_target(me, Food).is_some().into()),
    Sense::flag("s_is_near_drink_target", ["it is at its water", "it is not at its water"], NEAR,
        |world, me| world.near_target(me, Drink).is_some().into()),
    Sense::flag("s_is_near_groom_target", ["it is at its partner", "it is not at its partner"], NEAR,
        |world, me| world.near_target(me, Groom).is_some().into()),
    Sense::number("s_food_level", "its food level", POSITIVE, LEVEL,
        |world, me| world.latch(me, Food).level),
    Sense::number("s_drink_level", "its drink level", POSITIVE, LEVEL,
        |world, me| world.latch(me, Drink).level),
    Sense::number("s_groom_level", "its groom level", ANY, LEVEL,
        |world, me| world.latch(me, Groom).level),
    Sense::number("s_food_distance", "the distance to food", POSITIVE, DISTANCE,
        |world, me| distance(world, me, Food)),
    Sense::number("s_drink_distance", "the distance to water", POSITIVE, DISTANCE,
        |world, me| distance(world, me, Drink)),
    Sense::number("s_groom_distance", "the distance to a partner", POSITIVE, DISTANCE,
        |world, me| distance(world, me, Groom)),
    Sense::flag("s_food_is_lowest", ["food is its lowest level", "food is not its lowest level"], LOWEST,
        |world, me| is_lowest(world, me, Food).into()),
    Sense::flag("s_drink_is_lowest", ["drink is its lowest level", "drink is not its lowest level"], LOWEST,
        |world, me| is_lowest(world, me, Drink).into()),
    Sense::flag("s_groom_is_lowest", ["groom is its lowest level", "groom is not its lowest level"], LOWEST,
        |world, me| is_lowest(world, me, Groom).into()),
    Sense::fixed("s_is_alive", ALIVE, "True while alive.", true),
    Sense::fixed("s_is_dead", ALIVE,
        "Despite its name, true while alive: the paper writes `(s_is_dead 0)` for dead. Prefer `s_is_alive`.", true),
    Sense::fixed("s_one_step", ["never", "always"],
        "Always false. In the authors' program it ran the metabolism, which the world does here.", false),
];

const PICK: &str =
    "Widens a search until it finds some, and picks one at random. Failing that, takes a random step.";
const PICK_NEAREST: &str = "Picks the nearest one that it may, the shortest way round.";
const MOVE: &str = "One step towards the target.";
const CONSUME: &str = "At the target, raises the need's level by `gain` and closes its latch.";
const DROP: &str = "Forgets the target.";

// Why an action failed, by need.
const NOT_FOUND: [&str; 3] = ["it found no food", "it found no water", "it found nobody willing"];
const NOT_PICKED: [&str; 3] =
    ["it has not picked food", "it has not picked water", "it has not picked a partner"];
const NOT_THERE: [[&str; 2]; 3] = [
    ["it is not at its food, and has picked none", "it is not at its food"],
    ["it is not at its water, and has picked none", "it is not at its water"],
    ["it has no living partner", "it is not at its partner"],
];

type Act = Action<Foraging>;

#[rustfmt::skip]
pub const ACTIONS: &[Act] = &[
    Act::new("a_eat", "eat", Amber, CONSUME, |world, me| world.feed(me, Food))
        .failing(|world, me| why_not_there(world, me, Food)),
    Act::new("a_drink", "drink", Blue, CONSUME, |world, me| world.feed(me, Drink))
        .failing(|world, me| why_not_there(world, me, Drink)),
    Act::new("a_groom_with_target", "groom", Pink, CONSUME, Foraging::groom)
        .failing(|world, me| why_not_there(world, me, Groom)),
    Act::new("a_explore", "free time", Green, "One step towards a fresh random point.",
        Foraging::explore),
    Act::new("a_move_around", "free time", Green, "The authors' name for `a_explore`.",
        Foraging::explore),
    Act::helper("a_pick_food", "pick food", Amber, PICK,
        |world, me| world.pick(me, Food)).failing(|_, _| NOT_FOUND[Food as usize]),
    Act::helper("a_pick_drink", "pick water", Blue, PICK,
        |world, me| world.pick(me, Drink)).failing(|_, _| NOT_FOUND[Drink as usize]),
    Act::helper("a_pick_groom_target", "pick partner", Pink, PICK,
        |world, me| world.pick(me, Groom)).failing(|_, _| NOT_FOUND[Groom as usize]),
    Act::helper("a_pick_nearest_food", "pick food", Amber, PICK_NEAREST,
        |world, me| world.pick_nearest(me, Food)).failing(|_, _| NOT_FOUND[Food as usize]),
    Act::helper("a_pick_nearest_drink", "pick water", Blue, PICK_NEAREST,
        |world, me| world.pick_nearest(me, Drink)).failing(|_, _| NOT_FOUND[Drink as usize]),
    Act::helper("a_pick_nearest_groom_target", "pick partner", Pink, PICK_NEAREST,
        |world, me| world.pick_nearest(me, Groom)).failing(|_, _| NOT_FOUND[Groom as usize]),
    Act::helper("a_move_to_food", "walk to food", Amber, MOVE,
        |world, me| world.approach(me, Food)).failing(|_, _| NOT_PICKED[Food as usize]),
    Act::helper("a_move_to_drink", "walk to water", Blue, MOVE,
        |world, me| world.approach(me, Drink)).failing(|_, _| NOT_PICKED[Drink as usize]),
    Act::helper("a_move_to_groom_target", "walk to partner", Pink, MOVE,
        |world, me| world.approach(me, Groom)).failing(|_, _| NOT_PICKED[Groom as usize]),
    Act::helper("a_drop_food_target", "drop a target", Grey, DROP,
        |world, me| world.drop_target(me, Food)).failing(|_, _| NOT_PICKED[Food as usize]),
    Act::helper("a_drop_drink_target", "drop a target", Grey, DROP,
        |world, me| world.drop_target(me, Drink)).failing(|_, _| NOT_PICKED[Drink as usize]),
    Act::helper("a_drop_groom_target", "drop a target", Grey, DROP,
        |world, me| world.drop_target(me, Groom)).failing(|_, _| NOT_PICKED[Groom as usize]),
    Act::new("a_stay_dead", "nothing", Grey, "Nothing. The paper's plan gives it to the dead.", |_, _| true),
];

fn why_not_there(world: &Foraging, me: usize, need: Need) -> &'static str {
    NOT_THERE[need as usize][usize::from(world.latch(me, need).target.is_some())]
}

fn distance(world: &Foraging, me: usize, need: Need) -> f64 {
    world.nearest(me, need).map_or(f64::INFINITY, |(_, distance)| distance)
}

fn is_lowest(world: &Foraging, me: usize, need: Need) -> bool {
    NEEDS.iter().all(|&other| world.latch(me, other).level >= world.latch(me, need).level)
}
