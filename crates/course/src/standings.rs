//! Who meets whom in a league, and how sure its points are.

use crate::matches::{Matches, Played};
use sim::Rng;
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// In a larger class, each entry meets so many of the others. It must be even.
pub const MOST_RIVALS: usize = 50;
/// For a 95% interval.
const Z: f64 = 1.959_964;

/// For each distinct entry, how many times its holders meet each other one.
pub type Meetings = Vec<BTreeMap<usize, usize>>;

/// `held` has each student's entry, in order. They stand in a shuffled ring, and each meets those nearest on either side.
pub fn schedule(mut held: Vec<usize>, seed: u32) -> Meetings {
    let (count, mut meetings) = (held.len(), vec![BTreeMap::new(); held.last().map_or(0, |last| last + 1)]);
    Rng::new(seed).shuffle(&mut held);
    let is_near =
        |offset: &usize| count <= MOST_RIVALS + 1 || (*offset).min(count - offset) <= MOST_RIVALS / 2;
    for (place, &entry) in held.iter().enumerate() {
        for offset in (1..count).filter(is_near) {
            *meetings[entry].entry(held[(place + offset) % count]).or_default() += 1;
        }
    }
    meetings
}

/// Wilson's interval for a share of the points, from so many matches.
pub fn interval(share: f64, matches: f64) -> [f64; 2] {
    let pull = Z * Z / matches;
    let (centre, margin) = (share + pull / 2.0, (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt());
    [centre - margin, centre + margin].map(|end| (end / (1.0 + pull)).clamp(0.0, 1.0))
}

pub fn share_of<'a>(played: impl Iterator<Item = &'a Played>) -> Option<f64> {
    let (points, count) = played.fold((0.0, 0.0), |(points, count), it| (points + it.points(), count + 1.0));
    (count > 0.0).then(|| points / count)
}

/// One distinct entry's results. The counts are for each of its holders.
#[derive(Clone, Copy)]
pub struct Standing {
    /// Of the points that it played for.
    pub share: f64,
    pub interval: [f64; 2],
    pub won: f64,
    pub drawn: f64,
    pub lost: f64,
    pub faulty: f64,
}

impl Standing {
    /// `is_sampled` says that it met only some of the others.
    pub fn of(
        matches: &Matches,
        entry: usize,
        rivals: &BTreeMap<usize, usize>,
        holders: usize,
        is_sampled: bool,
    ) -> Self {
        let total = |each: &dyn Fn(usize) -> f64| {
            rivals.iter().map(|(&rival, &times)| each(rival) * times as f64).sum::<f64>()
        };
        let count = |test: &dyn Fn(&Played) -> bool| {
            total(&|rival| matches.between(entry, rival).filter(|it| test(it)).count() as f64)
        };
        let [won, drawn, lost] =
            [Ordering::Greater, Ordering::Equal, Ordering::Less].map(|how| count(&|it| it.outcome() == how));
        let (share, meetings) = ((won + drawn / 2.0) / (won + drawn + lost), total(&|_| 1.0));
        // Rivals that give the very same scores add no evidence, however they are written.
        let mut alike: BTreeMap<Vec<_>, f64> = BTreeMap::new();
        for (&rival, &times) in rivals {
            let scores =
                matches.between(entry, rival).flat_map(|it| it.scores).map(|it| it.map(f64::to_bits));
            *alike.entry(scores.collect()).or_default() += times as f64;
        }
        // Kish's effective number.
        let distinct = meetings * meetings / alike.values().map(|times| times * times).sum::<f64>();
        let mut evidence = distinct * 2.0 * f64::from(matches.batch.trials);
        let deviation = |rival| share_of(matches.between(entry, rival)).unwrap_or(share) - share;
        let spread = total(&|rival| deviation(rival) * deviation(rival)) / meetings;
        if is_sampled && spread > 0.0 {
            // Then there is luck in whom it met, too.
            evidence = evidence.min(distinct * share * (1.0 - share) / spread);
        }
        let [won, drawn, lost, faulty] =
            [won, drawn, lost, count(&|it| it.has_faults)].map(|it| it / holders as f64);
        Self { share, interval: interval(share, evidence), won, drawn, lost, faulty }
    }
}
