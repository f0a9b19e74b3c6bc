//! Reading the cells of the rows, which must agree on their symbols, on what blanks mean and on their width.

use std::collections::BTreeMap;

use super::lines;
use crate::base::control::Control;
use crate::base::error::{Error, Result, error};
use crate::base::geometry::Size;
use crate::base::source_text::{SourceText, excerpt, is_digits};
use crate::board::Notices;
use crate::engine::Builder;
use crate::format::grid::split::{self, QUOTES, Split};
use crate::format::grid::style::Style;
use crate::format::grid::symbols::{self, Symbol, is_symbol};
use crate::format::pattern::Pattern;

/// Puts the cells, their extent and the notices in `pattern`.
pub fn read<'a>(
    text: SourceText,
    lines: &[&'a str],
    pattern: &mut Pattern,
    control: &Control,
) -> Result<Style<'a>> {
    let rows = Vec::from_iter(lines.iter().map(|line| split::trimmed(line)));
    let style = Style::of(&rows, control)?;
    let (mut builder, mut extent) = (Builder::new(control), Size { rows: 0, cols: 0 });
    let mut widths = Vec::with_capacity(rows.len());
    for (index, (row, line)) in (0..).zip(rows.iter().zip(lines)) {
        control.check()?;
        let odd_quote = QUOTES.into_iter().find(|&quote| row.matches(quote).count() % 2 == 1);
        if let Some(part) = row.matches(|c| split::is_frame(c) || Some(c) == odd_quote).next() {
            return Err(text.blame(part, stray(part)));
        }
        let mut col = 0;
        for cell in style.split.cells(row) {
            let symbol = style.symbol(cell).ok_or_else(|| text.blame(cell, stray(cell)))?;
            builder
                .add_bits((index, col & !31), u32::from(symbol == Symbol::Alive) << (col & 31))?;
            col += 1;
        }
        if col > 0 {
            extent = Size { rows: index + 1, cols: extent.cols.max(col) };
        }
        let has_blank_end = col > 0 && row.len() < line.len();
        widths.push(if has_blank_end { style.written_cells(line).count() } else { col as usize });
    }
    check_symbols(text, &rows, &style, &mut pattern.notices)?;
    match style.split {
        Split::Columns(_) => check_blanks_are_cells(text, &rows, &mut pattern.notices)?,
        Split::Characters if rows.iter().any(|row| row.contains(' ') || row.contains('\t')) => {
            check_blanks_are_not_cells(text, &rows, &widths, &style)?;
        }
        _ => {}
    }
    check_widths(text, lines, &widths, &style, &mut pattern.notices)?;
    pattern.cells = builder.finish()?.into();
    (pattern.typed_extent, pattern.text_size) = (Some(extent), Some(extent));
    Ok(style)
}

fn stray(cell: &str) -> Error {
    let shown = excerpt(cell);
    match cell.parse::<char>() {
        Ok(c) if symbols::is_dash(c) => error!(
            "the dash {c:?} is ambiguous: a word processor may have merged several `-` into it; type them again as plain text"
        ),
        Ok(c @ '…') => error!(
            "{c:?} is ambiguous: a word processor has merged several `.` into it; type them again as plain text"
        ),
        Ok(char::REPLACEMENT_CHARACTER) => error!(
            "this character is not UTF-8: it may be a dash or a space from a word processor; type it again as plain text"
        ),
        Ok(c) => error!("{c:?} is neither a dead cell (- . 0 _) nor a live one (* O X # 1 @)"),
        Err(_) if cell.chars().all(split::belongs) => {
            error!("the cells of this grid are separated, but {shown:?} has more than one mark")
        }
        Err(_) => error!("{shown:?} is neither a dead cell (0, false) nor a live one (1, true)"),
    }
}

/// A number beside another symbol for the same state may be no cell. Truth values mix with nothing.
fn check_symbols(
    text: SourceText,
    rows: &[&str],
    style: &Style,
    notices: &mut Notices,
) -> Result<()> {
    let is_number = |symbol: &str| symbol.starts_with(['0', '1']);
    let is_truth = |symbol: &str| !is_number(symbol) && Symbol::of_word(symbol).is_some();
    let refuse = |one: Option<&str>, other: Option<&str>| {
        let Some((one, other)) = one.zip(other) else { return Ok(()) };
        let (rare, usual) =
            if style.counts[one] <= style.counts[other] { (one, other) } else { (other, one) };
        let place = rows.iter().flat_map(|row| style.split.cells(row)).find(|&cell| cell == rare);
        let cause = error!(
            "{:?} is ambiguous in a grid that also has {:?}: use one kind of character, and keep other numbers out of the rows",
            excerpt(rare),
            excerpt(usual)
        );
        Err(text.blame(place.unwrap_or(text.0), cause))
    };
    let all = || style.counts.keys().copied();
    refuse(all().find(|symbol| is_truth(symbol)), all().find(|symbol| !is_truth(symbol)))?;
    for (state, name) in [(Symbol::Alive, "live"), (Symbol::Dead, "dead")] {
        let mut signs = style.symbols(state).filter(|symbol| Symbol::of_word(symbol).is_none());
        let Some(sign) = signs.next() else { continue };
        refuse(style.symbols(state).find(|symbol| is_number(symbol)), Some(sign))?;
        if let Some(other) = signs.find(|other| !other.eq_ignore_ascii_case(sign)) {
            notices.push(format!("both '{sign}' and '{other}' were read as {name} cells"));
        }
    }
    if style.has_live_black() {
        notices.push("the black emoji were read as live cells".to_owned());
    }
    Ok(())
}

