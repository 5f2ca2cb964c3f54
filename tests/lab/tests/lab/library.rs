//! Each figure that the library's presets and the manual state.

use crate::common::*;
use experiment::Batch;
use scenario::TextName;

fn outcome(words: &str, seeds: u32) -> Batch {
    let batch = trials(&[scenario(words)], seeds);
    assert_eq!(batch.faulty_seeds(0).count(), 0, "{words}");
    assert!(batch.trials_of(0).all(|trial| trial.ending().is_none_or(|it| it.key != "fault")), "{words}");
    batch
}

/// Each is stated to within `margin`.
fn assert_means(batch: &Batch, margin: f64, figures: &[(&str, f64)]) {
    for &(key, stated) in figures {
        let measured = mean(&batch.values(0, key));
        assert!((measured - stated).abs() <= margin, "{key} is {measured}, not {stated}");
    }
}

#[test]
fn predators_and_prey_persist_in_the_meadow() {
    let batch = outcome("meadow", 100);
    let lasts = |trial: &experiment::Trial| trial.ticks() == 20_000 && trial.last("foxes") > Some(0.0);
    assert_eq!(batch.trials_of(0).filter(lasts).count(), 97);
    let first = |key| mean(&batch.values(0, key)[..20]).round();
    assert_eq!(["rabbits", "foxes", "caught"].map(first), [80.0, 8.0, 655.0]);
    assert_means(&outcome("meadow foxes=0", 20), 0.5, &[("rabbits", 141.0)]);
}

#[test]
fn the_flexible_outbreed_the_strict_only_when_interrupted() {
    assert_means(&outcome("meadow-teams", 20), 0.5, &[("flexible", 125.0), ("strict", 13.0)]);
    assert_means(&outcome("meadow-teams jostling=0", 20), 0.5, &[("flexible", 68.0), ("strict", 69.0)]);
}

#[test]
fn latches_widen_and_fear_costs_more_than_it_saves() {
    assert_means(&outcome("meadow-evolving ticks=0", 20), 0.5, &[("rabbits.own.width", 10.0)]);
    let evolved = outcome("meadow-evolving", 20);
    assert_means(&evolved, 0.5, &[("rabbits.own.width", 35.0)]);
    assert_eq!(evolved.values(0, "rabbits.own.width").len(), 16);
    assert_means(&outcome("meadow-fear", 20), 0.5, &[("caught", 354.0), ("rabbits", 60.0)]);
}

#[test]
fn the_wiring_decides_where_a_cart_spends_its_time() {
    for (words, share) in [
        ("vehicles", 0.14),
        ("vehicles-fear", 0.0),
        ("vehicles-aggression", 1.0),
        ("vehicles-love", 1.0),
        ("vehicles-evolving", 0.68),
        ("vehicles-evolving selection=0", 0.29),
    ] {
        assert_means(&outcome(words, 20), 0.01, &[("lit", share)]);
    }
    let travel = |words| {
        let [before, after] =
            [2999, 3000].map(|tick| run_to(&scenario(words), tick).0.creatures().collect::<Vec<_>>());
        mean(
            &before
                .iter()
                .zip(after)
                .map(|(before, after)| (after.at - before.at).length())
                .collect::<Vec<_>>(),
        )
    };
    assert!(travel("vehicles-love") < 0.05 && travel("vehicles-aggression") > 2.0);
}

#[test]
fn trails_bring_food_home_until_they_fade_too_fast() {
    for (words, loads) in [("trails", 1417.0), ("trails-wall", 1272.0), ("trails fading=0.2", 56.0)] {
        assert_means(&outcome(words, 20), 0.5, &[("fetched", loads)]);
    }
}

#[test]
fn a_flock_needs_its_birds_to_align() {
    assert_means(&outcome("flock ticks=0", 20), 0.005, &[("order", 0.05)]);
    assert_means(&outcome("flock", 20), 0.005, &[("order", 0.8)]);
    assert_means(&outcome("flock-murmuration", 2), 0.05, &[("order", 0.9)]);
    let unaligned = rewritten(scenario("flock"), "((align (trigger ((s_agreement 0.99 <))) a_align))", "");
    assert_means(&trials(&[unaligned], 20), 0.005, &[("order", 0.06)]);
    let text = &scenario("flock").texts[&TextName::World];
    assert!(
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).count() <= 42
    );
}

#[test]
fn the_arena_is_fair_and_rewards_a_better_plan() {
    let leads = outcome("arena", 100).values(0, "lead");
    let error = (mean(&leads.iter().map(|it| it * it).collect::<Vec<_>>()) / 100.0).sqrt();
    assert!(mean(&leads).abs() < 2.0 * error);
    assert_means(&outcome("arena-wary", 100), 0.5, &[("lead", -7.0)]);
    for action in ["a_do_nothing", "a_breed"] {
        let batch =
            trials(&[with(scenario("arena"), "plan.reds", &drives(&format!("((only {action}))")))], 100);
        assert!(
            batch
                .trials_of(0)
                .all(|trial| trial.last("reds") == Some(0.0) && trial.last("blues") > Some(0.0))
        );
    }
}
