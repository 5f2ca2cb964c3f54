//! What a world's text means as it runs.

use crate::common::*;
use scenario::Scenario;

fn after(ticks: u32, text: &str) -> Run {
    run_to(&Scenario::of_world(text), ticks)
}

/// Runs one tick, in which `body` is the turn of a lone dot at (100, 100) that faces right. It may set `out`.
fn turn_of_a_dot(edges: &str, body: &str) -> Run {
    let body = body.replace('\n', "\n        ");
    after(
        1,
        &format!(
            "edges {edges}\nvar out = 0\nfield heat:\n    cells 10\n    start at.x + 2 * at.y
thing posts:\n    start 2 at vec(580, 100 + 50 * count(posts))\n    var n = 7
thing dots:\n    start 1 at vec(100, 100)\n    each tick:\n        face(at + vec(1, 0))\n        {body}"
        ),
    )
}

#[test]
fn places_and_moves_are_as_the_manual_has_them() {
    for (edges, body, expected) in [
        ("walls", "forward(1000)\nout = at.x", 600.0),
        ("wrap", "forward(1150)\nout = at.x", 50.0),
        ("wrap", "move(vec(-101, 0))\nout = at.x + facing.x", 598.0),
        ("walls", "turn(90 deg)\nforward(5)\nout = at.y", 105.0),
        ("walls", "move(vec(0, 0))\nout = heading", 0.0),
        ("walls", "step(vec(103, 104), 9)\nout = at.x + facing.y", 103.8),
        ("walls", "step(vec(200, 100), -9)\nout = at.x + facing.x", 90.0),
        ("walls", "jump(nearest(posts))\nout = at.x + facing.x", 581.0),
        ("walls", "out = distance(nearest(posts))", 480.0),
        ("wrap", "out = way_to(nearest(posts)).x", -120.0),
        ("walls", "out = bearing(vec(100, 50)) / 1 deg", -90.0),
        ("walls", "out = distance(nearest(posts within 479)) == inf", 1.0),
        ("walls", "out = count(posts within 480) + 10 * count(dots)", 1.0),
        ("walls", "out = heat", 270.0),
        ("walls", "out = heat(vec(600, 9999))", 1710.0),
        ("wrap", "out = heat(vec(600, -1))", 1170.0),
        ("walls", "out = slope(heat).x + 10 * slope(heat).y", 21.0),
        ("walls", "heat(nearest(posts)) -= 1000\nout = total(heat)", 89_000.0),
        ("walls", "nearest(posts).n += 1\nout = sum(p.n for p in posts)", 15.0),
        ("walls", "with nearest(posts):\n    out = at.x + n\nout += at.x", 687.0),
        ("walls", "let p = nearest(posts)\nkill p\nout = (p == none) + count(posts)", 2.0),
        ("walls", "for p in posts:\n    out += 1\n    kill best(q.at.y for q in posts)", 1.0),
        ("walls", "for p in posts:\n    out += 1\n    spawn posts", 2.0),
        ("walls", "for p in posts:\n    with p:\n        die\n        out = 9\n    out += 1", 2.0),
        ("walls", "out = 1\ndie\nout = 2", 1.0),
        ("walls", "let first = me\nwith nearest(posts):\n    kill first\n    out = 1\nout = 2", 1.0),
    ] {
        let run = turn_of_a_dot(edges, body);
        assert_eq!(run.ending(), "none", "{body}");
        assert!((run.get("out") - expected).abs() < 1e-9, "{body}: {}", run.get("out"));
    }
}

#[test]
fn each_fault_ends_the_run_and_says_where() {
    for (body, words) in [
        ("out = nearest(dots).at.x", "finds `none`"),
        ("step(nearest(dots), 1)", "finds `none`"),
        ("let p = nearest(posts)\nkill p\nkill p", "finds `none`"),
        ("spawn posts from nearest(posts within 1)", "finds `none`"),
        ("forward(1 / 0)", "infinite"),
        ("move(vec(1e200, 1e200))", "infinite"),
        ("turn(0 / 0)", "NaN"),
        ("heat = 0 / 0", "NaN"),
        ("out = count(posts within 0 / 0)", "NaN"),
        ("for i in range(1e9): out += 1", "budget of work"),
    ] {
        let run = turn_of_a_dot("walls", body);
        let text = &run.0.ending().expect(body).text;
        let line =
            format!("tick 1. Dot 1 has a fault on line {} of the world", 13 + body.matches('\n').count());
        assert!(run.ending() == "fault" && text.contains(words) && text.contains(&line), "{text}");
    }
}

