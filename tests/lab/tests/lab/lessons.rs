//! Each outcome that a lesson states, on the scenarios that its own buttons open.

use crate::common::*;
use course::{CHALLENGES, LESSONS, Lesson, Prediction, Prose, TEMPLATE, lesson_id};
use scenario::Scenario;

pub fn nodes(lesson: &Lesson) -> Vec<&Prose> {
    lesson.steps.iter().flat_map(|step| &step.body).flat_map(Prose::all).collect()
}

/// The scenario behind each of the lesson's buttons.
pub fn buttons<const N: usize>(name: &str) -> [Scenario; N] {
    let lesson = Lesson::read(name).unwrap();
    let pressed =
        lesson.buttons().into_iter().map(|button| lesson.press(button, &lesson.scenario).link.scenario);
    pressed.collect::<Vec<_>>().try_into().unwrap()
}

/// The ticked answer of a lesson's one prediction.
pub fn answer(name: &str) -> String {
    let steps = Lesson::read(name).unwrap().steps;
    let [Prediction { choices, answers, .. }] =
        steps.iter().flat_map(|it| &it.predictions).collect::<Vec<_>>()[..]
    else {
        panic!("{name} has other than one prediction")
    };
    choices[answers[0] as usize].clone()
}

/// A tally as a share of the trial, on the lesson's own seed.
pub fn share(scenario: &Scenario, key: &str) -> f64 {
    run(scenario).get(key) / 5000.0
}

pub fn assert_within(value: f64, range: std::ops::Range<f64>) {
    assert!(range.contains(&value), "{value} is outside {range:?}");
}

#[test]
fn every_lesson_asks_for_a_prediction_and_credits_its_study() {
    for (name, text) in LESSONS {
        assert!(!answer(name).is_empty(), "{name}");
        assert!(text.lines().last().unwrap().starts_with("> "), "{name}");
    }
    assert!(
        CHALLENGES
            .iter()
            .map(|it| it.1)
            .chain([TEMPLATE])
            .all(|text| Lesson::read(text).unwrap().challenge.is_some())
    );
}

#[test]
fn reading_a_plan() {
    let [start] = buttons("reading-a-plan");
    assert!(first_plan(&start).contains("(eat (trigger ((s_wants_food))) eating)"));
    let stuck = run_to(&rewritten(start, "a_move_to_food", "a_do_nothing"), 2010);
    assert_eq!((stuck.get("dead"), stuck.get("eat")), (5.0, 0.0));
    assert_eq!(answer("reading-a-plan"), "They stand still until they die.");
}

#[test]
fn priorities() {
    let [start] = buttons("priorities");
    let above = |drive: &str| rewritten(start.clone(), drive, &format!("((early a_explore)) {drive}"));
    assert!(above("((groom").analyse_plan(0).diagnostics[0].message.contains("`groom` can never fire"));
    let end = run(&above("((groom"));
    assert_eq!((end.get("groom"), end.get("dead")), (0.0, 0.0));
    assert_eq!(answer("priorities"), "Nobody would groom again, but all would live.");
    assert_eq!(run_to(&above("((drink"), 2010).get("dead"), 5.0);
}

#[test]
fn dithering() {
    let [unlatched, coin] = buttons("dithering");
    assert_within(share(&unlatched, "steps"), 0.77..0.83);
    assert_eq!(answer("dithering"), "About four fifths.");
    assert_eq!((run(&unlatched).get("groom"), run(&coin).get("dead")), (0.0, 5.0));
}

#[test]
fn the_latch() {
    let latches: [_; 3] = buttons("the-latch");
    assert_eq!(
        [share(&Lesson::read("the-latch").unwrap().scenario, "explore"), share(&latches[0], "explore")],
        [0.0; 2]
    );
    assert_eq!(answer("the-latch"), "No, none at all.");
    assert_within(share(&latches[1], "explore"), 0.25..0.33);
    assert_within(share(&latches[2], "explore"), 0.37..0.44);
    latches.iter().for_each(|it| assert_within(share(it, "eat"), 0.089..0.101));
}

