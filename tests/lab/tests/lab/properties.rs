//! Whatever the settings and plans, a run keeps its invariants and its scenario survives a link or a file.

use crate::common::*;
use course::Lesson;
use proptest::prelude::*;
use proptest::sample::select;
use scenario::link::{self, Link};
use scenario::{Scenario, Setup, TextName};
use sim::{Happening, Model};

pub fn any_plan(model: &Model) -> impl Strategy<Value = String> + use<> {
    any_plan_of(model, 0)
}

pub fn any_plan_of(model: &Model, species: usize) -> impl Strategy<Value = String> + use<> {
    let names = |kind| {
        model.repertoires[species]
            .vocabulary
            .words(&["x"])
            .into_iter()
            .filter(|it| it.kind == kind)
            .map(|it| it.name)
            .collect::<Vec<_>>()
    };
    let test = (select(names("sense")), select(&["", "", " 0", " 0.5 <", " 100 >"][..]))
        .prop_map(|(sense, rest)| format!("({sense}{rest})"));
    let target = prop_oneof![4 => select(names("action")), 1 => select(vec!["c".to_string(), "p".into()])];
    let element = |limits: &'static [&'static str]| {
        let parts = (prop::collection::vec(test.clone(), 0..3), target.clone(), select(limits));
        parts.prop_map(|(tests, target, limit)| {
            format!("(e (trigger ({})) {target} {limit})", tests.join(" "))
        })
    };
    let level = prop::collection::vec(element(&["", "", "(none 3)"]), 1..4)
        .prop_map(|drives| format!("({})", drives.join(" ")));
    let parts = (
        prop::collection::vec(level, 1..5),
        prop::collection::vec(element(&["", "2"]), 1..4),
        prop::collection::vec(select(names("action")), 1..5),
    );
    parts.prop_map(|(levels, steps, items)| {
        format!(
            "((SDC l (drives {})) (C c (elements ({}))) (AP p ({} c)))",
            levels.join(" "),
            steps.join(" "),
            items.join(" ")
        )
    })
}

/// Each setting at its default, somewhere on its slider, or at an end of its range. Populations stay small.
fn any_scenario() -> impl Strategy<Value = Scenario> {
    select(sim::worlds().filter(|it| !it.about.species.is_empty()).collect::<Vec<_>>()).prop_flat_map(
        |model| {
            let species = 0..model.about.species.len();
            let plans: Vec<_> =
                species.map(|it| prop::option::weighted(0.6, any_plan_of(model, it))).collect();
            (prop::collection::vec((0..6, 0.0..=1.0), 40), plans, any::<u32>()).prop_map(
                move |(choices, plans, seed)| {
                    let mut scenario = Scenario { seed, ..Scenario::new(model) };
                    for ((key, setting), (choice, share)) in model.default_settings().keys().zip(choices) {
                        let value = match choice {
                            0 => setting.min,
                            1 if setting.is_live || !setting.is_whole => setting.max,
                            2 => setting.min + share * (setting.slider[0].min(100.0) - setting.min),
                            _ => continue,
                        };
                        scenario
                            .set(&key, &setting.show(if setting.is_whole { value.round() } else { value }))
                            .unwrap();
                    }
                    for (species, plan) in plans.into_iter().enumerate() {
                        if let Some(plan) = plan {
                            scenario.texts.insert(TextName::Plan(species), plan.into());
                        }
                    }
                    scenario
                },
            )
        },
    )
}

/// A sound text with a piece cut out and junk put in.
fn damaged(sound: String) -> impl Strategy<Value = String> {
    (0..sound.chars().count(), 0..20usize, r##"[&=#%?"'\[\]()+.,\n 0-9a-fé-]{0,8}"##).prop_map(
        move |(at, cut, junk)| {
            sound.chars().take(at).chain(junk.chars()).chain(sound.chars().skip(at + cut)).collect()
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_run_keeps_its_invariants(scenario in any_scenario()) {
        prop_assume!(scenario.capacity().is_ok());
        let (model, mut simulation) = (&scenario.model, Setup::new(&scenario).unwrap().start(scenario.seed));
        let mut living = simulation.creatures().count();
        for _ in 0..150 {
            if simulation.ending().is_some() {
                break;
            }
            simulation.step(&mut ());
            let count = |what| simulation.events().iter().filter(|event| event.what == what).count();
            living = living + count(Happening::Birth) - count(Happening::Death);
            prop_assert_eq!(simulation.creatures().filter(|it| it.alive).count(), living);
            prop_assert!(simulation.creatures().all(|it| [it.at.x, it.at.y].iter().all(|x| (0.0..=600.0).contains(x))));
        }
        for metric in &model.metrics {
            let range = match metric.key.rsplit('_').next().unwrap() {
                "satiation" => 0.0..=1.0,
                "priority" => 0.05..=0.95,
                _ if metric.key == "groom_level" || model.rules.is_some() => f64::MIN..=f64::MAX,
                _ => 0.0..=f64::MAX,
            };
            prop_assert!(simulation.metric(&metric.source).is_none_or(f64::is_finite), "{}", metric.key);
            prop_assert!(simulation.each(&metric.source).iter().all(|value| range.contains(value)), "{}", metric.key);
        }
    }

    #[test]
    fn a_scenario_survives_its_link_and_its_file(mut scenario in any_scenario(), title in ".{0,20}", text in prop::option::of("(?s).{0,60}")) {
        prop_assume!(scenario.capacity().is_ok());
        scenario.set("title", &title).unwrap();
        if let Some(text) = text { scenario.set("plan", &text).unwrap(); }
        prop_assert_eq!(&link::read(&Link::from(scenario.clone()).fragment()).whole().unwrap().scenario, &scenario);
        prop_assert_eq!(scenario::file::read(&scenario::file::write(&scenario)).unwrap(), scenario);
    }

    #[test]
    fn a_damaged_link_opens_on_something_that_runs(text in damaged(Link { at: Some(5), ..scenario("colony-coin seed=4").into() }.fragment())) {
        let (mut live, _) = live::Live::open(&link::read(&text).link);
        live.seek(20);
        live.advance(0, &mut || false);
        let timeline = live.timeline();
        prop_assert_eq!(timeline.tick(), 20);
        let straight = run_to(&timeline.setup().scenario, 20).0.digest();
        prop_assert_eq!(timeline.simulation().digest().to_string(), straight.to_string());
    }

    #[test]
    fn a_damaged_file_or_lesson_is_read_or_refused_in_words(
        file in damaged(scenario::file::write(&scenario("colony-coin seed=4"))),
        lesson in damaged(course::TEMPLATE.into()),
    ) {
        prop_assert!(scenario::file::read(&file).err().is_none_or(|message| message.len() > 10));
        prop_assert!(Lesson::read(&lesson).err().is_none_or(|message| message.len() > 10));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn damaged_texts_and_touches_keep_the_promises_that_are_fuzzed(
        behaviours in damaged(include_str!("../../../../library/behaviours/boldness.behaviours").into()),
        world in damaged(include_str!("../../../../library/worlds/meadow.world").into()),
        class in damaged(include_str!("../../../cases/moodle-worksheet-br.csv").into()),
        touches in damaged(include_str!("../../../fuzz/samples/foraging.touches").into()),
    ) {
        for (target, text) in [("behaviours", behaviours), ("world", world), ("class", class), ("touches", touches)] {
            fuzz::run(target, text.as_bytes());
        }
    }
}
