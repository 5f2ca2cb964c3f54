use crate::toy::{analyse, run};
use script::{Cause, Exit};

/// The last variable after one tick, or the complaint of a fault.
fn outcome(text: &str) -> String {
    let analysis = analyse(text);
    match run(&analysis, false) {
        (_, Exit::Fault(fault)) => {
            format!("line {}: {}", analysis.span(fault.site).start.line, analysis.explain(fault).message)
        }
        (toy, _) => analysis.outline.members.variables.last().unwrap().show(&toy.numbers),
    }
}

#[test]
fn expressions_mean_what_the_manual_says() {
    for (expression, value) in [
        ("2 ^ 3 ^ 2", "512"),
        ("-2 ^ 2", "-4"),
        ("2 ^ -1", "0.5"),
        ("10 - 3 - 2", "5"),
        ("-7 % 3", "2"),
        ("7 % -3", "-2"),
        ("true + true", "2"),
        ("not 1 > 2 and false or true", "true"),
        ("1 if false else 2 if true else 3", "2"),
        ("180 deg == pi", "true"),
        ("round(2.5) + round(-0.5)", "2"),
        ("sign(0) + sign(-3)", "-1"),
        ("min(3, 0 / 0, 2) + max(1, 5)", "7"),
        ("clamp(s_level * gain, 0, 10) + tick", "13"),
        ("1_000 * 1e-3 + .5", "1.5"),
        ("false and 0 / 0 > 1", "false"),
        ("unit(vec(0, 0))", "vec(0, 0)"),
        ("2 * unit(vec(3, 4)) - vec(1, 1) / 5", "vec(1, 1.4)"),
        ("dot(polar(2, 60 deg), vec(1, 0)) + angle(vec(0, 1)) / pi", "1.5"),
        ("vec(1, 2) != vec(1, 3)", "true"),
        ("random(3, 3)", "3"),
        ("best(-abs(i - 1.5) for i in range(4))", "1"),
        ("best(-inf for i in range(4) if i > 1)", "2"),
        ("count(i in range(10) if i % 3 == 0)", "4"),
        ("any(i in range(-1))", "false"),
        ("sum(vec(i, 1) for i in range(3))", "vec(3, 3)"),
        ("min(i for i in range(0))", "inf"),
        ("is_nan(mean(i for i in range(0)))", "true"),
    ] {
        assert_eq!(outcome(&format!("var x = {expression}")), value, "{expression}");
    }
}

#[test]
fn an_inner_name_hides_an_outer_one() {
    assert_eq!(outcome("sense s_level = s_level * 2\nvar x = s_level"), "15");
    assert_eq!(outcome("var x = gain\nsetting gain = 5 in 0..9"), "5");
    assert_eq!(outcome("def max(a) = -a\nvar tick = 1\nvar x = max(tick)"), "-1");
    assert_eq!(
        outcome("var x = 0\neach tick:\n  let a = 1\n  if true:\n    let a = 5\n    x += a\n  x += a"),
        "6"
    );
    assert_eq!(outcome("var var = 1\nvar action = 2\neach tick: action += var"), "3");
}

#[test]
fn text_as_people_paste_it_means_the_same() {
    let clean = analyse(
        "setting k = 1 in -1..2 \"Help\"\nvar x = 0\neach tick:\n    if x <= k:\n        x -= 2 * k\n",
    );
    for pasted in [
        "\u{feff}setting k = 1 in -1..2 \"Help\"\r\nvar x = 0\r\neach tick:\r\n\tif x <= k:\r\n\t\tx -= 2 * k",
        "setting k = 1 in −1..2 “Help”\nvar x = 0\neach tick:\n\u{a0}\u{a0}if x ≤ k:\n\u{a0}\u{a0}\u{a0}\u{a0}x –= 2 × k\u{200b}",
        "  setting k = 1 in -1..2 'Help'\n\n  var x =\n0\n  each tick:  # now\n # aside\n   if x <= k: x -= (2 *\nk)",
    ] {
        assert!(analyse(pasted).runs_like(&clean), "{pasted}: {:?}", analyse(pasted).diagnostics);
    }
}

#[test]
fn each_fault_names_its_line_and_its_cause() {
    let faulty = |statement: &str| {
        outcome(&format!("var q[2] = 0\nvar x = 0\neach tick:\n  let nan = 0 / 0\n  {statement}"))
    };
    assert_eq!(faulty("x = is_nan(nan)"), "1");
    assert_eq!(
        faulty("x = q[x + 2]"),
        "line 5: `q[x + 2]` has the index 2, where it needs a whole number from 0 to 1"
    );
    assert!(faulty("q[x + 0.5] = 1").contains("index 0.5"));
    assert!(faulty("q[x - 1] += 1").contains("index -1"));
    assert_eq!(faulty("x = clamp(nan, 0, 1)"), "line 5: `x` is given something that is not a number (NaN)");
    assert!(faulty("if nan != 1: x = 1").contains("`nan != 1` compares"));
    assert!(
        faulty("for i in range(s_level): x = 1")
            .contains("`s_level` is 7.5, where a range needs a whole number")
    );
    assert!(faulty("x = one_of(i in range(2) if false)").contains("no member"));
    assert!(faulty("for i in range(inf): x = 1").contains("budget"));
    assert!(outcome("sense s = sqrt(-1)\nvar x = s + 1").starts_with("line 1: `sqrt(-1)` is not a number"));
}

#[test]
fn no_text_is_too_deep_or_too_long_to_check_and_run() {
    let chain: String = (1..8000).map(|n| format!("def f{n}() = f{0}() + f{0}()\n", n - 1)).collect();
    let doubling = analyse(&format!("def f0() = 1\n{chain}var x = f7999()"));
    assert!(matches!(run(&doubling, false).1, Exit::Fault(fault) if fault.cause == Cause::Overworked));
    let blocks = |depth: usize| {
        (0..depth)
            .fold("var x = 0\neach tick:\n".to_string(), |text, n| text + &" ".repeat(n + 1) + "if true:\n")
            + &" ".repeat(depth + 1)
            + "x = 1"
    };
    let bracketed = |depth: usize| format!("var x = {}1{}", "(".repeat(depth), ")".repeat(depth));
    let sum = |operators: usize| format!("var x = 0{}", " + 1".repeat(operators));
    assert_eq!(
        [blocks(63), bracketed(64), sum(256), "var q[4095] = 1\nvar x = 2".into()].map(|it| outcome(&it)),
        ["1", "1", "256", "2"]
    );
    let long = |part: &str| format!("var x = {}1", part.repeat(20_000));
    for text in [
        blocks(64),
        bracketed(65),
        sum(257),
        "var q[4096] = 1\nvar x = 2".into(),
        long("-"),
        long("not "),
        long("2^"),
        long("abs("),
        long("1 if x else "),
        "#".repeat(300_000),
    ] {
        assert!(analyse(&text).diagnostics[0].message.contains("limit"), "{}", &text[..20]);
    }
    for text in [sum(50_000), format!("each tick:\n    for i in range(0{}): pass", " + 1".repeat(50_000))] {
        let messages: Vec<_> = analyse(&text).diagnostics.into_iter().map(|it| it.message).collect();
        assert_eq!(messages, ["This expression has 50000 operators, over the limit of 256"]);
    }
}
