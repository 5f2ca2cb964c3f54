//! The world that runs a text. See `docs/worlds.md`.

mod about;
mod board;
mod cells;
mod fields;
mod life;
mod neighbours;
mod running;
mod state;
mod touch;
mod view;

pub(crate) use about::declare;
pub use about::{LINK_KEYS, STARTER};
pub(crate) use running::Written;

use crate::declare::{Ending, Source};
use crate::looks::Sprite;
use crate::view::Portrait;
use crate::{Animat, Burden, Digest, Incident, Landing, Plans, Settings, Stage, Touch, Welcome, World};
use posh::Words;
use running::{Errand, METRIC_BUDGET};
use script::physics::{Measure, Order};
use script::{Analysis, Exit, Fault};
use state::Body;
use std::sync::Arc;

impl World for Written {
    type Body = Body;

    const IS_METERED: bool = true;

    fn retune(&mut self, settings: &Settings) {
        self.read_settings(settings);
    }

    fn take_over(&mut self, rules: Option<&Arc<Analysis>>, settings: &Settings, burdens: &[Burden]) -> bool {
        self.rewrite(rules.expect("it has a text"), settings, burdens)
    }

    #[inline(always)]
    fn stage(&self) -> &Stage<Body> {
        &self.state.stage
    }

    #[inline(always)]
    fn stage_mut(&mut self) -> &mut Stage<Body> {
        &mut self.state.stage
    }

    fn step(&mut self, plans: &mut impl Plans) {
        let (program, adults) = (self.program.clone(), self.state.stage.animats.len());
        self.begin_work();
        self.run_blocks(&program.routines.each_tick, None, plans);
        let turns = self.turns(adults);
        for index in turns.iter().map(|&index| index as usize) {
            let kind = &program.physics.kinds[self.state.kind_of(index)];
            if self.run_blocks(&kind.routines.each_tick, Some(index), plans) && kind.is_species {
                plans.run(self, index);
            }
        }
        self.desk.get_mut().turns = turns;
        self.run_blocks(&program.physics.after_tick, None, plans);
        self.work_out_fields();
        self.clear_away_the_dead();
        for end in &program.physics.endings {
            if self.value_of(Errand::of_world(end.test)).is_some_and(|holds| holds != 0.0) {
                self.ending = Some(Ending { key: end.key.clone().into(), text: end.sentence.clone().into() });
            }
        }
    }

    #[inline(always)]
    fn crowd(&self) -> usize {
        self.state.creatures as usize
    }

    #[inline(always)]
    fn sense_count(&self, index: usize) -> usize {
        self.kind_at(index).routines.senses.len()
    }

    #[inline(always)]
    fn sense(&self, index: usize, sense: usize, steps_left: &mut u32) -> Result<f64, Fault> {
        self.read(Errand::of(index, self.kind_at(index).routines.senses[sense]), steps_left)
    }

    #[inline(always)]
    fn action_count(&self, index: usize) -> usize {
        self.kind_at(index).routines.actions.len()
    }

    fn act(&mut self, index: usize, action: usize, arguments: &[f64], welcome: Welcome<Self>) -> bool {
        let function = self.kind_at(index).routines.actions[action];
        let exit = self.run(Errand { arguments, ..Errand::of(index, function) }, welcome);
        self.unmet = if let Some(Exit::Failed(site)) = exit { Some(site) } else { None };
        exit == Some(Exit::Done)
    }

    fn why_not(&self, _: usize, _: usize) -> Words {
        let unmet = self.unmet.map(|site| format!("`{}` is not met", self.rules.quote(site)).into());
        unmet.unwrap_or("the run has ended".into())
    }

    fn fail(&mut self, index: usize, fault: Fault) {
        self.end_with_fault(Some(index), fault);
    }

    fn mishap(&self) -> Option<Incident> {
        self.mishap
    }

    fn measure(&self, metric: &Source) -> Option<f64> {
        match self.measure_of(metric)? {
            Measure::Count(breeds) => Some(self.state.count(breeds).into()),
            Measure::Shared(offset) => Some(self.state.numbers[offset]),
            Measure::Function(function) => self.read(Errand::of_world(function), &mut { METRIC_BUDGET }).ok(),
            Measure::Mean(..) => None,
        }
    }

    fn parts(&self, metric: &Source, animats: &[Animat<Body>], mut take: impl FnMut(f64)) {
        if let Some(Measure::Mean(breeds, offset)) = self.measure_of(metric)
            && self.state.count(breeds) > 0
        {
            let members = animats.iter().filter(|it| breeds.hold(it.species));
            members.for_each(|it| take(self.state.numbers[it.body.row as usize + offset]));
        }
    }

    fn touch(&mut self, touch: Touch) -> Landing {
        self.answer(touch)
    }

    fn digest(&self, digest: &mut Digest) {
        for Animat { heading, body, .. } in &self.state.stage.animats {
            digest.point(*heading).word(body.born).word(body.number);
        }
        for &number in self.state.numbers.iter().chain(self.state.fields.iter().flatten()) {
            digest.number(number);
        }
    }

    fn sprites(&self, draw: &mut dyn FnMut(Sprite)) {
        view::sprites(self, draw);
    }

    fn fields(&self) -> &[Vec<f64>] {
        &self.state.fields
    }

    fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    fn variables(&self, index: usize, numbers: &mut Vec<f64>) {
        view::variables(self, index, numbers);
    }

    fn portrait(&self, index: usize) -> Portrait {
        view::portrait(self, index)
    }

    fn heap_bytes(&self) -> usize {
        size_of::<f64>() * (self.state.numbers.len() + self.state.fields.iter().map(Vec::len).sum::<usize>())
    }
}

impl Written {
    /// Says whether the run goes on, and whoever they were for is still alive.
    #[inline(always)]
    fn run_blocks(&mut self, blocks: &[usize], me: Option<usize>, plans: &mut impl Plans) -> bool {
        let goes_on = |it: &Self| it.ending.is_none() && me.is_none_or(|me| it.state.stage[me].alive);
        for &block in blocks {
            if !goes_on(self) {
                return false;
            }
            self.run(Errand { me, ..Errand::of_world(block) }, &mut |world, child, parent| {
                plans.welcome(world, child, parent)
            });
        }
        goes_on(self)
    }

    fn measure_of(&self, metric: &Source) -> Option<Measure> {
        let Source::Named(key) = metric else { return None };
        self.program.physics.metrics.get(&**key).copied()
    }

    /// The indices of those among the first `adults` who have anything to do, in the order of their turns.
    fn turns(&mut self, adults: usize) -> Vec<u32> {
        let (physics, stage) = (&self.program.physics, &mut self.state.stage);
        let mut turns = std::mem::take(&mut self.desk.get_mut().turns);
        let kinds = || stage.animats[..adults].iter().map(|it| usize::from(it.body.kind)).zip(0..);
        let is_active = |kind: usize| {
            physics.kinds[kind].is_species || !physics.kinds[kind].routines.each_tick.is_empty()
        };
        turns.clear();
        if physics.order != Order::Kinds {
            turns.extend(kinds().filter(|&(kind, _)| is_active(kind)).map(|(_, index)| index));
            if physics.order == Order::Random {
                stage.rng.shuffle(&mut turns);
            }
            return turns;
        }
        for kind in (0..physics.kinds.len()).filter(|&kind| is_active(kind)) {
            let (first, members) = (turns.len(), stage.animats[..adults].iter().zip(0..));
            turns.extend(members.filter(|(it, _)| usize::from(it.body.kind) == kind).map(|(_, index)| index));
            stage.rng.shuffle(&mut turns[first..]);
        }
        turns
    }
}
