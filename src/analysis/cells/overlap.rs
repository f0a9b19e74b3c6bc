//! Which of many rectangles are near each other, without trying every pair.

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Coord, Rect};

/// A rectangle that touches more squares than this is compared with all others instead.
const MOST_SQUARES: Coord = 16;

/// So few rectangles are gone through from the top sooner than they could be sorted into squares.
const FEW: usize = 128;

/// Calls `visit` with the indices of each two rectangles that are at most `gap` apart, and of which at
/// least one `matters`, perhaps more than once. The plane is cut into squares, and only rectangles that
/// touch the same are compared.
pub fn for_each_near_pair(
    rects: &[Rect],
    matters: impl Fn(usize) -> bool,
    gap: Coord,
    control: &Control,
    mut visit: impl FnMut(usize, usize),
) -> Result<()> {
    let mut compare = |a: usize, b: usize| {
        let is_short_of = |a: Rect, b: Rect| a.bottom() + gap <= b.top || a.right() + gap <= b.left;
        if !is_short_of(rects[a], rects[b]) && !is_short_of(rects[b], rects[a]) {
            visit(a, b);
        }
    };
    if rects.len() <= FEW {
        let order = &mut std::array::from_fn::<u8, FEW, _>(|index| index as u8)[..rects.len()];
        order.sort_by_key(|&index| rects[usize::from(index)].top);
        let mut later = order.iter().copied().map(usize::from);
        while let Some(a) = later.next() {
            let near = later.clone().take_while(|&b| rects[b].top < rects[a].bottom() + gap);
            near.filter(|&b| matters(a) || matters(b)).for_each(|b| compare(a, b));
        }
        return Ok(());
    }
    let level = (2 * gap).max(32).ilog2();
    let mut entries = Vec::with_capacity(2 * rects.len());
    for (index, rect) in rects.iter().enumerate() {
        control.check()?;
        let rows = rect.top >> level..((rect.bottom() + gap) >> level) + 1;
        let cols = rect.left >> level..((rect.right() + gap) >> level) + 1;
        if (rows.end - rows.start).saturating_mul(cols.end - cols.start) > MOST_SQUARES {
            for other in (0..rects.len()).filter(|&other| other != index) {
                if matters(index) || matters(other) {
                    compare(index, other);
                }
            }
            continue;
        }
        for row in rows {
            entries
                .extend(cols.clone().map(|col| ((row as i64, col as i64), !matters(index), index)));
        }
    }
    // In each square, those that matter come first.
    entries.sort_unstable();
    for square in entries.chunk_by(|a, b| a.0 == b.0) {
        for (count, &(_, _, a)) in square.iter().take_while(|entry| !entry.1).enumerate() {
            control.check()?;
            for &(_, _, b) in &square[count + 1..] {
                compare(a, b);
            }
        }
    }
    Ok(())
}
