//! How the rows of a text are written, and so whether a line above or below them can be one too.

use std::collections::{BTreeMap, BTreeSet};

use super::alphabet::Alphabet;
use super::lines;
use super::marks::{self, Mark};

/// How many cells a row has, and whether anything stands between them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layout {
    pub width: usize,
    pub is_separated: bool,
    /// The separators stand between groups of marks, as in `01000 00100`.
    is_grouped: bool,
}

impl Layout {
    fn of(row: &str, has_words: bool) -> Self {
        let width = match marks::word_separator(row) {
            Some(separator) => marks::fields(row, separator).count(),
            None if has_words => marks::groups(row).count(),
            None if row.contains([',', ';']) => row.split([',', ';']).count(),
            None if row.trim_start().contains('\t') => row.split('\t').count(),
            None => row.chars().filter(|&c| marks::is_mark(c) || c.is_ascii_digit()).count(),
        };
        let is_separated = row.trim_start().contains(marks::is_separator);
        let is_grouped =
            is_separated && !has_words && marks::groups(row).any(|group| group.chars().count() > 1);
        Self { width, is_separated, is_grouped }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    /// It may be damaged, which reading its cells will show.
    Row,
    /// A title or a remark.
    Text,
    /// A size, a place or a count.
    Numbers,
    /// Numbers that could also be a row. Only a stated size can tell.
    NumbersOrRow,
}

pub struct Style {
    /// What separates the cells, if they are words.
    pub word_separator: Option<char>,
    /// That of most cells.
    pub layout: Layout,
    /// The digits that can be cells in this grid.
    digits: Vec<char>,
    alphabet: Alphabet,
}

impl Style {
    /// Learns from the lines that hold nothing but cells, and first from those that are no numbers.
    pub fn of(sample: &[&str]) -> Self {
        let is_marks = |line: &&str| line.chars().all(marks::belongs);
        let (words, others): (Vec<&str>, Vec<&str>) =
            sample.iter().partition(|line| marks::word_separator(line).is_some());
        let (numbers, rows): (Vec<&str>, Vec<&str>) =
            others.into_iter().filter(is_marks).partition(|line| lines::numbers(line).is_some());
        let has_words = !words.is_empty() && words.len() >= rows.len();
        let word_separator =
            words.first().and_then(|row| marks::word_separator(row)).filter(|_| has_words);
        let rows = match (has_words, rows.is_empty()) {
            (true, _) => words,
            (false, true) => numbers,
            (false, false) => rows,
        };

        let mut cells = BTreeMap::new();
        for layout in rows.iter().map(|row| Layout::of(row, has_words)) {
            *cells.entry(layout).or_insert(0) += layout.width;
        }
        let layout = cells.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default().0;
        let alphabet = Alphabet::of(rows.into_iter());
        let digits = [('0', Mark::Dead), ('1', Mark::Alive)]
            .into_iter()
            .filter(|&(digit, state)| alphabet.has(digit) || !alphabet.has_mark_for(state))
            .map(|(digit, _)| digit)
            .collect();
        Self { word_separator, layout, digits, alphabet }
    }

    /// Whether dead cells are spaces or empty fields, so that a line of nothing else is a row.
    pub fn has_blank_cells(&self) -> bool {
        self.word_separator.is_none()
            && !self.alphabet.has_mark_for(Mark::Dead)
            && [' ', ',', ';', '\t'].into_iter().any(|c| self.alphabet.has(c))
    }

    pub fn kind(&self, line: &str) -> LineKind {
        if self.is_column_numbers(line) {
            LineKind::Text
        } else if lines::numbers(line).is_some() {
            self.kind_of_numbers(line)
        } else if line.chars().all(marks::belongs) || self.resembles_row(line) {
            LineKind::Row
        } else {
            LineKind::Text
        }
    }

    /// Whether the line could be a row in other marks, such as `888`. With more than two different
    /// characters it is a word or a number, and a line of `=` underlines a title.
    pub fn has_shape_of_row(&self, line: &str) -> bool {
        let Layout { width, is_separated, .. } = self.layout;
        let cells = marks::groups(line).flat_map(str::chars);
        cells.clone().count() == width
            && line.trim().contains(marks::is_separator) == is_separated
            && BTreeSet::from_iter(cells).len() < width.min(3)
            && !line.contains("==")
    }

    /// Whether the line is a whole row but for a `!` in place of its first cell.
    pub fn is_row_with_comment_mark(&self, line: &str) -> bool {
        let Some(rest) = line.trim_start().strip_prefix('!') else { return false };
        let row = format!("0{}", lines::trimmed(rest));
        marks::groups(rest).next().is_some()
            && Layout::of(&row, self.word_separator.is_some()) == self.layout
            && marks::groups(rest)
                .all(|group| self.is_cell(group) || group.chars().all(|c| self.is_own_mark(c)))
    }

    /// The heading of a table, such as `0,1,2,3`. A shorter one could be a row with one wrong digit.
    fn is_column_numbers(&self, line: &str) -> bool {
        let width = self.layout.width;
        let counts_from = |first: usize| {
            marks::groups(line).map(|group| group.parse().ok()).eq((first..first + width).map(Some))
        };
        (width > 3 && counts_from(0)) || (width > 2 && counts_from(1))
    }

