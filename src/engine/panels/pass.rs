//! A pass: advancing one panel by up to sixteen generations without a look at anything else.
//!
//! The panel is copied into a *window* together with its *halo*, the cells round it out to one for
//! each generation. The window fits in the first-level cache.
//!
//! The work is done in place, in a frame that moves: the new cell (i, j) is computed from rows
//! i..i + 3 and columns j..j + 3. So only shifts one way are needed, the halo, which becomes wrong
//! from the outside in, drops away, and after the last generation the panel stands at the top left, ready to be copied out.

use std::ops::Range;

use bytemuck::Zeroable;

use super::panel::{MAX_HALO, Panel, ROWS};
use super::run::Run;
use super::surround::Surround;
use crate::engine::hints::prefetch;
use crate::engine::kernel::{Circuit, Line, Routine, Triple, Vector};

/// What a pass did to a panel.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub changed: bool,
    pub occupied: bool,
}

/// Rows are swept this many at a time. Unrolled, they hand on their triples without moving registers.
const GROUP: usize = 6;

const MAX_BANDS: usize = 4;

/// With room for the last group, or the last band, to run over.
type Window = [Line; ROWS + 2 * MAX_HALO + GROUP];

/// Writes to `output` what the panel in the middle of `surround` becomes.
pub struct Evolve<'a> {
    pub surround: &'a Surround<'a>,
    pub output: &'a mut Panel,
    /// What this thread is likely to read next.
    pub upcoming: &'a Panel,
}

impl Routine for Evolve<'_> {
    type Output = Change;

    #[inline(always)]
    fn run<V: Vector>(self, circuit: impl Circuit<V>) -> Change {
        let Self { surround, output, upcoming } = self;
        let Surround { halo, rows, cols, .. } = *surround;
        let mut window = Window::zeroed();
        gather::<V>(surround, &mut window);

        let fold = Fold::new::<V>(surround);
        let (height, width) = (fold.rows, cols + 64 * fold.words * (fold.bands - 1));
        fold.apply(&mut window, halo);

        let (used, occupied) =
            (&window[..height + 2 * halo], |line: &Line| *line != Line::default());
        let Some(first) = used.iter().position(occupied) else { return Change::default() };
        let last = used.iter().rposition(occupied).unwrap_or(first);

        for generation in 1..=halo {
            // While the arithmetic goes on, fetch what the end of this panel and the start of the next need.
            let lines = (generation - 1) * ROWS / MAX_HALO..generation * ROWS / MAX_HALO;
            output.0[lines.clone()]
                .iter()
                .chain(&upcoming.0[lines])
                .for_each(|line| prefetch(line));

            let margin = 2 * (halo - generation);
            // Life spreads a row each way, and the frame moves down a row.
            let live = first.saturating_sub(2 * generation)..(last + 1).min(height + margin);
            let (words, width) =
                (bytemuck::cast_slice_mut(&mut window), (width + margin).div_ceil(64));
            match surround.walls(generation) {
                None => sweep(words, live, width, None, circuit),
                Some((board_rows, board_cols)) => {
                    sweep(words, live, width, Some(&mask(board_cols)), circuit);
                    window[..board_rows.start].fill(Line::default());
                    window[board_rows.end.min(rows + margin)..rows + margin].fill(Line::default());
                }
            }
        }
        fold.undo(&mut window);
        scatter::<V>(&window[..rows], &mask(0..cols), surround.own, output)
    }
}

/// A panel much narrower than a vector is cut into bands of rows, which are advanced side by side.
#[derive(Clone, Copy)]
struct Fold {
    bands: usize,
    /// The size of each band: its rows without their halo, and its words with it.
    rows: usize,
    words: usize,
}

impl Fold {
    #[inline(always)]
    fn new<V: Vector>(surround: &Surround) -> Self {
        let words = (surround.cols + 2 * surround.halo).div_ceil(64);
        // Each band needs a halo of its own, and the copying pays only over many generations.
        let pays = surround.halo >= MAX_HALO / 2
            && surround.rows >= 4 * MAX_HALO
            && surround.walls(0).is_none();
        let bands = if pays { (V::LANES / words).clamp(1, MAX_BANDS) } else { 1 };
        Self { bands, rows: surround.rows.div_ceil(bands), words }
    }

    #[inline(never)]
    fn apply(self, window: &mut Window, halo: usize) {
        for (band, word) in self.moved_words() {
            for row in 0..self.rows + 2 * halo {
                window[row].0[band * self.words + word] = window[band * self.rows + row].0[word];
            }
        }
    }

    #[inline(never)]
    fn undo(self, window: &mut Window) {
        for (band, word) in self.moved_words() {
            for row in 0..self.rows {
                window[band * self.rows + row].0[word] = window[row].0[band * self.words + word];
            }
        }
    }

    fn moved_words(self) -> impl Iterator<Item = (usize, usize)> {
        (1..self.bands).flat_map(move |band| (0..self.words).map(move |word| (band, word)))
    }
}

