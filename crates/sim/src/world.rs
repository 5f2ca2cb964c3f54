//! What a world must provide.

use crate::declare::{About, Ending};
use crate::looks::Sprite;
use crate::tables::{Action, Metric, Sense};
use crate::view::{Curve, Portrait};
use crate::{Digest, Landing, Settings, Stage, Touch};

/// A world supplies senses, actions and physics. Every choice is left to the plans.
///
/// Its state is a plain value, so a clone is a checkpoint.
pub trait World: Clone + Send + 'static {
    /// What a creature has in this world, besides a place and a mind.
    type Body: Clone + Send + 'static;

    const SENSES: &[Sense<Self>];
    const ACTIONS: &[Action<Self>];
    const METRICS: &[Metric<Self, Self::Body>];

    fn about() -> About;

    /// Fills an empty stage.
    fn new(settings: &Settings, stage: Stage<Self::Body>) -> Self;

    /// Takes new values for the live settings. It changes rules only, never state.
    fn retune(&mut self, settings: &Settings);

    fn stage(&self) -> &Stage<Self::Body>;
    fn stage_mut(&mut self) -> &mut Stage<Self::Body>;

    /// One tick, in which each living creature is given to `plans` once.
    fn step(&mut self, plans: &mut impl Plans);

    /// Answers a hand, between ticks. The touch fits the world's kinds and dials, but its subject may be gone.
    fn touch(&mut self, touch: Touch) -> Landing;

    /// Readies whatever its senses rely on, for them to be read between ticks.
    fn look_around(&mut self) {}

    /// Adds all state that the stage does not already cover.
    fn digest(&self, digest: &mut Digest);

    /// Lists what to draw, bottom layer first.
    fn sprites(&self, draw: &mut dyn FnMut(Sprite));

    /// Why the run can go no further, if it cannot.
    fn ending(&self) -> Option<&Ending> {
        None
    }

    /// What the inspector shows of one creature.
    fn portrait(&self, _index: usize) -> Portrait {
        Portrait::default()
    }

    /// The lines of a [`Curves`](crate::declare::Shape::Curves) plot.
    fn curves(&self) -> Vec<Curve> {
        vec![]
    }

    /// Memory held outside the stage, for the budget of checkpoints.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// The creatures' plans, as a world sees them.
pub trait Plans {
    /// Lets the creature at `index` perform at most one action.
    fn run<W: World>(&mut self, world: &mut W, index: usize);
}
