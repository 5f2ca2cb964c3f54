//! Turns arguments and files into scenarios.

use crate::args::ScenarioArgs;
use crate::fault::OrFail;
use crate::output;
use anyhow::{Context, Result, bail, ensure};
use course::Lesson;
use course::opening::{self, Opened};
use scenario::link::{self, Link};
use scenario::{Key, Scenario, TextName};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

/// `-` is standard input.
fn read_with(
    path: &Path,
    limit: files::Limit,
    decode: impl Fn(&[u8]) -> scenario::Result<String>,
) -> Result<String> {
    let cannot_read = || format!("Cannot read {}", path.display());
    let source: Box<dyn Read> = if path == "-" {
        Box::new(std::io::stdin())
    } else {
        let file = std::fs::File::open(path).with_context(cannot_read)?;
        limit.check(file.metadata().with_context(cannot_read)?.len()).or_fail().with_context(cannot_read)?;
        Box::new(file)
    };
    let mut bytes = Vec::new();
    // A pipe has no length to check, so `decode` refuses the byte too many.
    source.take(limit.bytes + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    decode(&bytes).or_fail().with_context(cannot_read)
}

pub fn read_text(path: &Path) -> Result<String> {
    read_with(path, files::TEXT, files::text)
}

/// A plan, or behaviours.
pub fn read_source(path: &Path) -> Result<String> {
    read_with(path, files::TEXT, |bytes| {
        files::text(bytes).and_then(|text| opening::refuse_foreign_plan(&text).map(|()| text))
    })
}

pub fn read_class_list(path: &Path) -> Result<String> {
    read_with(path, files::CLASS_LIST, files::class_list)
}

/// A scenario, and the name to show for each of its texts.
pub struct Loaded {
    pub link: Link,
    origins: BTreeMap<TextName, String>,
    /// What the flags have set.
    given: Vec<Key>,
}

impl ScenarioArgs {
    pub fn load(&self) -> Result<Loaded> {
        let mut link = self.source()?;
        let (before, scenario) = (link.scenario.clone(), &mut link.scenario);
        let mut origins: BTreeMap<_, _> =
            scenario.texts.keys().map(|&name| (name, name.key(&scenario.model))).collect();
        if let Some(origin) = origins.get_mut(&TextName::World).filter(|_| self.scenario.ends_with(".world"))
        {
            origin.clone_from(&self.scenario);
        }
        // All else may name what a broken world fails to declare.
        let problems = scenario.diagnostics(TextName::World);
        if problems.first().is_some_and(|it| it.is_error())
            && !(self.set.is_empty() && self.texts().next().is_none())
        {
            scenario.refuse_errors(TextName::World, &problems).or_fail()?;
        }
        let mut given = vec![];
        for (key, file) in self.texts() {
            for key in Key::parse(&scenario.model, &key).or_fail()? {
                if let Key::Text(name) = key {
                    origins.insert(name, file.into());
                }
                given.push(key);
            }
            scenario.set(&key, &read_source(file.as_ref())?).or_fail()?;
        }
        for setting in &self.set {
            let (key, value) = setting
                .split_once('=')
                .with_context(|| format!("`--set {setting}` needs the form KEY=VALUE."))?;
            let keys = Key::parse(&scenario.model, key).or_fail()?;
            ensure!(
                !keys.iter().any(Key::is_text),
                "Give a text with `--plan FILE` or `--behaviours FILE`, and a world as a .world file."
            );
            scenario.set(key, value).or_fail()?;
            given.extend(keys);
        }
        for (key, value) in [("seed", &self.seed), ("ticks", &self.ticks)] {
            if let Some(value) = value {
                scenario.set(key, value).or_fail()?;
            }
        }
        scenario.capacity().or_fail()?;
        // A follows, except in what sets it apart.
        if let Some(a) = &mut link.compare {
            *a = scenario.with(&a.changes_from(&before));
        }
        if self.ticks.is_some() {
            link.at = None;
            link.log.retain(|edit| edit.change.key() != Key::ticks());
        }
        Ok(Loaded { link, origins, given })
    }

    /// The key and the file of each `--behaviours` and `--plan`.
    fn texts(&self) -> impl Iterator<Item = (String, &str)> {
        let behaviours = self.behaviours.iter().map(|argument| text_argument("behaviours", argument));
        behaviours.chain(self.plan.iter().map(|argument| text_argument("plan", argument)))
    }

    /// Every file that it may read.
    pub fn files(&self) -> Vec<&str> {
        self.texts().map(|(_, file)| file).chain([self.scenario.as_str()]).collect()
    }

    fn source(&self) -> Result<Link> {
        let (name, path) = (&self.scenario, Path::new(&self.scenario));
        let named = Scenario::named(name);
        if named.is_ok() {
            return named.map(Link::from).or_fail();
        }
        if path.exists() || name == "-" {
            let text = read_text(path)?;
            if opening::holds_world(name, &text) {
                return Ok(Scenario::of_world(&text).into());
            }
            return from_file(&text).with_context(|| format!("In {name}"));
        }
        if link::is_link(name) {
            return from_link(name);
        }
        ensure!(!name.contains(['/', '\\', '.']), "There is no file called {name}.");
        named.map(Link::from).or_fail()
    }
}

/// The key and the file in `[SPECIES=]FILE`.
fn text_argument<'a>(kind: &str, argument: &'a str) -> (String, &'a str) {
    match argument.split_once('=').filter(|_| !Path::new(argument).exists()) {
        Some((species, file)) => (format!("{kind}.{species}"), file),
        None => (kind.into(), argument),
    }
}

