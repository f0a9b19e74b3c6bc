//! The characters and words that stand for cells.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Dead,
    Alive,
}

impl Mark {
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

    /// A truth value or a number as programs print them, such as `True`, `1.` or `0.000e+00`.
    pub fn of_word(word: &str) -> Option<Self> {
        let is_any = |names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        if is_any(["true", "t"]) {
            return Some(Self::Alive);
        }
        if is_any(["false", "f"]) {
            return Some(Self::Dead);
        }
        // As marks, `01` and `.0` are two cells, so they are not taken for numbers.
        let is_number =
            matches!(word.as_bytes(), [b'0' | b'1'] | [b'0' | b'1', b'.' | b',' | b'e' | b'E', ..]);
        if !is_number {
            return None;
        }
        let number: f64 = word.parse().or_else(|_| word.replace(',', ".").parse()).ok()?;
        [(0.0, Self::Dead), (1.0, Self::Alive)]
            .into_iter()
            .find(|&(value, _)| value == number)
            .map(|(_, mark)| mark)
    }
}

/// What spreadsheets put between cells.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub const QUOTES: [char; 2] = ['"', '\''];

/// An invisible character that follows some emoji.
pub const EMOJI_SELECTOR: char = '\u{fe0f}';

#[inline]
pub fn is_mark(c: char) -> bool {
    Mark::of(c).is_some()
}

/// A row between brackets may run over several lines, so a line end can separate cells too.
pub fn is_separator(c: char) -> bool {
    DELIMITERS.contains(&c) || c == ' ' || c == '\n'
}

/// Whether the character may stand in a row.
pub fn belongs(c: char) -> bool {
    is_mark(c) || is_separator(c) || QUOTES.contains(&c) || c == EMOJI_SELECTOR
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// A field without the blanks and quotes round it.
pub fn bare(field: &str) -> &str {
    field.trim_matches([' ', '\t', '\n', '"', '\'', EMOJI_SELECTOR])
}

/// The bare fields of a row. A space as the separator stands for any run of blanks.
pub fn fields(row: &str, separator: char) -> impl Iterator<Item = &str> + Clone {
    let by_blanks = separator == ' ';
    row.split(move |c: char| c == separator || (by_blanks && c.is_ascii_whitespace()))
        .filter(move |field| !(by_blanks && field.is_empty()))
        .map(bare)
}

/// The parts of a line between separators of any kind.
pub fn groups(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).map(bare).filter(|group| !group.is_empty())
}

/// The state of a field that holds one mark or one word.
pub fn cell(field: &str) -> Option<Mark> {
    field.parse().ok().and_then(Mark::of).or_else(|| Mark::of_word(field))
}

/// What separates the cells, if they are words such as `true` or `1.0` and not single marks.
pub fn word_separator(row: &str) -> Option<char> {
    if !row.trim_start_matches([' ', '\t', '"', '\'']).starts_with(['0', '1', 't', 'T', 'f', 'F']) {
        return None;
    }
    // A space comes first, as a row of one word has no other separator.
    [' ', ';', '\t', ','].into_iter().find(|&separator| {
        let words = fields(row, separator);
        // Alone, `1.` or `1,0` is two marks, and `T` is a title.
        let is_telling = |word: &str| word.len() > 2 && !word.contains(',');
        words.clone().all(|word| Mark::of_word(word).is_some())
            && words.clone().any(|word| !matches!(word, "0" | "1"))
            && (words.clone().nth(1).is_some() || words.clone().any(is_telling))
    })
}
