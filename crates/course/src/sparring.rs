//! A student's own matches, against a tournament's opponents or a friend's entry.

use crate::lesson::Lesson;
use crate::matches::Matches;
use crate::standings::{interval, share_of};
use scenario::{Result, Scenario, link};
use serde::Serialize;
use std::cmp::Ordering;

/// Each is played in both seatings.
const SEEDS: u32 = 30;

pub struct Sparring {
    /// The student's entry is the first.
    pub matches: Matches,
    rivals: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct HeadToHead {
    pub rival: String,
    /// There is none where it is too close to call.
    pub is_won: Option<bool>,
    /// "Won 31, drew 2 and lost 27."
    pub text: String,
    /// These two open a match with the student in the first seat.
    pub a_win: Option<String>,
    pub a_loss: Option<String>,
}

impl Sparring {
    /// `friend` is any text with a link in it. Without one, the rivals are the built-in opponents.
    pub fn new(lesson: &Lesson, work: &Scenario, friend: Option<&str>) -> Result<Self> {
        let tournament = lesson.tournament()?;
        let own = tournament.enter(work)?;
        let rivals = match friend.map(|text| link::find(text).links) {
            None => tournament.opponents.clone(),
            Some(links) if links.is_empty() => {
                return Err("Paste the link that your friend would hand in.".into());
            }
            Some(links) => {
                let entry = lesson
                    .answer_among(links.iter().map(String::as_str).collect())
                    .and_then(|it| tournament.enter(&it));
                vec![(
                    "Your friend".into(),
                    entry.map_err(|fault| format!("Your friend's entry cannot play. {fault}"))?,
                )]
            }
        };
        let (rivals, entries): (Vec<_>, Vec<_>) = rivals.into_iter().unzip();
        let pairs = (1..=rivals.len()).map(|rival| [0, rival]);
        let matches =
            Matches::new(tournament, [vec![own], entries].concat(), pairs, lesson.scenario.seed, SEEDS)?;
        Ok(Self { matches, rivals })
    }

    /// What stands for the student's entry in a table with its names hidden.
    pub fn code(&self) -> String {
        self.matches.entries[0].code()
    }

    /// There are none until all have been played.
    pub fn bouts(&self) -> Vec<HeadToHead> {
        (1..)
            .zip(&self.rivals)
            .filter(|_| self.matches.is_done())
            .map(|(rival, name)| self.bout(rival, name))
            .collect()
    }

    fn bout(&self, rival: usize, name: &str) -> HeadToHead {
        let played = self.matches.between(0, rival);
        let that_went = |how: Ordering| played.clone().filter(move |it| it.outcome() == how);
        let [won, drawn, lost] =
            [Ordering::Greater, Ordering::Equal, Ordering::Less].map(|how| that_went(how).count());
        let example = |how| that_went(how).find(|it| it.seat == 0).map(|it| self.matches.link(0, rival, it));
        let [low, high] = interval(share_of(played.clone()).unwrap_or(0.5), (2 * SEEDS).into());
        let faults = match played.clone().filter(|it| it.has_faults).count() {
            0 => String::new(),
            count => format!(" Yours had faults in {count} of them."),
        };
        HeadToHead {
            rival: name.into(),
            is_won: (low > 0.5 || high < 0.5).then_some(low > 0.5),
            text: format!("Won {won}, drew {drawn} and lost {lost}.{faults}"),
            a_win: example(Ordering::Greater),
            a_loss: example(Ordering::Less),
        }
    }
}
