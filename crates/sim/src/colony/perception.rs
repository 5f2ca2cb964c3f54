//! What a creature sees. All places and head counts are those of the tick's start.

use super::state::{Colony, Purpose};

impl Colony {
    /// How many kin (itself included) or foes are in sight.
    pub(super) fn in_sight(&self, me: usize, purpose: Purpose) -> u32 {
        let known = &self.survey.head_counts[me][purpose as usize];
        if known.get() == 0 {
            // One that was born in this tick is not on the grid.
            let is_unseen = purpose == Purpose::Mate && me >= self.survey.places.len();
            let (mut count, animat) = (1 + u32::from(is_unseen), &self.stage[me]);
            self.survey
                .grid
                .within(purpose.concerns(animat.species), animat.at, self.rules.sight, |_, _| count += 1);
            known.set(count);
        }
        known.get() - 1
    }

    /// An event matters less the more there are of those whom it concerns.
    pub(super) fn share(&self, me: usize, purpose: Purpose, amount: f64) -> f64 {
        amount / f64::from(self.in_sight(me, purpose).max(1))
    }

    pub(super) fn reward(&self, me: usize, purpose: Purpose) -> f64 {
        self.stage[me].body.drives[purpose as usize].reward(self.share(me, purpose, self.rules.deed))
    }

    pub(super) fn nearest_in_sight(&self, me: usize, purpose: Purpose) -> Option<usize> {
        let animat = &self.stage[me];
        self.survey
            .grid
            .nearest(purpose.concerns(animat.species), animat.at, self.rules.sight, |other| other != me)
    }

    #[inline]
    pub(super) fn is_fertile(&self, me: usize) -> bool {
        self.stage[me].body.fertile_from <= self.stage.tick
    }

    /// The nearest creature in reach with which this one could mate or fight now. Both must be willing.
    #[inline(always)]
    pub(super) fn partner(&self, me: usize, purpose: Purpose) -> Option<usize> {
        let is_willing = |who: usize| {
            self.stage[who].body.trip == Some(purpose)
                && (purpose == Purpose::Destroy || self.is_fertile(who))
        };
        if !is_willing(me) {
            return None;
        }
        let animat = &self.stage[me];
        let species = purpose.concerns(animat.species);
        self.survey
            .grid
            .nearest(species, animat.at, self.rules.reach, |other| other != me && is_willing(other))
    }
}
