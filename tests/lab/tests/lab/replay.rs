//! However a run is edited, rewound and watched, it is the run that its log describes.

use crate::common::*;
use crate::live::{advance, digest, live, set};
use crate::properties::any_plan;
use experiment::Batch;
use live::{Live, Pair};
use proptest::prelude::*;
use proptest::sample::select;
use scenario::{Scenario, Setup, link, touches};
use sim::Touch;

#[derive(Clone, Debug)]
enum Deed {
    Run(u32),
    Seek(u32),
    /// Leaves the seek under way, for the next deed to meet.
    StartSeeking(u32),
    Select(Option<u32>),
    Set(&'static str, &'static str),
    Plan(String),
    /// With N for a number, which may be nobody's.
    Touch(&'static str, u32),
    TakeBack,
    Comment,
    Look,
}

fn deeds(
    world: &'static str,
    changes: &'static [(&'static str, &'static str)],
    touches: &'static [&'static str],
) -> impl Strategy<Value = (&'static str, Vec<Deed>)> {
    let own_plan = Deed::Plan(first_plan(&scenario(world)).to_string());
    let deed = prop_oneof![
        3 => (0..200u32).prop_map(Deed::Run),
        1 => (0..400u32).prop_map(Deed::Seek),
        2 => (0..400u32).prop_map(Deed::StartSeeking),
        1 => prop::option::of(1..9u32).prop_map(Deed::Select),
        2 => select(changes).prop_map(|(key, value)| Deed::Set(key, value)),
        4 => (select(touches), 1..7u32).prop_map(|(words, number)| Deed::Touch(words, number)),
        1 => any_plan(&scenario(world).model).prop_map(Deed::Plan),
        1 => select(vec![Deed::Comment, Deed::TakeBack, Deed::Look, Deed::Plan("((broken".into()), own_plan]),
    ];
    (Just(world), prop::collection::vec(deed, 1..25))
}

/// The test's own record: the scenario in force from each tick on, and every touch. It shares no code with the log.
struct Record(Vec<(u32, Scenario)>, Vec<(u32, Touch)>);

impl Record {
    fn at(&self, tick: u32) -> &Scenario {
        &self.0.iter().rfind(|(from, _)| *from <= tick).unwrap().1
    }

    fn replace_future(&mut self, tick: u32, scenario: Scenario) {
        self.0.retain(|(from, _)| *from < tick);
        self.0.push((tick, scenario));
        self.1.retain(|(at, _)| *at <= tick);
    }

    fn digest_at(&self, end: u32) -> String {
        let mut simulation = Setup::new(&self.0[0].1).unwrap().start(1);
        for tick in 0..=end {
            simulation.run_to(tick);
            if let Some((_, scenario)) = self.0.iter().find(|(from, _)| *from == tick) {
                let plans = Setup::new(scenario).unwrap().plans;
                simulation.take_over(&scenario.settings, &plans, scenario.model.texts());
            }
            for (_, touch) in self.1.iter().filter(|(at, _)| *at == tick) {
                // A setting changed at the same tick may make it miss.
                drop(simulation.touch(*touch));
            }
        }
        simulation.digest().to_string()
    }
}

