//! The space of isotropic rules, in which a rule is a choice for each of 102 transitions.

mod nearby;
mod ranges;
mod transitions;

pub use nearby::nearby_rules;
pub use ranges::{RulesQuery, Wanted, rules_where};
