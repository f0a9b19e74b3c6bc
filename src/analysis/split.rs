//! Cutting a repeating pattern into the parts that evolve independently.
//!
//! Every live cell carries a label, which it passes on to its offspring. Labels are merged where
//! cells touch, where they share in a birth, and where one part prevents a birth that another alone
//! would cause. Once a whole period passes without a merger, each part is known to evolve just as it
//! would alone. A spark belongs to its parents, so it stays with its ship.

use rustc_hash::{FxHashMap, FxHashSet};

use super::clusters::clusters;
use super::union_find::UnionFind;
use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Cell, NEIGHBORHOOD};
use crate::rule::Rule;
use crate::topology::Grid;

/// What the tables of one generation take for each live cell, at most.
const BYTES_PER_CELL: u128 = 500;

/// The parts, each in reading order, at some generation of the cycle. `None` is the plane.
pub fn split(
    cells: &[Cell],
    grid: Option<Grid>,
    rule: Rule,
    period: u64,
    control: &Control,
) -> Result<Vec<Vec<Cell>>> {
    control.afford(cells.len() as u128 * BYTES_PER_CELL, "telling the objects apart")?;
    let touching = clusters(cells, 1, Some, control)?;
    let mut groups = UnionFind::new(touching.len());
    let mut live = FxHashMap::with_capacity_and_hasher(cells.len(), Default::default());
    for (label, cluster) in touching.into_iter().enumerate() {
        control.check()?;
        live.extend(cluster.into_iter().map(|cell| (cell, label)));
    }
    let around = |(row, col): Cell| {
        let positions =
            NEIGHBORHOOD.into_iter().map(move |(down, across)| (row + down, col + across));
        positions.filter_map(move |cell| grid.map_or(Some(cell), |grid| grid.locate(cell)))
    };
    let (mut since_last_merger, mut labels) = (0, Vec::new());
    while since_last_merger < period {
        let mut seen = FxHashSet::with_capacity_and_hasher(5 * live.len(), Default::default());
        let mut next = FxHashMap::with_capacity_and_hasher(live.len(), Default::default());
        since_last_merger += 1;
        for cell in live
            .keys()
            .flat_map(|&cell| around(cell).chain([cell]))
            .filter(|&cell| seen.insert(cell))
        {
            control.check()?;
            labels.clear();
            labels.extend(around(cell).filter_map(|cell| Some(groups.root(*live.get(&cell)?))));
            let own = live.get(&cell).copied();
            let lives = rule.lives(own.is_some(), labels.len() as u32);
            let breeds_alone = |label| {
                rule.lives(false, labels.iter().filter(|&other| other == label).count() as u32)
            };
            let Some(label) = own.or(labels.first().copied()) else { continue };
            if own.is_some() || lives || labels.iter().any(breeds_alone) {
                for &other in &labels {
                    if groups.join(label, other) {
                        since_last_merger = 0;
                    }
                }
            }
            next.extend(lives.then_some((cell, label)));
        }
        live = next;
    }
    let mut labelled = Vec::from_iter(live);
    labelled.sort_unstable();
    Ok(groups.sets(labelled.into_iter().map(|(cell, label)| (label, cell))))
}
