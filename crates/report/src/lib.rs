//! Results as data, and the forms that they leave in: text, CSV, JSON, SVG or a canvas.
//!
//! It knows nothing of where a number came from.

mod block;
mod cell;
pub mod csv;
mod draw;
pub mod figure;
pub mod join;
pub mod number;
mod stream;
mod svg;
pub mod table;
mod theme;

pub use block::{Block, Report};
pub use draw::{Frame, Surface, draw};
pub use stream::Stream;
pub use svg::{svg, svg_of_panels};
pub use theme::Theme;
