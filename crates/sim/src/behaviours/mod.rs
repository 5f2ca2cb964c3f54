//! A species' own behaviours, in any world: what they add to its model, their variables, and their part in a turn.

mod access;
mod conduct;
mod declared;
mod repertoire;
mod thought;
mod turn;

pub(crate) use conduct::Conduct;
pub use declared::owner_of;
pub(crate) use declared::{MOST_PLOTTED, Own, TONES, capitalised, slider};
pub use repertoire::Repertoire;
pub(crate) use repertoire::surroundings;
pub(crate) use turn::take_turn;
