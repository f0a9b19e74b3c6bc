//! The lines above and below a typed grid: comments, titles, sizes and counts.

use super::style::{LineKind, Style};
use super::{lines, marks};
use crate::error::{Result, error};
use crate::format::pattern::Pattern;
use crate::text::{Text, excerpt, is_markup};

/// A longer margin is not a title, but some other kind of text.
const MOST_LINES: usize = 1000;

/// Lines that may not be rows, from the end of the text towards the grid.
struct Margin<'a>(Vec<(&'a str, LineKind)>);

impl<'a> Margin<'a> {
    fn find(lines: impl Iterator<Item = &'a str>, style: &Style) -> Self {
        let kind =
            |line: &str| if is_markup(line.trim()) { LineKind::Text } else { style.kind(line) };
        let lines = lines.filter(|line| !line.is_empty()).map(|line| (line, kind(line)));
        Self(lines.take_while(|&(_, kind)| kind != LineKind::Row).take(MOST_LINES).collect())
    }

    fn innermost(&self) -> Option<&'a str> {
        self.0.last().map(|&(line, _)| line)
    }

    /// Leaves to the grid the lines next to it that could be rows, unless they give its `dimensions`.
    fn give_back_possible_rows(
        &mut self,
        text: Text,
        style: &Style,
        dimensions: [u64; 2],
    ) -> Result<()> {
        let is_size = |line: &str| {
            let numbers = lines::numbers(line).unwrap_or_default();
            numbers.iter().all(|number| *number > 1 && dimensions.contains(number))
        };
        while let Some(&(line, LineKind::NumbersOrRow)) = self.0.last()
            && !is_size(line)
        {
            if style.layout.is_separated && marks::groups(line).any(|group| group.len() > 1) {
                return Err(lines::in_doubt(text, line, "a count"));
            }
            self.0.pop();
        }
        Ok(())
    }

    /// The lines that hold only numbers, each with its numbers.
    fn number_lines(&self) -> Vec<(&'a str, Vec<u64>)> {
        let lines = self.0.iter().filter(|&&(_, kind)| kind != LineKind::Text);
        lines.filter_map(|&(line, _)| Some((line, lines::numbers(line)?))).collect()
    }

    /// Whether two numbers in a row are these dimensions, or the first is the side of this square.
    fn states(&self, [height, width]: [u64; 2]) -> bool {
        let digits = self.0.iter().flat_map(|(line, _)| line.split(|c: char| !c.is_ascii_digit()));
        let numbers: Vec<u64> = digits.filter_map(|digits| digits.parse().ok()).collect();
        let is_square = |(_, numbers): &(&str, Vec<u64>)| [numbers[0]; 2] == [height, width];
        height * width > 1
            && (numbers.windows(2).any(|pair| pair == [height, width] || pair == [width, height])
                || self.number_lines().first().is_some_and(is_square))
    }

    /// The lines that deserve a notice, in the order of the text.
    fn skipped(&self) -> Vec<&'a str> {
        let lines = self.0.iter().map(|&(line, _)| line);
        let mut lines = Vec::from_iter(lines.filter(|line| !is_markup(line.trim())));
        lines.sort_by_key(|line| line.as_ptr());
        lines
    }
}

