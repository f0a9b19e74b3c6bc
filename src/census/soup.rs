//! Catagolue's soups.
//!
//! The 256 bits of the SHA-256 of a root and an index fill a 16×16 square in reading order, with its top
//! left at (0, 0). A symmetry adds the square's images, which lie above it and to its left.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::error::{Error, Result, error};
use crate::geometry::{Cell, Orientation};
use crate::text::excerpt;
use crate::words;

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
}

const SAME: Orientation = Orientation::IDENTITY;
const QUARTER: Orientation = Orientation([[0, 1], [-1, 0]]);
const HALF: Orientation = QUARTER.then(QUARTER);
const UPSIDE_DOWN: Orientation = Orientation([[-1, 0], [0, 1]]);
const DIAGONAL: Orientation = Orientation([[0, 1], [1, 0]]);

const C2: &[Orientation] = &[SAME, HALF];
const C4: &[Orientation] = &[SAME, QUARTER, HALF, HALF.then(QUARTER)];
const D2_PLUS: &[Orientation] = &[SAME, UPSIDE_DOWN];
const D2_X: &[Orientation] = &[SAME, DIAGONAL];
const D4_PLUS: &[Orientation] = &[SAME, UPSIDE_DOWN, HALF, HALF.then(UPSIDE_DOWN)];
const D4_X: &[Orientation] = &[SAME, DIAGONAL, HALF, HALF.then(DIAGONAL)];
const D8: &[Orientation] = &Orientation::OF_SQUARE;

const CELL: Cell = (0, 0);
const LEFT_EDGE: Cell = (0, 1);
const TOP_EDGE: Cell = (1, 0);
const CORNER: Cell = (1, 1);

impl Symmetry {
    pub const C1: Self = Self::plain("C1", 16);

    pub const ALL: [Self; 20] = [
        Self::C1,
        Self::about("C2_1", C2, CELL),
        Self::about("C2_2", C2, LEFT_EDGE),
        Self::about("C2_4", C2, CORNER),
        Self::about("C4_1", C4, CELL),
        Self::about("C4_4", C4, CORNER),
        Self::about("D2_+1", D2_PLUS, CELL),
        Self::about("D2_+2", D2_PLUS, TOP_EDGE),
        Self::about("D2_x", D2_X, CELL),
        Self::about("D4_+1", D4_PLUS, CELL),
        Self::about("D4_+2", D4_PLUS, LEFT_EDGE),
        Self::about("D4_+4", D4_PLUS, CORNER),
        Self::about("D4_x1", D4_X, CELL),
        Self::about("D4_x4", D4_X, CORNER),
        Self::about("D8_1", D8, CELL),
        Self::about("D8_4", D8, CORNER),
        Self::plain("8x32", 32),
        Self::plain("4x64", 64),
        Self::plain("2x128", 128),
        Self::plain("1x256", 256),
    ];

    const fn plain(name: &'static str, width: i64) -> Self {
        Self { name, width, group: &[SAME], centre: CELL }
    }

    const fn about(name: &'static str, group: &'static [Orientation], centre: Cell) -> Self {
        Self { name, width: 16, group, centre }
    }

    pub fn group(self) -> &'static [Orientation] {
        self.group
    }

    /// Replaces `cells` with those of the soup, in reading order.
    pub fn fill(self, root: &str, index: u64, cells: &mut Vec<Cell>) {
        let hash = Sha256::new().chain_update(root).chain_update(index.to_string()).finalize();
        let words = hash.as_chunks().0.iter().map(|&bytes| u64::from_be_bytes(bytes));
        let bits = read_off(words, self.width);
        cells.clear();
        if self.group.len() == 1 {
            return cells.extend(bits);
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
        let found =
            Self::ALL.into_iter().find(|known| known.name.eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| {
            let names = Self::ALL.map(|known| known.name);
            error!(
                "there is no symmetry {:?}, only {}{}",
                excerpt(text),
                words::listed(names, "and"),
                words::suggestion(text, names)
            )
        })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