    fn kind_of_numbers(&self, line: &str) -> LineKind {
        let layout = Layout::of(line, self.word_separator.is_some());
        let digits = || line.chars().filter(char::is_ascii_digit);
        let has_own_digits = digits().all(|digit| self.digits.contains(&digit));
        let has_long_number = marks::groups(line).any(|group| group.len() > 1);
        let is_single_bits = !has_long_number && digits().all(marks::is_mark);
        let is_as_wide = layout.width == self.layout.width;
        let has_own_layout = layout == self.layout;

        if has_own_layout && is_single_bits && layout.width > 2 {
            return LineKind::Row;
        }
        if self.word_separator.is_some() {
            return if is_as_wide && is_single_bits { LineKind::Row } else { LineKind::Numbers };
        }
        if self.has_blank_cells() {
            // Such rows have no width to go by.
            if has_own_digits && is_single_bits && line.contains(marks::is_separator) {
                return LineKind::Row;
            }
            if line.contains('0') {
                return LineKind::Numbers;
            }
        }
        if has_own_digits && has_own_layout {
            return LineKind::Row;
        }
        let may_be_damaged_row = self.alphabet.has_digits()
            && (has_own_layout || self.has_row_at_an_end(line, |_| true));
        let is_spaced_unlike_a_row =
            has_long_number && !is_as_wide && (layout.is_separated || self.layout.is_separated);
        if may_be_damaged_row || (has_own_digits && !is_spaced_unlike_a_row) {
            LineKind::NumbersOrRow
        } else {
            LineKind::Numbers
        }
    }

    /// Whether the line starts or ends with a whole row. A row with nothing between its cells must also
    /// pass the test `counts`.
    fn has_row_at_an_end(&self, line: &str, counts: impl Fn(&str) -> bool) -> bool {
        let Layout { width, is_separated, .. } = self.layout;
        let groups = Vec::from_iter(marks::groups(line));
        if width < 3 {
            false
        } else if is_separated {
            let mut ends =
                groups.get(..width).into_iter().chain(groups.rchunks_exact(width).next());
            ends.any(|end| end.iter().all(|group| self.is_cell(group)))
        } else {
            groups.first().into_iter().chain(groups.last()).any(|group| {
                group.chars().count() == width
                    && group.chars().all(|c| self.is_own_mark(c))
                    && counts(group)
            })
        }
    }

    /// Tells a row with something wrong in it from a title.
    fn resembles_row(&self, line: &str) -> bool {
        let line = line.trim();
        let width = self.layout.width;
        if is_ornamented(line, width) {
            return false;
        }
        // The number in `Generation 100` is no row, even above a grid that is three digits wide.
        if lines::has_spreadsheet_error(line)
            || self.has_row_at_an_end(line, |group| lines::numbers(group).is_none())
            || (self.layout.is_separated && self.has_fields_of_a_row(line))
        {
            return true;
        }
        if self.word_separator.is_some() {
            return marks::word_separator(line).is_some();
        }
        if is_label(line) {
            return false;
        }
        let is_own = |c: char| self.is_own_mark(c) || marks::is_dash(c) || c == '…';
        if !lines::has_word(line) {
            let is_title = line.contains(char::is_alphanumeric) || line.contains("==");
            return !is_title || line.contains(is_own) || self.is_lookalikes(line);
        }
        // Either a row with a remark after it, or marks with a few letters among them.
        let first = line.split_whitespace().next().unwrap_or_default();
        let len = first.chars().count();
        let own = first.chars().filter(|&c| is_own(c)).count();
        let is_count = first.starts_with(char::is_numeric) && len != width;
        (len >= 2 && 2 * own >= len && !is_count) || self.is_lookalikes(line)
    }

    /// Whether most fields are cells, or else there are as many fields as in a row and some are cells.
    fn has_fields_of_a_row(&self, line: &str) -> bool {
        const MISSING_VALUES: [&str; 4] = ["nan", "na", "none", "null"];
        let is_missing = |group: &str| MISSING_VALUES.contains(&&*group.to_lowercase());
        let groups = marks::groups(line);
        let cells = groups.clone().filter(|group| self.is_cell(group) || is_missing(group)).count();
        let has_delimiters = line.contains(marks::DELIMITERS);
        let fields =
            if has_delimiters { line.split(marks::DELIMITERS).count() } else { groups.count() };
        let is_sentence = !has_delimiters && line.starts_with(char::is_alphabetic);
        2 * cells > fields || (fields == self.layout.width && cells > 0 && !is_sentence)
    }

    fn is_cell(&self, field: &str) -> bool {
        match self.word_separator {
            Some(_) => Mark::of_word(field).is_some(),
            None => field.parse().is_ok_and(|c| self.is_own_mark(c)),
        }
    }

    fn is_own_mark(&self, c: char) -> bool {
        marks::is_mark(c) && (self.alphabet.has(c) || matches!(c, '*' | '-'))
    }

    /// Whether a row of ones and zeros was typed with the letters that look like them.
    fn is_lookalikes(&self, line: &str) -> bool {
        self.alphabet.has_digits()
            && marks::groups(line).flat_map(str::chars).all(|c| "01OolI".contains(c))
    }
}

/// Such as `n = 10` or `t: 1`.
fn is_label(line: &str) -> bool {
    line.split_once(['=', ':']).is_some_and(|(name, _)| {
        let name = name.trim_end();
        !name.is_empty() && name.chars().all(|c| c.is_alphabetic() && !marks::is_mark(c))
    })
}

/// Such as `*** Glider ***`. Without its blanks, a line as wide as the grid is a damaged row.
fn is_ornamented(line: &str, width: usize) -> bool {
    let Some(ornament) = line.chars().next().filter(|c| !c.is_alphanumeric()) else { return false };
    let words = line.trim_matches(ornament);
    line.ends_with(ornament)
        && lines::has_word(words)
        && (words.starts_with(' ')
            || (words.starts_with(char::is_alphabetic) && line.chars().count() != width))
}
