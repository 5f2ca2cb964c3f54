//! What a user opens: a link with its lesson and experiment, or a file of any kind.

use crate::lesson::{Lesson, is_lesson};
use experiment::Experiment;
use html_escape::decode_html_entities;
use scenario::library::built_in;
use scenario::link::{self, Arrival};
use scenario::{Change, Result, Scenario, TextName, plain_text};
use script::Dialect;
use source::shorten;

/// A link that names a lesson and no world is read as changes to the lesson's scenario.
pub fn read_link(text: &str) -> Arrival {
    let mut arrival = link::read(text);
    if let Some(source) = arrival.link.lesson.take() {
        match Lesson::read(&source) {
            Ok(lesson) => arrival = link::read_onto(lesson.scenario, text),
            Err(_) if built_in(&source).is_none() && !source.contains(['\n', '\r']) => {
                arrival.faults.push(format!("There is no lesson called `{}`.", shorten(&source)));
            }
            Err(fault) => arrival.faults.push(format!("The link's lesson cannot be opened. {fault}")),
        }
    }
    if let Some(Err(fault)) = arrival.link.experiment.as_deref().map(Experiment::read) {
        arrival.link.experiment = None;
        arrival.faults.push(fault);
    }
    arrival
}

/// A text that a user has opened or pasted.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "link", rename_all = "lowercase")]
pub enum Opened {
    /// By itself, or from a saved page or a caption.
    Link(String),
    Lesson,
    Plan,
    Behaviours,
    World,
    Scenario,
}

/// Refuses the formats of other POSH tools by name, in place of a hundred syntax errors.
pub fn refuse_foreign_plan(text: &str) -> Result<()> {
    let start = text.trim_start_matches('\u{feff}').trim_start();
    let kind = if start.starts_with('<') {
        if start.to_lowercase().contains("<html") {
            "a web page"
        } else {
            "XML, as ABOD3 and POSH-sharp save their plans"
        }
    } else if start.lines().any(|line| line.starts_with("PLAN R ") || line.starts_with("PLAN A ")) {
        "a plan for the Instinct planner"
    } else {
        return Ok(());
    };
    Err(format!(
        "It is {kind}. Animat Lab reads plans in POSH's own notation, with parentheses, as in .lap files."
    ))
}

/// What a text is, whatever its file is called.
pub fn recognise(text: &str) -> Result<Opened> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Err("It is empty.".into());
    }
    if let Some((_, rest)) =
        text.split_once(r#"<meta name="animat-link" content=""#).filter(|_| text.starts_with('<'))
    {
        return match rest.split('"').next().unwrap_or("") {
            "" => Err("It is a plain copy of Animat Lab, with no scenario saved in it.".into()),
            link => Ok(Opened::Link(decode_html_entities(link).into())),
        };
    }
    let mut lines = text.split(['\r', '\n']).map(str::trim);
    let first_line = lines.find(|line| !line.is_empty() && !line.starts_with([';', '#'])).unwrap_or("");
    let first_word = text.split_whitespace().next().unwrap_or("");
    if is_lesson(text) {
        return Ok(Opened::Lesson);
    }
    match script::dialect_of(text) {
        Some(Dialect::Behaviours) => return Ok(Opened::Behaviours),
        Some(Dialect::World) => return Ok(Opened::World),
        None => {}
    }
    // A mail program may have broken it into lines.
    let is_whole_link =
        first_word.contains(['&', '?', '%', '/']) || first_word.contains('#') && first_word == text;
    if link::is_link(first_word) && is_whole_link && !first_word.starts_with(['<', '(', ';']) {
        return Ok(Opened::Link(text.into()));
    }
    if first_line.starts_with('(') && !link::is_link(first_word) {
        return Ok(Opened::Plan);
    }
    let is_setting = first_line.starts_with('[') && first_line.ends_with(']')
        || first_line.split_once('=').is_some_and(|(key, _)| !key.trim().contains([' ', '#', '?']));
    let mut links = if is_setting { vec![] } else { link::find(&decode_html_entities(text)).links };
    match links.len() {
        0 => refuse_foreign_plan(text).map(|()| Opened::Scenario),
        1 => Ok(Opened::Link(links.remove(0))),
        count => {
            Err(format!("It holds {count} links. Open one at a time, or mark a whole class under Lessons."))
        }
    }
}

