//! Catagolue's soups.
//!
//! The 256 bits of the SHA-256 of a root and an index fill a 16×16 square in reading order, with its top
//! left at (0, 0). A symmetry adds the square's images, which lie above it and to its left.
//!
//! apgsearch fills each row from the right, and so runs the mirror image of that. Where the rule can
//! tell the two apart, as on hexagons, the soup is flipped to be apgsearch's.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::base::english;
use crate::base::error::{Error, Result, error};
use crate::base::geometry::{Cell, Orientation};
use crate::base::source_text::excerpt;
use crate::rule::Rule;

/// How a hash is laid out as a soup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    name: &'static str,
    /// How many bits go in a row.
    width: i64,
    /// The turns and flips that leave the soup as it is.
    group: &'static [Orientation],
    /// How many half cells the centre of those lies above, and to the left of, the middle of (0, 0).
    centre: Cell,
    facing: Facing,
}

/// Which way round a soup is put on the plane, once it has been laid out on squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Facing {
    /// As apgsearch has it, if the rule can tell.
    Usual,
    /// As it was laid out, which is the mirror image of apgsearch's.
    Mirrored,
    /// In that orientation, with its images under those turns of a hexagon about (0, 0).
    Hexagonal(Orientation, &'static [Orientation]),
}

/// What follows the name of a symmetry whose soups are [`Facing::Mirrored`].
const MIRRORED: &str = "_mirrored";

const SAME: Orientation = Orientation::IDENTITY;
const QUARTER: Orientation = Orientation([[0, 1], [-1, 0]]);
const HALF: Orientation = Orientation::HALF_TURN;
const UPSIDE_DOWN: Orientation = Orientation::FLIP_ROWS;
const LEFT_TO_RIGHT: Orientation = Orientation::FLIP_COLS;
const DIAGONAL: Orientation = Orientation([[0, 1], [1, 0]]);
const SIXTH: Orientation = Orientation::OF_HEXAGON[1];
const THIRD: Orientation = SIXTH.then(SIXTH);

const C2: &[Orientation] = &[SAME, HALF];
const C4: &[Orientation] = &[SAME, QUARTER, HALF, HALF.then(QUARTER)];
const D2_PLUS: &[Orientation] = &[SAME, UPSIDE_DOWN];
const D2_X: &[Orientation] = &[SAME, DIAGONAL];
const D4_PLUS: &[Orientation] = &[SAME, UPSIDE_DOWN, HALF, LEFT_TO_RIGHT];
const D4_X: &[Orientation] = &[SAME, DIAGONAL, HALF, HALF.then(DIAGONAL)];
const D8: &[Orientation] = &Orientation::OF_SQUARE;
const C3: &[Orientation] = &[SAME, THIRD, THIRD.then(THIRD)];
const C6: &[Orientation] = Orientation::OF_HEXAGON.split_at(6).0;

const CELL: Cell = (0, 0);
const LEFT_EDGE: Cell = (0, 1);
const TOP_EDGE: Cell = (1, 0);
const CORNER: Cell = (1, 1);

impl Symmetry {
    pub const C1: Self = Self::plain("C1", 16);

    const D2_XO: Self = Self { facing: Facing::Mirrored, ..Self::about("D2_xo", D2_X, CELL) };

    pub const ALL: [Self; 26] = [
        Self::C1,
        Self::about("C2_1", C2, CELL),
        Self::about("C2_2", C2, LEFT_EDGE),
        Self::about("C2_4", C2, CORNER),
        Self::about("C4_1", C4, CELL),
        Self::about("C4_4", C4, CORNER),
        Self::about("D2_+1", D2_PLUS, CELL),
        Self::about("D2_+2", D2_PLUS, TOP_EDGE),
        Self::about("D2_x", D2_X, CELL),
        Self::D2_XO,
        Self::about("D4_+1", D4_PLUS, CELL),
        Self::about("D4_+2", D4_PLUS, LEFT_EDGE),
        Self::about("D4_+4", D4_PLUS, CORNER),
        Self::about("D4_x1", D4_X, CELL),
        Self::about("D4_x4", D4_X, CORNER),
        Self::about("D8_1", D8, CELL),
        Self::about("D8_4", D8, CORNER),
        Self::hexagonal("C3_1", &[SAME], LEFT_TO_RIGHT, C3),
        Self::hexagonal("C6", &[SAME], LEFT_TO_RIGHT, C6),
        Self::hexagonal("D6_1", D2_X, LEFT_TO_RIGHT, C3),
        Self::hexagonal("D6_1o", D2_X, HALF, C3),
        Self::hexagonal("D12", D2_X, LEFT_TO_RIGHT, C6),
        Self::plain("8x32", 32),
        Self::plain("4x64", 64),
        Self::plain("2x128", 128),
        Self::plain("1x256", 256),
    ];

    const fn plain(name: &'static str, width: i64) -> Self {
        Self { name, width, group: &[SAME], centre: CELL, facing: Facing::Usual }
    }

    const fn about(name: &'static str, group: &'static [Orientation], centre: Cell) -> Self {
        Self { group, centre, ..Self::plain(name, 16) }
    }

