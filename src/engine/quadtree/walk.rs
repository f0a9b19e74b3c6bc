//! Ways of looking through a quadtree.

use rustc_hash::FxHashMap;

use super::node::Address;
use super::{Frame, NodeRef, Quadtree};
use crate::base::control::Control;
use crate::base::english;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Coord, Rect};
use crate::engine::{Leaf, Raster};

/// The nodes along one band of rows, from west to east, each with its first column.
type Band<'a> = Vec<(Coord, NodeRef<'a>)>;

impl Quadtree {
    pub fn bounds(&self) -> Option<Rect> {
        if self.is_empty() {
            return None;
        }
        let (frame, side) = (self.frame.rect(), Leaf::SIDE as Coord);
        let north = self.margin([[0, 1], [2, 3]], |bounds| bounds.top);
        let south = self.margin([[2, 3], [0, 1]], |bounds| side - bounds.bottom());
        let west = self.margin([[0, 2], [1, 3]], |bounds| bounds.left);
        let east = self.margin([[1, 3], [0, 2]], |bounds| side - bounds.right());
        Some(Rect::spanning(
            frame.top + north..frame.bottom() - south,
            frame.left + west..frame.right() - east,
        ))
    }

    /// The empty space on one side, given the quarters near that side and those far from it.
    fn margin(&self, [near, far]: [[usize; 2]; 2], in_leaf: impl Fn(Rect) -> Coord) -> Coord {
        let mut margin = 0;
        let mut front = vec![self.root.view()];
        for level in (Leaf::LEVEL..self.frame.level).rev() {
            let halves = |side: [usize; 2]| -> Vec<NodeRef> {
                let quarters = front.iter().flat_map(|node| side.map(|index| node.quarter(index)));
                quarters.filter(|node| !node.is_empty()).collect()
            };
            let mut next = halves(near);
            if next.is_empty() {
                margin += 1 << level;
                next = halves(far);
            }
            if next.iter().any(|node| node.is_shared()) {
                next.sort_unstable_by_key(|node| node.address());
                next.dedup_by_key(|node| node.address());
            }
            front = next;
        }
        margin
            + front
                .iter()
                .filter_map(|node| node.as_leaf().bounds())
                .map(in_leaf)
                .min()
                .unwrap_or(0)
    }

    /// How many places hold a leaf, counting a shared one at each.
    pub fn leaf_count(&self) -> u128 {
        self.leaf_and_repeat_counts().0
    }

    /// That, and how many of those places lie in a branch that is also somewhere else and has been counted there.
    /// Only a macrocell file and HashLife share their branches so.
    pub fn leaf_and_repeat_counts(&self) -> (u128, u128) {
        fn count(node: NodeRef, known: &mut FxHashMap<Address, u128>, repeats: &mut u128) -> u128 {
            if node.is_empty() || node.is_leaf() {
                return node.is_leaf().into();
            } else if let Some(&leaves) = known.get(&node.address()) {
                *repeats += leaves;
                return leaves;
            }
            let leaves = (0..4).map(|index| count(node.quarter(index), known, repeats)).sum();
            if node.is_shared() {
                known.insert(node.address(), leaves);
            }
            leaves
        }
        let mut repeats = 0;
        (count(self.root.view(), &mut FxHashMap::default(), &mut repeats), repeats)
    }

    /// Each leaf, with its top row and left column.
    pub fn leaves(&self) -> impl Iterator<Item = (Coord, Coord, &Leaf)> {
        let mut stack = vec![(self.root.view(), self.frame)];
        std::iter::from_fn(move || {
            loop {
                let (node, frame) = stack.pop()?;
                if node.is_leaf() {
                    return Some((frame.top, frame.left, node.as_leaf()));
                } else if !node.is_empty() {
                    stack.extend(
                        (0..4).rev().map(|index| (node.quarter(index), frame.quarter(index))),
                    );
                }
            }
        })
    }

