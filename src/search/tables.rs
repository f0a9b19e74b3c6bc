//! Rules in the form that the searches need.

use crate::base::error::{Result, bail};
use crate::rule::{Lattice, NextStates, Rule, square_table};

/// The table of every generation; or, if the rule strobes, those of the even and the odd ones.
pub fn tables(rule: &Rule) -> Result<Vec<NextStates>> {
    if rule.states() > 2 {
        bail!("a search needs a rule of two states, and {rule} has {}", rule.states());
    }
    if rule.range() > 1 || rule.lattice() == Lattice::Triangular {
        bail!("a search needs a rule on the 3×3 neighbourhood, which {rule} is not");
    }
    Ok((0..=u64::from(rule.strobes())).map(|generation| square_table(rule, generation)).collect())
}
