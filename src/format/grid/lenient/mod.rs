//! The policy for what a student's program has printed.
//!
//! Every way of cutting the rows is tried, the last grid of the board's size is looked for (`search`), and
//! each plausible meaning of its symbols (`meaning`) gives a reading. The marker chooses among them.

mod meaning;
mod search;

use self::meaning::{Meaning, bare};
use self::search::Grid;
use super::comments::is_comment;
use super::split::{self, CLOSERS, DELIMITERS, OPENERS, Split};
use super::style::Style;
use super::symbols::{NamedSymbols, Symbol};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Size;
use crate::base::source_text::{SourceText, excerpt, is_markup};
use crate::engine::Layers;
use crate::format::pattern::Pattern;

/// What the common languages say when a program crashes, in lower case.
const CRASH_WORDS: [&str; 5] = ["error", "exception", "panicked", "segmentation", "traceback"];

/// One way to read a printout.
pub struct Interpretation {
    pub pattern: Pattern,
    /// Sentences that say how it was read.
    pub note: String,
    /// Whether something about the text leaves a doubt that these are the program's cells.
    pub is_doubtful: bool,
}

/// The readings of the last grid that has this size, or this size with rows and columns swapped.
pub fn of_size(
    text: SourceText,
    size: Size,
    named: NamedSymbols,
    control: &Control,
) -> Result<Vec<Interpretation>> {
    let [lines, lists] = lines_and_lists(text, control)?;
    let plain = [Split::Characters, Split::Words].into_iter().chain(DELIMITERS.map(Split::Fields));
    let of_lines = plain.clone().chain((1..=4).map(Split::Columns));
    let ways = [false, true]
        .into_iter()
        .flat_map(|is_numbered| of_lines.clone().map(move |split| (split, is_numbered)));
    let ways = ways.map(|way| (&lines, way)).chain(plain.map(|split| (&lists, (split, false))));
    let transposed = Some(Size { rows: size.cols, cols: size.rows }).filter(|&other| other != size);
    let mut grids = Vec::new();
    for shape in [Some(size), transposed].into_iter().flatten() {
        // A text with fewer lines cannot hold the grid, however wide the board is.
        for (rows, way) in ways.clone().filter(|(rows, _)| rows.len() >= shape.rows as usize) {
            grids.extend(search::last_grids(rows, way, shape, control)?);
        }
    }
    // Much can pass for a grid of blanks, so one with a symbol for every cell goes first.
    if !grids.iter().all(|grid| grid.symbols.contains(&"")) {
        grids.retain(|grid| !grid.symbols.contains(&""));
    }
    // A way of cutting that does not fit the last grid may still fit an earlier one.
    let last_start = grids.iter().map(|grid| text.offset(grid.ends[0])).max().unwrap_or(0);
    grids.retain(|grid| text.offset(grid.ends[1]) + grid.ends[1].len() >= last_start);

    let mut found: Vec<Interpretation> = Vec::new();
    for grid in &grids {
        let meanings = Meaning::plausible(&grid.symbols, named);
        'meanings: for &meaning in &meanings {
            let pattern = pattern_of(&grid.rows, |cell| Some(cell) == meaning.alive);
            for earlier in &found {
                if earlier.pattern.cells.same_cells(&pattern.cells, control)? {
                    continue 'meanings;
                }
            }
            let note = describe(text, grid, &meaning.describe());
            let is_doubtful = (grid.symbols.len() == 1 && meanings.len() > 1)
                || raises_doubt(text, grid, meaning);
            found.push(Interpretation { pattern, note, is_doubtful });
        }
    }
    Ok(found)
}

