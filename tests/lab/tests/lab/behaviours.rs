//! Behaviours in both worlds: what they may change, and what they must not.

use crate::common::*;
use scenario::{Scenario, Setup, TextName};

/// The same text for every species.
pub fn behaving(words: &str, text: &str) -> Scenario {
    with(scenario(words), "behaviours", text)
}

fn names(scenario: &Scenario, kind: &str) -> Vec<String> {
    let words = scenario.model.origin().repertoires[0].vocabulary.words(&[]);
    words.into_iter().filter(|it| it.kind == kind).map(|it| it.name).collect()
}

fn digest_at(scenario: &Scenario, tick: u32) -> String {
    let run = run_to(scenario, tick);
    assert_eq!(run.0.faults(), 0);
    run.0.digest().to_string()
}

const BUSY: [&str; 4] = [
    "foraging interruptions=3 ties=reshuffle",
    "foraging-scattered-flexible",
    "colony",
    "colony-coin seed=3",
];

#[test]
fn behaviours_that_only_watch_leave_the_digest_unchanged() {
    for words in BUSY {
        let reads =
            names(&scenario(words), "sense").into_iter().map(|name| format!("    seen += min({name}, 9)\n"));
        let text = format!(
            "var seen = random()\non birth: seen = parent.seen + normal(0, 1)\neach tick:\n    seen += chance(0.5)\n{}",
            reads.collect::<String>()
        );
        assert_eq!(digest_at(&behaving(words, &text), 600), digest_at(&scenario(words), 600), "{words}");
    }
}

#[test]
fn a_plan_whose_senses_and_actions_are_all_wrapped_gives_the_plain_digest() {
    // With no prefix, each wrapper hides the world's name.
    for (words, prefix) in BUSY.into_iter().flat_map(|words| [(words, ""), (words, "my_")]) {
        let plain = scenario(words);
        let senses =
            names(&plain, "sense").into_iter().map(|name| format!("sense {prefix}{name} = {name}\n"));
        let actions =
            names(&plain, "action").into_iter().map(|name| format!("action {prefix}{name}: do {name}\n"));
        let plan = first_plan(&plain)
            .replace("(s_", &format!("({prefix}s_"))
            .replace(" a_", &format!(" {prefix}a_"));
        let wrapped = with(behaving(words, &senses.chain(actions).collect::<String>()), "plan", &plan);
        assert_eq!(digest_at(&wrapped, 1500), digest_at(&plain, 1500), "{words} {prefix}");
    }
}

#[test]
fn a_wrapper_counts_only_what_succeeds() {
    let run = run(&behaving("foraging", "var bites = 0\naction a_eat:\n    do a_eat\n    bites += 1"));
    assert!(run.get("eat") > 100.0);
    assert_eq!(run.get("foragers.own.bites"), run.get("eat"));
}

#[test]
fn a_tick_allocates_nothing() {
    for words in ["foraging-q-learning", "foraging-reward"] {
        // By then each list that is used again has reached its length.
        let mut simulation = run_to(&scenario(words), 5000).0;
        assert_eq!(allocation_counter::measure(|| simulation.run_to(6000)).count_total, 0, "{words}");
    }
}

#[test]
fn a_fault_ends_one_turn_and_is_counted() {
    let text = "var q[2] = 0\nvar before = 0\nvar after = 0\neach tick:\n    before += 1\n    q[tick % 3] = 1\n    after += 1";
    let run = run_to(&behaving("foraging", text), 30);
    assert_eq!(
        ["foragers.own.before", "foragers.own.after", "foragers.faults"].map(|key| run.get(key)),
        [30.0, 20.0, 50.0]
    );
}

#[test]
fn a_fault_in_one_starting_value_spares_the_others() {
    let run = run_to(&behaving("foraging", "var bad = 0 / 0\nvar good = 5"), 1);
    assert_eq!(
        ["foragers.own.bad", "foragers.own.good", "foragers.faults"].map(|key| run.get(key)),
        [0.0, 5.0, 5.0]
    );
}

#[test]
fn endless_work_stops_at_the_budget_which_a_crowd_shares() {
    let rounds = |agents: u32| {
        let text = "var rounds = 0\neach tick:\n    for i in range(1e15): rounds += 1";
        let run = run_to(&behaving(&format!("foraging agents={agents}"), text), 1);
        assert_eq!(run.get("foragers.faults"), f64::from(agents));
        run.get("foragers.own.rounds")
    };
    assert!((10_000.0..100_000.0).contains(&rounds(1)) && rounds(320) == rounds(1));
    assert!((rounds(640) / rounds(1) - 0.5).abs() < 0.01);
}

