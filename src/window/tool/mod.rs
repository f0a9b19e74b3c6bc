//! What the left mouse button does on the board.
//!
//! A new tool is a file here that implements [`Tool`], and a `ToolKind` that puts it in the app's hand.

mod brush;
mod floating;
mod hand;
mod interface;
mod selector;

pub use brush::Brush;
pub use floating::Floating;
pub use hand::Hand;
pub use interface::Tool;
pub use selector::Selector;
