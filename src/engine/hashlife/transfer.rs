//! Moving a pattern between quadtrees and HashLife's store, in which a square has all its layers.

use rustc_hash::FxHashMap;

use super::base_case::BaseCase;
use super::index::Id;
use super::memory::Halt;
use super::squares::{EMPTY, Squares};
use super::store::{Writer, try_quarters};
use crate::base::control::Control;
use crate::engine::{Address, Leaf, Node, NodeRef};

pub struct Import<'a, B, const LAYERS: usize> {
    pub writer: Writer<'a, B>,
    /// By the addresses of the nodes.
    pub known: &'a mut FxHashMap<[Address; LAYERS], Id>,
    /// The others are empty.
    pub layers_in_use: usize,
    pub control: &'a Control,
}

impl<B: BaseCase, const LAYERS: usize> Import<'_, B, LAYERS> {
    pub fn square(&mut self, nodes: [NodeRef; LAYERS], level: u32) -> Result<Id, Halt> {
        let addresses = nodes.map(NodeRef::address);
        if nodes[0].is_empty() {
            return Ok(EMPTY);
        } else if let Some(&id) = self.known.get(&addresses) {
            return Ok(id);
        } else if self.control.is_interrupted() {
            return Err(Halt::Interrupted);
        }
        let id = if level == Leaf::LEVEL {
            self.part_of_leaf(&nodes.map(NodeRef::as_leaf)[..self.layers_in_use], 0, 0, level)?
        } else {
            let quarters = try_quarters(|index| {
                self.square(nodes.map(|node| node.quarter(index)), level - 1)
            })?;
            self.writer.join(quarters)?
        };
        // A node of one layer can recur beside many of another, even if nothing else points to it.
        if LAYERS > 1 || nodes[0].is_shared() {
            self.known.insert(addresses, id);
        }
        Ok(id)
    }

    fn part_of_leaf(
        &mut self,
        layers: &[&Leaf],
        top: usize,
        left: usize,
        level: u32,
    ) -> Result<Id, Halt> {
        if level == B::LEVEL {
            return self.writer.intern(&B::read(layers, top, left));
        }
        let half = 1 << (level - 1);
        let columns = layers[0].0[top..][..2 * half].iter().fold(0, |any, row| any | row);
        if columns >> left << (Leaf::SIDE - 2 * half) == 0 {
            return Ok(EMPTY);
        }
        let quarters = try_quarters(|index| {
            self.part_of_leaf(layers, top + index / 2 * half, left + index % 2 * half, level - 1)
        })?;
        self.writer.join(quarters)
    }
}

pub struct Export<'a, B, const LAYERS: usize> {
    pub squares: Squares<'a, B>,
    pub known: FxHashMap<Id, [Node; LAYERS]>,
    /// The others are known to be empty.
    pub layers_in_use: usize,
}

impl<B: BaseCase, const LAYERS: usize> Export<'_, B, LAYERS> {
    pub fn square(&mut self, id: Id, level: u32) -> [Node; LAYERS] {
        if id == EMPTY {
            return std::array::from_fn(|_| Node::Empty);
        } else if let Some(nodes) = self.known.get(&id) {
            return nodes.clone();
        }
        let nodes = if level == Leaf::LEVEL {
            let mut layers = [Leaf::EMPTY; LAYERS];
            self.part_of_leaf(id, &mut layers[..self.layers_in_use], 0, 0, level);
            layers.map(Node::leaf)
        } else {
            let mut quarters =
                self.squares.branch(id).quarters().map(|id| self.square(id, level - 1));
            std::array::from_fn(|layer| {
                Node::branch(quarters.each_mut().map(|nodes| std::mem::take(&mut nodes[layer])))
            })
        };
        self.known.insert(id, nodes.clone());
        nodes
    }

    fn part_of_leaf(&self, id: Id, layers: &mut [Leaf], top: usize, left: usize, level: u32) {
        if id == EMPTY {
            return;
        } else if level == B::LEVEL {
            return self.squares.base(id).write(layers, top, left);
        }
        let half = 1 << (level - 1);
        for (index, &quarter) in self.squares.branch(id).quarters().iter().enumerate() {
            self.part_of_leaf(
                quarter,
                layers,
                top + index / 2 * half,
                left + index % 2 * half,
                level - 1,
            );
        }
    }
}
