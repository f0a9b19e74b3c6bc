//! Boards and series as text and as pictures.

mod chart;
mod figure;
mod framing;
mod image;
mod lettering;
pub mod listing;
pub mod palette;
mod pixels;
mod scheme;
pub mod svg;
pub mod text;
pub mod tiling;

pub use chart::{Chart, ChartKind, ChartOptions, Series};
pub use figure::{Figure, Look, Room, Theme};
pub use image::{Animation, FRAME_DELAY, save_gif, save_png};
pub use lettering::FONT;
pub use scheme::{Scheme, Tone};
