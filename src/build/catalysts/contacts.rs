//! Which placements a pattern reaches for the first time in a generation.
//!
//! A catalyst is reached at a dead cell of its zone: one that would be born from the pattern's neighbours, with
//! the catalyst's or without them. Whether that happens depends only on which neighbours the catalyst has there,
//! which is that cell's *kind*. Life has three kinds that matter, and all shapes share them.
//!
//! So each cell of the plane remembers for which kinds it has been a contact. Only when it becomes one for a new
//! kind are the placements looked at that have such a cell there. Those are then *taken*, and never come again.
//!
//! Two catalysts that share a neighbouring cell may cause a birth there that neither would alone. That cell has the
//! kind of both together, and such a *pair* is reached as one.

use std::collections::BTreeMap;

use super::problem::Problem;
use super::shapes::{CENTER, Placement};
use crate::base::budget::Charge;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;
use crate::engine::{Area, Bitmap, set_bits};
use crate::rule::Law;

/// For each number of neighbours, a 3×3 square that has so many.
const SOME_NEIGHBORS: [usize; 9] = [0, 0x1, 0x3, 0x7, 0xf, 0x2f, 0x6f, 0xef, 0x1ef];

/// The shapes that have a certain cell at one offset from their top left.
struct Offset {
    at: Cell,
    /// The first of the 64 shapes that `shapes` has bits for.
    first_shape: usize,
    shapes: u64,
    /// From a cell's first word to the word that says whether these placements are taken.
    distance: isize,
}

impl Offset {
    /// `shapes` are some of its own.
    #[inline(always)]
    fn add_placements(&self, cell: Cell, shapes: u64, placements: &mut Vec<Placement>) {
        for bit in set_bits(shapes) {
            let at = (cell.0 - self.at.0, cell.1 - self.at.1);
            placements.push(Placement { at, shape: self.first_shape + bit as usize });
        }
    }
}

#[derive(Default)]
pub struct Reached {
    pub singles: Vec<Placement>,
    pub pairs: Vec<[Placement; 2]>,
}

pub struct Contacts<'a> {
    problem: &'a Problem,
    /// If so, a kind is a number of neighbours. Otherwise it is their 3×3 square.
    is_life_like: bool,
    /// For each 3×3 square of the pattern, `kind_words` words with a bit for each kind that it is a contact for.
    kinds_of_square: Vec<u64>,
    kind_words: usize,
    offsets_of_kind: Vec<Vec<Offset>>,
    /// For all cells of the zones.
    all_offsets: Vec<Offset>,
    /// Where contacts are looked for.
    area: Area,
    /// Of all cells that have words. They go above and to the left of `area` by the size of a shape.
    corner: Cell,
    words_in_row: usize,
    words_in_cell: usize,
    /// For each cell its kinds so far, and then the shapes that are taken with their top left there.
    words: Vec<u64>,
    /// Each word that has changed, with what it was.
    trail: Vec<(usize, u64)>,
    scratch: Vec<u64>,
    _charge: Charge,
}

