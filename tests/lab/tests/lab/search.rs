//! Searches, on a world with a known best and against a grid.

use crate::common::*;
use crate::experiments::{sweep, text_of};
use experiment::Rounds;
use experiment::{Aim, Experiment};
use scenario::Scenario;
use scenario::link::{self, Link};
use serde_json::Value;

fn search(vary: &[&str], metric: &str, minimise: bool, require: &str, trials: u32) -> Experiment {
    Experiment {
        search: Some(Aim { metric: metric.into(), minimise, require: vec![require.into()], from: vec![] }),
        ..sweep(vary, trials)
    }
}

/// A noisy hill with its top at a = 3, b = 7, on a slanting ridge. `idle` has no effect.
fn hill() -> Scenario {
    Scenario::of_world(
        "ticks 0\nsetting a = 9 in 0..10\nsetting b = 1 in 0..10\nsetting idle = 0 in 0..4 whole\nvar luck = normal(0, 2)
metric height = 100 - (a - 3) ^ 2 - 4 * (a + b - 10) ^ 2 + luck\nmetric depth = -height\nmetric east = a",
    )
}

fn found(experiment: &Experiment, scenario: &Scenario) -> Value {
    done(experiment.prepare(scenario)).finding().unwrap().json
}

fn is_near(value: &Value, target: f64, margin: f64) -> bool {
    (value.as_f64().unwrap() - target).abs() <= margin
}

#[test]
fn it_finds_the_top_or_the_bottom_and_keeps_to_a_requirement() {
    let ranges = ["a=0..10", "b = 0 to 10", "idle=0..4"];
    for (metric, minimise, require, a) in [
        ("height", false, "", 3.0),
        ("depth", true, "", 3.0),
        ("height", false, "east ≥ 5,5 and east<9", 5.5),
    ] {
        for seed in 0..5 {
            let it = found(&search(&ranges, metric, minimise, require, 3000), &Scenario { seed, ..hill() });
            assert!(is_near(&it["best"]["a"], a, 0.3) && is_near(&it["best"]["b"], 10.0 - a, 0.4), "{it}");
            assert!(it["met"].as_object().unwrap().values().all(|is_met| is_met == true));
            assert!(
                it["trials"].as_u64().unwrap() <= 3000 && it["as_good"]["idle"] == serde_json::json!([0, 4])
            );
            assert!(
                is_near(&it["as_good"]["b"][0], 9.5 - a, 0.6)
                    && is_near(&it["as_good"]["b"][1], 10.5 - a, 0.6),
                "{it}"
            );
        }
    }
}

#[test]
fn the_winner_and_the_start_are_measured_on_seeds_of_their_own() {
    let experiment = search(&["a=0..10"], "height", false, "", 500);
    let (mut task, mut last_seed) = (experiment.prepare(&hill()).unwrap(), 0);
    loop {
        assert!(task.batch.first_seed > last_seed && !text_of(&task).contains("Both were measured"));
        last_seed = task.batch.first_seed + task.batch.trials - 1;
        complete(&mut task.batch);
        if !task.next_round().unwrap() {
            break;
        }
        assert!(text_of(&task).contains("Best so far"));
    }
    let it = task.finding().unwrap().json;
    let seeds = it["fresh_seeds"]["first"].as_u64().unwrap() as u32..=last_seed;
    for (settings, metrics) in [("best", "metrics"), ("start", "start_metrics")] {
        let scenario = with(hill(), "a", &it[settings]["a"].to_string());
        let heights: Vec<f64> =
            seeds.clone().map(|seed| run(&Scenario { seed, ..scenario.clone() }).get("height")).collect();
        assert_eq!(it[metrics]["height"], mean(&heights));
    }
    let link = Link { experiment: Some(experiment.write(&hill())), ..hill().into() };
    let link = link::read(&link.fragment()).whole().unwrap();
    assert_eq!(found(&Experiment::read(&link.experiment.unwrap()).unwrap(), &link.scenario), it);
}

#[test]
fn what_cannot_be_met_or_bettered_is_said() {
    let report =
        |vary, require| text_of(&done(search(&[vary], "east", false, require, 400).prepare(&hill())));
    assert!(report("a=0..5", "east>6").contains("No finalist met every requirement"));
    assert!(report("a=0..5", "").contains("The start did better, and lies outside the ranges."));
    assert!(report("idle=0..4", "").contains("Nothing that was tried beat the start"));
}

#[test]
fn a_bad_search_is_refused_before_it_starts() {
    for (vary, metric, require, trials, expected) in [
        (&["latch=0,50"][..], "explore", "", 999, "only the two ends"),
        (&["latch=0..50:5"], "explore", "", 999, "only the two ends"),
        (&["latch=5..5"], "explore", "", 999, "smaller number to a larger"),
        (&["latch=0..5", "Latch=0..9"], "explore", "", 999, "twice"),
        (&["latch=0..5"; 11], "explore", "", 9999, "limit of 10, not 11"),
        (&["latch=0..5"], "explor", "", 999, "no metric `explor`"),
        (&["latch=0..5"], "explore", "dead", 999, "no requirement"),
        (&["latch=0..5"], "explore", "eat>1,000", 999, "could mean"),
        (&["latch=0..5"], "explore", "", 399, "from 400 trials"),
        (&["latch=0..5"], "explore", "", 1_000_001, "not 1,000,001"),
    ] {
        let refusal =
            search(vary, metric, false, require, trials).prepare(&scenario("foraging")).err().unwrap();
        assert!(refusal.contains(expected), "{refusal}");
    }
    let crowded = search(&["sight=10..500"], "ants", false, "", 999).prepare(&scenario("colony-swarm"));
    assert!(crowded.err().unwrap().starts_with("At sight=500: "));
}

#[test]
fn it_comes_within_three_percent_of_a_grid_for_a_fifth_of_the_trials() {
    let start = scenario("foraging-scattered");
    let grid = sweep(&["latch=0..800:88.88", "trigger=20..400:42.22", "commitment=0..1:0.1111"], 30);
    let grid = done(grid.prepare(&start)).batch;
    assert_eq!(grid.progress().0, 30_000);
    let average = |condition, key| mean(&grid.values(condition, key));
    let safe = (0..1000).filter(|&it| average(it, "dead") == 0.0);
    let best = safe.max_by(|&a, &b| average(a, "explore").total_cmp(&average(b, "explore"))).unwrap();

    let ranges = ["latch=0..800", "trigger=20..400", "commitment=0..1"];
    let task =
        done(search(&ranges, "explore", false, "dead<=0", 3 * experiment::SEARCH_TRIALS).prepare(&start));
    assert!(task.progress().0 <= 6000);
    let rivals = vec![grid.conditions[best].clone(), task.batch.conditions[0].clone()];
    let mut fresh = experiment::Batch::new(rivals, 100_000, 1000, vec![]).unwrap();
    complete(&mut fresh);
    let [of_grid, of_search] = [0, 1].map(|it| mean(&fresh.values(it, "explore")));
    assert!(
        of_search >= 0.97 * of_grid && mean(&fresh.values(1, "dead")) == 0.0,
        "{of_search} against {of_grid}"
    );
}
