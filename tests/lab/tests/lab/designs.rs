//! Sweeps of many factors: their rows, figures, effects and time courses.

use crate::common::*;
use crate::experiments::{sweep, text_of};
use experiment::{Experiment, NamedPlan, Order, Place, ReportOptions, Task};
use report::Block;
use report::figure::{Figure, Layer};
use report::table::Table;
use scenario::Scenario;

/// Its metric is a known sum, with chance of a known size.
fn known(vary: &[&str], trials: u32) -> Task {
    let text = "ticks 100\nsetting a = 0 in 0..9\nsetting b = 0 in 0..9\nsetting c = 0 in 0..9\nsetting noise = 0 in 0..9
var luck = random(-1, 1)\nmetric sum = 2 * a + b * c + noise * luck\nmetric clock = tick * a\nend early \"Early.\" when c == 9 and luck > 0 and tick == 50";
    done(sweep(vary, trials).prepare(&Scenario::of_world(text)))
}

fn figures(task: &Task, analysis: &ReportOptions) -> Vec<Figure> {
    task.report(analysis)
        .into_iter()
        .filter_map(|it| if let Block::Figure(it) = it { Some(*it) } else { None })
        .collect()
}

fn table_with(task: &Task, analysis: &ReportOptions, column: &str) -> Table {
    let tables = task
        .report(analysis)
        .into_iter()
        .filter_map(|it| if let Block::Table(it) = it { Some(it) } else { None });
    tables.into_iter().find(|table| table.columns.iter().any(|it| it == column)).unwrap()
}

fn lines(figure: &Figure) -> Vec<Vec<f64>> {
    let heights = |layer: &Layer| {
        if let Layer::Line(_, points) = layer { Some(points.iter().map(|it| it[1]).collect()) } else { None }
    };
    figure.layers.iter().filter_map(heights).collect()
}

fn placed(places: &[(&str, Place)]) -> ReportOptions {
    ReportOptions {
        places: places.iter().map(|&(key, place)| (key.into(), place)).collect(),
        ..Default::default()
    }
}

#[test]
fn each_row_of_a_three_factor_sweep_is_that_of_a_run_by_itself() {
    let vary = ["latch=10,100", "interruptions=0,1,3", "layout=controlled,scattered"];
    let rows = trial_table(&done(sweep(&vary, 2).prepare(&scenario("foraging seed=7")))).to_json();
    assert_eq!(rows.as_array().unwrap().len(), 24);
    for row in rows.as_array().unwrap() {
        let words = ["latch", "interruptions", "layout", "seed"]
            .map(|key| format!("{key}={}", row[key]).replace('"', ""));
        let alone = run(&scenario(&format!("foraging {}", words.join(" "))));
        for key in ["eat", "explore", "switches"] {
            assert_eq!(row[key], alone.get(key), "{row}");
        }
    }
}

#[test]
fn each_species_plan_and_behaviours_can_be_a_factor() {
    let [idle, own] = ["a_do_nothing", "a_mine"].map(|action| drives(&format!("((only {action}))")));
    let behaviours = |step| format!("setting x = 0 in 0..9\nvar n = 0\naction a_mine: n += {step} + x");
    let mut plans = vec![
        named_text("plan.ants", "idle", &idle),
        named_text("plan.ants", "own", &own),
        named_text("behaviours.ants", "one", &behaviours(1)),
        named_text("behaviours.ants", "two", &behaviours(2)),
        named_text("plan.spiders", "idle", &idle),
    ];
    let prepare = |plans: &[NamedPlan]| {
        let vary = ["plan.ants", "ants.own.x=0,5", "behaviours.ants", "plan.spiders"];
        Experiment { plans: plans.into(), ..sweep(&vary, 1) }.prepare(&scenario("colony ticks=1"))
    };
    let table = done(prepare(&plans)).table(&Default::default());
    assert_eq!(table.columns[..4], ["plan.ants", "ants.own.x", "behaviours", "plan.spiders"]);
    assert_eq!(column(&table, "ants.own.n_mean"), [0, 0, 0, 0, 1, 2, 6, 7]);
    plans[3].text = "setting x = 0 in 0..9".into();
    assert!(prepare(&plans).err().unwrap().starts_with("own with two with idle: "));
}

#[test]
fn the_user_places_the_factors_and_picks_the_one_to_test() {
    let task = known(&["a=0,1", "b=1,2", "c=0,10e-1,3"], 2);
    let usual = figures(&task, &Default::default());
    assert_eq!(usual[2].title, "Sum by a and b, with c=3");
    assert_eq!((usual.len(), lines(&usual[2])), (3, vec![vec![3.0, 5.0], vec![6.0, 8.0]]));
    assert!(usual.iter().all(|panel| panel.y.range == usual[0].y.range));
    let [averaged] = &figures(&task, &placed(&[("c", Place::Axis), ("a", Place::Averaged)]))[..] else {
        panic!()
    };
    assert_eq!(lines(averaged), [[1.0, 2.0, 4.0], [1.0, 3.0, 7.0]]);
    assert!(averaged.caveat.contains("averages each seed's trials over a") && averaged.spots.is_empty());

    let analysis =
        ReportOptions { tested: Some("b".into()), order: Some(Order::Highest), ..Default::default() };
    let tests = table_with(&task, &analysis, "against");
    assert_eq!(column(&tests, "difference"), [3, 3, 1, 1, 0, 0]);
    assert_eq!(
        [&column(&tests, "condition")[0], &column(&tests, "against")[0]],
        ["a=0, b=2, c=3", "a=0, b=1, c=3"]
    );
    assert_eq!(column(&task.table(&analysis), "sum_mean")[..3], [8, 6, 5]);
    assert!(task.settle(&placed(&[("d", Place::Axis)])).unwrap_err().contains("varies a, b and c"));
}

