//! Changes that are not in the log: a slider that is still moving, and texts being typed or in error.

use posh::{Analysis, Plan};
use scenario::{Change, Scenario, TextName};
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Typed {
    pub text: Arc<str>,
    pub analysis: Analysis,
    /// Whether it has had errors ever since it was opened, so that the default runs in its place.
    pub never_ran: bool,
}

#[derive(Default)]
pub struct Pending {
    pub setting: Option<Change>,
    pub texts: BTreeMap<TextName, Typed>,
}

impl Pending {
    pub fn changes(&self) -> Vec<Change> {
        let texts = self.texts.iter().map(|(&name, typed)| Change::Text(name, typed.text.clone()));
        self.setting.iter().cloned().chain(texts).collect()
    }

    pub fn type_text(&mut self, name: TextName, text: Arc<str>, scenario: &Scenario) -> &mut Typed {
        let never_ran = self.texts.get(&name).is_some_and(|typed| typed.never_ran);
        let typed = Typed { analysis: scenario.analyse(&text), text, never_ran };
        self.texts.entry(name).insert_entry(typed).into_mut()
    }

    /// What a text may cost depends on the settings.
    pub fn check_again(&mut self, scenario: &Scenario) {
        for typed in self.texts.values_mut() {
            typed.analysis = scenario.analyse(&typed.text);
        }
    }

    /// Removes a text that has passed its checks.
    pub fn take_sound(&mut self) -> Option<(TextName, Arc<str>, Plan)> {
        let (name, typed) = self.texts.extract_if(.., |_, typed| typed.analysis.plan.is_some()).next()?;
        Some((name, typed.text, typed.analysis.plan?))
    }
}
