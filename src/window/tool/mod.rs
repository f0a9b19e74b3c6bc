//! What the left mouse button does on the board.
//!
//! A new tool is a file here that implements [`Tool`], and an `Action` that puts it in the app's hand.

mod brush;
mod interface;

pub use brush::Brush;
pub use interface::Tool;
