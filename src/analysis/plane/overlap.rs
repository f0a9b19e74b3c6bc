//! Which of many rectangles are near each other, without trying every pair.

use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Coord, Rect};

/// A rectangle that touches more squares than this is compared with all others instead.
const MOST_SQUARES: Coord = 16;

/// Calls `visit` with the indices of each two rectangles that are at most `gap` apart, perhaps more
/// than once. The plane is cut into squares, and only rectangles that touch the same are compared.
pub fn for_each_near_pair(
    rects: &[Rect],
    gap: Coord,
    control: &Control,
    mut visit: impl FnMut(usize, usize),
) -> Result<()> {
    let mut compare = |a: usize, b: usize| {
        if rects[a].padded(gap).overlaps(rects[b]) {
            visit(a, b);
        }
    };
    let level = (2 * gap).max(32).ilog2();
    let mut entries = Vec::new();
    for (index, rect) in rects.iter().enumerate() {
        control.check()?;
        let rows = rect.top >> level..((rect.bottom() + gap) >> level) + 1;
        let cols = rect.left >> level..((rect.right() + gap) >> level) + 1;
        if (rows.end - rows.start) * (cols.end - cols.start) > MOST_SQUARES {
            (0..rects.len())
                .filter(|&other| other != index)
                .for_each(|other| compare(index, other));
        } else {
            entries.extend(
                rows.flat_map(|row| cols.clone().map(move |col| ((row as i64, col as i64), index))),
            );
        }
    }
    entries.sort_unstable();
    for square in entries.chunk_by(|a, b| a.0 == b.0) {
        for (count, &(_, a)) in square.iter().enumerate() {
            control.check()?;
            square[..count].iter().for_each(|&(_, b)| compare(a, b));
        }
    }
    Ok(())
}
