//! The lessons and recipes that come with the product, as texts. Links are packed against the lessons, so they live here.

use sim::Model;

macro_rules! lessons {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../../library/lessons/", $name, ".md")))),*] };
}

/// Names and texts, in teaching order.
pub const LESSONS: &[(&str, &str)] = lessons![
    "reading-a-plan",
    "priorities",
    "dithering",
    "the-latch",
    "interruptions",
    "choosing-thresholds",
    "priority-curves",
    "learning-to-coexist",
    "by-hand",
    "a-sense-of-your-own",
    "urgency",
    "learning-when-to-eat",
    "vehicles",
    "stigmergy",
    "evolving-thresholds",
    "build-a-world",
];
pub const CHALLENGES: &[(&str, &str)] = lessons![
    "repair-the-plan",
    "tune-the-latch",
    "spare-time",
    "your-own-latch",
    "keep-the-balance",
    "outlast-the-spiders",
    "know-when-to-quit",
    "sun-and-shade",
    "fickle-flowers",
    "beat-the-tide",
];
pub const TOURNAMENTS: &[(&str, &str)] = lessons!["arena-league"];
/// A start for an instructor's own.
pub const TEMPLATE: &str = include_str!("../../../library/lessons/template.md");

pub fn all_lessons() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    LESSONS.iter().chain(CHALLENGES).chain(TOURNAMENTS)
}

pub fn built_in(name: &str) -> Option<&'static str> {
    all_lessons().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| *text)
}

/// Starts for a student's own behaviours, by title. The first is the example that an empty text shows.
const RECIPES: [(&str, &str); 6] = [
    ("An example", include_str!("../../../library/recipes/example.behaviours")),
    ("Count an action", include_str!("../../../library/recipes/count.behaviours")),
    ("A fading average", include_str!("../../../library/recipes/average.behaviours")),
    ("A timer", include_str!("../../../library/recipes/timer.behaviours")),
    ("A trait", include_str!("../../../library/recipes/trait.behaviours")),
    ("An inherited trait", include_str!("../../../library/recipes/inheritance.behaviours")),
];

/// Those that make sense for a species, with one of its own senses and actions filled in.
pub fn recipes(model: &Model, species: usize) -> Vec<(&'static str, String)> {
    let world = model.surroundings(species);
    let sense = world.senses.iter().find(|(_, is_truth)| !is_truth).map_or("tick", |(word, _)| &word.name);
    let fitting = RECIPES.into_iter().filter(|(_, text)| world.has_births || !text.contains("parent"));
    fitting
        .map(|(title, text)| {
            (title, text.replace("SENSE", sense).replace("ACTION", &world.actions[0].0.name))
        })
        .collect()
}
