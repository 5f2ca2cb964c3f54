use crate::common::*;
use experiment::stats::{Summary, holm, sign_test, welch};
use experiment::{Experiment, NamedPlan, ReportOptions, Task};
use report::Block;
use scenario::link::{self, Link};

pub fn sweep(vary: &[&str], trials: u32) -> Experiment {
    Experiment { vary: vary.iter().map(|it| it.to_string()).collect(), trials, ..Experiment::default() }
}

pub fn text_of(work: &Task) -> String {
    let parts = work.report(&ReportOptions::default()).into_iter().map(|block| match block {
        Block::Heading(text) | Block::Text(text) => text,
        Block::Table(table) => table.to_text(),
        Block::Figure(figure) => figure.title,
    });
    parts.collect::<Vec<_>>().join("\n")
}

fn assert_close(ours: f64, theirs: f64) {
    assert!((ours / theirs - 1.0).abs() < 1e-7, "{ours} against {theirs}");
}

/// The expected values are SciPy's, from `ttest_ind(equal_var=False)`, `t.ppf` and `binomtest`.
#[test]
fn statistics_agree_with_scipy() {
    // The second sample's mean, deviation and 95% margin; p; the difference's upper bounds at 95% and 99.995%.
    let cases: [(&[f64], &[f64], [f64; 6]); 4] = [
        (
            &[2091.2, 2140.6, 1998.4, 2075.0, 2110.8, 2033.2],
            &[1723.0, 1810.4, 1650.2, 1777.8, 1905.6, 1698.0, 1740.4, 1802.2],
            [1763.45, 78.735706186, 65.824697651, 1.3351922952e-6, -235.11334530, -95.502329711],
        ),
        (
            &[1.0, 2.0, 3.0, 4.0, 5.0],
            &[2.0, 4.0, 6.0, 8.0, 10.5],
            [6.1, 3.3241540277, 4.1274823807, 0.1110540026, 7.1760762002, 20.93628548],
        ),
        (
            &[0.1, 0.2],
            &[0.15, 0.9],
            [0.525, 0.53033008589, 4.7648267761, 0.49824742121, 4.8090959254, 3507.2986403],
        ),
        (
            &[5.0; 4],
            &[4.0, 6.0, 7.0, 9.0],
            [6.5, 2.0816659995, 3.3123951344, 0.24519388179, 4.8123951344, 38.239239385],
        ),
    ];
    for (a, b, expected) in cases {
        let (a, b) = (Summary::of(a).unwrap(), Summary::of(b).unwrap());
        let upper = |confidence| b.mean - a.mean + welch(&a, &b, confidence).unwrap().margin;
        let ours = [
            b.mean,
            b.deviation().unwrap(),
            b.margin(0.95).unwrap(),
            welch(&a, &b, 0.95).unwrap().p,
            upper(0.95),
            upper(0.99995),
        ];
        ours.into_iter().zip(expected).for_each(|(ours, theirs)| assert_close(ours, theirs));
    }
    assert_close(
        Summary { count: 1_000_000, mean: 0.0, variance: Some(1e6) }.margin(0.95).unwrap(),
        1.9599663568,
    );
    assert_close(sign_test(30, 40), 0.0022214337732);
    assert_eq!(holm(&[Some(0.04), None, Some(0.01), Some(0.03)]), [Some(0.06), None, Some(0.03), Some(0.06)]);
}

#[test]
fn values_are_read_as_lists_and_ranges() {
    let names = |vary| {
        sweep(&[vary], 1)
            .prepare(&scenario("foraging"))
            .unwrap()
            .condition_names()
            .join(" ")
            .replace("latch=", "")
    };
    for vary in [
        "latch=0,50,100",
        " Latch = 0, 50, 100,",
        "latch=0 50 100",
        "latch=0..100:50",
        "latch=0...100:50",
        "latch=0..100 step 50",
        "latch=0 to 120 step 50",
        "latch=0;50,0;100",
    ] {
        assert_eq!(names(vary), "0 50 100", "{vary}");
    }
    assert_eq!(names("latch=0..0.3:0.1"), "0 0.1 0.2 0.3");
    assert_eq!(names("latch=0,5; 1,2"), "0.5 1.2");
    assert_eq!(names("agents=1..20").replace("agents=", ""), "1 3 5 7 9 11 13 15 17 19 20");
}

