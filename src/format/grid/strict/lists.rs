//! Grids that a program printed as lists: `[[0, 1], [1, 0]]`, `[0 1; 1 0]` or `["-*", "*-"]`.

use super::lines::{self, Found};
use crate::base::error::{Result, error};
use crate::base::source_text::{SourceText, is_markup};
use crate::format::grid::comments::{is_comment, read_comment};
use crate::format::grid::split::{self, CLOSERS, OPENERS, QUOTES, Split, trimmed};
use crate::format::grid::symbols::is_symbol;
use crate::format::pattern::Pattern;

/// The rows, or `None` if `body` is not such a grid. Its caption and the notices go to `pattern`.
pub fn find_rows<'a>(
    text: SourceText<'a>,
    body: &'a str,
    pattern: &mut Pattern,
) -> Result<Option<Found<'a>>> {
    let Some(first) = first_list(text, body) else { return Ok(None) };
    let before = &body[..body.len() - first.len()];
    let is_nested = before.trim_end().ends_with(OPENERS);

    let mut lists = Vec::new();
    let mut after = first;
    while let Some(inside) = after.strip_prefix(OPENERS) {
        let Some((list, rest)) = inside.split_once(CLOSERS) else {
            return Err(text.blame(after, error!("this bracket is never closed")));
        };
        lists.push(list);
        after = rest.trim_start_matches(split::is_gap);
    }
    // Brackets may also be part of a title, as in `Glider (1)`.
    let is_row = |line: &str| {
        split::has_only_cells(line)
            && line.contains(|c: char| c.is_alphabetic() || is_symbol(c))
            && lines::numbers(line)
                .is_none_or(|numbers| numbers.len() > 2 && numbers.iter().all(|&n| n < 2))
    };
    let bare_row =
        lines::uncommented(before).chain(lines::uncommented(after)).find(|line| is_row(line));
    let is_in_title = lists.len() == 1 && !is_nested && !lists[0].contains([';', '\n']);
    if is_in_title && (bare_row.is_some() || Split::Words.cells(lists[0]).count() < 3) {
        return Ok(None);
    }
    if let Some(line) = bare_row {
        return Err(lines::in_doubt(text, line, "a remark"));
    }
    if is_nested && !after.starts_with(CLOSERS) {
        return Err(
            text.blame(after, error!("expected another row, or the bracket that ends the grid"))
        );
    }
    if let Some(list) = trimmed(before).strip_suffix(CLOSERS)
        && let Some(at) = list.rfind(OPENERS)
        && first.starts_with(&list[at..=at])
        && !is_nested
    {
        return Err(lines::in_doubt(text, &trimmed(before)[at..], "some other list"));
    }
    if let Some(second) = first_list(text, after) {
        return Err(
            text.blame(second, error!("a second grid starts here, and a file can hold only one"))
        );
    }

    for comment in before.lines().filter(|line| is_comment(line)) {
        read_comment(comment, &mut pattern.caption);
    }
    for (part, side) in [(before, "above"), (after, "below")] {
        let says_something =
            |line: &&str| line.contains(char::is_alphanumeric) && !is_markup(line.trim());
        let skipped = Vec::from_iter(lines::uncommented(part).filter(says_something));
        pattern.notices.extend(lines::skipped_notice(text, &skipped, side));
    }
    let rows = split::rows_of_lists(lists);
    if rows.len() == 1 && !is_nested {
        pattern.notices.push("the list was read as a single row".to_owned());
    }
    Ok(Some(Found { rows, place: &first[..first.len() - after.len()] }))
}

/// The text from the first bracket that has a cell just inside it.
fn first_list<'a>(text: SourceText<'a>, part: &'a str) -> Option<&'a str> {
    const LONGEST_CELL: usize = 64;
    let starts_with_cell = |list: &&str| {
        let inside = list[1..].trim_start();
        let inside = &inside[..inside.floor_char_boundary(LONGEST_CELL)];
        if let Some(quoted) = inside.strip_prefix(QUOTES) {
            let (string, rest) = quoted.split_once(QUOTES).unwrap_or((quoted, ""));
            // A colon follows the key of a JSON object.
            return string.chars().all(split::belongs) && !rest.trim_start().starts_with(':');
        }
        let first = inside.split(|c| split::is_gap(c) || CLOSERS.contains(&c)).next();
        first.is_some_and(|cell| !cell.is_empty() && Split::Words.symbol(cell).is_some())
    };
    let lines = lines::sample(lines::uncommented(part));
    let brackets = lines.into_iter().flat_map(|line| line.matches(OPENERS));
    brackets.map(|bracket| text.from(bracket)).find(starts_with_cell)
}
