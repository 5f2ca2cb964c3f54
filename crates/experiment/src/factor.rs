//! The things that a sweep varies, each read from `latch=0,50,100` or `latch=0..100 step 10`.

use crate::NamedPlan;
use report::table::{Cell, Table};
use scenario::{Change, Result, Scenario, find_setting};
use sim::Setting;
use sim::settings::{parse_number, shorten};

const MOST_LEVELS: usize = 1000;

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
    Plans,
}

pub struct Level {
    pub name: String,
    pub changes: Vec<Change>,
}

/// Factors, crossed. The conditions run through the first slowest.
pub struct Grid {
    pub factors: Vec<Factor>,
}

impl Grid {
    pub fn conditions(&self, base: &Scenario) -> Vec<Scenario> {
        let mut conditions = vec![base.clone()];
        for Factor { levels, .. } in &self.factors {
            conditions =
                conditions.iter().flat_map(|it| levels.iter().map(|level| it.with(&level.changes))).collect();
        }
        conditions
    }

    pub fn size(&self) -> usize {
        self.factors.iter().map(|factor| factor.levels.len()).product()
    }

    /// How many conditions share each level of the first factor.
    pub fn stride(&self) -> usize {
        self.factors.get(1).map_or(1, |second| second.levels.len())
    }

    /// A row for each condition.
    pub fn labels(&self) -> Table {
        let mut table = Table::new(self.factors.iter().map(|factor| factor.key.as_str()));
        for condition in 0..self.size() {
            let levels = self.factors.iter().zip([condition / self.stride(), condition % self.stride()]);
            table.push(levels.map(|(factor, level)| {
                match (factor.kind, factor.levels[level].name.as_str()) {
                    (Kind::Scale, name) => Cell::value(name),
                    (_, name) => name.into(),
                }
            }));
        }
        table
    }
}

impl Factor {
    pub fn parse(text: &str, scenario: &Scenario) -> Result<Self> {
        let Some((key, values)) = text.split_once('=') else {
            return Err(format!(
                "`{}` needs a key and values, as in `latch=0,50,100` or `latch=0..100 step 10`.",
                shorten(text)
            ));
        };
        let key = key.trim().to_lowercase();
        let setting = &find_setting(&scenario.model, &key)?;
        let mut numbers = Vec::new();
        for item in items(values) {
            numbers.extend(expand(&key, item, setting)?);
            if numbers.len() > MOST_LEVELS {
                return Err(too_many(&key));
            }
        }
        if numbers.is_empty() {
            return Err(format!(
                "The list of values for `{key}` is empty. Write some, as in `0, 50, 100` or `0..100 step 10`."
            ));
        }
        if let Some(index) = (1..numbers.len()).find(|&index| numbers[..index].contains(&numbers[index])) {
            return Err(format!(
                "`{key}` lists {} twice. Write decimals with a point: commas separate values.",
                setting.show(numbers[index])
            ));
        }
        let level = |number| Level {
            name: setting.show(number),
            changes: vec![Change::Setting(key.clone(), Some(number))],
        };
        let kind = if setting.choices.is_empty() { Kind::Scale } else { Kind::Choice };
        Ok(Self { levels: numbers.into_iter().map(level).collect(), kind, key })
    }

    pub fn of_plans(plans: &[NamedPlan], scenario: &Scenario) -> Result<Self> {
        let level = |NamedPlan { name, key, text, .. }: &NamedPlan| {
            Ok(Level { name: name.clone(), changes: Change::parse(&scenario.model, key, text)? })
        };
        Ok(Self {
            key: "plan".into(),
            levels: plans.iter().map(level).collect::<Result<_>>()?,
            kind: Kind::Plans,
        })
    }
}

fn too_many(key: &str) -> String {
    format!("`{key}` has more values than the limit of {MOST_LEVELS}.")
}

/// With semicolons between the values, a comma is a decimal comma.
fn items(values: &str) -> Vec<&str> {
    let items = values.split(if values.contains(';') { ';' } else { ',' }).map(str::trim);
    let by_spaces =
        |item: &&str| !item.contains("..") && !item.contains([':', '…']) && !item.contains(" to ");
    let split =
        items.flat_map(|item| if by_spaces(&item) { item.split_whitespace().collect() } else { vec![item] });
    split.collect()
}

/// One value, or a range that includes both its ends.
fn expand(key: &str, item: &str, setting: &Setting) -> Result<Vec<f64>> {
    if item.len() > 1 && item.starts_with('0') && item.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!(
            "`{key}` lists `{item}`. Commas separate values, so write thousands without one."
        ));
    }
    let Some((from, rest)) = ["...", "..", "…", " to "].into_iter().find_map(|sign| item.split_once(sign))
    else {
        return setting.parse(key, item).map(|value| vec![value]).map_err(|fault| {
            match item.contains([':', '-', '–']) {
                true => format!("{fault} A range is written `0..100 step 10`."),
                false => fault,
            }
        });
    };
    let (to, step) =
        rest.split_once("step").or(rest.split_once(':')).map_or((rest, None), |(to, step)| (to, Some(step)));
    let (from, to) = (setting.parse(key, from)?, setting.parse(key, to.trim_start_matches('='))?);
    if from > to {
        return Err(format!(
            "The range `{}` for `{key}` runs backwards. Put the smaller number first.",
            shorten(item)
        ));
    }
    let step = match step {
        Some(text) => parse_number(text.trim(), false)?.filter(|&step| step > 0.0),
        None if setting.is_whole => Some(((to - from) / 10.0).ceil().max(1.0)),
        None => Some(if to > from { (to - from) / 10.0 } else { 1.0 }),
    };
    let step = step.ok_or_else(|| format!("The step of `{}` must be a number above zero.", shorten(item)))?;
    let steps = ((to - from) / step + 1e-9).floor();
    if steps >= MOST_LEVELS as f64 {
        return Err(too_many(key));
    }
    // Rounded, so that 0.1 × 3 is 0.3.
    let value = |index: usize| setting.parse(key, &format!("{:.11e}", (from + step * index as f64).min(to)));
    (0..=steps as usize).map(value).collect()
}
