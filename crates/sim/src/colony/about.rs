//! The colony world's presets, endings, metrics and plots.

use super::rules;
use super::state::{ANT, Bug, Colony, SPIDER};
use super::view::{self, TONES};
use crate::declare::{About, Ending, Plot, Preset, Shape, Species};
use crate::looks::Cue;
use crate::tables::Metric;
use crate::view::Sketch;
use crate::view::Tone::{Green, Violet};

const PLAN: &str = include_str!("plan.lap");
const SATIATIONS: [&str; 4] =
    ["ant_mate_satiation", "ant_destroy_satiation", "spider_mate_satiation", "spider_destroy_satiation"];
const PRIORITIES: [&str; 4] =
    ["ant_mate_priority", "ant_destroy_priority", "spider_mate_priority", "spider_destroy_priority"];

const SKETCH: [&str; 4] = [
    "Each ant and spider has two drives, to mate and to destroy. Each has a satiation and a priority, which together give its urgency.",
    "A creature walks to a random place on a trip of one purpose, and turns aside for a mate or a foe that it sees.",
    "Two of one species that meet bear a child. A fight ends in one death, and a spider takes three ants to kill.",
    "From time to time, each moves its priorities by the births and deaths that it has witnessed.",
];

pub fn about() -> About {
    let [ant, spider] = view::kinds();
    About {
        species: vec![Species::new("ants", ant, PLAN), Species::new("spiders", spider, PLAN)],
        summary: "Two species that mate and fight, and learn from what they see which to put first.".into(),
        sketch: Some(Sketch { rules: SKETCH.into(), nearest: "arena" }),
        has_births: true,
        wants: view::wants(),
        cues: vec![
            (Cue::Spent, "wounded".into()),
            (Cue::Birth, "birth".into()),
            (Cue::Death, "death".into()),
        ],
        settings: rules::settings().into(),
        presets: presets(),
        plots: vec![
            Plot::new("population", "Population", "creatures", &["ants", "spiders"]),
            Plot::new("satiation", "Satiation", "mean satiation", &SATIATIONS),
            Plot::new("priority", "Priority", "mean priority", &PRIORITIES),
            Plot::new("satiations", "Each satiation", "satiation", &SATIATIONS).shaped(Shape::Crowd),
            Plot::new("priorities", "Each priority", "priority", &PRIORITIES).shaped(Shape::Crowd),
            Plot::new("curve", "Priority curve", "urgency", &[]).shaped(Shape::Curves("satiation".into())),
        ],
        endings: [&ANTS_DIED_OUT, &SPIDERS_DIED_OUT, &OVERRUN, &CROWDED].map(Ending::clone).into(),
        alternatives: vec![["s_prefers_mating".into(), "s_prefers_fighting".into()]],
        capacity: rules::capacity,
        ..About::new("colony", "Spiders and ants", "ants")
    }
}

pub static ANTS_DIED_OUT: Ending = Ending::new("ants_died_out", "The ants died out: fewer than 2 are left.");
pub static SPIDERS_DIED_OUT: Ending =
    Ending::new("spiders_died_out", "The spiders died out: fewer than 2 are left.");
pub static OVERRUN: Ending =
    Ending::new("overrun", "The world is overcrowded: the population reached ten times the founders.");
pub static CROWDED: Ending = Ending::new(
    "crowding_limit",
    "The world is overcrowded: the population passed the crowding limit, or 50,000 creatures.",
);

fn presets() -> Vec<Preset> {
    vec![
        Preset::new(
            "colony",
            "Learning priorities",
            "The ants learn to put mating (blue) far above fighting (orange), and so both species survive.",
            "Set Learning rate to 0, and run it again from Reset.",
        ),
        Preset::new(
            "colony-coin",
            "Choosing by coin",
            "A coin picks every trip. A spider takes three ants to kill, so the ants are soon gone.",
            "Delete the ants' `hunt` drive, and run it again from Reset.",
        )
        .with("g", "0")
        .with("plan", include_str!("coin.lap")),
        Preset::new(
            "colony-fixed",
            "Fixed priorities",
            "Drives choose the trips but nobody learns. The ants last far longer, and still die out.",
            "Raise Learning rate while some ants are left.",
        )
        .with("g", "0"),
        Preset::new(
            "colony-swarm",
            "Swarm of 16,000",
            "The same neighbourhoods a hundred times over, so chance evens out and the curves run smooth.",
            "Open Each priority to see the whole colony learn.",
        )
        .with("ants", "8000")
        .with("spiders", "8000")
        .with("sight", "10.7")
        .with("reach", "1.2")
        .with("speed", "0.2"),
        Preset::new(
            "colony-boldness",
            "Inherited boldness",
            "The bold die young, so boldness falls from 0.5 to 0.05 in ants and 0.25 in spiders, who then overrun the world.",
            "Under Behaviours, start the spiders at `random(0.9, 1)`, and press Reset.",
        )
        .with("g", "0")
        .with("behaviours", include_str!("../../../../library/behaviours/boldness.behaviours"))
        .with("plan", include_str!("../../../../library/behaviours/boldness.lap")),
    ]
}

type Entry = Metric<Colony, Bug>;

#[rustfmt::skip]
pub const METRICS: &[Entry] = &[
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