/// In a grid with no dead symbol the spaces are the dead cells, though they may look like separators.
fn check_blanks_are_cells(text: SourceText, rows: &[&str], notices: &mut Notices) -> Result<()> {
    if let Some(row) = rows.iter().find(|row| row.matches(QUOTES).count() > 2) {
        let cause = error!("the spaces among these quotes are ambiguous: write dead cells as `-`");
        return Err(text.blame(row, cause));
    }
    let mut rows = rows.iter().map(|row| row.trim_start());
    let alternates = |row: &str| row.chars().skip(1).step_by(2).all(|c| c == ' ');
    if rows.clone().all(alternates) && rows.any(|row| row.contains(' ')) {
        notices.push(
            "spaces were read as dead cells; if they are only separators, write dead cells as `-`"
                .to_owned(),
        );
    }
    Ok(())
}

/// Beside a dead symbol a blank only spaces the cells out. But it may also set a number apart from a row
/// of digits, and it may be a cell if the rows only line up that way.
fn check_blanks_are_not_cells(
    text: SourceText,
    rows: &[&str],
    widths: &[usize],
    style: &Style,
) -> Result<()> {
    let has_number = |row: &&&str| {
        let lengths = Vec::from_iter(Split::Words.cells(row).map(|group| group.chars().count()));
        let is_even = match &lengths[..] {
            [first, last] => first == last,
            [first, middle @ .., last] => middle.iter().all(|len| len == first) && last <= first,
            _ => true,
        };
        !is_even && Split::Words.cells(row).any(is_digits)
    };
    if let Some(row) = rows.iter().filter(|_| style.has_digits()).find(has_number) {
        let cause = error!(
            "the groups of digits in {:?} are ambiguous: one may be a number beside the row",
            excerpt(row.trim())
        );
        return Err(text.blame(row, cause));
    }
    if counted(widths).len() <= 1 {
        return Ok(());
    }
    let longest = rows.iter().max_by_key(|row| row.chars().count()).unwrap_or(&"");
    let clash = rows.iter().find_map(|row| {
        let mut columns = row.char_indices().zip(longest.chars());
        let ((at, _), _) =
            columns.find(|&((_, own), other)| is_symbol(own) != is_symbol(other) && own != '"')?;
        Some(&row[at..])
    });
    clash.map_or(Ok(()), |place| {
        let cause = error!(
            "the spaces in this grid are ambiguous: this column has a cell in one row and a space in another"
        );
        Err(text.blame(place, cause))
    })
}

/// Rows may stop at their last live cell. But where they are written in full, a line of another width
/// may be no row at all.
fn check_widths(
    text: SourceText,
    lines: &[&str],
    widths: &[usize],
    style: &Style,
    notices: &mut Notices,
) -> Result<()> {
    let counts = counted(widths);
    let Some((&usual, &count)) = counts.iter().max_by_key(|(_, count)| **count) else {
        return Ok(());
    };
    let rows = || lines.iter().copied().zip(widths.iter().copied());
    let has_dead_end = || {
        let mut ends =
            rows().filter_map(|(line, width)| style.written_cells(line).nth(width.checked_sub(1)?));
        ends.any(|cell| style.symbol(cell) == Some(Symbol::Dead))
    };
    let end = widths.iter().rposition(|&width| width > 0).unwrap_or(0);
    // A line of commas is a row of empty fields.
    let is_blank =
        |line: &str| line.trim_matches(' ').is_empty() && style.written_cells(line).count() == 0;
    let gap = rows().take(end).skip_while(|&(_, width)| width == 0).find(|row| is_blank(row.0));
    if let Some((gap, _)) = gap
        && counts.len() == 1
        && (style.has_words() || style.has_symbol_for(Symbol::Dead) || has_dead_end())
    {
        notices.push(format!(
            "the blank line {} was read as a row of dead cells, though the other rows are written in full",
            text.place(gap).line
        ));
    }

    let is_usual = count >= 2 && 2 * count >= counts.values().sum();
    if counts.len() == 1 || !is_usual || !(style.has_words() || style.has_digits()) {
        return Ok(());
    }
    let mut others = rows().filter(|(_, width)| ![0, usual].contains(width)).map(|(line, _)| line);
    let odd_row = match (
        others.clone().find(|line| lines::numbers(split::trimmed(line)).is_some()),
        has_dead_end(),
    ) {
        (Some(line), true) => {
            return Err(lines::in_doubt(text, line, "a size, a place or a count"));
        }
        (None, true) => others.next(),
        // Every row ends with a live cell, so they may all have been cut short there.
        (numbers, false) => numbers.filter(|line| is_digits(line.trim())),
    };
    notices.extend(odd_row.map(|line| {
        let line = text.place(line).line;
        format!(
            "line {line} was read as a row, though most rows have {usual} cells and it does not"
        )
    }));
    Ok(())
}

/// How many rows have each width but 0.
fn counted(widths: &[usize]) -> BTreeMap<usize, usize> {
    let mut counts = BTreeMap::new();
    for &width in widths.iter().filter(|&&width| width > 0) {
        *counts.entry(width).or_default() += 1;
    }
    counts
}
