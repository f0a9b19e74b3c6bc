//! What most rows of a text look like, and so whether a line above or below them can be one too.

use std::collections::{BTreeMap, BTreeSet};

use super::lines;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::source_text::is_markup;
use crate::format::grid::comments::has_word;
use crate::format::grid::split::{self, DELIMITERS, Split};
use crate::format::grid::style::Style;
use crate::format::grid::symbols::{self, Symbol};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    /// It may be damaged, which reading its cells will show.
    Row,
    /// A title, a remark, a size or a count.
    NoRow,
    /// Numbers that could also be a row. Only a stated size can tell.
    NumbersOrRow,
}

/// How many cells a row has, and whether anything stands between them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Form {
    pub width: usize,
    pub is_separated: bool,
    /// The separators stand between groups of symbols, as in `01000 00100`.
    is_grouped: bool,
}

impl Form {
    fn of(row: &str) -> Self {
        let is_group = |word: &str| word.chars().count() > 1 && Symbol::of_word(word).is_none();
        let is_separated = row.trim_start().contains(split::is_gap);
        let is_grouped = is_separated && Split::Words.cells(row).any(is_group);
        Self { width: Split::shown_by(&[row]).cells(row).count(), is_separated, is_grouped }
    }
}

pub struct TypicalRow<'a> {
    pub style: Style<'a>,
    pub form: Form,
}

