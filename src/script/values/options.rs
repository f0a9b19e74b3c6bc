//! The keys of the option maps that functions take, for error messages and completion.

use std::time::Duration;

use rhai::{Dynamic, Map};

use super::convert::{Source, read};
use super::display;
use crate::analysis::Limits;
use crate::base::control::Control;
use crate::base::english;
use crate::base::error::{Error, Result, bail, error};
use crate::rule::{Rule, RuleSearch};

const LIMITS: &str = "max_generations max_population max_seconds";

const READING: &str = "alive dead coordinates fit rule";
const FIGURE: &str = "theme cell_size grid indices caption region";

const OPTIONS: &[(&str, &str)] = &[
    ("analyze", LIMITS),
    ("analyze_all", LIMITS),
    ("apgcode", LIMITS),
    ("board", READING),
    ("canonical", LIMITS),
    (
        "catalysts",
        "using count after generations recover_within recovered_by stay region fit keep limit max_seconds",
    ),
    ("census", "count root start symmetry rule max_generations max_population give_up_after"),
    ("cycle_stats", LIMITS),
    ("is_orphan", "max_seconds"),
    ("load", READING),
    ("parse", READING),
    ("pattern", READING),
    ("picture", FIGURE),
    ("picture", "generations"),
    ("player", FIGURE),
    ("player", "delay"),
    ("plot", "title x_label y_label log_x log_y kind bins"),
    ("predecessor", "margin generations fewest max_seconds"),
    ("readings", READING),
    ("rule_range", LIMITS),
    ("rules_where", "kind max_period max_population count max_seconds"),
    ("save", FIGURE),
    ("save", "generations force"),
    ("save_gif", FIGURE),
    ("save_gif", "delay"),
    ("search", "rows cols period displacement symmetry glide gutter rule max_population"),
    ("search", "known stable count checkpoint max_seconds"),
    ("show", "alive dead indices"),
    ("smallest_stator", "margin max_seconds"),
    ("soup", "symmetry rule"),
    ("soups", "count rows cols topology density seed rule max_generations"),
    ("synthesize", "gliders"),
    ("to_text", "plain"),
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
        english::listed(&keys, "and"),
        english::suggestion(key, &keys)
    )
}

/// The limits of an analysis.
pub fn limits(function: &str, options: Option<Map>) -> Result<Limits> {
    let mut limits = Limits::default();
    for (name, value) in &options.unwrap_or_default() {
        let value = Some(value);
        match name.as_str() {
            "max_generations" => limits.generations = read(value, name)?,
            "max_population" => {
                limits.population = read::<Option<u64>>(value, name)?.map(u128::from)
            }
            "max_seconds" => limits.time = read::<Option<Duration>>(value, name)?,
            _ => return Err(unknown(function, name)),
        }
    }
    Ok(limits)
}

/// What stands for a cell: a text, or a character or a number as it is printed.
pub fn symbol(value: &Dynamic, name: &str) -> Result<String> {
    if value.is_char() || value.is_int() { Ok(value.to_string()) } else { read(Some(value), name) }
}

/// A board stands for its rule. A name may be that of a rule `at_hand`.
pub fn rule(value: Option<&Dynamic>, at_hand: &[Rule], control: &Control) -> Result<Rule> {
    match read(value, "rule")? {
        Source::Named(name) => {
            Rule::find(&name, &RuleSearch { at_hand, ..RuleSearch::default() }, control)
        }
        Source::Value(board) => Ok(board.rule()),
    }
}

/// `[rows, cols]`, as the value of that option.
pub fn pair(value: &Dynamic, name: &str) -> Result<(i64, i64)> {
    match value.as_array_ref().as_deref().map(Vec::as_slice) {
        Ok([rows, cols]) => Ok((read(Some(rows), name)?, read(Some(cols), name)?)),
        _ => bail!("`{name}` must be [rows, cols], not {}", display::brief(value)),
    }
}

/// The items of a list. Anything else stands for a list of one.
pub fn one_or_many(value: &Dynamic) -> Vec<Dynamic> {
    value.as_array_ref().map_or_else(|_| vec![value.clone()], |items| items.clone())
}