#[test]
fn a_bad_sweep_is_refused_before_it_starts() {
    let cases: [(&[&str], u32, &str); 15] = [
        (&["gain=0,5, 1,2"], 5, "`0,5` could be one number or two"),
        (&["gain=0,5 1,2"], 5, "`0,5` could be one number or two"),
        (&["gain=1..2,5"], 5, "`2,5` could be one number or two"),
        (&["ticks=1,500, 2,250"], 5, "`1,500` could be one number or two"),
        (&["latch="], 5, "empty"),
        (&["ticks=5,000"], 5, "thousands"),
        (&["latch=100..0"], 5, "backwards"),
        (&["latch=0..100:0"], 5, "above zero"),
        (&["latch=0..100:1e-300"], 5, "limit"),
        (&["lacth=1,2"], 5, "Did you mean"),
        (&["commitment=0,5,0,7"], 5, "from 0 to 1"),
        (&["latch=1,2", "latch=3"], 5, "twice"),
        (&["latch=1..99:1", "gain=1..11:1", "decay=0..1"], 5, "99 × 11 × 11 = 11,979 conditions"),
        (&["latch=1,2"], 0, "at least 1"),
        (&["latch=1,2"], 500_001, "limit of 1,000,000"),
    ];
    for (vary, trials, expected) in cases {
        let refusal = sweep(vary, trials).prepare(&scenario("foraging")).err().unwrap();
        assert!(refusal.contains(expected), "{vary:?}: {refusal}");
    }
    assert!(sweep(&["latch=1,2"], 500_000).prepare(&scenario("foraging")).is_ok());
    assert!(
        sweep(&["sight=10,500"], 1).prepare(&scenario("colony-swarm")).err().unwrap().contains("crowding")
    );
}

#[test]
fn results_do_not_depend_on_the_order_of_jobs() {
    let experiment = sweep(&["latch=10,100", "interruptions=0,3"], 90);
    let mut backwards = experiment.prepare(&scenario("foraging seed=5")).unwrap();
    assert!(text_of(&backwards).contains("no trials yet"));
    for number in (0..backwards.batch.job_count()).rev() {
        backwards.batch.accept(number, backwards.batch.job(number).run().unwrap());
    }
    assert_eq!(trial_table(&backwards), trial_table(&done(experiment.prepare(&scenario("foraging seed=5")))));
    let last = &trial_table(&backwards).to_json()[359];
    assert_eq!(
        last["explore"].as_f64().unwrap(),
        run(&scenario("foraging seed=94 interruptions=3")).get("explore")
    );
}

#[test]
fn what_cannot_be_tested_is_explained() {
    let report = |vary, trials, words| text_of(&done(sweep(&[vary], trials).prepare(&scenario(words))));
    let reports = [
        (report("latch=0,5", 3, "foraging"), "equal on every seed"),
        (report("latch=0,100", 1, "foraging"), "one trial has no spread"),
        (report("g=0,0.001", 3, "colony-coin"), "3 (ants died out)"),
    ];
    for (text, expected) in reports {
        assert!(text.contains(expected) && !text.contains("NaN"), "{text}");
    }
}

#[test]
fn plans_can_be_compared_and_an_experiment_is_a_link() {
    let plan = |name: &str, text: &str| named_text("plan", name, text);
    let plans =
        vec![plan("=paper", &first_plan(&scenario("foraging"))), plan("idle", &drives("((r a_do_nothing))"))];
    let link = Link {
        experiment: Some(Experiment { plans, ..sweep(&[], 4) }.write(&scenario("foraging"))),
        ..Link::default()
    };
    assert_eq!(link::read(&link.fragment()).whole().unwrap(), link);
    let csv = done(Experiment::read(&link.experiment.unwrap()).unwrap().prepare(&link.scenario))
        .table(&Default::default())
        .to_csv();
    assert!(
        csv.starts_with("plan,eat_mean,eat_sd,")
            && csv.contains("\n'=paper,4")
            && csv.contains("\nidle,0,0,"),
        "{csv}"
    );
}

#[test]
fn seven_of_the_colony_reports_claims_hold_and_three_do_not() {
    let experiment = Experiment { reproduce: Some("colony".into()), trials: 24, ..Experiment::default() };
    let table = done(experiment.prepare(&scenario("colony"))).table(&Default::default()).to_json();
    let with = |verdict| {
        table
            .as_array()
            .unwrap()
            .iter()
            .filter(|row| row["verdict"] == verdict)
            .map(|row| row["claim"].as_str().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        with("does not hold"),
        [
            "They choose fighting over mating",
            "The populations settle near the ratio of strengths",
            "It only ever falls"
        ]
    );
    assert_eq!(with("holds").len(), 7);
}

#[test]
fn a_plan_that_follows_the_work_is_taken_as_it_is_now() {
    let plan = |name: &str, follows| NamedPlan {
        follows,
        ..named_text("plan", name, &drives("((r a_do_nothing))"))
    };
    let experiment = Experiment { plans: vec![plan("mine", true), plan("copy", false)], ..sweep(&[], 1) };
    let work = with(scenario("foraging ticks=100"), "plan", &drives("((r a_explore))"));
    let batch = done(experiment.prepare(&work)).batch;
    assert_eq!([batch.values(0, "explore"), batch.values(1, "explore")], [[100.0], [0.0]]);
    assert_eq!(Experiment::read(&experiment.write(&work)).unwrap().plans[0].text, *first_plan(&work));
}
