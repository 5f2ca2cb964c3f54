//! What a link is worth, and that luck has no say in it.

use crate::common::*;
use course::{Lesson, TEMPLATE};
use scenario::link::Link;
use serde_json::Value;

pub fn link(words: &str) -> String {
    Link::from(scenario(words)).address("https://example.edu/lab/").unwrap()
}

pub fn marks(lesson: &str, class_list: &str) -> Vec<Value> {
    marked(lesson, class_list, 1).table().to_json().as_array().unwrap().clone()
}

#[test]
fn an_honest_answer_scores_the_same_from_any_first_seed() {
    for seed in (0..20).map(|it| 1 + 500 * it) {
        let row = &marked("tune-the-latch", "#latch=200&commitment=0", seed).table().to_json()[0];
        assert_eq!((&row["score"], &row["marginal"]), (&100.into(), &false.into()), "{seed}");
    }
}

#[test]
fn only_a_marginal_mark_depends_on_the_first_seed() {
    let sample: Vec<_> = case("class-grid.csv").lines().step_by(9).map(String::from).collect();
    let [first, second] =
        [1, 501].map(|seed| marked("tune-the-latch", &sample.join("\n"), seed).table().to_json());
    let pairs = first.as_array().unwrap().iter().zip(second.as_array().unwrap());
    let settled: Vec<_> = pairs.filter(|(a, b)| a["marginal"] == false && b["marginal"] == false).collect();
    assert!(settled.len() >= 8 && settled.iter().all(|(a, b)| a["score"] == b["score"]));
}

#[test]
fn a_mark_on_the_line_is_marginal_for_the_student_and_the_marker_alike() {
    let row = &marks("tune-the-latch", "#latch=165&commitment=0")[0];
    assert_eq!((&row["marginal"], &row["seeds"]), (&true.into(), &1000.into()));
    let held = &row["goal_5_held"];
    assert!(
        row["note"]
            .as_str()
            .unwrap()
            .starts_with(&format!("Marginal: goal 5 held on {held} of 1,000 seeds."))
    );

    let lesson = Lesson::read("tune-the-latch").unwrap();
    let (mut check, _) =
        lesson.challenge().unwrap().check(&scenario("foraging latch=165 commitment=0")).unwrap();
    assert!(check.score(0).is_none());
    judge(&mut check);
    let score = check.score(0).unwrap();
    assert!(score.is_marginal && row["score"] == score.percent && *held == score.goals[4].held);
}

#[test]
fn throughout_means_on_every_tick() {
    let lesson = "+++\ntitle = 't'\n[challenge]\ntrials = 1\n[[challenge.goals]]\ntext = 'g'\nmetric = 'food_level'\nfrom = 7\nto = 3001\nat_least = 190\n+++";
    let challenge = Lesson::read(lesson).unwrap().challenge.unwrap();
    let (mut check, _) = challenge.check(&challenge.scenario).unwrap();
    judge(&mut check);
    let score = check.score(0).unwrap();
    let lowest = |seed| {
        let mut run = run_to(&scenario(&format!("foraging seed={seed}")), 0);
        let levels = (7..=3001).map(|tick| {
            run.0.run_to(tick);
            run.get("food_level")
        });
        levels.fold(f64::INFINITY, f64::min)
    };
    let lows: Vec<f64> = (1..=score.seeds).map(lowest).collect();
    assert!((score.goals[0].figure.unwrap() - mean(&lows)).abs() < 1e-9);
    assert_eq!(score.goals[0].held, lows.iter().filter(|&&low| low >= 190.0).count());
}

#[test]
fn a_job_run_in_slices_gives_the_same_numbers() {
    let challenge = Lesson::read("keep-the-balance").unwrap().challenge.unwrap();
    let job = challenge.check(&challenge.scenario).unwrap().0.batch.job(0);
    let (mut sliced, mut slices) = (experiment::Underway::new(job.clone()).unwrap(), 0);
    let numbers = loop {
        slices += 1;
        if let Some(numbers) = sliced.advance(&mut || true) {
            break numbers;
        }
    };
    assert_eq!(format!("{:?}", numbers), format!("{:?}", job.run().unwrap()));
    let straight = run(&challenge.scenario).0;
    assert_eq!(
        [numbers[0], numbers[2]],
        [straight.tick().into(), (u64::from(straight.digest()) >> 32) as f64]
    );
    assert!(slices > 100);
}

