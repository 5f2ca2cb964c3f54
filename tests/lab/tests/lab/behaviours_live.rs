//! Behaviours in a user's hands: edits, explanations, breakpoints, sweeps and challenges.

use crate::behaviours::behaving;
use crate::common::*;
use crate::experiments::{sweep, text_of};
use crate::live::{advance, digest, live, seek, set};
use crate::marking::marks;
use course::TEMPLATE;
use experiment::raw::Subject;
use experiment::{Batch, Experiment};
use live::{Breakpoints, Halt, Live, Pair, view};
use proptest::prelude::*;
use proptest::sample::select;
use scenario::link::Link;
use scenario::{Scenario, Setup};

const NAPS: &str = "setting stamina = 30 in 1..100
var tiredness = random(0, 9)
each tick:
    tiredness += 1
sense s_tired = tiredness > stamina
action a_nap:
    need tiredness < 1000
    tiredness = 0";

fn napping_plan() -> String {
    drives("((nap (trigger ((s_tired))) a_nap)) ((roam a_explore))")
}

fn started(behaviours: &str, plan: &str) -> Pair {
    Live::new(Setup::new(&with(behaving("foraging", behaviours), "plan", plan)).unwrap()).into()
}

/// The digest, with every variable of every creature.
fn state(live: &Live) -> (String, Vec<Vec<(String, String)>>) {
    let simulation = live.timeline().simulation();
    (digest(live), simulation.creatures().map(|it| simulation.portrait(it.id).unwrap().variables).collect())
}

#[test]
fn a_plan_waits_for_its_behaviours_and_they_take_over_together() {
    let mut live = live("foraging");
    advance(&mut live, 10);
    set(&mut live, "plan", &napping_plan());
    advance(&mut live, 10);
    set(&mut live, "behaviours", "sense s_tired = ");
    advance(&mut live, 10);
    assert_eq!(digest(&live), run_to(&scenario("foraging"), 30).0.digest().to_string());
    assert_eq!(reopened(&live.moment()).latest(), live.latest());
    set(&mut live, "behaviours", NAPS);
    advance(&mut live, 10);
    assert_eq!((view::scenario(&live).edit_ticks, metric(&live, "explore")), (vec![30], 10.0));
}

#[test]
fn variables_keep_their_values_through_an_edit_by_name_and_type() {
    let mut live = live("foraging");
    set(
        &mut live,
        "behaviours",
        "var kept = 0\nvar retyped = 0\neach tick:\n    kept += 1\n    retyped += 1",
    );
    advance(&mut live, 50);
    set(
        &mut live,
        "behaviours",
        "var fresh = tick\nvar retyped = true\nvar kept = 1000\neach tick: kept += 2",
    );
    advance(&mut live, 5);
    let values = ["kept", "retyped", "fresh"].map(|name| metric(&live, &format!("foragers.own.{name}")));
    assert_eq!(values, [60.0, 1.0, 50.0]);
}

#[test]
fn a_moment_does_not_bring_back_behaviours_that_were_deleted_before_a_broken_plan() {
    let mut live = started("var q[2] = 0\neach tick: q[tick > 20] = 1", &drives("((roam a_explore))")).live;
    advance(&mut live, 10);
    set(&mut live, "behaviours", "");
    set(&mut live, "plan", "((broken");
    assert_eq!(reopened(&live.moment()).timeline().setup().scenario, live.timeline().setup().scenario);
}

#[test]
fn a_plan_in_error_does_not_take_over_when_a_rewind_brings_back_its_senses() {
    let mut live = started(NAPS, &drives("((roam a_explore))")).live;
    advance(&mut live, 10);
    set(&mut live, "behaviours", "");
    set(&mut live, "plan", &napping_plan());
    let before = digest(&live);
    [5, 10].into_iter().for_each(|tick| seek(&mut live, tick));
    assert_eq!((digest(&live), view::scenario(&live).edit_ticks), (before, vec![10]));
}

#[test]
fn why_shows_what_a_sense_read_and_the_need_that_failed() {
    let mut pair = started(&NAPS.replace("random(0, 9)", "2000"), &napping_plan());
    pair.live.select(Some(1));
    advance(&mut pair.live, 3);
    let seen = view::inspection(pair.inspected()).unwrap();
    assert_eq!(seen.why.reasons[0].workings, ["`s_tired` is true, as `tiredness` is 2003, `stamina` is 30"]);
    assert!(
        seen.why.summary.ends_with("That is on line 7 of its behaviours, where `tiredness` is 2003."),
        "{}",
        seen.why.summary
    );
    assert_eq!(seen.stop.unwrap().start.line, 7);
    assert_eq!(seen.portrait.variables, [("tiredness".into(), "2003".into())]);
}