#[test]
fn every_placing_of_three_factors_can_be_drawn() {
    let task = known(&["a=0..9:0.5", "b=1", "c=0,9"], 2);
    let places = [Place::Axis, Place::Colours, Place::Panels, Place::Averaged];
    for choice in 0..256 {
        let [a, b, c] = [0, 2, 4].map(|shift| places[choice >> shift & 3]);
        let analysis = ReportOptions {
            heat_map: Some(choice & 64 > 0),
            over_time: choice > 127,
            ..placed(&[("a", a), ("b", b), ("c", c)])
        };
        for figure in figures(&task, &analysis) {
            assert!(figure.table.rows.iter().all(|row| row.len() == figure.table.columns.len()));
            assert!(figure.y.range[0] < figure.y.range[1] && !figure.layers.is_empty(), "{analysis:?}");
        }
    }
}

#[test]
fn shares_of_the_variation_are_those_worked_out_by_hand() {
    // The variances are 1 for `2 * a`, and 1/4 for each of b, c and the two together.
    let effects = table_with(&known(&["b=0,2", "c=0,1", "a=0,1"], 2), &Default::default(), "share");
    assert_eq!(column(&effects, "source"), ["a", "b", "c", "b and c together", "chance, from seed to seed"]);
    assert_eq!(column(&effects, "share"), ["57%", "14%", "14%", "14%", "0%"]);
    assert_eq!(
        [&column(&effects, "lowest mean")[0], &column(&effects, "highest mean")[0]],
        ["0.5, with a=0", "2.5, with a=1"]
    );
    // Chance has a variance of 3 here.
    let effects = table_with(&known(&["a=0,1", "noise=3"], 4000), &Default::default(), "share");
    assert_eq!(column(&effects, "share"), ["25%", "0%", "75%"]);
    assert!(text_of(&known(&["b=0,1", "noise=0"], 2)).contains("Every trial gave the same value"));
}

#[test]
fn a_time_course_is_of_the_trials_still_going() {
    let task = known(&["a=2", "c=0,9"], 20);
    let analysis =
        ReportOptions { metric: Some("clock".into()), over_time: true, ..placed(&[("c", Place::Colours)]) };
    let [course, going] = &figures(&task, &analysis)[..] else { panic!() };
    assert_eq!(lines(course)[1], (0..=50).map(|sample| f64::from(4 * sample)).collect::<Vec<_>>());
    let lasting = task.batch.trials_of(1).filter(|trial| trial.ticks() == 100).count();
    assert!((5..15).contains(&lasting));
    assert_eq!(
        [lines(going)[0][50], lines(going)[1][25], lines(going)[1][26]],
        [1.0, 1.0, lasting as f64 / 20.0]
    );
    let last = &Table::from(&task.rows(&analysis, false)).to_json()[101];
    assert_eq!([&last["c"], &last["tick"], &last["clock_mean"], &last["trials"]], [9, 100, 200, lasting]);
    assert_eq!(task.rows(&analysis, true).rows().count(), 20 * 51 + 20 * 26 + lasting * 25);
}

#[test]
fn only_a_small_sweep_is_sampled_unasked_and_too_many_samples_are_refused() {
    let prepare = |trials, every, over_time| {
        let analysis = ReportOptions { over_time, ..Default::default() };
        Experiment { every, analysis, ..sweep(&["latch=1,2"], trials) }.prepare(&scenario("foraging"))
    };
    let is_sampled = |trials, over_time| prepare(trials, None, over_time).unwrap().is_sampled();
    assert_eq!([is_sampled(15, false), is_sampled(9000, false), is_sampled(9000, true)], [true, false, true]);
    assert!(prepare(90_000, None, true).err().unwrap().contains("180,000 trials are over the limit"));
    assert!(
        prepare(1, Some(2), true).err().unwrap().contains("2,500 samples")
            && prepare(1, Some(3), true).is_ok()
    );
}

#[test]
fn a_range_in_a_link_of_version_1_has_the_values_that_it_had() {
    let count = |json: &str| {
        let task = experiment::Experiment::read(json).unwrap().prepare(&scenario("foraging")).unwrap();
        task.batch.conditions.len()
    };
    assert_eq!(count(r#"{"vary":["interruptions=0..25"],"trials":1}"#), 9);
    assert_eq!(count(r#"{"vary":["interruptions=0 to 25, 40"],"trials":1}"#), 10);
    assert_eq!(count(r#"{"vary":["latch=0..25"],"trials":1}"#), 11);
    assert_eq!(count(r#"{"v":2,"vary":["interruptions=0..25"],"trials":1}"#), 10);
}
