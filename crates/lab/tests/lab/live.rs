use crate::common::*;
use crate::properties::any_plan;
use lab::Edit;
use lab::link::{self, Link};
use lab::live::{Breakpoints, Halt, Live, Pair};
use proptest::prelude::*;
use proptest::sample::select;

fn live(words: &str) -> Live {
    Live::new(scenario(words).setup().unwrap())
}

fn advance(live: &mut Live, ticks: u32) -> Option<Halt> {
    live.advance(ticks, &mut || false)
}

fn seek(live: &mut Live, tick: u32) {
    live.seek(tick);
    advance(live, 0);
}

fn retype(live: &mut Live, text: &str) {
    live.type_plan(0, text);
    live.commit();
}

fn digest(live: &Live) -> String {
    live.simulation().digest().to_string()
}

#[derive(Clone, Debug)]
enum Deed {
    Run(u32),
    Seek(u32),
    Select(Option<u32>),
    Set(&'static str, &'static str),
    Plan(String),
    Comment,
    Look,
}

fn deeds(
    world: &'static str,
    changes: &'static [(&'static str, &'static str)],
) -> impl Strategy<Value = (&'static str, Vec<Deed>)> {
    let deed = prop_oneof![
        3 => (0..200u32).prop_map(Deed::Run),
        2 => (0..400u32).prop_map(Deed::Seek),
        1 => prop::option::of(1..9u32).prop_map(Deed::Select),
        2 => select(changes).prop_map(|(key, value)| Deed::Set(key, value)),
        1 => any_plan(scenario(world).model()).prop_map(Deed::Plan),
        1 => select(vec![Deed::Comment, Deed::Look, Deed::Plan("((broken".into()), Deed::Plan(scenario(world).plans[0].to_string())]),
    ];
    (Just(world), prop::collection::vec(deed, 1..25))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_mix_of_deeds_ends_on_the_digest_of_a_straight_run((world, deeds) in prop_oneof![
        deeds("foraging-scattered-flexible", &[("latch", "20"), ("latch", "100"), ("trigger", "150"), ("ties", "reshuffle"), ("groom.gain", "3")]),
        deeds("colony ants=20 spiders=20 reach=30", &[("g", "0"), ("g", "0.1"), ("sight", "50"), ("cooldown", "10")]),
    ]) {
        let mut live = live(world);
        // The test's own log, with no merging and no rewording.
        let mut straight = Link::from(scenario(world));
        for deed in deeds {
            let (tick, before) = (live.tick(), live.setup().clone());
            let mut log = |live: &Live, key: String, value: &str| {
                let after = live.setup();
                if after.scenario.settings != before.scenario.settings || !after.plans[0].runs_like(&before.plans[0]) {
                    straight.edits.retain(|edit| edit.tick <= tick);
                    straight.edits.push(Edit { tick, key, value: value.into() });
                }
            };
            match deed {
                Deed::Run(ticks) => drop(advance(&mut live, ticks)),
                Deed::Seek(tick) => seek(&mut live, tick),
                Deed::Select(id) => {
                    live.select(id);
                    advance(&mut live, 0);
                }
                Deed::Set(key, value) => {
                    live.set(key, value).unwrap();
                    log(&live, key.into(), value);
                }
                Deed::Plan(text) => {
                    retype(&mut live, &text);
                    log(&live, before.scenario.plan_key(0), &text);
                }
                Deed::Comment => retype(&mut live, &format!("; note\n{}", before.scenario.plans[0])),
                Deed::Look => {
                    let keys = live.model().about.plots.iter().map(|plot| plot.key).chain([lab::live::ETHOGRAM]);
                    prop_assert!(keys.into_iter().all(|key| live.figure(key, None).is_some()));
                    drop((live.inspection(), live.budget(), live.describe()));
                }
            }
        }
        let end = straight.run_to(&straight.scenario.setup().unwrap(), 1, live.tick()).unwrap();
        prop_assert_eq!(end.digest().to_string(), digest(&live));

        let moment = link::read(&live.moment().fragment()).whole().unwrap();
        let (mut reopened, faults) = Live::open(&moment);
        advance(&mut reopened, 0);
        prop_assert_eq!((digest(&reopened), reopened.view().plans, faults), (digest(&live), live.view().plans, vec![]));
        let headless = moment.run_to(&moment.scenario.setup().unwrap(), 1, live.tick()).unwrap();
        prop_assert_eq!(headless.digest().to_string(), digest(&live));
    }
}

