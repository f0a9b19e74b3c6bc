//! One square of a quadtree.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::frame::quarter_at;
use crate::budget::Charged;
use crate::control::Control;
use crate::engine::leaf::{Leaf, Quarters};
use crate::error::Result;
use crate::geometry::Coord;

/// A square of cells. Its level is known from its place in the tree. Only `Empty` has no live cells.
#[derive(Clone, Default)]
pub enum Node {
    #[default]
    Empty,
    Leaf(Arc<Charged<Leaf>>),
    Branch(Arc<Charged<Branch>>),
}

#[derive(Clone, Default)]
pub struct Branch {
    quarters: Quarters<Node>,
    population: u128,
}

/// Tells nodes apart for as long as they live. All empty nodes have the same.
pub type Address = usize;

impl Node {
    /// An estimate of what a node's entry in a table takes. The node itself is in the budget's ledger.
    pub const ENTRY_BYTES: u128 = 64;

    pub fn leaf(leaf: Leaf) -> Self {
        if leaf.is_empty() { Self::Empty } else { Self::Leaf(Arc::new(Charged::new(leaf))) }
    }

    pub fn branch(quarters: Quarters<Self>) -> Self {
        match quarters.iter().map(Self::population).fold(0, u128::saturating_add) {
            0 => Self::Empty,
            population => Self::Branch(Arc::new(Charged::new(Branch { quarters, population }))),
        }
    }

    /// A branch of four nodes made by a function that can fail.
    pub fn try_branch(mut quarter: impl FnMut(usize) -> Result<Self>) -> Result<Self> {
        Ok(Self::branch([quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?]))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    pub fn population(&self) -> u128 {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => leaf.population().into(),
            Self::Branch(branch) => branch.population,
        }
    }

    /// For a node above the level of leaves.
    pub fn quarter(&self, index: usize) -> &Self {
        match self {
            Self::Branch(branch) => &branch.quarters[index],
            _ => &Self::Empty,
        }
    }

    /// For a node at the level of leaves.
    pub fn as_leaf(&self) -> &Leaf {
        match self {
            Self::Leaf(leaf) => leaf,
            _ => &Leaf::EMPTY,
        }
    }

    pub fn address(&self) -> Address {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// Whether it may stand in more than one place.
    pub fn is_shared(&self) -> bool {
        match self {
            Self::Empty => false,
            Self::Leaf(leaf) => Arc::strong_count(leaf) > 1,
            Self::Branch(branch) => Arc::strong_count(branch) > 1,
        }
    }

    /// Flips one cell, copying only the nodes on its path that other trees share.
    pub(super) fn toggle(&mut self, row: Coord, col: Coord, level: u32) {
        if level == Leaf::LEVEL {
            let mut leaf = *self.as_leaf();
            leaf.0[row as usize % Leaf::SIDE] ^= 1 << (col as usize % Leaf::SIDE);
            *self = Self::leaf(leaf);
            return;
        }
        let mut shared = match std::mem::take(self) {
            Self::Branch(branch) => branch,
            _ => Arc::default(),
        };
        let branch = &mut **Arc::make_mut(&mut shared);
        let quarter = &mut branch.quarters[quarter_at(row, col, level)];
        branch.population -= quarter.population();
        quarter.toggle(row, col, level - 1);
        branch.population += quarter.population();
        if branch.population > 0 {
            *self = Self::Branch(shared);
        }
    }
}

/// The nodes that an operation has made so far, by what it made them from.
pub(super) struct Memo<'a, K> {
    made: FxHashMap<K, Node>,
    control: &'a Control,
}

impl<'a, K: Hash + Eq> Memo<'a, K> {
    pub fn new(control: &'a Control) -> Self {
        Self { made: FxHashMap::default(), control }
    }

    pub fn get_or_make(
        &mut self,
        key: K,
        make: impl FnOnce(&mut Self) -> Result<Node>,
    ) -> Result<Node> {
        if let Some(node) = self.made.get(&key) {
            return Ok(node.clone());
        }
        self.control.check()?;
        self.control.afford(self.made.len() as u128 * Node::ENTRY_BYTES, "this pattern")?;
        let node = make(self)?;
        self.made.insert(key, node.clone());
        Ok(node)
    }
}
