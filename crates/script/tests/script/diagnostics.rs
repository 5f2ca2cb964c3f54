use crate::programs::Author;
use crate::toy::{analyse, run, world};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

const PRELUDE: &str = "var fear = 0\nvar q[3] = 0\n";

/// Each follows the prelude, has one mistake, and is cured by its fix.
const MENDABLE: &[&str] = &[
    "each tick:\n    if fear = 1:\n        fear = 0",
    "each tick:\n    if fear > 1 && s_near:\n        fear = 0",
    "each tick:\n    if !s_near:\n        fear = 0",
    "each tick:\n    if fear > 1\n        fear = 0",
    "each tick:\n    if s_near: fear = 1\n    else if fear > 1: fear = 0",
    "each tick:\n    fear = fear ** 2",
    "each tick:\n    fear++",
    "each tick:\n    if s_near:\n        fear = 1\n        else:\n            fear = 0",
    "each tick:\n    fear = 1\n    sense s_calm = fear < 1",
    "each tick:\n    fear == 1",
    "each tick:\n    fear = 0;",
    "each tick:\n    drop = fear / 2\n    fear -= drop",
    "each tick:\n    faer = 1",
    "each tick:\n    var drop = 1\n    fear -= drop",
    "each tick:\n    let fear = 1",
    "each tick:\n    self.fear = 1",
    "each tick:\n    fear = math.exp(-1)",
    "each tick:\n    fear = 0,5",
    "each tick:\n    fear = 2fear",
    "each tick:\n    fear = (1 + 2))",
    "each tick:\n    fear = 1\n\tfear = 2",
    "each tick:\n    fear = 1\n      fear = 2",
    "each tick:\n    if s_near:\n        fear = 1\n      fear = 2",
    "each tick\n    fear = 1",
    "every tick:\n    fear = 1",
    "var calm = True",
    "calm = 1",
    "// a note",
    "sense s_calm = 0 < fear < 1",
    "sense s_calm() = fear < 1",
    "sense s-calm = fear < 1",
    "sense s_calm = s_levle < 1",
    "sense s_calm = s_near()",
    "sence s_calm = fear < 1",
    "action a_bite:\n    a_eat",
    "action a_bite:\n    do a_eta",
    "action a_bite gray:\n    do a_eat",
    "def twice(x: int) = 2 * x",
    "plot fear",
    "plot \"Fear\": feer",
];

const OTHERS: &[&str] = &[
    "each tick:\n    while fear > 0:\n        fear -= 1",
    "each tick:\n    for x in q:\n        fear += x",
    "each tick:\n    for i in range(1, 3):\n        fear += i",
    "each tick:\n    fear = max(q)",
    "each tick:\n    fear = q[3]",
    "each tick:\n    fear = (1 + 2\n    fear = 0",
    "each tick:\n    if fear:\n        fear = 0",
    "each tick:\n    gain = 1",
    "each tick:\n    s_level += 1",
    "each tick:\n    do a_eat",
    "each tick:\n    need s_near",
    "each tick:\n    print(fear)",
    "each tick:\n    fear = parent.fear",
    "each tick:\n    die",
    "each tick:",
    "import random",
    "var mood = \"calm\"",
    "var calm = true\neach tick: calm += 1",
    "var fear = 1",
    "var at = 1",
    "var zeros = [0] * 3",
    "var early = late\nvar late = 1",
    "sense s_lucky = random() < 0.5",
    "def scare():\n    fear += 1\n    return fear\nsense s_scared = scare() > 1",
    "sense s_calm:\n    return fear < 1",
    "sense s_way = vec(1, 2)",
    "def down(n) = down(n - 1)",
    "def half(x):\n    if x > 0:\n        return x / 2",
    "def twice(x) = 2 * x\nvar y = twice(1, 2)",
    "action a_both:\n    if s_near:\n        do a_eat\n    do a_walk",
    "action a_many:\n    for i in range(2):\n        do a_eat",
    "action a_try:\n    return false",
    "setting rate = 5",
    "setting rate = 5 in 0..1",
    "setting rate = 0.5 in 0..1",
    "plot \"Level\": s_level",
    "((SDC life (drives)))",
    "each tick:\n    fear = q = 0",
    "each tick:\n    fear = clamp(fear, low=0, high=1)",
    "each tick:\n    for i in range(2):\n        fear += i\n    fear = i",
    "each tick:\n    q.append(1)",
    "each tick:\n    fear = random.randint(1, 6)",
    "each tick:\n    q = [1, 2, 3]",
    "each tick:\n    fear = atan(1)",
    "each tick:\n    if fear == 1 or 2: fear = 0",
    "each tick:\n    if fear in [1, 2]: fear = 0",
    "each tick:\n    fear = 1,000",
    "each tick:\n    fear %= 2",
    "each tick:\n    tick = 0",
    "each tick:\n    +fear = 0",
    "def size(v) = length(v)",
    "def across(v) = v.x",
    "def half(x) -> float:\n    return x / 2",
    "def scaled(a, b=1) = a * b",
    "var zeros = [0 for i in range(3)]",
];