#[test]
fn edits_at_one_tick_merge_and_an_edit_in_the_past_replaces_the_future() {
    let mut live = live("foraging");
    advance(&mut live, 100);
    for latch in ["90", "80", "70"] {
        live.set("latch", latch).unwrap();
    }
    advance(&mut live, 100);
    live.set("gain", "2").unwrap();
    live.set("gain", "1.1").unwrap();
    assert_eq!(live.moment().edits, [Edit { tick: 100, key: "latch".into(), value: "70".into() }]);
    seek(&mut live, 50);
    let comment = format!("; only a note\n{}", live.view().plans[0]);
    retype(&mut live, &comment);
    assert_eq!((live.frontier(), live.view().edit_ticks), (200, vec![100]));
    live.set("speed", "3").unwrap();
    assert_eq!((live.frontier(), live.view().edit_ticks), (50, vec![50]));
    assert_eq!(live.latest(), with_plan(scenario("foraging speed=3"), "plan", &comment));
}

#[test]
fn neither_a_title_nor_a_restart_drops_an_edit_that_lies_ahead() {
    let mut live = live("foraging");
    advance(&mut live, 500);
    live.set("latch", "77").unwrap();
    seek(&mut live, 300);
    assert_eq!((live.set("title", "Mine"), live.tick(), live.frontier()), (Ok(false), 300, 500));
    assert_eq!(live.set("seed", "9"), Ok(true));
    assert_eq!(live.latest(), scenario("foraging latch=77 seed=9 title=Mine"));
}

#[test]
fn a_broken_plan_stays_in_the_editor_while_the_last_good_one_runs() {
    let mut live = live("foraging");
    retype(&mut live, "((SDC");
    advance(&mut live, 300);
    live.reset();
    advance(&mut live, 300);
    assert_eq!(digest(&live), run_to(&scenario("foraging"), 300).0.digest().to_string());
    assert!(live.diagnostics(0)[0].is_error());
    assert_eq!(Live::open(&live.latest().into()).0.view().plans, ["((SDC"]);
}

#[test]
fn a_breakpoint_trips_when_a_creature_turns_to_its_step() {
    let mut live = live("foraging agents=1");
    let view = live.plan_view(0);
    let bite = view.outline.entries.iter().position(|entry| entry.target == "a_eat").unwrap();
    live.set_breakpoints(Breakpoints { elements: vec![view.keys[bite].clone()], ..Breakpoints::default() });
    let mut stops = vec![];
    for _ in 0..2 {
        assert_eq!(
            advance(&mut live, 4000),
            Some(Halt::Breakpoint("Paused at a breakpoint: Forager 1 turned to `bite`.".into()))
        );
        advance(&mut live, 0);
        assert!(live.inspection().unwrap().why.summary.contains("runs `a_eat`"));
        stops.push(live.tick());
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
        halt("foraging-reshuffle", Breakpoints { on_death: true, ..Breakpoints::default() }).contains("died")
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

#[test]
fn a_seek_yields_when_its_time_is_up() {
    let (mut live, _) = Live::open(&link::read("#at=10000000").link);
    live.advance(0, &mut || true);
    assert!(live.tick() < 1000 && live.goal() == Some(10_000_000));
}

#[test]
fn a_pinned_run_keeps_step_on_the_same_seed() {
    let mut pair = Pair::new(live("foraging"));
    pair.pin();
    pair.live.set("latch", "10").unwrap();
    pair.live.set("seed", "7").unwrap();
    for _ in 0..4 {
        pair.advance(250, &mut || false);
    }
    pair.live.seek(600);
    pair.advance(0, &mut || false);
    assert_eq!(
        digest(pair.pinned().unwrap()),
        run_to(&scenario("foraging seed=7"), 600).0.digest().to_string()
    );
    assert_eq!(pair.differences(), ["`latch`: 100 in A, 10 in B"]);
}
