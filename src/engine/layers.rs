//! Patterns of more than two states, as a stack of quadtrees.
//!
//! The first *layer* has the cells that are alive. The others hold the binary digits of each live
//! cell's state less one. So a two-state pattern is just one quadtree, whatever only asks where the
//! life is looks at that one, and moving or turning a pattern is done to each layer alike.

use super::kernel::gathered;
use super::leaf::Leaf;
use super::quadtree::{Builder, Logic, Quadtree};
use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Cell, Coord, Rect};

/// Enough for 256 states.
pub const MOST_LAYERS: usize = 9;

/// How many layers a rule of that many states needs.
pub fn layer_count(states: usize) -> usize {
    1 + (states - 1).next_power_of_two().ilog2() as usize
}

/// Bit n says whether a cell in that state is in layer n.
#[inline(always)]
pub fn layers_of(state: u8) -> u16 {
    if state == 0 { 0 } else { 2 * u16::from(state) - 1 }
}

/// The state of a cell that is in those layers.
#[inline(always)]
pub fn state_in(layers: u16) -> u8 {
    layers.div_ceil(2) as u8
}

/// Eight bits as eight bytes, each 0 or 1, the lowest first.
#[inline(always)]
pub const fn spread(bits: u8) -> u64 {
    const SPREAD: [u64; 256] = {
        let (mut table, mut bits) = ([0; 256], 1);
        while bits < 256 {
            table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
            bits += 1;
        }
        table
    };
    SPREAD[bits as usize]
}

/// Which of eight cells in these states are in that layer.
#[inline(always)]
pub fn states_in_layer(states: [u8; 8], layer: usize) -> u8 {
    let bytes = match layer {
        0 => states.map(|state| u8::from(state != 0)),
        _ => states.map(|state| state.saturating_sub(1)),
    };
    gathered(u64::from_le_bytes(bytes) >> layer.saturating_sub(1))
}

/// Cells with their states. Cloning it is cheap.
#[derive(Clone, Default)]
pub struct Layers {
    pub live: Quadtree,
    /// From the lowest digit up. Each lies within `live`, and any that are missing are empty.
    digits: Vec<Quadtree>,
}

/// Every cell in state 1.
impl From<Quadtree> for Layers {
    fn from(live: Quadtree) -> Self {
        Self { live, digits: Vec::new() }
    }
}

impl FromIterator<Quadtree> for Layers {
    fn from_iter<I: IntoIterator<Item = Quadtree>>(trees: I) -> Self {
        let mut trees = trees.into_iter();
        let mut layers = Self { live: trees.next().unwrap_or_default(), digits: trees.collect() };
        while layers.digits.pop_if(|tree| tree.is_empty()).is_some() {}
        layers
    }
}

impl Layers {
    pub fn from_cells(cells: impl IntoIterator<Item = (Cell, u8)>) -> Self {
        let mut layers = Self::default();
        for (cell, state) in cells {
            layers.set(cell, state);
        }
        layers
    }

