//! The board as it is seen through the camera.

mod ages;
mod board_view;
mod camera;
mod cells;
mod coloring;
mod dots;
mod edges;
mod overlays;
mod rulers;

pub use board_view::{BoardView, draw_preview};
pub use coloring::legend;
pub use rulers::Rulers;
