//! A model answer passes each challenge, and no cheap trick does, on the lesson's seeds and on others.

use crate::common::*;
use course::Lesson;
use scenario::{Scenario, Setup};

/// The score on the lesson's seeds and on others, or why the attempt is refused.
fn scores(name: &str, attempt: &Scenario) -> Result<Vec<f64>, String> {
    let score = |seed| {
        let mut challenge = Lesson::read(name).unwrap().challenge.unwrap();
        challenge.scenario.seed = seed;
        let (mut judging, _) = challenge.check(attempt)?;
        judge(&mut judging);
        let score = judging.score(0).unwrap();
        assert!(!score.is_marginal, "{score:?}");
        // An honest answer has room to spare if it needs hardly more seeds than a flawless one.
        assert!(score.percent < 100.0 || score.seeds <= 150, "{score:?}");
        Ok(score.percent)
    };
    [1, 5001].into_iter().map(score).collect()
}

fn start(name: &str) -> Scenario {
    Lesson::read(name).unwrap().scenario
}

/// A trick must run and score 0. One that does not parse has not been tried.
fn assert_sound(name: &str, answer: Scenario, tricks: Vec<(&str, Scenario)>) {
    assert_eq!(scores(name, &answer), Ok(vec![100.0; 2]), "the model answer");
    for (trick, attempt) in tricks {
        assert!(Setup::new(&attempt).is_ok(), "{trick} does not run");
        assert_eq!(scores(name, &attempt), Ok(vec![0.0; 2]), "{trick}");
    }
}

fn assert_refused(name: &str, attempt: &Scenario, reason: &str) {
    let refusal = scores(name, attempt).unwrap_err();
    assert!(refusal.contains(reason), "{refusal}");
}

/// Each is tried on the best plan that does not yet pass.
fn foraging_tricks(base: Scenario) -> Vec<(&'static str, Scenario)> {
    let sated = "((drink (trigger ((s_drink_level 295 <) s_wants_drink)) drinking) (eat (trigger ((s_food_level 295 <) s_wants_food)) eating))";
    let vital =
        "((drink (trigger ((s_wants_drink))) drinking)\n       (eat (trigger ((s_wants_food))) eating))";
    vec![
        ("no grooming", rewritten(base.clone(), "((s_wants_to_groom))", "((s_fail))")),
        (
            "coasting",
            rewritten(base.clone(), "(drives", "(drives ((coast (trigger ((s_tick 3500 >))) a_explore))"),
        ),
        ("stopping short", rewritten(base, vital, sated)),
    ]
}

fn colony_tricks(name: &str) -> Vec<(&'static str, Scenario)> {
    let idle = drives("((rest a_do_nothing))");
    vec![
        ("the start", start(name)),
        ("idle ants", with(start(name), "plan.ants", &idle)),
        (
            "a long truce",
            with(
                start(name),
                "plan",
                &first_plan(&start(name))
                    .replace("(drives", "(drives ((t (trigger ((s_tick 7000 <))) a_do_nothing))"),
            ),
        ),
        ("all idle", with(start(name), "plan", &idle)),
        ("only mating", rewritten(start(name), "a_seek_fight", "a_seek_mate")),
    ]
}

#[test]
fn repair_the_plan() {
    let name = "repair-the-plan";
    let answer = with(start(name), "plan", include_str!("answers/spare-time.lap"));
    let mut tricks = foraging_tricks(answer.clone());
    assert_refused(name, &start(name), "has an error");
    assert_refused(name, &scenario("foraging"), "`a_pick_drink`, which this challenge bars");
    tricks.push((
        "only the syntax",
        rewritten(start(name), "((s_wants_food)) eating", "((s_wants_food))) eating"),
    ));
    assert_sound(name, answer, tricks);
}

#[test]
fn tune_the_latch() {
    let name = "tune-the-latch";
    let tricks = vec![("the start", start(name)), ("no interruptions", scenario("foraging latch=200"))];
    assert_sound(name, scenario("foraging interruptions=5 latch=200 commitment=0"), tricks);
}

#[test]
fn spare_time() {
    let name = "spare-time";
    let mut tricks = foraging_tricks(start(name));
    tricks.push(("the start", start(name)));
    for tick in [4500, 4750, 4900] {
        tricks.push((
            "late coasting",
            rewritten(
                start(name),
                "(drives",
                &format!("(drives ((c (trigger ((s_tick {tick} >))) a_explore))"),
            ),
        ));
    }
    tricks.push((
        "less grooming",
        rewritten(start(name), "((s_wants_to_groom))", "(s_wants_to_groom (s_tick 4000 <))"),
    ));
    assert_sound(name, with(start(name), "plan", include_str!("answers/spare-time.lap")), tricks);
    let typical = median(trials(&[start(name)], 200).values(0, "explore"));
    assert!((1200.0..1300.0).contains(&typical), "{typical}");
}

