//! The tokeniser: cutting a row into its cells, and a printed list into its rows.

use unicode_width::UnicodeWidthChar;

use super::symbols::{NamedSymbols, Symbol, is_symbol};

pub const OPENERS: [char; 3] = ['[', '{', '('];
pub const CLOSERS: [char; 3] = [']', '}', ')'];
pub const QUOTES: [char; 2] = ['"', '\''];

/// What spreadsheets put between cells. A comma comes last, as it may be a decimal one.
pub const DELIMITERS: [char; 3] = [';', '\t', ','];

/// An invisible character that follows some emoji.
pub const EMOJI_SELECTOR: char = '\u{fe0f}';

/// A way of cutting a row into cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Split<'m> {
    /// Each character is a cell, unless it is a separator.
    Characters,
    /// The same, but a named symbol is one cell whatever its characters.
    Named(NamedSymbols<'m>),
    /// Separators stand between the cells.
    Words,
    /// As in a spreadsheet, where a field may be blank.
    Fields(char),
    /// Each cell is this many characters wide, and may be blank.
    Columns(usize),
}

impl Split<'_> {
    /// Each cell is a slice of the row, and a blank one is empty. A cell in columns keeps the blanks
    /// before its symbol, which tell ` *` from `* `.
    #[inline]
    pub fn cells(self, row: &str) -> impl Iterator<Item = &str> {
        let mut rest = Some(row).filter(|row| !row.is_empty());
        std::iter::from_fn(move || {
            let (cell, after) = self.first_cell(rest?)?;
            rest = after;
            Some(cell)
        })
    }

    /// The first cell, and the rest of the row if more may follow.
    #[inline]
    fn first_cell(self, row: &str) -> Option<(&str, Option<&str>)> {
        let (cell, rest) = match self {
            // This is nearly every cell of a large grid.
            Self::Characters if matches!(row.as_bytes(), [b'-' | b'*' | b'.' | b'O', ..]) => {
                row.split_at(1)
            }
            Self::Characters => {
                let row = row.trim_start_matches(is_separator);
                row.split_at(row.chars().next()?.len_utf8())
            }
            Self::Named(symbols) => row.char_indices().find_map(|(at, c)| {
                let named =
                    symbols.names().filter(|name| row[at..].starts_with(name)).map(str::len);
                let len = named.max().or((!is_separator(c)).then_some(c.len_utf8()))?;
                Some(row[at..].split_at(len))
            })?,
            Self::Words => {
                let row = &row[row.find(|c| !is_separator(c))?..];
                row.split_at(row.find(is_separator).unwrap_or(row.len()))
            }
            Self::Fields(delimiter) => {
                let mut parts = row.splitn(2, delimiter);
                return Some((parts.next()?.trim_matches(is_separator), parts.next()));
            }
            Self::Columns(width) => {
                let row = &row[row.find(|c| c != EMOJI_SELECTOR && !QUOTES.contains(&c))?..];
                let mut filled = 0;
                // An emoji is two characters wide, and so stands beside two blanks.
                let is_beyond = |c: char| {
                    let start = filled;
                    filled += c.width().unwrap_or(1);
                    start >= width
                };
                let (cell, rest) = row.split_at(row.find(is_beyond).unwrap_or(row.len()));
                (cell.trim_end_matches(is_separator), rest)
            }
        };
        Some((cell, Some(rest)))
    }

    /// What a cell means, if it is blank or in a usual or a named symbol.
    #[inline]
    pub fn symbol(self, cell: &str) -> Option<Symbol> {
        match self {
            _ if cell.is_empty() => Some(Symbol::Dead),
            Self::Characters | Self::Columns(_) => Symbol::of_single(cell),
            Self::Words | Self::Fields(_) => {
                Symbol::of_single(cell).or_else(|| Symbol::of_word(cell))
            }
            Self::Named(symbols) => symbols.symbol(cell),
        }
    }

    /// The split that the separators and the words of some rows show.
    pub fn shown_by(rows: &[&str]) -> Self {
        // A tab at the start of a row may only indent it.
        let has = |delimiter| rows.iter().any(|row| row.trim_start().contains(delimiter));
        if let Some(delimiter) = DELIMITERS.into_iter().find(|&delimiter| has(delimiter)) {
            return Self::Fields(delimiter);
        }
        let sample = rows.iter().filter(|row| !row.is_empty() && has_only_cells(row)).take(100);
        let (words, symbols): (Vec<&str>, Vec<&str>) = sample.partition(|row| has_words(row));
        if words.len() >= symbols.len().max(1) { Self::Words } else { Self::Characters }
    }
}

/// A row between brackets may run over several lines, so a line end can part cells too.
#[inline]
pub fn is_gap(c: char) -> bool {
    matches!(c, ' ' | '\n' | ',' | ';' | '\t')
}

#[inline]
pub fn is_frame(c: char) -> bool {
    matches!(c, '|' | '│' | '[' | ']' | '(' | ')' | '{' | '}')
}

#[inline]
fn is_separator(c: char) -> bool {
    is_gap(c) || is_frame(c) || matches!(c, '"' | '\'' | EMOJI_SELECTOR)
}

/// Whether the character may stand in a row of usual symbols that has no frame.
pub fn belongs(c: char) -> bool {
    is_symbol(c) || (is_separator(c) && !is_frame(c))
}

/// A row without the blanks and empty fields at its end, which say nothing.
pub fn trimmed(row: &str) -> &str {
    row.trim_end_matches(is_gap)
}

/// Whether the cells are words such as `true` or `1.0`, and not single symbols.
pub fn has_words(row: &str) -> bool {
    let words = || Split::Words.cells(row);
    // Alone, `1.` is two symbols, and `T` is a title.
    words().all(|word| Symbol::of_word(word).is_some())
        && words().any(|word| !matches!(word, "0" | "1"))
        && (words().nth(1).is_some() || words().any(|word| word.len() > 2))
}

pub fn has_only_cells(line: &str) -> bool {
    line.chars().all(belongs) || has_words(line)
}

/// A text has no more rows than this, as lines or as lists.
pub fn most_rows(text: &str) -> usize {
    1 + text
        .bytes()
        .filter(|byte| matches!(byte, b'\n' | b'[' | b'{' | b'(' | b';' | b'"' | b'\''))
        .count()
}

/// `lists` are what stands in the innermost brackets, and each is a row. But a list that stands alone
/// has a row in each string, or else ends its rows as MATLAB does.
pub fn rows_of_lists(lists: Vec<&str>) -> Vec<&str> {
    let [list] = lists[..] else {
        return lists.into_iter().map(|list| trimmed(list.trim_start())).collect();
    };
    let strings = list.split(QUOTES).skip(1).step_by(2);
    let only_strings = list.split(QUOTES).step_by(2).all(|gap| trimmed(gap).is_empty());
    if only_strings && strings.clone().any(|string| string.chars().count() > 1) {
        return strings.map(trimmed).collect();
    }
    let rows = list.split([';', '\n']).map(|row| trimmed(row.trim_start()));
    rows.filter(|row| !row.is_empty()).collect()
}
