//! What the inspector, the budget, the ethogram, breakpoints and the advisor say.

use crate::common::*;
use crate::live::{advance, live, seek, set};
use live::{Breakpoints, Halt, Live, Pair, Role, Side, view};
use report::figure::Layer;
use scenario::Scenario;
use scenario::link::Link;
use sim::view::{AdviceStep, Tone};

fn watched(scenario: Scenario, at: u32, select: u32) -> Pair {
    opened(&Link { at: Some(at), select: Some(select), ..scenario.into() }.fragment())
}

fn why(pair: &Pair) -> String {
    view::inspection(pair.inspected()).unwrap().why.summary
}

#[test]
fn the_time_budget_is_each_actions_share_of_the_ticks_since_the_last_edit() {
    let mut pair = opened("#at=3000");
    // The world keeps its own tallies, apart from the observer that the budget comes from.
    let tallies = run_to(&scenario("foraging"), 3000);
    for (key, label) in [("eat", "eat"), ("drink", "drink"), ("groom", "groom"), ("explore", "free time")] {
        assert!(
            tallies.get(key) > 100.0 && (shares(&pair, label)[0] - tallies.get(key) / 3000.0).abs() < 1e-12,
            "{key}"
        );
    }
    set(&mut pair.live, "plan", &drives("((roam (trigger ((s_tick 3025 <=))) a_explore))"));
    assert!(view::budget(&pair).slices.is_empty());
    advance(&mut pair.live, 100);
    assert_eq!(
        (view::budget(&pair).since, view::usage(&pair, 0)[0][0].as_ref().unwrap().fired.value),
        (3000, 0.25)
    );
    assert_eq!([shares(&pair, "free time"), shares(&pair, "no action")], [[0.25], [0.75]]);
}

#[test]
fn a_failed_action_is_a_failure_everywhere() {
    const WHY: &str = "it is not at its food, and has picked none";
    let pair = watched(with(scenario("foraging"), "plan", &drives("((eat a_eat))")), 300, 1);
    assert_eq!(why(&pair), format!("`eat` fires, and tries `a_eat`, which fails: {WHY}."));
    assert_eq!(view::inspection(pair.inspected()).unwrap().why.reasons[0].verdict, posh::Verdict::Failed);
    let [slice] = &view::budget(&pair).slices[..] else { panic!() };
    assert_eq!((slice.failure.as_deref(), slice.shares[0].as_ref().unwrap().value), (Some(WHY), 1.0));
    let usage = view::usage(&pair, 0).remove(0).remove(0).unwrap();
    assert_eq!((usage.failed, usage.failure), (1.0, Some(format!("fails on 100% of its ticks: {WHY}"))));
    let ethogram = view::exported(&pair, view::ETHOGRAM).unwrap();
    assert_eq!(column(&ethogram.table, "ticks_failing"), [300; 5]);
    assert_eq!(column(&ethogram.table, "failure"), [WHY; 5]);
    assert!(ethogram.legend.iter().any(|key| key.label == "failing"));
}

#[test]
fn every_action_that_fails_has_a_reason_of_its_own() {
    for name in ["foraging agents=1", "colony sight=0 reach=0"] {
        let (start, mut failing) = (scenario(name), 0);
        for action in &start.model.repertoires[0].vocabulary.actions {
            let summary =
                why(&watched(with(start.clone(), "plan", &drives(&format!("((d {}))", action.name))), 1, 1));
            assert!(!summary.contains("precondition"), "{summary}");
            failing += usize::from(summary.contains("which fails: "));
        }
        assert_eq!(failing, if name.starts_with("colony") { 7 } else { 11 });
    }
}

#[test]
fn the_ethogram_names_each_drive_and_gives_it_a_look_of_its_own() {
    let panic = "((panic (trigger ((s_food_level 199 <))) eating)) ((drink";
    let pair = watched(rewritten(scenario("foraging"), "((drink", panic), 2000, 1);
    let figure = view::exported(&pair, view::ETHOGRAM).unwrap();
    let tone = |label: &str| figure.legend.iter().find(|key| key.label == label).unwrap().pen.tone;
    assert_eq!([tone("panic"), tone("eat")], [Tone::Violet, Tone::Amber]);
    // The table and the gutter count the same ticks, by different routes.
    let rows = figure.table.to_json();
    for (element, label) in [(0, "panic"), (2, "eat")] {
        let own = rows.as_array().unwrap().iter().filter(|row| row["drive"] == label);
        let ticks: u64 =
            own.map(|row| row["last_tick"].as_u64().unwrap() + 1 - row["first_tick"].as_u64().unwrap()).sum();
        assert!(ticks > 500);
        assert_eq!(ticks as f64 / 10_000.0, view::usage(&pair, 0)[element][0].as_ref().unwrap().fired.value);
    }

    let colony = view::exported(&opened("#world=colony&at=1500"), view::ETHOGRAM).unwrap();
    for drive in ["court", "hunt", "walk", "mate"] {
        assert!(column(&colony.table, "drive").contains(&drive.into()), "{drive}");
        assert!(colony.legend.iter().any(|key| key.label.starts_with(drive)), "{drive}");
    }
}

