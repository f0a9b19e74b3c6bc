//! Reading `names.tsv`, whose first lines describe it.

use super::entry::{Category, Entry};
use crate::rule::Rule;

pub fn read() -> Vec<Entry> {
    let (mut entries, mut section) = (Vec::new(), None);
    let lines = include_str!("names.tsv").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if line.starts_with('[') {
            section = heading(line);
            continue;
        }
        let (category, rule) =
            section.clone().expect("each name stands under a category and a rule");
        let mut fields = line.split('\t');
        let [name, plural, aliases, code, fingerprint, rle] =
            std::array::from_fn(|_| fields.next().filter(|field| !field.is_empty()));
        let (name, aliases) = (name.unwrap_or_default(), aliases.unwrap_or_default());
        entries.push(Entry { rule, category, name, plural, aliases, code, rle, fingerprint });
    }
    entries
}

/// Reads a line such as `[still life in B3/S23]`.
fn heading(line: &str) -> Option<(Category, Rule)> {
    let (category, rule) = line.trim_matches(['[', ']']).split_once(" in ")?;
    Some((Category::named(category)?, rule.parse().ok()?))
}
