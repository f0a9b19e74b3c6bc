//! Boards and series as text and as pictures.

mod chart;
mod framing;
mod image;
pub mod palette;
pub mod svg;
pub mod text;

pub use chart::{Chart, Series};
pub use image::{save_gif, save_png};
