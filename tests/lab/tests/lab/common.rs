use course::{Judging, Lesson, Marking};
use experiment::Rounds;
use experiment::raw::{Recording, Request, Subject};
use experiment::{Batch, NamedPlan, Task};
use live::{Live, Pair, view};
use proptest::test_runner::{Config, RngSeed};
use rayon::prelude::*;
use report::table::{Cell, Table};
use scenario::link::Link;
use scenario::{Change, Log, Scenario, Setup, TextName};
use serde_json::Value;
use sim::Simulation;
use std::sync::Arc;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A preset with changes: `scenario("foraging latch=0 seed=2")`.
pub fn scenario(words: &str) -> Scenario {
    let mut words = words.split_whitespace();
    let mut scenario = Scenario::named(words.next().unwrap()).unwrap();
    for (key, value) in words.map(|word| word.split_once('=').unwrap()) {
        scenario.set(key, value).unwrap();
    }
    scenario
}

pub fn with(mut scenario: Scenario, key: &str, text: &str) -> Scenario {
    scenario.set(key, text).unwrap();
    scenario
}

pub fn first_plan(scenario: &Scenario) -> Arc<str> {
    scenario.texts[&TextName::Plan(0)].clone()
}

pub fn log_of(scenario: &Scenario, edits: &[(u32, &str, &str)]) -> Log {
    let mut log = Log::default();
    for &(tick, key, value) in edits {
        Change::parse(&scenario.model, key, value).unwrap().into_iter().for_each(|it| log.push(tick, it));
    }
    log
}

/// The first species' plan, with one piece of its text replaced.
pub fn rewritten(scenario: Scenario, from: &str, to: &str) -> Scenario {
    assert!(first_plan(&scenario).contains(from), "the plan lacks {from}");
    let (key, text) = (TextName::Plan(0).key(&scenario.model), first_plan(&scenario).replace(from, to));
    with(scenario, &key, &text)
}

pub fn drives(levels: &str) -> String {
    format!("((SDC life (drives {levels})))")
}

pub struct Run(pub Box<dyn Simulation>, Arc<sim::Model>);

impl Run {
    pub fn get(&self, key: &str) -> f64 {
        self.0.metric(&self.1.metric(key).unwrap().source).unwrap()
    }

    pub fn ending(&self) -> &str {
        self.0.ending().map_or("none", |ending| &ending.key)
    }
}

pub fn run_to(scenario: &Scenario, tick: u32) -> Run {
    let mut simulation = Setup::new(scenario).unwrap().start(scenario.seed);
    simulation.run_to(tick);
    Run(simulation, scenario.model.clone())
}

pub fn run(scenario: &Scenario) -> Run {
    run_to(scenario, scenario.settings.ticks())
}

pub fn complete(batch: &mut Batch) {
    let results: Vec<_> =
        (0..batch.job_count()).into_par_iter().map(|number| batch.job(number).run().unwrap()).collect();
    results.into_iter().enumerate().for_each(|(number, numbers)| batch.accept(number, numbers));
}

pub fn done(work: scenario::Result<Task>) -> Task {
    let mut work = work.unwrap();
    complete(&mut work.batch);
    while work.next_round().unwrap() {
        complete(&mut work.batch);
    }
    work
}

pub fn trial_table(task: &Task) -> Table {
    Table::from(&task.rows(&Default::default(), true))
}

pub fn raw_csv(link: &Link, subject: Subject, every: Option<u32>, trials: u32) -> String {
    let recording = Recording::new(link, Request { subject, every, trials, most_values: 1 << 30 }).unwrap();
    let mut bytes = recording.header().into_bytes();
    for mut take in (0..recording.take_count()).map(|number| recording.take(number)) {
        // A slice of one tick, as on a slow machine.
        while !take.advance(&recording, &mut bytes, &mut || true) {}
    }
    String::from_utf8(bytes).unwrap()
}