#[test]
fn a_line_holds_a_breakpoint() {
    let mut pair = started(&NAPS.replace("random(0, 9)", "0"), &napping_plan());
    let (_, key) = view::lines(&pair, 0).statements.into_iter().find(|(line, _)| *line == 8).unwrap();
    pair.live.set_breakpoints(Breakpoints { elements: vec![key], ..Breakpoints::default() });
    for tick in [31, 62] {
        assert!(
            matches!(advance(&mut pair.live, 100), Some(Halt::Breakpoint(text)) if text.contains("line 8"))
        );
        assert_eq!((pair.tick(), pair.live.selected()), (tick, Some(1)));
    }
}

#[test]
fn the_first_fault_pauses_points_at_its_line_and_is_in_every_export() {
    let mut pair =
        started("var q[20] = 0\nvar last = 0\neach tick:\n    last = q[tick]", &drives("((roam a_explore))"));
    assert!(
        matches!(advance(&mut pair.live, 100), Some(Halt::Fault(text)) if text.contains("Forager 1 has a fault on line 4"))
    );
    assert_eq!((pair.tick(), view::lines(&pair, 0).fault.unwrap().span.start.line), (20, 4));
    assert_eq!(advance(&mut pair.live, 2), None);
    seek(&mut pair.live, 19);
    let figure = view::exported(&pair, "foragers.own.last").unwrap();
    assert!(view::caption(&pair, &figure, "").contains("Faults in the behaviours"));
    let series = raw(&Link { at: Some(22), ..pair.moment() }, Subject::Series, None, 1);
    assert_eq!(column(&series, "foragers.faults")[22], 15);
}

#[test]
fn a_variable_that_is_removed_keeps_its_past_in_the_series() {
    let mut pair = started("var age = 0\neach tick: age += 1", &drives("((roam a_explore))"));
    advance(&mut pair.live, 5);
    set(&mut pair.live, "behaviours", "");
    advance(&mut pair.live, 5);
    let ages = column(&raw(&pair.moment(), Subject::Series, None, 1), "foragers.own.age");
    assert!(ages[5] == 5 && ages[6].is_null());
}

fn versions(texts: &[(&str, &str)], vary: &[&str]) -> Experiment {
    let named = |&(name, text): &(&str, &str)| named_text("behaviours", name, text);
    Experiment { plans: texts.iter().map(named).collect(), ..sweep(&[&["behaviours"], vary].concat(), 1) }
}

#[test]
fn a_sweep_varies_own_settings_and_behaviours_and_says_what_ran() {
    let [low, high] = [5, 7].map(|default| format!("setting x = {default} in 0..9\nvar seen = x"));
    let seen = |task: &experiment::Task| {
        (0..task.batch.conditions.len())
            .flat_map(|it| task.batch.values(it, "foragers.own.seen"))
            .collect::<Vec<_>>()
    };
    let base = with(behaving("foraging ticks=5", &low), "foragers.own.x", "1");
    assert_eq!(seen(&done(sweep(&["foragers.own.x=2,3"], 1).prepare(&base))), [2.0, 3.0]);

    let texts = [("low", low.as_str()), ("high", &high), ("fixed", "var seen = 9")];
    let moved = done(versions(&texts, &[]).prepare(&base));
    assert_eq!(seen(&moved), [1.0, 1.0, 9.0]);
    let report = text_of(&moved);
    assert!(
        report.contains("foragers.own.x=1;") && report.contains("fixed has no `foragers.own.x`"),
        "{report}"
    );
    assert_eq!(
        seen(&done(versions(&texts[..2], &["foragers.own.x=2,3"]).prepare(&base))),
        [2.0, 3.0, 2.0, 3.0]
    );
    assert!(versions(&texts[2..], &["foragers.own.x=2,3"]).prepare(&base).is_err());
}

