//! What is worth telling while a census runs.
//!
//! No list says what is rare under a rule, so the census so far does: a kind of object is rare if many
//! soups have gone by without it. New still lifes and oscillators of period 2 keep coming for ever, so of
//! those only a still life of record size is told.

use super::content::{Census, Family, KEPT, Tally};

/// After this many soups, the common objects have been seen.
const COMMON_WITHIN: u64 = 1000;

/// A line for each find in a batch that is about to be added to the census.
pub fn of(batch: &Census, census: &Census) -> Vec<String> {
    let is_late = census.soups.count() >= COMMON_WITHIN;
    let new = batch.tallies.values().filter(|tally| !census.tallies.contains_key(&tally.apgcode));
    let finds = new.filter_map(|tally| {
        let what = match tally.family() {
            Family::Growth if tally.apgcode.starts_with("yl") => "linear growth",
            Family::Growth => "quadratic growth",
            Family::Spaceship { .. } if is_late => "a rare spaceship",
            Family::Oscillator { period: 3.. } if is_late => "a rare oscillator",
            Family::StillLife { cells } if is_late && is_record(cells, census) => {
                "the largest still life so far"
            }
            _ => return None,
        };
        Some(format!("soup {} makes {what}: {}", tally.samples[0], title(tally)))
    });
    // Whoever has said when to give up expects unsettled soups.
    let most = if census.give_up_after.is_some() { 0 } else { KEPT };
    let unsettled = batch.unsettled.iter().take(most.saturating_sub(census.unsettled.len()));
    finds.chain(unsettled.map(|index| format!("soup {index} has not settled"))).collect()
}

fn is_record(size: u64, census: &Census) -> bool {
    let is_as_large = |family| matches!(family, Family::StillLife { cells } if cells >= size);
    !census.tallies.values().map(Tally::family).any(is_as_large)
}

fn title(tally: &Tally) -> String {
    match tally.common_name() {
        Some(name) => format!("{name} ({})", tally.apgcode),
        None => tally.apgcode.clone(),
    }
}
