//! Turns arguments and files into scenarios.

use crate::args::ScenarioArgs;
use crate::output;
use anyhow::{Context, Result, anyhow, bail, ensure};
use lab::link::{self, Link};
use lab::{Scenario, lesson};
use std::io::Read;
use std::path::Path;

const MOST_FILE_BYTES: u64 = 64 * 1024 * 1024;

/// The lab's errors are sentences.
pub trait OrFail<T> {
    fn or_fail(self) -> Result<T>;
}

impl<T> OrFail<T> for lab::Result<T> {
    fn or_fail(self) -> Result<T> {
        self.map_err(|message| anyhow!(message))
    }
}

/// UTF-8, or UTF-16 where a byte order mark says so. `-` is standard input.
pub fn read_text(path: &Path) -> Result<String> {
    let cannot_read = || format!("Cannot read {}", path.display());
    let source: Box<dyn Read> = if path == "-" {
        Box::new(std::io::stdin())
    } else {
        Box::new(std::fs::File::open(path).with_context(cannot_read)?)
    };
    let mut bytes = Vec::new();
    source.take(MOST_FILE_BYTES + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    ensure!(bytes.len() as u64 <= MOST_FILE_BYTES, "{} is over the limit of 64 MB.", path.display());
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !is_malformed && !text.contains('\0'),
        "{} is not UTF-8 text. Save it again with the encoding UTF-8.",
        path.display()
    );
    Ok(text.into_owned())
}

/// A scenario, and the name to show for each of its plans.
pub struct Loaded {
    pub link: Link,
    origins: Vec<String>,
}

impl ScenarioArgs {
    pub fn load(&self) -> Result<Loaded> {
        let mut link = self.source()?;
        let scenario = &mut link.scenario;
        let mut origins: Vec<String> =
            (0..scenario.plans.len()).map(|species| scenario.plan_key(species)).collect();
        for setting in &self.set {
            let (key, value) = setting
                .split_once('=')
                .with_context(|| format!("`--set {setting}` needs the form KEY=VALUE."))?;
            ensure!(scenario.species_of(key).or_fail()?.is_empty(), "Give a plan with `--plan FILE`.");
            scenario.set(key, value).or_fail()?;
        }
        for plan in &self.plan {
            let (key, file) = match plan.split_once('=').filter(|_| !Path::new(plan).exists()) {
                Some((species, file)) => (format!("plan.{}", species.to_lowercase()), file),
                None => ("plan".into(), plan.as_str()),
            };
            scenario
                .species_of(&key)
                .or_fail()?
                .into_iter()
                .for_each(|species| origins[species] = file.into());
            scenario.set(&key, &read_text(file.as_ref())?).or_fail()?;
        }
        for (key, value) in [("seed", &self.seed), ("ticks", &self.ticks)] {
            value.as_ref().map(|value| scenario.set(key, value)).transpose().or_fail()?;
        }
        scenario.settings.capacity().or_fail()?;
        link.at = link.at.filter(|_| self.ticks.is_none());
        Ok(Loaded { link, origins })
    }

    fn source(&self) -> Result<Link> {
        let (name, path) = (&self.scenario, Path::new(&self.scenario));
        let named = Scenario::named(name);
        if named.is_ok() {
            return named.map(Link::from).or_fail();
        }
        if path.exists() || name == "-" {
            return from_file(&read_text(path)?).with_context(|| format!("In {name}"));
        }
        if link::is_link(name) {
            return from_link(name);
        }
        ensure!(!name.contains(['/', '\\', '.']), "There is no file called {name}.");
        named.map(Link::from).or_fail()
    }
}

fn from_link(text: &str) -> Result<Link> {
    let reading = link::read(text);
    let has_scenario = reading.has_scenario;
    let link = reading.whole().or_fail()?;
    ensure!(
        has_scenario || link != Link::default() || text.contains("v=1"),
        "The link holds no scenario. That is the part after its `#`."
    );
    Ok(link)
}

fn from_file(text: &str) -> Result<Link> {
    match lab::file::kind(text) {
        lab::file::Kind::Link => from_link(text),
        lab::file::Kind::Lesson => {
            Ok(Link { lesson: Some(text.into()), ..lesson::Lesson::read(text).or_fail()?.scenario.into() })
        }
        lab::file::Kind::Plan => {
            bail!("This is a plan, not a scenario. Run it with `animat run WORLD --plan FILE`.")
        }
        lab::file::Kind::Scenario => lab::file::read(text).map(Link::from).or_fail(),
    }
}

impl Loaded {
    /// Prints each plan's diagnostics, and says whether all can run.
    pub fn report_plans(&self) -> bool {
        let scenario = &self.link.scenario;
        let mut plans: Vec<_> = scenario.plans.iter().zip(&self.origins).collect();
        plans.dedup();
        let failures = plans.into_iter().filter(|(text, origin)| {
            let analysis = scenario.analyse(text);
            eprint!("{}", output::diagnostics(text, origin, &analysis.diagnostics));
            analysis.plan.is_none()
        });
        failures.count() == 0
    }

    pub fn runnable(self) -> Result<Link> {
        ensure!(self.report_plans(), "The plan has errors, so nothing was run.");
        Ok(self.link)
    }
}

/// A number given as a flag, read as strictly as a setting is.
pub fn whole_number(flag: &str, text: &str, least: u32, most: u32) -> Result<u32> {
    sim::settings::parse_whole(flag, text, [least, most]).or_fail()
}
