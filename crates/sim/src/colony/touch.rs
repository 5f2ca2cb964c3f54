//! How the colony answers a hand. Nobody witnesses a touch, so nobody learns from one.

use super::state::{Bug, Colony};
use crate::space::Point;
use crate::{Landing, Touch};

impl Colony {
    pub(super) fn answer(&mut self, touch: Touch) -> Landing {
        match touch {
            Touch::Add { kind, at } => self.add_bug(kind, at),
            Touch::Move { what, to } => {
                let me = self.stage.find(what)?;
                self.stage[me].at = to;
                Ok(what)
            }
            Touch::Remove { what } => {
                self.stage.take_out(self.stage.find(what)?);
                self.living[usize::from(what.kind)] -= 1;
                self.count_founders();
                Ok(what)
            }
            Touch::Interrupt { .. } | Touch::Paint { .. } => unreachable!("the colony declares neither"),
            Touch::Set { what, dial, value } => {
                let me = self.stage.find(what)?;
                let [mate, destroy] = &mut self.stage[me].body.drives;
                let dials =
                    [&mut mate.satiation, &mut destroy.satiation, &mut mate.priority, &mut destroy.priority];
                *dials[usize::from(dial)] = value;
                Ok(what)
            }
        }
    }

    fn add_bug(&mut self, species: u8, at: Point) -> Landing {
        let (now, index) = (self.stage.tick, usize::from(species));
        let most =
            if now == 0 { self.rules.room } else { self.rules.room.min(self.tenfold().saturating_sub(1)) };
        if self.stage.animats.len() >= most {
            return Err(format!(
                "The world is at its limit of {most} creatures. One more would overcrowd it."
            ));
        }
        self.living[index] += 1;
        self.count_founders();
        let bug = Bug::new(self.rules.strength[index], now, now, self.rules.priorities[index]);
        Ok(self.stage.put_in(species, at, bug))
    }

    fn count_founders(&mut self) {
        if self.stage.tick == 0 {
            self.founders = self.living;
        }
    }
}
