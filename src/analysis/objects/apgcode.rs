//! Spelling cells as the second part of an apgcode. `format/apgcode.rs` describes the code, and reads it.

use crate::analysis::cells::LiveCell;
use crate::base::geometry::Cell;
use crate::rule::{Lattice, Rule};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The shortest, and then alphabetically first, spelling of these cells in the orientations that the
/// rule does not tell apart.
pub fn canonical(cells: &[LiveCell], rule: &Rule) -> String {
    // A census spells thousands of new shapes, so the lists are made once for all orientations.
    let (mut turned, mut places) = (Vec::new(), Vec::new());
    let (mut code, mut best) = (String::new(), String::new());
    for orientation in rule.symmetries() {
        turned.clear();
        turned.extend(
            cells.iter().map(|cell| (orientation.apply(cell.at), rule.apgcode_layers(cell.state))),
        );
        let top = turned.iter().map(|&((row, _), _)| row).min().unwrap_or(0);
        let mut left = turned.iter().map(|&((_, col), _)| col).min().unwrap_or(0);
        if rule.lattice() == Lattice::Triangular {
            // The first triangle of a code points down.
            left -= (top ^ left) & 1;
        }
        code.clear();
        for layer in 0..=turned.iter().fold(1, |any, (_, layers)| any | layers).ilog2() {
            let cells = turned.iter().filter(|(_, layers)| layers >> layer & 1 == 1);
            places.clear();
            places.extend(cells.map(|&((row, col), _)| Place::of((row - top, col - left))));
            code.extend((layer > 0).then_some('_'));
            encode(&mut places, &mut code);
        }
        if best.is_empty() || rank(&code) < rank(&best) {
            std::mem::swap(&mut code, &mut best);
        }
    }
    best
}

pub fn best(codes: impl Iterator<Item = String>) -> String {
    codes.min_by(|a, b| rank(a).cmp(&rank(b))).unwrap_or_default()
}

fn rank(code: &str) -> (usize, &str) {
    (code.len(), code)
}

/// Where a cell is in a code: in which strip of five rows, in which column, and as which bit of a digit.
struct Place {
    column: (i64, i64),
    bit: usize,
}

impl Place {
    /// The cell is counted from the top left of the code.
    fn of((row, col): Cell) -> Self {
        Self { column: (row / 5, col), bit: 1 << (row % 5) }
    }
}

/// Appends one layer to the code.
fn encode(places: &mut [Place], code: &mut String) {
    if places.is_empty() {
        return code.push('0');
    }
    places.sort_unstable_by_key(|place| place.column);
    let (mut strip, mut next_col) = (0, 0);
    for column in places.chunk_by(|a, b| a.column == b.column) {
        let (own_strip, col) = column[0].column;
        while strip < own_strip {
            code.push('z');
            (strip, next_col) = (strip + 1, 0);
        }
        while next_col < col {
            let zeros = (col - next_col).min(39);
            match zeros {
                1..=3 => code.push(b"0wx"[zeros as usize - 1].into()),
                _ => code.extend(['y', DIGITS[zeros as usize - 4].into()]),
            }
            next_col += zeros;
        }
        code.push(DIGITS[column.iter().map(|place| place.bit).sum::<usize>()].into());
        next_col += 1;
    }
}
