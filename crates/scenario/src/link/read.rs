//! Reads as much of a link as can be read.

use super::mend::MAX_PARAMETERS;
use super::pack::unpack;
use super::value::{COMPARE, Link, PANELS, USUAL_PANELS};
use super::{edits, mend};
use crate::change::reading_order;
use crate::{Key, Result, Scenario, Setup, check_version};
use sim::MAX_TICKS;
use sim::settings::parse_whole;
use source::shorten;

const MAX_LINK_BYTES: usize = 4 * 1024 * 1024;
/// For the edit log, an experiment or a lesson, after inflating.
const MAX_PART_BYTES: usize = 1024 * 1024;
/// A longer `lesson` is a text.
const LONGEST_NAME: usize = 40;

/// A link as far as it could be read.
#[derive(Debug, Default)]
pub struct Arrival {
    pub link: Link,
    /// Why `link` may not be all that its sender meant.
    pub faults: Vec<String>,
    /// Whether it said anything of a scenario, as against only naming a lesson or a view.
    pub has_scenario: bool,
}

impl Arrival {
    /// Whether it asks for nothing to be opened, as with a bare address or an anchor.
    pub fn is_blank(&self) -> bool {
        !self.has_scenario && self.link == Link { embed: self.link.embed.clone(), ..Link::default() }
    }

    pub fn whole(self) -> Result<Link> {
        if self.faults.is_empty() { Ok(self.link) } else { Err(self.faults.join(" ")) }
    }
}

/// Leaves a lesson's name and an experiment's JSON unchecked.
pub fn read(text: &str) -> Arrival {
    read_onto(Scenario::default(), text)
}

/// Reads a link as changes to `base`, unless it names a world of its own.
pub fn read_onto(base: Scenario, text: &str) -> Arrival {
    let mut arrival = Arrival { link: base.into(), ..Arrival::default() };
    let mut pairs = match parameters_within_limits(text) {
        Ok(pairs) => pairs,
        Err(fault) => return Arrival { faults: vec![fault], ..arrival },
    };
    let has = |pairs: &[(String, String)], wanted: &str| pairs.iter().any(|(key, _)| key == wanted);
    if has(&pairs, "v") && !has(&pairs, "end") {
        arrival
            .faults
            .push("The link was cut short: it starts with `v` but lacks its `end`. Ask for it again.".into());
        // `latch=5` may be what is left of `latch=50`.
        pairs.pop();
    }
    if has(&pairs, "rules") && arrival.link.scenario.model.rules.is_none() {
        arrival.link.scenario = Scenario::blank();
    }
    // A is written as changes to B, so B must be whole first.
    pairs.sort_by_key(|(key, _)| (key != "v", key != "world", key.starts_with(COMPARE), reading_order(key)));
    for (index, (key, value)) in pairs.iter().enumerate() {
        let outcome = match pairs[..index].iter().find(|(earlier, _)| earlier == key) {
            Some((_, earlier)) if earlier == value => Ok(()),
            Some(_) => Err(format!("The link gives `{}` twice, with different values.", shorten(key))),
            None => arrival.take(key, value),
        };
        if let Err(fault) = outcome {
            arrival.faults.push(fault);
            // The other keys belong to a world that is not here.
            if key == "world" {
                break;
            }
        }
    }
    if let Err(fault) = arrival.link.scenario.capacity() {
        arrival.faults.push(fault);
        let scenario = &mut arrival.link.scenario;
        scenario.settings = scenario.model.default_settings();
        if scenario.capacity().is_err() {
            scenario.arrangement = Default::default();
        }
    }
    let b = &arrival.link.scenario.model;
    let check = |a: &Scenario| {
        if a.model.has_shape_of(b) {
            Setup::new(a)
        } else {
            Err("Its world must have the same kinds, teams, gauges and fields as B's.".into())
        }
    };
    if let Some(Err(fault)) = arrival.link.compare.as_ref().map(check) {
        arrival.faults.push(format!("Side A of the comparison cannot run. {fault}"));
        arrival.link.compare = None;
    }
    arrival
}

