//! The keys of the option maps that functions take, for error messages and completion.

use crate::error::{Error, error};
use crate::words;

const LIMITS: &str = "max_generations max_population max_seconds";

const OPTIONS: &[(&str, &str)] = &[
    ("analyze", LIMITS),
    ("analyze_all", LIMITS),
    ("census", "count root start symmetry rule"),
    ("predecessor", "margin generations fewest max_seconds"),
    (
        "search",
        "rows cols period displacement symmetry rule max_population known count max_seconds",
    ),
    ("soups", "count rows cols topology density seed rule max_generations"),
];

/// Empty if the function takes no options.
pub fn keys(function: &str) -> Vec<&'static str> {
    let known = OPTIONS.iter().filter(|(name, _)| *name == function);
    known.flat_map(|(_, keys)| keys.split(' ')).collect()
}

pub fn unknown(function: &str, key: &str) -> Error {
    let keys = keys(function);
    error!(
        "{function} has no option `{key}`, only {}{}",
        words::listed(&keys, "and"),
        words::suggestion(key, &keys)
    )
}
