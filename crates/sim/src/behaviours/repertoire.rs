//! What one species can sense and do: its world's words, and then those of its behaviours.

use super::declared::own_key;
use crate::declare::{About, Look, MetricInfo};
use crate::view::Tone;
use posh::{ActionInfo, COMMON_SENSES, DO_NOTHING, Scale, SenseInfo, Vocabulary};
use script::outline::{Action, Members, Sense};
use script::{Analysis, CROWD_BUDGET, Surroundings, TURN_BUDGET};
use source::Word;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Repertoire {
    pub vocabulary: Vocabulary,
    /// One for each action of the vocabulary.
    pub looks: Vec<Look>,
    /// They need not pass their checks.
    pub behaviours: Arc<Analysis>,
    /// The key and default of each setting that their program takes.
    pub(crate) settings: Vec<(String, f64)>,
}

/// What behaviours can reach. The senses and the action that every world has follow the world's own.
pub(crate) fn surroundings(
    about: &About,
    species: usize,
    vocabulary: &Vocabulary,
    parameter_counts: &[usize],
    metrics: &[MetricInfo],
) -> Surroundings {
    let senses = vocabulary.senses.iter().chain(COMMON_SENSES.iter().map(|(info, _)| info));
    let numbers = about.settings.iter().filter(|setting| setting.choices.is_empty());
    Surroundings {
        species: about.species[species].key.clone(),
        senses: senses
            .map(|it| (Word::new(&it.name, "sense", &it.help), !matches!(it.reading, Scale::Number { .. })))
            .collect(),
        actions: vocabulary
            .actions
            .iter()
            .chain([&DO_NOTHING])
            .map(|it| Word::new(&it.name, "action", &it.help))
            .zip(parameter_counts.iter().copied().chain(std::iter::repeat(0)))
            .collect(),
        settings: numbers
            .map(|it| {
                Word::new(&it.key, "setting", &format!("The world's setting {}. {}", it.label, it.help))
            })
            .collect(),
        metrics: metrics
            .iter()
            .map(|it| Word::new(&it.key, "metric", &format!("{}. {}", it.label, it.help)))
            .collect(),
        has_births: about.has_births,
        taken: vec![],
    }
}

impl Repertoire {
    pub(crate) fn of_world(vocabulary: Vocabulary, looks: Vec<Look>) -> Self {
        Self { vocabulary, looks, ..Self::default() }.with(&"".into(), &Surroundings::default())
    }

    /// This, which must be a world's own, with behaviours.
    pub(crate) fn with(&self, text: &Arc<str>, world: &Surroundings) -> Self {
        let behaviours = script::analyse(text.clone(), world);
        let outline = &behaviours.outline;
        let (vocabulary, looks) = self.joined_by(&outline.members);
        let of_world = world.settings.iter().map(|setting| (setting.name.clone(), 0.0));
        let own = outline
            .settings
            .iter()
            .map(|it| (own_key(&world.species, &it.name).to_lowercase(), it.range.default));
        Self { vocabulary, looks, settings: of_world.chain(own).collect(), behaviours: behaviours.into() }
    }

    /// Its words and looks, and then those that a text declares.
    pub(crate) fn joined_by(&self, members: &Members) -> (Vocabulary, Vec<Look>) {
        let Self { mut vocabulary, mut looks, .. } = self.clone();
        vocabulary.senses.extend(members.senses.iter().map(sense_info));
        vocabulary
            .alternatives
            .retain(|pair| members.senses.iter().all(|own| pair.iter().all(|name| *name != own.name)));
        for Action { name, label, help, colour, is_helper, does, .. } in &members.actions {
            vocabulary.actions.push(ActionInfo { name: name.clone().into(), help: help.clone().into() });
            let borrowed = || Some(self.looks.get((*does)?)?.tone);
            let tone = colour.map(|colour| Tone::ALL[colour]).or_else(borrowed).unwrap_or_default();
            looks.push(Look { label: label.clone().into(), tone, is_helper: *is_helper });
        }
        (vocabulary, looks)
    }

    /// The most steps that the behaviours can take in one turn, short of their budget.
    pub fn most_steps(&self) -> usize {
        self.behaviours.program.as_ref().map_or(0.0, |it| it.most_steps.min(TURN_BUDGET.into())) as usize
    }

    /// The same, for one of a crowd.
    pub fn most_steps_among(&self, creatures: usize) -> usize {
        self.most_steps().min(CROWD_BUDGET / creatures)
    }

    /// Where the behaviours' own actions begin in the vocabulary.
    pub fn first_own_action(&self) -> usize {
        self.vocabulary.actions.len() - self.behaviours.outline.members.actions.len()
    }
}

fn sense_info(Sense { name, phrase, help, is_truth }: &Sense) -> SenseInfo {
    let reading = match (is_truth, phrase) {
        (true, Some(phrase)) => {
            Scale::Flag { yes: phrase.clone().into(), no: format!("it is not so that {phrase}").into() }
        }
        (true, None) => {
            Scale::Flag { yes: format!("{name} holds").into(), no: format!("{name} does not hold").into() }
        }
        (false, _) => Scale::Number {
            noun: phrase.as_ref().unwrap_or(name).clone().into(),
            min: f64::NEG_INFINITY,
            max: f64::INFINITY,
        },
    };
    SenseInfo { name: name.clone().into(), help: help.clone().into(), reading }
}
