//! A lesson is one text file: a TOML header between `+++` lines, then Markdown. See `docs/lessons.md`.

use crate::admission::{Admission, AdmissionView};
use crate::challenge::{self, Challenge, ChallengeView};
use crate::prose;
use crate::steps::{self, Step};
use crate::tournament::{self, Tournament, TournamentView};
use scenario::file::{from_table, parse_toml};
use scenario::library::{all_lessons, built_in};
use scenario::{Result, Scenario, check_version, plain_text};
use serde::{Deserialize, Serialize};
use sim::Digest;

const MAX_LESSON_BYTES: usize = 512 * 1024;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    #[serde(rename = "v")]
    _version: Option<u32>,
    title: String,
    #[serde(default)]
    summary: String,
    #[serde(default)]
    scenario: toml::Table,
    challenge: Option<challenge::Terms>,
    tournament: Option<tournament::Terms>,
}

#[derive(Clone, Debug)]
pub struct Lesson {
    /// As [`lesson_id`] gives it.
    pub id: String,
    pub title: String,
    pub summary: String,
    pub scenario: Scenario,
    pub steps: Vec<Step>,
    pub challenge: Option<Challenge>,
    pub tournament: Option<Tournament>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LessonView {
    pub id: String,
    pub is_built_in: bool,
    pub title: String,
    pub summary: String,
    /// Opens its scenario.
    pub link: String,
    pub steps: Vec<Step>,
    pub challenge: Option<ChallengeView>,
    pub tournament: Option<TournamentView>,
    /// Of either. With neither, the student may change anything.
    pub admission: Option<AdmissionView>,
    /// For its author.
    pub remarks: Vec<String>,
}

fn is_fence(line: &str) -> bool {
    matches!(line.trim(), "+++" | "---")
}

/// Whether a file's text is meant as a lesson.
pub fn is_lesson(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().split(['\r', '\n']).next().is_some_and(is_fence)
}

/// What a student's progress is filed under: a built-in lesson's name, or a digest of any other's words.
/// Line ends and indentation do not count, since editors and course sites change them.
pub fn lesson_id(source: &str) -> String {
    let words = |text: &'_ str| source::on_one_line(&plain_text(text));
    let own = words(built_in(source).unwrap_or(source));
    match all_lessons()
        .find(|(name, text)| name.eq_ignore_ascii_case(source) || is_lesson(source) && words(text) == own)
    {
        Some((name, _)) => name.to_string(),
        None => Digest::default().text(&own).to_string(),
    }
}

impl Lesson {
    /// Takes a built-in lesson's name, or a lesson's text.
    pub fn read(source: &str) -> Result<Self> {
        let text = built_in(source).unwrap_or(source);
        source::check_size("The lesson", text.len(), MAX_LESSON_BYTES)?;
        let text = plain_text(text);
        let lines: Vec<&str> = text.lines().collect();
        let mut fences = (0..lines.len()).filter(|&index| is_fence(lines[index]));
        let (Some(open), Some(close), true) = (fences.next(), fences.next(), is_lesson(&text)) else {
            return Err(
                "A lesson starts with a header between two lines of `+++`, which holds at least `title = \"My lesson\"`."
                    .into(),
            );
        };
        let header = lines[open + 1..close].join("\n");
        // A newer version may have keys that this one would call mistakes.
        let version = parse_toml::<toml::Table>(&header, open + 1)?.remove("v");
        version.map(|version| check_version(&version.to_string(), "lesson")).transpose()?;
        let Header { title, summary, scenario, challenge, tournament, .. } = parse_toml(&header, open + 1)?;
        if challenge.is_some() && tournament.is_some() {
            return Err("A lesson has a `[challenge]` or a `[tournament]`, and not both.".into());
        }
        let scenario = from_table(&scenario).and_then(|it| it.capacity().map(|_| it));
        let scenario = scenario.map_err(|fault| format!("In `[scenario]`: {fault}"))?;
        let challenge = challenge
            .map(|terms| Challenge::new(terms, &scenario))
            .transpose()
            .map_err(|fault| format!("In `[challenge]`: {fault}"))?;
        let tournament = tournament.map(|terms| Tournament::new(terms, &scenario)).transpose();
        let tournament = tournament.map_err(|fault| format!("In `[tournament]`: {fault}"))?;
        let steps = steps::split(prose::blocks(&lines[close + 1..].join("\n"), close + 1, &scenario)?);
        Ok(Self { id: lesson_id(source), title, summary, scenario, steps, challenge, tournament })
    }

    pub fn view(&self) -> LessonView {
        LessonView {
            id: self.id.clone(),
            is_built_in: built_in(&self.id).is_some(),
            title: self.title.clone(),
            summary: self.summary.clone(),
            link: scenario::link::Link::from(self.scenario.clone()).fragment(),
            steps: self.steps.clone(),
            remarks: steps::remarks(&self.steps),
            challenge: self.challenge.as_ref().map(Challenge::view),
            tournament: self.tournament.as_ref().map(Tournament::view),
            admission: self.admission().map(Admission::view),
        }
    }

    pub(crate) fn admission(&self) -> Option<&Admission> {
        self.challenge.as_ref().map(|it| &it.admission).or(self.tournament.as_ref().map(|it| &it.admission))
    }

    /// Its title, with a built-in lesson's name or the digest of any other's words.
    pub(crate) fn name(&self) -> String {
        let edition =
            if built_in(&self.id).is_some() { self.id.clone() } else { format!("edition {}", &self.id[..8]) };
        format!("{} ({edition})", self.title)
    }

    pub fn tournament(&self) -> Result<&Tournament> {
        self.tournament.as_ref().ok_or_else(|| {
            format!("The lesson \"{}\" has no `[tournament]`, so there is nothing to play.", self.title)
        })
    }

    pub fn challenge(&self) -> Result<&Challenge> {
        self.challenge.as_ref().ok_or_else(|| {
            format!("The lesson \"{}\" has no `[challenge]`, so there is nothing to mark.", self.title)
        })
    }
}
