//! Run-length encoding: `#` comments, a header `x = 3, y = 3, rule = B3/S23`, and a body such as
//! `bo$2bo$3o!`, where `b` is dead, `o` alive and `$` the end of a row.

mod body;
mod header;
mod write;

pub use header::is_rle;
pub use write::write;

use self::header::Header;
use super::Pattern;
use crate::control::Control;
use crate::error::Result;
use crate::geometry::Coord;
use crate::text::Text;

/// The most live cells that one text may spell out, as many as a bounded board can have.
const MAX_POPULATION: u64 = 1 << 32;

pub fn read(text: Text, control: &Control) -> Result<Pattern> {
    let Header { mut preamble, position, size, body } = Header::read(text)?;
    let (cells, rest) = body::read(text, body, &mut preamble, control)?;

    let bounds = cells.bounds().unwrap_or_default();
    let (top, left) = match (position, preamble.grid()) {
        (Some((row, col)), _) => (row.into(), col.into()),
        (None, None) => (0, 0),
        // Golly centres the stated size on a grid. One that is plainly wrong gives way to the real one.
        (None, Some(grid)) => {
            let half = |stated: i64, real: Coord, room: i64| {
                (if (real..=room.into()).contains(&stated.into()) { stated.into() } else { real })
                    / 2
            };
            (
                -half(size.rows, bounds.bottom(), grid.size.rows),
                -half(size.cols, bounds.right(), grid.size.cols),
            )
        }
    };
    preamble.pattern.cells = cells.shifted(top, left);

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
            let remarks = rest
                .lines()
                .map(str::trim)
                .filter(|line| !line.is_empty() && !header::is_markup(line));
            remarks.for_each(|line| match line.starts_with('#') {
                true => preamble.read_comment(line),
                false => preamble.pattern.caption.comments.push(line.to_owned()),
            });
        }
    }
    preamble.finish()
}
