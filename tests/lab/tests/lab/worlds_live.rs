//! A world's text in a user's hands: edits, touches, links, comparisons and challenges.

use crate::common::*;
use crate::live::{advance, digest, live, seek, set};
use live::{Live, Pair, view};
use proptest::prelude::*;
use proptest::sample::select;
use scenario::link::{self, Link};
use scenario::{Change, Key, Scenario, TextName, touches};

fn rules(live: &Live) -> String {
    live.latest().texts[&TextName::World].to_string()
}

/// Says whether it took a restart.
fn edit(live: &mut Live, from: &str, to: &str) -> bool {
    assert!(rules(live).contains(from), "the world lacks {from}");
    live.propose(Change::Text(TextName::World, rules(live).replace(from, to).into())).unwrap();
    live.commit() == Some(Key::Text(TextName::World))
}

fn plan_of(live: &Live, species: &str) -> String {
    text_in(&live.latest(), &format!("plan.{species}"))
}

#[test]
fn variables_keep_their_values_through_an_edit_and_new_ones_are_worked_out() {
    let mut live = live("new-world");
    advance(&mut live, 100);
    assert!(!edit(&mut live, "    var energy", "    var born = tick - age\n    var energy"));
    advance(&mut live, 1);
    assert_eq!(
        measured(&live, "rabbits.energy"),
        Some(run_to(&scenario("new-world"), 101).get("rabbits.energy"))
    );
    assert!(measured(&live, "rabbits.born") > Some(0.0));
    assert_eq!(digest(&reopened(&live.moment())), digest(&live));
}

#[test]
fn a_comment_or_a_colour_keeps_the_future_and_another_kind_restarts() {
    let mut live = live("new-world");
    advance(&mut live, 100);
    seek(&mut live, 40);
    assert!(!edit(&mut live, "look rabbit violet", "# Grey suits them.\n    look rabbit grey"));
    assert_eq!((live.timeline().frontier(), live.timeline().edit_ticks().count()), (100, 0));
    assert!(edit(&mut live, "plot ", "thing rocks:\n    start 1\nplot "));
    assert_eq!((live.timeline().tick(), measured(&live, "rocks")), (0, Some(1.0)));
}

#[test]
fn the_three_texts_take_over_together() {
    let mut live = live("new-world");
    advance(&mut live, 10);
    edit(&mut live, "a_wander \"wander\" grey:", "a_roam:\n        turn(1)");
    assert_eq!(view::scenario(&live).broken, ["plan.rabbits"]);
    advance(&mut live, 10);
    let plain = |tick| run_to(&scenario("new-world"), tick).0.digest().to_string();
    assert_eq!([digest(&live), digest(&reopened(&live.moment()))], [plain(20), plain(20)]);
    assert_eq!(reopened(&live.moment()).latest(), live.latest());
    let plan = plan_of(&live, "rabbits").replace("a_wander", "a_roam");
    set(&mut live, "plan", &plan);
    advance(&mut live, 10);
    assert_ne!(digest(&live), plain(30));
    assert_eq!(digest(&reopened(&live.moment())), digest(&live));
}

#[test]
fn a_broken_world_loses_nothing_in_a_link_or_a_file() {
    let mut live = live("meadow-teams regrowth=0.002");
    let sound = live.latest();
    edit(&mut live, "species rabbits:", "specis rabbits:");
    let through_file = scenario::file::read(&scenario::file::write(&live.latest())).unwrap();
    for mut other in
        [reopened(&live.latest().into()), reopened(&through_file.into()), reopened(&live.moment())]
    {
        assert_eq!(view::scenario(&other).broken, ["rules"]);
        assert_eq!(digest(&other), digest(&live));
        edit(&mut other, "specis", "species");
        assert_eq!(other.latest(), sound);
    }
}

