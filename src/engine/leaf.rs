//! The 32×32 square of cells that the quadtree and both plane engines are made of.

use std::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};

use super::kernel::{self, Circuit, Kernel, Routine, Triple, Vector};
use crate::geometry::{Cell, Rect};

/// Row i is word i, and column j its bit j.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(8))]
pub struct Leaf(pub [u32; Leaf::SIDE]);

/// The quarters of a square: north-west, north-east, south-west, south-east.
pub type Quarters<T> = [T; 4];

impl Leaf {
    pub const LEVEL: u32 = 5;
    pub const SIDE: usize = 1 << Self::LEVEL;
    pub const EMPTY: Self = Self([0; Self::SIDE]);
    /// For this many generations, four leaves determine what happens in their middle.
    pub const LONGEST_PASS: u32 = Self::SIDE as u32 / 2;

    /// Precondition: `area` lies in the leaf, and is not empty.
    pub fn filled(area: Rect) -> Self {
        let mut leaf = Self::EMPTY;
        leaf.0[area.top as usize..area.bottom() as usize]
            .fill(u32::MAX >> (32 - area.cols) << area.left);
        leaf
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64; Self::SIDE / 2] {
        bytemuck::cast_ref(self)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    pub fn population(&self) -> u64 {
        kernel::count_ones(self.words())
    }

    /// Of its live cells, from its own top left.
    pub fn bounds(&self) -> Option<Rect> {
        let rows = self.0.iter().rfold(0, |any, &row| any << 1 | u32::from(row != 0));
        let cols = self.0.iter().fold(0, |any, row| any | row);
        let span = |bits: u32| bits.trailing_zeros().into()..(32 - bits.leading_zeros()).into();
        (cols != 0).then(|| Rect::spanning(span(rows), span(cols)))
    }

    /// The live cells in reading order, from its own top left.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..).zip(self.0).flat_map(|(row, mut bits)| {
            std::iter::from_fn(move || {
                let col = (bits != 0).then(|| bits.trailing_zeros())?;
                bits &= bits - 1;
                Some((row, col.into()))
            })
        })
    }

    /// The leaf whose top left is at `(row, col)` of the square, with both at most 32.
    pub fn window(square: Quarters<&Self>, row: usize, col: usize) -> Self {
        Self::cut(&Self::join(square), row, col)
    }

    /// The middle of the square after at most [`Self::LONGEST_PASS`] generations.
    pub fn evolve(square: Quarters<&Self>, generations: u32, kernel: Kernel) -> Self {
        kernel.run(Evolve { square, generations })
    }

    pub fn mirrored(&self) -> Self {
        Self(self.0.map(u32::reverse_bits))
    }

    pub fn transposed(&self) -> Self {
        let column = |col: usize| self.0.iter().rfold(0, |bits, row| bits << 1 | row >> col & 1);
        Self(std::array::from_fn(column))
    }

    #[inline(always)]
    fn join([nw, ne, sw, se]: Quarters<&Self>) -> [u64; 64] {
        let mut rows = [0; 64];
        for row in 0..Self::SIDE {
            rows[row] = u64::from(nw.0[row]) | u64::from(ne.0[row]) << 32;
            rows[row + Self::SIDE] = u64::from(sw.0[row]) | u64::from(se.0[row]) << 32;
        }
        rows
    }

    #[inline(always)]
    fn cut(rows: &[u64; 64], row: usize, col: usize) -> Self {
        let mut leaf = Self::EMPTY;
        for (cells, wide) in leaf.0.iter_mut().zip(&rows[row..]) {
            *cells = (wide >> col) as u32;
        }
        leaf
    }
}

impl Hash for Leaf {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(bytemuck::bytes_of(self));
    }
}

/// Lanes are rows. Errors creep in from the square's sides at one cell a generation, so the outer
/// rows are left out once they are wrong, and the middle is still right after sixteen.
pub struct Evolve<'a> {
    pub square: Quarters<&'a Leaf>,
    pub generations: u32,
}

impl Routine for Evolve<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<V: Vector>(self, circuit: impl Circuit<V>) -> Leaf {
        let mut rows = Leaf::join(self.square);
        let early = self.generations.min(Leaf::LONGEST_PASS / 2);
        for _ in 0..early {
            generation::<V, 0, 64>(&mut rows, circuit);
        }
        for _ in early..self.generations {
            generation::<V, 8, 56>(&mut rows, circuit);
        }
        Leaf::cut(&rows, 16, 16)
    }
}

/// Advances the rows from `FIRST` up to `END`, of which the first and the last come out wrong.
#[inline(always)]
fn generation<V: Vector, const FIRST: usize, const END: usize>(
    rows: &mut [u64; 64],
    circuit: impl Circuit<V>,
) {
    let mut cells = V::load(&rows[FIRST..]);
    let mut level = Triple::of(cells.shl(1), cells, cells.shr(1));
    let mut before = level;
    for vector in FIRST / V::LANES..END / V::LANES {
        let row = vector * V::LANES;
        let following = if row + V::LANES < END { V::load(&rows[row + V::LANES..]) } else { cells };
        let after = Triple::of(following.shl(1), following, following.shr(1));
        let triples = [level.previous_lanes(before), level, level.next_lanes(after)];
        circuit.next(cells, triples).store(&mut rows[row..]);
        (before, level, cells) = (level, after, following);
    }
}
