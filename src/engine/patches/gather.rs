//! Which cells a patch sees round it, and which patches see it. All that they know of topology is here.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::map::{PatchMap, Piece};
use crate::engine::kernel::{Backend, Vector, Vectorized};
use crate::engine::layers::layers_of;
use crate::engine::stepper::low_bits;
use crate::geometry::{Cell, Coord, Rect};
use crate::topology::{Axis, Space};

/// Copies a patch and its halo into an empty window. The halo is right to a depth of `reach`.
pub fn gather(
    map: &PatchMap,
    space: Space,
    position: Cell,
    reach: usize,
    window: &mut [u64],
    backend: Backend,
) {
    backend.run(Gather { map, space, position, window: &mut *window });
    let (cut, area) = (map.cut, map.area(position).padded(map.cut.halo as Coord));
    let (height, layer_len) = (cut.window_side(), cut.window_words() * cut.window_side());
    let own = map.area(position).intersection(space.rect());
    for ((row, col), seen) in across_twisted_seams(space, own.padded(reach as Coord)) {
        let (row, col) = ((row - area.top as i64) as usize, (col - area.left as i64) as usize);
        let layers = layers_of(map.get(seen));
        for layer in 0..cut.layers {
            window[layer * layer_len + col / 64 * height + row] |=
                u64::from(layers >> layer & 1) << (col % 64);
        }
    }
}

/// The part of gathering that copies whole stretches of rows. The compiler turns that into vector instructions.
struct Gather<'a> {
    map: &'a PatchMap,
    space: Space,
    position: Cell,
    window: &'a mut [u64],
}

impl Vectorized for Gather<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { map, space, position, window } = self;
        let cut = map.cut;
        let (area, (down, across)) =
            (map.area(position).padded(cut.halo as Coord), space.straight_axes());
        let (height, layer_len) = (cut.window_side(), cut.window_words() * cut.window_side());
        let mut col_pieces = Vec::with_capacity(8);
        col_pieces.extend(pieces(map, across, area.left as i64, 64));
        for rows in pieces(map, down, area.top as i64, usize::MAX) {
            for cols in &col_pieces {
                let Some(patch) = map.patches.get(&(rows.patch, cols.patch)) else { continue };
                let (mask, from, to) = (low_bits(cols.len), cols.from % 64, cols.to % 64);
                for layer in 0..cut.layers {
                    let source = &patch.words[map.first_word(layer, &rows, cols)..];
                    let target = &mut window[layer * layer_len + cols.to / 64 * height + rows.to..];
                    for (target, source) in target[..rows.len].iter_mut().zip(source) {
                        *target |= (source >> from & mask) << to;
                    }
                }
            }
        }
    }
}

/// Patches that are to be computed. Each has a bit for each of its rows that may change; in a patch of
/// more than 64 rows the bits mean nothing.
pub type Active = FxHashMap<Cell, u64>;

/// Adds the cells that are within `reach` of this area, through an edge too.
pub fn add_cells_near(map: &PatchMap, space: Space, area: Rect, reach: usize, near: &mut Active) {
    let (area, (down, across)) = (area.padded(reach as Coord), space.straight_axes());
    let parts = |axis: Axis, span: Range<Coord>| {
        let parts = axis.covering(span.start as i64..span.end as i64).into_iter();
        parts
            .filter(|part| !part.is_empty())
            .map(|part| (map.split(part.start), map.split(part.end - 1)))
    };
    for ((left, _), (right, _)) in parts(across, area.left..area.right()) {
        for ((top, first), (bottom, last)) in parts(down, area.top..area.bottom()) {
            for row in top..=bottom {
                let above = if row == top { low_bits(first) } else { 0 };
                let rows = if row == bottom { low_bits(last + 1) } else { u64::MAX } & !above;
                (left..=right).for_each(|col| *near.entry((row, col)).or_default() |= rows);
            }
        }
    }
    for (_, (row, col)) in across_twisted_seams(space, area) {
        near.insert((map.split(row).0, map.split(col).0), u64::MAX);
    }
}

/// Cuts one side of a window, which starts at `start`, into pieces that come from one patch each. They
/// also break at multiples of `word`.
#[inline(always)]
fn pieces(map: &PatchMap, axis: Axis, start: i64, word: usize) -> impl Iterator<Item = Piece> {
    let (side, mut next) = (map.cut.window_side(), 0);
    std::iter::from_fn(move || {
        let (to, (source, in_order)) =
            (next..side).find_map(|to| Some((to, axis.stretch(start + to as i64)?)))?;
        let (patch, from) = map.split(source);
        let ends = [map.cut.side - from, side - to, word - from % word, word - to % word];
        let len = ends.into_iter().fold(in_order as usize, usize::min);
        next = to + len;
        Some(Piece { patch, from, to, len })
    })
}

/// The positions of an area that lie beyond a twisted or shifted seam, each with the cell seen there.
fn across_twisted_seams(space: Space, area: Rect) -> impl Iterator<Item = (Cell, Cell)> {
    let grid =
        space.grid().filter(|grid| grid.axes().is_none() && !grid.size.rect().encloses(area));
    grid.into_iter().flat_map(move |grid| {
        let (left, right) = (area.left as i64, area.right() as i64);
        let beyond = (area.top as i64..area.bottom() as i64).flat_map(move |row| {
            let on_board =
                if (0..grid.size.rows).contains(&row) { 0..grid.size.cols } else { left..left };
            (left..on_board.start).chain(on_board.end.max(left)..right).map(move |col| (row, col))
        });
        beyond.filter_map(move |position| Some((position, grid.locate(position)?)))
    })
}
