//! Traces and series, against what the page shows.

use crate::common::*;
use crate::live::seek;
use experiment::raw::{Recording, Request, Subject};
use live::view;
use scenario::Scenario;
use scenario::link::Link;

#[test]
fn a_trace_has_what_the_inspector_shows_through_edits() {
    let plan = drives("((roam a_explore))");
    let foraging = [(30, "plan", &*plan), (70, "behaviours", "var n = tick")];
    for (preset, edits) in
        [("foraging", &foraging[..]), ("colony", &[]), ("meadow-evolving", &[]), ("arena", &[])]
    {
        let scenario = scenario(preset);
        let link = Link { log: log_of(&scenario, edits), at: Some(90), ..scenario.clone().into() };
        let (trace, mut pair) = (raw(&link, Subject::Trace, Some(30), 1).to_json(), opened(&link.fragment()));
        for tick in [0, 30, 60, 90] {
            seek(&mut pair.live, tick);
            let rows: Vec<_> = trace.as_array().unwrap().iter().filter(|row| row["tick"] == tick).collect();
            assert_eq!(
                rows.len(),
                pair.live.timeline().simulation().creatures().filter(|it| it.alive).count()
            );
            for row in rows.iter().step_by(rows.len().div_ceil(6)) {
                pair.select(Some(row["id"].as_u64().unwrap() as u32), false);
                pair.advance(0, &mut || false);
                let shown = view::inspection(pair.inspected()).unwrap();
                assert_eq!([&row["x"], &row["y"]], [shown.at.unwrap().x, shown.at.unwrap().y], "{preset}");
                let dials = &scenario.model.about.kind(shown.species.unwrap()).dials;
                dials
                    .iter()
                    .zip(&shown.portrait.gauges)
                    .for_each(|(dial, gauge)| assert_eq!(row[&dial.key], gauge.value));
                let drive = row["drive"].as_str();
                assert!(
                    drive.is_none_or(|it| shown.why.summary.contains(it)) && (tick > 0 || drive.is_none()),
                    "{row}"
                );
            }
        }
    }
}

#[test]
fn tracing_leaves_the_run_alone() {
    for preset in ["foraging-q-learning", "colony", "meadow-evolving"] {
        let link = Link { at: Some(120), ..scenario(preset).into() };
        let [dense, sparse] = [1, 120].map(|every| raw_csv(&link, Subject::Trace, Some(every), 1));
        let last = |csv: &str| {
            csv.lines().filter(|line| line.starts_with("1,120,")).map(String::from).collect::<Vec<_>>()
        };
        assert_eq!(last(&dense), last(&sparse));
        let unwatched = run_to(&link.scenario, 120).0;
        let places: Vec<String> =
            unwatched.creatures().map(|it| format!(",{},{},", it.at.x, it.at.y)).collect();
        assert!(
            last(&dense).len() == places.len()
                && last(&dense).iter().zip(places).all(|(row, place)| row.contains(&place))
        );
    }
}

#[test]
fn every_kind_of_variable_has_its_columns_and_words_stay_text() {
    let world = "species a:\n    start 2 at vec(5, 6)\n    var x = 7\n    var home = at\n    var mate: a\n    each tick: mate = nearest(a)
    action a_fail:\n        need false";
    let scenario = with(Scenario::of_world(world), "behaviours", "var q[2] = 1 / 0");
    let scenario = with(scenario, "plan", &drives("((-é a_fail))"));
    assert_eq!(
        raw_csv(&Link { at: Some(1), ..scenario.into() }, Subject::Trace, None, 1)
            .lines()
            .step_by(2)
            .collect::<Vec<_>>(),
        [
            "\u{feff}seed,tick,id,species,x,y,drive,action,x_variable,home.x,home.y,mate,own.q.0,own.q.1,action_failed",
            "1,0,2,a,5,6,,,7,5,6,,inf,inf,0",
            "1,1,2,a,5,6,'-é,a_fail,7,5,6,1,inf,inf,1"
        ]
    );
}

#[test]
fn a_series_has_every_metric_at_exact_ticks_on_each_seed() {
    let start = scenario("foraging seed=3");
    let link = Link { log: log_of(&start, &[(4000, "latch", "7")]), ..start.into() };
    let series = raw(&link, Subject::Series, Some(1250), 2);
    assert_eq!(column(&series, "tick"), [0, 1250, 2500, 3750, 5000].repeat(2));
    assert_eq!(column(&series, "latch")[3..6], [100, 7, 100]);
    let (row, alone) = (&series.to_json()[8], run_to(&scenario("foraging seed=4"), 3750));
    for metric in &link.scenario.model.metrics {
        assert_eq!(row[&*metric.key], alone.get(&metric.key), "{}", metric.key);
    }
    let plotted =
        view::exported(&opened(&format!("{}&at=5000", link.fragment())), "satiation").unwrap().table;
    for key in ["tick", "food_level", "latch"] {
        assert_eq!(column(&raw(&link, Subject::Series, None, 1), key), column(&plotted, key));
    }
}

#[test]
fn a_comparison_gives_both_sides_and_an_early_end_gives_no_later_row() {
    let link =
        Link { compare: Some(scenario("foraging latch=5")), at: Some(0), ..scenario("foraging").into() };
    let series = raw(&link, Subject::Series, None, 2);
    assert_eq!(column(&series, "side"), ["A", "B", "A", "B"]);
    assert_eq!([column(&series, "latch"), column(&series, "seed")], [[5, 100, 5, 100], [1, 1, 2, 2]]);
    let short = Scenario::of_world("end over \"Over.\" when tick == 25").into();
    assert_eq!(column(&raw(&short, Subject::Series, Some(10), 1), "tick"), [0, 10, 20]);
}

#[test]
fn too_much_is_refused_with_its_size() {
    let request = |most_values| Request { subject: Subject::Trace, every: Some(10), trials: 2, most_values };
    let refusal = |most| Recording::new(&scenario("foraging").into(), request(most)).err();
    assert_eq!(refusal(5010 * 12), None);
    assert!(
        refusal(5010 * 12 - 1).unwrap().starts_with("That is about 5,010 rows. The limit is 60,119 values")
    );
}