/// The part of `body` that holds the rows. Its caption and the notices go to `pattern`.
pub fn find_grid<'a>(
    text: Text<'a>,
    body: &'a str,
    style: &Style,
    pattern: &mut Pattern,
) -> Result<&'a str> {
    let mut above = Margin::find(lines::uncommented(body), style);
    let rest = above.innermost().map_or(body, |line| text.after_line(line));
    let mut below = Margin::find(lines::uncommented(rest).rev(), style);
    let between = |above: &Margin, below: &Margin| {
        let start = above.innermost().map_or(body, |line| text.after_line(line));
        let end = below.innermost().map_or(text.0.len(), |line| text.offset(line));
        &text.0[text.offset(start)..end]
    };
    let measure = |grid: &str| {
        let height = lines::uncommented(grid).filter(|row| !is_gap(text, row, style)).count();
        [height as u64, style.layout.width as u64]
    };

    if !above.0.is_empty() || !below.0.is_empty() {
        let dimensions = measure(between(&above, &below));
        if !above.states(dimensions) {
            refuse_place(text, &above)?;
            above.give_back_possible_rows(text, style, dimensions)?;
            below.give_back_possible_rows(text, style, dimensions)?;
            check_size(text, &above, &below, measure(between(&above, &below)))?;
        }
    }
    let mut grid = between(&above, &below);
    if let Some(first) = above.skipped().first()
        && grid.trim().is_empty()
    {
        let cause = error!(
            "found no pattern in any format that lifelab reads, only text: {:?}",
            excerpt(first)
        );
        return Err(text.blame(first, cause));
    }

    let first_row = lines::uncommented(grid).find(|row| !is_gap(text, row, style));
    let heading =
        &text.0[text.offset(body)..first_row.map_or(text.0.len(), |row| text.offset(row))];
    for comment in heading.lines().filter(|line| lines::is_comment(line)) {
        lines::read_comment(comment, &mut pattern.caption);
        if text.offset(comment) >= text.offset(grid) {
            grid = &grid[text.offset(text.after_line(comment)) - text.offset(grid)..];
        }
    }
    if let Some(row) = first_row
        && text.offset(grid) > 0
        && has_rows_in_full(text, grid, style)
    {
        grid = &grid[text.offset(row) - text.offset(grid)..];
    }
    if let Some(notice) = lines::skipped_notice(text, &above.skipped(), "above") {
        pattern.notices.push(format!("{notice}; row 0 is line {}", text.place(grid).line));
    }
    pattern.notices.extend(lines::skipped_notice(text, &below.skipped(), "below"));
    Ok(grid)
}

/// Below the size of a larger board, a pair of numbers is likely to say where the pattern goes.
fn refuse_place(text: Text, above: &Margin) -> Result<()> {
    let mut earlier = 0;
    for (line, numbers) in above.number_lines() {
        if earlier >= 2 && numbers.len() == 2 && numbers != [0, 0] {
            let cause = error!(
                "{:?} is ambiguous: it may be a row of cells, or the pattern's place on the board; remove it, and use `paste` to place a pattern",
                excerpt(line.trim())
            );
            return Err(text.blame(line, cause));
        }
        earlier += numbers.len();
    }
    Ok(())
}

/// Refuses a grid that has a stated size in one direction, but has gained or lost a line in the other.
fn check_size(text: Text, above: &Margin, below: &Margin, [height, width]: [u64; 2]) -> Result<()> {
    let number_lines = above.number_lines();
    let (line, size) = match &number_lines[..] {
        [(line, numbers), ..] if numbers.len() >= 2 => (line, [numbers[0], numbers[1]]),
        [(line, first), (_, second), ..] if second.len() == 1 => (line, [first[0], second[0]]),
        _ => return Ok(()),
    };
    let readings = [size, [size[1], size[0]]];
    let fits = readings.iter().any(|&[rows, cols]| height <= rows && width <= cols);
    if !fits && !size.contains(&0) && (size.contains(&height) || size.contains(&width)) {
        let cause = error!(
            "this line states a size of {} by {}, but the grid has {height} rows of {width} cells, so some may not be cells",
            size[0], size[1]
        );
        return Err(text.blame(line, cause));
    }
    if readings.contains(&[height + 1, width]) {
        let is_as_wide = |line: &str| {
            let groups = marks::groups(line).count();
            [groups, line.trim().chars().count()].contains(&(width as usize))
        };
        for margin in [above, below] {
            if let Some(&(line, LineKind::Text)) = margin.0.last()
                && is_as_wide(line)
                && !is_markup(line.trim())
            {
                return Err(lines::in_doubt(text, line, "a remark"));
            }
        }
    }
    Ok(())
}

/// Whether a trimmed line has no cells at all, not even blank ones.
fn is_gap(text: Text, row: &str, style: &Style) -> bool {
    row.is_empty() && (!style.has_blank_cells() || text.rest_of_line(row).is_empty())
}

/// If so, a blank line under a title is a gap and not a row.
fn has_rows_in_full(text: Text, grid: &str, style: &Style) -> bool {
    let grid = if style.has_blank_cells() { grid.trim_end_matches('\n') } else { grid.trim_end() };
    let rows = lines::uncommented(grid).skip_while(|row| is_gap(text, row, style));
    let mut widths = rows.map(|row| {
        let row = if style.has_blank_cells() { text.rest_of_line(row) } else { row };
        match style.word_separator.or(row.chars().find(|c| marks::DELIMITERS.contains(c))) {
            Some(separator) => marks::fields(row, separator).count(),
            None => row.chars().count(),
        }
    });
    widths.next().is_some_and(|first| widths.all(|width| width == first))
}
