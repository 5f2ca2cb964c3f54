//! What can only be measured from inside: rewinding, history, and the cost of a tick as populations grow.
//! It prints one JSON object, which `tests/bench` turns into rows.

use live::Live;
use scenario::link;
use scenario::{Scenario, Setup};
use std::time::Instant;

fn setup(text: &str) -> Setup {
    link::read(text).whole().and_then(|link| Setup::new(&link.scenario)).unwrap()
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The least of several timings is the one least disturbed.
fn best_of(count: usize, measure: impl FnMut() -> f64) -> f64 {
    std::iter::repeat_with(measure).take(count).fold(f64::INFINITY, f64::min)
}

fn go(live: &mut Live, tick: u32) {
    live.seek(tick);
    live.advance(0, &mut || false);
}

/// The slowest of many jumps, with a creature selected, in ticks of an unobserved run.
fn worst_seek_in_ticks() -> f64 {
    let default = Setup::new(&Scenario::default()).unwrap();
    let tick_cost = best_of(20, || seconds(|| default.start(1).run_to(20_000))) / 20_000.0;
    let mut live = Live::new(default);
    go(&mut live, 100_000);
    live.select(Some(1));
    let targets = (0..400).map(|index| index * 7919 % 100_001);
    let mut jump = |tick| {
        // Going to the tick on show would cost nothing.
        go(&mut live, 0);
        seconds(|| go(&mut live, tick))
    };
    targets.map(|tick| best_of(5, || jump(tick))).fold(0.0, f64::max) / tick_cost
}

fn peak_history_mb(text: &str, ticks: u32) -> f64 {
    let mut live = Live::new(setup(text));
    let sizes = (1..=ticks / 50).map(|step| {
        go(&mut live, step * 50);
        live.timeline().history_bytes()
    });
    sizes.max().unwrap() as f64 / 1e6
}

/// The larger run's cost for one living agent's tick, over the smaller's.
fn scaling(runs: [(&str, u32); 2], ticks: u32) -> f64 {
    let cost = |(text, trials): (&str, u32)| {
        let (setup, mut agent_ticks) = (setup(text), 0.0);
        let model = &setup.scenario.model;
        let time = seconds(|| {
            for seed in 1..=trials {
                let mut simulation = setup.start(seed);
                simulation.run_to(ticks);
                let living =
                    || simulation.metric(&model.metric("alive").unwrap().source).unwrap() * f64::from(ticks);
                agent_ticks += model
                    .metric("creature_ticks")
                    .and_then(|it| simulation.metric(&it.source))
                    .unwrap_or_else(living);
            }
        });
        time / agent_ticks
    };
    let rounds: Vec<[f64; 2]> = (0..5).map(|_| runs.map(cost)).collect();
    let [small, large] =
        [0, 1].map(|run| rounds.iter().map(|round| round[run]).fold(f64::INFINITY, f64::min));
    large / small
}

fn main() {
    let tenth_swarm = "#world=colony&ants=800&spiders=800&sight=33.84&reach=3.795&speed=0.6325";
    let results = serde_json::json!({
        "seekTicks": worst_seek_in_ticks(),
        "foragingHistory": peak_history_mb("#", 100_000),
        "colonyHistory": peak_history_mb("#world=colony", 100_000),
        "swarmHistory": peak_history_mb("#world=colony-swarm", 5000),
        "foragingScaling": scaling([("#agents=100", 10), ("#agents=1000", 1)], 5000),
        "colonyScaling": scaling([(tenth_swarm, 10), ("#world=colony-swarm", 1)], 1000),
    });
    println!("{results}");
}
