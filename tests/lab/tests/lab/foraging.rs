use crate::common::*;
use experiment::Experiment;

#[test]
fn totals_match_the_papers_tables() {
    let experiment = Experiment { reproduce: Some("foraging".into()), trials: 100, ..Experiment::default() };
    let table = done(experiment.prepare(&scenario("foraging"))).table(&Default::default()).to_json();
    let rows = table.as_array().unwrap();
    assert_eq!(rows.len(), 32);
    for (layout, allowed) in [("controlled", 0.02), ("scattered", 0.06)] {
        let error = |row: &serde_json::Value| {
            (row["total_mean"].as_f64().unwrap() / row["total_paper"].as_f64().unwrap() - 1.0).abs()
        };
        let errors: Vec<f64> = rows.iter().filter(|row| row["layout"] == layout).map(error).collect();
        assert!(mean(&errors) <= allowed, "{layout}: {}", mean(&errors));
    }
}

#[test]
fn the_published_plans_run_like_the_default() {
    let Some(folder) = std::env::var_os("POSH_CORPUS") else {
        return eprintln!("skipped: POSH_CORPUS is not set");
    };
    for file in ["figure-1.lap", "fc--grooming.lap"] {
        let text = std::fs::read_to_string(std::path::Path::new(&folder).join(file)).unwrap();
        for words in
            ["foraging", "foraging-flexible seed=2", "foraging-scattered seed=3", "foraging-reshuffle"]
        {
            assert_eq!(with(scenario(words), "plan", &text).analyse_plan(0).diagnostics, []);
            let published = with(scenario(words), "plan", &text);
            assert_eq!(run(&published).0.digest().to_string(), run(&scenario(words)).0.digest().to_string());
        }
    }
}

#[test]
fn every_presets_plan_is_tidy_and_draws_no_warning() {
    for (_, preset) in scenario::presets() {
        let scenario = scenario(&preset.name);
        for (&name, text) in scenario.texts.iter().filter(|(name, _)| name.is_plan()) {
            assert_eq!(scenario.diagnostics(name), [], "{}", preset.name);
            assert_eq!(posh::format(text).unwrap(), **text);
        }
    }
}

#[test]
fn hunger_cannot_be_switched_off_and_nobody_eats_at_a_distance() {
    let greedy = with(
        scenario("foraging"),
        "plan",
        &drives("((p (trigger ((s_has_food 0))) a_pick_food)) ((e a_eat))"),
    );
    assert_eq!(run_to(&greedy, 1990).get("dead"), 0.0);
    let end = run(&greedy);
    assert_eq!((end.get("dead"), end.get("eat"), end.get("picks")), (5.0, 0.0, 1.0));
    assert_eq!(end.0.metric(&greedy.model.metric("food_level").unwrap().source), None);
}

#[test]
fn an_override_changes_one_need() {
    let shared = run(&scenario("foraging latch=40"));
    assert_eq!(
        run(&scenario("foraging food.latch=40 drink.latch=40 groom.latch=40")).0.digest().to_string(),
        shared.0.digest().to_string()
    );
    let end = run_to(&scenario("foraging groom.decay=0 groom.trigger=50"), 1000);
    assert_eq!((end.get("groom"), end.get("groom_level")), (0.0, 50.0));
}

#[test]
fn the_only_source_is_never_barred() {
    assert_eq!(run(&scenario("foraging-scattered sources=1 interruptions=3 bite=0")).get("dead"), 0.0);
}

#[test]
fn senses_measure_the_shortest_way_round_and_disturb_nothing() {
    let holds = |test: &str| {
        run_to(
            &with(
                scenario("foraging agents=1"),
                "plan",
                &drives(&format!("((d (trigger ({test})) a_explore))")),
            ),
            1,
        )
        .get("explore")
            == 1.0
    };
    assert!(holds(
        "(s_food_distance 150) (s_groom_distance 1e300 >) s_food_is_lowest s_groom_is_lowest s_is_dead s_is_alive"
    ));
    assert!(!holds("s_one_step") && !holds("s_has_food") && !holds("(s_food_level 200 >=)"));
    let curious = rewritten(
        scenario("foraging"),
        "((explore a_explore))",
        "((explore (trigger ((s_chance 1 <) (s_food_distance 0 >=) (s_chance 0 >=))) a_explore))",
    );
    assert_eq!(run(&curious).0.digest().to_string(), run(&scenario("foraging")).0.digest().to_string());
}

#[test]
fn the_advisor_works_the_papers_equations() {
    let base = scenario("foraging");
    let advice = (base.model.about.advice.unwrap())(&base.settings);
    let working = advice.steps.iter().map(|step| step.working.as_str()).collect::<String>();
    assert!(
        working.contains("= 10.6") && working.contains("= 31.2") && working.contains("from 26.5"),
        "{working}"
    );
    for check in advice.steps.into_iter().filter_map(|step| step.check) {
        assert!(
            Experiment { vary: vec![check.vary], trials: 1, ..Experiment::default() }.prepare(&base).is_ok()
        );
    }
}

/// Behaviours take the long way through a plan, with no glance at the flags.
#[test]
fn a_glance_at_the_flags_changes_no_decision() {
    let model = scenario("foraging").model;
    let mut runner = proptest::test_runner::TestRunner::new(seeded(150));
    let outcome = runner.run(&(crate::properties::any_plan(&model), proptest::bool::ANY), |(plan, keeps)| {
        let base = scenario(if keeps { "foraging-scattered latch=5" } else { "foraging-reshuffle latch=5" });
        let plain = with(base, "plan", &plan);
        let thinking = with(plain.clone(), "behaviours", "var turns = 0\neach tick: turns += 1");
        proptest::prop_assert_eq!(
            run_to(&plain, 300).0.digest().to_string(),
            run_to(&thinking, 300).0.digest().to_string()
        );
        Ok(())
    });
    outcome.unwrap();
}
