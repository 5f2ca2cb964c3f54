//! Draws a [`lab::figure::Figure`] with plotters, on any back end. It knows nothing of worlds or runs.

mod draw;
mod svg;
mod theme;

pub use draw::{Frame, Surface, draw};
pub use svg::svg;
pub use theme::Theme;