    const fn hexagonal(
        name: &'static str,
        group: &'static [Orientation],
        first: Orientation,
        turns: &'static [Orientation],
    ) -> Self {
        Self { facing: Facing::Hexagonal(first, turns), ..Self::about(name, group, CELL) }
    }

    /// The symmetry that gives these soups unflipped under the rule.
    pub fn unflipped(self, rule: &Rule) -> Self {
        if self.placing(rule).0 == SAME { self } else { self.mirrored() }
    }

    fn mirrored(self) -> Self {
        match self.facing {
            Facing::Usual if self.group == D2_X => Self::D2_XO,
            Facing::Usual => Self { facing: Facing::Mirrored, ..self },
            _ => self,
        }
    }

    /// The orientation in which the laid-out cells are put down, and the turns that then copy them.
    fn placing(self, rule: &Rule) -> (Orientation, &'static [Orientation]) {
        match self.facing {
            Facing::Usual if !rule.symmetries().contains(&LEFT_TO_RIGHT) => {
                (LEFT_TO_RIGHT, &[SAME])
            }
            Facing::Usual | Facing::Mirrored => (SAME, &[SAME]),
            Facing::Hexagonal(first, turns) => (first, turns),
        }
    }

    /// Turns and flips that a rule must have for the soups to stay symmetric under it.
    pub fn needed_of(self, rule: &Rule) -> impl Iterator<Item = Orientation> {
        // Each first orientation is its own inverse.
        let (first, turns) = self.placing(rule);
        let placed = self.group.iter().map(move |&each| first.then(each).then(first));
        placed.chain(turns.iter().copied()).filter(|&each| each != SAME)
    }

    /// Replaces `cells` with those of the soup, in reading order.
    pub fn fill(self, root: &str, index: u64, rule: &Rule, cells: &mut Vec<Cell>) {
        self.lay_out(root, index, cells);
        let (first, turns) = self.placing(rule);
        if first != SAME {
            let images = |&cell| turns.iter().map(move |&turn| first.then(turn).apply(cell));
            *cells = cells.iter().flat_map(images).collect();
            cells.sort_unstable();
            cells.dedup();
        }
    }

    fn lay_out(self, root: &str, index: u64, cells: &mut Vec<Cell>) {
        let hash = Sha256::new().chain_update(root).chain_update(index.to_string()).finalize();
        let words = hash.as_chunks().0.iter().map(|&bytes| u64::from_be_bytes(bytes));
        let bits = read_off(words, self.width);
        cells.clear();
        if self.group.len() == 1 {
            return bits.for_each(|cell| cells.push(cell));
        }
        // Catagolue has two kinds of C2_2 soup, and tells them apart by the root.
        let is_transposed = self.name == "C2_2" && !root.starts_with("l_");
        // The 32×32 square round (0, 0), two rows to a word.
        let mut square = [0u64; 16];
        let mut add_images = |cell| {
            for &orientation in self.group {
                let (row, col) = self.image(cell, orientation);
                let place = (row + 16) * 32 + col + 16;
                square[place as usize / 64] |= 1 << (63 - place % 64);
            }
        };
        let (is_triangle, uses_other_triangle) =
            (self.group.contains(&DIAGONAL), self.group == D4_X);
        for cell @ (row, col) in bits {
            if !is_triangle || col >= row {
                add_images(if is_transposed { (col, row) } else { cell });
            }
            // Two diagonal mirrors leave two quadrants empty, which the lower triangle fills.
            if uses_other_triangle && col <= row {
                add_images(self.image(cell, UPSIDE_DOWN));
            }
        }
        cells.extend(read_off(square.into_iter(), 32).map(|(row, col)| (row - 16, col - 16)));
    }

    fn image(self, (row, col): Cell, orientation: Orientation) -> Cell {
        let (up, left) = self.centre;
        let (row, col) = orientation.apply((2 * row + up, 2 * col + left));
        ((row - up) / 2, (col - left) / 2)
    }
}

/// The cells whose bits are set, when the words fill rows from their highest bits on. The width is a
/// power of two.
fn read_off(words: impl Iterator<Item = u64>, width: i64) -> impl Iterator<Item = Cell> {
    words.zip((0..).step_by(64)).flat_map(move |(word, first): (u64, i64)| {
        let mut rest = word.reverse_bits();
        (0..word.count_ones()).map(move |_| {
            let place = first + i64::from(rest.trailing_zeros());
            rest &= rest - 1;
            (place >> width.trailing_zeros(), place & (width - 1))
        })
    })
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut all = Self::ALL.into_iter().flat_map(|known| [known, known.mirrored()]);
        let found = all.find(|known| known.to_string().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| {
            let names = Self::ALL.map(|known| known.name);
            error!(
                "there is no symmetry {:?}, only {}{}",
                excerpt(text),
                english::listed(names, "and"),
                english::suggestion(text, names)
            )
        })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_renamed = self.facing == Facing::Mirrored && *self != Self::D2_XO;
        write!(f, "{}{}", self.name, if is_renamed { MIRRORED } else { "" })
    }
}