fn mark(may_change: &str, attempts: &[Scenario]) -> Vec<serde_json::Value> {
    let lesson = TEMPLATE
        .replace(r#"["latch"]"#, may_change)
        .replace("barred = []", r#"barred = ["a_pick_nearest_*", "s_food_level"]"#);
    let links: Vec<String> =
        attempts.iter().map(|it| Link::from(it.clone()).address("https://example.edu/").unwrap()).collect();
    marks(&lesson, &links.join("\n"))
}

#[test]
fn a_challenge_takes_only_the_behaviours_that_it_allows() {
    let attempt =
        |behaviours: &str, plan: &str| with(behaving("foraging latch=10", behaviours), "plan", plan);
    let roam = drives("((roam a_explore))");
    let note =
        |may_change, attempt| mark(may_change, &[attempt])[0]["note"].as_str().unwrap_or("").to_string();
    assert!(note(r#"["plan"]"#, attempt(NAPS, &napping_plan())).contains("does not take your behaviours"));
    assert!(note(r#"["plan"]"#, attempt("action a_explore: do a_eat", &roam)).contains("Ignored"));
    for (behaviours, plan, refusal) in [
        ("sense s_low = s_food_level < 9", roam.clone(), "`s_food_level`, which this challenge bars"),
        (
            "action a_near: do a_pick_nearest_food",
            roam.clone(),
            "`a_pick_nearest_food`, which this challenge bars",
        ),
        // A name of one's own unlocks nothing of the other kind.
        (
            "sense a_pick_nearest_food = true",
            drives("((aim a_pick_nearest_food))"),
            "which this challenge bars",
        ),
        (
            "action s_food_level: pass",
            drives("((roam (trigger ((s_food_level 9 >))) a_explore))"),
            "which this challenge bars",
        ),
        ("var x = 0\neach tick:\n    for i in range(5000): x += i", roam.clone(), "limit of 3000"),
    ] {
        let said = note(r#"["plan", "behaviours"]"#, attempt(behaviours, &plan));
        assert!(said.contains(refusal), "{behaviours}: {said}");
    }
}

#[test]
fn behaviours_that_differ_only_in_names_and_layout_share_a_fingerprint() {
    let attempts = [
        NAPS.to_string(),
        format!("# Mine\n{}", NAPS.replace("tiredness", "t")),
        NAPS.replace("+= 1", "+= 2"),
    ];
    let rows = mark(r#"["behaviours"]"#, &attempts.map(|text| behaving("foraging latch=10", &text)));
    let [first, renamed, changed] = [0, 1, 2].map(|row| &rows[row]["fingerprint"]);
    assert!(first.is_string() && first == renamed && first != changed);
}

#[derive(Clone, Debug)]
enum Deed {
    Run(u32),
    Set(&'static str, String),
    /// Rewinds, selects, looks at everything, and comes back.
    Wander(u32, u32),
}

fn deeds(species: &'static str) -> impl Strategy<Value = Vec<Deed>> {
    let texts = [
        String::new(),
        NAPS.into(),
        NAPS.replace("= 30", "= 10"),
        format!("# A remark\n{NAPS}"),
        format!(
            "var q[3] = random()\n{NAPS}\n    q[tick % 4] += normal(0, 1)\non birth: tiredness = parent.q[0]"
        ),
        NAPS.replace("sense s_tired =", "sense s_tired = ="),
    ];
    let plans = [napping_plan(), drives("((idle a_do_nothing))"), "((broken".into()];
    let deed = prop_oneof![
        3 => (1..90u32).prop_map(Deed::Run),
        3 => select(texts.to_vec()).prop_map(|text| Deed::Set("behaviours", text)),
        2 => select(plans.to_vec()).prop_map(|text| Deed::Set("plan", text)),
        1 => (1..60u32).prop_map(move |value| Deed::Set(species, value.to_string())),
        2 => (0..100u32, 1..9u32).prop_map(|(percent, id)| Deed::Wander(percent, id)),
    ];
    prop::collection::vec(deed, 1..20)
}

/// Goes on through any pause.
fn run_on(live: &mut Live, ticks: u32) {
    let end = live.timeline().tick() + ticks;
    while live.timeline().tick() < end && !live.timeline().is_over() {
        advance(live, end - live.timeline().tick());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn rewinding_and_inspecting_change_nothing_and_a_moment_holds_every_edit((world, deeds) in prop_oneof![
        (Just("foraging"), deeds("foragers.own.stamina")),
        (Just("colony ants=20 spiders=20 reach=40 cooldown=10"), deeds("ants.own.stamina")),
    ]) {
        let (mut straight, mut wandering) = (live(world), live(world));
        for deed in deeds {
            match deed {
                Deed::Run(ticks) => [&mut straight, &mut wandering].into_iter().for_each(|live| run_on(live, ticks)),
                Deed::Set(key, _) if key.contains('.') && straight.timeline().setup().scenario.settings.find(key).is_none() => {}
                Deed::Set(key, text) => [&mut straight, &mut wandering].into_iter().for_each(|live| drop(set(live, key, &text))),
                Deed::Wander(percent, id) => {
                    let tick = wandering.timeline().tick();
                    wandering.select(Some(id));
                    seek(&mut wandering, tick * percent / 100);
                    let pair = Pair::from(wandering);
                    look_at_everything(&pair);
                    wandering = pair.live;
                    seek(&mut wandering, tick);
                }
            }
            prop_assert_eq!(state(&wandering), state(&straight));
        }
        let mut shared = reopened(&wandering.moment());
        prop_assert_eq!((state(&shared), shared.latest()), (state(&straight), straight.latest()));
        let mut batch = Batch::of_link(&straight.moment(), 1);
        if let Ok(batch) = &mut batch {
            complete(batch);
            prop_assert_eq!(batch.trials_of(0).next().unwrap().digest().to_string(), digest(&straight));
        }
        [&mut straight, &mut shared].into_iter().for_each(|live| run_on(live, 40));
        prop_assert_eq!(state(&shared), state(&straight));
    }
}
