//! The worlds of `library/worlds`, with their plans and presets. Each figure in these sentences has a test.

use crate::Model;
use crate::declare::{About, Preset, Species};
use crate::looks::{Glyph, Kind};
use crate::view::Tone;
use std::sync::{Arc, LazyLock};

/// The name of the world with nothing in it, which a user's own start from.
pub const BLANK: &str = "blank";

pub static LIBRARY: [LazyLock<Arc<Model>>; 6] = [
    LazyLock::new(meadow),
    LazyLock::new(vehicles),
    LazyLock::new(trails),
    LazyLock::new(flock),
    LazyLock::new(arena),
    LazyLock::new(blank),
];

macro_rules! text {
    ($file:literal) => {
        include_str!(concat!("../../../library/worlds/", $file))
    };
}

/// `plans` are by species. The first preset has the world's name.
fn world(text: &str, plans: &[(&str, &str)], presets: Vec<Preset>) -> Arc<Model> {
    let species =
        plans.iter().map(|(key, plan)| Species::new(key, Kind::new(key, Glyph::Dot, Tone::Grey, 0.0), plan));
    let frame = About::new(&presets[0].name, "", "");
    Model::of_text(text, &About { species: species.collect(), presets, ..frame }).into()
}

fn meadow() -> Arc<Model> {
    let (rules, latch, latched) = (text!("meadow.world"), text!("latch.behaviours"), text!("latched.lap"));
    let teams = rules
        .replace("# teams", "teams")
        .replace("start 60", "start 30")
        .replace("\": rabbits, foxes", "\": strict, flexible, foxes");
    let presets = vec![
        Preset::new("meadow", "Rabbits and foxes", "A rabbit raises young only when it needs nothing else, so a better plan means more kits. Foxes hold them at about 80.", "Set Foxes to 0, and the rabbits rise until the grass runs short."),
        Preset::new("meadow-teams", "Strict against flexible", "The teams differ only in whether they go back to a pond when driven off. The flexible gain the time, and end up ten times as many.", "Set Jostling to 0, and press Reset. With no interruptions, neither has the edge.")
            .with("rules", &teams)
            .with("behaviours.strict", latch)
            .with("behaviours.flexible", latch)
            .with("flexible.own.commitment", "0")
            .with("plan.strict", latched)
            .with("plan.flexible", latched),
        Preset::new("meadow-evolving", "Thresholds that evolve", "The founders' latches are about 10 wide, so they are for ever walking. Selection widens them to about 35.", "Set Rabbits: mutation to 0, and press Reset. Selection then has only the founders to choose from.")
            .with("behaviours.rabbits", text!("thresholds.behaviours"))
            .with("plan.rabbits", latched),
        Preset::new("meadow-fear", "Fear as a higher drive", "Rabbits run for cover from any fox nearby. Little more than half as many are caught, yet fewer live, since fear costs time.", "In the plan, change the 50 in `flee`. How near should a fox be?")
            .with("plan.rabbits", text!("afraid.lap")),
    ];
    world(rules, &[("rabbits", text!("rabbits.lap")), ("foxes", text!("foxes.lap"))], presets)
}

fn vehicles() -> Arc<Model> {
    let wired = |preset: Preset, wiring| preset.with("behaviours", wiring).with("plan", text!("wired.lap"));
    let presets = vec![
        Preset::new("vehicles", "Unwired carts", "These carts have eyes and wheels, but nothing joins them, so they roll past the lamps.", "Wire them, as the plan's comment says, and make the plan run `a_go`."),
        wired(Preset::new("vehicles-fear", "Fear", "Each eye speeds the wheel on its own side, so a cart swerves away, and is almost never near a lamp.", "Chase one with a lamp. Then, under Behaviours, swap `s_left` and `s_right`."), text!("fear.behaviours")),
        wired(Preset::new("vehicles-aggression", "Aggression", "Each eye speeds the wheel on the other side, so a cart charges a lamp, overshoots, and charges again.", "Drag a lamp away, and they give chase."), text!("aggression.behaviours")),
        wired(Preset::new("vehicles-love", "Love", "Each eye slows the wheel on its own side, so a cart turns to a lamp, and comes to rest facing it.", "Under Behaviours, swap `s_left` and `s_right`, for Braitenberg's explorer."), text!("love.behaviours")),
        wired(Preset::new("vehicles-evolving", "A net that evolves", "Each cart has a random neural net, and the best lit leave children. Time near a lamp rises from 30% to about 70% on average.", "Set Selection to 0, and press Reset."), text!("net.behaviours"))
            .with("carts", "40")
            .with("selection", "0.05"),
    ];
    world(text!("vehicles.world"), &[("carts", text!("rolling.lap"))], presets)
}

fn trails() -> Arc<Model> {
    let wall: String = [180, 290, 340, 390].map(|y| format!("add rock at 300 {y};")).concat();
    let presets = vec![
        Preset::new(
            "trails",
            "Ant trails",
            "Searching ants mark the way home, and laden ones the way to food. The marks add up to a trail.",
            "Drop rocks on the trail, or erase a stretch of scent. At a Fading of 0.2, the harvest all but stops.",
        ),
        Preset::new(
            "trails-wall",
            "A wall of rocks",
            "With a wall in the way, the trails bend round it, and the ants bring home a tenth less on average.",
            "Drag a rock aside to open a gap. Do they find the short cut?",
        )
        .with("arrangement", &wall),
    ];
    world(text!("trails.world"), &[("ants", text!("ants.lap"))], presets)
}

fn flock() -> Arc<Model> {
    let presets = vec![
        Preset::new(
            "flock",
            "Flocking",
            "Each bird heeds only those that it can see, yet Order rises from 0.05 to 0.8 on average.",
            "Delete the `align` drive, and press Reset. No order comes.",
        ),
        Preset::new(
            "flock-murmuration",
            "A murmuration of 2,500",
            "The same rules in a crowd, with shorter sight. Nearly all end up flying one way.",
            "Raise Room to 10, and watch the flocks swell.",
        )
        .with("birds", "2500")
        .with("sight", "14")
        .with("room", "4"),
    ];
    world(text!("flock.world"), &[("birds", text!("birds.lap"))], presets)
}

fn arena() -> Arc<Model> {
    let (starter, presets) = (
        text!("critters.lap"),
        vec![
            Preset::new(
                "arena",
                "An even match",
                "Both teams have the starter plan, so only luck decides who leads.",
                "Change the reds' plan, then test it on many seeds under Experiments.",
            ),
            Preset::new(
                "arena-wary",
                "A wary opponent",
                "The blues breed sooner and dodge the hawk. They beat the starter by 7 heads on average.",
                "Write a plan for the reds that beats them.",
            )
            .with("plan.blues", text!("wary.lap")),
        ],
    );
    world(text!("arena.world"), &[("reds", starter), ("blues", starter)], presets)
}

fn blank() -> Arc<Model> {
    let presets = vec![
        Preset::new(
            BLANK,
            "Blank",
            "There is nothing here yet.",
            "Under World, write `thing rocks:`, and under that `start 5`.",
        ),
        Preset::new(
            "new-world",
            "New world",
            "A small world to make your own. Edits take over as you type.",
            "Add foxes that hunt the rabbits. Help has the steps, under Worlds.",
        )
        .with("rules", text!("template.world"))
        .with("plan", text!("template.lap")),
    ];
    world("", &[], presets)
}
