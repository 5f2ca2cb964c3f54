//! A hand in the world, and what the world makes of it.

use crate::common::*;
use crate::live::{advance, digest, live, seek, set};
use course::Lesson;
use experiment::Batch;
use live::view::{self, Scene};
use live::{Live, Pair};
use scenario::link::{self, Link};
use scenario::{file, touches};
use sim::space::Point;
use sim::{Landing, Touch};

fn parsed(live: &Live, words: &str) -> Touch {
    touches::read(live.timeline().model(), words).unwrap()
}

fn touch(live: &mut Live, words: &str) -> Landing {
    live.touch(parsed(live, words))
}

fn trial_digest(link: &Link) -> String {
    let mut batch = Batch::of_link(&link::read(&link.fragment()).whole().unwrap(), 1).unwrap();
    complete(&mut batch);
    batch.trials_of(0).next().unwrap().digest().to_string()
}

/// A lone forager that has drunk, and is ten short of full at its food. Returns that source too.
fn nearly_full(commitment: u32) -> (Live, u32) {
    let mut live = live(&format!("foraging agents=1 commitment={commitment}"));
    touch(&mut live, "set forager 1 drink to 400").unwrap();
    while metric(&live, "food_level") < 290.0 {
        advance(&mut live, 1);
    }
    let y = live.timeline().simulation().creature(1).unwrap().at.y;
    (live, if y < 300.0 { 1 } else { 2 })
}

#[test]
fn robbed_when_nearly_full_a_strict_forager_crosses_the_world_and_a_flexible_one_moves_on() {
    for robbery in
        ["remove food N", "move food N to 20 300", "interrupt forager 1", "move forager 1 to 20 300"]
    {
        let [strict, flexible] = [1, 0].map(|commitment| {
            let (mut live, source) = nearly_full(commitment);
            let before = ["eat", "steps"].map(|key| metric(&live, key));
            touch(&mut live, &robbery.replace('N', &source.to_string())).unwrap();
            advance(&mut live, 250);
            [metric(&live, "eat") - before[0], metric(&live, "steps") - before[1]]
        });
        assert!(strict[0] > 10.0 && strict[1] > 100.0, "{robbery}: {strict:?}");
        assert_eq!(flexible, [0.0, 0.0], "{robbery}");
    }
}

#[test]
fn a_touch_shows_at_once_rewinds_and_travels() {
    let mut live = live("foraging");
    advance(&mut live, 96);
    let untouched = digest(&live);
    for x in 100..300 {
        touch(&mut live, &format!("move water 1 to {x} 40")).unwrap();
    }
    let touched = digest(&live);
    assert_ne!(touched, untouched);
    assert_eq!(live.moment().log.edits().len(), 1);
    assert_eq!(trial_digest(&live.moment()), touched);

    advance(&mut live, 500);
    let later = digest(&live);
    for (tick, expected) in [(96, &touched), (596, &later)] {
        seek(&mut live, 10);
        seek(&mut live, tick);
        assert_eq!(digest(&live), *expected);
    }
    let pair = Pair::from(live);
    let figure = view::figure(&pair, "satiation").unwrap();
    assert!(figure.legend.iter().any(|key| key.label == "touch"));
    assert!(view::caption(&pair, &figure, "").contains("after tick 96, by hand: move water 1 to 299 40"));

    let mut live = pair.live;
    live.take_back_touch();
    advance(&mut live, 0);
    assert_eq!((digest(&live), live.timeline().frontier()), (untouched, 96));
}

