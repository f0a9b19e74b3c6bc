//! How some rows in the usual symbols are written: where their cells part, and which symbols they have.

use std::collections::BTreeMap;

use super::split::{self, Split};
use super::symbols::Symbol;
use crate::base::control::Control;
use crate::base::error::Result;

const BLACK_EMOJI: [&str; 2] = ["⬛", "⚫"];

pub struct Style<'a> {
    pub split: Split<'static>,
    /// How many cells have each symbol. Blanks and strays are left out.
    pub counts: BTreeMap<&'a str, usize>,
    /// Black is the background when a grid has another live symbol, such as a green square.
    black_is_dead: bool,
}

impl<'a> Style<'a> {
    pub fn of(rows: &[&'a str], control: &Control) -> Result<Self> {
        let split = Split::shown_by(rows);
        // Nearly all cells are one byte, and an array counts those faster.
        let (mut bytes, mut counts) = ([("", 0); 256], BTreeMap::new());
        for row in rows {
            control.check()?;
            for cell in split.cells(row) {
                match *cell.as_bytes() {
                    [] => {}
                    [byte] => bytes[usize::from(byte)] = (cell, bytes[usize::from(byte)].1 + 1),
                    _ if split.symbol(cell).is_some() => *counts.entry(cell).or_default() += 1,
                    _ => {}
                }
            }
        }
        counts.extend(bytes.into_iter().filter(|&(cell, n)| n > 0 && split.symbol(cell).is_some()));
        let mut style = Self { split, counts, black_is_dead: false };
        let has_colour = style.symbols(Symbol::Alive).any(|symbol| !BLACK_EMOJI.contains(&symbol));
        style.black_is_dead = has_colour;

        // Where no symbol is dead, the blanks are.
        let has = |blank| rows.iter().any(|row| row.contains(blank));
        if split == Split::Characters && !style.has_symbol_for(Symbol::Dead) {
            if has('\t') {
                style.split = Split::Fields('\t');
            } else if has(' ') {
                style.split = Split::Columns(1);
            }
        }
        Ok(style)
    }

    /// What a cell stands for in this grid.
    #[inline]
    pub fn symbol(&self, cell: &str) -> Option<Symbol> {
        let is_background = cell.len() > 1 && self.black_is_dead && BLACK_EMOJI.contains(&cell);
        if is_background { Some(Symbol::Dead) } else { self.split.symbol(cell) }
    }

    pub fn symbols(&self, state: Symbol) -> impl Iterator<Item = &'a str> {
        self.counts.keys().copied().filter(move |cell| self.symbol(cell) == Some(state))
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.counts.contains_key(symbol)
    }

    pub fn has_symbol_for(&self, state: Symbol) -> bool {
        self.symbols(state).next().is_some()
    }

    pub fn has_digits(&self) -> bool {
        self.has("0") || self.has("1")
    }

    pub fn has_words(&self) -> bool {
        self.counts.keys().any(|cell| Symbol::of_single(cell).is_none())
    }

    pub fn has_live_black(&self) -> bool {
        !self.black_is_dead && BLACK_EMOJI.iter().any(|black| self.has(black))
    }

    /// Whether dead cells are spaces or empty fields, so that a line of nothing else is a row.
    pub fn has_blank_cells(&self) -> bool {
        matches!(self.split, Split::Fields(_) | Split::Columns(_))
            && !self.has_symbol_for(Symbol::Dead)
    }

    /// All the cells that a line spells out, with the blank ones at its end.
    pub fn written_cells<'t>(&self, line: &'t str) -> impl Iterator<Item = &'t str> {
        let row = split::trimmed(line);
        self.split.cells(if row.len() < line.len() && self.has_blank_cells() { line } else { row })
    }
}