impl<'a> Contacts<'a> {
    /// Placements that are not wholly within the problem's region are taken from the start.
    pub fn new(problem: &'a Problem, control: &Control) -> Result<Self> {
        let &Problem { ref shapes, widest, ref region, ref table, .. } = problem;
        let is_life_like = matches!(problem.world.rule.law(), Law::LifeLike { .. });
        let kind_of =
            |square: usize| if is_life_like { square.count_ones() as usize } else { square };
        let cells = || {
            shapes.iter().enumerate().flat_map(|(index, shape)| {
                shape.squares.iter().map(move |(&at, &square)| (at, index, square))
            })
        };
        let mut kinds = vec![Vec::new(); if is_life_like { 9 } else { 512 }];
        for (at, shape, square) in cells().filter(|&(.., square)| square & CENTER == 0) {
            kinds[kind_of(square)].push((at, shape));
        }

        let (area, kind_words) = (region.padded(1), kinds.len().div_ceil(64));
        let (grid, words_in_cell) = (area.padded(widest), kind_words + shapes.len().div_ceil(64));
        let words_in_row = grid.width() * words_in_cell;
        let bytes = size_of::<u64>() * grid.height() * words_in_row;
        control.afford(bytes as u128, "the places of the catalysts")?;
        let offsets = |cells: Vec<(Cell, usize)>| {
            let mut masks = BTreeMap::new();
            for (at, shape) in cells {
                *masks.entry((at, shape / 64)).or_insert(0) |= 1 << (shape % 64);
            }
            Vec::from_iter(masks.into_iter().map(|((at, word), shapes)| {
                let back = at.0 as usize * words_in_row + at.1 as usize * words_in_cell;
                let distance = (kind_words + word) as isize - back as isize;
                Offset { at, first_shape: 64 * word, shapes, distance }
            }))
        };

        let mut kinds_of_square = vec![0; 512 * kind_words];
        // Cells that the catalysts would bring to life by themselves are of no use.
        let is_stable =
            |kind: usize| !table[if is_life_like { SOME_NEIGHBORS[kind] } else { kind }];
        for kind in
            (1..kinds.len()).filter(|&kind| (is_life_like || kind & CENTER == 0) && is_stable(kind))
        {
            for square in (0..512).filter(|square| square & CENTER == 0) {
                let with_catalyst = match is_life_like {
                    true => {
                        SOME_NEIGHBORS.get(kind + kind_of(square)).is_some_and(|&all| table[all])
                    }
                    false => table[square | kind],
                };
                kinds_of_square[square * kind_words + kind / 64] |=
                    u64::from(table[square] || with_catalyst) << (kind % 64);
            }
        }
        let mut contacts = Self {
            problem,
            is_life_like,
            kinds_of_square,
            kind_words,
            offsets_of_kind: kinds.into_iter().map(offsets).collect(),
            all_offsets: offsets(cells().map(|(at, shape, _)| (at, shape)).collect()),
            area,
            corner: (grid.rows.start, grid.cols.start),
            words_in_row,
            words_in_cell,
            words: vec![0; bytes / size_of::<u64>()],
            trail: Vec::new(),
            scratch: Vec::new(),
            _charge: Charge::new(bytes),
        };
        for at in grid.rows.clone().flat_map(|row| grid.cols.clone().map(move |col| (row, col))) {
            control.check()?;
            let first = contacts.first_word(at) + kind_words;
            for (index, shape) in shapes.iter().enumerate() {
                let bounds = shape.cells.bounds().shifted(at);
                contacts.words[first + index / 64] |=
                    u64::from(!region.encloses(&bounds)) << (index % 64);
            }
        }
        Ok(contacts)
    }

    #[inline]
    fn first_word(&self, (row, col): Cell) -> usize {
        (row - self.corner.0) as usize * self.words_in_row
            + (col - self.corner.1) as usize * self.words_in_cell
    }

    /// Takes every placement that has one of these cells in its zone.
    pub fn keep_clear_of(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell @ (row, col) in cells {
            if self.area.rows.contains(&row) && self.area.cols.contains(&col) {
                let first = self.first_word(cell);
                for offset in &self.all_offsets {
                    let index = first.wrapping_add_signed(offset.distance);
                    add(&mut self.words, index, offset.shapes, &mut self.trail);
                }
            }
        }
    }

