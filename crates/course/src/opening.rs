//! What a user opens: a link with its lesson and experiment, or a file of any kind.

use crate::lesson::{Lesson, is_lesson};
use crate::library::built_in;
use experiment::Experiment;
use scenario::link::{self, Arrival};
use scenario::{Scenario, TextName};
use sim::WORLDS;
use sim::settings::shorten;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Link,
    Lesson,
    Plan,
    Scenario,
}

/// What an opened or pasted text is, whatever its file is called.
pub fn kind(text: &str) -> Kind {
    let text = text.trim_start_matches('\u{feff}').trim();
    let mut lines = text.split(['\r', '\n']).map(str::trim);
    let first_word = text.split_whitespace().next().unwrap_or("");
    if is_lesson(text) {
        Kind::Lesson
    } else if lines
        .find(|line| !line.is_empty() && !line.starts_with([';', '#']))
        .is_some_and(|line| line.starts_with('('))
    {
        Kind::Plan
    } else if link::is_link(first_word)
        && (first_word.contains(['&', '?', '%', '/']) || first_word.contains('#') && first_word == text)
    {
        Kind::Link
    } else {
        Kind::Scenario
    }
}

/// Where a plan's file belongs: the scenario to put it in, and the text that it replaces.
///
/// It goes to the last species in its name, as in `colony-spiders.lap`, or else to the text on show. It leaves
/// the present world only for one whose senses and actions it fits better.
pub fn place_plan(
    file_name: &str,
    text: &str,
    present: &Scenario,
    on_show: TextName,
) -> (Scenario, TextName) {
    let name = file_name.to_lowercase();
    let named_in = |scenario: &Scenario| {
        let species = &scenario.model.about.species;
        let mut words = name.split(|c: char| !c.is_alphabetic()).rev();
        words.find_map(|word| species.iter().position(|it| it.key == word || it.one.to_lowercase() == word))
    };
    let errors = |scenario: &Scenario| {
        posh::analyse(text, Some(&scenario.model.vocabulary))
            .diagnostics
            .iter()
            .filter(|it| it.is_error())
            .count()
    };
    let others = WORLDS.iter().filter(|&model| *model != present.model).map(Scenario::new);
    let home = [present.clone()].into_iter().chain(others).min_by_key(errors).unwrap_or_default();
    let unnamed = if home.model == present.model { on_show } else { TextName::Plan(0) };
    let text_name = named_in(&home).map_or(unnamed, TextName::Plan);
    (home, text_name)
}
