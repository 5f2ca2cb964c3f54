//! Each target takes any text, and panics if a reader does or if a promise is broken.

use course::opening;
use course::{Lesson, Marking, TEMPLATE};
use experiment::Experiment;
use live::{Pair, view};
use scenario::link::{self, Link};
use scenario::{Scenario, file};

pub fn target(name: &str) -> fn(&str) {
    match name {
        "plan" => plan,
        "behaviours" => behaviours,
        "link" => link,
        "scenario" => scenario,
        "lesson" => lesson,
        _ => panic!("the targets are plan, behaviours, link, scenario and lesson"),
    }
}

/// Runs a few ticks with everything watching, where that is quick.
fn exercise(link: &Link) {
    if link.scenario.capacity().is_ok_and(|creatures| creatures <= 2000) {
        let (mut pair, _) = Pair::open(&Link { at: Some(6), select: Some(1), ..link.clone() });
        pair.advance(0, &mut || false);
        drop((
            view::inspection(pair.inspected()),
            view::describe(&pair),
            view::lines(&pair, 0),
            view::exported(&pair, view::ETHOGRAM),
        ));
        let timeline = pair.live.timeline();
        for plot in timeline.model().plots.iter().take(12) {
            report::svg(&view::exported(&pair, &plot.key).unwrap());
        }
        let mut metrics =
            timeline.model().metrics.iter().filter_map(|it| timeline.simulation().metric(&it.source));
        assert!(metrics.all(f64::is_finite));
    }
}

fn plan(text: &str) {
    let vocabulary = &sim::worlds().next().unwrap().repertoires[0].vocabulary;
    let analysis = posh::analyse(text, Some(vocabulary));
    for problem in &analysis.diagnostics {
        assert!(text.get(problem.span.bytes()).is_some());
        assert!(problem.fix.as_ref().is_none_or(|fix| text.get(fix.span.bytes()).is_some()));
    }
    let caret = text.len() as u32 / 2;
    drop((posh::assist::help(text, caret, vocabulary), posh::assist::complete(text, caret, vocabulary)));
    posh::assist::indent(text, caret);
    if let Some(plan) = analysis.plan {
        assert!(posh::analyse(&posh::format(text).unwrap(), Some(vocabulary)).plan.unwrap().runs_like(&plan));
        let mut scenario = Scenario::default();
        scenario.set("plan", text).unwrap();
        exercise(&scenario.into());
    }
}

/// In each world, under a plan that uses all that the text declares.
fn behaviours(text: &str) {
    for model in sim::worlds().take(2) {
        let mut scenario = Scenario::new(model);
        scenario.set("behaviours", text).unwrap();
        let (analysis, world) = (scenario.model.repertoires[0].behaviours.clone(), model.surroundings(0));
        let text = &*analysis.text;
        for problem in &analysis.diagnostics {
            assert!(text.get(problem.span.bytes()).is_some());
            assert!(problem.fix.as_ref().is_none_or(|fix| text.get(fix.span.bytes()).is_some()));
        }
        let caret = text.len() as u32 / 2;
        drop((
            script::assist::help(&analysis, caret, world),
            script::assist::complete(&analysis, caret, world),
        ));
        drop((script::assist::indent(text, caret), script::assist::highlight(text), analysis.fingerprint()));
        if analysis.program.is_none() {
            continue;
        }
        assert!(
            script::analyse(script::format(text, script::Dialect::Behaviours).unwrap().into(), world)
                .runs_like(&analysis)
        );
        let tests = analysis
            .outline
            .members
            .senses
            .iter()
            .map(|it| format!("(x (trigger (({}))) a_do_nothing)", it.name));
        let drives =
            tests.chain(analysis.outline.members.actions.iter().map(|it| format!("(x {})", it.name)));
        scenario
            .set("plan", &format!("((SDC life (drives ({} (x a_do_nothing)))))", drives.collect::<String>()))
            .unwrap();
        for (key, value) in [("ties", "reshuffle"), ("ants", "3"), ("spiders", "3")] {
            drop(scenario.set(key, value));
        }
        exercise(&scenario.into());
    }
}

fn link(text: &str) {
    link::is_link(text);
    let link = opening::read_link(text).link;
    assert_eq!(link::read(&link.fragment()).whole().unwrap().scenario, link.scenario);
    exercise(&link);
    link.experiment.map(|json| Experiment::read(&json).unwrap().prepare(&link.scenario));
}

fn scenario(text: &str) {
    drop(opening::recognise(text));
    if let Ok(scenario) = file::read(text) {
        assert_eq!(file::read(&file::write(&scenario)).unwrap(), scenario);
        exercise(&scenario.into());
    }
}

/// The same text is also tried as a class list.
fn lesson(text: &str) {
    static MARKER: std::sync::LazyLock<Lesson> = std::sync::LazyLock::new(|| Lesson::read(TEMPLATE).unwrap());
    drop(Lesson::read(text).map(|lesson| lesson.view()));
    drop(
        Marking::new(&MARKER, text, 1, "").map(|marking| (marking.table().to_csv(), marking.gradebook(None))),
    );
}
