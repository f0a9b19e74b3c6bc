//! Tools for those who build patterns: taking them apart, matching and rewinding them; gliders, conduits,
//! syntheses and catalysts.

mod catalysts;
mod components;
mod conduit;
mod gliders;
mod locate;
mod plane;
mod rewind;
mod synthesis;
#[cfg(test)]
mod tests;

pub use catalysts::{CatalystQuery, Reaction, StillLife, Timing, catalysts};
pub use components::components;
pub use conduit::conduit;
pub use gliders::{Glider, gliders, lone_glider};
pub use locate::locate;
pub use plane::on_plane;
#[cfg(test)]
pub use plane::stands_alone;
pub use rewind::{generation_before, rewound};
pub use synthesis::{Synthesis, syntheses, synthesize};
