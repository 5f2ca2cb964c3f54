//! A beside B.

use crate::common::*;
use crate::live::{digest, set};
use live::{Halt, Pair, view};
use proptest::prelude::*;
use scenario::link;

const STRICT_AND_FLEXIBLE: &str = "#interruptions=3&commitment=0&compare.commitment=1&at=5000";

fn advance(pair: &mut Pair, ticks: u32) -> Option<Halt> {
    pair.advance(0, &mut || false);
    pair.advance(ticks, &mut || false)
}

fn straight(words: &str, tick: u32) -> String {
    run_to(&scenario(words), tick).0.digest().to_string()
}

#[test]
fn a_pinned_run_keeps_step_on_the_same_seed() {
    let mut pair = opened("#");
    pair.pin();
    set(&mut pair.live, "latch", "10");
    set(&mut pair.live, "seed", "7");
    advance(&mut pair, 1000);
    pair.seek(600);
    advance(&mut pair, 0);
    assert_eq!(digest(pair.pinned().unwrap()), straight("foraging seed=7", 600));
    assert_eq!(view::differences(&pair), ["`latch`: 100 in A, 10 in B"]);
}

#[test]
fn every_panel_and_export_shows_both_sides() {
    let pair = opened(STRICT_AND_FLEXIBLE);
    let free = ["foraging-interrupted", "foraging-flexible"].map(|name| run(&scenario(name)).get("explore"));
    let budget = view::budget(&pair);
    let slice = budget.slices.iter().find(|slice| slice.label == "free time").unwrap();
    let texts: Vec<&str> = slice.shares.iter().flatten().map(|share| share.text.as_str()).collect();
    assert_eq!((texts, slice.difference.as_deref()), (vec!["0%", "26%"], Some("+26")));
    let gutter: Vec<f64> = view::usage(&pair, 0)[3].iter().flatten().map(|usage| usage.fired.value).collect();
    assert_eq!(gutter, shares(&pair, "free time"));
    assert!((gutter[1] - free[1] / 5000.0).abs() < 1e-12);
    let measures = &view::measures(&pair).to_json()[0];
    assert_eq!([measures["A"].as_f64().unwrap(), measures["B"].as_f64().unwrap()], free);

    let ethogram = view::exported(&pair, view::ETHOGRAM).unwrap();
    assert_eq!([&ethogram.y.names[7].1, &ethogram.y.names[0].1], ["A: Forager 1", "B: Forager 4"]);
    assert!(["A", "B"].iter().all(|&side| column(&ethogram.table, "side").contains(&side.into())));

    let satiation = view::exported(&pair, "satiation").unwrap();
    let alone = view::exported(&opened("#interruptions=3&at=5000"), "satiation").unwrap().table;
    assert_eq!(column(&satiation.table, "groom_level_A"), column(&alone, "groom_level"));
    let last = satiation.table.to_json().as_array().unwrap().last().unwrap().clone();
    let [a, b, difference] =
        ["A", "B", "difference"].map(|it| last[format!("groom_level_{it}")].as_f64().unwrap());
    assert_eq!((difference, &last["commitment_A"], &last["commitment_B"]), (b - a, &1.into(), &0.into()));
    assert!(view::caption(&pair, &satiation, "").starts_with(
        "Satiation in two trials on seed 1. A: foraging, interruptions=3. B: as A, but with commitment=0. Made with"
    ));
}

#[test]
fn either_side_can_be_inspected() {
    let mut pair = opened(STRICT_AND_FLEXIBLE);
    for (is_in_a, alone) in [(true, "#interruptions=3"), (false, "#interruptions=3&commitment=0")] {
        pair.select(Some(2), is_in_a);
        advance(&mut pair, 0);
        let alone = opened(&format!("{alone}&at=5000&select=2"));
        let [ours, theirs] = [&pair, &alone].map(|it| view::inspection(it.inspected()).unwrap());
        assert_eq!((ours.is_in_a, ours.why.summary, ours.at), (is_in_a, theirs.why.summary, theirs.at));
        assert_eq!(ours.name, if is_in_a { "A: Forager 2" } else { "B: Forager 2" });
    }
}

