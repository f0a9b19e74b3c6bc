//! Spelling cells as the second part of an apgcode. `format/apgcode.rs` describes the code, and reads it.

use crate::geometry::Cell;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The shortest, and then alphabetically first, encoding of the eight orientations of these cells.
pub fn canonical(cells: &[Cell]) -> String {
    let orientations = (0..8).map(|orientation| {
        let orient = |&(row, col): &Cell| {
            let (row, col) = if orientation & 4 == 0 { (row, col) } else { (col, row) };
            (
                if orientation & 2 == 0 { row } else { -row },
                if orientation & 1 == 0 { col } else { -col },
            )
        };
        encode(cells.iter().map(orient).collect())
    });
    best(orientations)
}

pub fn best(codes: impl Iterator<Item = String>) -> String {
    codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default()
}

fn encode(mut cells: Vec<Cell>) -> String {
    let (Some(top), Some(left)) =
        (cells.iter().map(|cell| cell.0).min(), cells.iter().map(|cell| cell.1).min())
    else {
        return "0".to_owned();
    };
    let place = |&(row, col): &Cell| ((row - top) / 5, col - left);
    cells.sort_unstable_by_key(place);
    let mut code = String::new();
    let (mut strip, mut next_col) = (0, 0);
    for column in cells.chunk_by(|a, b| place(a) == place(b)) {
        let (own_strip, col) = place(&column[0]);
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
        code.push(
            DIGITS[column.iter().map(|(row, _)| 1 << ((row - top) % 5)).sum::<usize>()].into(),
        );
        next_col += 1;
    }
    code
}
