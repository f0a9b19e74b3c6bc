//! Which cells a patch sees round it, and so which patches see it. All that they know of topology is here.

use std::ops::Range;

use super::agenda::Task;
use super::change::Change;
use super::map::{PatchMap, Piece};
use crate::base::geometry::Cell;
use crate::engine::kernel::{Backend, Vector, Vectorized};
use crate::engine::layers::{MOST_LAYERS, layers_of};
use crate::engine::stepper::{PatchSize, WORD, low_bits, mask, widened};
use crate::topology::{Axis, Grid, Space};

/// The surroundings of all the patches of a board, worked out once.
pub struct AllSurroundings {
    size: PatchSize,
    down: Spans,
    across: Spans,
    has_walls: bool,
    /// The grid, if it has a twisted or shifted seam.
    twisted: Option<Grid>,
}

/// The spans of all the patches along one axis. They are alike, except near its ends.
struct Spans {
    inner: Span,
    /// Each with the index of its patch.
    outer: Vec<(i64, Span)>,
}

/// The rows or the columns of a patch's window.
struct Span {
    /// How many of the patch's own are on the board.
    own: usize,
    /// Where they come from. The patches are counted from this one.
    pieces: Vec<Piece>,
    is_near_edge: bool,
}

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    all: &'a AllSurroundings,
    position: Cell,
    rows: &'a Span,
    cols: &'a Span,
}

impl AllSurroundings {
    pub fn new(size: PatchSize, space: Space) -> Self {
        let ((down, across), (rows, cols)) = (space.straight_axes(), space.lengths());
        Self {
            size,
            down: Spans::new(size, down, rows, usize::MAX),
            across: Spans::new(size, across, cols, WORD),
            has_walls: space.walls().is_some(),
            twisted: space.grid().filter(|grid| grid.axes().is_none()),
        }
    }

    #[inline]
    pub fn around(&self, position @ (row, col): Cell) -> Surroundings<'_> {
        Surroundings { all: self, position, rows: self.down.of(row), cols: self.across.of(col) }
    }
}

impl Spans {
    /// Pieces also break at multiples of `word`.
    fn new(size: PatchSize, axis: Axis, len: Option<i64>, word: usize) -> Self {
        let (side, halo) = (size.side as i64, size.halo as i64);
        let mut outer = Vec::new();
        if let Some(len) = len {
            // A halo is narrower than a patch, unless there is only one patch.
            let last = (len - 1) / side;
            for index in [0].into_iter().chain((last - 1).max(1)..=last) {
                let remaining = len - index * side;
                if index == 0 || remaining < side + halo {
                    let own = remaining.min(side) as usize;
                    let pieces = pieces(size, axis, index, own, word);
                    outer.push((index, Span { own, pieces, is_near_edge: true }));
                }
            }
        }
        let pieces = pieces(size, Axis::Endless, 0, size.side, word);
        Self { inner: Span { own: size.side, pieces, is_near_edge: false }, outer }
    }

    #[inline]
    fn of(&self, index: i64) -> &Span {
        self.outer.iter().find(|(own, _)| *own == index).map_or(&self.inner, |(_, span)| span)
    }
}

/// Cuts one side of the window of the patch at `index` into pieces that come from one patch each.
fn pieces(size: PatchSize, axis: Axis, index: i64, own: usize, word: usize) -> Vec<Piece> {
    let (start, end) = (index * size.side as i64 - size.halo as i64, own + 2 * size.halo);
    let (mut pieces, mut to) = (Vec::new(), 0);
    while to < end {
        let Some((source, in_order)) = axis.stretch(start + to as i64) else {
            to += 1;
            continue;
        };
        let (patch, from) = size.split(source);
        let ends = [size.side - from, end - to, word - from % word, word - to % word];
        let len = ends.into_iter().fold(in_order as usize, usize::min);
        pieces.push(Piece { patch: patch - index, from, to, len });
        to += len;
    }
    pieces
}

impl Span {
    /// The part of the window that the pieces fill.
    fn filled(&self) -> Range<usize> {
        let start = self.pieces.first().map_or(0, |piece| piece.to);
        start..self.pieces.last().map_or(0, |piece| piece.to + piece.len)
    }
}