#[test]
fn an_ending_names_its_side_and_the_other_runs_on() {
    let mut pair = opened("#world=colony-coin&ticks=2000&at=0");
    pair.pin();
    let plan = first_plan(&scenario("colony"));
    set(&mut pair.live, "plan", &plan);
    assert!(matches!(advance(&mut pair, 5000), Some(Halt::Trial(_))));
    assert_eq!(
        view::outcome(&pair, pair.tick()).unwrap(),
        "A ended at tick 640. The ants died out: fewer than 2 are left."
    );

    let swapped =
        link::Link { compare: Some(pair.live.latest()), ..scenario("colony-coin ticks=2000").into() };
    let mut pair = opened(&swapped.fragment());
    assert!(matches!(advance(&mut pair, 5000), Some(Halt::Trial(_))));
    assert!(view::outcome(&pair, pair.tick()).unwrap().starts_with("B ended at tick 640."));
    assert_eq!((pair.tick(), digest(pair.pinned().unwrap())), (2000, straight("colony-fixed", 2000)));
    let reopened = opened(&pair.moment().fragment());
    assert_eq!(
        (reopened.tick(), view::outcome(&reopened, reopened.tick())),
        (2000, view::outcome(&pair, pair.tick()))
    );
    pair.seek(100);
    advance(&mut pair, 0);
    assert_eq!((pair.tick(), pair.frontier(), view::outcome(&pair, pair.tick())), (100, 2000, None));
}

#[test]
fn a_link_holds_both_sides_and_is_of_version_2_only_then() {
    let a = with(scenario("colony g=0"), "plan.spiders", &drives("((r a_walk))"));
    let both = link::Link { compare: Some(a), ..scenario("colony ants.mate.priority=0.9").into() };
    assert_eq!(link::read(&both.fragment()).whole().unwrap(), both);
    assert!(
        both.fragment().starts_with("#v=2&")
            && link::Link { compare: None, ..both }.fragment().starts_with("#v=1&")
    );
    assert_eq!(link::read("#compare=1&latch=5").link.fragment(), "#v=2&world=foraging&latch=5&compare=1&end");
    for (text, fault) in [
        ("#compare.seed=2", "share their seed"),
        ("#compare.lacth=2", "Did you mean"),
        ("#world=colony&compare.ants=0&compare.spiders=0", "Side A"),
    ] {
        assert!(link::read(text).whole().unwrap_err().contains(fault), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn whatever_is_done_to_b_a_is_its_own_run_counted_over_the_same_ticks(
        deeds in prop::collection::vec((0..5u8, 1..400u32), 1..12),
    ) {
        let mut pair = opened("#latch=20&compare.latch=100");
        for (deed, number) in deeds {
            match deed {
                0 | 1 => drop(advance(&mut pair, number)),
                2 => pair.seek(number),
                3 => drop(set(&mut pair.live, "latch", &number.to_string())),
                _ => pair.select(Some(number % 5 + 1), number % 2 == 0),
            }
            look_at_everything(&pair);
        }
        advance(&mut pair, 900);
        prop_assert!(!pair.is_behind());
        prop_assert_eq!(digest(pair.pinned().unwrap()), straight("foraging", pair.tick()));
        let since = view::budget(&pair).since;
        let eaten = |tick| run_to(&scenario("foraging"), tick).get("eat");
        let expected = (eaten(pair.tick()) - eaten(since)) / f64::from(pair.tick() - since);
        prop_assert!((shares(&pair, "eat").first().unwrap_or(&0.0) - expected).abs() < 1e-12);
    }
}

#[test]
fn a_reset_starts_a_afresh_and_the_sides_share_their_trial_length() {
    let mut pair = opened("#latch=50&compare.latch=100&ticks=1000&at=9000");
    pair.reset();
    set(&mut pair.live, "ticks", "30");
    advance(&mut pair, 100);
    assert_eq!(view::exported(&pair, "population").unwrap().table.rows.len(), 31);
    assert_eq!(view::differences(&pair), ["`latch`: 100 in A, 50 in B"]);
    assert!(!pair.moment().fragment().contains("compare.ticks"));
}

#[test]
fn the_differences_give_the_values_in_force_and_any_edit_on_the_way() {
    let mut pair = opened("#compare.food.decay=0.2&at=400");
    assert_eq!(view::differences(&pair), ["`food.decay`: 0.2 in A, 0.1 in B"]);
    assert_eq!(column(&view::exported(&pair, "population").unwrap().table, "food.decay_B")[0], 0.1);
    set(&mut pair.live, "food.decay", "0.2");
    assert!(view::differences(&pair)[0].starts_with("B was edited after tick 400"));
}