/// Copies the panel and its halo into the window.
#[inline(always)]
fn gather<V: Vector>(surround: &Surround, window: &mut Window) {
    for rows in &surround.row_runs {
        let lines = &mut window[rows.to..][..rows.len];
        if let Some(panel) = surround.panel(rows.panel, surround.position.1) {
            for (offset, line) in lines.iter_mut().enumerate() {
                let source = &panel.0[rows.source(offset)].0;
                let mut before = V::splat(0);
                for word in (0..Line::WORDS).step_by(V::LANES) {
                    let cells = V::load(&source[word..]);
                    let shifted =
                        cells.previous_lanes(before).shr_from(cells, 64 - surround.halo as u32);
                    shifted.store(&mut line.0[word..]);
                    before = cells;
                }
            }
        }
        for cols in &surround.halo_column_runs {
            if let Some(panel) = surround.panel(rows.panel, cols.panel) {
                copy_columns(panel, rows, cols, lines);
            }
        }
    }
    for piece in &surround.pieces {
        let ((row, col), lines) = (piece.panel(), &mut window[piece.rows.to..][..piece.rows.len]);
        match surround.panel(row, col) {
            Some(panel) if piece.is_transposed => transpose(panel, &piece.rows, &piece.cols, lines),
            Some(panel) => copy_columns(panel, &piece.rows, &piece.cols, lines),
            None => {}
        }
    }
}

/// As `copy_columns`, where the window's rows are the panel's columns.
#[inline(never)]
fn transpose(panel: &Panel, rows: &Run, cols: &Run, lines: &mut [Line]) {
    let from = rows.lowest();
    for offset in 0..cols.len {
        let (source, to) = (&panel.0[cols.source(offset)].0, cols.to + offset);
        let mut bits = source[from / 64] >> (from % 64) & u64::MAX >> (64 - rows.len);
        while bits != 0 {
            let row = (from + bits.trailing_zeros() as usize).abs_diff(rows.from);
            lines[row].0[to / 64] |= 1 << (to % 64);
            bits &= bits - 1;
        }
    }
}

/// Kept out of line, and so away from vector instructions: gathering with those is slower.
#[inline(never)]
fn copy_columns(panel: &Panel, rows: &Run, cols: &Run, lines: &mut [Line]) {
    let from = cols.lowest();
    let (from_word, to_word) = (from / 64 % Line::WORDS, cols.to / 64 % Line::WORDS);
    let (mask, turn) =
        (u64::MAX >> (64 - cols.len) << (from % 64), (cols.to.wrapping_sub(from) % 64) as u32);
    if !rows.reversed && !cols.reversed {
        for (line, source) in lines.iter_mut().zip(&panel.0[rows.source(0)..]) {
            line.0[to_word] |= (source.0[from_word] & mask).rotate_left(turn);
        }
        return;
    }
    for (offset, line) in lines.iter_mut().enumerate() {
        let bits = (panel.0[rows.source(offset)].0[from_word] & mask) >> (from % 64);
        let bits = if cols.reversed { bits.reverse_bits() >> (64 - cols.len) } else { bits };
        line.0[to_word] |= bits << (cols.to % 64);
    }
}

/// One generation of some rows of the window, `width` words wide, keeping only the cells in `mask`.
#[inline(always)]
fn sweep<V: Vector>(
    words: &mut [u64],
    rows: Range<usize>,
    width: usize,
    mask: Option<&Line>,
    circuit: impl Circuit<V>,
) {
    if rows.is_empty() {
        return;
    }
    for word in (0..width).step_by(V::LANES) {
        let strip = &mut words[rows.start * Line::WORDS + word..];
        let (_, mut above) = read::<V>(strip);
        let (mut alive, mut level) = read::<V>(&strip[Line::WORDS..]);
        for group in 0..rows.len().div_ceil(GROUP) {
            let words = &mut strip[group * GROUP * Line::WORDS..]
                [..(GROUP + 1) * Line::WORDS + V::LANES + 1];
            for row in (0..GROUP / 2).map(|pair| 2 * pair) {
                let (second, below) = read::<V>(&words[(row + 2) * Line::WORDS..]);
                let (following, further) = read::<V>(&words[(row + 3) * Line::WORDS..]);
                let [mut upper, mut lower] =
                    circuit.next_two([alive, second], [above, level, below, further]);
                if let Some(mask) = mask {
                    let mask = V::load(&mask.0[word..]);
                    (upper, lower) = (upper.and(mask), lower.and(mask));
                }
                upper.store(&mut words[row * Line::WORDS..]);
                lower.store(&mut words[(row + 1) * Line::WORDS..]);
                (above, level, alive) = (below, further, following);
            }
        }
    }
}

/// The cells one column to the east of these words, and their triples.
#[inline(always)]
fn read<V: Vector>(words: &[u64]) -> (V, Triple<V>) {
    let (west, further) = (V::load(words), V::load(&words[1..]));
    let cells = west.shr_from(further, 1);
    (cells, Triple::of(west, cells, west.shr_from(further, 2)))
}

#[inline(always)]
fn scatter<V: Vector>(lines: &[Line], mask: &Line, old: &Panel, output: &mut Panel) -> Change {
    let (mut changed, mut occupied) = (V::splat(0), V::splat(0));
    for ((line, old), new) in lines.iter().zip(&old.0).zip(&mut output.0) {
        for word in (0..Line::WORDS).step_by(V::LANES) {
            let cells = V::load(&line.0[word..]).and(V::load(&mask.0[word..]));
            changed = changed.or(cells.xor(V::load(&old.0[word..])));
            occupied = occupied.or(cells);
            cells.store(&mut new.0[word..]);
        }
    }
    output.0[lines.len()..].fill(Line::default());
    Change { changed: !changed.is_zero(), occupied: !occupied.is_zero() }
}

#[inline(always)]
fn mask(bits: Range<usize>) -> Line {
    let below = |bit: usize, word: usize| {
        u64::MAX.unbounded_shr((64 * word + 64).saturating_sub(bit) as u32)
    };
    Line(std::array::from_fn(|word| below(bits.end, word) & !below(bits.start, word)))
}
