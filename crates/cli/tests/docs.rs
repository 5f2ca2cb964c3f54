//! The docs against the product: generated parts are fresh, and each command, example and link works.

mod common;

use common::{animat, json, root, scratch};
use scenario::{Change, Scenario, TextName};
use sim::Model;
use std::path::PathBuf;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths =
        docs.filter(|path| path.extension().is_some_and(|it| it == "md")).chain([root().join("README.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// Every fenced block of one language.
fn blocks(language: &str) -> Vec<String> {
    let of_page = |text: &str| {
        let fenced = text.split("\n```").skip(1).step_by(2);
        fenced
            .filter_map(|block| block.strip_prefix(&format!("{language}\n")))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    pages().iter().flat_map(|(_, text)| of_page(text)).collect()
}

fn table<const N: usize>(columns: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let line = |cells: &[String]| format!("| {} |\n", cells.join(" | "));
    let head = line(&columns.map(String::from)) + &"|---".repeat(N) + "|\n";
    rows.fold(head, |text, row| text + &line(&row))
}

fn reference(model: &Model) -> String {
    let code = |name: &str| format!("`{name}`");
    let settings = model.about.settings.iter().map(|it| {
        let mut help = it.help.to_string() + if it.is_live { "" } else { " Needs a restart." };
        if !it.scopes.is_empty() {
            help += &format!(
                " Overrides: {}.",
                it.scopes.iter().map(|scope| format!("`{scope}.{}`", it.key)).collect::<Vec<_>>().join(", ")
            );
        }
        [code(&it.key), format!("{} {}", it.show(it.default), it.unit).trim().into(), it.range(), help]
    });
    let words = model.repertoires[0].vocabulary.words(&["X"]);
    let of_kind = |kind| {
        words.iter().filter(move |word| word.kind == kind).map(|word| [code(&word.name), word.help.clone()])
    };
    let presets = model
        .about
        .presets
        .iter()
        .map(|it| [code(&it.name), Scenario::named(&it.name).unwrap().summary(), it.watch.clone()]);
    let mut parts = vec![
        ("Presets", table(["name", "settings", "what to watch"], presets)),
        ("Settings", table(["key", "default", "range", "meaning"], settings)),
        ("Senses", table(["sense", "value"], of_kind("sense"))),
        ("Actions", table(["action", "what it does"], of_kind("action"))),
        (
            "Metrics",
            table(["metric", "meaning"], model.metrics.iter().map(|it| [code(&it.key), it.help.to_string()])),
        ),
    ];
    if !model.about.endings.is_empty() {
        parts.push((
            "Endings",
            table(
                ["ending", "message"],
                model.about.endings.iter().map(|it| [code(&it.key), it.text.to_string()]),
            ),
        ));
    }
    parts.iter().map(|(title, table)| format!("### {title}\n\n{table}")).collect::<Vec<_>>().join("\n")
}

/// What stands between `<!-- generated: SOURCE -->` and `<!-- end -->`: a world's reference, or a command's output.
fn generate(source: &str) -> String {
    match source.strip_prefix("animat ") {
        Some(command) => animat(command).out,
        None => reference(&Scenario::named(source).unwrap().model),
    }
}

#[test]
fn generated_parts_are_fresh() {
    for (path, text) in pages() {
        let mut pieces = text.split("<!-- generated: ");
        let mut fresh = pieces.next().unwrap().to_string();
        for piece in pieces {
            let (source, rest) = piece.split_once(" -->").unwrap();
            let after = rest.split_once("<!-- end -->").unwrap().1;
            fresh += &format!("<!-- generated: {source} -->\n{}<!-- end -->{after}", generate(source));
        }
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, fresh).unwrap();
        } else {
            assert!(fresh == text, "{} is stale: run `cargo xtask docs`", path.display());
        }
    }
}

#[test]
fn every_command_runs() {
    scratch("mine.lap", &blocks("lisp")[0]);
    scratch("mine.behaviours", blocks("python").iter().find(|it| it.contains("worry")).unwrap());
    scratch("class.csv", "Name,Link\nAnn,#v=1&world=foraging&latch=200&commitment=0&end\n");
    scratch("worksheet.csv", std::fs::read(root().join("tests/cases/moodle-worksheet.csv")).unwrap());
    scratch("lesson.md", course::TEMPLATE);
    scratch("mine.toml", &blocks("toml")[0]);
    let tasks = std::fs::read_to_string(root().join("crates/xtask/src/main.rs")).unwrap();
    let commands = blocks("sh").join("\n");
    assert!(commands.matches("animat ").count() >= 10);
    for line in commands.lines().map(|line| line.split("  #").next().unwrap().trim()) {
        if let Some(arguments) = line.strip_prefix("animat ") {
            let outcome = animat(&arguments.split(" > ").next().unwrap().replace('\'', ""));
            assert_eq!(outcome.code, 0, "{line}: {}", outcome.err);
        } else if let Some(task) = line.strip_prefix("cargo xtask ") {
            assert!(tasks.contains(&format!("[\"{}\"", task.split(' ').next().unwrap())), "{line}");
        }
    }
}

fn is_sound_somewhere(name: TextName, text: &str) -> bool {
    let change = Change::Text(name, text.into());
    sim::worlds().take(2).any(|model| Scenario::new(model).with([&change]).diagnostics(name).is_empty())
}

#[test]
fn every_example_is_sound() {
    for plan in blocks("lisp") {
        assert!(is_sound_somewhere(TextName::Plan(0), &plan), "{plan}");
    }
    for behaviours in blocks("python") {
        assert!(is_sound_somewhere(TextName::Behaviours(0), &behaviours), "{behaviours}");
    }
    for file in blocks("toml") {
        scenario::file::read(&file).and_then(|it| scenario::Setup::new(&it)).unwrap();
    }
    for lesson in blocks("markdown") {
        course::Lesson::read(&lesson).unwrap();
    }
    for world in blocks("world") {
        assert_eq!(Scenario::of_world(&world).diagnostics(TextName::World), []);
    }
}

#[test]
fn the_manuals_foxes_live_on_the_new_worlds_rabbits() {
    let mut scenario = Scenario::named("new-world").unwrap();
    scenario
        .set("rules", &format!("{}\n{}", scenario.texts[&TextName::World], blocks("world more")[0]))
        .unwrap();
    scenario.set("plan.foxes", blocks("text").iter().find(|it| it.contains("a_hunt")).unwrap()).unwrap();
    let result =
        json(&format!("run {} --trials 10", scratch("foxes.toml", scenario::file::write(&scenario))));
    assert!(result["seeds"]["foxes.speed"].as_u64() >= Some(9), "{result}");
    assert!(result["metrics"]["rabbits"].as_f64() > Some(10.0), "{result}");
}

#[test]
fn every_link_leads_somewhere() {
    for (path, text) in pages() {
        for target in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(
                target.starts_with("https://") || path.with_file_name(".").join(target).exists(),
                "{}: {target}",
                path.display()
            );
        }
        let words = text.split(|c: char| c.is_whitespace() || "`'\"".contains(c));
        for link in
            words.filter(|word| word.contains("index.html#") && word.contains('=') && !word.contains('…'))
        {
            assert!(course::opening::read_link(link).whole().is_ok(), "{}: {link}", path.display());
        }
    }
}