#[test]
fn a_species_keeps_its_plan_when_renamed_moved_or_split() {
    let mut live = live("meadow-fear");
    let [rabbits, foxes] = ["rabbits", "foxes"].map(|species| plan_of(&live, species));
    edit(&mut live, "thing ponds:", "species owls:\n    start 1\nthing ponds:");
    edit(&mut live, "rabbits", "hares");
    assert_eq!(["owls", "hares", "foxes"].map(|it| plan_of(&live, it)), [sim::STARTER, &rabbits, &foxes]);
    edit(&mut live, "# teams", "teams");
    assert_eq!(["strict", "flexible", "foxes"].map(|it| plan_of(&live, it)), [&*rabbits, &rabbits, &foxes]);
    assert_eq!(reopened(&live.latest().into()).latest(), live.latest());
}

#[test]
fn a_fault_points_at_its_line_and_the_mended_run_goes_on() {
    let mut live = live("new-world");
    edit(&mut live, "forward(2)", "forward(2 if tick < 30 else inf)");
    advance(&mut live, 100);
    let fault = view::world_lines(&live).fault.unwrap();
    assert_eq!(
        rules(&live).lines().nth(fault.span.start.line as usize - 1).unwrap().trim(),
        "forward(2 if tick < 30 else inf)"
    );
    assert_eq!(live.timeline().tick(), 30);
    edit(&mut live, "else inf", "else 2");
    advance(&mut live, 0);
    advance(&mut live, 21);
    assert_eq!(digest(&live), run_to(&scenario("new-world"), 50).0.digest().to_string());
}

#[test]
fn every_kind_can_be_touched_and_a_field_painted() {
    let mut live = live("meadow");
    let touch = |live: &mut Live, words: &str| {
        live.touch(touches::read(live.timeline().model(), words).unwrap()).unwrap()
    };
    touch(&mut live, "remove pond 5");
    advance(&mut live, 20);
    for words in [
        "add fox at 9 9",
        "move warren 2 to 300 300",
        "set rabbit 11 water to 1",
        "paint grass at 300 300 to 0",
    ] {
        touch(&mut live, words);
    }
    assert_eq!(live.timeline().simulation().fields()[0].iter().filter(|&&it| it == 0.0).count(), 4);
    assert_eq!([measured(&live, "ponds"), measured(&live, "foxes")], [Some(4.0), Some(5.0)]);
    advance(&mut live, 15);
    assert!(live.timeline().simulation().creature(11).is_none());
    assert_eq!(digest(&reopened(&live.moment())), digest(&live));
    // The ponds' number among the kinds changes, and the arrangement follows it.
    edit(&mut live, "thing ponds:", "thing rocks:\n    start 5\nthing ponds:");
    assert_eq!([measured(&live, "rocks"), measured(&live, "ponds")], [Some(5.0), Some(4.0)]);
}

#[test]
fn two_texts_of_one_shape_can_be_compared() {
    let mut pair = Pair::from(live("new-world"));
    pair.pin();
    edit(&mut pair.live, "energy - 0.3", "energy - 30");
    pair.seek(50);
    pair.advance(0, &mut || false);
    let again = opened(&pair.moment().fragment());
    look_at_everything(&again);
    assert_eq!(
        [measured(again.pinned().unwrap(), "rabbits"), measured(&again.live, "rabbits")],
        [Some(30.0), Some(0.0)]
    );
    edit(&mut pair.live, "cells 30", "cells 20");
    assert!(pair.pinned().is_none());
    pair.advance(5, &mut || false);
    look_at_everything(&pair);
}

