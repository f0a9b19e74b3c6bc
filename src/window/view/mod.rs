//! The board as it is seen through the camera.

mod board_view;
mod camera;
mod cells;
mod edges;

pub use board_view::BoardView;
