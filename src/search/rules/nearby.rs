//! The rules that differ from one in a single transition.

use super::transitions::{self, B0, COUNT};
use crate::base::error::{Result, bail};
use crate::rule::Rule;

/// Their names: first those with another birth, by the number of neighbours, and then those with another survival.
pub fn nearby_rules(rule: &Rule) -> Result<Vec<String>> {
    let Some(own) = transitions::of_rule(rule) else {
        bail!(
            "nearby_rules needs an isotropic rule of two states on the 3×3 square, which {rule} is not"
        );
    };
    let changes = (0..COUNT).map(|number| 1 << number).filter(|&change| change != B0);
    Ok(changes.map(|change| transitions::spelled(own ^ change)).collect())
}