#[test]
fn a_challenge_keeps_its_own_world() {
    let lesson = |may_change: &str| {
        format!(
            "+++\ntitle = 'Feed them'\n[scenario]\nworld = 'new-world'\nticks = 300\nplan = '{}'\n[challenge]\nmay_change = ['{may_change}']
[[challenge.goals]]\ntext = 'They live.'\nmetric = 'rabbits'\nat_least = 20\n+++\nGo.",
            drives("((rest a_do_nothing))")
        )
    };
    let start = course::Lesson::read(&lesson("plan")).unwrap().scenario;
    let cheat = with(
        start.clone(),
        "rules",
        &start.texts[&TextName::World]
            .replace("die", "pass")
            .replace("species", "species mice:\n    start 1\nspecies"),
    );
    let honest = with(cheat.clone(), "plan.rabbits", &first_plan(&scenario("new-world")));
    let list = [cheat, honest].map(|it| Link::from(it).fragment()).join("\n");
    assert_eq!(column(&marked(&lesson("plan"), &list, 1).table(), "score"), [0, 100]);
    assert!(
        course::Lesson::read(&lesson("rules")).unwrap_err().contains("`rules` cannot be left to the student")
    );
}

#[test]
fn every_view_copes_with_a_world_that_has_next_to_nothing() {
    for text in [
        "",
        "thing a:\n    start 2",
        "species é:\n    start 0",
        "field f:\n    cells 1",
        "var n = 1 / 0",
        "species a:\n    start 3\n    each tick: die",
    ] {
        let scenario = Scenario::of_world(text);
        assert_eq!(scenario::file::read(&scenario::file::write(&scenario)).unwrap(), scenario);
        let link =
            Link { at: Some(3), select: Some(1), compare: Some(scenario.clone()), ..scenario.clone().into() };
        look_at_everything(&opened(&link.fragment()));
        assert_eq!(trials(&[with(scenario, "ticks", "3")], 2).trials_of(0).count(), 2);
    }
}

#[test]
fn a_worlds_words_stay_text() {
    let text = "world \"<b>&\"\nmetric m \"=1+1<script>\" = 1\nplot \"</svg>\": m";
    let pair = opened(&Link { at: Some(3), ..Scenario::of_world(text).into() }.fragment());
    let figure = view::exported(&pair, "plot.1").unwrap();
    let svg = report::svg(&figure);
    assert!(!svg.contains("<script") && svg.matches("</svg>").count() == 1);
    assert!(figure.table.to_csv().split([',', '\n']).all(|cell| !cell.starts_with('=')));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn watching_rewinding_and_editing_never_change_a_run(
        preset in select(&["meadow-teams", "vehicles-evolving", "trails-wall", "flock", "arena", "new-world"][..]),
        steps in prop::collection::vec((0..5, 0..60u32), 1..10),
    ) {
        let mut live = live(preset);
        for (number, (what, amount)) in steps.into_iter().enumerate() {
            match what {
                0 => seek(&mut live, amount),
                1 => live.select(Some(amount + 80 * u32::from(preset == "arena"))),
                2 => drop(edit(&mut live, "\nticks ", &format!("\nvar extra{number} = random()\nticks "))),
                _ => drop(advance(&mut live, amount)),
            }
        }
        advance(&mut live, 0);
        let moment = link::read(&live.moment().fragment()).whole().unwrap();
        let replay = moment.replay().unwrap();
        let mut unwatched = replay.first().start(1);
        replay.run_to(unwatched.as_mut(), moment.end());
        prop_assert_eq!(unwatched.digest().to_string(), digest(&live));
        look_at_everything(&live.into());
    }
}

#[test]
fn a_fault_of_a_costly_sense_goes_when_the_sense_is_mended() {
    let world = Scenario::of_world(
        "species cows:\n    start 1\n    sense s_deep = sum(i * 2 + 1 for i in range(1e6))",
    );
    let plan = drives("((d (trigger ((s_deep))) a_do_nothing))");
    let (mut live, _) = Live::open(&with(world, "plan", &plan).into());
    advance(&mut live, 1);
    assert!(view::world_lines(&live).fault.is_some());
    edit(&mut live, "sum(i * 2 + 1 for i in range(1e6))", "1");
    advance(&mut live, 1);
    assert!(view::world_lines(&live).fault.is_none());
}
