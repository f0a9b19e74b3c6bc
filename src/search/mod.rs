//! What is not known yet: predecessors and stators, by a SAT solver; oscillators and ships in a box, cell by
//! cell; ships of any length, row by row; and rules in which a pattern is a ship or an oscillator.
//!
//! Whatever is found is checked by stepping it, and finding nothing is a proof.

mod checkpoint;
pub mod fuzzing;
mod implications;
mod periodic;
mod periods;
mod rules;
mod sat;
mod ships;
mod tables;
#[cfg(test)]
mod tests;

pub use periodic::{KnownCell, PeriodicQuery, search};
pub use rules::{RulesQuery, Wanted, nearby_rules, rules_where};
pub use sat::{PredecessorQuery, is_orphan, predecessor, smallest_stator};
pub use ships::{ShipQuery, search_ships};
