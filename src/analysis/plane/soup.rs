//! The short way for soups and methuselahs: the engine says when they are calm.

use super::finding::Finding;
use crate::analysis::ash::{Ash, BodyFinder};
use crate::analysis::cache::Cache;
use crate::analysis::snapshot::Snapshot;
use crate::analysis::work::Work;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::engine::Soup;

/// Periods up to this are looked for, whatever the engine has seen.
const COMMON_PERIOD: u64 = 120;

/// A pattern with more cells than this that has not become calm is not worth a look.
const MOST_CELLS_OF_ASH: u128 = 1000;

const EFFORT: u64 = 2_000_000;

/// The fewest generations between two snapshots of the history.
const SHORTEST_GAP: u64 = 120;

/// Which snapshots of the history are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    FirstAndLast,
    /// Some on the way too, which the search for the generation at which it settled needs.
    Checkpoints,
}

/// `None` if the pattern cannot be run as a soup, or has not settled as one.
pub fn find(
    start: &Snapshot,
    limit: u64,
    keep: Keep,
    cache: &mut Cache,
    control: &Control,
) -> Result<Option<Finding>> {
    start.as_soup(|soup| follow(soup, start, limit, keep, cache, control)).unwrap_or(Ok(None))
}

fn follow(
    soup: &mut Soup,
    start: &Snapshot,
    limit: u64,
    keep: Keep,
    cache: &mut Cache,
    control: &Control,
) -> Result<Option<Finding>> {
    let mut history = vec![start.clone()];
    loop {
        // An uncommon ship keeps a soup from being calm, so one that has stopped is worth a look too.
        let cycle = soup.run_until_calm(limit, |soup| {
            let last = history[history.len() - 1].elapsed;
            if keep == Keep::Checkpoints && soup.generation() >= last + SHORTEST_GAP.max(last / 8) {
                history.push(start.carried_on_by(soup));
            }
        });
        control.check()?;
        let now = start.carried_on_by(soup);
        if cycle.is_none() && now.population() > MOST_CELLS_OF_ASH {
            return Ok(None);
        }
        let longest_period = cycle.unwrap_or(0).max(COMMON_PERIOD);
        let mut work =
            Work::new(if cycle.is_some() { EFFORT } else { EFFORT / 16 }, cache, control);
        let finder = BodyFinder { world: &start.world, longest_period, widest_gap: 32 };
        if let Ash::Proved(proof) = finder.prove(&now.cells(control)?, &mut work)? {
            history.push(now);
            return Ok(Some(Finding::Ash { history, proof }));
        } else if cycle.is_none() {
            return Ok(None);
        }
    }
}