fn parameters_within_limits(text: &str) -> Result<Vec<(String, String)>> {
    source::check_size("The link", text.len(), MAX_LINK_BYTES)?;
    let pairs = mend::parameters(text);
    if pairs.len() > MAX_PARAMETERS {
        let count = text.split('&').count().max(pairs.len());
        return Err(format!("The link has {count} keys, over the limit of {MAX_PARAMETERS}."));
    }
    Ok(pairs)
}

impl Arrival {
    fn take(&mut self, key: &str, value: &str) -> Result<()> {
        let link = &mut self.link;
        let whole = |most| parse_whole(key, value, [0, most]).map(Some);
        match key {
            "v" => check_version(value, "link")?,
            "end" => {}
            "at" => link.at = whole(MAX_TICKS)?,
            "select" => link.select = whole(u32::MAX)?,
            "compare.select" => link.select_in_a = whole(u32::MAX)?,
            "edits" => edits::read(&link.scenario, &unpack(key, value, MAX_PART_BYTES)?, &mut link.log)?,
            "experiment" => link.experiment = Some(unpack(key, value, MAX_PART_BYTES)?),
            "lesson" => {
                link.lesson = Some(match unpack(key, value, MAX_PART_BYTES) {
                    Err(_) if value.len() < LONGEST_NAME => value.trim().to_lowercase(),
                    text => text?,
                })
            }
            "for" => link.made_for = Some(value.into()),
            "embed" => link.embed = read_panels(value)?,
            "world" => (link.scenario, self.has_scenario) = (Scenario::named(value)?, true),
            COMPARE if whole(1)? == Some(0) => {}
            COMPARE => {
                self.has_scenario = true;
                link.compare.get_or_insert_with(|| link.scenario.clone());
            }
            _ if let Some(own) = key.strip_prefix(COMPARE).and_then(|rest| rest.strip_prefix('.')) => {
                let keys = Key::parse(&link.compare.as_ref().unwrap_or(&link.scenario).model, own)?;
                if keys.iter().any(|key| Key::shared_in_comparison().contains(key)) {
                    return Err(format!(
                        "`{key}` cannot be set: A and B share their seed, title, trial length and arrangement."
                    ));
                }
                self.has_scenario = true;
                set(link.compare.get_or_insert_with(|| link.scenario.clone()), keys, key, value)?;
            }
            _ => {
                let keys = Key::parse(&link.scenario.model, key)?;
                self.has_scenario = true;
                set(&mut link.scenario, keys, key, value)?;
            }
        }
        Ok(())
    }
}

fn set(scenario: &mut Scenario, keys: Vec<Key>, written: &str, value: &str) -> Result<()> {
    for key in keys {
        // An arrangement may also be typed as it is.
        let is_packed = key.is_text() || key == Key::Arrangement && value.starts_with('e');
        let value = if is_packed { &unpack(written, value, source::MAX_KEPT_BYTES)? } else { value };
        scenario.apply(&key.set_to(&scenario.model, value)?);
    }
    Ok(())
}

fn read_panels(value: &str) -> Result<Option<Vec<&'static str>>> {
    let panel = |name: &str| {
        let known = PANELS.into_iter().find(|panel| panel.eq_ignore_ascii_case(name));
        known.ok_or_else(|| {
            format!("`embed` must be 1, or some of {}, not `{}`.", PANELS.join(", "), shorten(name))
        })
    };
    match value.trim() {
        "0" => Ok(None),
        "" | "1" => Ok(Some(USUAL_PANELS.into())),
        names => names
            .split([',', ' '])
            .filter(|name| !name.is_empty())
            .map(panel)
            .collect::<Result<_>>()
            .map(Some),
    }
}

/// What goes before a fragment: `base` without any of its own.
pub fn page_address(base: &str) -> &str {
    base.trim().split('#').next().unwrap_or("")
}

impl Link {
    /// The link under `base`, or the limit that would keep it from opening.
    pub fn address(&self, base: &str) -> Result<String> {
        let fragment = self.fragment();
        read(&fragment).whole()?;
        Ok(format!("{}{fragment}", page_address(base)))
    }
}