fn retype(live: &mut Live, record: &mut Record, tick: u32, text: &str) {
    let key = scenario::TextName::Plan(0).key(live.timeline().model());
    let (before, after) = (Setup::new(record.at(tick)).unwrap(), with(record.at(tick).clone(), &key, text));
    set(live, &key, text);
    assert_eq!(*first_plan(&live.latest()), *text);
    let has_future = live.timeline().replay().log().last_tick() > tick;
    match Setup::new(&after) {
        Ok(setup) if !setup.plans[0].runs_like(&before.plans[0]) || !has_future => {
            record.replace_future(tick, after)
        }
        _ => {}
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_mix_of_deeds_ends_on_the_digest_of_a_straight_run((world, deeds) in prop_oneof![
        deeds("foraging-scattered-flexible", &[("latch", "20"), ("latch", "100"), ("trigger", "150"), ("ties", "reshuffle"), ("groom.gain", "3"), ("commitment", "1")],
            &["move food N to N0 50", "move forager N to 600 N", "add water at 9 N", "add forager at N 0", "remove water N", "remove forager N", "interrupt forager N", "set forager N food to N"]),
        deeds("colony ants=20 spiders=20 reach=30", &[("g", "0"), ("g", "0.1"), ("sight", "50"), ("cooldown", "10")],
            &["move ant N to N00 600", "add spider at N 9", "remove ant N", "remove spider 2N", "set ant N mate_priority to 0.N"]),
    ]) {
        let (mut live, mut record) = (live(world), Record(vec![(0, scenario(world))], vec![]));
        // Where the user is, whether or not the run has got there.
        let mut tick = 0;
        for deed in deeds {
            match deed {
                Deed::Run(ticks) => {
                    advance(&mut live, ticks);
                    tick = live.timeline().tick();
                }
                Deed::Seek(to) | Deed::StartSeeking(to) => {
                    live.seek(to);
                    live.advance(0, &mut || matches!(deed, Deed::StartSeeking(_)));
                    let has_ended = live.timeline().simulation().ending().is_some();
                    tick = if has_ended { live.timeline().tick() } else { to };
                }
                Deed::Select(id) => live.select(id),
                Deed::Set(key, value) => {
                    set(&mut live, key, value);
                    let after = with(record.at(tick).clone(), key, value);
                    if after != *record.at(tick) {
                        record.replace_future(tick, after);
                    }
                }
                Deed::Touch(words, number) => {
                    let touch = touches::read(live.timeline().model(), &words.replace('N', &number.to_string())).unwrap();
                    if live.touch(touch).is_ok() {
                        // At tick 0 it is a restart, which keeps later edits.
                        record.replace_future(tick, record.at(if tick == 0 { u32::MAX } else { tick }).clone());
                        record.1.push((tick, touch));
                    }
                }
                Deed::TakeBack => {
                    let Some(&(at, last)) = record.1.last().filter(|(at, _)| *at > 0) else { continue };
                    live.take_back_touch();
                    // Those that it replaced go with it.
                    while record.1.pop_if(|(when, touch)| *when == at && last.replaces(touch)).is_some() {}
                    if !last.replaces(&last) {
                        record.1.pop();
                    }
                    tick = at;
                }
                Deed::Plan(text) => retype(&mut live, &mut record, tick, &text),
                Deed::Comment => {
                    let text = format!("; note\n{}", first_plan(record.at(tick)));
                    retype(&mut live, &mut record, tick, &text);
                }
                Deed::Look => {
                    let pair = Pair::from(live);
                    look_at_everything(&pair);
                    live = pair.live;
                }
            }
            prop_assert_eq!(live.timeline().present(), tick);
        }
        advance(&mut live, 0);
        prop_assert_eq!(record.digest_at(live.timeline().tick()), digest(&live));
        prop_assert_eq!(&live.latest().settings, &record.at(u32::MAX).settings);

        let moment = link::read(&live.moment().fragment()).whole().unwrap();
        let (mut reopened, faults) = Live::open(&moment);
        advance(&mut reopened, 0);
        prop_assert_eq!((digest(&reopened), reopened.latest(), faults), (digest(&live), live.latest(), vec![]));
        let mut batch = Batch::of_link(&moment, 1).unwrap();
        complete(&mut batch);
        prop_assert_eq!(batch.trials_of(0).next().unwrap().digest().to_string(), digest(&live));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn both_sides_of_a_touched_comparison_are_what_its_link_says(
        deeds in prop::collection::vec((0..9, 0..60u32, any::<bool>()), 1..25)
    ) {
        let mut pair = opened("#agents=2&commitment=0&compare.agents=4&compare.commitment=1");
        for (deed, number, flag) in deeds {
            let words = ["move forager N to 5 5", "remove forager N", "add forager at 9 N", "interrupt forager N", "remove food N"];
            match deed {
                5 => drop(pair.advance(number, &mut || false)),
                6 => pair.seek(number / 2),
                7 => pair.live.take_back_touch(),
                8 => drop(set(&mut pair.live, "latch", &number.to_string())),
                _ => {
                    let words = words[deed as usize].replace('N', &(1 + number % 5).to_string());
                    drop(pair.touch(touches::read(pair.live.timeline().model(), &words).unwrap(), flag));
                }
            }
            if flag {
                pair.advance(0, &mut || false);
            }
        }
        pair.advance(0, &mut || false);
        look_at_everything(&pair);
        let digests = |pair: &Pair| pair.sides().map(|side| digest(side.live)).collect::<Vec<_>>();
        prop_assert_eq!(digests(&pair), digests(&opened(&pair.moment().fragment())));
    }
}