    /// Takes the placements that these cells reach within the area, and gives those that were not taken yet. Pairs
    /// are sought only with a `region_of_pairs` for them to lie in.
    pub fn reached_by(
        &mut self,
        cells: &Bitmap,
        within: &Area,
        region_of_pairs: Option<&Area>,
    ) -> Reached {
        let (mut reached, mut scratch) = (Reached::default(), std::mem::take(&mut self.scratch));
        let mut new_kinds = Vec::new();
        reached.singles.reserve(128);
        // As locals these stay in registers.
        let (mut all_words, mut trail) =
            (std::mem::take(&mut self.words), std::mem::take(&mut self.trail));
        let (words, this) = (&mut all_words[..], &*self);
        cells.for_each_neighbor(&this.area.intersection(within), &mut scratch, |cell, square| {
            let first = this.first_word(cell);
            for word in 0..this.kind_words {
                let kinds = this.kinds_of_square[square * this.kind_words + word];
                for bit in set_bits(add(words, first + word, kinds, &mut trail)) {
                    let kind = 64 * word + bit as usize;
                    new_kinds.extend(region_of_pairs.map(|region| (cell, kind, region)));
                    for offsets in this.offsets_of_kind[kind].chunks(64) {
                        // Few have anything new, and a loop without branches finds those fastest.
                        let index = |offset: &Offset| first.wrapping_add_signed(offset.distance);
                        let with_news = offsets.iter().rfold(0, |all, own| {
                            all << 1 | u64::from(own.shapes & !words[index(own)] != 0)
                        });
                        for offset in set_bits(with_news).map(|at| &offsets[at as usize]) {
                            let new = add(words, index(offset), offset.shapes, &mut trail);
                            offset.add_placements(cell, new, &mut reached.singles);
                        }
                    }
                }
            }
        });
        (self.words, self.trail, self.scratch) = (all_words, trail, scratch);
        for (cell, kind, region) in new_kinds {
            self.add_pairs(cell, kind, region, &mut reached.pairs);
        }
        reached.pairs.sort_unstable();
        reached.pairs.dedup();
        reached
    }

    /// Those that are not taken, and between them have that kind of cell there.
    fn add_pairs(&self, cell: Cell, kind: usize, region: &Area, pairs: &mut Vec<[Placement; 2]>) {
        let free = |kind: usize| {
            let mut placements = Vec::new();
            for offset in &self.offsets_of_kind[kind] {
                let taken = self.words[self.first_word(cell).wrapping_add_signed(offset.distance)];
                offset.add_placements(cell, offset.shapes & !taken, &mut placements);
            }
            placements.retain(|own| region.encloses(&own.bounds(&self.problem.shapes)));
            placements
        };
        for part in (1..=kind / 2).filter(|part| self.is_life_like || part & kind == *part) {
            let firsts = free(part);
            for second in if firsts.is_empty() { Vec::new() } else { free(kind - part) } {
                let apart = firsts.iter().filter(|first| !self.problem.clash(**first, second));
                pairs.extend(apart.map(|&first| [first.min(second), first.max(second)]));
            }
        }
    }

    /// Visits the placements that are not taken, and whose zones may overlap the area.
    #[inline]
    pub fn for_each_free(&self, area: &Area, mut visit: impl FnMut(Placement)) {
        let area = area.intersection(&self.area);
        if area.is_empty() {
            return;
        }
        let back = self.area.rows.start - self.corner.0 - 1;
        for row in area.rows.start - back..area.rows.end {
            for at in (area.cols.start - back..area.cols.end).map(|col| (row, col)) {
                let taken = &self.words[self.first_word(at)..][self.kind_words..self.words_in_cell];
                for (word, first) in taken.iter().zip((0..).step_by(64)) {
                    let free = set_bits(!word).map(|bit| first + bit as usize);
                    free.take_while(|&shape| shape < self.problem.shapes.len())
                        .for_each(|shape| visit(Placement { at, shape }));
                }
            }
        }
    }

    /// For [`Self::go_back_to`].
    pub fn changes(&self) -> usize {
        self.trail.len()
    }

    pub fn go_back_to(&mut self, changes: usize) {
        for (index, word) in self.trail.drain(changes..).rev() {
            self.words[index] = word;
        }
    }
}

/// Sets those bits of a word, and returns the ones that were not set before.
#[inline(always)]
fn add(words: &mut [u64], index: usize, bits: u64, trail: &mut Vec<(usize, u64)>) -> u64 {
    let old = words[index];
    if bits & !old != 0 {
        trail.push((index, old));
        words[index] = old | bits;
    }
    bits & !old
}
