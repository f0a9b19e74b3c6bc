//! Patterns of more than two states, as a stack of quadtrees.
//!
//! The first *layer* has the cells that are alive. The others hold the binary digits of each live
//! cell's state less one. So a two-state pattern is just one quadtree, whatever only asks where the
//! life is looks at that one, and moving or turning a pattern is done to each layer alike.

use super::kernel::gathered;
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
pub fn spread(bits: u8) -> u64 {
    const SPREAD: [u64; 256] = {
        let (mut table, mut bits) = ([0; 256], 1);
        while bits < 256 {
            table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
            bits += 1;
        }
        table
    };
    SPREAD[usize::from(bits)]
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
        self.live.for_each_run(control, |(row, first), len| {
            if self.digits.is_empty() {
                return visit((row, first), len, 1);
            }
            let (mut start, mut state) = (first, self.get((row, first)));
            let end = first + len as i64;
            for col in first + 1..=end {
                control.check()?;
                let next = if col < end { self.get((row, col)) } else { 0 };
                if next != state {
                    visit((row, start), col.abs_diff(start), state)?;
                    (start, state) = (col, next);
                }
            }
            Ok(())
        })
    }
}

/// Collects cells with their states in any order, and fastest in reading order. No cell may come twice.
pub struct LayersBuilder<'a> {
    /// What is added here is in state 1.
    pub live: Builder<'a>,
    digits: Vec<Builder<'a>>,
    control: &'a Control,
}

impl<'a> LayersBuilder<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { live: Builder::new(control), digits: Vec::new(), control }
    }

    /// Puts `len` cells in that state, from `first` eastward. They must be within reach.
    #[inline]
    pub fn add_run(&mut self, first: Cell, len: u64, state: u8) -> Result<()> {
        if state == 0 {
            return Ok(());
        }
        let digits = u16::from(state - 1);
        while digits >> self.digits.len() != 0 {
            self.digits.push(Builder::new(self.control));
        }
        for (index, builder) in self.digits.iter_mut().enumerate() {
            if digits >> index & 1 == 1 {
                builder.add_run(first, len)?;
            }
        }
        self.live.add_run(first, len)
    }

    pub fn finish(self) -> Result<Layers> {
        [self.live].into_iter().chain(self.digits).map(Builder::finish).collect()
    }
}
