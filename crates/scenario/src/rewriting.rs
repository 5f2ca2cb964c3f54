//! What a new text for the world does to the rest of a scenario.

use crate::change::RUNNING_RULES;
use crate::{Change, Scenario, TextName, touches};
use sim::Model;
use std::sync::Arc;

impl Scenario {
    /// A species keeps its plan and behaviours through a change of its name, and a new team starts with its kind's.
    /// Settings and touches stay where they still fit.
    pub(crate) fn rewrite(&mut self, text: &Arc<str>) {
        let old = self.clone();
        self.model = old.model.with_rules(text);
        self.texts = TextName::all(&self.model).map(|name| (name, name.default_text(&self.model))).collect();
        self.texts.insert(TextName::World, text.clone());
        for (species, source) in forebears(&old.model, &self.model).into_iter().enumerate() {
            let Some(source) = source else { continue };
            let [behaviours, plan] = TextName::of_species(source).map(|name| old.texts[&name].clone());
            self.model = self.model.with_behaviours(species, &behaviours);
            self.texts.extend(TextName::of_species(species).into_iter().zip([behaviours, plan]));
        }
        self.settings.redeclare(self.model.settings.clone());
        if !self.model.has_shape_of(&old.model) {
            let again = |touch| touches::read(&self.model, &touches::write(&old.model, touch)).ok();
            self.arrangement = old.arrangement.iter().filter_map(again).collect();
        }
    }

    /// The change to the last text of its world that passed its checks, if it has a text.
    pub fn sound_rules(&self) -> Option<Change> {
        self.model.sound_rules().map(|rules| Change::Text(TextName::World, rules.text.clone()))
    }

    /// The key and value of one of its changes, in a link or a file.
    pub fn written(&self, change: &Change) -> (String, String) {
        let (key, value) = change.written(&self.model);
        let is_superseded = matches!(change, Change::Text(TextName::World, _)) && !self.has(change);
        (if is_superseded { RUNNING_RULES.into() } else { key }, value)
    }
}

/// For each new species, the old one that it takes after.
fn forebears(old: &Model, new: &Model) -> Vec<Option<usize>> {
    let [olds, news] = [old, new].map(names_and_kinds);
    let related = |(name, kind): &(&str, &str)| {
        let renamed_team =
            news.iter().filter(|it| it.1 == *kind && !olds.contains(it)).position(|it| it.0 == *name);
        let mut lost_teams =
            (0..olds.len()).filter(|&index| olds[index].1 == *kind && !news.contains(&olds[index]));
        olds.iter().position(|it| it.0 == *name).or_else(|| lost_teams.nth(renamed_team?))
    };
    let mut sources: Vec<Option<usize>> = news.iter().map(related).collect();
    let mut gone =
        (0..olds.len()).filter(|&index| !sources.contains(&Some(index))).collect::<Vec<_>>().into_iter();
    for (source, (_, kind)) in sources.iter_mut().zip(&news).filter(|(source, _)| source.is_none()) {
        *source = olds.iter().position(|it| it.1 == *kind).or_else(|| gone.next());
    }
    sources
}

fn names_and_kinds(model: &Model) -> Vec<(&str, &str)> {
    let Some(program) = model.sound_rules().and_then(|rules| rules.program.as_ref()) else { return vec![] };
    let breeds = &program.physics.breeds[..model.about.species.len()];
    breeds
        .iter()
        .map(|breed| (breed.name.as_str(), program.physics.kinds[breed.kind].name.as_str()))
        .collect()
}
