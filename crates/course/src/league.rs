//! A class's tournament. Its rules and seeds all come from the instructor's copy of the lesson.

use crate::admission::Admitted;
use crate::class_list::ClassList;
use crate::lesson::Lesson;
use crate::matches::Matches;
use crate::standings::{MOST_RIVALS, Meetings, Standing, schedule};
use crate::tournament::Entry;
use report::number::for_people;
use scenario::Result;

const MOST_ENTRIES: usize = 1000;
/// With one, a seed's own quirks would pass for an entry's.
const LEAST_SEEDS: u32 = 2;

pub struct League {
    pub matches: Matches,
    pub(crate) lesson: Lesson,
    pub(crate) list: ClassList,
    pub(crate) entrants: Vec<Entrant>,
    meetings: Meetings,
}

pub(crate) struct Entrant<E = usize> {
    pub label: String,
    /// Among the list's students. A built-in opponent has none.
    pub row: Option<usize>,
    /// Its place among the matches' entries, once those are known, or why it has none.
    pub entry: Result<E>,
    pub remarks: Vec<String>,
}

/// An entrant with its place in the table.
pub(crate) struct Placed<'a> {
    pub entrant: &'a Entrant,
    pub entry: usize,
    pub standing: Standing,
    pub rank: usize,
    /// The best and the worst rank that the intervals allow.
    pub ranks: [usize; 2],
    pub copies: usize,
}

impl League {
    pub fn new(lesson: &Lesson, class_list: &str, first_seed: u32, has_opponents: bool) -> Result<Self> {
        let (tournament, list) = (lesson.tournament()?, ClassList::read(class_list)?);
        if list.students.len() > MOST_ENTRIES {
            let [count, most] = [list.students.len(), MOST_ENTRIES].map(|it| for_people(it as f64));
            return Err(format!("{count} entries are over the limit of {most} in one tournament."));
        }
        let starter = tournament.enter(&lesson.scenario).ok().map(|entry| entry.key);
        let mut arrivals: Vec<Entrant<Entry>> = vec![];
        for ((row, cells), label) in list.students.iter().enumerate().zip(list.labels()) {
            let answer = lesson.answer_in(cells, &list, &tournament.admission);
            let mut remarks = Vec::from_iter(answer.as_ref().ok().and_then(Admitted::remark_on_ignored));
            let entry = answer.and_then(|answer| tournament.entry_of(&answer));
            if entry.as_ref().is_ok_and(|it| Some(it.key) == starter) {
                remarks.push("It is the starter, unchanged.".into());
            }
            remarks.extend(cells.doubt.clone());
            arrivals.push(Entrant { label, row: Some(row), entry, remarks });
        }
        if has_opponents {
            for (name, entry) in &tournament.opponents {
                let label = format!("{name} (built in)");
                arrivals.push(Entrant { label, row: None, entry: Ok(entry.clone()), remarks: vec![] });
            }
        }
        // Equal entries are played once, and nothing from here on depends on the list's order.
        let mut entries: Vec<Entry> =
            arrivals.iter().filter_map(|it| it.entry.clone().ok()).map(Entry::unsigned).collect();
        entries.sort_by(|a, b| a.place().cmp(&b.place()));
        entries.dedup_by_key(|entry| entry.key);
        let index = |entry: Entry| entries.partition_point(|other| other.key < entry.key);
        let mut entrants: Vec<Entrant> = arrivals
            .into_iter()
            .map(|Entrant { label, row, entry, remarks }| Entrant {
                label,
                row,
                entry: entry.map(index),
                remarks,
            })
            .collect();
        entrants.sort_by(|a, b| a.label.cmp(&b.label));
        let mut held: Vec<usize> = entrants.iter().filter_map(|it| it.entry.clone().ok()).collect();
        held.sort();
        let rivals = held.len().saturating_sub(1).clamp(1, MOST_RIVALS) as u32;
        let (seeds, meetings) =
            (tournament.matches.div_ceil(2 * rivals).max(LEAST_SEEDS), schedule(held, first_seed));
        let pairs = meetings
            .iter()
            .enumerate()
            .flat_map(|(entry, rivals)| rivals.keys().map(move |&rival| [entry, rival]));
        let matches = Matches::new(tournament, entries, pairs, first_seed, seeds)?;
        Ok(Self { matches, lesson: lesson.clone(), list, entrants, meetings })
    }

    /// How many of the entrants can play.
    pub(crate) fn field(&self) -> usize {
        self.entrants.iter().filter(|it| it.entry.is_ok()).count()
    }

    pub(crate) fn is_sampled(&self) -> bool {
        self.field() > MOST_RIVALS + 1
    }

    /// Best first. Nobody has a place until all have played.
    pub(crate) fn placings(&self) -> Vec<Placed<'_>> {
        if !self.matches.is_done() || self.field() < 2 {
            return vec![];
        }
        let holders = |entry: usize| self.entrants.iter().filter(|it| it.entry == Ok(entry)).count();
        let standing =
            |(entry, rivals)| Standing::of(&self.matches, entry, rivals, holders(entry), self.is_sampled());
        let standings: Vec<Standing> = self.meetings.iter().enumerate().map(standing).collect();
        let playing: Vec<(&Entrant, usize)> =
            self.entrants.iter().filter_map(|it| Some((it, it.entry.clone().ok()?))).collect();
        let count = |test: &dyn Fn(&Standing) -> bool| {
            playing.iter().filter(|(_, entry)| test(&standings[*entry])).count()
        };
        let mut placings = vec![];
        for &(entrant, entry) in &playing {
            let standing @ Standing { share, interval: [low, high], .. } = standings[entry];
            let ranks =
                [1 + count(&|it| it.interval[0] > high), playing.len() - count(&|it| it.interval[1] < low)];
            let rank = 1 + count(&|it| it.share > share);
            placings.push(Placed { entrant, entry, standing, rank, ranks, copies: holders(entry) - 1 });
        }
        placings.sort_by_key(|it| (it.rank, it.entry));
        placings
    }
}
