//! What an ant or a spider can do. Each action returns false, having done nothing, if its precondition fails.

use super::state::{ANT, Bug, Colony, Move, Purpose};
use crate::Happening;

impl Colony {
    pub(super) fn start_trip(&mut self, me: usize, purpose: Purpose) -> bool {
        let target = self.stage.rng.point();
        let animat = &mut self.stage[me];
        (animat.body.trip, animat.body.target) = (Some(purpose), target);
        self.tally.trips[usize::from(animat.species)][purpose as usize] += 1;
        true
    }

    pub(super) fn give_up(&mut self, me: usize) -> bool {
        self.stage[me].body.trip.take().is_some()
    }

    pub(super) fn walk(&mut self, me: usize) -> bool {
        let bug = &mut self.stage[me].body;
        if bug.trip.is_some() {
            bug.next_move = Move::Walk;
        }
        bug.trip.is_some()
    }

    /// Moves towards or away from the nearest kin or foe in sight.
    pub(super) fn react(&mut self, me: usize, to: Purpose, how: fn(u32) -> Move) -> bool {
        let Some(other) = self.nearest_in_sight(me, to) else { return false };
        self.stage[me].body.next_move = how(other as u32);
        true
    }

    pub(super) fn mate(&mut self, me: usize) -> bool {
        let Some(partner) = self.engage(me, Purpose::Mate) else { return false };
        let (now, fertile_from) = (self.stage.tick, self.stage.tick + self.rules.cooldown);
        for parent in [me, partner] {
            self.stage[parent].body.fertile_from = fertile_from;
            self.satiate(parent, Purpose::Mate, self.rules.deed);
        }
        // Lamarck: the child inherits what its older parent has learnt.
        let priorities = self.stage[me.min(partner)].body.drives.map(|drive| drive.priority);
        let (species, at) = (self.stage[me].species, self.stage[me].at);
        let health = self.rules.strength[usize::from(species)];
        let child = self.stage.bear(me.min(partner), at, Bug::new(health, now, fertile_from, priorities));
        self.survey.head_counts.push(Default::default());
        self.living[usize::from(species)] += 1;
        self.tally.births += 1;
        self.witness(Happening::Birth, child);
        true
    }

    pub(super) fn fight(&mut self, me: usize) -> bool {
        let Some(foe) = self.engage(me, Purpose::Destroy) else { return false };
        let (ant, spider) = if self.stage[me].species == ANT { (me, foe) } else { (foe, me) };
        self.stage[spider].body.health -= 1;
        let (winner, loser) = if self.stage[spider].body.health == 0 { (ant, spider) } else { (spider, ant) };
        self.satiate(winner, Purpose::Destroy, self.rules.deed);
        self.living[usize::from(self.stage[loser].species)] -= 1;
        self.tally.fights += 1;
        self.stage.kill(loser, "was killed in a fight with", Some(winner));
        self.witness(Happening::Death, loser);
        true
    }

    /// Meeting someone ends both trips, and any move that either had chosen.
    fn engage(&mut self, me: usize, purpose: Purpose) -> Option<usize> {
        let other = self.partner(me, purpose)?;
        for who in [me, other] {
            let bug = &mut self.stage[who].body;
            (bug.trip, bug.next_move) = (None, Move::Stay);
        }
        Some(other)
    }

    fn satiate(&mut self, me: usize, purpose: Purpose, amount: f64) {
        let change = self.share(me, purpose, amount);
        self.stage[me].body.drives[purpose as usize].satiate(change);
    }

    /// The dead cannot learn, so the living learn from what they see. A birth of kin or a death of a foe
    /// is a success. The reverse is a setback, and costs satiation.
    fn witness(&mut self, what: Happening, subject: usize) {
        let (species, at) = (self.stage[subject].species, self.stage[subject].at);
        let mut witnesses = std::mem::take(&mut self.survey.witnesses);
        (0..2).for_each(|group| {
            self.survey.grid.within(group, at, self.rules.sight, |who, _| witnesses.push(who))
        });
        for who in witnesses.drain(..) {
            let purpose = if self.stage[who].species == species { Purpose::Mate } else { Purpose::Destroy };
            let Bug { drives, sightings, .. } = &mut self.stage[who].body;
            let counts = if what == Happening::Birth { &mut sightings.births } else { &mut sightings.deaths };
            counts[purpose as usize] = counts[purpose as usize].saturating_add(1);
            let drive = &mut drives[purpose as usize];
            if (what == Happening::Birth) == (purpose == Purpose::Mate) {
                drive.successes = drive.successes.saturating_add(1);
            } else {
                drive.setbacks = drive.setbacks.saturating_add(1);
                self.satiate(who, purpose, -self.rules.setback);
            }
        }
        self.survey.witnesses = witnesses;
    }
}