impl Surroundings<'_> {
    /// How many of the patch's rows and columns are on the board.
    pub fn own_size(self) -> (usize, usize) {
        (self.rows.own, self.cols.own)
    }

    /// Copies the patch and its halo into an empty window. It is right within `reach` of the rows that
    /// are wanted, which are as for a `Window`.
    pub fn gather(
        self,
        map: &PatchMap,
        rows_wanted: u64,
        reach: usize,
        window: &mut [u64],
        backend: Backend,
    ) {
        backend.run(Gather { surroundings: self, map, rows_wanted, reach, window });
    }

    /// If a flat edge may cross a window of one word a row: the cells of each row that are on the board.
    pub fn within_walls(self) -> Option<[u64; WORD]> {
        (self.all.has_walls && self.is_near_edge()).then(|| {
            let mut on_board = [0; WORD];
            on_board[self.rows.filled()].fill(mask(&self.cols.filled(), 0));
            on_board
        })
    }

    /// Lists what has to be computed after a change to this patch. The cells that see it are those
    /// that it sees, so they are all in its window.
    pub fn wake(self, change: &Change, reach: usize, tasks: &mut Vec<Task>) {
        let mut add = |position, rows| match tasks.last_mut() {
            Some(last) if last.position == position => last.rows |= rows,
            _ => tasks.push(Task { position, rows }),
        };
        for cols in &self.cols.pieces {
            for rows in &self.rows.pieces {
                let reached = change.rows_reached(rows, cols);
                if reached != 0 {
                    add(self.source(rows, cols), reached);
                }
            }
        }
        if let Some(grid) = self.twisted_grid() {
            let size = self.all.size;
            for (_, (row, col)) in self.across_seams(grid, reach) {
                add((size.split(row).0, size.split(col).0), u64::MAX);
            }
        }
    }

    fn is_near_edge(self) -> bool {
        self.rows.is_near_edge || self.cols.is_near_edge
    }

    fn twisted_grid(self) -> Option<Grid> {
        self.all.twisted.filter(|_| self.is_near_edge())
    }

    #[inline]
    fn source(self, rows: &Piece, cols: &Piece) -> Cell {
        (self.position.0 + rows.patch, self.position.1 + cols.patch)
    }

    /// The rows and columns of the window that lie beyond the grid's edges, each with the cell seen there.
    fn across_seams(
        self,
        grid: Grid,
        reach: usize,
    ) -> impl Iterator<Item = ((usize, usize), Cell)> {
        let (side, halo) = (self.all.size.side as i64, self.all.size.halo as i64);
        let (top, left, reach) = (self.position.0 * side, self.position.1 * side, reach as i64);
        let rows = top - reach..top + self.rows.own as i64 + reach;
        let (start, end) = (left - reach, left + self.cols.own as i64 + reach);
        let beyond = rows.flat_map(move |row| {
            let on_board =
                if (0..grid.size.rows).contains(&row) { 0..grid.size.cols } else { start..start };
            (start..on_board.start).chain(on_board.end.max(start)..end).map(move |col| (row, col))
        });
        beyond.filter_map(move |(row, col)| {
            let in_window = ((row - top + halo) as usize, (col - left + halo) as usize);
            Some((in_window, grid.locate((row, col))?))
        })
    }
}

struct Gather<'a> {
    surroundings: Surroundings<'a>,
    map: &'a PatchMap,
    rows_wanted: u64,
    reach: usize,
    window: &'a mut [u64],
}

impl Vectorized for Gather<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { surroundings, map, rows_wanted, reach, window } = self;
        let size = map.size;
        let (height, layer_len) = (size.window_side(), size.words_in_window_layer());
        let rows_needed = size.is_narrow().then(|| widened(rows_wanted, reach));
        for rows in &surroundings.rows.pieces {
            if rows_needed.is_some_and(|needed| needed >> rows.to & low_bits(rows.len) == 0) {
                continue;
            } else if size.is_narrow() && !surroundings.cols.is_near_edge {
                gather_between_neighbors::<V>(map, surroundings.position, rows, window);
                continue;
            }
            for cols in &surroundings.cols.pieces {
                let Some(patch) = map.patches.get(&surroundings.source(rows, cols)) else {
                    continue;
                };
                for layer in 0..size.layers {
                    let source = &patch.words[map.first_word(layer, rows, cols)..];
                    let target = &mut window[layer * layer_len + cols.to / 64 * height + rows.to..];
                    copy_columns::<V>(&source[..rows.len], &mut target[..rows.len], cols);
                }
            }
        }
        if let Some(grid) = surroundings.twisted_grid() {
            for ((row, col), seen) in surroundings.across_seams(grid, reach) {
                let layers = layers_of(map.get(seen));
                for layer in 0..size.layers {
                    window[layer * layer_len + col / 64 * height + row] |=
                        u64::from(layers >> layer & 1) << (col % 64);
                }
            }
        }
    }
}

/// Nearly all windows take their columns from three patches side by side, and can be put together in one go.
#[inline(always)]
fn gather_between_neighbors<V: Vector>(
    map: &PatchMap,
    (row, col): Cell,
    rows: &Piece,
    window: &mut [u64],
) {
    const SIDE: usize = PatchSize::NARROW_SIDE;
    const HALO: u32 = PatchSize::NARROW_HALO as u32;
    static EMPTY: [u64; SIDE * MOST_LAYERS] = [0; _];
    let words =
        |col| map.patches.get(&(row + rows.patch, col)).map_or(&EMPTY[..], |patch| &patch.words);
    let (west, own, east) = (words(col - 1), words(col), words(col + 1));
    for (layer, target) in window.as_chunks_mut::<WORD>().0.iter_mut().enumerate() {
        let (first, target) = (layer * SIDE + rows.from, &mut target[rows.to..][..rows.len]);
        let part = first..first + target.len();
        let (west, own, east) = (&west[part.clone()], &own[part.clone()], &east[part]);
        let whole = target.len() / V::LANES * V::LANES;
        for at in (0..whole).step_by(V::LANES) {
            let sides = V::load(&west[at..])
                .shr(SIDE as u32 - HALO)
                .or(V::load(&east[at..]).shl(SIDE as u32 + HALO));
            sides.or(V::load(&own[at..]).shl(HALO)).store(&mut target[at..]);
        }
        for at in whole..target.len() {
            target[at] = west[at] >> (SIDE as u32 - HALO)
                | own[at] << HALO
                | east[at] << (SIDE as u32 + HALO);
        }
    }
}

#[inline(always)]
fn copy_columns<V: Vector>(source: &[u64], target: &mut [u64], cols: &Piece) {
    let (from, to, mask) = (cols.from as u32 % 64, cols.to as u32 % 64, low_bits(cols.len));
    let (mut sources, mut targets) =
        (source.chunks_exact(V::LANES), target.chunks_exact_mut(V::LANES));
    while let (Some(source), Some(target)) = (sources.next(), targets.next()) {
        let cells = V::load(source).shr(from).and(V::splat(mask)).shl(to);
        cells.or(V::load(target)).store(target);
    }
    for (target, source) in targets.into_remainder().iter_mut().zip(sources.remainder()) {
        *target |= (source >> from & mask) << to;
    }
}
