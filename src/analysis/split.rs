//! Cutting a repeating pattern into the parts that evolve independently.
//!
//! Every live cell carries a label, which it passes on to its offspring. Labels are merged where
//! cells touch, where they share in a birth, and where one part prevents a birth that another alone
//! would cause. Once a whole period passes without a merger, each part is known to evolve just as it
//! would alone. A spark belongs to its parents, so it stays with its ship.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Cell, NEIGHBORHOOD};
use crate::rule::Rule;
use crate::topology::Grid;

/// What the tables of one generation take for each live cell, at most.
const BYTES_PER_CELL: u128 = 500;

/// Disjoint sets of the numbers below some bound.
pub struct Partition(Vec<usize>);

impl Partition {
    pub fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Returns whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }

    /// Sorts numbered items into their sets, keeping their order.
    pub fn sets<T>(&mut self, items: impl IntoIterator<Item = (usize, T)>) -> Vec<Vec<T>> {
        let mut sets = Vec::from_iter(self.0.iter().map(|_| Vec::new()));
        items.into_iter().for_each(|(member, item)| sets[self.root(member)].push(item));
        sets.retain(|set| !set.is_empty());
        sets
    }
}

/// The parts, each in reading order, at some generation of the cycle. `None` is the plane.
pub fn split(
    cells: &[Cell],
    grid: Option<Grid>,
    rule: Rule,
    period: u64,
    control: &Control,
) -> Result<Vec<Vec<Cell>>> {
    control.afford(cells.len() as u128 * BYTES_PER_CELL, "telling the objects apart")?;
    let mut live: FxHashMap<Cell, usize> =
        cells.iter().copied().zip(0..).take_while(|_| !control.is_interrupted()).collect();
    control.check()?;
    let mut partition = Partition::new(cells.len());
    let around = |(row, col): Cell| {
        let positions =
            NEIGHBORHOOD.into_iter().map(move |(down, across)| (row + down, col + across));
        positions.filter_map(move |cell| grid.map_or(Some(cell), |grid| grid.locate(cell)))
    };
    let (mut calm, mut labels) = (0, Vec::new());
    while calm < period {
        let mut seen = FxHashSet::with_capacity_and_hasher(5 * live.len(), Default::default());
        let mut next = FxHashMap::with_capacity_and_hasher(live.len(), Default::default());
        calm += 1;
        for cell in live
            .keys()
            .flat_map(|&cell| around(cell).chain([cell]))
            .filter(|&cell| seen.insert(cell))
        {
            control.check()?;
            labels.clear();
            labels.extend(around(cell).filter_map(|cell| Some(partition.root(*live.get(&cell)?))));
            let own = live.get(&cell).copied();
            let lives = rule.next_state(own.is_some(), labels.len() as u32);
            let breeds_alone = |label| {
                rule.next_state(false, labels.iter().filter(|&other| other == label).count() as u32)
            };
            let Some(label) = own.or(labels.first().copied()) else { continue };
            if own.is_some() || lives || labels.iter().any(breeds_alone) {
                for &other in &labels {
                    calm = if partition.join(label, other) { 0 } else { calm };
                }
            }
            next.extend(lives.then_some((cell, label)));
        }
        live = next;
    }
    let mut labelled = Vec::from_iter(live);
    labelled.sort_unstable();
    Ok(partition.sets(labelled.into_iter().map(|(cell, label)| (label, cell))))
}
