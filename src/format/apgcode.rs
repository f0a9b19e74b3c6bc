//! apgcodes, such as `xq4_153`: a kind, a number, and the cells in extended Wechsler format.
//!
//! The cells are cut into strips of five rows, separated by `z`. Each column of a strip is one digit
//! in base 32, with the top row as its lowest bit. `w` and `x` stand for two and three zeros, and `y`
//! with a digit in base 36 for four and more.

use super::Pattern;
use super::text::is_digits;
use crate::control::Control;
use crate::engine::Builder;
use crate::error::{Place, Result, error};
use crate::geometry::Cell;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

pub fn is_apgcode(text: &str) -> bool {
    let number =
        ["xs", "xp", "xq"].iter().find_map(|kind| text.strip_prefix(kind)?.split_once('_'));
    number.is_some_and(|(number, cells)| {
        is_digits(number) && !cells.is_empty() && !cells.contains(['.', '/', '\n'])
    })
}

/// Precondition: `is_apgcode(code)`.
pub fn read(code: &str, control: &Control) -> Result<Pattern> {
    let (prefix, _) = code.split_once('_').unwrap_or_default();
    let mut builder = Builder::new(control);
    let (mut top, mut col) = (0, 0);
    let mut digits = code.chars().zip(1..).skip(prefix.len() + 1).map(|(digit, column)| {
        digit.to_digit(36).ok_or_else(|| {
            error!("{digit:?} does not belong in an apgcode").at(Place { line: 1, column })
        })
    });
    while let Some(digit) = digits.next() {
        match digit? {
            32 => col += 2,
            33 => col += 3,
            34 => {
                col += 4 + i64::from(digits.next().unwrap_or_else(|| {
                    Err(error!("the apgcode ends in the middle of a `y` run"))
                })?)
            }
            35 => (top, col) = (top + 5, 0),
            column => {
                (0..5)
                    .filter(|row| column >> row & 1 == 1)
                    .try_for_each(|row| builder.add_run((top + row, col), 1))?;
                col += 1;
            }
        }
    }
    let cells = builder.finish()?;
    if prefix.strip_prefix("xs").is_some_and(|stated| stated.parse() != Ok(cells.population())) {
        return Err(error!(
            "the apgcode starts with {prefix}, but has {} cells",
            cells.population()
        ));
    }
    Ok(Pattern { cells, ..Pattern::default() })
}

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
