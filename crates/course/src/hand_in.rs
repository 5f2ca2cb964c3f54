//! The link that a student hands in, and what of it counts.

use crate::admission::{Admission, Admitted};
use crate::class_list::{ClassList, Row, UNREADABLE};
use crate::lesson::Lesson;
use scenario::library::built_in;
use scenario::link::{self, Link};
use scenario::{Result, Scenario};
use sim::Digest;
use source::shorten;

/// In one row. Each is compared with every other.
const MOST_LINKS: usize = 100;

impl Lesson {
    /// A digest of what students were given, then the title. It outlasts corrections to the text and the goals.
    fn stamp(&self) -> String {
        let (model, mut digest) = (&self.scenario.model, Digest::default());
        let given =
            self.scenario.conditions_from(&Scenario::new(model)).into_iter().map(|it| it.written(model));
        let given = given.flat_map(|(key, value)| [key, value]);
        let free = self.admission().into_iter().flat_map(|it| &it.may_change).map(|key| key.written(model));
        for text in [self.title.clone(), model.about.name.clone()].into_iter().chain(given).chain(free) {
            digest.text(&source::on_one_line(&text));
        }
        format!("{}.{}", &digest.to_string()[..8], shorten(&self.title))
    }

    /// The instructor marks from their own copy, so a lesson's whole text need not travel back.
    pub fn hand_in(&self, work: Scenario) -> Link {
        let work = self.tournament.iter().fold(work, |work, tournament| tournament.without_rival(work));
        match built_in(&self.id) {
            Some(_) => Link { lesson: Some(self.id.clone()), ..work.into() },
            None => Link { made_for: Some(self.stamp()), ..work.into() },
        }
    }

    /// Refuses a link that names another lesson.
    fn owns(&self, link: &Link) -> Result<()> {
        let stamp_of = |source: &str| {
            Lesson::read(source).map_or_else(|_| format!("?.{}", shorten(source)), |it| it.stamp())
        };
        let Some(stamp) = link.made_for.clone().or(link.lesson.as_deref().map(stamp_of)) else {
            return Ok(());
        };
        let (digest, title) = stamp.split_once('.').unwrap_or((&stamp, "unnamed"));
        if digest.eq_ignore_ascii_case(&self.stamp()[..8]) {
            return Ok(());
        }
        let namesake = if title == shorten(&self.title) {
            ", which has the same title but starts from other settings"
        } else {
            ""
        };
        Err(format!("The link was made in another lesson: “{}”{namesake}.", shorten(title)))
    }

    /// The one answer in a row of a class list.
    pub(crate) fn answer_in(&self, row: &Row, list: &ClassList, admission: &Admission) -> Result<Admitted> {
        let answer = check_commas(row, list).and_then(|()| self.answer_among(row.links().collect()));
        let unreadable = list.column(UNREADABLE).map_or("", |column| row.cell(column));
        answer
            .and_then(|it| admission.admit(&it))
            .map_err(|reason| format!("{reason} {unreadable}").trim_end().into())
    }

    pub(crate) fn answer_among(&self, links: Vec<&str>) -> Result<Scenario> {
        if links.len() > MOST_LINKS {
            return Err(format!("The row holds {} links, over the limit of {MOST_LINKS}.", links.len()));
        }
        // A course site may show the start of a link as its text.
        let is_abridged = |text: &str| {
            let start = text.trim_end_matches(['.', '…']);
            (start != text || !text.to_lowercase().contains("&end"))
                && start.contains("v=")
                && links.iter().any(|it| *it != text && it.starts_with(start))
        };
        // Beside a link that the page made, one that only has a key like ours belongs to some other site.
        let is_made = |text: &str| text.to_lowercase().contains("world");
        let is_stray =
            |text: &str| !is_made(text) && !text.starts_with('#') && links.iter().any(|it| is_made(it));
        let (mut answers, mut refusal) = (vec![], None);
        for text in links.iter().filter(|text| !is_abridged(text) && !is_stray(text)) {
            let arrival = link::read_onto(self.scenario.clone(), text);
            let is_this = |source: &str| Lesson::read(source).is_ok_and(|it| it.id == self.id);
            let is_handout = arrival.link.latest() == self.scenario
                && arrival.link.lesson.as_deref().is_some_and(|it| built_in(it).is_none() && is_this(it));
            // A row may hold the answers to several lessons.
            if let Err(reason) = self.owns(&arrival.link) {
                refusal = Some(reason);
            } else if arrival.has_scenario && !is_handout || !arrival.faults.is_empty() {
                let answer = arrival.whole()?.latest();
                if !answers.contains(&answer) {
                    answers.push(answer);
                }
            }
        }
        match answers.as_slice() {
            [answer] => Ok(answer.clone()),
            [] => Err(refusal.unwrap_or("No link to a scenario was found in this row.".into())),
            several => Err(format!("The row holds {} different links. Keep the one to mark.", several.len())),
        }
    }
}

/// In a list with commas, an unquoted `commitment=0,5` spills into a cell too many, and would be marked as 0.
fn check_commas(row: &Row, list: &ClassList) -> Result<()> {
    let spills = |(column, found): (usize, &link::Found)| {
        let is_open = found.links.last().is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
        is_open && row.cell(column + 1).starts_with(|c: char| c.is_ascii_digit())
    };
    if (1..row.cells.len()).contains(&list.headings.len()) && row.found.iter().enumerate().any(spills) {
        Err("The link seems to be cut at a decimal comma. Put it in quotes, or write the number with a point.".into())
    } else {
        Ok(())
    }
}