#[test]
fn interruptions() {
    let [strict, flexible] = buttons("interruptions");
    assert_within(share(&strict, "explore"), 0.0..0.05);
    assert_eq!(answer("interruptions"), "Under 5%.");
    assert_within(share(&flexible, "explore"), 0.22..0.31);
}

#[test]
fn choosing_thresholds() {
    let [low, safe] = buttons("choosing-thresholds");
    assert_eq!((run(&low).get("dead"), run(&safe).get("dead")), (5.0, 0.0));
    assert_eq!(answer("choosing-thresholds"), "No: everybody dies.");
    let batch = trials(&[low, safe, scenario("foraging trigger=30"), scenario("foraging")], 15);
    assert_eq!([0, 1, 2].map(|condition| mean(&batch.values(condition, "dead"))), [5.0, 0.0, 0.0]);
    assert_within(mean(&batch.values(3, "explore")) / mean(&batch.values(1, "explore")), 0.98..1.02);
}

#[test]
fn priority_curves() {
    let [coin, equal, meek] = buttons("priority-curves");
    let ends = [&coin, &equal, &meek].map(run);
    assert_eq!(ends.each_ref().map(Run::ending), ["ants_died_out"; 3]);
    assert_eq!(ends.map(|end| end.0.tick()), [640, 6199, 10_930]);
    assert_eq!(answer("priority-curves"), "They last longer.");
    let batch = trials(&[equal, meek], 40);
    let untypical = batch.pairs(0, 1).filter(|[equal, meek]| meek.ticks() <= equal.ticks());
    assert_eq!(untypical.map(|[trial, _]| trial.seed).collect::<Vec<_>>(), [1]);
}

#[test]
fn learning_to_coexist() {
    let [learning, fixed] = buttons("learning-to-coexist");
    let end = run(&learning);
    assert_eq!([end.ending(), run(&fixed).ending()], ["none", "ants_died_out"]);
    assert!(end.get("ant_mate_priority") > end.get("ant_destroy_priority") + 0.3);
    assert!(end.get("spider_destroy_priority") < 0.5);
    assert_eq!(answer("learning-to-coexist"), "It will have fallen.");
}

#[test]
fn the_template() {
    let [small, _] = buttons(TEMPLATE);
    assert_eq!((run(&small).get("groom"), answer(TEMPLATE).as_str()), (0.0, "No."));
}

#[test]
fn predictions_stand_where_they_were_written_and_doubtful_ones_get_a_remark() {
    let lesson = |body: &str| Lesson::read(&format!("+++\ntitle = 'x'\n+++\n{body}")).unwrap().view();
    let two = lesson("## A\nThink. One?\n- [x] a\n- [ ] b\n\nTwo?\n- [ ] c\n- [x] d\n\nGo on.\n## B\nDone.");
    let tags: Vec<&str> = two.steps[0].body.iter().map(|node| node.tag).collect();
    assert_eq!(tags, ["p", "prediction", "p", "prediction", "p"]);
    let asked: Vec<_> = two.steps[0]
        .predictions
        .iter()
        .map(|it| (it.question.as_str(), it.choices.join(""), it.answers[0]))
        .collect();
    assert_eq!((asked, two.remarks), (vec![("One?", "ab".into(), 0), ("Two?", "cd".into(), 1)], vec![]));
    let doubts = [
        ("- [x] a\n- [ ] b", "as soon as it is made"),
        ("- [x] a\n## B\n[go](#latch=1)", "before its buttons"),
        ("- [x] a\n- [ ] b\n\n- [x] c\n## B\nx", "several ticked"),
        ("- [ ] a", "no ticked item"),
        ("> - [x] a", "plain list"),
    ];
    for (body, expected) in doubts {
        assert!(lesson(body).remarks[0].contains(expected), "{body}");
    }
    for text in scenario::library::all_lessons().map(|it| it.1).chain([TEMPLATE]) {
        assert_eq!(Lesson::read(text).unwrap().view().remarks, [""; 0]);
    }
}

