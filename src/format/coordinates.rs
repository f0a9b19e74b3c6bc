//! Lists of live cells as programs print them: `3 4`, `(3, 4)` or `[[3, 4], [3, 5]]`.

use std::str::FromStr;

use super::pattern::Pattern;
use crate::control::Control;
use crate::engine::Builder;
use crate::error::{Error, Result, bail, error};
use crate::geometry::{Rect, Size};
use crate::text::{Text, excerpt};
use crate::words;

/// Cells within this square are places on a bounded board, as those of a typed grid are.
const BOARD_AT_MOST: Rect = Rect::square(0, 0, 1000);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    RowCol,
    XY,
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match &*words::folded(text).replace(',', "") {
            "rowcol" | "rowcolumn" | "yx" => Ok(Self::RowCol),
            "xy" | "colrow" | "columnrow" => Ok(Self::XY),
            _ => bail!("`coordinates` is \"row col\" or \"x y\", not {text:?}"),
        }
    }
}

pub fn read(text: Text, order: Order, control: &Control) -> Result<Pattern> {
    let (mut pattern, mut builder) = (Pattern::default(), Builder::new(control));
    let (mut pairs, mut count, mut closing_words) = (0, None, None);
    for line in text.lines().map(str::trim) {
        control.check()?;
        let fields = line.split(|c: char| c.is_whitespace() || ",;()[]{}\"'".contains(c));
        let fields = Vec::from_iter(fields.filter(|field| !field.is_empty()));
        if fields.is_empty() || line.starts_with('#') || line.starts_with("//") {
            continue;
        }
        // A line of words may stand above or below the list, but a list of pairs with words is no title.
        let is_number = |field: &&&str| field.parse::<f64>().is_ok();
        if line.starts_with(char::is_alphabetic) && fields.iter().filter(is_number).count() < 2 {
            let number = text.place(line).line;
            pattern.notices.push(format!("skipped line {number}: {:?}", excerpt(line)));
            closing_words = closing_words.or((pairs > 0).then_some(line));
            continue;
        } else if let Some(words) = closing_words {
            let cause = error!("{:?} stands between two lists of cells; keep one", excerpt(words));
            return Err(text.blame(words, cause));
        }
        let numbers = fields.iter().map(|field| text.integer(field)).collect::<Result<Vec<_>>>()?;
        match numbers.as_chunks() {
            ([], &[number]) if pairs == 0 && count.is_none() => count = Some((line, number)),
            (chunks, []) => {
                for &[first, second] in chunks {
                    let cell = if order == Order::XY { (second, first) } else { (first, second) };
                    builder.add_run(cell, 1)?;
                    pairs += 1;
                }
            }
            _ => {
                let cause = error!("expected pairs of numbers, not {:?}", excerpt(line));
                return Err(text.blame(line, cause));
            }
        }
    }
    if let Some((line, count)) = count.filter(|&(_, count)| count != pairs) {
        let cause = error!("a number by itself must count the cells, but {count} is not {pairs}");
        return Err(text.blame(line, cause));
    }
    pattern.cells = builder.finish()?.into();
    let bounds = pattern.cells.bounds().unwrap_or_default();
    pattern.typed_extent = BOARD_AT_MOST
        .encloses(bounds)
        .then_some(Size { rows: bounds.bottom() as i64, cols: bounds.right() as i64 });
    Ok(pattern)
}
