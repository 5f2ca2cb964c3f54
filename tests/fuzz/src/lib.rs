//! Each target takes any bytes, and panics if a reader does or if a promise is broken.

use course::opening;
use course::{League, Lesson, Marking};
use experiment::Experiment;
use live::{Live, Pair, view};
use scenario::link::{self, Link};
use scenario::{Change, Scenario, TextName, file};
use serde_json::json;
use std::sync::LazyLock;

pub fn run(target: &str, bytes: &[u8]) {
    let text = &String::from_utf8_lossy(bytes);
    match target {
        "plan" => plan(text),
        "behaviours" => behaviours(text),
        "world" => world(text),
        "link" => link(text),
        "touches" => touches(text),
        "scenario" => scenario(text),
        "lesson" => lesson(text),
        "class" => class(bytes),
        _ => panic!("the targets are plan, behaviours, world, link, touches, scenario, lesson and class"),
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
            view::exported(&pair, view::ETHOGRAM),
        ));
        let timeline = pair.live.timeline();
        (0..timeline.model().about.species.len()).for_each(|species| drop(view::lines(&pair, species)));
        view::Scene::new(&pair.live, 1.0).rows(&mut vec![]);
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
        let members = &analysis.outline.members;
        let senses = members.senses.iter().map(|it| it.name.as_str());
        scenario.set("plan", &plan_using(senses, members.actions.iter().map(|it| it.name.as_str()))).unwrap();
        for (key, value) in [("ties", "reshuffle"), ("ants", "3"), ("spiders", "3")] {
            drop(scenario.set(key, value));
        }
        exercise(&scenario.into());
    }
}

/// Each species has a plan that uses all that it is offered.
fn world(text: &str) {
    let mut scenario = Scenario::of_world(text);
    let rules = scenario.model.rules.clone().unwrap();
    assert!(rules.diagnostics.iter().all(|problem| rules.text.get(problem.span.bytes()).is_some()));
    let (caret, nothing) = (text.len() as u32 / 2, Default::default());
    drop((script::assist::help(&rules, caret, &nothing), script::assist::complete(&rules, caret, &nothing)));
    if rules.program.is_none() {
        return;
    }
    let tidy = script::format(&rules.text, script::Dialect::World).unwrap();
    assert!(script::analyse_world(tidy.into(), &[]).runs_like(&rules));
    for (species, repertoire) in scenario.model.repertoires.clone().iter().enumerate() {
        let senses = repertoire.vocabulary.senses.iter().map(|it| it.name.as_ref());
        let plan = plan_using(senses, repertoire.vocabulary.actions.iter().map(|it| it.name.as_ref()));
        scenario.apply(&Change::Text(TextName::Plan(species), plan.into()));
    }
    scenario.set("ties", "reshuffle").unwrap();
    exercise(&scenario.into());
}

fn plan_using<'a>(senses: impl Iterator<Item = &'a str>, actions: impl Iterator<Item = &'a str>) -> String {
    let tests = senses.map(|name| format!("(x (trigger (({name}))) a_do_nothing)"));
    let drives: String = tests.chain(actions.map(|name| format!("(x {name})"))).collect();
    format!("((SDC life (drives ({drives} (x a_do_nothing)))))")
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

/// Each line is a touch. A blank line passes a tick, and those before the first are the arrangement.
fn touches(text: &str) {
    let mut ticks = text.split("\n\n");
    let arrangement: String =
        form_urlencoded::byte_serialize(ticks.next().unwrap_or("").as_bytes()).collect();
    let later = (1..).zip(ticks).flat_map(|(tick, lines)| lines.lines().map(move |line| (tick, line)));
    let edits: Vec<_> =
        later.map(|(tick, line)| json!({ "tick": tick, "key": "touch", "value": line })).collect();
    let edits = link::pack(&json!(edits).to_string());
    for world in ["foraging-scattered", "colony&ants=4&spiders=4", "meadow"] {
        let link = link::read(&format!("#world={world}&arrangement={arrangement}&edits={edits}")).link;
        assert_eq!(link::read(&link.fragment()).whole().unwrap(), link);
        exercise(&link);
        // Rewinding across the touches comes to the same state as running through them.
        let (mut live, _) = Live::open(&link);
        let digests = [8, 1, 8].map(|tick| {
            live.seek(tick);
            live.advance(0, &mut || false);
            live.timeline().simulation().digest().to_string()
        });
        assert_eq!(digests[0], digests[2]);
    }
}

fn lesson(text: &str) {
    if let Ok(lesson) = Lesson::read(text) {
        lesson.view();
        exercise(&lesson.scenario.into());
    }
}

/// A file in any container, for marking and for a league. The first answer that passes is run.
fn class(bytes: &[u8]) {
    static LESSONS: LazyLock<[Lesson; 2]> =
        LazyLock::new(|| ["tune-the-latch", "arena-league"].map(|name| Lesson::read(name).unwrap()));
    let Ok(text) = files::class_list(bytes) else { return };
    if let Ok(marking) = Marking::new(&LESSONS[0], &text, 1, "") {
        drop((marking.report(), marking.table().to_csv(), marking.gradebook(None)));
        if let Some(answer) = marking.judging.batch.conditions.first() {
            exercise(&answer.clone().into());
        }
    }
    if let Ok(league) = League::new(&LESSONS[1], &text, 1, false) {
        drop((league.report(true), league.table(false).to_csv()));
    }
}
