//! What the checks say of a world's text.

use crate::common::*;
use proptest::prelude::*;
use proptest::sample::select;
use scenario::{Scenario, TextName};
use script::Dialect;

const PRELUDE: &str = "field grass:\n    cells 9\nthing ponds:\n    var depth = 1\nspecies hares:\n    teams reds pink, blues blue\n    var energy = 1\n";

/// Each follows the prelude. One that starts with a space is part of the hares.
const MISTAKES: &[&str] = &[
    "    look rabit amber",
    "    look rabbit",
    "    start 1\n    start 2",
    "    start 5 at 300",
    "    setting k = 1 in 0..2",
    "    forward(1)",
    "    var mate = none",
    "    var mate: hare",
    "    var faults = 0",
    "    var later = nearest(foxes).speed\nthing foxes:\n    var speed = 1",
    "    sense s_pond = nearest(ponds)",
    "    sense s_luck = one_of(ponds) != none",
    "    def hop():\n        forward(1)\n        return 1\n    sense s_hop = hop()",
    "    on birth: spawn hares",
    "    each tick: energy = ponds",
    "    each tick: energy = depth",
    "    each tick: energy = nearest(ponds).dept",
    "    each tick: energy = nearest(ponds).x",
    "    each tick: energy = parent.energy",
    "    each tick: energy = forward(1)",
    "    each tick: energy += nearest(ponds)",
    "    each tick: heading = 0",
    "    each tick: at.x += 1",
    "    each tick:\n        if nearest(ponds): die",
    "    each tick:\n        if nearest(ponds) == None: die",
    "    each tick:\n        if nearest(ponds) == nearest(hares): die",
    "    each tick: step(5, 1)",
    "    each tick: step(nearest(ponds))",
    "    each tick: foward(1)",
    "    each tick: nearest(ponds).forward(1)",
    "    each tick: kill ponds",
    "    each tick: spawn pond",
    "    each tick: energy = slope(energy).x",
    "    action a_go(speed): forward(speed)",
    "    action a_go: do a_hop",
    "    start = 5",
    "    start 5 at (300, 300)",
    "    each tick: turn(90)",
    "    each tick: forward 1",
    "    each tick: fd(1)",
    "    each tick: set energy 5",
    "    each tick: die()",
    "    each tick: nearest(ponds).die()",
    "    each tick: hares += 1",
    "    each tick: energy = len(ponds)",
    "    each tick: energy = me.grass",
    "    each tick: face(nearest(grass))",
    "    each tick: energy = chance(50)",
    "    each tick: energy = count(ponds if depth > 1)",
    "    each tick: energy = any(p.depth > 1 for p in ponds)",
    "    each tick: energy = mean(ponds.depth)",
    "    each tick:\n        if ponds within 5: die",
    "    each tick:\n        for ponds: depth += 1",
    "on start:\n    spawn ponds",
    "field moss:\n    cells 9\n    diffuse 50",
    "field moss:\n    cells 9\n    start distance(vec(9, 9))",
    "sense s_x = 1",
    "start 5",
    "edges round",
    "ticks 1\nticks 2",
    "species Foxes:\n    start 1",
    "species foxes:",
    "thing reds:\n    start 1",
    "thing rocks:\n    sense s_x = 1",
    "var ponds = 1",
    "var seed = 1",
    "setting seed = 1 in 0..2",
    "def far() = any(ponds within 9)",
    "each tick: forward(1)",
    "each tick: grass = 1",
    "each tick: spawn hares",
    "tally n\neach tick: n = 0",
    "metric m = random()",
    "metric m = 1\ndef f() = m",
    "end fault \"Over.\" when true",
    "field moss:\n    start 1",
    "field moss:\n    cells 301",
    "field moss:\n    cells 9\n    look green",
    "field moss:\n    cells 9\n    next grass(at + vec(9, 0))",
    "field moss:\n    cells 9\n    next count(ponds)",
    "plot \"E\": energy",
    "histogram \"H\": hares",
];

#[test]
fn each_mistake_has_one_message() {
    let messages = MISTAKES.iter().map(|mistake| {
        let problems = Scenario::of_world(&format!("{PRELUDE}{mistake}")).diagnostics(TextName::World);
        let [problem] = &problems[..] else { panic!("{mistake}: {problems:#?}") };
        format!("{mistake}\n  => {}. {}\n", problem.message, problem.hint.as_ref().expect(mistake))
    });
    insta::assert_snapshot!(messages.collect::<Vec<_>>().join("\n"));
}

#[test]
fn each_limit_holds_from_both_sides() {
    let many =
        |count: usize, part: &str| (0..count).map(|n| part.replace('N', &n.to_string())).collect::<String>();
    for (most, part) in [
        (16, "thing kN:\n    start 1\n"),
        (8, "field fN:\n    cells 1\n"),
        (40, "metric mN = 1\n"),
        (256, "var vN = 1\n"),
    ] {
        assert_eq!(Scenario::of_world(&many(most, part)).diagnostics(TextName::World), []);
        assert!(
            Scenario::of_world(&many(most + 1, part)).diagnostics(TextName::World)[0]
                .message
                .contains("limit")
        );
    }
}

#[test]
fn names_and_phrases_are_limited_in_length() {
    for (most, line) in [(100, "var N = 1"), (200, "metric m \"N\" = 1"), (2000, "about \"N\"")] {
        let problems =
            |length| Scenario::of_world(&line.replace('N', &"x".repeat(length))).diagnostics(TextName::World);
        assert_eq!(problems(most), []);
        assert!(problems(most + 1)[0].message.contains(&format!("has {} characters", most + 1)));
    }
}

#[test]
fn a_kind_with_the_name_of_a_column_is_refused_on_its_own_line() {
    let problems = Scenario::of_world("var n = 1\nthing seed:\n    start 1").diagnostics(TextName::World);
    assert_eq!(problems.iter().map(|it| it.span.start.line).collect::<Vec<_>>(), [2]);
}

fn library() -> Vec<std::sync::Arc<str>> {
    sim::worlds()
        .filter_map(|model| model.rules.as_ref())
        .map(|it| it.text.clone())
        .filter(|it| !it.is_empty())
        .collect()
}

#[test]
fn the_library_is_clean_and_tidy() {
    for text in library() {
        assert_eq!(Scenario::of_world(&text).diagnostics(TextName::World), []);
        assert_eq!(script::format(&text, Dialect::World).unwrap(), *text);
        assert_eq!(script::dialect_of(&text), Some(Dialect::World));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_world_is_refused_in_its_own_places_or_runs(
        text in select(library()),
        share in 0.0..1.0,
        cut in 0..12usize,
        junk in select(&["", "", " me ", " none ", "(", ")", ":", "\n", "\n    ", ".at", " within 9", "-", "0", "é", "\n        die\n", "\nthing x:"][..]),
    ) {
        let at = (share * text.chars().count() as f64) as usize;
        let text: String = text.chars().take(at).chain(junk.chars()).chain(text.chars().skip(at + cut)).collect();
        let scenario = Scenario::of_world(&text);
        let rules = scenario.model.rules.as_ref().unwrap();
        prop_assert!(rules.diagnostics.iter().all(|it| text.get(it.span.bytes()).is_some()));
        script::assist::complete(rules, at as u32, &Default::default());
        if rules.program.is_some() {
            let tidy = script::analyse_world(script::format(&text, Dialect::World).unwrap().into(), &[]);
            prop_assert!(tidy.runs_like(rules));
            run_to(&scenario, 2).0.sprites(&mut |_| ());
        }
    }
}
