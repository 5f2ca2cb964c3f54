mod common;
use common::*;
use posh::{analyse, assist, format};
use proptest::prelude::*;
use source::Diagnostic;

const SAMPLE: &str = r#"; Uses most of the grammar.
(
  (documentation "title" "two
lines; no comment")

  (SDC life (goal ((s_fail)))
    (drives
      ((first (trigger (s_a (s_level 200 <))) c-work (seconds 1) "why") ; equals
       (second (trigger ((s_b 0))) 2step))
      # spare time
      ((rest a_z))))

  (C c-work (minutes 1) (goal (s_b))
    (elements
      ((try (trigger ((s_a 0))) a_x 3))
      ((give-up 2step))) "doc")

  (AP 2step nil (a_x (s_a) a_y))
)
"#;

fn check(text: &str) -> Vec<Diagnostic> {
    analyse(text, Some(&vocabulary())).diagnostics
}

fn fixed(text: &str, problem: &Diagnostic) -> String {
    let fix = problem.fix.as_ref().unwrap_or_else(|| panic!("no fix: {problem:?}"));
    let mut text = text.to_string();
    text.replace_range(fix.span.bytes(), &fix.text);
    text
}

#[test]
fn each_mistake_has_its_message() {
    let trigger = |tests: &str| with_drives(&format!("((d (trigger {tests}) a_x)) ((e a_y))"), "");
    let cases = [
        String::new(),
        "(SDC life (drives ((d a_x))))".into(),
        "((AP p (a_x)))".into(),
        "((SDC life (drives ((d a_x \"open)))))".into(),
        "((SDC life (drivers ((d a_x)))))".into(),
        "((SDC a (drives ((d a_x)))) (SDC b (drives)))".into(),
        "((C c vars($x=1) (elements)))".into(),
        "(".repeat(65),
        trigger("(s_a 0)"),
        trigger("((s_level < 5))"),
        trigger("((s_level 5 =>))"),
        trigger("((s_level 0,5 <))"),
        trigger("((s_level 1e999 <))"),
        trigger("((s_level 'high))"),
        trigger("((S_A))"),
        trigger("((a_x))"),
        trigger("((s_a 2))"),
        trigger("((s_level 5 <) (s_level 9 >))"),
        trigger("((s_succeed 0))"),
        trigger("(s_remembers_it)"),
        with_drives("((d s_a))", ""),
        with_drives("((d a_x a_y))", ""),
        with_drives("((d a_x (hz 0)))", ""),
        with_drives("((d a_x)) ((e a_y))", ""),
        with_drives("((d (trigger (s_a)) a_x))", ""),
        with_drives("((d p))", "(AP p (a_x)) (AP p (a_y))"),
        with_drives("((d p))", "(AP p (q a_x)) (AP q (a_y))"),
        with_drives("((d a_x))", "(C c (elements ((s a_x) (t a_y))))"),
        with_drives("((d c))", "(C c (elements ((5 a_x)))) (AP p (a_nope))"),
    ];
    let mut report = String::new();
    for text in cases {
        report += &format!("{text}\n");
        for it in check(&text) {
            report += &format!(
                "  {:?} at {}: {} | {}\n",
                it.severity,
                it.span.start.column,
                it.message,
                it.hint.unwrap()
            );
        }
    }
    insta::assert_snapshot!(report);
}

#[test]
fn files_as_people_save_them_mean_the_same() {
    assert_eq!(check(SAMPLE), []);
    let variants = [
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace(' ', "\u{a0}"),
        SAMPLE.replace("  ", "\t\u{200b}").trim_end().into(),
        SAMPLE.replace("trigger", "TRIGGER").replace("SDC", "sdc"),
    ];
    for text in variants {
        assert!(plan(&text).runs_like(&plan(SAMPLE)), "{text}");
    }
}

#[test]
fn a_fix_cures_its_mistake() {
    let slips = [
        ("\"why\"", "“why”"),
        ("\"doc\"", "\"doc”"),
        ("give-up", "give–up"),
        ("first", "ﬁrst"),
        ("200 <", "200 ≤"),
        ("200 <", "< 200"),
        ("((s_b 0))", "(s_b 0)"),
        ("a_z", "A_Z"),
        ("(s_level", "(s_levl"),
        ("elements", "elemnts"),
        ("(a_x (s_a)", "(a_x, (s_a)"),
    ];
    for (right, wrong) in slips {
        let text = SAMPLE.replace(right, wrong);
        let problems = check(&text);
        assert_eq!(problems.len(), 1, "{wrong}: {problems:#?}");
        assert_eq!(check(&fixed(&text, &problems[0])), [], "{wrong}");
    }
}

#[test]
fn any_one_parenthesis_lost_or_doubled_is_reported_once_on_its_line() {
    for (at, paren) in SAMPLE.match_indices(['(', ')']) {
        let line = SAMPLE[..at].matches('\n').count() as u32 + 1;
        for slip in [String::new(), paren.repeat(2)] {
            let text = format!("{}{slip}{}", &SAMPLE[..at], &SAMPLE[at + 1..]);
            let problems = check(&text);
            assert_eq!(problems.len(), 1, "{text}\n{problems:#?}");
            // A line that held only the lost parenthesis has nothing left to point at.
            let slack = u32::from(text.lines().nth(line as usize - 1) == Some(""));
            assert!(
                problems[0].span.start.line.abs_diff(line) <= slack,
                "line {line}: {text}\n{problems:#?}"
            );
            assert!(plan(&fixed(&text, &problems[0])).runs_like(&plan(SAMPLE)), "{text}");
        }
    }
}

#[test]
fn limits_hold_from_both_sides() {
    let padded = |bytes: usize| format!("{SAMPLE}{}", " ".repeat(bytes - SAMPLE.len()));
    assert_eq!(check(&padded(source::MAX_TEXT_BYTES)), []);
    assert!(check(&padded(source::MAX_TEXT_BYTES + 1))[0].message.contains("256 kB"));
    let nested = |depth| check(&("(".repeat(depth) + &")".repeat(depth)))[0].message.contains("limit");
    assert_eq!((nested(64), nested(65), nested(100_000)), (false, true, true));
    let flags = |count| (0..count).map(|i| format!("a_remember_{i} ")).collect::<String>();
    assert_eq!(check(&with_drives("((d p))", &format!("(AP p ({}))", flags(32)))), []);
    assert!(check(&with_drives("((d p))", &format!("(AP p ({}))", flags(33))))[0].message.contains("32"));
}

#[test]
fn the_formatter_restores_the_house_style() {
    let squashed =
        SAMPLE.lines().map(str::trim).collect::<Vec<_>>().join("\n").replace(" (trigger", "\n(trigger");
    assert_eq!(format(&squashed).unwrap(), SAMPLE);
    assert_eq!(format("((SDC"), None);
}

#[test]
fn the_editor_is_helped_at_the_caret() {
    let after = |text: &str, part: &str| (text.find(part).unwrap() + part.len()) as u32;
    let offered = |text: &str, part| -> Vec<String> {
        assist::complete(text, after(text, part), &vocabulary()).words.into_iter().map(|it| it.name).collect()
    };
    assert_eq!(offered("((SDC l (drives ((d (trigger ((lev", "lev"), ["s_level"]);
    assert_eq!(offered("((C chore (elements)) (SDC l (drives ((d cho", "d cho"), ["chore"]);
    assert_eq!(offered("((SDC l (drives ((d (tr", "(tr"), ["trigger"]);
    assert!(offered("((SDC l (drives ((d ; a_", "a_").is_empty());
    let english = |part| assist::help(SAMPLE, after(SAMPLE, part), &vocabulary()).english.unwrap();
    assert_eq!(english("200"), "This test holds when its level is under 200.");
    assert_eq!(english("(seconds"), "This drive fires at most once in 1000 ticks.");
    assert!(english("(minutes").contains("no effect"));
    assert_eq!(assist::indent(SAMPLE, after(SAMPLE, "\"why\")")), 7);
    assert_eq!(assist::indent(SAMPLE, after(SAMPLE, "(drives")), 6);
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_text_panics_and_spans_stay_inside_it(cut in 0..SAMPLE.len(), length in 0..12usize, junk in r#"[()"';\n <$.“é😀a-c0-9]{0,6}"#) {
        let text = format!("{}{junk}{}", &SAMPLE[..cut], &SAMPLE[(cut + length).min(SAMPLE.len())..]);
        let analysis = analyse(&text, Some(&vocabulary()));
        prop_assert_eq!(analysis.plan.is_none(), analysis.diagnostics.iter().any(Diagnostic::is_error));
        prop_assert!(analysis.diagnostics.iter().all(|it| text.get(it.span.bytes()).is_some()));
        assist::help(&text, cut as u32, &vocabulary());
        assist::complete(&text, cut as u32, &vocabulary());
    }

    #[test]
    fn formatting_keeps_meaning_and_comments(gaps in prop::collection::vec(prop::sample::select(&[" ", "\n", "\n\n\t", " ; note\n", "\n# own line\n"][..]), 90)) {
        let words = "( ( SDC l ( drives ( ( d ( trigger ( ( s_level 5 < ) s_a ) ) c ) ( e p ) ) ) ) ( C c ( elements ( ( s a_x 2 ) ) ) ) ( AP p ( a_x ( s_b ) ) ) )";
        let text: String = words.split(' ').zip(&gaps).flat_map(|(word, gap)| [word, gap]).collect();
        let tidy = format(&text).unwrap();
        prop_assert!(plan(&tidy).runs_like(&plan(&text)));
        prop_assert_eq!(tidy.split_whitespace().collect::<String>(), text.split_whitespace().collect::<String>());
        prop_assert_eq!(format(&tidy).unwrap(), tidy);
    }
}
