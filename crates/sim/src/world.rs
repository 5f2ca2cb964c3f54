//! What a world must provide.

use crate::declare::{About, Ending, Source};
use crate::looks::Sprite;
use crate::tables::{Action, Measure, Metric, Sense};
use crate::view::{Curve, Portrait};
use crate::{Animat, Digest, Incident, Landing, Settings, Stage, Touch};
use posh::Words;
use script::{Analysis, Fault};
use std::sync::Arc;

/// Gives a newborn, by its index and that of any parent, what its behaviours need.
pub(crate) type Welcome<'a, W> = &'a mut dyn FnMut(&mut W, usize, Option<usize>);

/// The most that its plan and behaviours add to the cost of one creature of a species.
#[derive(Clone, Copy, Default)]
pub(crate) struct Burden {
    pub numbers: usize,
    pub tests: usize,
}

/// A world supplies senses, actions and physics. Every choice is left to the plans.
///
/// Its state is a plain value, so a clone is a checkpoint. One that is written in Rust fills in the three tables.
/// The one that runs a text has none, and answers in their place.
pub(crate) trait World: Clone + Send + 'static {
    /// What a creature has in this world, besides a place and a mind.
    type Body: Clone + Send + 'static;

    const SENSES: &[Sense<Self>] = &[];
    const ACTIONS: &[Action<Self>] = &[];
    const METRICS: &[Metric<Self, Self::Body>] = &[];
    /// Whether a creature pays for the senses that it reads, which can have faults.
    const IS_METERED: bool = false;
    /// Whether its first [`posh::GLANCED`] senses are flags that cost next to nothing.
    const HAS_QUICK_FLAGS: bool = false;

    /// Takes new values for the live settings. It changes rules only, never state.
    fn retune(&mut self, settings: &Settings);

    /// Takes a new text, and new plans and behaviours. If the creatures cannot bear it, it ends the run instead, and says no.
    fn take_over(
        &mut self,
        _rules: Option<&Arc<Analysis>>,
        _settings: &Settings,
        _burdens: &[Burden],
    ) -> bool {
        true
    }

    fn stage(&self) -> &Stage<Self::Body>;
    fn stage_mut(&mut self) -> &mut Stage<Self::Body>;

    /// One tick, in which each living creature is given to `plans` once.
    fn step(&mut self, plans: &mut impl Plans);

    /// How many share the budget for all plans and behaviours.
    #[inline(always)]
    fn crowd(&self) -> usize {
        self.stage().animats.len()
    }

    /// These six are of the creature at `index`.
    #[inline(always)]
    fn species(&self, index: usize) -> usize {
        self.stage()[index].species.into()
    }

    #[inline(always)]
    fn sense_count(&self, _index: usize) -> usize {
        Self::SENSES.len()
    }

    #[inline(always)]
    fn sense(&self, _index: usize, _sense: usize, _steps_left: &mut u32) -> Result<f64, Fault> {
        unreachable!("only a metered world is asked")
    }

    #[inline(always)]
    fn action_count(&self, _index: usize) -> usize {
        Self::ACTIONS.len()
    }

    /// Says whether it succeeded.
    #[inline(always)]
    fn act(&mut self, index: usize, action: usize, _arguments: &[f64], _welcome: Welcome<Self>) -> bool {
        (Self::ACTIONS[action].run)(self, index)
    }

    /// Asked just after a failure. It finishes the sentence "it fails: …".
    fn why_not(&self, index: usize, action: usize) -> Words {
        (Self::ACTIONS[action].why_not)(self, index).into()
    }

    /// Ends the run for a fault in a sense that the creature at `index` has read in earnest.
    fn fail(&mut self, _index: usize, _fault: Fault) {}

    /// The fault that has ended the run, if one has.
    fn mishap(&self) -> Option<Incident> {
        None
    }

    /// One of its own that is no mean.
    fn measure(&self, metric: &Source) -> Option<f64> {
        let &Source::World(index) = metric else { return None };
        if let Measure::Whole(read) = Self::METRICS[index].measure { Some(read(self)) } else { None }
    }

    /// Lets `take` have each part of one of its own means, among these creatures.
    fn parts(&self, metric: &Source, animats: &[Animat<Self::Body>], mut take: impl FnMut(f64)) {
        if let Source::World(index) = *metric
            && let Measure::Mean(species, read) = Self::METRICS[index].measure
        {
            animats.iter().filter(|it| it.alive && it.species == species).for_each(|it| take(read(&it.body)));
        }
    }

    /// Answers a hand, between ticks. The touch fits the world's kinds and dials, but its subject may be gone.
    fn touch(&mut self, touch: Touch) -> Landing;

    /// Readies whatever its senses rely on, for them to be read between ticks.
    fn look_around(&mut self) {}

    /// Adds all state that the stage does not already cover.
    fn digest(&self, digest: &mut Digest);

    /// Lists what to draw, bottom layer first.
    fn sprites(&self, draw: &mut dyn FnMut(Sprite));

    /// The cells of each field, row by row.
    fn fields(&self) -> &[Vec<f64>] {
        &[]
    }

    /// Why the run can go no further, if it cannot.
    fn ending(&self) -> Option<&Ending> {
        None
    }

    /// What the inspector shows of one creature.
    fn portrait(&self, _index: usize) -> Portrait {
        Portrait::default()
    }

    /// Adds the values of its dials, or of all the variables that a text gives it.
    fn variables(&self, index: usize, numbers: &mut Vec<f64>);

    /// The lines of a [`Curves`](crate::declare::Shape::Curves) plot.
    fn curves(&self) -> Vec<Curve> {
        vec![]
    }

    /// Memory held outside the stage, for the budget of checkpoints.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A world that is written in Rust.
pub(crate) trait Compiled: World {
    fn about() -> About;

    /// Fills an empty stage.
    fn new(settings: &Settings, stage: Stage<Self::Body>) -> Self;
}

/// The creatures' plans and behaviours, as a world sees them.
pub(crate) trait Plans {
    /// Lets the creature at `index` perform at most one action.
    fn run<W: World>(&mut self, world: &mut W, index: usize);

    /// For one who is born outside any action.
    fn welcome<W: World>(&mut self, world: &mut W, child: usize, parent: Option<usize>);
}
