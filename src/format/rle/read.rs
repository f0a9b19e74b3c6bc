//! Reading RLE: the header, the body, and where the two put the cells.

use super::body;
use super::header::{self, Header};
use crate::control::Control;
use crate::error::Result;
use crate::format::pattern::Pattern;
use crate::geometry::{Coord, Rect, Size};
use crate::text::{Text, is_markup};

pub fn read(text: Text, control: &Control) -> Result<Pattern> {
    let Header { mut preamble, position, size, body } = Header::read(text)?;
    let (cells, rest) = body::read(text, body, &mut preamble, control)?;

    let bounds = cells.bounds().unwrap_or_default();
    let (top, left) = match (position, preamble.grid()) {
        (Some((row, col)), _) => (row.into(), col.into()),
        (None, None) => (0, 0),
        (None, Some(grid)) => start_on_grid(size, bounds, grid.size),
    };
    preamble.pattern.cells = cells.shifted(top, left).into();

    let notices = &mut preamble.pattern.notices;
    match rest.map(|rest| (rest, rest.lines().find(|line| header::is_header(line)))) {
        None => notices
            .push("the pattern does not end with `!`, so it may have been cut short".to_owned()),
        Some((_, Some(second))) => {
            notices.push(format!(
                "only the first pattern was read; another starts at line {}",
                text.place(second).line
            ));
        }
        Some((rest, None)) => {
            let remarks =
                rest.lines().map(str::trim).filter(|line| !line.is_empty() && !is_markup(line));
            for line in remarks {
                if line.starts_with('#') {
                    preamble.read_comment(line);
                } else {
                    preamble.pattern.caption.comments.push(line.to_owned());
                }
            }
        }
    }
    preamble.finish()
}

/// Where a pattern with no position starts on a grid, in Golly's coordinates.
fn start_on_grid(stated: Size, bounds: Rect, grid: Size) -> (Coord, Coord) {
    // Golly centres the stated size if it fits the grid, and otherwise starts in the top left corner.
    let fits = (1..=grid.rows).contains(&stated.rows) && (1..=grid.cols).contains(&stated.cols);
    let centred = if fits { stated } else { grid };
    let start = |centred: i64, real: Coord, room: i64| {
        let start = -Coord::from(centred / 2);
        // Where that would cut cells off, the real size is centred instead.
        if start + real <= Coord::from(room - room / 2) { start } else { -(real / 2) }
    };
    (
        start(centred.rows, bounds.bottom(), grid.rows),
        start(centred.cols, bounds.right(), grid.cols),
    )
}