#[test]
fn a_fault_in_a_metric_or_a_size_is_only_a_gap() {
    let scenario = Scenario::of_world(
        "thing dots:\n    look dot grey size nearest(dots).age\n    start 1\nmetric m = best(1 for d in dots if false).age",
    );
    let run = run_to(&scenario, 5);
    run.0.sprites(&mut |sprite| assert_eq!(sprite.size, None));
    assert_eq!((run.0.metric(&scenario.model.metric("m").unwrap().source), run.ending()), (None, "none"));
}

#[test]
fn a_tick_has_its_order() {
    let trail = |order: &str| {
        let text = format!(
            "order {order}\nvar log = 0\ndef note(digit):\n    log = 10 * log + digit
each tick:\n    note(1)\n    spawn early\nafter tick: note(9)
thing early:\n    each tick: note(2)
species late:\n    start 1\n    each tick: note(3)"
        );
        after(2, &text).get("log")
    };
    // The newborn first act in the next tick.
    assert_eq!([trail("oldest"), trail("kinds")], [1391329.0, 1391239.0]);
}

#[test]
fn a_birth_is_whole_before_the_spawner_goes_on() {
    let world = "var seen = 0\nthing queens:\n    start 1\n    var n = 5
    def lay():\n        for i in range(2):\n            spawn reds from one_of(reds)\n            n += 1
        return n\n    each tick:\n        seen = lay() + n
species ants:\n    teams blues blue, reds pink\n    start team\n    var line = 0\n    on birth: line = parent.line + 1
    sense s_moment = max(q.n for q in queens)";
    let mut scenario = Scenario::of_world(world);
    scenario
        .set("behaviours.reds", "var moment = s_moment\nvar heirs = 0\non birth: heirs = parent.heirs + 1")
        .unwrap();
    let run = run_to(&scenario, 1);
    let each = |key| run.0.each(&scenario.model.metric(key).unwrap().source);
    assert_eq!([run.get("seen"), run.get("blues")], [14.0, 0.0]);
    assert_eq!(each("reds.own.moment"), [5.0, 5.0, 6.0]);
    assert_eq!(each("reds.own.heirs"), each("reds.line"));
}

#[test]
fn an_action_takes_clamped_numbers_from_behaviours_and_zeros_from_a_plan() {
    let world =
        "var got = 0\nspecies carts:\n    start 1\n    action a_set(a in -1..1, b in 2..3): got = 10 * a + b";
    let got = |behaviours: &str| {
        let scenario = with(Scenario::of_world(world), "behaviours", behaviours);
        run_to(&with(scenario, "plan", &drives("((d a_set))")), 1).get("got")
    };
    assert_eq!(
        [got(""), got("action a_set: do a_set(-7, 2.5)"), got("action a_set: do a_set(0 / 0, 1)")],
        [2.0, -7.5, 0.0]
    );
}

#[test]
fn a_costly_sense_ends_only_the_turn_of_whoever_reads_it() {
    let world =
        "species cows:\n    start 2\n    sense s_deep = sum(i for i in range(1e6))\n    sense s_bad = 0 / 0";
    let reading = |sense| {
        let plan = drives(&format!("((d (trigger (({sense}))) a_do_nothing))"));
        run_to(&with(Scenario::of_world(world), "plan", &plan), 3)
    };
    assert_eq!((reading("s_deep").0.faults(), reading("s_deep").ending()), (6, "none"));
    assert_eq!(reading("s_bad").ending(), "fault");
}

