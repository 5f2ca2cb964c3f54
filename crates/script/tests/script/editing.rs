use crate::toy::{analyse, run, world};
use script::assist;

/// The text without its `|`, and where that was.
fn at_caret(marked: &str) -> (String, u32) {
    (marked.replace('|', ""), marked.find('|').unwrap() as u32)
}

#[test]
fn completion_offers_what_fits_there() {
    for (marked, offered) in [
        ("se|", "setting sense"),
        ("var fear = 0\neach tick:\n  let felt = 1\n  fe|", "felt fear"),
        ("var x = s_|", "s_level s_near is_nan"),
        ("def f(level) = lev|", "level s_level"),
        ("def f(level) = 1\nvar x = lev|", "s_level"),
        ("action a_x:\n  do |", "a_eat a_walk"),
        ("action a_x \"x\" gr|", "grey green"),
        ("var fear = 0\non birth: fear = parent.|", "fear"),
        ("var fear = 0\nplot \"P\": |", "fear alive"),
        ("var fe|", ""),
        ("# s_|", ""),
    ] {
        let (text, caret) = at_caret(marked);
        let names: Vec<String> =
            assist::complete(&analyse(&text), caret, &world()).words.into_iter().map(|it| it.name).collect();
        assert_eq!(names.join(" "), offered, "{marked}");
    }
}

#[test]
fn help_knows_the_texts_own_names() {
    let help = |marked: &str| {
        let (text, caret) = at_caret(marked);
        assist::help(&analyse(&text), caret, &world()).word.unwrap().help
    };
    assert_eq!(
        help("def f(a, b) = a > b\nvar x = f|(1, 2)"),
        "`f(a, b)` gives true or false, from line 1 of the behaviours."
    );
    assert_eq!(help("action a_eat: do a_e|at"), "Eats.");
    assert!(help("each ti|ck: pass").contains("before its plan"));
}

#[test]
fn a_new_line_is_indented_as_in_python() {
    let indents = [
        "each tick:|",
        "each tick:  # now|",
        "each tick:\n    x = 1|",
        "def f():\n    return 1|",
        "sense s =\n    1|",
        "each tick:\n    x = 1\n    |",
    ];
    assert_eq!(indents.map(at_caret).map(|(text, caret)| assist::indent(&text, caret)), [4, 4, 4, 0, 0, 0]);
}

#[test]
fn format_tidies_and_keeps_comments() {
    let messy = "setting k=1 in -1 .. 2\n\n\n\nvar q=[1,\n-2\n]\neach tick :\n\t# why\n\tif not(k>-1) :q [0]-=max( k,2 )-1 #so\n# end\n";
    let tidy = "setting k = 1 in -1..2\n\nvar q = [1,\n    -2\n]\neach tick:\n    # why\n    if not (k > -1): q[0] -= max(k, 2) - 1  #so\n# end\n";
    assert_eq!(script::format(messy, script::Dialect::Behaviours).as_deref(), Some(tidy));
    assert_eq!(script::format(tidy, script::Dialect::Behaviours).as_deref(), Some(tidy));
    assert_eq!(script::format("var x = (1", script::Dialect::Behaviours), None);
}

#[test]
fn a_trace_holds_the_lines_that_ran_and_what_the_last_one_read() {
    let analysis = analyse(
        "var q = [4, 5]\ndef twice(n) = 2 * n * gain\neach tick:\n  let i = 1\n  if i > 1:\n    i = 0\n  i = q[i] + twice(s_level)",
    );
    let trace = run(&analysis, true).0.trace;
    assert_eq!(
        trace.lines.iter().map(|&site| analysis.span(site).start.line).collect::<Vec<_>>(),
        [2, 4, 5, 7]
    );
    assert_eq!(
        analysis.describe(&trace.readings),
        "`i` is 1, `q[1]` is 5, `s_level` is 7.5, `gain` is 2, `twice(s_level)` is 30"
    );
}

#[test]
fn a_fingerprint_ignores_names_and_looks_but_not_numbers() {
    let print = |text: &str| analyse(text).fingerprint();
    let original = print("var n = 0\ndef f(a) = a + 1\naction a_x \"x\" amber:\n  do a_eat\n  n = f(n)");
    assert_eq!(
        original,
        print(
            "# mine\nvar bites=0.0\ndef g(b)=b+1\naction a_y:\n\tdo a_eat\n\tbites=g(bites)\nplot \"B\": bites"
        )
    );
    assert_ne!(original, print("var n = 0\ndef f(a) = a + 2\naction a_x:\n  do a_eat\n  n = f(n)"));
    assert_ne!(original, print("var n = 0\ndef f(a) = a + 1\naction a_x:\n  do a_walk\n  n = f(n)"));
}

#[test]
fn format_leaves_the_tabs_in_a_phrase() {
    let text = "sense s_one \"a\tb\" =\t1\naction a_one:\n\tneed true\n";
    let tidy = script::format(text, script::Dialect::Behaviours);
    assert_eq!(tidy.unwrap(), "sense s_one \"a\tb\" = 1\naction a_one:\n    need true\n");
}