/// The same, read back. No cell may need quotes.
pub fn raw(link: &Link, subject: Subject, every: Option<u32>, trials: u32) -> Table {
    let csv = raw_csv(link, subject, every, trials);
    let mut lines = csv.lines().map(|line| line.split(','));
    let mut table = Table::new(lines.next().unwrap());
    lines.for_each(|line| {
        table.push(line.map(|it| if it.is_empty() { Cell::Empty } else { Cell::value(it) }))
    });
    table
}

pub fn trials(conditions: &[Scenario], count: u32) -> Batch {
    let mut batch = Batch::new(conditions.to_vec(), 1, count, vec![]).unwrap();
    complete(&mut batch);
    batch
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn median(values: Vec<f64>) -> f64 {
    experiment::stats::quantiles(values, [0.5]).unwrap()[0]
}

/// Asks for every view, none of which may panic.
pub fn look_at_everything(pair: &Pair) {
    for key in pair.live.timeline().model().plots.iter().map(|plot| plot.key.as_str()).chain([view::ETHOGRAM])
    {
        let figure = view::exported(pair, key).unwrap();
        assert!(figure.table.rows.iter().all(|row| row.len() == figure.table.columns.len()), "{key}");
        assert!(view::caption(pair, &figure, "").starts_with(&figure.title));
    }
    drop((
        view::inspection(pair.inspected()),
        view::describe(pair),
        view::measures(pair),
        view::budget(pair),
    ));
    drop((view::scenario(&pair.live), view::world_lines(&pair.live)));
    view::Scene::new(&pair.live, 1.0).rows(&mut vec![]);
    for species in 0..pair.live.timeline().model().about.species.len() {
        drop((view::usage(pair, species), view::lines(pair, species)));
    }
}

/// A link's run, at the link's tick.
pub fn opened(link: &str) -> Pair {
    let (mut pair, faults) = Pair::open(&scenario::link::read(link).whole().unwrap());
    assert_eq!(faults, [""; 0]);
    pair.advance(0, &mut || false);
    pair
}

/// A slice of the time budget, on each side.
pub fn shares(pair: &Pair, label: &str) -> Vec<f64> {
    let slices = view::budget(pair).slices;
    let slice = slices.iter().find(|slice| slice.label == label && slice.failure.is_none());
    slice.map_or(vec![], |slice| slice.shares.iter().flatten().map(|share| share.value).collect())
}

pub fn column(table: &Table, name: &str) -> Vec<Value> {
    assert!(table.columns.iter().any(|it| it == name), "no {name} in {:?}", table.columns);
    table.to_json().as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

pub fn judge(judging: &mut Judging) {
    complete(&mut judging.batch);
    while judging.next_round().unwrap() {
        complete(&mut judging.batch);
    }
}

pub fn marked(lesson: &str, class_list: &str, first_seed: u32) -> Marking {
    let mut marking = Marking::new(&Lesson::read(lesson).unwrap(), class_list, first_seed, "").unwrap();
    judge(&mut marking.judging);
    marking
}

/// A class list from `tests/cases`.
pub fn case(name: &str) -> String {
    files::class_list(&std::fs::read(format!("{}/../cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap())
        .unwrap()
}

pub fn text_in(scenario: &Scenario, key: &str) -> String {
    scenario.get(scenario::Key::parse(&scenario.model, key).unwrap().remove(0)).written(&scenario.model).1
}

pub fn measured(live: &Live, key: &str) -> Option<f64> {
    live.timeline().simulation().metric(&live.timeline().model().metric(key).unwrap().source)
}

pub fn metric(live: &Live, key: &str) -> f64 {
    measured(live, key).unwrap()
}

/// Through the text of its link.
pub fn reopened(link: &Link) -> Live {
    opened(&link.fragment()).live
}

pub fn named_text(key: &str, name: &str, text: &str) -> NamedPlan {
    NamedPlan { name: name.into(), key: key.into(), text: text.into(), follows: false }
}
