//! The things that a sweep varies, and the conditions that come of crossing them.

use crate::{NamedPlan, values};
use report::table::{Cell, Table};
use scenario::{Change, Result, Scenario, find_setting};
use sim::Model;
use source::shorten;

pub struct Factor {
    pub key: String,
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

/// Factors, crossed. The conditions run through the first slowest.
pub struct Grid {
    pub factors: Vec<Factor>,
}

impl Grid {
    /// Fails where one version of the behaviours does not allow a value that another does.
    pub fn conditions(&self, base: &Scenario) -> Result<Vec<Scenario>> {
        // A slider that has been moved holds in every version that declares it, whatever its default there.
        let mut moved = base.changes();
        moved.retain(|change| change.key().owner(&base.model).is_some());
        moved.retain(|change| self.factors.iter().all(|it| it.levels[0].changes[0].key() != change.key()));
        let condition = |index: usize| {
            let varied = self.levels_of(index).flat_map(|(_, level)| &level.changes);
            let mut changes: Vec<&Change> = moved.iter().chain(varied).collect();
            changes.sort_by_key(|change| !change.key().is_behaviours());
            let scenario = base.with(changes.iter().copied());
            for (key, value) in
                changes.iter().filter(|it| !it.key().is_text()).map(|it| it.written(&scenario.model))
            {
                scenario.settings.find(&key).map(|setting| setting.parse(&key, &value)).transpose()?;
            }
            Ok(scenario)
        };
        (0..self.size()).map(condition).collect()
    }

    pub fn size(&self) -> usize {
        self.factors.iter().map(|factor| factor.levels.len()).product()
    }

    /// How many conditions share each level of the first factor.
    pub fn stride(&self) -> usize {
        self.factors.get(1).map_or(1, |second| second.levels.len())
    }

    /// A condition's level of each factor.
    pub fn levels_of(&self, condition: usize) -> impl Iterator<Item = (&Factor, &Level)> {
        let indices = [condition / self.stride(), condition % self.stride()];
        self.factors.iter().zip(indices).map(|(factor, index)| (factor, &factor.levels[index]))
    }

    /// Which of the factors is a set of plans.
    pub fn plans(&self) -> Option<usize> {
        self.factors.iter().position(|factor| factor.kind == Kind::Plans)
    }

    /// A row for each condition.
    pub fn labels(&self) -> Table {
        let mut table = Table::new(self.factors.iter().map(|factor| factor.key.as_str()));
        for condition in 0..self.size() {
            table.push(self.levels_of(condition).map(|(factor, level)| match factor.kind {
                Kind::Scale => Cell::value(&level.name),
                _ => level.name.as_str().into(),
            }));
        }
        table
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
        Ok(Self { levels: numbers.into_iter().map(level).collect(), kind, key })
    }

    pub fn of_plans(plans: &[NamedPlan], scenario: &Scenario) -> Result<Self> {
        let level = |NamedPlan { name, key, text, .. }: &NamedPlan| {
            let changes = Change::parse(&scenario.model, key, text)?;
            if changes.iter().any(|change| change.key().is_world()) {
                return Err("A sweep cannot compare worlds. Give the world a setting, and vary that.".into());
            }
            Ok(Level { name: name.clone(), changes })
        };
        let levels: Vec<Level> = plans.iter().map(level).collect::<Result<_>>()?;
        let are_behaviours =
            levels.iter().flat_map(|level| &level.changes).all(|it| it.key().is_behaviours());
        Ok(Self { key: if are_behaviours { "behaviours" } else { "plan" }.into(), levels, kind: Kind::Plans })
    }
}