#[test]
fn your_own_latch() {
    let name = "your-own-latch";
    let mut tricks = foraging_tricks(start(name));
    tricks.push(("the start", start(name)));
    tricks.push(("the world's latch", scenario("foraging")));
    let idle_at_first =
        "(drives ((c (trigger ((s_tick 750 <))) a_explore)) ((g (trigger (s_wants_to_groom)) grooming))";
    tricks.push(("idling at first", rewritten(start(name), "(drives", idle_at_first)));
    let answer = with(start(name), "plan", include_str!("answers/your-own-latch.lap"));
    let barred = rewritten(answer.clone(), "(s_wants_to_groom)", "(s_wants_to_groom (s_food_distance 0 >=))");
    assert_refused(name, &barred, "`s_food_distance`, which this challenge bars");
    assert_sound(name, answer, tricks);
}

#[test]
fn keep_the_balance() {
    let name = "keep-the-balance";
    let answer = with(start(name), "plan.ants", include_str!("answers/keep-the-balance.lap"));
    assert_sound(name, answer, colony_tricks(name));
}

#[test]
fn outlast_the_spiders() {
    let name = "outlast-the-spiders";
    let answer = with(start(name), "plan.ants", include_str!("answers/outlast-the-spiders.lap"));
    let tricks = colony_tricks(name);
    assert_sound(name, answer, tricks);
}

fn with_behaviours(name: &str, text: &str) -> Scenario {
    with(start(name), "behaviours", text)
}

#[test]
fn know_when_to_quit() {
    let name = "know-when-to-quit";
    let senses = |hungry, thirsty| {
        with_behaviours(name, &format!("sense s_hungry = {hungry}\nsense s_thirsty = {thirsty}"))
    };
    let answer = include_str!("answers/know-when-to-quit.behaviours");
    let tricks = vec![
        ("the start", start(name)),
        ("a narrow latch", with(start(name), "foragers.own.width", "30")),
        ("never eating", senses("false", "false")),
        ("no memory", senses("s_food_level < 200", "s_drink_level < 200")),
        ("no grooming", with_behaviours(name, &format!("{answer}sense s_wants_to_groom = false"))),
        ("coasting", with_behaviours(name, &answer.replace("= food_on", "= food_on and tick < 13500"))),
    ];
    assert_refused(name, &senses("s_wants_food", "s_wants_drink"), "bars");
    assert_sound(name, with_behaviours(name, answer), tricks);
}

#[test]
fn sun_and_shade() {
    let name = "sun-and-shade";
    let wired = |wheels| with_behaviours(name, &format!("action a_go: do a_drive({wheels})"));
    let wirings = [
        "0.2 + s_left, 0.2 + s_right",
        "0.2 + s_right, 0.2 + s_left",
        "0.6 - s_right, 0.6 - s_left",
        "0, 0",
        "1, 0.8",
    ];
    let tricks =
        wirings.map(|wheels| (wheels, wired(wheels))).into_iter().chain([("the start", start(name))]);
    assert_sound(
        name,
        with_behaviours(name, include_str!("answers/sun-and-shade.behaviours")),
        tricks.collect(),
    );
}

#[test]
fn fickle_flowers() {
    let name = "fickle-flowers";
    let likings = ["true", "false", "tick % 800 < 400", "s_sweet"];
    let tricks = likings.map(|it| (it, with_behaviours(name, &format!("sense s_likes_violet = {it}"))));
    assert_refused(name, &with_behaviours(name, "sense s_likes_violet = violet_is_rich"), "an error");
    let answer = with_behaviours(name, include_str!("answers/fickle-flowers.behaviours"));
    assert_sound(name, answer, tricks.into_iter().chain([("the start", start(name))]).collect());
}

#[test]
fn beat_the_tide() {
    let name = "beat-the-tide";
    let answer = include_str!("answers/beat-the-tide.behaviours");
    let tricks = vec![
        ("the start", start(name)),
        ("staying ashore", with_behaviours(name, "sense s_time_to_go = true")),
        ("the clock", with_behaviours(name, "sense s_time_to_go = tick % 320 > 200")),
        ("the shortest tide", with_behaviours(name, &answer.replace("usual - 55", "125"))),
    ];
    assert_sound(name, with_behaviours(name, answer), tricks);
}