impl<'a> TypicalRow<'a> {
    /// Learns from the lines that hold nothing but cells, and first from those that are no numbers.
    pub fn of(sample: &[&'a str], control: &Control) -> Result<Self> {
        let clean = sample.iter().filter(|line| split::has_only_cells(line));
        let (numbers, rows): (Vec<&str>, Vec<&str>) =
            clean.partition(|line| lines::numbers(line).is_some());
        let rows = if rows.is_empty() { numbers } else { rows };
        let mut cells = BTreeMap::new();
        for form in rows.iter().map(|row| Form::of(row)) {
            *cells.entry(form).or_insert(0) += form.width;
        }
        let form = cells.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default().0;
        Ok(Self { style: Style::of(&rows, control)?, form })
    }

    pub fn kind(&self, line: &str) -> LineKind {
        if is_markup(line.trim()) || self.is_column_numbers(line) {
            LineKind::NoRow
        } else if lines::numbers(line).is_some() {
            self.kind_of_numbers(line)
        } else if split::has_only_cells(line) || self.is_damaged_row(line.trim()) {
            LineKind::Row
        } else {
            LineKind::NoRow
        }
    }

    /// Whether the line could be a row in other symbols, such as `888` or `nan,nan,nan`. With more than two
    /// different cells it is a word or a number, and a line of `=` underlines a title.
    pub fn has_shape_of_row(&self, line: &str) -> bool {
        let Form { width, is_separated, .. } = self.form;
        let fits = |split: Split| {
            split.cells(line).count() == width
                && BTreeSet::from_iter(split.cells(line)).len() < width.min(3)
        };
        line.trim().contains(split::is_gap) == is_separated
            && (fits(Split::Characters) || fits(Split::Words))
            && !line.contains("==")
            && !is_ornamented(line, width)
    }

    /// Whether the line is a whole row but for a `!` in place of its first cell.
    pub fn is_row_with_comment_mark(&self, line: &str) -> bool {
        let Some(rest) = line.trim_start().strip_prefix('!') else { return false };
        let mut cells = self.style.split.cells(split::trimmed(rest)).filter(|it| !it.is_empty());
        cells.next().is_some_and(|first| self.is_cell(first))
            && cells.all(|cell| self.is_cell(cell))
            && Form::of(&format!("0{}", split::trimmed(rest))) == self.form
    }

    /// The heading of a table, such as `0,1,2,3`. A shorter one could be a row with one wrong digit.
    pub fn is_column_numbers(&self, line: &str) -> bool {
        let width = self.form.width;
        let counts_from = |first: usize| {
            let numbers = Split::Words.cells(line).map(|word| word.parse().ok());
            numbers.eq((first..first + width).map(Some))
        };
        (width > 3 && counts_from(0)) || (width > 2 && counts_from(1))
    }

    fn kind_of_numbers(&self, line: &str) -> LineKind {
        let (style, form) = (&self.style, Form::of(line));
        let can_be_cell = |digit: &str| {
            self.is_cell(digit)
                || Symbol::of_single(digit).is_some_and(|it| !style.has_symbol_for(it))
        };
        let has_own_digits = line.matches(char::is_numeric).all(can_be_cell);
        let is_bits = Split::Words.cells(line).all(|number| number.len() == 1);
        let is_spaced_like_a_row = is_bits
            || form.width == self.form.width
            || !(form.is_separated || self.form.is_separated);
        // Rows with blank cells have no width to go by. A zero among them is no cell, unless it has a
        // column of its own.
        let has_blanks = style.has_blank_cells();
        let is_spaced_bits = has_blanks && is_bits && form.is_separated;
        let has_own_digits =
            has_own_digits && (is_spaced_bits || !(has_blanks && line.contains('0')));
        let is_ones = has_blanks && style.has("1") && line.len() > 1;
        if has_own_digits && (form == self.form || is_spaced_bits || is_ones) {
            LineKind::Row
        } else if has_own_digits && is_spaced_like_a_row && !style.has_words()
            || style.has_digits() && (form == self.form || self.has_row_at_an_end(line, |_| true))
        {
            LineKind::NumbersOrRow
        } else {
            LineKind::NoRow
        }
    }

    /// Whether the line starts or ends with a whole row. A row with nothing between its cells must also
    /// pass the test `counts`.
    fn has_row_at_an_end(&self, line: &str, counts: impl Fn(&str) -> bool) -> bool {
        let Form { width, is_separated, .. } = self.form;
        let words = Vec::from_iter(Split::Words.cells(line));
        let is_row = |end: &[&str]| match end {
            [word] => counts(word) && self.share_of_cells(Split::Characters, word) == [width; 2],
            _ => end.iter().all(|word| self.is_cell(word)),
        };
        let len = if is_separated { width } else { 1 };
        width > 2 && words.windows(len).take(1).chain(words.windows(len).next_back()).any(is_row)
    }

    /// How many of the cells that `split` finds are in this grid's symbols, and how many there are in all.
    /// A value that a spreadsheet lacks counts as a cell.
    fn share_of_cells(&self, split: Split, part: &str) -> [usize; 2] {
        let is_missing = |cell: &str| {
            (cell.starts_with('#') && cell.len() > 1)
                || ["nan", "na", "none", "null"].contains(&&*cell.to_lowercase())
        };
        let own = split.cells(part).filter(|cell| self.is_cell(cell) || is_missing(cell));
        [own.count(), split.cells(part).count()]
    }

    /// Tells a row with something wrong in it from a title.
    fn is_damaged_row(&self, line: &str) -> bool {
        let Form { width, is_separated, .. } = self.form;
        let first = line.split_whitespace().next().unwrap_or_default();
        let [own, all] = self.share_of_cells(Split::Characters, first);
        let [own_words, words] = self.share_of_cells(Split::Words, line);
        // A line that starts with a letter and has only blanks between its words is a sentence.
        let is_sentence = !line.contains(DELIMITERS) && line.starts_with(char::is_alphabetic);
        if is_ornamented(line, width) {
            false
        // The number in `Generation 100` is no row, even above a grid that is three digits wide.
        } else if self.has_row_at_an_end(line, |word| lines::numbers(word).is_none()) {
            true
        } else if is_label(line) {
            false
        } else if is_separated
            && (2 * own_words > words
                || own_words > 0
                    && !is_sentence
                    && (words == width || line.split(DELIMITERS).count() == width))
        {
            true
        } else if has_word(line) {
            // Either a row with a remark after it, or symbols with a few letters among them.
            all >= 2 && 2 * own >= all && lines::numbers(first).is_none()
        } else {
            let is_title = line.contains(char::is_alphanumeric) || line.contains("==");
            !is_title
                || own_words > 0
                || self.share_of_cells(Split::Characters, line)[0] > 0 && !self.style.has_words()
        }
    }

    fn is_cell(&self, cell: &str) -> bool {
        self.style.has(cell)
            || matches!(cell, "*" | "-")
            || (Symbol::of_word(cell).is_some() && self.style.has_words())
    }
}

/// Such as `n = 10` or `t: 1`.
fn is_label(line: &str) -> bool {
    line.split_once(['=', ':']).is_some_and(|(name, _)| {
        let name = name.trim_end();
        !name.is_empty() && name.chars().all(|c| c.is_alphabetic() && !symbols::is_symbol(c))
    })
}

/// Such as `*** Glider ***`. Without its blanks, a line as wide as the grid is a damaged row.
fn is_ornamented(line: &str, width: usize) -> bool {
    let Some(ornament) = line.chars().next().filter(|c| !c.is_alphanumeric()) else { return false };
    let words = line.trim_matches(ornament);
    line.ends_with(ornament)
        && has_word(words)
        && (words.starts_with(' ')
            || (words.starts_with(char::is_alphabetic) && line.chars().count() != width))
}
