//! Rules: how they are spelled and found, and what they compute.
//!
//! A `notation` or a rule `file` is read into a `description`, whose `law` is plain data for the
//! engines. A [`Rule`] shares that description with its clones.

mod aliases;
mod description;
mod extension;
mod extension_states;
mod file;
mod find;
mod folders;
mod golly;
mod handle;
mod lattice;
mod law;
mod names;
mod notation;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use description::Algorithm;
pub(crate) use file::advice_for_file;
pub(crate) use find::RuleSearch;
pub(crate) use folders::installed_rule_names;
pub use handle::Rule;
pub(crate) use lattice::Lattice;
#[cfg(test)]
pub(crate) use law::Extension;
pub(crate) use law::{
    ALONG_ROWS, BOUNDARY, CountingLaw, Law, NextStates, live_offsets, square_index, square_table,
    squares_with, turned_square, turned_table,
};
pub(crate) use names::NAMED_RULES;
pub(crate) use notation::spell_isotropic;
