//! The worlds of `library/worlds`, with their plans and presets. Each figure in these sentences has a test.

use crate::Model;
use crate::declare::{About, Preset, Species};
use crate::looks::{Glyph, Kind};
use crate::view::Tone;
use std::sync::{Arc, LazyLock};

/// The name of the world with nothing in it, which a user's own start from.
pub const BLANK: &str = "blank";

pub static LIBRARY: [LazyLock<Arc<Model>>; 6] =
    [LazyLock::new(meadow), LazyLock::new(vehicles), LazyLock::new(trails), LazyLock::new(flock), LazyLock::new(arena), LazyLock::new(blank)];

macro_rules! text {
    ($file:literal) => {
        include_str!(concat!("../../../../library/worlds/", $file))
    };
}

/// `plans` are by species. The first preset has the world's name.
fn world(text: &str, plans: &[(&str, &str)], presets: Vec<Preset>) -> Arc<Model> {
    let species = plans.iter().map(|(key, plan)| Species::new(key, Kind::new(key, Glyph::Dot, Tone::Grey, 0.0), plan));
    let frame = About::new(&presets[0].name, "", "");
    Model::of_text(text, &About { species: species.collect(), presets, ..frame }).into()
}

fn meadow() -> Arc<Model> {
    let (rules, latch, latched) = (text!("meadow.world"), text!("latch.behaviours"), text!("latched.lap"));
    let teams = rules.replace("# teams", "teams").replace("start 60", "start 30").replace("\": rabbits, foxes", "\": strict, flexible, foxes");
    let presets = vec![
        Preset::new("meadow", "Rabbits and foxes", "W", "T"),
        Preset::new("meadow-teams", "Strict against flexible", "W", "T")
            .with("rules", &teams)
            .with("behaviours.strict", latch)
            .with("behaviours.flexible", latch)
            .with("flexible.own.commitment", "0")
            .with("plan.strict", latched)
            .with("plan.flexible", latched),
        Preset::new("meadow-evolving", "Thresholds that evolve", "W", "T")
            .with("behaviours.rabbits", text!("thresholds.behaviours"))
            .with("plan.rabbits", latched),
        Preset::new("meadow-fear", "Fear as a higher drive", "W", "T").with("plan.rabbits", text!("afraid.lap")),
    ];
    world(rules, &[("rabbits", text!("rabbits.lap")), ("foxes", text!("foxes.lap"))], presets)
}

fn vehicles() -> Arc<Model> {
    let wired = |preset: Preset, wiring| preset.with("behaviours", wiring).with("plan", text!("wired.lap"));
    let presets = vec![
        Preset::new("vehicles", "Unwired carts", "W", "T"),
        wired(Preset::new("vehicles-fear", "Fear", "W", "T"), text!("fear.behaviours")),
        wired(Preset::new("vehicles-aggression", "Aggression", "W", "T"), text!("aggression.behaviours")),
        wired(Preset::new("vehicles-love", "Love", "W", "T"), text!("love.behaviours")),
        wired(Preset::new("vehicles-evolving", "A net that evolves", "W", "T"), text!("net.behaviours"))
            .with("carts", "40")
            .with("selection", "0.05"),
    ];
    world(text!("vehicles.world"), &[("carts", text!("rolling.lap"))], presets)
}

fn trails() -> Arc<Model> {
    let wall: String = [180, 290, 340, 390].map(|y| format!("add rock at 300 {y};")).concat();
    let presets = vec![
        Preset::new("trails", "Ant trails", "W", "T"),
        Preset::new("trails-wall", "A wall of rocks", "W", "T").with("arrangement", &wall),
    ];
    world(text!("trails.world"), &[("ants", text!("ants.lap"))], presets)
}

fn flock() -> Arc<Model> {
    let presets = vec![
        Preset::new("flock", "Flocking", "W", "T"),
        Preset::new("flock-murmuration", "A murmuration of 2,500", "W", "T")
            .with("birds", "2500")
            .with("sight", "14")
            .with("room", "4"),
    ];
    world(text!("flock.world"), &[("birds", text!("birds.lap"))], presets)
}

fn arena() -> Arc<Model> {
    let (starter, presets) = (text!("critters.lap"), vec![
        Preset::new("arena", "An even match", "W", "T"),
        Preset::new("arena-wary", "A wary opponent", "W", "T").with("plan.blues", text!("wary.lap")),
    ]);
    world(text!("arena.world"), &[("reds", starter), ("blues", starter)], presets)
}

fn blank() -> Arc<Model> {
    let presets = vec![
        Preset::new(BLANK, "Blank", "There is nothing here yet.", "Under World, write `thing rocks:`, and under that `start 5`."),
        Preset::new("new-world", "New world", "A small world to make your own. All of it is under World, and edits take over as you type.", "Add `species foxes:`, with a `look`, a `start` and an action that kills the `nearest(rabbits within 10)`.")
            .with("rules", text!("template.world"))
            .with("plan", text!("template.lap")),
    ];
    world("", &[], presets)
}
