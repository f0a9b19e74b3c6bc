//! What is claimed of a pattern's future, and the checker that accepts or rejects the claim.
//!
//! A [`Certificate`] is plain data, and anyone may make one. A [`Proof`] and a [`Cycle`] are made only
//! by the checker, which imports nothing of the guessing. `docs/proofs.md` says why each check is enough.

mod checker;
mod claim;
mod crowding;
mod cycle;
mod flaw;
mod formula;
mod independence;
mod machine;
mod meetings;
mod motion;
mod recurrence;
mod region;
mod table;

pub use self::checker::Proof;
pub use self::claim::{Certificate, Machine, Members};
pub use self::cycle::Cycle;
pub use self::flaw::Flaw;
pub use self::formula::Formula;
pub use self::independence::neighbours;
pub use self::machine::{Behaviour, leeway, window};
pub use self::meetings::meetings;
pub use self::motion::Motion;
pub use self::region::{Region, Side, is_within};
pub use self::table::Table;
