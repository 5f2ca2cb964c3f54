//! What a sweep says of its results.

use crate::common::*;
use experiment::stats::{Summary, paired};
use experiment::{Experiment, ReportOptions, Task};
use report::Block;
use report::figure::{Figure, Layer};
use report::table::Table;

struct Swept {
    task: Task,
    analysis: ReportOptions,
}

fn sweep(words: &str, vary: &[&str], metric: &str, trials: u32) -> Swept {
    let vary = vary.iter().map(|it| it.to_string()).collect();
    swept(words, Experiment { vary, trials, ..Experiment::default() }, metric)
}

fn swept(words: &str, experiment: Experiment, metric: &str) -> Swept {
    let analysis = ReportOptions { metric: Some(metric.into()), ..ReportOptions::default() };
    Swept { task: done(experiment.prepare(&scenario(words))), analysis }
}

impl Swept {
    /// The means, and the comparisons.
    fn tables(&self) -> [Table; 2] {
        let tables = self.task.report(&self.analysis).into_iter();
        let tables =
            tables.filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None });
        tables.filter(|table| table.columns[0] != "source").collect::<Vec<_>>().try_into().unwrap()
    }

    fn figure(&self) -> Figure {
        let mut blocks = self.task.report(&self.analysis).into_iter();
        blocks.find_map(|block| if let Block::Figure(figure) = block { Some(*figure) } else { None }).unwrap()
    }

    fn verdicts(&self) -> Vec<String> {
        column(&self.tables()[1], "verdict").iter().map(|it| it.as_str().unwrap().into()).collect()
    }
}

/// The expected values are from SciPy's `ttest_rel`: p, and the upper ends of the 95% and 99% intervals.
#[test]
fn paired_tests_agree_with_scipy() {
    let cases: [(&[f64], &[f64], [f64; 3]); 3] = [
        (
            &[2091.2, 2140.6, 1998.4, 2075.0, 2110.8, 2033.2],
            &[2101.0, 2149.4, 2010.2, 2077.8, 2125.6, 2038.0],
            [4.5973082408e-3, 13.446049632, 16.087663892],
        ),
        (
            &[1.0, 2.0, 3.0, 4.0, 5.0],
            &[2.0, 1.5, 6.0, 3.0, 10.5],
            [0.25259496845, 4.9259448358, 7.1153136405],
        ),
        (&[0.1, 0.2], &[0.15, 0.9], [0.454604258, 4.5045165393, 21.063440878]),
    ];
    for (a, b, expected) in cases {
        let differences = Summary::of(&a.iter().zip(b).map(|(a, b)| b - a).collect::<Vec<_>>()).unwrap();
        let [usual, strict] = [0.95, 0.99].map(|level| paired(&differences, level).unwrap());
        let ours = [usual.p, differences.mean + usual.margin, differences.mean + strict.margin];
        assert!(
            ours.iter().zip(expected).all(|(ours, theirs)| (ours / theirs - 1.0).abs() < 1e-7),
            "{ours:?}"
        );
    }
}

#[test]
fn a_difference_that_is_only_noise_is_called_one_about_one_time_in_twenty() {
    let values = trials(&[scenario("foraging-scattered ticks=400")], 30_000).values(0, "steps");
    let differences: Vec<f64> = values.chunks(2).map(|pair| pair[1] - pair[0]).collect();
    let p = |seeds: &[f64]| paired(&Summary::of(seeds).unwrap(), 0.95).unwrap().p;
    let rejections = differences.chunks(15).filter(|seeds| p(seeds) < 0.05).count();
    // Within three standard deviations of 50 in 1,000.
    assert!((30..=70).contains(&rejections), "{rejections}");
}

#[test]
fn a_small_gain_on_every_seed_is_found() {
    let swept = sweep("foraging", &["ticks=5000,5020"], "explore", 15);
    assert_eq!(swept.verdicts(), ["higher"]);
    assert!(column(&swept.tables()[1], "p")[0].as_f64().unwrap() < 1e-4);
    let length = sweep("foraging", &["ticks=50,70"], "ticks", 3);
    assert_eq!(length.verdicts(), ["no test: higher by the same amount on every seed"]);
}

#[test]
fn tests_run_along_the_first_factor_when_that_is_the_plan() {
    let plan = |name: &str, text: &str| named_text("plan.ants", name, text);
    let plans =
        vec![plan("usual", &first_plan(&scenario("colony"))), plan("idle", &drives("((r a_do_nothing))"))];
    let experiment = |vary: [&str; 2]| Experiment {
        vary: vary.map(String::from).into(),
        plans: plans.clone(),
        trials: 3,
        ..Experiment::default()
    };
    let [first, second] = [["plan.ants", "g=0,0.1"], ["g=0,0.1", "plan.ants"]]
        .map(|it| swept("colony-coin ticks=50", experiment(it), "fights"));
    assert_eq!(column(&first.tables()[1], "condition"), ["plan=idle, g=0", "plan=idle, g=0.1"]);
    assert_eq!(column(&first.tables()[1], "against"), ["plan=usual, g=0", "plan=usual, g=0.1"]);
    assert_eq!(column(&second.tables()[1], "against"), ["g=0, plan=usual", "g=0, plan=idle"]);
    let lines = |swept: &Swept| {
        swept
            .figure()
            .layers
            .iter()
            .filter(|it| matches!(it, Layer::Line(..)))
            .map(|it| format!("{it:?}"))
            .collect::<Vec<_>>()
    };
    assert_eq!((first.figure().x.label, lines(&first)), ("g".into(), lines(&second)));
    for table in [first.task.table(&first.analysis), trial_table(&first.task), first.figure().table] {
        assert!(column(&table, "plan_of").iter().all(|whose| whose == "ants"));
    }
    let caption = first.task.caption(&first.figure(), "");
    assert!(caption.contains("colony, ticks=50, the colony-coin plan for the spiders; the rest at their defaults. Plans: usual for the ants;"), "{caption}");
}

