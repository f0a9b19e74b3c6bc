//! The engine for every rule in every space. Life-like rules have faster ones, except on tubes.
//!
//! The cells are cut into square patches. A *pass* gathers each patch with its halo into a window, and
//! has the rule's `Stepper` advance it by a few generations. Empty patches take no memory, and copies of
//! a board share the patches that neither has changed. Where nothing changed in one pass, nothing will
//! in the next of the same length, so those patches take no time either.

mod gather;
mod map;
mod passes;

pub use passes::Patches;
