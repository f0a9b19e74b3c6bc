//! A census as a table for the terminal, and the phrases that other views share with it.

use unicode_width::UnicodeWidthStr;

use super::content::{Census, Tally};
use super::ranges::Ranges;
use super::source::SoupLimits;
use crate::base::english;

/// `Census of 1,000 C1 soups in B3/S23`.
pub fn title(census: &Census) -> String {
    let soups = many(census.soups.count(), &format!("{} soup", census.source.symmetry));
    format!("Census of {soups} in {}", census.source.rule)
}

/// The table, with at most that many kinds of object. It does not end in a line break.
pub fn text(census: &Census, most_rows: usize) -> String {
    let (objects, total) = (census.objects(), census.total_objects());
    let mut lines = vec![
        title(census),
        format!(
            "Root {:?}, {}: {} of {}",
            census.source.root,
            census.soups,
            many(total, "object"),
            many(objects.len() as u64, "kind")
        ),
    ];
    if !objects.is_empty() {
        lines.push(String::new());
        lines.extend(rows(&objects[..objects.len().min(most_rows)], total));
        if objects.len() > most_rows {
            lines.push(format!("… and {}", many((objects.len() - most_rows) as u64, "rarer kind")));
        }
        lines.push(String::new());
    }
    if let Some(longest) = census.longest.first() {
        let lifetime = many(longest.settled_at, "generation");
        lines.push(format!("Longest-lived: soup {}, {lifetime}", longest.index));
    }
    for (label, soups) in [("Unsettled", unsettled(census)), ("Missing", census.missing())] {
        lines.extend((!soups.is_empty()).then(|| format!("{label}: {soups}")));
    }
    lines.extend(limits(census));
    english::printable(lines.join("\n").trim_end())
}

/// What there is to say of the limits, if they are not the defaults.
pub fn limits(census: &Census) -> impl Iterator<Item = String> {
    let (limits, unsettled) = (census.source.limits, census.unsettled.len() as u64);
    let for_soups = (limits != SoupLimits::default()).then(|| format!("Limits: {limits}"));
    let gave_up = || format!("Gave up after {}", many(unsettled, "unsettled soup"));
    for_soups.into_iter().chain(census.has_given_up().then(gave_up))
}

/// The apgcode comes last, since it can be of any length.
fn rows(objects: &[&Tally], total: u64) -> Vec<String> {
    let heading = ["count", "frequency", "first soup", "name", "apgcode"].map(str::to_owned);
    let row = |tally: &&Tally| {
        [
            english::grouped(tally.count),
            frequency(tally.count, total),
            tally.samples[0].to_string(),
            tally.common_name().unwrap_or_default().to_owned(),
            tally.apgcode.clone(),
        ]
    };
    let rows = Vec::from_iter([heading].into_iter().chain(objects.iter().map(row)));
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths = [0, 1, 2, 3].map(width);
    let line = |row: &[String; 5]| {
        let gap = |column: usize| " ".repeat(widths[column] - row[column].width());
        let numbers = [0, 1, 2].map(|column| format!("{}{}", gap(column), row[column]));
        format!("{}  {}{}  {}", numbers.join("  "), row[3], gap(3), row[4])
    };
    rows.iter().map(line).collect()
}

/// A share of all objects: `31.2%` down to one in a hundred, and then `1 in 4,500`.
pub fn frequency(count: u64, total: u64) -> String {
    match total as f64 / count as f64 {
        one_in @ ..=100.0 => format!("{:.1}%", 100.0 / one_in),
        one_in => format!("1 in {}", english::grouped(one_in.round() as u64)),
    }
}

pub fn unsettled(census: &Census) -> Ranges {
    census.unsettled.iter().map(|&index| index..index + 1).collect()
}

/// `1 soup`, `1,000 soups`.
pub fn many(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", english::grouped(count), if count == 1 { "" } else { "s" })
}

/// `3 14 15`.
pub fn spaced(indices: &[u64]) -> String {
    Vec::from_iter(indices.iter().map(u64::to_string)).join(" ")
}
