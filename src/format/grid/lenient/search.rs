//! Finding the last grid of a known size among whatever else a program has printed.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Size;
use crate::format::grid::split::{Split, is_frame};

pub struct Grid<'a> {
    pub rows: Vec<Vec<&'a str>>,
    /// Its first line and its last.
    pub ends: [&'a str; 2],
    /// The one or two symbols that the grids of this text are made of. A blank is empty.
    pub symbols: Vec<&'a str>,
    /// How many grids stand above it, as far as that can be told.
    pub earlier: usize,
}

/// How often each symbol is in a line. It is empty for a line that cannot be a row.
type Tally<'a> = BTreeMap<&'a str, usize>;

/// There are several only where empty lines leave it open at which line the grid starts.
pub fn last_grids<'a>(
    lines: &[&'a str],
    (split, is_numbered): (Split, bool),
    size: Size,
    control: &Control,
) -> Result<Vec<Grid<'a>>> {
    let height = size.rows as usize;
    let row = |line| row(line, split, is_numbered, size.cols as usize);
    let tallies = lines.iter().map(|line| control.check().map(|()| tally(row(line))));
    let tallies = tallies.collect::<Result<Vec<_>>>()?;
    let symbols = commonest_two(&tallies);
    let fits = |&at: &usize| {
        !tallies[at].is_empty() && tallies[at].keys().all(|symbol| symbols.contains(symbol))
    };
    let has_symbol = |at: usize| tallies[at].keys().any(|symbol| !symbol.is_empty());
    let mut rows = Vec::from_iter((0..lines.len()).filter(fits));
    // Blank lines are an empty board only if something is drawn round them.
    if !rows.iter().any(|&at| has_symbol(at) || lines[at].contains(['|', '│'])) {
        return Ok(Vec::new());
    }

    // Where rows stop at their last live cell, an empty line may be a row.
    let is_trimmed = matches!(split, Split::Columns(_))
        && symbols.contains(&"")
        && !(0..lines.len()).any(|at| has_symbol(at) && lines[at].ends_with(' '));
    rows.retain(|&at| is_trimmed || !lines[at].is_empty());
    // A program may print an empty line after every row.
    let pitch = rows.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(1);
    let mut blocks = Vec::from_iter(rows.chunk_by(|&above, &below| {
        below - above == pitch && lines[above + 1..below].iter().all(|line| line.trim().is_empty())
    }));
    let (mut places, mut earlier) = (Vec::new(), 0);
    if is_trimmed && symbols.len() > 1 {
        if let Some(block) = blocks.iter().rfind(|block| block.iter().any(|&at| has_symbol(at))) {
            let ranges = places_among_blanks(block.len(), height, |row| has_symbol(block[row]));
            places.extend(ranges.map(|range| &block[range]));
        }
    } else {
        // A line of one symbol by itself is drawn between grids.
        blocks.retain(|block| height == 1 || block.len() > 1 || tallies[block[0]].len() > 1);
        if blocks.iter().all(|block| block.len() % height == 0) {
            let mut grids = blocks.iter().flat_map(|block| block.chunks(height));
            places.extend(grids.next_back());
            earlier = grids.count();
        }
    }
    let grid = |place: &[usize]| {
        let (numbers, rows): (Vec<_>, _) = place.iter().filter_map(|&at| row(lines[at])).unzip();
        // Otherwise what was taken for their numbers is a column of cells.
        let is_in_order = numbers.is_sorted_by(|a, b| a.map(|n| n.saturating_add(1)) == *b);
        let ends = [lines[place[0]], lines[place[height - 1]]];
        is_in_order.then(|| Grid { rows, ends, symbols: symbols.clone(), earlier })
    };
    Ok(places.into_iter().filter_map(grid).collect())
}

/// The number and the cells of a line, if it is a row of that many.
fn row<'a>(
    mut line: &'a str,
    split: Split,
    is_numbered: bool,
    cols: usize,
) -> Option<(Option<u64>, Vec<&'a str>)> {
    let mut number = None;
    if is_numbered {
        let rest = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        number = Some(line[..line.len() - rest.len()].trim_start().parse().ok()?);
        let rest = rest.strip_prefix(':').unwrap_or(rest);
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    let Split::Columns(_) = split else {
        let cells = Vec::from_iter(split.cells(line).take(cols + 1));
        return (cells.len() == cols).then_some((number, cells));
    };
    // Columns may start with the side of a frame, and stop at the last symbol. Each has one character,
    // perhaps repeated.
    let mut all = split.cells(line.strip_prefix(['|', '│', '[']).unwrap_or(line));
    let cells = Vec::from_iter((0..cols).map(|_| all.next().unwrap_or_default()));
    let is_one_symbol = |cell: &&str| {
        let symbol = cell.trim_start_matches(|c| is_frame(c) || c == ' ');
        symbol.chars().all(|c| symbol.starts_with(c))
    };
    (all.all(str::is_empty) && cells.iter().all(is_one_symbol)).then_some((number, cells))
}

fn tally(row: Option<(Option<u64>, Vec<&str>)>) -> Tally<'_> {
    let mut tally = Tally::new();
    for cell in row.into_iter().flat_map(|(_, cells)| cells) {
        *tally.entry(cell).or_default() += 1;
        if tally.len() > 2 {
            return Tally::new();
        }
    }
    tally
}

/// Symbols that share a line come first, as a line of only one may be a rule under a title.
fn commonest_two<'a>(tallies: &[Tally<'a>]) -> Vec<&'a str> {
    let mut counts = BTreeMap::<&str, (usize, usize)>::new();
    for tally in tallies {
        for (&symbol, &count) in tally {
            let (shared, all) = counts.entry(symbol).or_default();
            *shared += if tally.len() == 2 { count } else { 0 };
            *all += count;
        }
    }
    let mut symbols = Vec::from_iter(counts.keys().copied());
    symbols.sort_by_key(|symbol| std::cmp::Reverse(counts[symbol]));
    symbols.truncate(2);
    symbols
}

/// Where a grid may lie that holds the last symbol of `len` rows, and has only whole grids above it.
fn places_among_blanks(
    len: usize,
    height: usize,
    has_symbol: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let last = (0..len).rfind(|&row| has_symbol(row)).unwrap_or(0);
    let is_cut_well = move |start: usize| {
        !(0..start).any(&has_symbol) || (start >= height && !has_symbol(start - 1))
    };
    let starts = (last + 1).saturating_sub(height)..=last;
    let starts = starts.filter(move |&start| start + height <= len && is_cut_well(start));
    starts.map(move |start| start..start + height)
}
