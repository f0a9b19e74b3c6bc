//! The short way for soups and methuselahs: the engine says when they are calm.

use super::finding::Finding;
use crate::analysis::ash::{Ash, BodyFinder};
use crate::analysis::cache::Cache;
use crate::analysis::cells::{Clusters, World};
use crate::analysis::certificate::Proof;
use crate::analysis::snapshot::Snapshot;
use crate::analysis::work::Work;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::engine::Soup;

/// Periods up to this are looked for, whatever the engine has seen.
const COMMON_PERIOD: u64 = 120;

/// A pattern with more cells than this that has not become calm is not worth a look.
const MOST_CELLS_OF_ASH: usize = 1000;

const EFFORT: u64 = 2_000_000;

/// The fewest generations between two snapshots of the history.
const SHORTEST_GAP: u64 = 120;

/// `None` if the pattern cannot be run as a soup, or has not settled as one.
pub fn find(
    start: &Snapshot,
    limit: u64,
    cache: &mut Cache,
    control: &Control,
) -> Result<Option<Finding>> {
    let follow = |soup: &mut Soup| {
        // The search for the generation at which it settled needs some snapshots on the way.
        let mut history = vec![start.clone()];
        let keep_some = |soup: &Soup| {
            let last = history[history.len() - 1].elapsed;
            if soup.generation() >= last + SHORTEST_GAP.max(last / 8) {
                history.push(start.carried_on_by(soup));
            }
        };
        let proof = run_to_ash(soup, &start.world, limit, keep_some, cache, control)?;
        Ok(proof.map(|proof| {
            history.push(start.carried_on_by(soup));
            Finding::Ash { history, proof }
        }))
    };
    start.as_soup(follow).unwrap_or(Ok(None))
}

/// Advances the soup until it is proved to be nothing but bodies. `watch` sees it every hundred generations or so.
pub fn run_to_ash(
    soup: &mut Soup,
    world: &World,
    limit: u64,
    mut watch: impl FnMut(&Soup),
    cache: &mut Cache,
    control: &Control,
) -> Result<Option<Proof>> {
    loop {
        // An uncommon ship keeps a soup from being calm, so one that has stopped is worth a look too.
        let cycle = soup.run_until_calm(limit, &mut watch);
        control.check()?;
        let clusters = Clusters::of_soup(soup);
        if cycle.is_none() && clusters.cells().len() > MOST_CELLS_OF_ASH {
            return Ok(None);
        }
        let longest_period = cycle.unwrap_or(0).max(COMMON_PERIOD);
        let mut work =
            Work::new(if cycle.is_some() { EFFORT } else { EFFORT / 16 }, cache, control);
        let finder = BodyFinder { world, longest_period, widest_gap: 32 };
        if let Ash::Proved(proof) = finder.prove_of(clusters.cells(), &clusters, &mut work)? {
            return Ok(Some(proof));
        } else if cycle.is_none() {
            return Ok(None);
        }
    }
}
