//! The lessons in which students touch and write: each is followed as it says, on its own buttons and seeds.

use crate::common::*;
use crate::lessons::{answer, assert_within, buttons, nodes, share};
use crate::live::{advance, set};
use course::{Deed, Lesson, Moment, Pointer, Prose};
use experiment::raw::Subject;
use live::Pair;
use scenario::link::Link;
use scenario::{Scenario, TextName, touches};

/// A student who does as a lesson says.
struct Student {
    lesson: Lesson,
    pair: Pair,
    /// Whether each of its deeds has been ticked off.
    ticks: Vec<bool>,
}

impl Student {
    fn of(name: &str) -> Self {
        let lesson = Lesson::read(name).unwrap();
        let (pair, count) =
            (opened(&Link::from(lesson.scenario.clone()).fragment()), texts(&lesson, "deed").len());
        let mut student = Self { lesson, pair, ticks: vec![false; count] };
        assert!(student.run(0).ticks.iter().all(|is_done| !is_done), "{name} begins with something done");
        student
    }

    fn press(&mut self, button: usize) -> &mut Self {
        let pressed = self.lesson.press(self.lesson.buttons()[button], &self.pair.live.latest());
        self.pair = opened(&pressed.link.fragment());
        self.run(0)
    }

    fn set(&mut self, key: &str, value: &str) -> &mut Self {
        set(&mut self.pair.live, key, value);
        self.pair.reset();
        assert_eq!(live::view::scenario(&self.pair.live).broken, [""; 0]);
        self.run(0)
    }

    fn edit(&mut self, key: &str, from: &str, to: &str) -> &mut Self {
        let text = text_in(&self.pair.live.latest(), key);
        assert!(text.contains(from), "{key} lacks {from}");
        self.set(key, &text.replacen(from, to, 1))
    }

    fn touch(&mut self, words: &str) -> &mut Self {
        self.pair.live.touch(touches::read(self.pair.live.timeline().model(), words).unwrap()).unwrap();
        self.run(0)
    }

    fn select(&mut self) -> &mut Self {
        let first = self.pair.live.timeline().simulation().creatures().next().map(|it| it.id);
        self.pair.select(first, false);
        self.run(0)
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        advance(&mut self.pair.live, ticks);
        let timeline = self.pair.live.timeline();
        let (replay, simulation) = (timeline.replay(), timeline.simulation());
        let moment = Moment {
            replay,
            simulation,
            has_selection: self.pair.live.selected().is_some(),
            is_comparing: false,
        };
        for (tick, deed) in self.ticks.iter_mut().zip(texts(&self.lesson, "deed")) {
            *tick |= Deed::parse(&deed, &timeline.setup().scenario).unwrap().is_done(&moment);
        }
        self
    }

    fn get(&self, key: &str) -> f64 {
        metric(&self.pair.live, key)
    }

    fn free_percent(&mut self) -> f64 {
        (self.run(5000).get("explore") / 50.0).round()
    }

    fn assert_all_done(&self) {
        assert!(self.ticks.iter().all(|is_done| *is_done), "{:?}", self.ticks);
    }
}

fn texts(lesson: &Lesson, tag: &str) -> Vec<String> {
    let text = |node: &Prose| {
        if tag == "pre" { node.children.iter().map(|it| &*it.text).collect() } else { node.text.clone() }
    };
    nodes(lesson).into_iter().filter(|node| node.tag == tag).map(text).collect()
}

#[test]
fn by_hand() {
    let mut student = Student::of("by-hand");
    let next_deeds = [0, 1].map(|button| {
        student.press(button).touch("interrupt forager 1").run(200);
        let trace = raw(&student.pair.moment(), Subject::Trace, None, 1).to_json();
        let own: Vec<_> = trace.as_array().unwrap().iter().filter(|row| row["id"] == 1).collect();
        assert!(
            own[170]["drink"].as_f64().unwrap().round() == 286.0
                && own[170]["food"].as_f64().unwrap() < 200.0
        );
        let next =
            own[171..].iter().find(|row| row["action"] == "a_drink" || row["action"] == "a_eat").unwrap();
        (own[171]["drive"].clone(), next["tick"].as_u64().unwrap() - 170)
    });
    assert_eq!([&next_deeds[0].0, &next_deeds[1].0], ["drink", "eat"]);
    assert_within(next_deeds[0].1 as f64, 149.0..153.0);
    assert_eq!(answer("by-hand"), "Walk across the world to the other water.");
    student.assert_all_done();
}

#[test]
fn a_sense_of_your_own() {
    let mut student = Student::of("a-sense-of-your-own");
    let [sense, variable] = texts(&student.lesson, "pre").try_into().unwrap();
    assert_eq!(student.free_percent(), 22.0);
    assert_eq!(student.set("behaviours", &sense).free_percent(), 16.0);
    assert_eq!(student.set("behaviours", &variable).select().free_percent(), 36.0);
    assert_eq!(answer("a-sense-of-your-own"), "It would fall.");
    student.assert_all_done();
}

#[test]
fn urgency() {
    let mut student = Student::of("urgency");
    assert_eq!([student.press(0).free_percent(), student.press(1).select().free_percent()], [41.0, 24.0]);
    student.set("foragers.own.margin", "0").run(5000);
    assert_eq!((student.get("dead"), answer("urgency").as_str()), (5.0, "Nearly halve it."));
    student.assert_all_done();
}

