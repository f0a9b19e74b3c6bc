//! Cutting a repeating pattern into the parts that evolve independently.
//!
//! Every live cell carries a label, which it passes on to its offspring. Labels are merged where
//! cells touch, where they share in a birth, and where one part prevents a birth that another alone
//! would cause. Once a whole period passes without a merger, each part is known to evolve just as it
//! would alone. A spark belongs to its parents, so it stays with its ship.

use rustc_hash::{FxHashMap, FxHashSet};

use super::clusters::clusters;
use super::union_find::UnionFind;
use super::world::{LiveCell, World};
use crate::control::Control;
use crate::error::Result;
use crate::geometry::Cell;

/// What the tables of one generation take for each live cell, at most.
const BYTES_PER_CELL: u128 = 500;

#[derive(Clone, Copy)]
struct Labelled {
    state: u8,
    label: usize,
}

/// The parts, each in reading order, at some generation of the cycle; and the world at that generation.
pub fn split(
    cells: &[LiveCell],
    mut world: World,
    period: u64,
    control: &Control,
) -> Result<(Vec<Vec<LiveCell>>, World)> {
    control.afford(cells.len() as u128 * BYTES_PER_CELL, "telling the objects apart")?;
    let positions = Vec::from_iter(cells.iter().map(|cell| cell.at));
    let touching = clusters(&positions, world.rule.range().min(4), Some, control)?;
    let mut live = FxHashMap::from_iter(
        cells.iter().map(|cell| (cell.at, Labelled { state: cell.state, label: 0 })),
    );
    for (label, cluster) in touching.iter().enumerate() {
        control.check()?;
        for cell in cluster {
            live.entry(*cell).and_modify(|cell| cell.label = label);
        }
    }

    let mut groups = UnionFind::new(touching.len());
    let (mut parts_left, mut since_last_merger) = (touching.len(), 0);
    while parts_left > 1 && since_last_merger < period {
        let mergers;
        (live, mergers) = next_generation(&live, world, &mut groups, control)?;
        world = world.after(1);
        parts_left -= mergers;
        since_last_merger = if mergers > 0 { 0 } else { since_last_merger + 1 };
    }
    let mut labelled = Vec::from_iter(
        live.into_iter().map(|(at, Labelled { state, label })| (label, LiveCell { at, state })),
    );
    labelled.sort_unstable_by_key(|&(_, cell)| cell);
    Ok((groups.sets(labelled), world))
}

/// Also returns how many groups it has merged.
fn next_generation(
    live: &FxHashMap<Cell, Labelled>,
    World { rule, space, parity }: World,
    groups: &mut UnionFind,
    control: &Control,
) -> Result<(FxHashMap<Cell, Labelled>, usize)> {
    let (range, side) = (rule.range(), 2 * rule.range() + 1);
    let square =
        Vec::from_iter((0..side * side).map(|index| (index / side - range, index % side - range)));
    let index_of = |(down, across): Cell| ((down + range) * side + across + range) as usize;
    let seen_from = |(row, col): Cell| {
        square.iter().map(move |(down, across)| space.locate((row + down, col + across)))
    };

    let mut visited = FxHashSet::with_capacity_and_hasher(5 * live.len(), Default::default());
    let mut next = FxHashMap::with_capacity_and_hasher(live.len(), Default::default());
    let (mut around, mut labels, mut mergers) = (Vec::new(), Vec::new(), 0);
    for cell in
        live.keys().flat_map(|&cell| seen_from(cell).flatten()).filter(|&cell| visited.insert(cell))
    {
        control.check()?;
        around.clear();
        around.extend(seen_from(cell).map(|seen| {
            let &Labelled { state, label } = live.get(&seen?)?;
            Some(Labelled { state, label: groups.root(label) })
        }));
        labels.clear();
        let offsets = [(0, 0)].iter().chain(rule.neighborhood());
        labels.extend(offsets.filter_map(|&offset| Some(around[index_of(offset)]?.label)));
        labels.sort_unstable();
        labels.dedup();

        let next_state = |counts: &dyn Fn(usize) -> bool| {
            rule.next_state(parity, cell, |offset| {
                around[index_of(offset)]
                    .filter(|seen| counts(seen.label))
                    .map_or(0, |seen| seen.state)
            })
        };
        let Some((&first, others)) = labels.split_first() else { continue };
        let state = next_state(&|_| true);
        let breeds_alone = |&label: &usize| next_state(&|other| other == label) != 0;
        if !others.is_empty()
            && (state != 0 || live.contains_key(&cell) || labels.iter().any(breeds_alone))
        {
            mergers += others.iter().filter(|&&other| groups.join(first, other)).count();
        }
        if state != 0 {
            next.insert(cell, Labelled { state, label: first });
        }
    }
    Ok((next, mergers))
}