#[test]
fn diffusion_gives_an_eighth_to_each_neighbour_and_loses_nothing() {
    for (edges, corner, far) in [("walls", 0.85, 0.0), ("wrap", 0.6, 0.05)] {
        let text =
            format!("edges {edges}\nfield f:\n    cells 5\n    start at.x + at.y == 120\n    diffuse 0.4");
        let cells = after(1, &text).0.fields()[0].clone();
        for (cell, expected) in [(0, corner), (1, 0.05), (6, 0.05), (2, 0.0), (24, far)] {
            assert!((cells[cell] - expected).abs() < 1e-12, "{edges} {cell}: {cells:?}");
        }
        for cells in [1, 2, 3, 40] {
            let text =
                format!("edges {edges}\nfield f:\n    cells {cells}\n    start random()\n    diffuse 1");
            let [start, end] = [0, 30].map(|ticks| after(ticks, &text).0.fields()[0].iter().sum::<f64>());
            assert!((start - end).abs() < 1e-9, "{edges} {cells}");
        }
    }
}

#[test]
fn a_field_is_the_same_by_rows_and_cell_by_cell() {
    for next in [
        "min(a + k, 1)",
        "clamp(a * b - tick / 90, -0.2, 0.7) + sin(v)",
        "max(a, b) ^ 2 % 0.3",
        "k",
        "b",
        "-a / (1 + abs(b))",
    ] {
        let world = |next: &str| {
            let fields = format!(
                "field a:\n    cells 23\n    start random()\n    next {next}\nfield b:\n    cells 23\n    start random()"
            );
            after(9, &format!("setting k = 0.01 in 0..1\nvar v = 2\n{fields}")).0.fields().to_vec()
        };
        assert_eq!(world(next), world(&format!("({next}) if tick > 0 else 0")), "{next}");
    }
}

/// Each group with a radius is set against a loop over everyone, in the middle of turns in which all move, breed and die.
#[test]
fn groups_agree_with_brute_force() {
    for (edges, founders) in [("walls", 300), ("wrap", 300), ("wrap", 12)] {
        let world = format!(
            "edges {edges}\ntally wrong\ntally found
species bugs:
    teams reds pink, blues blue
    start {founders} / 2 at vec(round(random(0, 30)) * 20, round(random(0, 30)) * 20)
    var friend: bugs
    var friends_id = 0
    each tick:
        let r = distance(one_of(bugs)) if chance(0.1) else round(random(-1, 6)) * 20
        let near = count(b in bugs if distance(b) <= r)
        found += near
        wrong += count(bugs within r) != near or any(bugs within r) != (near > 0)
        wrong += count(reds within r) != count(b in bugs if b.team == 0 and distance(b) <= r)
        wrong += nearest(blues within r) != nearest(b in blues if distance(b) <= r)
        wrong += distance(nearest(bugs)) != min(distance(b) for b in bugs)
        wrong += sum(b.at.x / 7 for b in bugs within r) != sum(b.at.x / 7 for b in bugs if distance(b) <= r)
        wrong += any(b in bugs if b.id == friends_id) != (friend != none)
        if friend != none:
            wrong += friend.id != friends_id
        elif any(bugs):
            friend = one_of(bugs)
            friends_id = friend.id
        move(vec(round(random(-2, 2)), round(random(-2, 2))) * 20)
        if chance(0.05) and any(bugs):
            with one_of(bugs): jump(anywhere())
        if chance(0.1): spawn bugs
        if chance(0.05) and any(bugs): kill nearest(bugs)
        if chance(0.05): die"
        );
        let run = after(40, &world);
        assert_eq!((run.ending(), run.get("wrong")), ("none", 0.0), "{edges} {founders}");
        assert!(run.get("found") > 100.0);
    }
}

