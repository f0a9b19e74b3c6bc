//! apgcodes, such as `xq4_153`: a kind, a number, and the cells in extended Wechsler format.
//!
//! The cells are cut into strips of five rows, separated by `z`. Each column of a strip is one digit
//! in base 32, with the top row as its lowest bit. `w` and `x` stand for two and three zeros, and `y`
//! with a digit in base 36 for four and more.

use super::pattern::Pattern;
use crate::control::Control;
use crate::engine::Builder;
use crate::error::{Place, Result, error};
use crate::text::is_digits;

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
    Ok(Pattern { cells: cells.into(), ..Pattern::default() })
}
