//! The one search for cells that hang together.

use rustc_hash::FxHashSet;

use crate::control::Control;
use crate::error::Result;
use crate::geometry::Cell;

/// What the search takes for each cell, at most.
const BYTES_PER_CELL: u128 = 100;

/// Sorts cells into clusters. Two cells belong together if they are at most `reach` rows and columns
/// apart. Each cluster is in reading order, and they come in the order of their first cells in `cells`.
///
/// `locate` gives the cell that is seen at a position. A cluster that lies across a seam comes out in
/// one piece, partly beyond the edge. Nearer cells are always joined first, so that on a small torus it
/// is not put together the long way round.
pub fn clusters(
    cells: &[Cell],
    reach: i64,
    locate: impl Fn(Cell) -> Option<Cell>,
    control: &Control,
) -> Result<Vec<Vec<Cell>>> {
    control.afford(cells.len() as u128 * BYTES_PER_CELL, "telling the objects apart")?;
    let mut unplaced: FxHashSet<Cell> = cells.iter().copied().collect();
    let mut clusters = Vec::new();
    // For each distance, how many of the cluster's cells have been searched round.
    let mut searched = vec![0; reach as usize];
    for &first in cells {
        if !unplaced.remove(&first) {
            continue;
        }
        let mut cluster = vec![first];
        searched.fill(0);
        while !unplaced.is_empty()
            && let Some(nearest) = searched.iter().position(|&count| count < cluster.len())
        {
            control.check()?;
            let around = ring(cluster[searched[nearest]], nearest as i64 + 1);
            searched[nearest] += 1;
            cluster
                .extend(around.filter(|&at| locate(at).is_some_and(|cell| unplaced.remove(&cell))));
        }
        cluster.sort_unstable();
        clusters.push(cluster);
    }
    Ok(clusters)
}

/// The positions that are just that far from a cell.
fn ring((row, col): Cell, distance: i64) -> impl Iterator<Item = Cell> {
    let offsets = (-distance..distance).flat_map(move |along| {
        [(-distance, along), (along, distance), (distance, -along), (-along, -distance)]
    });
    offsets.map(move |(down, across)| (row + down, col + across))
}
