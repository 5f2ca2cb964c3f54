//! The colony world's presets, endings, metrics and plots.

use super::view::TONES;
use super::{ANT, Colony, SPIDER, rules};
use crate::declare::{About, Ending, Metric, Plot, Preset, Shape, Species};
use crate::view::Tone::{Green, Violet};

const PLAN: &str = include_str!("plan.lap");
const SATIATIONS: [&str; 4] =
    ["ant_mate_satiation", "ant_destroy_satiation", "spider_mate_satiation", "spider_destroy_satiation"];
const PRIORITIES: [&str; 4] =
    ["ant_mate_priority", "ant_destroy_priority", "spider_mate_priority", "spider_destroy_priority"];

pub const ABOUT: About = About {
    name: "colony",
    title: "Spiders and ants",
    species: &[
        Species { key: "ants", one: "Ant", plan: PLAN },
        Species { key: "spiders", one: "Spider", plan: PLAN },
    ],
    settings: rules::SETTINGS,
    presets: PRESETS,
    plots: &[
        Plot::series("population", "Population", "creatures", &["ants", "spiders"]),
        Plot::series("satiation", "Satiation", "mean satiation", &SATIATIONS),
        Plot::series("priority", "Priority", "mean priority", &PRIORITIES),
        Plot {
            key: "satiations",
            title: "Each satiation",
            axis: "satiation",
            metrics: &SATIATIONS,
            shape: Shape::Crowd,
        },
        Plot {
            key: "priorities",
            title: "Each priority",
            axis: "priority",
            metrics: &PRIORITIES,
            shape: Shape::Crowd,
        },
        Plot {
            key: "curve",
            title: "Priority curve",
            axis: "urgency",
            metrics: &[],
            shape: Shape::Curves("satiation"),
        },
    ],
    headline: "ants",
    endings: &[&ANTS_DIED_OUT, &SPIDERS_DIED_OUT, &OVERRUN, &CROWDED],
    alternatives: &[["s_prefers_mating", "s_prefers_fighting"]],
    capacity: rules::capacity,
    advice: None,
};

pub const ANTS_DIED_OUT: Ending =
    Ending { key: "ants_died_out", text: "The ants died out: fewer than 2 are left." };
pub const SPIDERS_DIED_OUT: Ending =
    Ending { key: "spiders_died_out", text: "The spiders died out: fewer than 2 are left." };
pub const OVERRUN: Ending = Ending {
    key: "overrun",
    text: "The world is overcrowded: the population reached ten times the founders.",
};
pub const CROWDED: Ending = Ending {
    key: "crowding_limit",
    text: "The world is overcrowded: the population passed the crowding limit, or 50,000 creatures.",
};

const PRESETS: &[Preset] = &[
    Preset {
        name: "colony",
        title: "Learning priorities",
        watch: "The ants learn to put mating (blue) far above fighting (orange), and so both species survive.",
        to_try: "Set Learning rate to 0, then press Reset.",
        settings: &[],
        plan: None,
    },
    Preset {
        name: "colony-coin",
        title: "Choosing by coin",
        watch: "A coin picks every trip. A spider takes three ants to kill, so the ants are soon gone.",
        to_try: "Delete the ants' `hunt` drive, then press Reset.",
        settings: &[("g", "0")],
        plan: Some(include_str!("coin.lap")),
    },
    Preset {
        name: "colony-fixed",
        title: "Fixed priorities",
        watch: "Drives choose the trips but nobody learns. The ants last far longer, and still die out.",
        to_try: "Raise Learning rate while some ants are left.",
        settings: &[("g", "0")],
        plan: None,
    },
    Preset {
        name: "colony-swarm",
        title: "Swarm of 16,000",
        watch: "The same neighbourhoods a hundred times over, so chance evens out and the curves run smooth.",
        to_try: "Open Each priority to see the whole colony learn.",
        settings: &[
            ("ants", "8000"),
            ("spiders", "8000"),
            ("sight", "10.7"),
            ("reach", "1.2"),
            ("speed", "0.2"),
        ],
        plan: None,
    },
];

type Entry = Metric<Colony>;

#[rustfmt::skip]
pub const METRICS: &[Metric<Colony>] = &[
    Entry::level("ants", "Ants", "Ants alive.", |world| world.living[0] as f64).toned(Green),
    Entry::level("spiders", "Spiders", "Spiders alive.", |world| world.living[1] as f64).toned(Violet).dashed(),
    Entry::mean(PRIORITIES[0], "Ants: mate", ANT, |bug| bug.drives[0].priority).toned(TONES[0]),
    Entry::mean(PRIORITIES[1], "Ants: destroy", ANT, |bug| bug.drives[1].priority).toned(TONES[1]),
    Entry::mean(PRIORITIES[2], "Spiders: mate", SPIDER, |bug| bug.drives[0].priority).toned(TONES[0]).dashed(),
    Entry::mean(PRIORITIES[3], "Spiders: destroy", SPIDER, |bug| bug.drives[1].priority).toned(TONES[1]).dashed(),
    Entry::mean(SATIATIONS[0], "Ants: mate", ANT, |bug| bug.drives[0].satiation).toned(TONES[0]),
    Entry::mean(SATIATIONS[1], "Ants: destroy", ANT, |bug| bug.drives[1].satiation).toned(TONES[1]),
    Entry::mean(SATIATIONS[2], "Spiders: mate", SPIDER, |bug| bug.drives[0].satiation).toned(TONES[0]).dashed(),
    Entry::mean(SATIATIONS[3], "Spiders: destroy", SPIDER, |bug| bug.drives[1].satiation).toned(TONES[1]).dashed(),
    Entry::tally("births", "Births", "Births in both species.", |world| world.tally.births as f64),
    Entry::tally("fights", "Fights", "Fights, each of which ends in one death.", |world| world.tally.fights as f64),
    Entry::tally("ant_mate_trips", "Ants' mating trips", "Trips started.", |world| world.tally.trips[0][0] as f64),
    Entry::tally("ant_fight_trips", "Ants' fighting trips", "Trips started.", |world| world.tally.trips[0][1] as f64),
    Entry::tally("spider_mate_trips", "Spiders' mating trips", "Trips started.", |world| world.tally.trips[1][0] as f64),
    Entry::tally("spider_fight_trips", "Spiders' fighting trips", "Trips started.",
        |world| world.tally.trips[1][1] as f64),
    Entry::tally("creature_ticks", "Creature-ticks", "The sum of the population over ticks.",
        |world| world.tally.creature_ticks as f64),
];
