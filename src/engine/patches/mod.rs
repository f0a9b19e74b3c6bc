//! The engine for every rule in every space. Life-like rules have faster ones, except on tubes.
//!
//! The cells are cut into square patches. A *pass* gathers each patch with its halo into a window, and
//! has the rule's `Stepper` advance it by a few generations. Empty patches take no memory, and copies of
//! a board share the patches that neither has changed. Where nothing changed in one pass, nothing will
//! in the next of the same length, so only the rows near a change go on the agenda.

mod agenda;
mod board;
mod change;
mod driver;
mod history;
mod map;
mod pass;
mod surroundings;

pub use board::Patches;
