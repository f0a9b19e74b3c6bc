//! Catagolue's names for symmetries, and the ways in which each can lie in a box.

use std::str::FromStr;

use crate::base::english;
use crate::base::error::{Error, Result, bail};
use crate::base::geometry::{Orientation, Size};

#[derive(Clone, Copy)]
pub struct Symmetry {
    pub name: &'static str,
    /// The name does not say which way an axis runs, so there may be two.
    pub placements: &'static [Placement],
}

/// A symmetry about the centre of a box.
pub struct Placement {
    generators: &'static [Orientation],
    rows: Length,
    cols: Length,
}

/// A side is odd if the centre is on a cell, and even if it is between two.
#[derive(Clone, Copy)]
pub enum Length {
    Any,
    Odd,
    Even,
}

use Length::{Any, Even, Odd};

const QUARTER_TURN: Orientation = Orientation([[0, 1], [-1, 0]]);
const HALF_TURN: Orientation = Orientation::HALF_TURN;
const FLIP_ROWS: Orientation = Orientation::FLIP_ROWS;
const FLIP_COLS: Orientation = Orientation::FLIP_COLS;
const DIAGONAL: Orientation = Orientation([[0, 1], [1, 0]]);
const ANTIDIAGONAL: Orientation = Orientation([[0, -1], [-1, 0]]);

const fn place(generators: &'static [Orientation], rows: Length, cols: Length) -> Placement {
    Placement { generators, rows, cols }
}

const SYMMETRIES: [(&str, &[Placement]); 16] = [
    ("C1", &[place(&[], Any, Any)]),
    ("C2_1", &[place(&[HALF_TURN], Odd, Odd)]),
    ("C2_2", &[place(&[HALF_TURN], Odd, Even), place(&[HALF_TURN], Even, Odd)]),
    ("C2_4", &[place(&[HALF_TURN], Even, Even)]),
    ("C4_1", &[place(&[QUARTER_TURN], Odd, Odd)]),
    ("C4_4", &[place(&[QUARTER_TURN], Even, Even)]),
    ("D2_+1", &[place(&[FLIP_ROWS], Odd, Any), place(&[FLIP_COLS], Any, Odd)]),
    ("D2_+2", &[place(&[FLIP_ROWS], Even, Any), place(&[FLIP_COLS], Any, Even)]),
    ("D2_x", &[place(&[DIAGONAL], Any, Any), place(&[ANTIDIAGONAL], Any, Any)]),
    ("D4_+1", &[place(&[FLIP_ROWS, FLIP_COLS], Odd, Odd)]),
    (
        "D4_+2",
        &[place(&[FLIP_ROWS, FLIP_COLS], Odd, Even), place(&[FLIP_ROWS, FLIP_COLS], Even, Odd)],
    ),
    ("D4_+4", &[place(&[FLIP_ROWS, FLIP_COLS], Even, Even)]),
    ("D4_x1", &[place(&[DIAGONAL, ANTIDIAGONAL], Odd, Odd)]),
    ("D4_x4", &[place(&[DIAGONAL, ANTIDIAGONAL], Even, Even)]),
    ("D8_1", &[place(&[QUARTER_TURN, DIAGONAL], Odd, Odd)]),
    ("D8_4", &[place(&[QUARTER_TURN, DIAGONAL], Even, Even)]),
];

impl Symmetry {
    pub const NONE: Self = Self { name: SYMMETRIES[0].0, placements: SYMMETRIES[0].1 };

    pub fn is_none(self) -> bool {
        self.placements[0].generators.is_empty()
    }

    /// A gutter is a mirror on a line of cells. Without a symmetry, asking for a gutter adds that mirror.
    pub fn allows_gutter(self) -> bool {
        self.is_none() || self.placements.iter().any(Placement::has_mirror_on_cells)
    }

    /// The length across its mirror, if it is nothing but one mirror along the rows or the columns.
    pub fn across_lone_mirror(self) -> Option<Length> {
        self.placements.iter().find(|own| own.generators == [FLIP_COLS]).map(|own| own.cols)
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // These are the words of the programs that search for ships.
        let meant = match text {
            "asymmetric" => "C1",
            "odd" => "D2_+1",
            "even" => "D2_+2",
            name => name,
        };
        match SYMMETRIES.iter().find(|(name, _)| name.eq_ignore_ascii_case(meant)) {
            Some(&(name, placements)) => Ok(Self { name, placements }),
            None => {
                let names = SYMMETRIES.map(|(name, _)| name);
                bail!(
                    "a search has no symmetry {text:?}, only {}{}",
                    english::listed(names, "and"),
                    english::suggestion(text, names)
                )
            }
        }
    }
}

impl Placement {
    fn has_mirror_on_cells(&self) -> bool {
        self.generators.iter().any(|&generator| match generator {
            FLIP_ROWS => matches!(self.rows, Odd),
            FLIP_COLS => matches!(self.cols, Odd),
            // A diagonal always runs through cells.
            other => other.is_flip(),
        })
    }

    /// Every turn and flip that it includes, the identity first.
    pub fn orientations(&self) -> Vec<Orientation> {
        let mut all = vec![Orientation::IDENTITY];
        let mut done = 0;
        while let Some(&known) = all.get(done) {
            for &generator in self.generators {
                if !all.contains(&known.then(generator)) {
                    all.push(known.then(generator));
                }
            }
            done += 1;
        }
        all
    }

    /// The largest box within `size` that has this symmetry. Whatever has it, and fits in one, fits in both.
    pub fn largest_box(&self, Size { rows, cols }: Size) -> Size {
        let swaps_sides = self.generators.iter().any(|turn| turn.apply((1, 0)).0 == 0);
        let side = |own: i64, length: Length| {
            let most = if swaps_sides { rows.min(cols) } else { own };
            match length {
                Any => most,
                Odd => most - (most + 1) % 2,
                Even => most - most % 2,
            }
        };
        Size { rows: side(rows, self.rows), cols: side(cols, self.cols) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn those_that(holds: impl Fn(Symmetry) -> bool) -> String {
        let names = SYMMETRIES.iter().map(|&(name, _)| name);
        Vec::from_iter(names.filter(|name| holds(name.parse().unwrap()))).join(" ")
    }

    #[test]
    fn mirrors_follow_from_the_placements() {
        assert_eq!(those_that(Symmetry::is_none), "C1");
        assert_eq!(
            those_that(Symmetry::allows_gutter),
            "C1 D2_+1 D2_x D4_+1 D4_+2 D4_x1 D4_x4 D8_1 D8_4"
        );
        assert_eq!(those_that(|own| matches!(own.across_lone_mirror(), Some(Odd))), "D2_+1");
        assert_eq!(those_that(|own| matches!(own.across_lone_mirror(), Some(Even))), "D2_+2");
    }
}
