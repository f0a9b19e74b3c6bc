//! Growing a quadtree from runs of cells, or from leaves.

use rustc_hash::FxHashMap;

use super::frame::quarter_at;
use super::{Frame, Logic, Node, Quadtree};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Coord, Rect};
use crate::engine::Leaf;

/// Collects live cells in any order, and fastest in reading order.
pub struct Builder<'a> {
    /// Each with its position, counted in leaves.
    leaves: Vec<(Cell, Leaf)>,
    indices: FxHashMap<Cell, usize>,
    /// The row of one leaf that is being filled: its first cell, and its bits.
    pending: (Cell, u32),
    long_runs: Quadtree,
    control: &'a Control,
}

/// A run of this length takes less memory as shared nodes than as leaves.
const LONG_RUN: u64 = 1 << 12;

impl<'a> Builder<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self {
            leaves: Vec::new(),
            indices: FxHashMap::default(),
            pending: ((0, 0), 0),
            long_runs: Quadtree::default(),
            control,
        }
    }

    /// Brings `len` cells to life, from `(row, col)` eastward. They must be within reach.
    #[inline]
    pub fn add_run(&mut self, (row, mut col): Cell, mut len: u64) -> Result<()> {
        if len >= LONG_RUN {
            return self.add_long_run(Rect { cols: len.into(), ..Rect::cell((row, col)) });
        }
        while len > 0 {
            let offset = col & 31;
            let here = len.min(32 - offset as u64);
            self.add_bits((row, col - offset), u32::MAX >> (32 - here) << offset)?;
            col += here as i64;
            len -= here;
        }
        Ok(())
    }

    /// Adds 32 cells of a row, from a column that is a multiple of 32.
    #[inline]
    pub fn add_bits(&mut self, first: Cell, bits: u32) -> Result<()> {
        if self.pending.0 != first {
            self.flush()?;
            self.pending.0 = first;
        }
        self.pending.1 |= bits;
        Ok(())
    }

    /// Adds the cells of a leaf at that position, which is counted in leaves.
    pub fn add_leaf(&mut self, at: Cell, cells: &Leaf) -> Result<()> {
        if !cells.is_empty() {
            self.leaf_at(at)?.0.iter_mut().zip(cells.0).for_each(|(row, bits)| *row |= bits);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Quadtree> {
        self.flush()?;
        let tree =
            Quadtree::from_leaves(self.leaves.iter().map(|(at, leaf)| (*at, *leaf)), self.control)?;
        tree.combined(&self.long_runs, Logic::Or, self.control)
    }

    #[cold]
    fn add_long_run(&mut self, run: Rect) -> Result<()> {
        let run = Quadtree::filled(run, self.control)?;
        self.long_runs = self.long_runs.combined(&run, Logic::Or, self.control)?;
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let ((row, col), bits) = std::mem::take(&mut self.pending);
        if bits != 0 {
            self.leaf_at((row >> Leaf::LEVEL, col >> Leaf::LEVEL))?.0[(row & 31) as usize] |= bits;
        }
        Ok(())
    }

    /// The leaf at that position, which is counted in leaves.
    pub fn leaf_at(&mut self, at: Cell) -> Result<&mut Leaf> {
        let index = *self.indices.entry(at).or_insert(self.leaves.len());
        if index == self.leaves.len() {
            self.control.check()?;
            self.control.afford(2 * size_of_val(&*self.leaves) as u128, "this pattern")?;
            self.leaves.push((at, Leaf::EMPTY));
        }
        Ok(&mut self.leaves[index].1)
    }
}

impl Quadtree {
    /// Takes each leaf with its position, counted in leaves. No two may have the same.
    pub fn from_leaves(
        leaves: impl Iterator<Item = (Cell, Leaf)>,
        control: &Control,
    ) -> Result<Self> {
        let mut nodes = Vec::new();
        let mut extent: Option<Rect> = None;
        for (at, leaf) in leaves.filter(|(_, leaf)| !leaf.is_empty()) {
            control.check()?;
            control.afford(size_of_val(&*nodes) as u128, "this pattern")?;
            extent = Some(extent.map_or(Rect::cell(at), |extent| extent.union(Rect::cell(at))));
            nodes.push((at, Node::leaf(leaf)));
        }
        let Some(extent) = extent else { return Ok(Self::default()) };
        let cells = |leaves: Coord| leaves << Leaf::LEVEL;
        let frame = Frame::covering(Rect::spanning(
            cells(extent.top)..cells(extent.bottom()),
            cells(extent.left)..cells(extent.right()),
        ));
        for ((row, col), _) in &mut nodes {
            (*row, *col) = (*row - extent.top as i64, *col - extent.left as i64);
        }
        Ok(Self { root: assemble(&mut nodes, frame.level - Leaf::LEVEL, control)?, frame })
    }
}

/// Joins the leaves of one square that is 2^`height` leaves on a side.
fn assemble(mut leaves: &mut [(Cell, Node)], height: u32, control: &Control) -> Result<Node> {
    match leaves {
        [] => return Ok(Node::Empty),
        [(_, leaf), ..] if height == 0 => return Ok(std::mem::take(leaf)),
        _ => {}
    }
    control.check()?;
    control.afford(0, "this pattern")?;
    let quarter = |&((row, col), _): &(Cell, Node)| quarter_at(row.into(), col.into(), height);
    leaves.sort_unstable_by_key(quarter);
    Node::try_branch(|index| {
        let count = leaves.partition_point(|leaf| quarter(leaf) == index);
        let (these, rest) = std::mem::take(&mut leaves).split_at_mut(count);
        leaves = rest;
        assemble(these, height - 1, control)
    })
}
