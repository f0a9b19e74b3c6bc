//! Which of many rectangles are near each other, without trying every pair.

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Coord, Rect};

/// A rectangle that touches more squares than this is compared with all others instead.
const MOST_SQUARES: Coord = 16;

/// So few rectangles are all compared with each other sooner than they could be sorted into squares.
const FEW: usize = 64;

/// Calls `visit` with the indices of each two of `count` rectangles that are at most `gap` apart, and of which at
/// least one `matters`, perhaps more than once. The plane is cut into squares, and only rectangles that
/// touch the same are compared.
pub fn for_each_near_pair(
    count: usize,
    rect: impl Fn(usize) -> Rect,
    matters: impl Fn(usize) -> bool,
    gap: Coord,
    control: &Control,
    mut visit: impl FnMut(usize, usize),
) -> Result<()> {
    let are_near = |a: Rect, b: Rect| {
        let is_short_of = |a: Rect, b: Rect| a.bottom() + gap <= b.top || a.right() + gap <= b.left;
        !is_short_of(a, b) && !is_short_of(b, a)
    };
    if count <= FEW {
        for_each_likely_pair(count, &rect, gap, |a, b| {
            if (matters(a) || matters(b)) && are_near(rect(a), rect(b)) {
                visit(a, b);
            }
        });
        return Ok(());
    }
    let rects = Vec::from_iter((0..count).map(rect));
    let mut compare = |a: usize, b: usize| {
        if are_near(rects[a], rects[b]) {
            visit(a, b);
        }
    };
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

/// Visits all near pairs among a few rectangles, and perhaps some others. Positions are taken modulo 2^16, so that
/// one instruction compares many.
fn for_each_likely_pair(
    count: usize,
    rect: impl Fn(usize) -> Rect,
    gap: Coord,
    mut visit: impl FnMut(usize, usize),
) {
    const GROUP: usize = 16;
    let (mut rows, mut cols) = (Spans::default(), Spans::default());
    for index in 0..count {
        let Rect { top, left, rows: height, cols: width } = rect(index);
        rows.set(index, top, height + gap);
        cols.set(index, left, width + gap);
    }
    for a in 0..count {
        let is_likely = |b: usize| rows.may_overlap(a, b) & cols.may_overlap(a, b);
        // Most have no neighbour. Counting whole groups shows that without a branch.
        let all = 0..count.next_multiple_of(GROUP).min(FEW);
        if all.map(|b| u16::from(is_likely(b) & ((b as u16) < a as u16))).sum::<u16>() > 0 {
            (0..a).filter(|&b| is_likely(b)).for_each(|b| visit(b, a));
        }
    }
}

/// The stretches that some rectangles take on one axis.
struct Spans {
    firsts: [u16; FEW],
    /// From the first to the last, or `u16::MAX` if that is further.
    extents: [u16; FEW],
}

impl Default for Spans {
    fn default() -> Self {
        Self { firsts: [0; FEW], extents: [0; FEW] }
    }
}

impl Spans {
    fn set(&mut self, index: usize, first: Coord, len: Coord) {
        self.firsts[index] = first as u16;
        self.extents[index] = u16::try_from(len - 1).unwrap_or(u16::MAX);
    }

    fn may_overlap(&self, a: usize, b: usize) -> bool {
        let last = self.firsts[a].wrapping_add(self.extents[a]);
        last.wrapping_sub(self.firsts[b]) <= self.extents[a].saturating_add(self.extents[b])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::base::random::Generator;

    #[test]
    fn the_pairs_are_those_that_trying_all_finds() {
        let mut random = Generator::new(29);
        for _ in 0..300 {
            let mut number = |end: i64| Coord::from(random.int(0, end - 1).unwrap());
            let (count, gap) = (number(2 * FEW as i64) as usize, number(5));
            // Some lie a multiple of 2^16 apart, and some are longer than that.
            let rects = Vec::from_iter((0..count).map(|_| {
                let [top, left] = [(); 2].map(|()| number(60) - 30 + ((number(3) - 1) << 16));
                let [rows, cols] =
                    [(); 2].map(|()| 1 + number(8) + number(20) / 19 * number(1 << 18));
                Rect { top, left, rows, cols }
            }));
            let (matters, mut found) = (|index: usize| index.is_multiple_of(3), BTreeSet::new());
            let note = |a: usize, b: usize| _ = found.insert((a.min(b), a.max(b)));
            for_each_near_pair(
                count,
                |index| rects[index],
                matters,
                gap,
                &Control::default(),
                note,
            )
            .unwrap();
            let all = (0..count).flat_map(|b| (0..b).map(move |a| (a, b)));
            let near = all.filter(|&(a, b)| {
                (matters(a) || matters(b))
                    && !rects[a].padded(gap).intersection(rects[b]).is_empty()
            });
            assert_eq!(found, near.collect());
        }
    }
}