#[test]
fn a_table_is_a_table() {
    let lesson = Lesson::read("+++\ntitle = 'x'\n+++\n| latch | free |\n|---|---|\n| 0 | none |").unwrap();
    let tags: Vec<&str> = nodes(&lesson).iter().map(|node| node.tag).filter(|&tag| tag != "text").collect();
    assert_eq!(tags, ["table", "tr", "th", "th", "tr", "td", "td"]);
}

#[test]
fn markdown_brings_no_markup_and_no_outside_link() {
    let lesson = Lesson::read("+++\r\ntitle = 'x'\r\n+++\r\n<script>a()</script>\r\n\r\n[go](javascript:a()) <b onclick=a()>hi</b> <https://a.example>").unwrap();
    assert!(nodes(&lesson).iter().all(|node| ["p", "text", "span"].contains(&node.tag)));
    assert!(nodes(&lesson).iter().any(|node| node.text.contains("<script>")));
}

#[test]
fn a_lessons_mistakes_are_named() {
    let mistakes = [
        ("+++\nv = 1", "v = 1", "between two lines"),
        ("v = 1", "v = 3\nnew = 1", "newer version"),
        ("title = \"My lesson\"", "", "`title`"),
        ("trials = 20", "trails = 20", "Line 15"),
        ("trials = 20", "trials = 0", "at least 1"),
        ("latch = 10", "lacth = 10", "Did you mean `latch`?"),
        ("[\"latch\"]", "[\"seed\"]", "`seed` cannot be left"),
        ("barred = []", "barred = ['a_fly']", "`a_fly`"),
        ("\"dead\"", "\"died\"", "Goal 1: there is no metric `died`"),
        ("at_most = 0", "", "`at_least` or `at_most`"),
        ("to = 5000", "to = 9000", "within `ticks`"),
        ("(#latch=30)", "(#latch=x)", "Line 44"),
        ("Will these", "![cat](https://a.example/cat.png)", "images"),
    ];
    for (right, wrong, expected) in mistakes {
        let fault = Lesson::read(&TEMPLATE.replacen(right, wrong, 1)).unwrap_err();
        assert!(fault.contains(expected), "{wrong}: {fault}");
    }
}

#[test]
fn a_button_keeps_what_is_the_students_own() {
    let lesson = Lesson::read("priority-curves").unwrap();
    let [coin, equal, _] = lesson.buttons()[..] else { panic!() };
    let mine = rewritten(with(lesson.scenario.clone(), "sight", "50"), "; A trip", "; My trip");
    let pressed = lesson.press(equal, &mine);
    assert_eq!(pressed.link.scenario, rewritten(scenario("colony g=0 seed=3"), "; A trip", "; My trip"));
    assert!(pressed.keeps_text && !pressed.overrules);
    assert!(lesson.press(coin, &mine).overrules);
    // The plan that one button brought is not the student's, so the next takes it away again.
    let pressed = lesson.press(equal, &lesson.press(coin, &lesson.scenario).link.scenario);
    assert_eq!((pressed.link.scenario, pressed.overrules), (scenario("colony g=0 seed=3"), false));

    assert_eq!(lesson.press(equal, &scenario("colony title=Mine")).link.scenario.title, "Mine");

    let challenge = Lesson::read(TEMPLATE).unwrap();
    assert!(challenge.press("#latch=30", &scenario("foraging latch=120")).overrules);
    assert_eq!(
        challenge.press("#seed=2", &scenario("foraging latch=120")).link.scenario,
        scenario("foraging latch=120 seed=2")
    );
}

#[test]
fn a_lesson_is_known_by_its_words_and_not_its_title() {
    let resaved = format!("\u{feff}{}\r\n", TEMPLATE.replace('\n', " \r\n"));
    assert_eq!(lesson_id(&resaved), lesson_id(TEMPLATE));
    assert_ne!(lesson_id(&TEMPLATE.replace("latch = 10", "latch = 20")), lesson_id(TEMPLATE));
    assert_eq!([lesson_id("The-Latch"), lesson_id(course::built_in("the-latch").unwrap())], ["the-latch"; 2]);
    // Progress is filed under this, so it is part of the stored format.
    assert_eq!(lesson_id("+++\ntitle = 'x'\n+++\nHello"), "1fc1e0b69b49dc84");
}