/// A file that is named as a plan, behaviours or a world is one of those, however broken.
pub fn recognise_file(file_name: &str, text: &str) -> Result<Opened> {
    if named_as(file_name).is_none() || text.trim().is_empty() {
        return recognise(text);
    }
    refuse_foreign_plan(text)?;
    Ok(if holds_world(file_name, text) {
        Opened::World
    } else if holds_behaviours(file_name, text) {
        Opened::Behaviours
    } else {
        Opened::Plan
    })
}

/// What a file is, if its name says.
fn named_as(file_name: &str) -> Option<Opened> {
    let name = file_name.to_lowercase();
    // Notepad adds its own ending.
    match name.trim_end_matches(".txt").rsplit_once('.')?.1 {
        "lap" => Some(Opened::Plan),
        "behaviours" | "behaviors" => Some(Opened::Behaviours),
        "world" => Some(Opened::World),
        _ => None,
    }
}

/// Whether a file holds a world, as against a plan or behaviours.
pub fn holds_world(file_name: &str, text: &str) -> bool {
    let is_in_worlds_words = script::dialect_of(text) == Some(Dialect::World);
    match named_as(file_name) {
        Some(Opened::World) => true,
        // A stray `metric` is a slip in behaviours, and does not make them a world.
        Some(Opened::Behaviours) if is_in_worlds_words => {
            let world = script::analyse_world(text.into(), &sim::LINK_KEYS).outline.world;
            !world.kinds.is_empty() || !world.shadings.is_empty()
        }
        _ => is_in_worlds_words,
    }
}

/// Whether a file holds behaviours, as against a plan.
pub fn holds_behaviours(file_name: &str, text: &str) -> bool {
    script::dialect_of(text) == Some(Dialect::Behaviours)
        || named_as(file_name) == Some(Opened::Behaviours) && recognise(text) != Ok(Opened::Plan)
}

/// Where a file with a plan or behaviours belongs: the scenario to put it in, and the text that it replaces.
///
/// It goes to the last species in its name, as in `colony-spiders.lap`, or else to the one on show. It leaves
/// the present world only for one whose senses and actions it fits better.
pub fn place_text(file_name: &str, text: &str, present: &Scenario, on_show: usize) -> (Scenario, TextName) {
    let text_name = if holds_behaviours(file_name, text) { TextName::Behaviours } else { TextName::Plan };
    let name = file_name.to_lowercase();
    let named_in = |scenario: &Scenario| {
        let species = &scenario.model.about.species;
        let mut words = name.split(|c: char| !c.is_alphabetic()).rev();
        words.find_map(|word| {
            species.iter().position(|it| it.key == word || it.kind.one.to_lowercase() == word)
        })
    };
    let home_in = |scenario: Scenario| {
        let unnamed = if scenario.model == present.model { on_show } else { 0 };
        let name = text_name(named_in(&scenario).unwrap_or(unnamed));
        (scenario, name)
    };
    let errors = |(scenario, name): &(Scenario, TextName)| {
        let diagnostics = scenario.with([&Change::Text(*name, plain_text(text).into())]).diagnostics(*name);
        diagnostics.iter().filter(|it| it.is_error()).count()
    };
    // The student's own world may simply not be finished yet.
    let is_own = present.sound_rules().is_some_and(|rules| !Scenario::new(&present.model).has(&rules));
    let stays = is_own && !present.model.about.species.is_empty();
    let others = sim::worlds().filter(|&model| *model != present.model && !stays).map(Scenario::new);
    let homes = [present.clone()].into_iter().chain(others).filter(|it| !it.model.about.species.is_empty());
    homes.map(home_in).min_by_key(errors).expect("some world has a species")
}
