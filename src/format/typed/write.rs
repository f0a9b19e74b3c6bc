//! Writing a typed grid or plaintext.

use crate::board::{Board, Caption};
use crate::control::Control;
use crate::engine::Quadtree;
use crate::error::Result;
use crate::format::caption;
use crate::format::kind::Format;
use crate::format::output::Output;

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
        let Caption { name, author, comments } = caption::writable(board.caption());
        out.line(format!("!Name: {}", name.unwrap_or_default()).trim_end())?;
        if let Some(author) = author {
            out.line(format!("!Author: {author}"))?;
        }
        for comment in comments {
            out.line(format!("!{comment}"))?;
        }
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
