use crate::common::*;
use scenario::Setup;

#[test]
fn one_set_of_constants_gives_all_three_experiments() {
    let batch = trials(&["colony-coin", "colony-fixed", "colony"].map(scenario), 40);
    let endings = |condition, key| {
        batch.trials_of(condition).filter(|it| it.ending().map_or("none", |it| &it.key) == key).count()
    };
    let middle = |condition, key| median(batch.values(condition, key));
    assert!(endings(0, "ants_died_out") >= 38);
    assert!((550.0..=950.0).contains(&middle(0, "ticks")));
    assert!(endings(1, "ants_died_out") >= 36);
    assert!(middle(1, "ticks") >= 5.0 * middle(0, "ticks"));
    assert!(endings(2, "none") >= 36);
    assert!(middle(2, "ant_mate_priority") >= middle(2, "ant_destroy_priority") + 0.3);
    assert!(middle(2, "spider_destroy_priority") < 0.45);
}

#[test]
fn without_fighting_trips_in_the_ants_plan_nobody_fights() {
    let end = run(&rewritten(scenario("colony"), "a_seek_fight", "a_seek_mate"));
    assert_eq!((end.get("fights"), end.get("ant_fight_trips"), end.ending()), (0.0, 0.0, "overrun"));
    assert!(end.get("spider_fight_trips") > 0.0);
}

#[test]
fn breeding_without_bound_ends_at_a_limit() {
    let breeder =
        drives("((m (trigger (s_can_mate)) a_mate)) ((w (trigger (s_has_trip)) a_walk)) ((c a_seek_mate))");
    let end = run(&with(scenario("colony cooldown=0"), "plan", &breeder));
    assert_eq!(end.ending(), "overrun");
    assert_eq!(end.get("ants") + end.get("spiders"), 160.0 + end.get("births"));
    assert_eq!(
        run(&with(scenario("colony cooldown=0 ants=1000 spiders=1000 sight=400"), "plan", &breeder)).ending(),
        "crowding_limit"
    );
}

#[test]
fn limits_hold_from_both_sides() {
    let refusal = |words| Setup::new(&scenario(words)).err().unwrap_or_default();
    assert_eq!(refusal("colony ants=2236 spiders=0 sight=600"), "");
    assert!(refusal("colony ants=2237 spiders=0 sight=600").contains("crowding limit"));
    assert!(refusal("colony ants=2237 spiders=0 sight=600").contains("at most 223 creatures"));
    assert!(refusal("colony ants=1200 spiders=1200 sight=600").contains("to 31 or less"));
    assert_eq!(scenario("colony ants=1200 spiders=1200 sight=31").capacity(), Ok(24_000));
    assert!(refusal("colony-swarm reach=300").contains("`reach`"));
    assert_eq!(refusal("colony ants=25000 spiders=25000 sight=1 reach=1"), "");
    assert!(refusal("colony ants=25001 spiders=25000 sight=1 reach=1").contains("50,000"));
    assert!(refusal("colony ants=0 spiders=0").contains("needs a creature"));
    let wide = drives(&"((d (trigger (s_has_trip)) a_walk)) ".repeat(600));
    assert!(Setup::new(&with(scenario("colony"), "plan", &wide)).is_ok());
    assert!(Setup::new(&with(scenario("colony-swarm"), "plan", &wide)).unwrap_err().contains("50 million"));
    let crowd = |tests: usize, rounds: usize| {
        let plan = drives(&format!("((d (trigger ({})) a_walk))", "(s_has_trip) ".repeat(tests)));
        let busy = format!("var n = 0\neach tick:\n    for i in range({rounds}): n += i");
        let crowd = with(scenario("colony ants=25000 spiders=25000 sight=1 reach=1"), "plan", &plan);
        Setup::new(&with(crowd, "behaviours", &busy)).err().unwrap_or_default()
    };
    assert_eq!([crowd(900, 1), crowd(350, 1000)], ["", ""]);
    assert!(crowd(370, 1000).contains("tests and 640 steps of behaviours each"), "{}", crowd(370, 1000));
}

#[test]
fn a_species_with_no_founders_ends_nothing() {
    let end = run_to(&scenario("colony spiders=0 cooldown=100000"), 500);
    assert_eq!((end.0.tick(), end.ending()), (500, "none"));
    assert_eq!(run(&scenario("colony spiders=1")).0.tick(), 0);
}

#[test]
fn a_spider_takes_as_many_ants_as_its_strength() {
    let brawler = drives(
        "((f (trigger (s_can_fight)) a_fight)) ((h (trigger ((s_has_trip 0))) a_seek_fight)) ((r a_do_nothing))",
    );
    let end =
        run(&with(scenario("colony ants=50 spiders=2 reach=900 strength=3 ticks=50"), "plan", &brawler));
    assert_eq!((end.ending(), end.get("ants"), end.get("spiders")), ("spiders_died_out", 46.0, 0.0));
}

#[test]
fn chasing_and_fleeing_use_the_places_at_the_ticks_start() {
    let base = with(
        scenario("colony ants=2 spiders=2 sight=900 speed=0.5"),
        "plan.spiders",
        &drives("((r a_do_nothing))"),
    );
    let gap = |action: &str, tick| {
        let creatures: Vec<_> =
            run_to(&with(base.clone(), "plan.ants", &drives(&format!("((d {action}))"))), tick)
                .0
                .creatures()
                .collect();
        creatures[2..].iter().map(|spider| (spider.at - creatures[0].at).length()).fold(f64::MAX, f64::min)
    };
    assert!((gap("a_chase", 0) - gap("a_chase", 1) - 1.0).abs() < 1e-9);
    assert!((gap("a_flee", 1) - gap("a_flee", 0) - 1.0).abs() < 1e-9);
}
