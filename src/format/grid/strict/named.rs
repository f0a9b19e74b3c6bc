//! Grids in symbols that the user has named.

use super::lines::skipped_notice;
use crate::base::control::Control;
use crate::base::error::{Result, bail, error};
use crate::base::geometry::Size;
use crate::base::source_text::{SourceText, excerpt};
use crate::board::Remark;
use crate::engine::Builder;
use crate::format::caption;
use crate::format::grid::split::Split;
use crate::format::grid::symbols::{NamedSymbols, Symbol};
use crate::format::pattern::Pattern;

pub fn read_named(text: SourceText, symbols: NamedSymbols, control: &Control) -> Result<Pattern> {
    let name =
        |symbol: Option<&str>| symbol.map_or("a usual mark".to_owned(), |it| format!("{it:?}"));
    let names = format!("{} for alive and {} for dead", name(symbols.alive), name(symbols.dead));
    let mut rows = text.lines().filter(|line| !control.is_interrupted() && is_row(line, symbols));
    let (first, last) = (rows.next(), rows.next_back());
    control.check()?;
    let Some(first) = first else { bail!("no line is a row of {names}") };
    // Where blanks are dead, the empty lines from the last title on are rows.
    let is_dead_blank = symbols.dead.is_some_and(|symbol| symbol.trim().is_empty());
    let above = &text.0[..text.offset(first)];
    let title_end = above.trim_end_matches('\n').len();
    let above = if is_dead_blank { &above[..title_end + title_end.min(1)] } else { above };
    let below = text.after_line(last.unwrap_or(first));

    let mut pattern = Pattern::default();
    for (outside, side, row) in [(above, "above", 0), (below, "below", Remark::BELOW)] {
        let lines = outside.lines().filter(|line| !line.trim().is_empty());
        caption::afford(lines.clone(), control)?;
        let remarks = lines.clone().map(|line| Remark { row, line: line.to_owned() });
        pattern.extras.remarks.extend(remarks);
        pattern.notices.extend(skipped_notice(text, &Vec::from_iter(lines), side));
    }

    let grid = &text.0[above.len()..text.offset(below)];
    let (mut builder, mut size) = (Builder::new(control), Size { rows: 0, cols: 0 });
    let mut has_dead = false;
    for line in grid.lines() {
        control.check()?;
        if !(is_row(line, symbols) || is_dead_blank && line.is_empty()) {
            let what = match line.trim() {
                "" => "an empty line".to_owned(),
                words => format!("{:?}", excerpt(words)),
            };
            let cause = error!("{what} stands between rows of cells; a file holds one grid");
            return Err(text.blame(line, cause));
        }
        let mut cols = 0;
        for cell in cells(line, symbols) {
            match symbols.symbol(cell) {
                Some(Symbol::Alive) => builder.add_run((size.rows, cols), 1)?,
                Some(Symbol::Dead) => has_dead = true,
                None => return Err(text.blame(cell, error!("{cell:?} is not one of {names}"))),
            }
            cols += 1;
        }
        if size.rows > 0 && cols != size.cols && !is_dead_blank {
            let hint = symbols.dead.map_or("; if blanks are dead cells, add dead: \" \"", |_| "");
            let cause = error!("this row has {cols} cells and the first has {}{hint}", size.cols);
            return Err(text.blame(line, cause));
        }
        size = Size { rows: size.rows + 1, cols: size.cols.max(cols) };
    }
    if symbols.dead.is_none() && !has_dead && grid.contains(' ') {
        bail!("no cell is dead; if the blanks are dead cells, add the option dead: \" \"");
    }
    let cells = builder.finish()?.into();
    Ok(Pattern { cells, typed_extent: Some(size), text_size: Some(size), ..pattern })
}

/// A line with a stray or two is a row with a slip in it, which must not be skipped as a title.
fn is_row(line: &str, symbols: NamedSymbols) -> bool {
    const CORNERS: [char; 5] = ['+', '┌', '┐', '└', '┘'];
    let strays = || cells(line, symbols).filter(|cell| symbols.symbol(cell).is_none());
    let count = strays().count();
    let is_frame = count >= 2 && line.trim().starts_with(CORNERS) && line.trim().ends_with(CORNERS);
    let is_heading = strays().filter(|stray| stray.starts_with(char::is_alphabetic)).count() > 2;
    let is_in_other_case = |stray: &str| {
        symbols.names().all(|name| !name.contains(stray))
            && symbols.names().any(|name| name.to_lowercase().contains(&stray.to_lowercase()))
    };
    (count > 0 && strays().all(is_in_other_case))
        || (cells(line, symbols).count() > 2 * count && !is_frame && !is_heading)
}

/// A row may begin with its number, unless digits are symbols.
fn cells<'t>(line: &'t str, symbols: NamedSymbols) -> impl Iterator<Item = &'t str> {
    let has_digit =
        |symbol: Option<&str>| symbol.is_none_or(|symbol| symbol.contains(char::is_numeric));
    let after = line.trim_start().trim_start_matches(char::is_numeric);
    let is_numbered = !has_digit(symbols.alive)
        && !has_digit(symbols.dead)
        && after.len() < line.trim_start().len();
    let row = [": ", " |", ":", " ", "|"].iter().find_map(|gap| after.strip_prefix(gap));
    Split::Named(symbols).cells(row.filter(|_| is_numbered).unwrap_or(line))
}