#[test]
fn a_child_reads_its_parents_variables_and_a_founder_has_no_birth() {
    let text = "var line = random(1, 2)\nvar generation = 0\non birth:\n    line = parent.line\n    generation = parent.generation + 1";
    let scenario = behaving("colony", text);
    let values = |tick, key| run_to(&scenario, tick).0.each(&scenario.model.metric(key).unwrap().source);
    assert!(values(0, "ants.own.generation").iter().all(|&it| it == 0.0));
    assert!(values(600, "ants.own.generation").iter().any(|&it| it >= 2.0));
    let founders = values(0, "ants.own.line");
    assert!(values(600, "ants.own.line").iter().all(|line| founders.contains(line)));
}

#[test]
fn the_manuals_learning_rule_is_the_reports() {
    let manual = include_str!("../../../../docs/behaviours.md");
    let rule = manual.split("```").find(|block| block.contains("s_kin_deaths_seen")).unwrap();
    let text = format!(
        "{}var gap = 0\neach tick: gap = max(gap, abs(mating - s_mate_priority))",
        &rule["python".len()..]
    );
    let run = run_to(&behaving("colony", &text), 800);
    assert!((run.get("ants.own.mating") - 0.5).abs() > 0.05);
    assert!(run.get("ants.own.gap") < 1e-9 && run.get("spiders.own.gap") < 1e-9);
}

#[test]
fn every_recipe_runs_in_every_world_alone_and_with_the_others() {
    for model in sim::worlds().filter(|it| !it.about.species.is_empty()) {
        let recipes: Vec<String> =
            scenario::library::recipes(model, 0).into_iter().map(|(_, text)| text).collect();
        for text in recipes.iter().chain([&recipes.join("\n")]) {
            let scenario = with(Scenario::new(model), &TextName::Behaviours(0).key(model), text);
            assert_eq!(scenario.diagnostics(TextName::Behaviours(0)), [], "{text}");
            digest_at(&scenario, 300);
        }
    }
}

#[test]
fn a_plan_is_offered_a_definition_only_for_a_name_that_is_free() {
    let advice = |behaviours: &str| {
        let plan = drives("((hide (trigger ((fear))) a_explore))");
        let problem =
            with(behaving("foraging", behaviours), "plan", &plan).analyse_plan(0).diagnostics.remove(0);
        (problem.missing.is_some(), problem.hint.unwrap())
    };
    assert!(advice("").0);
    for (behaviours, hint) in [
        ("var fear = 0", "Add `sense s_fear = fear`"),
        ("def fear() = 1", "cannot call a `def`"),
        ("each tick:\n    pass\n    sense fear = true", "Mend that first"),
    ] {
        assert!(matches!(advice(behaviours), (false, said) if said.contains(hint)), "{behaviours}");
    }
}

#[test]
fn the_memory_of_all_the_creatures_is_limited_from_both_sides() {
    let with = |length| Setup::new(&behaving("foraging agents=10000", &format!("var q[{length}] = 0")));
    assert!(with(3200).is_ok());
    assert!(with(3201).unwrap_err().contains("3201 numbers each are 257 MB, over the limit of 256 MB"));
}

/// The manual's figures, and the shares that the presets state.
#[test]
fn the_foraging_presets_do_what_they_say() {
    let outcome = |words: &str| {
        let batch = trials(&[scenario(words)], 100);
        assert_eq!(batch.faulty_seeds(0).count(), 0);
        (mean(&batch.values(0, "explore")).round(), (20.0 * mean(&batch.values(0, "dead"))).round())
    };
    for (words, free_time, percent_dead) in [
        ("foraging", 2096.0, 0.0),
        ("foraging-own-latch", 2050.0, 0.0),
        ("foraging-own-latch foragers.own.width=0", 0.0, 0.0),
        ("foraging-urgency", 1156.0, 0.0),
        ("foraging-urgency foragers.own.margin=0.5", 2185.0, 0.0),
        ("foraging-reward", 1988.0, 0.0),
        ("foraging-reward foragers.own.leisure=0.2", 2463.0, 13.0),
        ("foraging-q-learning", 494.0, 0.0),
    ] {
        assert_eq!(outcome(words), (free_time, percent_dead), "{words}");
    }
    assert_eq!(outcome("foraging-urgency foragers.own.margin=0").1, 100.0);
    assert_eq!(outcome("foraging-q-learning foragers.own.rate=0").1, 100.0);
    let late = |name| outcome(&format!("{name} ticks=25000")).0 - outcome(&format!("{name} ticks=20000")).0;
    assert!((late("foraging-q-learning") / late("foraging") - 0.82).abs() < 0.01);
}

#[test]
fn selection_makes_the_colony_less_bold() {
    let batch = trials(&[scenario("colony-boldness")], 40);
    for (key, boldness) in [("ants.own.boldness", 0.05), ("spiders.own.boldness", 0.25)] {
        assert!((mean(&batch.values(0, key)) - boldness).abs() < 0.01, "{key}");
    }
    assert!(batch.trials_of(0).all(|trial| trial.ending().is_some_and(|it| it.key == "overrun")));
}