/// The last rows in usual or named symbols, whatever their size. Anything else in the text is a doubt.
pub fn of_any_size(
    text: SourceText,
    named: NamedSymbols,
    control: &Control,
) -> Result<Option<Interpretation>> {
    let is_named = named.names().next().is_some();
    let is_row = |line: &str| {
        Split::Named(named).cells(line).all(|cell| named.symbol(cell).is_some())
            || (!is_named && split::has_words(line))
    };
    let [mut lines, lists] = lines_and_lists(text, control)?;
    lines.retain(|line| !is_comment(line) && !is_markup(line.trim()));
    let has_lists =
        lists.len() > 1 && !is_named && lists.iter().any(|list| bare(list) != list.trim());
    let all = if has_lists && lists.iter().all(|list| is_row(list)) { lists } else { lines };
    let has_cells = |line: &&str| !bare(line).is_empty();
    let Some(last) = all.iter().rposition(|line| has_cells(line) && is_row(line)) else {
        return Ok(None);
    };
    let first = all[..last].iter().rposition(|line| !is_row(line)).map_or(0, |title| title + 1);
    let lines = Vec::from_iter(all[first..=last].iter().map(|line| split::trimmed(line)));
    let style = Style::of(&lines, control)?;
    let split = if is_named { Split::Named(named) } else { style.split };
    let symbol = |cell: &str| if is_named { named.symbol(cell) } else { style.symbol(cell) };
    let rows = Vec::from_iter(lines.iter().map(|line| Vec::from_iter(split.cells(line))));
    let is_doubtful = all[..first].iter().chain(&all[last + 1..]).any(has_cells)
        || rows.iter().flatten().any(|cell| symbol(cell).is_none())
        || style.counts.len() > 2;
    let pattern = pattern_of(&rows, |cell| symbol(cell) == Some(Symbol::Alive));
    let grid = Grid { rows, ends: [all[first], all[last]], symbols: Vec::new(), earlier: 0 };
    let note = describe(text, &grid, if is_named { "the named marks" } else { "the usual marks" });
    Ok(Some(Interpretation { pattern, note, is_doubtful }))
}

/// What may be rows: the lines, and what stands in the innermost brackets.
fn lines_and_lists<'a>(text: SourceText<'a>, control: &Control) -> Result<[Vec<&'a str>; 2]> {
    let most_rows = split::most_rows(text.0);
    control.afford(48 * text.0.len() as u128 + 512 * most_rows as u128, "this output")?;
    let lists = text.0.split(OPENERS).skip(1).filter_map(|rest| Some(rest.split_once(CLOSERS)?.0));
    Ok([text.lines().collect(), split::rows_of_lists(lists.collect())])
}

fn raises_doubt(text: SourceText, grid: &Grid, meaning: Meaning) -> bool {
    let [alive, dead] =
        [meaning.alive, meaning.dead].map(|symbol| bare(symbol.unwrap_or_default()));
    let is_in_word = |c: char| c.is_alphabetic() && !alive.contains(c) && !dead.contains(c);
    // Live cells below the grid may be a later one that is damaged or has another size.
    let has_live_cells =
        |line: &str| meaning.alive.is_some() && line.contains(alive) && !line.contains(is_in_word);
    let tells_of_crash =
        |line: &str| CRASH_WORDS.iter().any(|word| line.to_lowercase().contains(word));
    // Equal rows of `0` and blanks may be an empty board of another width.
    let may_be_empty = meaning.oddities() > 0
        && meaning.dead == Some("")
        && grid.rows.iter().all(|row| *row == grid.rows[0]);
    may_be_empty
        || text.after_line(grid.ends[1]).lines().any(|it| has_live_cells(it) || tells_of_crash(it))
}

fn pattern_of(rows: &[Vec<&str>], is_alive: impl Fn(&str) -> bool) -> Pattern {
    let cells = (0..).zip(rows).flat_map(|(row, cells)| {
        (0..).zip(cells).filter(|(_, cell)| is_alive(cell)).map(move |(col, _)| ((row, col), 1))
    });
    let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
    let size = Some(Size { rows: rows.len() as i64, cols: cols as i64 });
    let cells = Layers::from_cells(cells);
    Pattern { cells, typed_extent: size, text_size: size, size, ..Pattern::default() }
}

fn describe(text: SourceText, grid: &Grid, symbols: &str) -> String {
    let [first, last] = grid.ends.map(|line| text.place(line).line);
    let mut note = format!("Read {symbols}, in lines {first} to {last}");
    if grid.earlier > 0 {
        note += &format!(": the last of {} grids", grid.earlier + 1);
    }
    // It may be the message of a crash, before the last generation was printed.
    match text.after_line(grid.ends[1]).lines().find(|line| line.contains(char::is_alphabetic)) {
        Some(line) => format!("{note}. Below it stands {:?}.", excerpt(line.trim())),
        None => note + ".",
    }
}
