//! A scenario as a link: `#v=1&world=foraging&latch=50&plan=eJx…&end`. See `docs/formats.md`.

mod arrival;
mod pack;

use crate::experiment::Experiment;
use crate::file::check_version;
use crate::{Edit, FORMAT_VERSION, Result, Scenario, Setup};
use pack::{pack, unpack};
use sim::settings::{parse_whole, shorten};
use sim::{MAX_TICKS, Simulation};

const MAX_LINK_BYTES: usize = 4 * 1024 * 1024;
const MAX_PARAMETERS: usize = 200;
/// For the edit log, an experiment or a lesson, after inflating.
const MAX_PART_BYTES: usize = 1024 * 1024;
pub const MAX_EDITS: usize = 2000;
pub const PANELS: [&str; 5] = ["world", "plan", "settings", "plots", "inspector"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// As it is at tick 0.
    pub scenario: Scenario,
    pub edits: Vec<Edit>,
    pub at: Option<u32>,
    pub select: Option<u32>,
    pub experiment: Option<Experiment>,
    /// A built-in lesson's name, or a lesson's whole text.
    pub lesson: Option<String>,
    /// The panels of the compact view.
    pub embed: Option<Vec<&'static str>>,
}

impl From<Scenario> for Link {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, ..Self::default() }
    }
}

/// A link as far as it could be read.
#[derive(Debug, Default)]
pub struct Reading {
    pub link: Link,
    /// Why `link` may not be all that its sender meant.
    pub faults: Vec<String>,
    /// Whether it said anything of a scenario, as against only naming a lesson or a view.
    pub has_scenario: bool,
}

impl Reading {
    pub fn whole(self) -> Result<Link> {
        if self.faults.is_empty() { Ok(self.link) } else { Err(self.faults.join(" ")) }
    }
}

/// Whether `text` is meant as a link, as against a name or a file's contents.
pub fn is_link(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let starts = ["v", "world", "seed", "lesson"]
        .map(|key| [format!("{key}="), format!("{key}%3d"), format!("{key}%253d")]);
    let marks = ["#", "?", "%23", "%2523"];
    text.starts_with(['#', '?'])
        || text.contains("://")
        || text.split_once(['#', '?']).is_some_and(|(_, rest)| rest.contains('='))
        || starts.iter().flatten().any(|start| {
            text.starts_with(start) || marks.iter().any(|mark| text.contains(&format!("{mark}{start}")))
        })
}

/// A link that names a lesson and no world is read as changes to the lesson's scenario.
pub fn read(text: &str) -> Reading {
    let mut reading = read_onto(Scenario::default(), text);
    match reading.link.lesson.as_deref().map(crate::lesson::Lesson::read) {
        Some(Ok(lesson)) => reading = read_onto(lesson.scenario, text),
        Some(Err(fault)) => {
            reading.link.lesson = None;
            reading.faults.push(format!("The link's lesson cannot be opened. {fault}"));
        }
        None => {}
    }
    reading
}

/// Reads a link as changes to `base`, unless it names a world of its own.
pub fn read_onto(base: Scenario, text: &str) -> Reading {
    let mut reading = Reading { link: base.into(), ..Reading::default() };
    let mut pairs = if text.len() > MAX_LINK_BYTES { vec![] } else { arrival::parameters(text) };
    if text.len() > MAX_LINK_BYTES || pairs.len() > MAX_PARAMETERS {
        reading.faults.push(format!("The link is over the limit of 4 MB or {MAX_PARAMETERS} keys."));
        return reading;
    }
    let has = |pairs: &[(String, String)], wanted: &str| pairs.iter().any(|(key, _)| key == wanted);
    if has(&pairs, "v") && !has(&pairs, "end") {
        reading
            .faults
            .push("The link was cut short: it starts with `v` but lacks its `end`. Ask for it again.".into());
        // `latch=5` may be what is left of `latch=50`.
        pairs.pop();
    }
    pairs.sort_by_key(|(key, _)| (key != "v", key != "world"));
    for (index, (key, value)) in pairs.iter().enumerate() {
        let outcome = match pairs[..index].iter().find(|(earlier, _)| earlier == key) {
            Some((_, earlier)) if earlier == value => Ok(()),
            Some(_) => Err(format!("The link gives `{}` twice, with different values.", shorten(key))),
            None => reading.take(key, value),
        };
        if let Err(fault) = outcome {
            reading.faults.push(fault);
            // The other keys belong to a world that is not here.
            if key == "world" {
                break;
            }
        }
    }
    if let Err(fault) = reading.link.scenario.settings.capacity() {
        reading.faults.push(fault);
        reading.link.scenario.settings = sim::Settings::new(reading.link.scenario.model());
    }
    reading
}

