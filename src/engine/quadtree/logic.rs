//! Union, intersection and their kin.

use super::node::{Address, Memo};
use super::{Frame, Node, Quadtree};
use crate::control::Control;
use crate::engine::Leaf;
use crate::error::Result;
use crate::geometry::Rect;

/// How two sets of cells make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    Or,
    And,
    Xor,
    /// The first without the second.
    Minus,
}

impl Logic {
    fn apply(self, a: u32, b: u32) -> u32 {
        match self {
            Self::Or => a | b,
            Self::And => a & b,
            Self::Xor => a ^ b,
            Self::Minus => a & !b,
        }
    }
}

impl Quadtree {
    /// Every cell of `area` alive.
    pub fn filled(area: Rect, control: &Control) -> Result<Self> {
        let frame = Frame::covering(area);
        Ok(Self { root: fill(area, frame, &mut Memo::new(control))?, frame })
    }

    pub fn combined(&self, other: &Self, logic: Logic, control: &Control) -> Result<Self> {
        if self.is_empty() && matches!(logic, Logic::Or | Logic::Xor) {
            return Ok(other.clone());
        }
        let mut tree = self.clone();
        if matches!(logic, Logic::Or | Logic::Xor)
            && let Some(bounds) = other.bounds()
        {
            tree.grow_to(bounds);
        }
        let other = other.reframed(tree.frame, control)?;
        let root = zip(&tree.root, &other.root, logic, &mut Memo::new(control))?;
        Ok(Self { root, frame: tree.frame })
    }

    pub fn cropped(&self, area: Rect, control: &Control) -> Result<Self> {
        let root = crop(&self.root, area, self.frame, &mut Memo::new(control))?;
        Ok(Self { root, frame: self.frame })
    }

    pub fn same_cells(&self, other: &Self, control: &Control) -> Result<bool> {
        Ok(self.population() == other.population() && self.is_subset(other, control)?)
    }

    pub fn is_subset(&self, other: &Self, control: &Control) -> Result<bool> {
        Ok(self.combined(other, Logic::Minus, control)?.is_empty())
    }
}

fn zip(a: &Node, b: &Node, logic: Logic, memo: &mut Memo<(Address, Address)>) -> Result<Node> {
    let keep = |node: &Node, kept: u32| Ok(if kept == 1 { node.clone() } else { Node::Empty });
    match (a, b) {
        (_, Node::Empty) => keep(a, logic.apply(1, 0)),
        (Node::Empty, _) => keep(b, logic.apply(0, 1)),
        _ if a.address() == b.address() => keep(a, logic.apply(1, 1)),
        _ => memo.get_or_make((a.address(), b.address()), |memo| match (a, b) {
            (Node::Leaf(a), Node::Leaf(b)) => {
                Ok(Node::leaf(Leaf(std::array::from_fn(|row| logic.apply(a.0[row], b.0[row])))))
            }
            _ => Node::try_branch(|index| zip(a.quarter(index), b.quarter(index), logic, memo)),
        }),
    }
}

/// At each level a rectangle cuts only nine different shapes out of the squares that it meets.
fn fill(area: Rect, frame: Frame, memo: &mut Memo<(Rect, u32)>) -> Result<Node> {
    let part = area.intersection(frame.rect()).shifted(-frame.top, -frame.left);
    if part.is_empty() {
        return Ok(Node::Empty);
    }
    memo.get_or_make((part, frame.level), |memo| {
        if frame.level > Leaf::LEVEL {
            return Node::try_branch(|index| fill(area, frame.quarter(index), memo));
        }
        Ok(Node::leaf(Leaf::filled(part)))
    })
}

/// Only the nodes that an edge of `area` cuts through are looked into.
fn crop(node: &Node, area: Rect, frame: Frame, memo: &mut Memo<(Address, Rect)>) -> Result<Node> {
    let part = area.intersection(frame.rect()).shifted(-frame.top, -frame.left);
    if part.is_empty() {
        return Ok(Node::Empty);
    } else if node.is_empty() || area.encloses(frame.rect()) {
        return Ok(node.clone());
    }
    memo.get_or_make((node.address(), part), |memo| {
        if frame.level > Leaf::LEVEL {
            return Node::try_branch(|index| {
                crop(node.quarter(index), area, frame.quarter(index), memo)
            });
        }
        let (leaf, mask) = (node.as_leaf(), Leaf::filled(part));
        Ok(Node::leaf(Leaf(std::array::from_fn(|row| leaf.0[row] & mask.0[row]))))
    })
}