#[test]
fn touches_at_tick_0_are_the_arrangement() {
    let mut live = live("foraging");
    for words in ["add food at 50 60", "move forager 2 to 9 9", "remove water 1", "move forager 2 to 7 7"] {
        touch(&mut live, words).unwrap();
    }
    let (arranged, work) = (digest(&live), live.latest());
    advance(&mut live, 50);
    touch(&mut live, "remove forager 1").unwrap();
    live.reset();
    assert_eq!(digest(&live), arranged);

    let text = file::write(&work);
    assert!(
        text.starts_with("v = 2")
            && text.contains("add food at 50 60\nremove water 1\nmove forager 2 to 7 7\n")
    );
    assert_eq!(file::read(&text).unwrap(), work);
    assert_eq!(trial_digest(&Link { at: Some(0), ..work.clone().into() }), arranged);
    let typed = "#arrangement=Add+food+at+(50,+60);remove+water+1;+move+forager+2+to+7+7";
    assert_eq!(link::read(typed).whole().unwrap().scenario, work);
    assert_eq!(
        with(work, "agents", "1").summary(),
        "foraging, agents=1, arranged by hand in 3 touches (1 with no effect)"
    );
}

#[test]
fn a_touch_that_cannot_be_read_names_its_cause() {
    for (world, words, cause) in [
        ("foraging", "push food 1", "Write `add KIND at X Y`"),
        ("foraging", "add cake at 1 1", "no kind `cake`. There are: forager, food, water"),
        ("foraging", "add food at 601 1", "from 0 to 600"),
        ("foraging", "add food at NaN 1", "from 0 to 600"),
        ("foraging", "interrupt food 1", "No food can be interrupted"),
        ("colony", "set ant 1 mate_priority to 1", "from 0.05 to 0.95"),
        ("colony", "set ant 1 food to 1", "no dial `food`"),
    ] {
        let fault = scenario(world).set("arrangement", words).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn limits_hold_for_what_is_added() {
    for (world, words, ticks, limit) in [
        ("foraging agents=9999", "add forager at 1 1", 0, "10,000 foragers"),
        ("foraging agents=9999", "add forager at 1 1", 1, "10,000 foragers"),
        ("foraging-scattered sources=999", "add water at 1 1", 1, "1,000 sources"),
        ("colony ants=2000 spiders=235 sight=900 reach=0", "add ant at 1 1", 0, "2236 creatures"),
    ] {
        let mut live = live(world);
        advance(&mut live, ticks);
        touch(&mut live, words).unwrap();
        let before = (digest(&live), live.moment());
        assert!(touch(&mut live, words).unwrap_err().contains(limit), "{world}");
        assert!((digest(&live), live.moment()) == before);
    }
    assert!(
        link::read("#agents=10000&arrangement=add+forager+at+1+1")
            .whole()
            .unwrap_err()
            .contains("10001 foragers")
    );
}

#[test]
fn a_colony_laid_out_by_hand_has_those_as_its_founders() {
    let mut live = live("colony ants=2 spiders=0");
    for x in 0..30 {
        touch(&mut live, &format!("add ant at {} 300", 20 * x)).unwrap();
    }
    advance(&mut live, 5);
    assert_eq!((live.timeline().tick(), metric(&live, "ants")), (5, 32.0));
}

#[test]
fn a_removed_forager_is_not_dead_and_a_newcomer_ends_an_extinction() {
    let mut live = live("foraging agents=2");
    advance(&mut live, 200);
    let eaten = metric(&live, "eat") + metric(&live, "drink");
    touch(&mut live, "remove forager 1").unwrap();
    assert_eq!([metric(&live, "dead"), metric(&live, "alive")], [0.0, 1.0]);
    assert_eq!(metric(&live, "eat") + metric(&live, "drink"), eaten);
    touch(&mut live, "set forager 2 food to 0").unwrap();
    advance(&mut live, 1);
    assert!(touch(&mut live, "move forager 2 to 1 1").is_err());
    let mut pair = Pair::from(live);
    assert!(
        view::outcome(&pair, 201)
            .unwrap()
            .eq("No forager is left, since tick 201: 1 got removed by hand, 1 starved.")
    );
    assert_eq!(touch(&mut pair.live, "add forager at 1 1").unwrap().number, 3);
    assert_eq!(view::outcome(&pair, 201), None);
}

#[test]
fn under_compare_a_touch_lands_on_both_boards_where_it_can() {
    let mut pair = opened("#agents=2&compare.agents=3&at=0");
    let places = |pair: &Pair, id| -> Vec<_> {
        pair.sides().map(|side| side.live.timeline().simulation().creature(id).map(|it| it.at.x)).collect()
    };
    for (ticks, x) in [(0, 10.0), (70, 20.0)] {
        pair.advance(ticks, &mut || false);
        for id in [1, 3] {
            pair.touch(parsed(&pair.live, &format!("move forager {id} to {x} 5")), true).unwrap();
            pair.advance(0, &mut || false);
        }
        assert_eq!([places(&pair, 1), places(&pair, 3)], [[Some(x), Some(x)], [Some(x), None]]);
    }
    let agrees_with_its_link = |pair: &mut Pair| {
        pair.advance(0, &mut || false);
        pair.advance(40, &mut || false);
        let link = pair.moment();
        let digests: Vec<_> = pair.sides().map(|side| digest(side.live)).collect();
        assert_eq!(digests, [trial_digest(&link.side_a().unwrap()), trial_digest(&link)]);
    };
    agrees_with_its_link(&mut pair);
    pair.live.take_back_touch();
    agrees_with_its_link(&mut pair);
    pair.seek(30);
    set(&mut pair.live, "latch", "5");
    agrees_with_its_link(&mut pair);
}

#[test]
fn a_newcomer_is_the_same_one_whatever_the_number_of_founders() {
    let mut live = live("foraging agents=1");
    for words in ["add forager at 9 9", "set forager 2 food to 50"] {
        touch(&mut live, words).unwrap();
    }
    assert!(file::write(&live.latest()).contains("set added forager 1 food to 50"));
    set(&mut live, "agents", "3");
    let food = live.timeline().model().metric("food_level").unwrap();
    assert_eq!(live.timeline().simulation().each(&food.source), [200.0, 200.0, 200.0, 50.0]);

    let mut pair = opened("#agents=8&compare.agents=5&at=10");
    for words in ["add forager at 9 9", "remove forager 9", "remove forager 6"] {
        pair.touch(parsed(&pair.live, words), false).unwrap();
    }
    assert_eq!(view::legend_values(&pair, "population", None), ["5 | 7"]);
}

#[test]
fn a_touch_past_either_sides_limit_is_refused_on_both() {
    for link in ["#agents=10000&compare.agents=5", "#agents=5&compare.agents=10000"] {
        let mut pair = opened(link);
        let before = pair.moment();
        assert!(pair.touch(parsed(&pair.live, "add forager at 1 1"), false).unwrap_err().contains("10,000"));
        assert_eq!(pair.moment(), before);
    }
}

#[test]
fn a_link_may_not_log_a_touch_at_tick_0() {
    let mut link = Link::default();
    link.log.push(0, scenario::Change::Touch(parsed(&live("foraging"), "remove food 1")));
    assert!(link.address("").unwrap_err().contains("belongs in `arrangement`"));
}

#[test]
fn a_challenge_keeps_its_own_arrangement_and_ignores_the_students() {
    let source = course::TEMPLATE.replace("[scenario]", "[scenario]\narrangement = ['remove food 1']");
    let lesson = Lesson::read(&source).unwrap();
    let attempt = with(lesson.scenario.clone(), "arrangement", "add food at 300 300");
    let (check, ignored) = lesson.challenge().unwrap().check(&attempt).unwrap();
    assert_eq!((&check.batch.conditions[0], ignored), (&lesson.scenario, vec!["arrangement".into()]));
    assert!(Lesson::read(&source.replace("[\"latch\"]", "[\"arrangement\"]")).is_err());
}

#[test]
fn foragers_on_one_spot_are_drawn_apart_and_can_each_be_grabbed() {
    let live = live("foraging");
    let scene = Scene::new(&live, 1.0);
    let ring = scene.under(Point::new(300.0, 300.0), 60.0);
    assert_eq!(ring.len(), 5);
    assert!(ring.iter().all(|grip| scene.under(grip.at, 0.0).iter().eq([grip])));
}
