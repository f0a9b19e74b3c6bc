//! Writing RLE, with Golly's `#CXRLE` line for the position and the generation.

use std::io::Write;

use super::body::MAX_POPULATION;
use crate::board::Board;
use crate::control::Control;
use crate::engine::Quadtree;
use crate::error::{Result, bail};
use crate::format::output::Output;
use crate::format::preamble;

const LINE_WIDTH: usize = 70;

/// Golly reads the positions and counts of RLE as 32-bit numbers.
pub fn golly_can_read(board: &Board) -> bool {
    let bounds = board.extent();
    let numbers = [
        bounds.top,
        bounds.left,
        bounds.bottom() - 1,
        bounds.right() - 1,
        bounds.rows,
        bounds.cols,
    ];
    numbers.into_iter().all(|number| i32::try_from(number).is_ok())
}

pub fn write(board: &Board, tree: &Quadtree, out: &mut Output, control: &Control) -> Result<()> {
    let bounds = tree.bounds().unwrap_or_default();
    if tree.population() > MAX_POPULATION.into() || bounds.rows.max(bounds.cols) > i64::MAX.into() {
        bail!(
            "the pattern is too large for RLE, which has a limit of 2^32 live cells; save it as macrocell (.mc)"
        );
    }
    let (origin_row, origin_col) = preamble::golly_origin(board.grid());
    out.put(format!("#CXRLE Pos={},{}", bounds.left - origin_col, bounds.top - origin_row))?;
    out.line(if board.generation() == 0 {
        String::new()
    } else {
        format!(" Gen={}", board.generation())
    })?;
    preamble::write_comments(board, out)?;
    out.line(format!(
        "x = {}, y = {}, rule = {}",
        bounds.cols,
        bounds.rows,
        preamble::rule_with_grid(board)
    ))?;

    let mut line = Vec::new();
    let mut put_run = |len: u64, letter: u8| {
        let start = line.len();
        if len > 1 {
            write!(line, "{len}").expect("a vector takes any bytes");
        }
        line.extend((len > 0).then_some(letter));
        if line.len() > LINE_WIDTH {
            out.line(&line[..start])?;
            line.drain(..start);
        }
        Ok(())
    };
    let (mut row, mut col) = (bounds.top as i64, bounds.left as i64);
    tree.for_each_run(control, |first, len| {
        if first.0 > row {
            put_run(first.0.abs_diff(row), b'$')?;
            col = bounds.left as i64;
        }
        put_run(first.1.abs_diff(col), b'b')?;
        (row, col) = (first.0, first.1 + len as i64);
        put_run(len, b'o')
    })?;
    put_run(1, b'!')?;
    out.line(line)
}
