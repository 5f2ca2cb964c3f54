//! Factors, crossed into conditions.

use crate::Experiment;
use crate::factor::{Factor, Kind, Level};
use report::number::for_people;
use report::table::Table;
use scenario::{Change, Result, Scenario, Setup};
use source::shorten;
use std::collections::BTreeMap;

const MOST_CONDITIONS: usize = 10_000;
const MOST_FACTORS: usize = 20;

/// The conditions run through the first factor slowest.
pub struct Grid {
    pub factors: Vec<Factor>,
}

impl Grid {
    pub fn new(experiment: &Experiment, base: &Scenario) -> Result<Self> {
        let count = experiment.vary.len();
        if count > MOST_FACTORS {
            return Err(format!("{count} factors are over the limit of {MOST_FACTORS}."));
        }
        let of_texts = |(index, written): (usize, &String)| {
            let plans: Vec<_> =
                experiment.plans.iter().filter(|it| experiment.factor_of(it) == Some(index)).collect();
            (!plans.is_empty()).then(|| Factor::of_plans(written, &plans, base)).transpose()
        };
        let texts = experiment.vary.iter().enumerate().map(of_texts).collect::<Result<Vec<_>>>()?;
        // A setting may be declared by only some of the behaviours that are compared.
        let mut declarers: Vec<Scenario> =
            texts.iter().flatten().flat_map(|it| &it.levels).map(|level| base.with(&level.changes)).collect();
        if declarers.is_empty() {
            declarers.push(base.clone());
        }
        let factor = |(texts, written): (Option<Factor>, &String)| {
            texts.map_or_else(|| Factor::parse(written, &declarers), Ok)
        };
        let mut grid =
            Self { factors: texts.into_iter().zip(&experiment.vary).map(factor).collect::<Result<_>>()? };
        let sizes = || grid.factors.iter().map(|factor| factor.levels.len());
        let count: f64 = sizes().map(|size| size as f64).product();
        if count > MOST_CONDITIONS as f64 {
            let [count, most] = [count, MOST_CONDITIONS as f64].map(for_people);
            let sizes = sizes().map(|size| size.to_string()).collect::<Vec<_>>().join(" × ");
            return Err(format!(
                "{sizes} = {count} conditions are over the limit of {most}. Use fewer values, or a search."
            ));
        }
        grid.tell_factors_apart()?;
        Ok(grid)
    }

    /// Two sets of plans are titled by their species.
    fn tell_factors_apart(&mut self) -> Result<()> {
        for (index, factor) in self.factors.iter().enumerate() {
            if self.factors[..index]
                .iter()
                .any(|other| other.keys().any(|key| factor.keys().any(|own| own == key)))
            {
                return Err(format!("`{}` is varied twice. Put all its values in one list.", factor.written));
            }
        }
        let keys: Vec<String> = self.factors.iter().map(|factor| factor.key.clone()).collect();
        for factor in &mut self.factors {
            if keys.iter().filter(|key| **key == factor.key).count() > 1 {
                factor.key.clone_from(&factor.written);
            }
        }
        Ok(())
    }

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

    /// Each way in which the texts meet must pass its checks.
    pub fn check(&self, conditions: &[Scenario]) -> Result<()> {
        let texts = self.texts();
        for group in self.groups(&texts, &self.all()) {
            let names: Vec<&str> =
                texts.iter().map(|&factor| self.level(group[0], factor).name.as_str()).collect();
            let blame =
                |fault| if names.is_empty() { fault } else { format!("{}: {fault}", names.join(" with ")) };
            Setup::new(&conditions[group[0]]).map_err(blame)?;
        }
        Ok(())
    }

    pub fn size(&self) -> usize {
        self.count(0..self.factors.len())
    }

    /// Of the ways to combine these factors' levels.
    pub fn count(&self, factors: impl IntoIterator<Item = usize>) -> usize {
        factors.into_iter().map(|factor| self.factors[factor].levels.len()).product()
    }

    /// Every condition.
    pub fn all(&self) -> Vec<usize> {
        (0..self.size()).collect()
    }

    /// How far apart two conditions are that differ by one level of this factor.
    pub fn stride(&self, factor: usize) -> usize {
        self.count(factor + 1..self.factors.len())
    }

    pub fn index(&self, condition: usize, factor: usize) -> usize {
        condition / self.stride(factor) % self.factors[factor].levels.len()
    }

    pub fn level(&self, condition: usize, factor: usize) -> &Level {
        &self.factors[factor].levels[self.index(condition, factor)]
    }

    /// A condition's level of each factor.
    pub fn levels_of(&self, condition: usize) -> impl Iterator<Item = (&Factor, &Level)> {
        self.factors.iter().enumerate().map(move |(index, factor)| (factor, self.level(condition, index)))
    }

    /// Parts `conditions` by their levels of `factors`, in order.
    pub fn groups(&self, factors: &[usize], conditions: &[usize]) -> Vec<Vec<usize>> {
        let mut groups = BTreeMap::<Vec<usize>, Vec<usize>>::new();
        for &condition in conditions {
            let levels = factors.iter().map(|&factor| self.index(condition, factor)).collect();
            groups.entry(levels).or_default().push(condition);
        }
        groups.into_values().collect()
    }

    /// "latch=50, commitment=0". The only set of texts goes by its own name.
    pub fn name(&self, factors: &[usize], condition: usize) -> String {
        let name = |&index: &usize| match (&self.factors[index], &self.level(condition, index).name) {
            (Factor { kind: Kind::Plans, .. }, name) if factors.len() == 1 && self.texts().len() == 1 => {
                name.clone()
            }
            (Factor { key, .. }, name) => format!("{key}={name}"),
        };
        factors.iter().map(name).collect::<Vec<_>>().join(", ")
    }

    /// "latch, gain and decay".
    pub fn keys(&self, factors: &[usize]) -> String {
        let keys: Vec<&str> = factors.iter().map(|&factor| self.factors[factor].key.as_str()).collect();
        match keys.split_last() {
            Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
            _ => keys.concat(),
        }
    }

    pub fn find(&self, key: &str) -> Result<usize> {
        let key = key.trim().to_lowercase();
        self.factors.iter().position(|factor| factor.key == key || factor.written == key).ok_or_else(|| {
            let all: Vec<usize> = (0..self.factors.len()).collect();
            format!("`{}` is not varied. The sweep varies {}.", shorten(&key), self.keys(&all))
        })
    }

    /// The factors that are plans or behaviours.
    pub fn texts(&self) -> Vec<usize> {
        (0..self.factors.len()).filter(|&factor| self.factors[factor].kind == Kind::Plans).collect()
    }

    /// A row for each condition.
    pub fn labels(&self) -> Table {
        let mut table = Table::new(self.factors.iter().map(|factor| factor.key.as_str()));
        for condition in 0..self.size() {
            table.push(self.levels_of(condition).map(|(factor, level)| factor.cell(level)));
        }
        table
    }
}