    /// How many layers may have any cells.
    pub fn count(&self) -> usize {
        1 + self.digits.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Quadtree> {
        [&self.live].into_iter().chain(&self.digits)
    }

    pub fn layer(&self, index: usize) -> Quadtree {
        self.iter().nth(index).cloned().unwrap_or_default()
    }

    /// Whether any cell is in a state above 1.
    pub fn has_higher_states(&self) -> bool {
        self.digits.iter().any(|tree| !tree.is_empty())
    }

    pub fn population(&self) -> u128 {
        self.live.population()
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.live.bounds()
    }

    pub fn get(&self, cell: Cell) -> u8 {
        state_in(
            (0..).zip(self.iter()).map(|(index, tree)| u16::from(tree.get(cell)) << index).sum(),
        )
    }

    pub fn set(&mut self, cell: Cell, state: u8) {
        let digits = layers_of(state) >> 1;
        while digits >> self.digits.len() != 0 {
            self.digits.push(Quadtree::default());
        }
        self.live.set(cell, state != 0);
        for (index, tree) in self.digits.iter_mut().enumerate() {
            tree.set(cell, digits >> index & 1 == 1);
        }
    }

    /// The same change made to every layer. It must treat all cells alike, as moving or cropping does.
    pub fn map(&self, change: impl FnMut(&Quadtree) -> Result<Quadtree>) -> Result<Self> {
        self.iter().map(change).collect()
    }

    pub fn shifted(&self, rows: Coord, cols: Coord) -> Self {
        self.iter().map(|tree| tree.shifted(rows, cols)).collect()
    }

    /// Shifted so that the top left of its bounds is at `(row, col)`.
    pub fn moved_to(&self, row: Coord, col: Coord) -> Self {
        let bounds = self.bounds().unwrap_or_default();
        self.shifted(row - bounds.top, col - bounds.left)
    }

    pub fn cropped(&self, area: Rect, control: &Control) -> Result<Self> {
        self.map(|tree| tree.cropped(area, control))
    }

    /// `logic` says which cells are alive. Where both patterns have a cell, it takes this one's state.
    pub fn combined(&self, other: &Self, logic: Logic, control: &Control) -> Result<Self> {
        let live = self.live.combined(&other.live, logic, control)?;
        let digit = |index: usize| {
            let others = other.layer(index).combined(&self.live, Logic::Minus, control)?;
            let both = self.layer(index).combined(&others, Logic::Or, control)?;
            both.combined(&live, Logic::And, control)
        };
        [Ok(live.clone())]
            .into_iter()
            .chain((1..self.count().max(other.count())).map(digit))
            .collect()
    }

    /// For each layer, the cells in which the two differ.
    pub fn differences(&self, other: &Self, control: &Control) -> Result<Vec<Quadtree>> {
        let difference =
            |index| self.layer(index).combined(&other.layer(index), Logic::Xor, control);
        (0..self.count().max(other.count())).map(difference).collect()
    }

    /// With those cells of each layer flipped.
    pub fn toggled(&self, differences: &[Quadtree], control: &Control) -> Result<Self> {
        let layer = |index| match differences.get(index) {
            Some(difference) => self.layer(index).combined(difference, Logic::Xor, control),
            None => Ok(self.layer(index)),
        };
        (0..self.count().max(differences.len())).map(layer).collect()
    }

    pub fn same_cells(&self, other: &Self, control: &Control) -> Result<bool> {
        for index in 0..self.count().max(other.count()) {
            if !self.layer(index).same_cells(&other.layer(index), control)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Each state that occurs, with the cells that are in it.
    pub fn by_state(&self, control: &Control) -> Result<Vec<(u8, Quadtree)>> {
        let mut groups = vec![(1, self.live.clone())];
        for (digit, tree) in self.digits.iter().enumerate() {
            for (state, cells) in std::mem::take(&mut groups) {
                groups.push((state, cells.combined(tree, Logic::Minus, control)?));
                groups.push((
                    u8::saturating_add(state, 1 << digit),
                    cells.combined(tree, Logic::And, control)?,
                ));
            }
            groups.retain(|(_, cells)| !cells.is_empty());
        }
        Ok(groups)
    }

    /// For a rule of that many states: cells in the states that it lacks become state 1. `None` if
    /// there are no such cells.
    pub fn limited_to(&self, states: usize, control: &Control) -> Result<Option<Self>> {
        if 1 << self.digits.len() < states {
            return Ok(None);
        }
        // The digits are compared with those of the first missing state, from the lowest up.
        let mut missing = self.live.clone();
        for (digit, tree) in self.digits.iter().enumerate() {
            let logic = if (states - 1) >> digit & 1 == 1 { Logic::And } else { Logic::Or };
            missing = missing.combined(tree, logic, control)?;
        }
        if missing.is_empty() || (states - 1) >> self.digits.len() != 0 {
            return Ok(None);
        }
        let digits = self.digits.iter().map(|tree| tree.combined(&missing, Logic::Minus, control));
        [Ok(self.live.clone())].into_iter().chain(digits).collect::<Result<_>>().map(Some)
    }

    /// Visits each longest run of cells in one state, with its first cell and length, in reading order.
    pub fn for_each_run(
        &self,
        control: &Control,
        mut visit: impl FnMut(Cell, u64, u8) -> Result<()>,
    ) -> Result<()> {
        if self.digits.is_empty() {
            return self.live.for_each_run(control, |first, len| visit(first, len, 1));
        }
        let mut fetched: (Cell, [u8; STRETCH]) = ((i64::MIN, 0), [0; STRETCH]);
        let mut state_at = |(row, col): Cell| {
            let first = (row, col & -(STRETCH as i64));
            if fetched.0 != first {
                fetched = (first, self.states_if_alive(first));
            }
            fetched.1[col as usize % STRETCH]
        };
        self.live.for_each_run(control, |(row, first), len| {
            let (mut start, mut state) = (first, state_at((row, first)));
            let end = first + len as i64;
            for col in first + 1..end {
                control.check()?;
                let next = state_at((row, col));
                if next != state {
                    visit((row, start), col.abs_diff(start), state)?;
                    (start, state) = (col, next);
                }
            }
            visit((row, start), end.abs_diff(start), state)
        })
    }

    /// The states of the cells from `first` eastward, with 1 for the dead as well.
    fn states_if_alive(&self, first: Cell) -> [u8; STRETCH] {
        let mut eights = [u64::from_le_bytes([1; 8]); STRETCH / 8];
        for (digit, tree) in self.digits.iter().enumerate() {
            for (eight, bits) in eights.iter_mut().zip(stretch_of(tree, first).to_le_bytes()) {
                *eight += spread(bits) << digit;
            }
        }
        bytemuck::cast(eights.map(u64::to_le_bytes))
    }
}

/// How many cells of a row are fetched or stored at once.
const STRETCH: usize = Leaf::SIDE;

/// A bit for each of the cells from `(row, col)` eastward. They lie in at most two leaves.
fn stretch_of(tree: &Quadtree, (row, col): Cell) -> u32 {
    let (row, col) = (Coord::from(row) - tree.frame.top, Coord::from(col) - tree.frame.left);
    let row_of_leaf = |col: Coord| {
        if (row | col) >> tree.frame.level != 0 {
            return 0;
        }
        let leaf = (Leaf::LEVEL..tree.frame.level).rev().fold(&tree.root, |node, bit| {
            node.quarter((2 * (row >> bit & 1) + (col >> bit & 1)) as usize)
        });
        u64::from(leaf.as_leaf().0[row as usize % Leaf::SIDE])
    };
    let both = row_of_leaf(col) | row_of_leaf(col + Leaf::SIDE as Coord) << Leaf::SIDE;
    (both >> (col as usize % Leaf::SIDE)) as u32
}

/// Collects cells with their states in any order, and fastest in reading order. No cell may come twice.
pub struct LayersBuilder<'a> {
    /// What is added here is in state 1.
    pub live: Builder<'a>,
    digits: Vec<Builder<'a>>,
    /// The part of a row that is being filled: its first cell, and its states.
    pending: (Cell, [u8; STRETCH]),
    control: &'a Control,
}

impl<'a> LayersBuilder<'a> {
    pub fn new(control: &'a Control) -> Self {
        let pending = ((0, 0), [0; STRETCH]);
        Self { live: Builder::new(control), digits: Vec::new(), pending, control }
    }

    /// Puts `len` cells in that state, from `(row, col)` eastward. They must be within reach.
    #[inline]
    pub fn add_run(&mut self, (row, col): Cell, len: u64, state: u8) -> Result<()> {
        if state == 0 {
            return Ok(());
        }
        while u16::from(state - 1) >> self.digits.len() != 0 {
            self.digits.push(Builder::new(self.control));
        }
        if self.digits.is_empty() || len > STRETCH as u64 {
            return (self.layers().enumerate())
                .filter(|(index, _)| layers_of(state) >> index & 1 == 1)
                .try_for_each(|(_, layer)| layer.add_run((row, col), len));
        }
        for col in col..col + len as i64 {
            let first = (row, col & -(STRETCH as i64));
            if self.pending.0 != first {
                self.flush()?;
                self.pending.0 = first;
            }
            self.pending.1[col as usize % STRETCH] = state;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Layers> {
        self.flush()?;
        [self.live].into_iter().chain(self.digits).map(Builder::finish).collect()
    }

    fn layers(&mut self) -> impl Iterator<Item = &mut Builder<'a>> {
        [&mut self.live].into_iter().chain(&mut self.digits)
    }

    fn flush(&mut self) -> Result<()> {
        let (first, states) = std::mem::take(&mut self.pending);
        let eights: [[u8; 8]; STRETCH / 8] = bytemuck::cast(states);
        for (index, layer) in self.layers().enumerate() {
            let bits = eights.map(|states| states_in_layer(states, index));
            layer.add_bits(first, u32::from_le_bytes(bits))?;
        }
        Ok(())
    }
}