impl Reading {
    fn take(&mut self, key: &str, value: &str) -> Result<()> {
        let link = &mut self.link;
        let whole = |most| parse_whole(key, value, [0, most]).map(Some);
        match key {
            "v" => check_version(value, "link")?,
            "end" => {}
            "at" => link.at = whole(MAX_TICKS)?,
            "select" => link.select = whole(u32::MAX)?,
            "edits" => link.edits = read_edits(value)?,
            "experiment" => link.experiment = Some(read_json(key, value)?),
            "lesson" if crate::lesson::built_in(value).is_some() => link.lesson = Some(value.to_lowercase()),
            "lesson" if value.len() < 40 => return Err(format!("There is no lesson called `{value}`.")),
            "lesson" => link.lesson = Some(unpack(key, value, MAX_PART_BYTES)?),
            "embed" => link.embed = read_panels(value)?,
            _ => {
                self.has_scenario = true;
                match link.scenario.species_of(key)?.as_slice() {
                    _ if key == "world" => link.scenario = Scenario::named(value)?,
                    [] => link.scenario.set(key, value)?,
                    _ => link.scenario.set(key, &unpack(key, value, posh::MAX_PLAN_BYTES)?)?,
                }
            }
        }
        Ok(())
    }
}

/// What goes before a fragment: `base` without any of its own.
pub(crate) fn page_address(base: &str) -> &str {
    base.trim().split('#').next().unwrap_or("")
}

fn read_json<T: serde::de::DeserializeOwned>(key: &str, packed: &str) -> Result<T> {
    serde_json::from_str(&unpack(key, packed, MAX_PART_BYTES)?)
        .map_err(|error| format!("The link's `{key}` cannot be read: {error}."))
}

fn read_edits(packed: &str) -> Result<Vec<Edit>> {
    let edits: Vec<Edit> = read_json("edits", packed)?;
    if edits.len() > MAX_EDITS {
        return Err(format!("The link's edit log is over the limit of {MAX_EDITS} edits."));
    }
    if !edits.is_sorted_by_key(|edit| edit.tick) {
        return Err("The link's edits are not in the order of their ticks.".into());
    }
    Ok(edits)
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
        "" | "1" => Ok(Some(PANELS[..4].into())),
        names => names
            .split([',', ' '])
            .filter(|name| !name.is_empty())
            .map(panel)
            .collect::<Result<_>>()
            .map(Some),
    }
}

impl Link {
    /// The link from its `#` on.
    pub fn fragment(&self) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query
            .append_pair("v", &FORMAT_VERSION.to_string())
            .append_pair("world", self.scenario.model().about.name);
        for (key, value) in self.scenario.changes() {
            query.append_pair(&key, &if key.starts_with("plan") { pack(&value) } else { value });
        }
        let pack_json = |json: serde_json::Result<String>| pack(&json.expect("plain data serialises"));
        let extras = [
            ("edits", (!self.edits.is_empty()).then(|| pack_json(serde_json::to_string(&self.edits)))),
            ("at", self.at.map(|tick| tick.to_string())),
            ("select", self.select.map(|id| id.to_string())),
            ("experiment", self.experiment.as_ref().map(|it| pack_json(serde_json::to_string(it)))),
            (
                "lesson",
                self.lesson
                    .as_ref()
                    .map(|it| if crate::lesson::built_in(it).is_some() { it.clone() } else { pack(it) }),
            ),
            (
                "embed",
                self.embed.as_ref().map(|it| if *it == PANELS[..4] { "1".into() } else { it.join(" ") }),
            ),
        ];
        query.extend_pairs(extras.into_iter().filter_map(|(key, value)| Some((key, value?))));
        format!("#{}&end", query.finish())
    }

    /// The link under `base`, or the limit that would keep it from opening.
    pub fn address(&self, base: &str) -> Result<String> {
        let fragment = self.fragment();
        read(&fragment).whole()?;
        Ok(format!("{}{fragment}", page_address(base)))
    }

    /// The scenario with every edit in place, as the sender's editor showed it.
    pub fn latest(&self) -> Result<Scenario> {
        let mut scenario = self.scenario.clone();
        self.edits.iter().try_for_each(|edit| scenario.set(&edit.key, &edit.value))?;
        Ok(scenario)
    }

    /// Runs unobserved to `tick`, making each edit on the way.
    pub fn run_to(&self, start: &Setup, seed: u32, tick: u32) -> Result<Box<dyn Simulation>> {
        let (mut setup, mut simulation) = (start.clone(), start.start(seed));
        for edits in
            self.edits.chunk_by(|a, b| a.tick == b.tick).take_while(|edits| edits[0].tick < tick.max(1))
        {
            simulation.run_to(edits[0].tick);
            if simulation.tick() < edits[0].tick {
                break;
            }
            setup = edits.iter().try_fold(setup, |setup, edit| replay(&setup, edit))?;
            match simulation.tick() {
                0 => simulation = setup.start(seed),
                _ => setup.apply_to(simulation.as_mut()),
            }
        }
        simulation.run_to(tick);
        Ok(simulation)
    }
}

/// As in the editor, a plan that does not pass its checks leaves the last good one running.
pub(crate) fn replay(setup: &Setup, edit: &Edit) -> Result<Setup> {
    match setup.edited(&edit.key, &edit.value) {
        Err(_) if !setup.scenario.species_of(&edit.key)?.is_empty() => Ok(setup.clone()),
        outcome => outcome,
    }
}
