//! The lists of names that a user can ask for.

use super::entry::Category;
use super::lookup::entries;
use crate::base::english;
use crate::base::error::{Result, bail};

const CATALYST: &str = "catalyst";

/// Being a catalyst is a use, so each of these has a category of its own as well. The commonest come first.
const CATALYSTS: [&str; 14] = [
    "block",
    "eater",
    "beehive",
    "boat",
    "loaf",
    "ship",
    "snake",
    "tub",
    "tub with tail",
    "eater 2",
    "eater 3",
    "eater 4",
    "eater 5",
    "7×9 eater",
];

pub fn kinds() -> Vec<&'static str> {
    Category::ALL.map(Category::name).into_iter().chain([CATALYST]).collect()
}

/// `kind` is one of [`kinds`], or its plural.
pub fn names_of_kind(kind: &str) -> Result<Vec<&'static str>> {
    let folded = english::folded(kind);
    let singular = folded.strip_suffix('s').unwrap_or(&folded);
    if singular == CATALYST {
        return Ok(CATALYSTS.to_vec());
    }
    let Some(category) = Category::named(singular) else {
        let (all, hint) = (english::listed(kinds(), "and"), english::suggestion(kind, kinds()));
        bail!("there is no kind of pattern {kind:?}, only {all}{hint}");
    };
    let of_category = entries().filter(|entry| entry.category == category);
    let mut names = Vec::from_iter(of_category.map(|entry| entry.name));
    names.dedup();
    Ok(names)
}
