//! What stands round the board: the toolbar, the sidebar, the slider, the status line and the messages.

mod choices;
mod column;
mod control_panels;
mod hint_line;
mod messages;
mod pages;
mod sidebar;
mod status_line;
mod time_bar;
mod toolbar;
mod tooltip;

pub use choices::Choices;
pub use control_panels::ControlPanels;
pub use hint_line::HintLine;
pub use messages::Messages;
pub use status_line::StatusLine;