#[test]
fn close_values_keep_their_own_labels() {
    let swept = sweep("foraging ticks=10", &["gain=1..1.02:0.005"], "eat", 2);
    let labels: Vec<String> =
        swept.tables()[0].shown().rows.into_iter().map(|mut row| row.remove(0).text).collect();
    assert_eq!(labels, ["1", "1.005", "1.01", "1.015", "1.02"]);
    let svg = report::svg(&swept.figure());
    assert!(
        ["1.005", "1.01", "1.015"].iter().all(|label| svg.matches(&format!("\n{label}\n")).count() == 1),
        "{svg}"
    );
}

#[test]
fn the_confidence_reaches_every_interval() {
    let mut swept = sweep("foraging", &["latch=50,100"], "explore", 5);
    swept.analysis.confidence = 99.0;
    let summary = Summary::of(&swept.task.batch.values(0, "explore")).unwrap();
    let margin = summary.margin(0.99).unwrap();
    assert_eq!(column(&swept.tables()[0], "99% interval")[0], report::number::interval(summary.mean, margin));
    let figure = swept.figure();
    assert!(
        figure
            .layers
            .iter()
            .any(|it| matches!(it, Layer::Band(_, edges) if edges[0][2] == summary.mean + margin))
    );
    assert!(figure.legend.iter().any(|key| key.label == "99% interval"));
    let csv = swept.task.table(&swept.analysis);
    assert_eq!([&column(&csv, "explore_ci99")[0], &column(&figure.table, "ci99")[0]], [margin; 2]);
    assert_eq!(column(&csv, "explore_ci95")[0], summary.margin(0.95).unwrap());
}

#[test]
fn a_verdict_says_what_happened_where_values_are_not_comparable() {
    let overrun = sweep("colony ticks=2000", &["cooldown=100,0"], "births", 4);
    assert!(
        overrun.verdicts()[0].starts_with(
            "not comparable: with cooldown=0, 4 of 4 trials ended early (overrun, median tick 1"
        )
    );
    assert!(column(&overrun.tables()[1], "p")[0].is_null());

    let mut starved = sweep("foraging-scattered", &["sources=10,4,3,2"], "food_level", 15);
    assert!(
        starved.verdicts()[2].starts_with("not comparable: with sources=2, 80% of the foragers died"),
        "{:?}",
        starved.verdicts()
    );
    assert_eq!(column(&starved.tables()[0], "died")[3], "80%");
    let caption = starved.task.caption(&starved.figure(), "");
    assert!(
        caption.contains("With sources=2, 80% of the foragers died.") && caption.contains("survivors only")
    );
    assert_eq!(column(&starved.figure().table, "trial_2")[0], starved.task.batch.values(0, "food_level")[1]);
    starved.analysis.metric = Some("dead".into());
    assert_eq!(starved.verdicts()[2], "higher");
}

#[test]
fn conditions_that_are_identical_are_called_so() {
    let swept = sweep("foraging ticks=500", &["sources=2,10"], "explore", 3);
    assert_eq!(
        swept.verdicts(),
        ["identical trial for trial, as sources has no effect while layout is controlled"]
    );
    assert_eq!(sweep("foraging", &["latch=0,5"], "explore", 3).verdicts(), ["no test: equal on every seed"]);
}

#[test]
fn a_stopped_reproduction_says_how_little_has_run() {
    let experiment = Experiment { reproduce: Some("foraging".into()), trials: 200, ..Experiment::default() };
    let mut task = experiment.prepare(&scenario("foraging")).unwrap();
    (0..2).for_each(|job| task.batch.accept(job, task.batch.job(job).run().unwrap()));
    let Block::Text(text) = &task.report(&ReportOptions::default())[1] else { panic!() };
    assert!(
        text.contains("Only 80 of 6,400 trials have run: 0 to 40 a condition") && !text.contains('%'),
        "{text}"
    );
}

#[test]
fn trials_are_paired_by_seed_whichever_have_finished() {
    let experiment = Experiment { vary: vec!["latch=50,100".into()], trials: 120, ..Experiment::default() };
    let mut batch = experiment.prepare(&scenario("foraging seed=4294967290")).unwrap().batch;
    for job in [0, 2, 3, 5] {
        batch.accept(job, batch.job(job).run().unwrap());
    }
    let seeds: Vec<[u32; 2]> = batch.pairs(0, 1).map(|pair| pair.map(|trial| trial.seed)).collect();
    assert_eq!(seeds, (34..74).map(|seed| [seed; 2]).collect::<Vec<_>>());
}

#[test]
fn a_released_experiment_with_doubtful_commas_runs_as_it_did() {
    let names =
        |json| Experiment::read(json).unwrap().prepare(&scenario("foraging")).map(|it| it.condition_names());
    assert_eq!(
        names(r#"{"vary":["latch=0,50..100 step 50"],"trials":1}"#).unwrap(),
        ["latch=0", "latch=50", "latch=100"]
    );
    assert!(names(r#"{"v":2,"vary":["latch=0,50..100 step 50"],"trials":1}"#).is_err());
    assert_eq!(names(r#"{"v":2,"vary":["latch=0,50,100, 150"],"trials":1}"#).unwrap().len(), 4);
}