#[test]
fn learning_when_to_eat() {
    let mut student = Student::of("learning-when-to-eat");
    assert_eq!((student.press(0).select().free_percent(), student.get("dead")), (10.0, 0.0));
    assert!(student.get("food_level") > 700.0 && student.get("drink_level") > 1000.0);
    assert_eq!(student.press(1).run(5000).get("dead"), 5.0);
    let [.., long] = buttons::<3>("learning-when-to-eat");
    assert_eq!(((run(&long).get("explore") - run_to(&long, 20_000).get("explore")) / 50.0).round(), 36.0);
    assert_eq!((run(&long).get("explore") / 250.0).round(), 12.0);
    assert_eq!((share(&scenario("foraging"), "explore") * 100.0).round(), 41.0);
    assert_eq!(answer("learning-when-to-eat"), "Lived, but with far less free time.");
    student.assert_all_done();
}

#[test]
fn vehicles() {
    let mut student = Student::of("vehicles");
    let outcome = |student: &mut Student| [student.run(3000).get("lit"), student.get("carts.speed")];
    assert!(outcome(student.press(0))[0] < 0.01);
    student.touch("move lamp 1 to 300 300").edit(
        "behaviours",
        "s_left, 0.2 + s_right",
        "s_right, 0.2 + s_left",
    );
    assert!(matches!(outcome(&mut student), [0.99..=1.0, 2.0..5.0]));
    let [love] = texts(&student.lesson, "pre").try_into().unwrap();
    student.edit("behaviours", "    do a_drive(0.2 + s_right, 0.2 + s_left)", &love);
    assert!(matches!(outcome(&mut student), [0.99..=1.0, -0.05..0.05]));
    assert_eq!(answer("vehicles"), "Charge at a lamp, again and again.");
    student.assert_all_done();
}

#[test]
fn stigmergy() {
    let [usual, fleeting, again, walled] = buttons("stigmergy").map(|it| run(&it).get("fetched"));
    assert_eq!(((usual / 100.0).round(), fleeting, again), (13.0, 54.0, usual));
    assert!(walled > 0.7 * usual && answer("stigmergy") == "Next to nothing.");
    Student::of("stigmergy")
        .run(9)
        .touch("add rock at 9 9")
        .touch("paint food at 9 9 to 1")
        .assert_all_done();
}

#[test]
fn evolving_thresholds() {
    let mut student = Student::of("evolving-thresholds");
    let width = |student: &mut Student| student.get("rabbits.own.width").round();
    assert_eq!([width(student.press(0)), width(student.run(20_000))], [10.0, 19.0]);
    assert_eq!([student.press(1).run(10_000).get("rabbits"), width(student.run(10_000))], [3.0, 31.0]);
    assert_eq!(answer("evolving-thresholds"), "It would rise, but stop short of 20.");
    student.assert_all_done();
}

#[test]
fn build_a_world() {
    let mut student = Student::of("build-a-world");
    let outcome =
        |student: &mut Student| [student.run(3000).get("rabbits"), student.get("rabbits.energy").round()];
    assert_eq!(
        [outcome(student.press(0)), outcome(student.set("regrowth", "0.004"))],
        [[61.0, 33.0], [112.0, 37.0]]
    );
    assert_eq!(answer("build-a-world"), "Make about twice as many rabbits.");
    let [ponds, need, drive] = texts(&student.lesson, "pre").try_into().unwrap();
    student.set("regrowth", "0.002").edit("rules", "rabbits.energy\n", &format!("rabbits.energy\n{ponds}"));
    student.edit("rules", "plot", &format!("{need}plot")).select();
    student.edit("plan", "      ((breed", &format!("{drive}      ((breed")).run(3000);
    assert!((25.0..37.0).contains(&student.get("rabbits")));
    let grass = |student: &Student| student.pair.live.timeline().simulation().fields()[0].iter().sum::<f64>();
    assert!(grass(&student) > 1.25 * grass(Student::of("build-a-world").run(3000)));
    student.assert_all_done();
}

#[test]
fn every_pointer_finds_its_words() {
    for (name, _) in scenario::library::all_lessons() {
        let lesson = Lesson::read(name).unwrap();
        let pressed =
            lesson.buttons().into_iter().map(|button| lesson.press(button, &lesson.scenario).link.scenario);
        let scenarios: Vec<Scenario> = pressed.chain([lesson.scenario.clone()]).collect();
        for pointer in nodes(&lesson).iter().filter_map(|node| node.pointer.as_ref()) {
            let is_found = |it: &Scenario| match pointer {
                Pointer::Text { key, words } => text_in(it, key).contains(words),
                Pointer::Setting { key } => it.settings.find(key).is_some(),
                Pointer::Control { .. } => true,
            };
            assert!(scenarios.iter().any(is_found), "{name}: {pointer:?}");
        }
    }
}

#[test]
fn a_deed_needs_running_code_and_a_mistaken_one_is_named() {
    let mut student = Student::of("a-sense-of-your-own");
    for text in ["# sense s_wants_food = true", "sense s_wants_food ="] {
        set(&mut student.pair.live, "behaviours", text);
        assert!(!student.run(1).ticks[0], "{text}");
    }
    assert!(student.pair.live.latest().texts[&TextName::Behaviours(0)].starts_with("sense"));
    for (link, expected) in [
        ("show:lacth", "no setting or text"),
        ("show:latch~x", "no plan"),
        ("done:lacth=0", "no setting or metric"),
        ("done:dance", "nothing that a student can do"),
    ] {
        let fault = Lesson::read(&format!("+++\ntitle = 'x'\n+++\n[a]({link})")).unwrap_err();
        assert!(fault.starts_with("Line 4") && fault.contains(expected), "{fault}");
    }
}