fn from_link(text: &str) -> Result<Link> {
    let arrival = opening::read_link(text);
    let has_scenario = arrival.has_scenario;
    let link = arrival.whole().or_fail()?;
    ensure!(
        has_scenario || link != Link::default() || ["v=1", "v=2"].iter().any(|it| text.contains(it)),
        "The link holds no scenario. That is the part after its `#`."
    );
    Ok(link)
}

fn from_file(text: &str) -> Result<Link> {
    match opening::recognise(text).or_fail()? {
        Opened::Link(link) => from_link(&link),
        Opened::Lesson => {
            Ok(Link { lesson: Some(text.into()), ..Lesson::read(text).or_fail()?.scenario.into() })
        }
        Opened::Plan => {
            bail!("This is a plan, not a scenario. Run it with `animat run WORLD --plan FILE`.")
        }
        Opened::Behaviours => {
            bail!("These are behaviours, not a scenario. Run them with `animat run WORLD --behaviours FILE`.")
        }
        Opened::World => Ok(Scenario::of_world(text).into()),
        Opened::Scenario => scenario::file::read(text).map(Link::from).or_fail(),
    }
}

impl Loaded {
    /// With the link's edits in place from the start, except where a flag says otherwise.
    pub fn latest(&self) -> Scenario {
        self.link.scenario.with(self.link.log.changes().filter(|change| !self.given.contains(&change.key())))
    }

    /// Prints each text's diagnostics, and says whether all can run.
    pub fn report_texts(&self) -> bool {
        let scenario = &self.link.scenario;
        let mut texts: Vec<_> = self
            .origins
            .iter()
            .map(|(&name, origin)| (&scenario.texts[&name], origin, scenario.diagnostics(name)))
            .collect();
        texts.dedup();
        texts.iter().for_each(|(text, origin, diagnostics)| {
            output::warn(&output::diagnostics(text, origin, diagnostics))
        });
        texts.iter().flat_map(|(.., diagnostics)| diagnostics).all(|it| !it.is_error())
    }

    pub fn runnable(self) -> Result<Link> {
        ensure!(self.report_texts(), "There are errors, so nothing was run.");
        Ok(self.link)
    }
}

/// A number given as a flag, read as strictly as a setting is.
pub fn whole_number(flag: &str, text: &str, least: u32, most: u32) -> Result<u32> {
    sim::settings::parse_whole(flag, text, [least, most]).or_fail()
}
