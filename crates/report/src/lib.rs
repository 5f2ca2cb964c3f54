//! Results as data, and the forms that they leave in: text, CSV, JSON, SVG or a canvas.
//!
//! It knows nothing of where a number came from.

mod block;
mod draw;
pub mod figure;
pub mod join;
pub mod number;
mod svg;
pub mod table;
mod theme;

pub use block::{Block, Report};
pub use draw::{Frame, Surface, draw};
pub use svg::svg;
pub use theme::Theme;
