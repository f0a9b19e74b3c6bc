//! Finding the cells that hang together.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::list::LiveCell;
use super::union_find::UnionFind;
use super::world::World;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;
use crate::engine::Soup;
use crate::topology::Space;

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

/// As [`clusters`], for cells in reading order, which keep their states. The space must wrap.
pub fn clusters_across_seams(
    cells: &[LiveCell],
    space: Space,
    reach: i64,
    control: &Control,
) -> Result<Vec<Vec<LiveCell>>> {
    let positions = Vec::from_iter(cells.iter().map(|cell| cell.at));
    let with_state =
        |at| Some(LiveCell { at, ..cells[positions.binary_search(&space.locate(at)?).ok()?] });
    let with_states = |cluster: Vec<Cell>| cluster.into_iter().filter_map(with_state).collect();
    let clusters = clusters(&positions, reach, |at| space.locate(at), control)?;
    Ok(clusters.into_iter().map(with_states).collect())
}

/// The positions that are just that far from a cell.
fn ring((row, col): Cell, distance: i64) -> impl Iterator<Item = Cell> {
    let offsets = (-distance..distance).flat_map(move |along| {
        [(-distance, along), (along, distance), (distance, -along), (-along, -distance)]
    });
    offsets.map(move |(down, across)| (row + down, col + across))
}

/// Sets of cells of which no two have a neighbour in common. The cells and each set are in reading order.
/// Round a tube, everything at one place along it is in one set.
///
/// With no seams to cross, this goes through the rows in order, which is many times faster than [`clusters`].
pub fn clusters_in(world: &World, cells: &[LiveCell], control: &Control) -> Result<Clusters> {
    clusters_within(world.contact().unsigned_abs(), world, cells, control)
}

/// As [`clusters_in`], where two cells belong together if they are at most `reach` rows and columns apart.
pub fn clusters_within(
    reach: u64,
    world: &World,
    cells: &[LiveCell],
    control: &Control,
) -> Result<Clusters> {
    control.afford(cells.len() as u128 * BYTES_PER_CELL, "telling the objects apart")?;
    let mut places = Vec::from_iter(cells.iter().map(|cell| cell.at).zip(0..));
    if world.space.wraps() {
        for (place, index) in &mut places {
            let corner = world.bounds(&cells[*index..=*index]);
            *place = (corner.top as i64, corner.left as i64);
        }
        places.sort_unstable();
    }
    let is_near = |a: i64, b: i64| a.abs_diff(b) <= reach;
    // A stretch is the cells of one row that hang together: its row, and its first and last column.
    let (mut stretches, mut stretch_of) = (Vec::with_capacity(cells.len()), vec![0; cells.len()]);
    for stretch in places.chunk_by(|(a, _), (b, _)| a.0 == b.0 && is_near(a.1, b.1)) {
        for &(_, index) in stretch {
            stretch_of[index] = stretches.len();
        }
        let ((row, first), (_, last)) = (stretch[0].0, stretch[stretch.len() - 1].0);
        stretches.push((row, first, last));
    }

    let mut groups = UnionFind::new(stretches.len());
    let mut rows: Vec<Range<usize>> = Vec::with_capacity(stretches.len());
    for row in stretches.chunk_by(|a, b| a.0 == b.0) {
        control.check()?;
        let start = rows.last().map_or(0, |last| last.end);
        for above in
            rows.iter().rev().take_while(|above| is_near(stretches[above.start].0, row[0].0))
        {
            let (mut upper, mut lower) = (above.start, start);
            while upper < above.end && lower < start + row.len() {
                let ((_, a_first, a_last), (_, b_first, b_last)) =
                    (stretches[upper], stretches[lower]);
                let (left, right) = (a_first.max(b_first), a_last.min(b_last));
                if left <= right || is_near(left, right) {
                    groups.join(upper, lower);
                }
                if a_last < b_last { upper += 1 } else { lower += 1 }
            }
        }
        rows.push(start..start + row.len());
    }
    let (set_of_stretch, count) = groups.places();
    stretch_of.iter_mut().for_each(|stretch| *stretch = set_of_stretch[*stretch]);
    Ok(Clusters::new(cells, &stretch_of, count))
}

/// They share one list, since ash would otherwise spend its time on allocating.
pub struct Clusters {
    cells: Vec<LiveCell>,
    /// Where each begins, and then where the last one ends.
    limits: Vec<usize>,
}

impl Clusters {
    /// `sets` has a number below `count` for each cell.
    fn new(cells: &[LiveCell], sets: &[usize], count: usize) -> Self {
        let (mut sorted, mut limits) = (cells.to_vec(), vec![0; count + 1]);
        sets.iter().for_each(|&set| limits[set] += 1);
        (1..=count).for_each(|set| limits[set] += limits[set - 1]);
        // Each is filled from its end, so that its limit arrives at its beginning.
        for (&cell, &set) in cells.iter().zip(sets).rev() {
            limits[set] -= 1;
            sorted[limits[set]] = cell;
        }
        Self { cells: sorted, limits }
    }

    /// Those of a soup come from its engine, in no order. Ships that fly close together may count as one.
    pub fn of_soup(soup: &mut Soup) -> Self {
        let (mut cells, mut limits) = (Vec::with_capacity(256), Vec::with_capacity(64));
        limits.push(0);
        soup.for_each_cluster(|cluster| {
            cells.extend(cluster.iter().map(|&at| LiveCell { at, state: 1 }));
            limits.push(cells.len());
        });
        Self { cells, limits }
    }

    /// One cluster after another.
    pub fn cells(&self) -> &[LiveCell] {
        &self.cells
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[LiveCell]> {
        self.limits.array_windows().map(|&[start, end]| &self.cells[start..end])
    }
}
