//! What a step asks the student to do: `done:latch=0&tick>=500`.

use crate::pointer::text_and_words;
use experiment::Bound;
use scenario::{Replay, Result, Scenario, TextName, touches};
use sim::Simulation;
use source::shorten;

const TOUCHES: [&str; 6] = ["add", "move", "remove", "interrupt", "set", "paint"];

/// The run on show.
pub struct Moment<'a> {
    pub replay: &'a Replay,
    pub simulation: &'a dyn Simulation,
    pub has_selection: bool,
    pub is_comparing: bool,
}

enum Clause {
    Selected,
    Comparing,
    Touched(&'static str),
    /// Of `tick`, a setting or a metric.
    Bound(Bound),
    Holds {
        name: TextName,
        words: String,
        is_wanted: bool,
    },
}

/// All its clauses must hold at once.
pub struct Deed(Vec<Clause>);

impl Deed {
    pub fn parse(written: &str, scenario: &Scenario) -> Result<Self> {
        written.split('&').map(|clause| Clause::parse(clause, scenario)).collect::<Result<_>>().map(Self)
    }

    pub fn is_done(&self, moment: &Moment) -> bool {
        self.0.iter().all(|clause| clause.holds(moment))
    }
}

impl Clause {
    fn parse(written: &str, scenario: &Scenario) -> Result<Self> {
        if written.contains('~') {
            let (name, words) = text_and_words(&written.replacen("!~", "~", 1), scenario)?;
            return Ok(Self::Holds { name, words, is_wanted: !written.contains("!~") });
        }
        // The student's own texts may declare more.
        let may_exist = |key: &str| {
            let model = &scenario.model;
            key == "tick"
                || scenario.settings.find(key).is_some()
                || model.metric(key).is_some()
                || sim::owner_of(key).is_some()
                || model.rules.is_some()
        };
        match (written, Bound::parse(written)?) {
            ("selected", _) => Ok(Self::Selected),
            ("compare", _) => Ok(Self::Comparing),
            _ if let Some(verb) = TOUCHES.into_iter().find(|verb| *verb == written) => {
                Ok(Self::Touched(verb))
            }
            (_, Some(bound)) if may_exist(&bound.key) => Ok(Self::Bound(bound)),
            (_, Some(bound)) => Err(format!("There is no setting or metric `{}`.", shorten(&bound.key))),
            (_, None) => Err(format!(
                "`{}` is nothing that a student can do. Write `latch=0`, `plan~WORDS`, `selected`, `compare`, or one of: {}.",
                shorten(written),
                TOUCHES.join(", ")
            )),
        }
    }

    fn holds(&self, &Moment { replay, simulation, has_selection, is_comparing }: &Moment) -> bool {
        // Only a text that has passed its checks is in the replay.
        let (tick, running) = (simulation.tick(), &replay.at(simulation.tick()).setup.scenario);
        match self {
            Self::Selected => has_selection,
            Self::Comparing => is_comparing,
            Self::Touched(verb) => {
                let later = replay.log().touches(0).filter(|(at, _)| *at <= tick).map(|(_, touch)| touch);
                running
                    .arrangement
                    .iter()
                    .copied()
                    .chain(later)
                    .any(|it| touches::write(&running.model, &it).starts_with(verb))
            }
            Self::Bound(bound) => bound.is_met(match running.model.metric(&bound.key) {
                _ if bound.key == "tick" => Some(tick.into()),
                Some(metric) => simulation.metric(&metric.source),
                None => running.settings.value(&bound.key),
            }),
            Self::Holds { name, words, is_wanted } => {
                let strip = if name.is_plan() { posh::without_comments } else { script::without_comments };
                let code: String =
                    strip(running.texts.get(name).map_or("", |text| text)).split_whitespace().collect();
                code.contains(&words.replace(' ', "")) == *is_wanted
            }
        }
    }
}
