//! The census of a few soups, on one thread.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::content::{Census, KEPT, Lifetime, Tally};
use super::source::Source;
use crate::analysis::{Remains, Species};
use crate::base::control::Control;
use crate::base::error::{Result, error};

/// Runs the soups in order. If one fails, the census has those before it.
///
/// Soups that settle before `long_life` may be left out of the longest. If it `stops_if_unsettled`, the first
/// soup that is so is the last.
pub fn run(
    source: &Source,
    soups: Range<u64>,
    long_life: u64,
    stops_if_unsettled: bool,
    control: &Control,
) -> (Census, Result<()>) {
    let mut census = Census::new(source.clone(), soups.clone());
    let mut counter = Counter::default();
    let mut cells = Vec::new();
    let result = soups.into_iter().try_for_each(|index| {
        control.check()?;
        if stops_if_unsettled && !census.unsettled.is_empty() {
            return Ok(());
        }
        source.symmetry.fill(&source.root, index, &source.rule, &mut cells);
        match Remains::of(
            &cells,
            &source.rule,
            source.limits.into(),
            long_life.max(census.long_life()),
            control,
        ) {
            Ok(Some(Remains { objects, settled_at })) => {
                objects.into_iter().for_each(|species| counter.count(species, index));
                if let Some(settled_at) = settled_at {
                    census.add_lifetime(Lifetime { index, settled_at });
                }
            }
            Ok(None) => drop(census.unsettled.insert(index)),
            Err(cause) if cause.is_interrupted() => return Err(cause),
            Err(cause) => return Err(error!("soup {index}: {cause}")),
        }
        census.soups.insert(index..index + 1);
        Ok(())
    });
    counter.tallies().for_each(|tally| census.add_tally(tally));
    (census, result)
}

/// Counts objects by the address of their species, which spares reading their codes. One kind may have
/// several addresses, which the census then adds up.
#[derive(Default)]
struct Counter(FxHashMap<*const Species, Sightings>);

struct Sightings {
    /// Holding it keeps its address from being used again.
    species: Arc<Species>,
    count: u64,
    samples: Vec<u64>,
}

impl Counter {
    /// The soups must come in order.
    fn count(&mut self, species: Arc<Species>, index: u64) {
        let entry = self.0.entry(Arc::as_ptr(&species));
        let seen = entry.or_insert_with(|| Sightings { species, count: 0, samples: Vec::new() });
        seen.count += 1;
        if seen.samples.len() < KEPT && seen.samples.last() != Some(&index) {
            seen.samples.push(index);
        }
    }

    fn tallies(self) -> impl Iterator<Item = Tally> {
        self.0.into_values().map(|Sightings { species, count, samples }| Tally {
            name: species.name.clone(),
            apgcode: species.code.clone(),
            count,
            samples,
        })
    }
}