#[test]
fn the_ethogram_names_a_past_bout_by_the_plan_that_ran_it() {
    let mut pair = watched(with(scenario("foraging agents=1"), "plan", &drives("((roam a_explore))")), 50, 1);
    set(&mut pair.live, "plan", &drives("((rest a_do_nothing))"));
    advance(&mut pair.live, 50);
    let table = view::exported(&pair, view::ETHOGRAM).unwrap().table;
    assert_eq!(
        (column(&table, "drive"), column(&table, "last_tick")),
        (vec!["roam".into(), "rest".into()], vec![50.into(), 100.into()])
    );
}

#[test]
fn a_breakpoint_trips_when_a_creature_turns_to_its_step() {
    let mut live = live("foraging agents=1");
    let view = view::plan(&live, 0);
    let bite = view.outline.entries.iter().position(|entry| entry.target == "a_eat").unwrap();
    live.set_breakpoints(Breakpoints { elements: vec![view.keys[bite].clone()], ..Breakpoints::default() });
    let mut stops = vec![];
    for _ in 0..2 {
        assert_eq!(
            advance(&mut live, 4000),
            Some(Halt::Breakpoint("Paused at a breakpoint: Forager 1 turned to `bite`.".into()))
        );
        advance(&mut live, 0);
        assert!(
            view::inspection(Side { role: Role::Alone, live: &live })
                .unwrap()
                .why
                .summary
                .contains("runs `a_eat`")
        );
        stops.push(live.timeline().tick());
    }
    let eaten = |tick| run_to(&scenario("foraging agents=1"), tick).get("eat");
    assert_eq!((eaten(stops[0] - 1), eaten(stops[0])), (0.0, 1.0));
    assert!(stops[1] > stops[0] + 500);
}

#[test]
fn deaths_and_interruptions_can_pause_a_run() {
    let halt = |words, breakpoints| {
        let mut live = live(words);
        live.set_breakpoints(breakpoints);
        format!("{:?}", advance(&mut live, 6000))
    };
    assert!(
        halt("foraging drink.decay=2", Breakpoints { on_death: true, ..Breakpoints::default() })
            .contains(" died of thirst.")
    );
    assert!(
        halt("foraging-flexible", Breakpoints { on_interruption: true, ..Breakpoints::default() })
            .contains("interrupted")
    );
    assert!(
        halt("foraging", Breakpoints { on_death: true, ..Breakpoints::default() }).contains("trial is over")
    );
    assert!(halt("colony-coin", Breakpoints::default()).contains("ants died out"));
}

fn break_on(live: &mut Live, label: &str) {
    let view = view::plan(live, 0);
    let element = view.outline.entries.iter().position(|entry| entry.label == label).unwrap();
    live.set_breakpoints(Breakpoints {
        elements: vec![view.keys[element].clone()],
        ..Breakpoints::default()
    });
}

#[test]
fn no_edit_makes_a_breakpoint_trip_again_in_the_same_bout() {
    let mut live = live("foraging agents=1");
    break_on(&mut live, "bite");
    assert!(matches!(advance(&mut live, 4000), Some(Halt::Breakpoint(_))));
    set(&mut live, "speed", "3");
    assert_eq!(advance(&mut live, 5), None);
    let longer =
        first_plan(&live.latest()).replace("((drink", "((never (trigger ((s_tick 0))) a_explore)) ((drink");
    set(&mut live, "plan", &longer);
    assert_eq!(advance(&mut live, 5), None);
    break_on(&mut live, "eat");
    assert_eq!(advance(&mut live, 5), None);
}

#[test]
fn a_breakpoint_follows_a_renamed_step_and_a_renamed_competence() {
    let mut live = live("foraging agents=1");
    break_on(&mut live, "bite");
    advance(&mut live, 3);
    for (from, to) in [("(bite", "(b"), ("(b ", "(chew "), ("eating", "dining")] {
        let renamed = first_plan(&live.latest()).replace(from, to);
        set(&mut live, "plan", &renamed);
    }
    assert_eq!(live.breakpoints().elements, ["0/dining/chew/0"]);
    let halt = Halt::Breakpoint("Paused at a breakpoint: Forager 1 turned to `chew`.".into());
    assert_eq!(advance(&mut live, 4000), Some(halt));
}

