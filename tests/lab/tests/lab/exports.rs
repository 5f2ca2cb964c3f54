//! Captions and CSV say what really ran.

use crate::common::*;
use crate::live::{advance, set};
use live::{Pair, view};
use scenario::link::Link;

/// Up to its link.
fn caption(pair: &Pair, key: &str) -> String {
    let caption = view::caption(pair, &view::figure(pair, key).unwrap(), "");
    caption.split_once(" Made with").unwrap().0.into()
}

#[test]
fn a_caption_has_every_value_that_ran_and_no_plan_that_did_not() {
    let mut pair = opened("#latch=50&at=500");
    set(&mut pair.live, "plan", "((never parsed");
    set(&mut pair.live, "latch", "0");
    advance(&mut pair.live, 400);
    assert_eq!(
        caption(&pair, "satiation"),
        "Satiation in one trial on seed 1 (foraging, latch=50; after tick 500, latch=0)."
    );
    assert_eq!(view::scenario(&pair.live).latest_summary, "foraging, latch=0, a plan with errors");
    for plan in ["((a a_explore))", "((b a_do_nothing))"] {
        set(&mut pair.live, "plan", &drives(plan));
        advance(&mut pair.live, 100);
    }
    set(&mut pair.live, "gain", "3");
    assert!(
        caption(&pair, "population").ends_with("900, an edited plan; after tick 1000, another edited plan).")
    );
    let table = view::exported(&opened(&pair.moment().fragment().replace("at=1100", "at=600")), "population")
        .unwrap()
        .table;
    assert_eq!(column(&table, "latch")[500..=501], [50, 0]);
}

#[test]
fn a_caption_says_whose_plan_was_edited() {
    let edited = with(scenario("colony"), "plan.spiders", &drives("((r a_walk))"));
    let pair = opened(&Link { compare: Some(scenario("colony")), at: Some(9), ..edited.into() }.fragment());
    assert_eq!(
        caption(&pair, "priorities"),
        "Each priority at tick 9 in two trials on seed 1. A: colony. B: as A, but with an edited plan for the spiders."
    );
    assert_eq!(
        scenario("colony-coin").summary(),
        "colony, g=0, the colony-coin plan for the ants, the colony-coin plan for the spiders"
    );
}

#[test]
fn a_plots_csv_holds_the_selected_creature_and_each_bar() {
    let own = |name: &str, tick: u32, key: &str, id: u32| {
        let scenario = scenario(name);
        run_to(&scenario, tick).0.own(&scenario.model.metric(key).unwrap().source, id).unwrap()
    };
    let table = view::exported(&opened("#at=3000&select=2"), "satiation").unwrap().table;
    let row = &table.to_json()[500];
    assert_eq!((&row["tick"], &row["own_values_at_tick"]), (&2001.5.into(), &2000.into()));
    assert_eq!(row["food_level_forager_2"], own("foraging", 2000, "food_level", 2));
    assert!(row["food_level_min"].as_f64().unwrap() < row["food_level"].as_f64().unwrap());

    let bars = view::exported(&opened("#world=colony&at=150"), "priorities").unwrap().table.to_json();
    let id = bars[0]["creature"].as_u64().unwrap() as u32;
    assert_eq!(bars[0]["value"], own("colony", 150, "ant_mate_priority", id));
}

#[test]
fn a_rewound_plot_is_captioned_to_its_end_and_the_ethogram_stays_on_the_last_deaths() {
    let mut pair = opened("#decay=0.9&at=5000");
    let table = view::exported(&pair, view::ETHOGRAM).unwrap().table;
    assert!(!table.rows.is_empty() && column(&table, "interruptions_setting")[0] == 0);
    pair.seek(10);
    pair.advance(0, &mut || false);
    let caption = view::caption(&pair, &view::figure(&pair, "satiation").unwrap(), "");
    assert!(caption.contains("Every forager is dead") && caption.ends_with("&at=5000&end"), "{caption}");
}
