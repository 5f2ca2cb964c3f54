//! How the foraging world answers a hand. Whatever ends a meal is an interruption, as the world's own are.

use super::rules::{MOST_FORAGERS, MOST_SOURCES};
use super::state::{Doing, Forager, Foraging, NEEDS, Need, Source};
use crate::space::Point;
use crate::touch::GONE;
use crate::{Handle, Landing, Touch};

/// The kinds, as handles number them.
pub const FORAGER: u8 = 0;
pub const FOOD: u8 = 1;

impl Foraging {
    pub(super) fn answer(&mut self, touch: Touch) -> Landing {
        let source = touch.kind().and_then(|kind| kind.checked_sub(FOOD));
        let need = source.map_or(Need::Groom, |source| NEEDS[usize::from(source)]);
        match touch {
            Touch::Paint { .. } => unreachable!("this world has no field"),
            Touch::Add { kind: FORAGER, at } => self.add_forager(at.wrapped()),
            Touch::Add { kind, at } => {
                self.add_source(need, at.wrapped()).map(|number| Handle::new(kind, number))
            }
            Touch::Move { what, to } => {
                self.carry(need, self.index_of(need, what)?, to.wrapped());
                Ok(what)
            }
            Touch::Remove { what } => {
                self.remove(need, self.index_of(need, what)?);
                Ok(what)
            }
            Touch::Interrupt { what } => self.drive_off(self.stage.find(what)?).map(|()| what),
            Touch::Set { what, dial, value } => {
                self.latch_mut(self.stage.find(what)?, NEEDS[usize::from(dial)]).level = value;
                Ok(what)
            }
        }
    }

    /// As a target of `need`: a forager is one for grooming.
    fn index_of(&self, need: Need, what: Handle) -> Result<usize, String> {
        match need {
            Need::Groom => self.stage.find(what),
            _ => {
                self.sources[need as usize].iter().position(|it| it.number == what.number).ok_or(GONE.into())
            }
        }
    }

    fn add_forager(&mut self, at: Point) -> Landing {
        if self.stage.animats.len() >= MOST_FORAGERS {
            return Err("The world is at its limit of 10,000 foragers.".into());
        }
        self.order.push(self.stage.animats.len() as u32);
        self.headcount += 1;
        Ok(self.stage.put_in(FORAGER, at, Forager::new(&self.rules)))
    }

    fn add_source(&mut self, need: Need, at: Point) -> Result<u32, String> {
        let (sources, made) = (&mut self.sources[need as usize], &mut self.sources_made[need as usize]);
        if sources.len() >= MOST_SOURCES {
            return Err("The world is at its limit of 1,000 sources of one kind.".into());
        }
        *made += 1;
        sources.push(Source { at, load: self.rules.load, number: *made });
        Ok(*made)
    }

    /// The need that a forager was consuming for in its last turn, and at which target.
    fn meal(&self, me: usize) -> Option<(Need, u32)> {
        let need = self.stage[me].body.serving.filter(|_| self.stage[me].body.doing == Doing::Consuming)?;
        Some((need, self.latch(me, need).target?))
    }

    /// Those who are only on their way to it follow it.
    fn carry(&mut self, need: Need, index: usize, to: Point) {
        for me in 0..self.stage.animats.len() {
            let is_carried = need == Need::Groom && me == index;
            if let Some(meal) = self.meal(me).filter(|&meal| is_carried || meal == (need, index as u32)) {
                self.lose_target(me, meal.0);
            }
        }
        match need {
            Need::Groom => self.stage[index].at = to,
            _ => self.sources[need as usize][index].at = to,
        }
    }

    fn remove(&mut self, need: Need, index: usize) {
        let gone = index as u32;
        let renumbered = |other: u32| (other != gone).then(|| other - u32::from(other > gone));
        self.interrupt_all_after(need, gone);
        for animat in &mut self.stage.animats {
            let latch = &mut animat.body.needs[need as usize];
            latch.target = latch.target.and_then(renumbered);
            latch.forced.barred = latch.forced.barred.and_then(renumbered);
        }
        if need == Need::Groom {
            self.order = self.order.iter().copied().filter_map(renumbered).collect();
            self.headcount -= usize::from(self.stage.tick == 0);
            self.stage.take_out(index);
        } else {
            self.sources[need as usize].remove(index);
        }
    }

    /// As in a forced interruption, it may not go back to the source that it was driven from.
    fn drive_off(&mut self, me: usize) -> Result<(), String> {
        let need = self.stage[me].body.serving.filter(|&need| self.wants(me, need));
        let need = need.ok_or("It is not after anything, so there is nothing to interrupt.")?;
        if let Some((Need::Food | Need::Drink, source)) = self.meal(me) {
            self.latch_mut(me, need).forced.barred = Some(source);
        }
        self.lose_target(me, need);
        Ok(())
    }
}
