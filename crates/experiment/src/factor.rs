//! The things that a sweep varies.

use crate::{NamedPlan, values};
use report::table::Cell;
use scenario::{Change, Key, Result, Scenario, find_setting};
use sim::Model;
use source::shorten;

pub struct Factor {
    /// The title of its column.
    pub key: String,
    /// As the user wrote it, which for a text may name its species.
    pub written: String,
    pub levels: Vec<Level>,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Numbers on a scale.
    Scale,
    Choice,
    /// Or behaviours.
    Plans,
}

pub struct Level {
    pub name: String,
    pub changes: Vec<Change>,
}

impl Level {
    /// Whose text it replaces: "ants", or "ants and spiders".
    pub fn species(&self, model: &Model) -> String {
        let species = self.changes.iter().filter_map(|change| match change {
            Change::Text(name, _) => Some(model.about.species[name.species()?].key.as_str()),
            _ => None,
        });
        species.collect::<Vec<_>>().join(" and ")
    }
}

impl Factor {
    /// The setting is that of the first scenario to declare it.
    pub fn parse(text: &str, scenarios: &[Scenario]) -> Result<Self> {
        let Some((key, values)) = text.split_once('=') else {
            return Err(format!(
                "`{}` needs a key and values, as in `latch=0,50,100` or `latch=0..100 step 10`.",
                shorten(text)
            ));
        };
        let key = key.trim().to_lowercase();
        let declarer = scenarios.iter().find(|it| it.settings.find(&key).is_some()).unwrap_or(&scenarios[0]);
        let setting = &find_setting(&declarer.model, &key)?;
        let numbers = values::read(&key, values, setting)?;
        let level = |number| Level {
            name: setting.show(number),
            changes: vec![Change::Setting(key.clone(), Some(number))],
        };
        let kind = if setting.choices.is_empty() { Kind::Scale } else { Kind::Choice };
        Ok(Self { levels: numbers.into_iter().map(level).collect(), kind, written: key.clone(), key })
    }

    pub fn of_plans(written: &str, plans: &[&NamedPlan], scenario: &Scenario) -> Result<Self> {
        let level = |NamedPlan { name, key, text, .. }: &NamedPlan| {
            let changes = Change::parse(&scenario.model, key, text)?;
            if changes.iter().any(|change| change.key().is_world()) {
                return Err("A sweep cannot compare worlds. Give the world a setting, and vary that.".into());
            }
            Ok(Level { name: name.clone(), changes })
        };
        let levels: Vec<Level> = plans.iter().copied().map(level).collect::<Result<_>>()?;
        let are_behaviours =
            levels.iter().flat_map(|level| &level.changes).all(|it| it.key().is_behaviours());
        let key = if are_behaviours { "behaviours" } else { "plan" }.into();
        Ok(Self { key, written: written.trim().to_lowercase(), levels, kind: Kind::Plans })
    }

    pub fn cell(&self, level: &Level) -> Cell {
        if self.kind == Kind::Scale { Cell::value(&level.name) } else { level.name.as_str().into() }
    }

    /// The parts of a scenario that any of its levels changes.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.levels.iter().flat_map(|level| &level.changes).map(Change::key)
    }
}
