//! The comments and titles of a typed text, which go back into its file when that is saved over.

use super::split::{self, Split};
use super::symbols::is_symbol;
use crate::base::source_text::{SourceText, is_markup};
use crate::board::{Caption, Remark};

/// What a spreadsheet shows in a cell whose formula failed.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];

/// Whether the line has a word that cannot be a slip in a row of symbols.
pub fn has_word(line: &str) -> bool {
    let is_word = |letters: &str| {
        letters.chars().count() >= 3 && letters.chars().filter(|&c| !is_symbol(c)).count() >= 2
    };
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// `#` is also a live cell, so it starts a comment only before words.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    match line.as_bytes() {
        // Before a row of `-` and `*`, a `!` is more likely a slip.
        [b'!', ..] => {
            !(line[1..].chars().all(is_symbol) && line.contains('*') && line.contains('-'))
        }
        [b'/', b'/', ..] | [b'#', b'C' | b'D' | b'N', b' ', ..] | [b'#', b'C' | b'D' | b'N'] => {
            true
        }
        [b'#', second, ..] => {
            (!is_symbol(char::from(*second)) || matches!(second, b'#' | b'O'))
                && has_word(line)
                && !Split::Words.cells(line).any(|cell| SPREADSHEET_ERRORS.contains(&cell))
        }
        _ => false,
    }
}

pub fn read_comment(line: &str, caption: &mut Caption) {
    let line = line.trim();
    let words =
        ["!", "//", "#C", "#D"].iter().find_map(|lead| line.strip_prefix(lead)).unwrap_or(line);
    let field = |keys: [&str; 2]| {
        Some(keys.iter().find_map(|key| words.trim_start().strip_prefix(key))?.trim().to_owned())
    };
    match (field(["Name:", "#N "]), field(["Author:", "#O "])) {
        (Some(name), _) if caption.name.is_none() => {
            caption.name = Some(name).filter(|name| !name.is_empty())
        }
        (_, Some(author)) if caption.author.is_none() && !author.is_empty() => {
            caption.author = Some(author)
        }
        _ => caption.comments.push(words.trim_start_matches('#').trim_start().to_owned()),
    }
}

/// The comments in `grid`, and the lines above and below it that say something. The comments above it
/// are in the pattern's caption, and are left out unless `with_caption`.
pub fn remarks(
    text: SourceText,
    grid: &str,
    with_caption: bool,
    says_something: impl Fn(&str) -> bool,
) -> Vec<Remark> {
    let (above, below) = (&text.0[..text.offset(grid)], &text.from(grid)[grid.len()..]);
    let is_wanted = |line: &&str| {
        let words = split::trimmed(line).trim_start();
        is_comment(line) || (!words.is_empty() && !is_markup(words) && says_something(line))
    };
    let remark = |row, line: &str| Remark { row, line: line.trim_end().to_owned() };
    let above = above.lines().filter(|line| with_caption || !line.trim_start().starts_with('!'));
    let above = above.filter(|line| with_caption || !is_comment(line));
    let mut remarks = Vec::from_iter(above.filter(is_wanted).map(|line| remark(0, line)));

    let (mut row, mut under_last_cells) = (0, remarks.len());
    for line in grid.lines() {
        if is_comment(line) {
            remarks.push(remark(row, line));
        } else {
            row += 1;
            if !line.trim().is_empty() {
                under_last_cells = remarks.len();
            }
        }
    }
    for remark in &mut remarks[under_last_cells..] {
        remark.row = Remark::BELOW;
    }
    remarks.extend(below.lines().filter(is_wanted).map(|line| remark(Remark::BELOW, line)));
    remarks
}

/// What must stand before the line so that it is a comment beside any grid.
pub fn lead_for(line: &str) -> &'static str {
    let could_be_row = line
        .trim_start()
        .strip_prefix('!')
        .is_some_and(|rest| !rest.trim().is_empty() && rest.chars().all(split::belongs));
    if is_comment(line) && !could_be_row { "" } else { "// " }
}
