//! What stands round the board: the toolbar, the sidebar, the status line and the messages.

mod choices;
mod control_panels;
mod messages;
mod sidebar;
mod status_line;
mod toolbar;

pub use choices::Choices;
pub use control_panels::ControlPanels;
pub use messages::Messages;
pub use status_line::StatusLine;
