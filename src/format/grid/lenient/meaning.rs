//! Which of a grid's two symbols may be the live one.

use crate::format::grid::split::Split;
use crate::format::grid::symbols::{NamedSymbols, Symbol};

/// A grid of one symbol lacks the other. A blank is empty.
#[derive(Clone, Copy)]
pub struct Meaning<'a> {
    pub alive: Option<&'a str>,
    pub dead: Option<&'a str>,
}

impl<'a> Meaning<'a> {
    /// Those that agree with the symbols that have been named, or else depart least from custom.
    pub fn plausible(symbols: &[&'a str], named: NamedSymbols) -> Vec<Self> {
        let (first, second) = (symbols.first().copied(), symbols.get(1).copied());
        let mut both =
            vec![Self { alive: second, dead: first }, Self { alive: first, dead: second }];
        if named.names().next().is_some() {
            both.retain(|meaning| meaning.agrees_with(named));
        } else {
            let is_faint = |symbol: &str| bare(symbol).chars().all(|c| "-._".contains(c));
            both.retain(|meaning| !meaning.alive.is_some_and(is_faint));
            let fewest = both.iter().map(|meaning| meaning.oddities()).min();
            both.retain(|meaning| Some(meaning.oddities()) == fewest);
        }
        both
    }

    /// Such as `"X" as alive and blanks as dead`.
    pub fn describe(self) -> String {
        let part = |(symbol, state): (Option<&str>, &str)| {
            Some(match bare(symbol?) {
                "" => format!("blanks as {state}"),
                text => format!("{text:?} as {state}"),
            })
        };
        let parts = [(self.alive, "alive"), (self.dead, "dead")].into_iter().filter_map(part);
        Vec::from_iter(parts).join(" and ")
    }

    /// A spreadsheet turns `True` into `TRUE`, so the case does not count.
    fn agrees_with(self, named: NamedSymbols) -> bool {
        let is = |symbol: Option<&str>, name: Option<&str>| {
            Some(bare(symbol?).eq_ignore_ascii_case(bare(name?)))
        };
        let own = [is(self.alive, named.alive), is(self.dead, named.dead)];
        own.contains(&Some(true)) && !own.contains(&Some(false))
    }

    pub fn oddities(self) -> usize {
        usize::from(self.alive.and_then(custom) == Some(Symbol::Dead))
            + usize::from(self.dead.and_then(custom) == Some(Symbol::Alive))
    }
}

/// A symbol without the blanks or brackets round it.
pub fn bare(symbol: &str) -> &str {
    Split::Words.cells(symbol).next().unwrap_or_default()
}

/// What nearly every program means by a symbol. `o`, `x`, `#` and white squares are used for both states.
fn custom(symbol: &str) -> Option<Symbol> {
    let symbol = bare(symbol);
    let Some(first) = symbol.chars().next() else { return Some(Symbol::Dead) };
    Symbol::of_word(symbol).or(match first {
        _ if symbol.chars().any(|c| c != first) => None,
        '*' | '1' => Some(Symbol::Alive),
        '⬜' | '⚪' => None,
        _ => Symbol::of(first).filter(|&symbol| symbol == Symbol::Dead),
    })
}
