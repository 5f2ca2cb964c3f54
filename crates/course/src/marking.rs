//! Marks a class from its links. Goals, settings and seeds all come from the instructor's copy of the lesson.

use crate::admission::Admitted;
use crate::challenge::Challenge;
use crate::class_list::ClassList;
use crate::judging::{Judging, Score};
use crate::lesson::Lesson;
use scenario::Result;
use scenario::link::{self, Link};
use std::collections::{BTreeMap, BTreeSet};

pub struct Marking {
    pub judging: Judging,
    pub(crate) lesson: Lesson,
    pub(crate) list: ClassList,
    /// One for each of the list's students.
    pub(crate) entries: Vec<Submission>,
    /// The page's address.
    pub(crate) base: String,
}

pub(crate) struct Submission {
    pub label: String,
    /// Its place in the judging, or why it has none.
    pub attempt: Result<usize>,
    pub fingerprint: Option<String>,
    /// How many other students have the same one.
    pub copies: usize,
    /// What else the instructor should know.
    pub remarks: Vec<String>,
}

impl Marking {
    /// Links to watch go under `base`.
    pub fn new(lesson: &Lesson, class_list: &str, first_seed: u32, base: &str) -> Result<Self> {
        let (challenge, list) = (lesson.challenge()?, ClassList::read(class_list)?);
        let (mut attempts, mut places, mut entries) = (vec![], BTreeMap::new(), vec![]);
        for (row, label) in list.students.iter().zip(list.labels()) {
            let answer = lesson.answer_in(row, &list, &challenge.admission);
            let fingerprint = answer.as_ref().ok().and_then(Admitted::fingerprint);
            let mut remarks = answer.as_ref().map_or(vec![], |it| remarks(it, challenge));
            if list.is_locked(row) {
                remarks.push("Moodle has locked this grade.".into());
            }
            remarks.extend(row.doubt.clone());
            // Equal answers are run once.
            let attempt = answer.map(|Admitted { scenario, .. }| {
                *places.entry(Link::from(scenario.clone()).fragment()).or_insert_with(|| {
                    attempts.push(scenario);
                    attempts.len() - 1
                })
            });
            entries.push(Submission { label, attempt, fingerprint, copies: 0, remarks });
        }
        count_copies(&mut entries, &list.identities());
        let judging = Judging::new(challenge, attempts, first_seed)?;
        Ok(Self { judging, lesson: lesson.clone(), list, entries, base: link::page_address(base).into() })
    }

    /// How many rows have an answer and no mark yet.
    pub(crate) fn waiting(&self) -> usize {
        self.entries.iter().filter(|entry| entry.attempt.is_ok() && self.score(entry).is_err()).count()
    }

    /// Or why there is none.
    pub(crate) fn score(&self, entry: &Submission) -> Result<Score> {
        self.judging.score(entry.attempt.clone()?).ok_or("Not marked yet.".into())
    }
}

fn remarks(answer: &Admitted, challenge: &Challenge) -> Vec<String> {
    let scenario = &answer.scenario;
    let changes = scenario.changes_from(&challenge.scenario);
    let settings = changes.iter().filter(|it| !it.key().is_text()).map(|it| it.written(&scenario.model));
    let mut remarks: Vec<String> = settings.map(|(key, value)| format!("{key}={value}.")).collect();
    if changes.is_empty() {
        remarks.push("It changes nothing that counts.".into());
    }
    remarks.extend(answer.remark_on_ignored());
    remarks
}

fn count_copies(entries: &mut [Submission], identities: &[String]) {
    let mut holders = BTreeMap::<Option<String>, BTreeSet<&String>>::new();
    for (entry, identity) in entries.iter().zip(identities) {
        holders.entry(entry.fingerprint.clone()).or_default().insert(identity);
    }
    entries.iter_mut().for_each(|entry| entry.copies = holders[&entry.fingerprint].len() - 1);
}
