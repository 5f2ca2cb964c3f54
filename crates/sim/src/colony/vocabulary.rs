//! The names that an ant's or a spider's plan may use.

use super::drives::PRIORITY_RANGE;
use super::state::Purpose::{Destroy, Mate};
use super::state::{Colony, Move};
use super::view::TONES;
use crate::tables::{Action, Sense};
use crate::view::Tone::Grey;

const UNIT: [f64; 2] = [0.0, 1.0];
const POSITIVE: [f64; 2] = [0.0, f64::INFINITY];

#[rustfmt::skip]
pub const SENSES: &[Sense<Colony>] = &[
    Sense::flag("s_has_trip", ["it is on a trip", "it is not on a trip"], "It is on a trip of either kind.",
        |world, me| world.stage[me].body.trip.is_some().into()),
    Sense::flag("s_seeks_mate", ["it seeks a mate", "it does not seek a mate"], "It is on a mating trip.",
        |world, me| (world.stage[me].body.trip == Some(Mate)).into()),
    Sense::flag("s_seeks_fight", ["it seeks a fight", "it does not seek a fight"], "It is on a fighting trip.",
        |world, me| (world.stage[me].body.trip == Some(Destroy)).into()),
    Sense::flag("s_can_mate", ["it can mate", "it cannot mate"], "`a_mate` would succeed now.",
        |world, me| world.partner(me, Mate).is_some().into()),
    Sense::flag("s_can_fight", ["it can fight", "it cannot fight"], "`a_fight` would succeed now.",
        |world, me| world.partner(me, Destroy).is_some().into()),
    Sense::flag("s_prefers_mating", ["it prefers mating", "it does not prefer mating"],
        "The reward of mating is at least that of fighting. On a tie both hold.",
        |world, me| (world.reward(me, Mate) >= world.reward(me, Destroy)).into()),
    Sense::flag("s_prefers_fighting", ["it prefers fighting", "it does not prefer fighting"],
        "The reward of fighting is at least that of mating. On a tie both hold.",
        |world, me| (world.reward(me, Destroy) >= world.reward(me, Mate)).into()),
    Sense::number("s_mate_satiation", "its mate satiation", UNIT, "Rises when it mates, and falls when kin die.",
        |world, me| world.stage[me].body.drives[Mate as usize].satiation),
    Sense::number("s_destroy_satiation", "its destroy satiation", UNIT,
        "Rises when it kills, and falls when foes are born.",
        |world, me| world.stage[me].body.drives[Destroy as usize].satiation),
    Sense::number("s_mate_priority", "its mate priority", PRIORITY_RANGE, "The mate drive's learnt priority.",
        |world, me| world.stage[me].body.drives[Mate as usize].priority),
    Sense::number("s_destroy_priority", "its destroy priority", PRIORITY_RANGE, "The destroy drive's learnt priority.",
        |world, me| world.stage[me].body.drives[Destroy as usize].priority),
    Sense::number("s_kin_in_sight", "the number of kin in sight", POSITIVE, "Others of its own species in sight.",
        |world, me| f64::from(world.in_sight(me, Mate) - 1)),
    Sense::number("s_foes_in_sight", "the number of foes in sight", POSITIVE, "Those of the other species in sight.",
        |world, me| world.in_sight(me, Destroy).into()),
    Sense::number("s_foe_distance", "the distance to a foe", POSITIVE,
        "Pixels to the nearest foe in sight. Infinite if there is none.",
        |world, me| world.nearest_in_sight(me, Destroy)
            .map_or(f64::INFINITY, |foe| (world.stage[foe].at - world.stage[me].at).length())),
    Sense::number("s_health", "its health", [1.0, f64::INFINITY], "1 for an ant. A spider loses 1 in each fight.",
        |world, me| world.stage[me].body.health.into()),
    Sense::number("s_age", "its age", POSITIVE, "Ticks since its birth.",
        |world, me| (world.stage.tick - world.stage[me].body.born).into()),
    Sense::flag("s_is_fertile", ["it is fertile", "it is not fertile"], "It is past its cooldown.",
        |world, me| world.is_fertile(me).into()),
    Sense::number("s_kin_births_seen", "the births of kin that it just saw", POSITIVE,
        "Births in its own species that it witnessed in the last tick. The report counts each as a success in mating.",
        |world, me| world.stage[me].body.news.births[Mate as usize].into()),
    Sense::number("s_kin_deaths_seen", "the deaths of kin that it just saw", POSITIVE,
        "Deaths in its own species that it witnessed in the last tick: setbacks in mating.",
        |world, me| world.stage[me].body.news.deaths[Mate as usize].into()),
    Sense::number("s_foe_births_seen", "the births of foes that it just saw", POSITIVE,
        "Births in the other species that it witnessed in the last tick: setbacks in destroying.",
        |world, me| world.stage[me].body.news.births[Destroy as usize].into()),
    Sense::number("s_foe_deaths_seen", "the deaths of foes that it just saw", POSITIVE,
        "Deaths in the other species that it witnessed in the last tick: successes in destroying.",
        |world, me| world.stage[me].body.news.deaths[Destroy as usize].into()),
];

const NO_TRIP: &str = "it is not on a trip";
const NO_FOE: &str = "no foe is in sight";

type Act = Action<Colony>;

#[rustfmt::skip]
pub const ACTIONS: &[Act] = &[
    Act::new("a_mate", "mate", TONES[0],
        "Mates with the nearest kin in reach, if both are on mating trips and fertile. Both trips end.", Colony::mate)
        .failing(why_no_mating),
    Act::new("a_fight", "fight", TONES[1],
        "Fights the nearest foe in reach, if both are on fighting trips. One dies, and both trips end.", Colony::fight)
        .failing(why_no_fight),
    Act::helper("a_seek_mate", "set out to mate", TONES[0], "Starts a mating trip to a random place.",
        |world, me| world.start_trip(me, Mate)),
    Act::helper("a_seek_fight", "set out to fight", TONES[1], "Starts a fighting trip to a random place.",
        |world, me| world.start_trip(me, Destroy)),
    Act::helper("a_walk", "walk", Grey, "One stride towards the trip's target. Arriving ends the trip.",
        Colony::walk).failing(|_, _| NO_TRIP),
    Act::helper("a_give_up", "give up", Grey, "Ends the trip.", Colony::give_up).failing(|_, _| NO_TRIP),
    Act::helper("a_chase", "chase", TONES[1], "One stride towards the nearest foe in sight. The trip stays.",
        |world, me| world.react(me, Destroy, Move::Towards)).failing(|_, _| NO_FOE),
    Act::helper("a_flee", "flee", crate::view::Tone::Amber,
        "One stride away from the nearest foe in sight. The trip stays.",
        |world, me| world.react(me, Destroy, Move::AwayFrom)).failing(|_, _| NO_FOE),
    Act::helper("a_approach_kin", "approach kin", TONES[0], "One stride towards the nearest kin in sight. The trip stays.",
        |world, me| world.react(me, Mate, Move::Towards)).failing(|_, _| "no kin is in sight"),
];

fn why_no_mating(world: &Colony, me: usize) -> &'static str {
    if world.stage[me].body.trip != Some(Mate) {
        "it is not on a mating trip"
    } else if !world.is_fertile(me) {
        "it is not fertile"
    } else {
        "no fertile kin on a mating trip is in reach"
    }
}

fn why_no_fight(world: &Colony, me: usize) -> &'static str {
    match world.stage[me].body.trip {
        Some(Destroy) => "no foe on a fighting trip is in reach",
        _ => "it is not on a fighting trip",
    }
}
