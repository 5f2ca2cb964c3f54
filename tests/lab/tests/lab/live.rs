use crate::common::*;
use live::{Halt, Live, Role, Side, view};
use scenario::link::{self, Link};
use scenario::{Change, Key, Setup, TextName};

const PLAN: TextName = TextName::Plan(0);

pub fn live(words: &str) -> Live {
    Live::new(Setup::new(&scenario(words)).unwrap())
}

pub fn advance(live: &mut Live, ticks: u32) -> Option<Halt> {
    live.advance(ticks, &mut || false)
}

pub fn seek(live: &mut Live, tick: u32) {
    live.seek(tick);
    advance(live, 0);
}

fn propose(live: &mut Live, key: &str, value: &str) -> scenario::Result<()> {
    Change::parse(live.timeline().model(), key, value)?.into_iter().try_for_each(|it| live.propose(it))
}

/// Returns the key of a setting that took a restart.
pub fn set(live: &mut Live, key: &str, value: &str) -> Option<Key> {
    propose(live, key, value).unwrap();
    live.commit()
}

pub fn digest(live: &Live) -> String {
    live.timeline().simulation().digest().to_string()
}

/// The furthest tick, and the ticks of the edits.
fn extent(live: &Live) -> (u32, Vec<u32>) {
    (live.timeline().frontier(), view::scenario(live).edit_ticks)
}

#[test]
fn edits_at_one_tick_merge_and_an_edit_in_the_past_replaces_the_future() {
    let mut live = live("foraging");
    advance(&mut live, 100);
    for latch in ["90", "80", "70"] {
        set(&mut live, "latch", latch);
    }
    advance(&mut live, 100);
    set(&mut live, "gain", "2");
    set(&mut live, "gain", "1.1");
    assert_eq!(live.moment().log, log_of(&scenario("foraging"), &[(100, "latch", "70")]));
    seek(&mut live, 50);
    let comment = format!("; only a note\n{}", first_plan(&scenario("foraging")));
    set(&mut live, "plan", &comment);
    assert_eq!(extent(&live), (200, vec![100]));
    set(&mut live, "speed", "3");
    assert_eq!(extent(&live), (50, vec![50]));
    assert_eq!(live.latest(), with(scenario("foraging speed=3"), "plan", &comment));
}

#[test]
fn neither_a_title_nor_a_restart_drops_an_edit_that_lies_ahead() {
    let mut live = live("foraging");
    advance(&mut live, 500);
    set(&mut live, "latch", "77");
    seek(&mut live, 300);
    assert_eq!(
        (set(&mut live, "title", "Mine"), live.timeline().tick(), extent(&live)),
        (None, 300, (500, vec![500]))
    );
    assert_eq!(set(&mut live, "seed", "9"), Some(Key::Seed));
    assert_eq!(live.latest(), scenario("foraging latch=77 seed=9 title=Mine"));
}

#[test]
fn a_comment_typed_before_a_later_edit_of_the_plan_survives_a_reset() {
    let mut live = live("foraging");
    advance(&mut live, 200);
    set(&mut live, "plan", &drives("((e a_explore))"));
    seek(&mut live, 100);
    let comment = format!("; a note\n{}", view::text(&live, PLAN).0);
    set(&mut live, "plan", &comment);
    live.reset();
    assert_eq!(*view::text(&live, PLAN).0, comment);
}

#[test]
fn an_edit_during_a_seek_is_made_where_the_seek_is_heading() {
    let start = scenario("colony");
    let log = log_of(&start, &[(2900, "g", "0")]);
    let (mut live, _) = Live::open(&Link { log, at: Some(3000), ..start.clone().into() });
    live.advance(0, &mut || true);
    assert!(live.timeline().tick() < 2900 && view::scenario(&live).summary == "colony, g=0");
    set(&mut live, "sight", "90");
    advance(&mut live, 0);
    assert_eq!(live.timeline().tick(), 3000);
    assert_eq!(live.moment().log, log_of(&start, &[(2900, "g", "0"), (3000, "sight", "90")]));
}

#[test]
fn whatever_moves_the_run_first_commits_what_is_pending() {
    let moves: [fn(&mut Live); 3] = [|live| live.seek(10), Live::reset, Live::stop_seeking];
    for go in moves {
        let mut live = live("foraging");
        advance(&mut live, 100);
        propose(&mut live, "plan", &drives("((e a_explore))")).unwrap();
        propose(&mut live, "latch", "5").unwrap();
        let expected = with(scenario("foraging latch=5"), "plan", &drives("((e a_explore))"));
        assert_eq!((live.latest(), live.moment().latest()), (expected.clone(), expected.clone()));
        go(&mut live);
        assert_eq!(live.timeline().replay().last().scenario, expected);
    }
}

#[test]
fn a_broken_plan_stays_in_the_editor_while_the_last_good_one_runs() {
    let mut live = live("foraging");
    set(&mut live, "plan", "((SDC");
    advance(&mut live, 300);
    live.reset();
    advance(&mut live, 300);
    assert_eq!(digest(&live), run_to(&scenario("foraging"), 300).0.digest().to_string());
    assert!(view::diagnostics(&live, PLAN)[0].is_error());
    let shown = view::scenario(&live);
    assert_eq!((shown.summary.as_str(), shown.broken), ("foraging", vec!["plan".into()]));
    assert_eq!(view::text(&Live::open(&live.latest().into()).0, PLAN), ("((SDC".into(), false));
}

#[test]
fn a_plan_too_costly_for_a_crowd_takes_over_once_the_crowd_is_gone() {
    let mut live = live("foraging agents=10000");
    let costly = drives(&"((d (trigger (s_has_food)) a_eat))".repeat(3000));
    set(&mut live, "plan", &costly);
    assert!(view::diagnostics(&live, PLAN)[0].message.contains("10000 creatures"));
    set(&mut live, "agents", "5");
    assert_eq!(view::text(&live, PLAN), (costly.into(), true));
    assert!(!view::diagnostics(&live, PLAN).iter().any(|it| it.is_error()));
    assert!(propose(&mut live, "agents", "10000").unwrap_err().contains("over the limit"));
}

#[test]
fn selecting_explains_the_tick_without_moving_the_run() {
    let (mut watched, mut late) = (live("colony"), live("colony"));
    watched.select(Some(100));
    for live in [&mut watched, &mut late] {
        advance(live, 90);
        set(live, "speed", "3");
        advance(live, 80);
    }
    late.select(Some(100));
    while late.is_behind() {
        assert_eq!((late.timeline().tick(), late.timeline().destination()), (170, None));
        late.advance(0, &mut || true);
    }
    let seen =
        |live: &Live| serde_json::to_value(view::inspection(Side { role: Role::Alone, live })).unwrap();
    assert_eq!(seen(&late), seen(&watched));
    assert_eq!(seen(&late)["trail"].as_array().unwrap().len(), 150);
}

#[test]
fn a_seek_yields_when_its_time_is_up() {
    let (mut live, _) = Live::open(&link::read("#at=10000000").link);
    live.advance(0, &mut || true);
    assert!(live.timeline().tick() < 1000 && live.timeline().destination() == Some(10_000_000));
}