#[test]
fn deaths_are_told_with_their_cause() {
    let mut starved = opened("#food.decay=2&at=1000&select=2");
    let outcome = view::outcome(&starved, starved.tick()).unwrap();
    assert!(
        outcome.starts_with("Every forager is dead, since tick ") && outcome.ends_with(": 5 starved."),
        "{outcome}"
    );
    assert!(why(&starved).starts_with("It starved at tick "));
    seek(&mut starved.live, 50);
    assert_eq!(view::outcome(&starved, starved.tick()), None);

    let mut colony = Pair::from(live("colony"));
    colony.live.set_breakpoints(Breakpoints { on_death: true, ..Breakpoints::default() });
    let Some(Halt::Breakpoint(text)) = advance(&mut colony.live, 100) else { panic!() };
    let death = *colony.live.timeline().simulation().events().iter().find(|it| it.other.is_some()).unwrap();
    let manner = format!("was killed in a fight with Spider {}", death.other.unwrap().id);
    assert_eq!(text, format!("Paused at a breakpoint: Ant {} {manner}.", death.who.id));
    assert_eq!(why(&colony), format!("It {manner} at tick {}.", colony.tick()));
}

#[test]
fn a_threshold_is_drawn_over_the_ticks_in_which_it_held() {
    let mut pair = opened("#at=1000");
    set(&mut pair.live, "latch", "40");
    advance(&mut pair.live, 500);
    let layers = view::figure(&pair, "satiation").unwrap().layers;
    let held = layers.iter().filter_map(|it| {
        if let Layer::Threshold(guide, from) = it { Some((guide.value, *from)) } else { None }
    });
    assert_eq!(held.collect::<Vec<_>>(), [(200.0, 0.0), (240.0, 1000.0)]);
    assert!(
        layers
            .iter()
            .any(|it| matches!(it, Layer::Line(_, points) if points == &[[0.0, 300.0], [1000.0, 300.0]]))
    );
}

fn advice(scenario: &Scenario) -> Vec<AdviceStep> {
    scenario.model.about.advice.unwrap()(&scenario.settings).steps
}

#[test]
fn the_advisor_works_with_each_needs_own_settings() {
    let steps = advice(&scenario("foraging food.decay=0.9"));
    let survival = steps.iter().find(|step| step.title.ends_with("(equation 2), for food")).unwrap();
    assert_eq!(
        (survival.is_met, survival.working.as_str()),
        (Some(false), "food.trigger ≥ Er + Ec + Er = 280.8. It is 200.")
    );
    assert!(survival.check.as_ref().unwrap().vary.starts_with("food.trigger="));
}

#[test]
fn nobody_dies_where_the_advisor_calls_survival_met() {
    let choices: [(&str, &[&str]); 8] = [
        ("decay", &["0.05", "0.1", "0.2", "0.3", "0.5"]),
        ("food.decay", &["", "", "0.05", "0.3", "0.6"]),
        ("drink.gain", &["", "", "0.5", "4"]),
        ("latch", &["0", "30", "100", "400", "1000"]),
        ("trigger", &["35", "80", "200", "400"]),
        ("interruptions", &["0", "0", "1", "3"]),
        ("commitment", &["0", "1"]),
        ("speed", &["1", "2", "5"]),
    ];
    let (mut rng, mut met) = (sim::Rng::new(1), 0);
    for _ in 0..1500 {
        let settings =
            choices.map(|(key, values)| format!("{key}={}", values[rng.below(values.len())])).join(" ");
        let scenario = scenario(&format!("foraging {settings}"));
        let survival: Vec<_> =
            advice(&scenario).into_iter().filter(|it| it.title.starts_with("Surviving")).collect();
        if !survival.is_empty() && survival.iter().all(|step| step.is_met == Some(true)) {
            met += 1;
            assert_eq!(run(&scenario).get("dead"), 0.0, "{settings}");
        }
    }
    assert!(met > 150, "{met}");
}

#[test]
fn a_setting_with_no_effect_says_what_stops_it() {
    let idle = |words| view::scenario(&live(words)).idle.into_iter().map(|(key, _)| key).collect::<Vec<_>>();
    assert_eq!(idle("foraging"), ["sources", "load", "bite", "regrowth"]);
    assert_eq!(idle("foraging-scattered food.gain=1 drink.gain=1 groom.gain=1"), ["gain"]);
    assert_eq!((idle("colony-fixed"), idle("colony")), (vec!["period".into()], vec![]));
}
