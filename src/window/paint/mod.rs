//! What every part of the window draws with.

mod canvas;
mod font;
pub mod theme;

pub use canvas::{Canvas, blended};
pub use font::Pen;
pub use theme::Theme;