#[test]
fn a_strangers_world_ends_with_a_named_fault_or_limit() {
    let chain: String = (1..200).map(|n| format!("def f{n}() = f{0}() + f{0}()\n", n - 1)).collect();
    for (world, ending, words) in [
        ("thing a:\n    start 1\n    each tick: spawn a".into(), "overrun", "50,000 creatures"),
        ("thing a:\n    start inf".into(), "overrun", "50,000 creatures"),
        ("thing a:\n    start 1\n    var q[4096] = 0\n    each tick: spawn a".into(), "fault", "budget of work"),
        ("thing a:\n    var q[4096] = 0\neach tick:\n    for i in range(500): spawn a".into(), "overrun", "256 MB"),
        ("var n = 0\nthing a:\n    start 900\n    each tick: n = sum(count(c in a if true) for b in a)".into(), "fault", "budget of work"),
        ("var n = 0\nthing a:\n    start 20000 at vec(9, 9)\n    each tick: n = count(a within -1)".into(), "fault", "budget of work"),
        (format!("def f0() = 1\n{chain}var n = f199()"), "fault", "budget of work"),
        ("thing a:\n    start 1\neach tick:\n    for i in range(1e9):\n        spawn a\n        kill one_of(a)".into(), "fault", "budget of work"),
    ] {
        let run = after(40, &world);
        let text = &run.0.ending().expect(&world).text;
        assert!(run.ending() == ending && text.contains(words), "{world}\n{text}");
        assert!(run.0.bytes() < 300_000_000);
    }
    assert_eq!(after(2, "thing a:\n    start 50000").ending(), "none");
    for (creatures, ending) in [(1, "none"), (10_000, "overrun")] {
        let crowd =
            Scenario::of_world(&format!("species a:\n    start {creatures}\nthing b:\n    start 10000"));
        assert_eq!(run_to(&with(crowd, "behaviours", "var q[4096] = 0"), 1).ending(), ending);
    }
}

#[test]
fn many_things_or_founders_leave_room_for_ordinary_work() {
    let world = "species a:\n    start 1\n    sense s_food = count(b within 100)\nthing b:\n    start 10000\n    var near = count(b within 5)";
    let run = run_to(
        &with(Scenario::of_world(world), "plan", &drives("((d (trigger ((s_food))) a_do_nothing))")),
        2,
    );
    assert_eq!((run.ending(), run.0.faults()), ("none", 0));
}

#[test]
fn trials_tell_of_a_fault_or_an_overrun() {
    for (world, key) in
        [("var q = 0\neach tick: q = 0 / (3 - tick)", "fault"), ("thing a:\n    start inf", "overrun")]
    {
        assert!(
            trials(&[Scenario::of_world(world)], 2).trials_of(0).all(|it| it.ending().unwrap().key == key)
        );
    }
}

/// The means and their standard errors are those of `tests/baseline/moths.rs 200 3000 60 0.002`.
#[test]
fn the_moths_agree_with_their_hard_coded_twin() {
    let mut moths = Scenario::of_world(include_str!("../../../worlds/moths.world"));
    moths.set("behaviours", include_str!("../../../worlds/moths.behaviours")).unwrap();
    moths.set("plan", include_str!("../../../worlds/moths.lap")).unwrap();
    let batch = trials(&[moths], 200);
    for (key, theirs, error) in [
        ("moths", 41.595, 0.191),
        ("eggs", 44.14, 0.368),
        ("moths.own.latch", 25.565, 0.294),
        ("moths.warmth", 67.393, 0.254),
    ] {
        let values = batch.values(0, key);
        let ours = mean(&values);
        let variance = values.iter().map(|it| (it - ours) * (it - ours)).sum::<f64>() / (200.0 * 199.0);
        assert!((ours - theirs).abs() < 3.0 * (variance + error * error).sqrt(), "{key}: {ours}");
    }
}

#[test]
fn the_births_of_one_tick_share_a_budget() {
    let faults = |births: u32| {
        let world = format!(
            "species a:\n    start 1\neach tick:\n    for i in range({births}):\n        spawn a\n        kill one_of(a)"
        );
        run_to(&with(Scenario::of_world(&world), "behaviours", "var n = sum(i for i in range(10000))"), 2)
            .0
            .faults()
    };
    assert_eq!(faults(100), 0);
    assert!(faults(2000) > 1000);
}

#[test]
fn a_world_s_own_sense_stands_in_place_of_a_common_one() {
    let world = Scenario::of_world("species a:\n    start 1\n    sense s_chance = 7");
    assert_eq!(run_to(&with(world, "behaviours", "var seen = s_chance"), 1).get("a.own.seen"), 7.0);
}
