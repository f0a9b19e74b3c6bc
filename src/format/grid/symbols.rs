//! The characters and words that stand for cells.

use crate::base::error::{Result, bail};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Dead,
    Alive,
}

impl Symbol {
    #[inline]
    pub fn of(c: char) -> Option<Self> {
        match c {
            '-' | '.' | '0' | '_' => Some(Self::Dead),
            '*' | 'O' | 'o' | 'X' | 'x' | '#' | '1' | '@' => Some(Self::Alive),
            _ if c.is_ascii() => None,
            _ if "○◯◦□◻◽▫☐░·☆⬜⚪".contains(c) => Some(Self::Dead),
            _ if "●⬤◉•■◼◾▪█▓★⬛⚫🔴🔵".contains(c) => Some(Self::Alive),
            // The emoji of coloured discs and squares.
            '🟠'..='🟫' => Some(Self::Alive),
            _ => None,
        }
    }

    /// A cell that is one symbol.
    #[inline]
    pub fn of_single(cell: &str) -> Option<Self> {
        let mut chars = cell.chars();
        chars.next().filter(|_| chars.as_str().is_empty()).and_then(Self::of)
    }

    /// A truth value or a number as programs print them, such as `True`, `1.` or `0.000e+00`.
    pub fn of_word(word: &str) -> Option<Self> {
        let is_any = |names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        if is_any(["true", "t"]) {
            return Some(Self::Alive);
        }
        if is_any(["false", "f"]) {
            return Some(Self::Dead);
        }
        // As symbols, `01` and `.0` are two cells, so they are not taken for numbers.
        let is_number =
            matches!(word.as_bytes(), [b'0' | b'1'] | [b'0' | b'1', b'.' | b',' | b'e' | b'E', ..]);
        if !is_number {
            return None;
        }
        let number: f64 = word.parse().or_else(|_| word.replace(',', ".").parse()).ok()?;
        [(0.0, Self::Dead), (1.0, Self::Alive)]
            .into_iter()
            .find(|&(value, _)| value == number)
            .map(|(_, symbol)| symbol)
    }
}

#[inline]
pub fn is_symbol(c: char) -> bool {
    Symbol::of(c).is_some()
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The symbols that the user has named, which may be any characters or words.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct NamedSymbols<'a> {
    pub alive: Option<&'a str>,
    pub dead: Option<&'a str>,
}

impl<'a> NamedSymbols<'a> {
    pub fn new(alive: Option<&'a str>, dead: Option<&'a str>) -> Result<Self> {
        if alive.is_some() && alive == dead {
            bail!("`alive` and `dead` must be different marks");
        } else if alive.is_some_and(|symbol| symbol.trim().is_empty()) || dead == Some("") {
            bail!("a mark cannot be empty, and only that for `dead` can be blank");
        }
        Ok(Self { alive, dead })
    }

    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.alive.into_iter().chain(self.dead)
    }

    /// A state that has no name takes any of its usual symbols.
    pub fn symbol(self, cell: &str) -> Option<Symbol> {
        let symbols = [(Symbol::Alive, self.alive), (Symbol::Dead, self.dead)];
        let named =
            symbols.into_iter().find(|&(_, name)| name == Some(cell)).map(|(symbol, _)| symbol);
        named.or_else(|| Symbol::of_single(cell).filter(|&usual| symbols.contains(&(usual, None))))
    }
}
