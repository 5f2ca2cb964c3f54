mod common;

use common::{animat, json, scratch};
use serde_json::{Value, json};

#[test]
fn a_run_is_the_same_from_flags_a_link_and_a_file() {
    let plan = "((SDC life (drives ((roam a_explore)))))";
    let utf16: Vec<u8> = format!("\u{feff}{plan}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let flags =
        format!("foraging --set latch=50 --seed 7 --ticks 900 --plan {}", scratch("roam-utf16.lap", utf16));
    let file = scratch("roam.toml", format!("latch = 50\nseed = 7\nticks = 900\nplan = '{plan}'"));
    let link = animat(&format!("link {flags} --base https://example.edu/lab/#old")).out;
    assert!(
        link.starts_with("https://example.edu/lab/#v=2&world=foraging&seed=7&latch=50&ticks=900&plan=")
            && link.ends_with("&end\n")
    );
    let result = json(&format!("run {flags}"));
    assert_eq!((&result["ticks"], &result["metrics"]["explore"]), (&json!(900), &json!(900)));
    assert_eq!([json(&format!("run {link}")), json(&format!("run {file}"))], [result.clone(), result]);
}

#[test]
fn trials_give_means_and_a_mean_over_nobody_is_null() {
    let explore =
        |flags: &str| json(&format!("run foraging {flags}"))["metrics"]["explore"].as_f64().unwrap();
    assert_eq!(explore("--seed 4 --trials 2"), (explore("--seed 4") + explore("--seed 5")) / 2.0);
    assert_eq!(json("run foraging-reshuffle")["metrics"]["food_level"], Value::Null);
    assert_eq!(json("run colony-coin")["ended"]["reason"], "ants_died_out");
    assert!(animat("run colony-coin").out.contains("The ants died out"));
    assert_eq!(json("run colony-coin --trials 3 --threads 1"), json("run colony-coin --trials 3"));
}

#[test]
fn check_shows_the_line_and_a_hint() {
    let file = scratch("typo.lap", "(\n  (SDC life (drives\n    ((roam a_explor)))))");
    assert_eq!(
        json(&format!("check {file}")),
        json!({ "diagnostics": [], "counts": { "drives": 1, "competences": 0, "patterns": 0 } })
    );
    let checked = animat(&format!("check {file} --world foraging --format json"));
    let expected = json!([{
        "severity": "error", "line": 3, "column": 12,
        "message": "There is no action, competence or pattern called `a_explor`", "hint": "Did you mean `a_explore`?",
    }]);
    assert_eq!(
        (checked.code, &serde_json::from_str::<Value>(&checked.out).unwrap()["diagnostics"]),
        (1, &expected)
    );
    let run = animat(&format!("run foraging --plan {file}"));
    assert!(
        run.code == 1
            && run.err.contains("3 |     ((roam a_explor)))))")
            && run.err.contains("help: Did you mean"),
        "{}",
        run.err
    );
    assert_eq!(animat(&format!("link foraging --plan {file}")).code, 0);
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    let xml = scratch("abod3.lap", "<?xml version='1.0'?><Plan/>");
    let class = scratch("mine.csv", "Name,Link\nAnn,#latch=5");
    let cases = [
        ("run forageing", 1, "Did you mean `foraging`?"),
        ("run missing.toml", 1, "no file"),
        ("run foraging --set latch=nan", 1, "`latch` must be"),
        ("run foraging --set colour=red", 1, "no setting `colour`"),
        ("run foraging --seed -1", 1, "`seed` must be"),
        ("run foraging --ticks 10000001", 1, "over the limit"),
        ("run foraging --trials 1000001", 1, "over the limit"),
        ("run colony --plan bees=x.lap", 1, "no species `bees`"),
        ("run colony-swarm --set sight=300", 1, "crowding limit"),
        ("run #v=1&latch=5", 1, "cut short"),
        ("run https://example.edu/lab/", 1, "no scenario"),
        (&format!("check {xml}"), 1, "It is XML"),
        ("sweep foraging --vary latch=9..1", 1, "backwards"),
        ("reproduce physics", 1, "no study"),
        ("grade the-latch -", 1, "no `[challenge]`"),
        (&format!("grade tune-the-latch {class} --gradebook {class}"), 1, "would overwrite"),
        (&format!("grade tune-the-latch {class} --gradebook out.csv"), 1, "none of those"),
        (&format!("tournament tune-the-latch {class}"), 1, "no `[tournament]`"),
        (&format!("tournament arena-league {class} --matches {class}"), 1, "would overwrite"),
        ("sweep foraging", 2, "--vary"),
        ("run", 2, "Usage"),
        ("run foraging --format xml", 2, "xml"),
    ];
    for (command, code, message) in cases {
        let result = animat(command);
        assert!(
            result.code == code && result.err.contains(message) && result.out.is_empty(),
            "{command}: {} {}",
            result.code,
            result.err
        );
    }
}

#[test]
fn a_sweep_writes_its_table_and_figure_and_a_run_its_series() {
    let (plot, series) = (scratch("plot.svg", ""), scratch("series.csv", ""));
    let csv = animat(&format!("sweep foraging --vary latch=0,100 --trials 2 --format csv --plot {plot}")).out;
    assert!(csv.starts_with("latch,eat_mean,eat_sd,") && csv.lines().count() == 3);
    assert!(std::fs::read_to_string(common::folder().join(plot)).unwrap().contains("Free time by latch"));
    animat(&format!("run foraging --seed 3 --ticks 10 --series {series}"));
    let series = std::fs::read_to_string(common::folder().join(series)).unwrap();
    assert!(series.starts_with("tick,alive,food_level,drink_level,groom_level,seed,latch,"));
    assert!(series.lines().count() == 12 && series.contains("\n0,5,200,200,200,3,100,"));
}

#[test]
fn all_that_list_names_can_be_opened() {
    let list = json("list");
    for kind in ["presets", "worlds", "lessons", "challenges", "tournaments"] {
        let prefix = if ["presets", "worlds"].contains(&kind) { "" } else { "#lesson=" };
        assert!(!list[kind].as_array().unwrap().is_empty());
        for name in list[kind].as_array().unwrap() {
            assert_eq!(animat(&format!("link {prefix}{}", name.as_str().unwrap())).code, 0);
        }
    }
}

#[test]
fn check_says_when_a_file_is_not_a_text_that_it_checks() {
    for (name, text, kind) in [
        ("other.toml", "latch = 5", "is a scenario"),
        ("other.md", course::TEMPLATE, "is a lesson"),
        ("other.txt", "https://example.edu/#latch=5", "holds a link"),
    ] {
        let refusal = animat(&format!("check {}", scratch(name, text)));
        assert!(refusal.code != 0 && refusal.err.contains(kind), "{}", refusal.err);
    }
}

#[test]
fn no_output_overwrites_an_input_under_any_name() {
    let (scenario, plan) = ("latch = 5", "((SDC life (drives ((roam a_explore)))))");
    let inputs = [("kept.toml", scenario), ("kept.lap", plan), ("kept.svg", scenario), ("plan.svg", plan)];
    for (name, text) in inputs {
        scratch(name, text);
    }
    let alias = common::folder().join("alias.csv");
    _ = std::fs::remove_file(&alias);
    std::fs::hard_link(common::folder().join("kept.toml"), alias).unwrap();
    for command in [
        "run kept.toml --series kept.toml",
        "run kept.toml --series ./kept.toml",
        "run kept.toml --series alias.csv",
        "run foraging --plan foragers=kept.lap --series kept.lap",
        "sweep kept.svg --vary latch=1,2 --plot kept.svg",
        "sweep foraging --vary plan=kept.lap,plan.svg --plot plan.svg",
    ] {
        let result = animat(command);
        assert!(result.code == 1 && result.err.contains("would overwrite"), "{command}: {}", result.err);
    }
    for (name, text) in inputs {
        assert_eq!(std::fs::read_to_string(common::folder().join(name)).unwrap(), text);
    }
}

#[test]
fn a_mean_says_how_many_seeds_it_covers() {
    let words = "run foraging-scattered --set sources=2 --trials 15";
    let seeds = &json(words)["seeds"];
    assert!(seeds["food_level"].as_u64().unwrap() < 15 && seeds["eat"] == 15, "{seeds}");
    let text = animat(words).out;
    assert!(text.contains("80% of the foragers died.") && text.contains("| seeds |"), "{text}");
}

#[test]
fn a_comparison_runs_both_sides() {
    let both = json("run #latch=0&compare.latch=50");
    assert_eq!(both["digest"], json("run #latch=0")["digest"]);
    assert_eq!(both["compare"]["digest"], json("run #latch=50")["digest"]);
    assert_eq!(
        json("run #compare.latch=50 --set gain=2")["compare"]["digest"],
        json("run #latch=50&gain=2")["digest"]
    );
    assert!(animat("run #latch=0&compare.latch=50").out.starts_with("A: foraging, latch=50 (seed 1)"));
}

#[test]
fn plans_named_first_are_tested_against_each_other() {
    let [roam, rest] = [("roam.lap", "a_explore"), ("rest.lap", "a_do_nothing")]
        .map(|(name, action)| scratch(name, format!("((SDC life (drives ((d {action})))))")));
    let text = animat(&format!("sweep foraging --ticks 9 --vary plan={roam},{rest} --vary latch=0,5")).out;
    assert!(text.contains("| plan=rest.lap, latch=5 | plan=roam.lap, latch=5 |"), "{text}");
}

#[test]
fn behaviours_are_run_checked_and_swept() {
    let counting = |name, step| {
        scratch(
            name,
            format!("setting step = {step} in 0..9\nvar n = 0\neach tick: n += step\nsense s_late = n > 9"),
        )
    };
    let (slow, fast) = (counting("slow.behaviours", 1), counting("fast.behaviours", 2));
    let plan = scratch("late.lap", "((SDC life (drives ((roam (trigger ((s_late))) a_explore)))))");
    let metrics = &json(&format!("run foraging --ticks 20 --behaviours {slow} --plan {plan}"))["metrics"];
    assert_eq!((&metrics["foragers.own.n"], &metrics["explore"]), (&json!(20), &json!(11)));
    assert_eq!(json(&format!("check {slow}"))["counts"]["senses"], 1);
    assert_eq!(json(&format!("check {plan} --world foraging --behaviours {slow}"))["counts"]["drives"], 1);

    let explored = |flags: String| {
        let rows = json(&format!("sweep foraging --ticks 20 --trials 2 --plan {plan} {flags}"));
        rows.as_array().unwrap().iter().map(|row| row["explore_mean"].as_f64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(explored(format!("--vary behaviours={slow},{fast}")), [11.0, 16.0]);
    assert_eq!(explored(format!("--behaviours {slow} --vary foragers.own.step=1,2")), [11.0, 16.0]);
}

#[test]
fn broken_behaviours_are_refused_with_their_line() {
    let broken = scratch("broken.behaviours", "var n = 0\neach tick: m += 1");
    let plan = scratch("idle.lap", "((SDC life (drives ((roam a_explore)))))");
    for command in [
        format!("run foraging --behaviours {broken}"),
        format!("check {plan} --world foraging --behaviours {broken}"),
    ] {
        let result = animat(&command);
        assert!(result.code == 1 && result.err.contains("`m` has not been declared"), "{}", result.err);
    }
}

#[test]
fn a_world_file_is_checked_run_swept_and_linked() {
    let copy =
        |name: &str| scratch(name, std::fs::read(common::root().join("tests/worlds").join(name)).unwrap());
    let [world, behaviours, plan] = ["moths.world", "moths.behaviours", "moths.lap"].map(copy);
    let flags = format!("{world} --behaviours {behaviours} --plan {plan} --ticks 200");
    assert_eq!(json(&format!("check {world}"))["counts"]["kinds"], 2);
    assert_eq!(json(&format!("check {behaviours} --world {world}"))["diagnostics"], json!([]));
    assert_eq!(json(&format!("run {}", animat(&format!("link {flags}")).out)), json(&format!("run {flags}")));
    let rows = json(&format!("sweep {flags} --vary glow=0,300 --trials 3"));
    assert!(rows[0]["chilled_mean"].as_f64().unwrap() > rows[1]["chilled_mean"].as_f64().unwrap());
    assert!(json("list")["worlds"].as_array().unwrap().contains(&json!("meadow")));

    let broken = animat(&format!("run {}", scratch("broken.world", "thing rocks:\n    start many")));
    assert!(broken.code == 1 && broken.err.contains("broken.world:2"), "{}", broken.err);
    let faulty = scratch("faulty.world", "thing rocks:\n    start 1\n    each tick: face(nearest(rocks))");
    assert_eq!(json(&format!("run {faulty}"))["ended"]["reason"], "fault");
    assert!(animat(&format!("run {faulty}")).out.contains("Rock 1 has a fault on line 3 of the world"));
}

#[test]
fn raw_data_leaves_the_digest_alone_and_is_the_same_on_any_number_of_threads() {
    let words = "run colony --ticks 200 --trials 70";
    let files = |threads| {
        let result = json(&format!(
            "{words} --trace t{threads}.csv --series s{threads}.csv --every 100 --threads {threads}"
        ));
        assert_eq!(result, json(words));
        ["t", "s"].map(|name| {
            std::fs::read_to_string(common::folder().join(format!("{name}{threads}.csv"))).unwrap()
        })
    };
    let [trace, series] = files(2);
    assert!(
        trace.starts_with("seed,tick,id,species,x,y,drive,action,mate_satiation,")
            && series.lines().count() == 211
    );
    assert_eq!(files(1), [trace, series]);
}

#[test]
fn raw_data_past_its_limit_is_refused_before_a_file_is_touched() {
    let kept = scratch("kept.csv", "kept");
    for (flags, expected) in
        [("--trials 9000 --trace big.csv", "about 225,045,000 rows"), ("--trace ./kept.csv", "a file each")]
    {
        let result = animat(&format!("run foraging --series {kept} {flags}"));
        assert!(result.code == 1 && result.err.contains(expected), "{}", result.err);
    }
    assert_eq!(std::fs::read_to_string(common::folder().join(kept)).unwrap(), "kept");
    assert_eq!(animat("run foraging --every 5").code, 2);
}

#[test]
fn a_closed_pipe_is_no_crash() {
    let sweep = "sweep foraging --ticks 1 --vary latch=1,2 --trials 2000 --per-trial --format";
    let commands = ["text", "csv", "json"].map(|format| (format!("{sweep} {format}"), 0));
    for (words, code) in
        commands.into_iter().chain([("run foraging --trace -".into(), 0), ("run nowhere".into(), 1)])
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_animat"));
        let status =
            command.args(words.split(' ')).stdout(writer.try_clone().unwrap()).stderr(writer).status();
        assert_eq!(status.unwrap().code(), Some(code), "{words}");
    }
}

#[test]
fn a_search_gives_its_best_and_its_metrics() {
    let words =
        "search foraging --ticks 1500 --vary latch=0..100 --maximise explore --require dead<=0 --trials 400";
    let found = json(words);
    assert!(found["best"]["latch"].as_f64() > Some(50.0) && found["metrics"]["dead"] == 0, "{found}");
    assert_eq!(json(&format!("{words} --threads 1")), found);
    assert_eq!(animat("search foraging --vary latch=0..100").code, 2);
}

#[test]
fn a_users_setting_never_takes_a_column_of_ours() {
    let settings = ["trials", "round", "side"].map(|key| format!("setting {key} = 1 in 0..9\n")).concat();
    let world = scratch("clash.world", format!("ticks 1\n{settings}"));
    for words in [
        "sweep --vary trials=1,2",
        "sweep --vary trials=1,2 --over-time",
        "search --vary round=1..2 --maximise ticks",
        "run --series -",
    ] {
        let csv = animat(&format!("{words} {world} --format csv")).out;
        let mut columns: Vec<&str> = csv.lines().next().unwrap().split(',').collect();
        columns.sort();
        assert!(csv.lines().count() > 2 && columns.windows(2).all(|pair| pair[0] != pair[1]), "{csv}");
    }
}

#[test]
fn a_flag_wins_over_a_link_s_edits() {
    let edits = scenario::link::pack(
        r#"[{"tick":5,"key":"latch","value":"0"},{"tick":5,"key":"ticks","value":"50"}]"#,
    );
    let sweep =
        |link: &str| json(&format!("sweep {link} --set latch=30 --ticks 400 --vary gain=1,2 --trials 2"));
    assert_eq!(sweep(&format!("#edits={edits}")), sweep("foraging"));
    assert_eq!(json(&format!("run #edits={edits} --ticks 400"))["ticks"], 400);
}

#[test]
fn a_gradebook_can_go_to_standard_output() {
    let list = common::root().join("tests/cases/moodle-worksheet.csv");
    let file = scratch("worksheet-out.csv", std::fs::read(list).unwrap());
    let printed = animat(&format!("grade tune-the-latch {file} --gradebook -")).out;
    animat(&format!("grade tune-the-latch {file} --gradebook filled-out.csv"));
    assert_eq!(printed, std::fs::read_to_string(common::folder().join("filled-out.csv")).unwrap());
}