#[test]
fn a_link_made_in_another_lesson_gets_no_score() {
    let hand_in =
        |lesson: &str| Lesson::read(lesson).unwrap().hand_in(scenario("foraging latch=100")).fragment();
    let corrected = TEMPLATE.replace("ever groom", "groom").replace("at_least = 500", "at_least = 400");
    let list = [
        hand_in(TEMPLATE),
        hand_in(&corrected),
        link("foraging latch=100"),
        format!("{} {}", hand_in("spare-time"), hand_in(TEMPLATE)),
        hand_in("spare-time"),
        hand_in(&TEMPLATE.replace("My lesson", "Week 2")),
        hand_in(&TEMPLATE.replace("latch = 10", "latch = 20")),
        "#lesson=keep-the-balance&g=0".into(),
    ];
    let rows = marks(TEMPLATE, &list.join("\n"));
    assert!(rows[..4].iter().all(|row| row["score"] == 100) && rows.len() == 8);
    for (row, title) in rows[4..].iter().zip([
        "“Beat the paper's plan”",
        "“Week 2”",
        "“My lesson”, which has the same title",
        "“Keep the balance”",
    ]) {
        let note = row["note"].as_str().unwrap();
        assert!(
            row["score"].is_null() && note.contains(&format!("made in another lesson: {title}")),
            "{note}"
        );
    }
    assert!(rows[0]["lesson"].as_str().unwrap().starts_with("My lesson (edition "));
    assert!(hand_in(TEMPLATE).len() < 80 && course::opening::read_link(&hand_in(TEMPLATE)).whole().is_ok());
}

#[test]
fn a_link_that_cannot_be_marked_gets_a_row_and_a_reason() {
    let good = link("foraging latch=100");
    let list = format!(
        "a,{}\nb,{}\nc,#plan=eJxx\nd,{good},{}\ne,see my email",
        &good[..good.len() - 5],
        link("colony"),
        link("foraging latch=90")
    );
    let rows = marks(TEMPLATE, &list);
    assert_eq!(rows.len(), 5);
    for (row, reason) in
        rows.iter().zip(["cut short", "colony world", "damaged", "2 different links", "No link"])
    {
        assert!(row["score"].is_null() && row["note"].as_str().unwrap().contains(reason), "{row}");
    }
}

#[test]
fn changing_locked_settings_goals_or_seeds_gains_nothing() {
    let easy = TEMPLATE.replace("at_least = 500", "at_least = 0");
    let cheats = [
        Link::from(scenario("foraging latch=10")),
        scenario("foraging latch=10 seed=99 speed=300 groom.latch=500 ticks=50000").into(),
        with(scenario("foraging latch=10"), "plan", &drives("((e a_explore))")).into(),
        Link { lesson: Some(easy), ..scenario("foraging latch=10").into() },
        Link {
            log: log_of(&scenario("foraging"), &[(1, "decay", "0")]),
            ..scenario("foraging latch=10").into()
        },
    ];
    let rows = marks(TEMPLATE, &cheats.map(|link| link.fragment()).join("\n"));
    assert!(rows.iter().all(|row| row["score"] == 25 && row["watch"] == rows[0]["watch"]));
    assert_eq!(
        rows[1]["note"],
        "It changes nothing that counts. Ignored changes to groom.latch, speed, ticks."
    );
}

#[test]
fn a_copy_shows_through_new_labels_and_comments() {
    let lesson = TEMPLATE.replace("[\"latch\"]", "[\"plan\"]");
    let own = rewritten(scenario("foraging"), "a_pick_food", "a_pick_nearest_food");
    let copy =
        rewritten(rewritten(own.clone(), "eating", "munch"), "; Survival first.", "; All my own work.");
    let rows =
        marks(&lesson, &[own, copy, scenario("foraging")].map(|it| Link::from(it).fragment()).join("\n"));
    assert_eq!(rows[0]["fingerprint"], rows[1]["fingerprint"]);
    assert_eq!([&rows[0]["copies"], &rows[2]["copies"]], [1, 0]);
    // Instructors compare these across classes, so a change in the code must not change them.
    assert_eq!([&rows[0]["fingerprint"], &rows[2]["fingerprint"]], ["p-236211a0", "p-b25ca0b2"]);
}
