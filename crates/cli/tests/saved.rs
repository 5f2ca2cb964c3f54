//! What a released version wrote must open, whole, for ever. Add to `tests/saved`; never edit what is there.

mod common;

use common::{json, root, scratch};
use scenario::Scenario;
use serde_json::Value;

fn saved(kind: &str) -> Vec<Value> {
    let read = |name| std::fs::read_to_string(root().join("tests/saved").join(name)).unwrap();
    let versions = ["v1.json", "v2.json"].map(|name| serde_json::from_str::<Value>(&read(name)).unwrap());
    let entries: Vec<Value> =
        versions.iter().filter_map(|version| version[kind].as_array()).flatten().cloned().collect();
    assert!(!entries.is_empty());
    entries
}

/// The world, with every key that differs from its defaults.
fn contents(scenario: &Scenario) -> Value {
    [("world".to_string(), scenario.model.about.name.to_string())]
        .into_iter()
        .chain(scenario.changes().iter().map(|change| change.written(&scenario.model)))
        .collect()
}

#[test]
fn links_open_to_their_scenarios_and_digests() {
    for entry in saved("links") {
        let text = entry["link"].as_str().unwrap();
        assert_eq!(
            contents(&course::opening::read_link(text).whole().unwrap().latest()),
            entry["opens"],
            "{text}"
        );
        assert_eq!(json(&format!("run {text}&at={}", entry["at"]))["digest"], entry["digest"], "{text}");
    }
}

#[test]
fn scenario_files_do_too() {
    for entry in saved("files") {
        let name = entry["file"].as_str().unwrap();
        let text = std::fs::read_to_string(root().join("tests/saved").join(name)).unwrap();
        assert_eq!(contents(&scenario::file::read(&text).unwrap()), entry["opens"], "{name}");
        assert_eq!(json(&format!("run {}", scratch(name, text)))["digest"], entry["digest"], "{name}");
    }
}

#[test]
fn defaults_and_default_plans_are_part_of_the_format() {
    for entry in saved("defaults") {
        let scenario = Scenario::named(entry["world"].as_str().unwrap()).unwrap();
        for (key, value) in entry["settings"].as_object().unwrap() {
            assert_eq!(scenario.settings.text(key), value.as_str().unwrap(), "{key}");
        }
        for (name, text) in &scenario.texts {
            assert_eq!(&**text, if name.is_plan() { entry["plan"].as_str().unwrap() } else { "" });
        }
    }
}