#[test]
fn each_mistake_has_one_message() {
    let mut report = String::new();
    for mistake in MENDABLE.iter().chain(OTHERS) {
        let text = format!("{PRELUDE}{mistake}");
        let [problem] = &analyse(&text).diagnostics[..] else {
            panic!("{mistake}: {:#?}", analyse(&text).diagnostics)
        };
        let (place, hint) = (&text[problem.span.bytes()], problem.hint.as_ref().unwrap());
        report +=
            &format!("{mistake}\n→ {:?} at `{place}`: {}. {hint}\n\n", problem.severity, problem.message);
    }
    insta::assert_snapshot!(report);
}

#[test]
fn a_fix_cures_its_mistake() {
    for mistake in MENDABLE {
        let mut text = format!("{PRELUDE}{mistake}");
        let fix = analyse(&text).diagnostics[0].fix.clone().expect(mistake);
        text.replace_range(fix.span.bytes(), &fix.text);
        assert_eq!(analyse(&text).diagnostics, [], "{text}");
    }
}

#[test]
fn one_do_on_each_path_is_allowed() {
    let text =
        "action a_x:\n  if s_near:\n    do a_eat\n    return\n  if s_level > 1: do a_eat\n  else: do a_walk";
    assert_eq!(analyse(text).diagnostics, []);
}

#[test]
fn a_broken_line_hides_no_other_mistake_and_no_declaration() {
    let analysis =
        analyse("var a = 1 +\nsense s_b = (a >\nsetting k = 1 in 0..2\naction a_c\n    a = k\n    do a_nope");
    assert_eq!(analysis.diagnostics.iter().map(|it| it.span.start.line).collect::<Vec<_>>(), [1, 2, 4, 6]);
    assert_eq!(
        analysis.outline.words.iter().map(|it| it.name.as_str()).collect::<Vec<_>>(),
        ["k", "a", "s_b", "a_c"]
    );
}

#[test]
fn a_damaged_text_is_refused_in_its_own_places_or_runs() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let junk = [
        "", "(", ")", "[", "]", ":", "\n", "\t", " ", "=", ",", ".", "\"", "#", "é", "😀", " if ", " for ",
        "\nvar ", "\ndef ", "\r", "parent.",
    ];
    for _ in 0..3000 {
        let mut text = Author::program(&mut rng).text();
        let start = rng.random_range(0..text.len());
        text.replace_range(
            start..(start + rng.random_range(0..6)).min(text.len()),
            junk[rng.random_range(0..junk.len())],
        );
        let analysis = analyse(&text);
        let fixes = analysis.diagnostics.iter().filter_map(|it| Some(it.fix.as_ref()?.span));
        assert!(
            analysis
                .diagnostics
                .iter()
                .map(|it| it.span)
                .chain(fixes)
                .all(|span| text.get(span.bytes()).is_some()),
            "{text}"
        );
        assert!(script::assist::complete(&analysis, start as u32, &world()).from <= start as u32);
        script::assist::help(&analysis, start as u32, &world());
        if analysis.program.is_some() {
            assert!(run(&analysis, true).0.numbers.iter().all(|number| !number.is_nan()), "{text}");
        }
    }
}