    /// Visits each longest run of live cells with its first cell and length, in reading order.
    pub fn for_each_run(
        &self,
        control: &Control,
        mut visit: impl FnMut(Cell, u64) -> Result<()>,
    ) -> Result<()> {
        self.for_each_band(control, |top, band| {
            for offset in 0..Leaf::SIDE {
                let row = (top + offset as Coord) as i64;
                let mut run = 0..0;
                for &(left, node) in band {
                    control.check()?;
                    let mut bits = u64::from(node.as_leaf().0[offset]);
                    while bits != 0 {
                        let skip = bits.trailing_zeros();
                        let len = (bits >> skip).trailing_ones();
                        bits &= u64::MAX << (skip + len);
                        let start = left as i64 + i64::from(skip);
                        if start != run.end {
                            if !run.is_empty() {
                                visit((row, run.start), run.end.abs_diff(run.start))?;
                            }
                            run.start = start;
                        }
                        run.end = start + i64::from(len);
                    }
                }
                if !run.is_empty() {
                    visit((row, run.start), run.end.abs_diff(run.start))?;
                }
            }
            Ok(())
        })
    }

    pub fn for_each_cell(
        &self,
        control: &Control,
        mut visit: impl FnMut(Cell) -> Result<()>,
    ) -> Result<()> {
        self.for_each_run(control, |(row, col), len| {
            (col..col + len as i64).try_for_each(|col| visit((row, col)))
        })
    }

    /// The live cells in reading order, unless the list would not fit in memory.
    pub fn cells(&self, control: &Control) -> Result<Vec<Cell>> {
        self.afford_list(size_of::<Cell>(), control)?;
        let mut cells = Vec::with_capacity(self.population() as usize);
        self.for_each_cell(control, |cell| {
            cells.push(cell);
            Ok(())
        })?;
        Ok(cells)
    }

    pub fn afford_list(&self, bytes_per_cell: usize, control: &Control) -> Result<()> {
        let what = format_args!("a list of {} cells", english::grouped(self.population()));
        control.afford(self.population().saturating_mul(bytes_per_cell as u128), what)
    }

    /// Visits the leaves of each 32 rows that have any, from the top.
    fn for_each_band(
        &self,
        control: &Control,
        mut visit: impl FnMut(Coord, &Band) -> Result<()>,
    ) -> Result<()> {
        let mut stack =
            vec![(vec![(self.frame.left, self.root.view())], self.frame.top, self.frame.level)];
        while let Some((band, top, level)) = stack.pop() {
            if level == Leaf::LEVEL {
                visit(top, &band)?;
                continue;
            }
            control.afford(6 * size_of_val(&*band) as u128, "a pattern this wide")?;
            let half = 1 << (level - 1);
            for (top, west) in [(top + half, 2), (top, 0)] {
                let mut halves = Band::new();
                for &(left, node) in &band {
                    control.check()?;
                    let pair = [(left, node.quarter(west)), (left + half, node.quarter(west + 1))];
                    halves.extend(pair.into_iter().filter(|(_, node)| !node.is_empty()));
                }
                stack.extend((!halves.is_empty()).then_some((halves, top, level - 1)));
            }
        }
        Ok(())
    }

    pub fn draw(&self, raster: &mut Raster) {
        fn draw(node: NodeRef, frame: Frame, area: Rect, raster: &mut Raster) {
            if node.is_empty() || !area.overlaps(frame.rect()) {
                return;
            }
            if node.is_leaf() {
                raster.add_leaf(frame.top, frame.left, node.as_leaf());
            } else if frame.level <= raster.scale {
                raster.add(frame.rect(), node.population() as f32);
            } else {
                (0..4).for_each(|index| {
                    draw(node.quarter(index), frame.quarter(index), area, raster)
                });
            }
        }
        draw(self.root.view(), self.frame, raster.area(), raster);
    }
}
