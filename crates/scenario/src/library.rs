//! The lessons that come with the product, as texts. Links are packed against them, so they live here.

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
];
pub const CHALLENGES: &[(&str, &str)] = lessons![
    "repair-the-plan",
    "tune-the-latch",
    "spare-time",
    "your-own-latch",
    "keep-the-balance",
    "outlast-the-spiders"
];
/// A start for an instructor's own.
pub const TEMPLATE: &str = include_str!("../../../library/lessons/template.md");

pub fn built_in(name: &str) -> Option<&'static str> {
    LESSONS
        .iter()
        .chain(CHALLENGES)
        .find(|(known, _)| known.eq_ignore_ascii_case(name))
        .map(|(_, text)| *text)
}
