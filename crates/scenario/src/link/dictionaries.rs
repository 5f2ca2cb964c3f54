//! The built-in texts, as zlib's preset dictionaries. A text that was edited from one packs into little more than its
//! edits, and names the dictionary by its checksum.

use crate::library::{TEMPLATE, all_lessons};
use crate::presets;
use sim::worlds;
use std::collections::BTreeSet;
use std::sync::LazyLock;

pub struct Dictionary {
    pub id: u32,
    pub text: String,
}

pub static DICTIONARIES: LazyLock<Vec<Dictionary>> = LazyLock::new(|| {
    let plans = worlds().flat_map(|model| &model.about.species).map(|species| &*species.plan);
    let rules = worlds().filter_map(|model| model.rules.as_ref()).map(|rules| &*rules.text);
    let defaults = plans.chain(rules.filter(|text| !text.is_empty()));
    let texts: BTreeSet<&str> = defaults.chain(presets().flat_map(|(_, preset)| preset.texts())).collect();
    let lessons = all_lessons().map(|(_, text)| *text).chain([TEMPLATE]);
    let dictionary = |text: &str| {
        // Edits and experiments hold their plans in JSON.
        let text = format!("{}{text}", serde_json::Value::from(text));
        Dictionary { id: zlib_rs::adler32::adler32(1, text.as_bytes()), text }
    };
    texts.into_iter().chain(lessons).map(dictionary).collect()
});

/// Each distinct line, with the index of each dictionary that has it. They are sorted.
static LINES: LazyLock<Vec<(&str, usize)>> = LazyLock::new(|| {
    let lines = DICTIONARIES
        .iter()
        .enumerate()
        .flat_map(|(index, it)| it.text.lines().map(move |line| (line, index)));
    lines.collect::<BTreeSet<_>>().into_iter().collect()
});

/// The one that shares the most with `text`, line by line, if any does.
pub fn closest_to(text: &str) -> Option<&'static Dictionary> {
    let mut shared = vec![0; DICTIONARIES.len()];
    for line in text.lines().flat_map(|line| line.split("\\n")).collect::<BTreeSet<_>>() {
        let first = LINES.partition_point(|(known, _)| *known < line);
        for (_, index) in LINES[first..].iter().take_while(|(known, _)| *known == line) {
            shared[*index] += line.len();
        }
    }
    let scored = shared.into_iter().zip(DICTIONARIES.iter());
    scored.filter(|(bytes, _)| *bytes > 20).max_by_key(|(bytes, _)| *bytes).map(|(_, dictionary)| dictionary)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A released link names one of these. Before a text changes after a release, keep the old one as a dictionary.
    #[test]
    fn the_dictionaries_are_part_of_the_format() {
        let ids: Vec<String> = DICTIONARIES.iter().map(|it| format!("{:08x}", it.id)).collect();
        let pinned = "520e6858 6ca075ba 42cab3e9 81aa4c85 d51efc8b 7c718c78 a29e4b65 c3d24a3f 16cf4bbd \
            40eac79e cdf1b621 69133ecf da491b87 8f8c218d 6b2309b8 294f5ef2 9ac1ca38 5be35b50 \
            458c88e3 03b47a89 b1728469 48eea3f5 17f98481 eba9ff8b 08209602 910ef289 3719aab7 \
            1b3f4b0a 8a9b5152 51221ec8 f6e081b3 10183265 8b5af363 dc32149e 812a9748 a295e696 \
            bd28e242 339d3d90 d80fd20c a00006f8 1b8a1f9e cb2e07f3 faaa323d 286b36ea 375fcb5e \
            8a2bbc39 b7e026c5 8b42b2e0 e971667f d1853545 6a319370 49229a16 14456f92 f6b25faf \
            f51c5150 f88fe556 b09ae8c6 a63622ae 7c55939d f472f6d0 d9514499 fc2b0b10";
        assert_eq!(ids.join(" "), pinned);
    }
}
