//! Boards and series as text and as pictures.

mod chart;
mod framing;
mod image;
pub mod listing;
pub mod palette;
mod scheme;
pub mod svg;
pub mod text;
pub mod tiling;

pub use chart::{Chart, Series};
pub use image::{save_gif, save_png};
pub use scheme::{Scheme, Tone};
