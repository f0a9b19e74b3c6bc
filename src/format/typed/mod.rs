//! Pictures of cells, one row a line: `.life` grids as people type them, and plaintext `.cells`.

mod heading;
mod marks;
mod spacing;

use self::heading::Heading;
use self::marks::Mark;
use self::spacing::Spacing;
use super::output::Output;
use super::{Format, Pattern};
use crate::board::{Board, Caption};
use crate::control::Control;
use crate::engine::{Builder, Quadtree};
use crate::error::Result;
use crate::geometry::Size;
use crate::text::Text;

pub fn read(text: Text, named: Option<Format>, control: &Control) -> Result<Pattern> {
    let mut pattern = Pattern::default();
    pattern.notices.extend(
        text.0.trim().is_empty().then(|| "the text is empty, so there are no cells".to_owned()),
    );
    let Heading { grid, has_plaintext_comments } = Heading::read(text, &mut pattern)?;
    let rows =
        || grid.split_terminator('\n').filter(|line| !marks::is_comment(line)).map(marks::trimmed);
    let alphabet = marks::survey(text, rows(), control)?;
    let spacing = Spacing::of(text, rows(), &alphabet, &mut pattern.notices)?;

    let mut builder = Builder::new(control);
    let mut extent = Size { rows: 0, cols: 0 };
    for (row, line) in (0..).zip(rows()) {
        control.check()?;
        let mut col = 0;
        spacing.for_each_cell(text, line, |mark| {
            col += 1;
            builder.add_bits(
                (row, (col - 1) & !31),
                u32::from(mark == Mark::Alive) << ((col - 1) & 31),
            )
        })?;
        if col > 0 {
            extent = Size { rows: row + 1, cols: extent.cols.max(col) };
        }
    }
    pattern.cells = builder.finish()?;

    let is_plaintext = !alphabet.has(b'-')
        && match named {
            _ if has_plaintext_comments => true,
            Some(Format::Cells) => true,
            Some(Format::Life) => false,
            _ => alphabet.has(b'O') && alphabet.marks().all(|mark| b".O".contains(&mark)),
        };
    pattern.typed_extent = (!is_plaintext).then_some(extent);
    Ok(pattern)
}

/// Writes every row in full: of the grid, or on the plane of the bounds.
pub fn write(
    board: &Board,
    tree: &Quadtree,
    format: Format,
    out: &mut Output,
    control: &Control,
) -> Result<()> {
    let extent = board.extent();
    out.expect((extent.rows * (extent.cols + 1)) as u128)?;
    let (dead, alive) = if format == Format::Cells { (b'.', b'O') } else { (b'-', b'*') };
    if format == Format::Cells {
        let Caption { name, author, comments } = board.caption();
        out.line(format!("!Name: {}", name.unwrap_or_default()).trim_end())?;
        author.iter().try_for_each(|author| out.line(format!("!Author: {author}")))?;
        comments.iter().try_for_each(|comment| out.line(format!("!{comment}")))?;
    }

    let (mut line, mut row) = (vec![dead; extent.cols as usize], extent.top as i64);
    let mut finish_rows = |line: &mut Vec<u8>, end: i64| {
        while row < end {
            control.check()?;
            out.line(&line)?;
            line.fill(dead);
            row += 1;
        }
        Ok(())
    };
    tree.for_each_run(control, |(row, col), len| {
        finish_rows(&mut line, row)?;
        line[(col - extent.left as i64) as usize..][..len as usize].fill(alive);
        Ok(())
    })?;
    finish_rows(&mut line, extent.bottom() as i64)
}
