//! Advancing the patches.

use std::cell::RefCell;
use std::num::NonZero;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::gather::{Active, add_cells_near, gather};
use super::map::{Patch, PatchMap};
use crate::control::Control;
use crate::engine::stepper::{Cut, Stepper, Window, low_bits, mask};
use crate::engine::{Kernel, Layers, Leaf, Quadtree, TIME_SLICE, parallel};
use crate::error::Result;
use crate::geometry::{Cell, Coord, Orientation, Rect};
use crate::rule::Rule;
use crate::topology::Space;

/// With fewer cells than this in a pass, waking another thread costs more than it saves.
const WORTH_SHARING: usize = 100_000;

/// The cells that a thread takes on at a time.
const CELLS_PER_BATCH: usize = 20_000;

thread_local! {
    /// The window, and the patch that is made from it.
    static SCRATCH: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone)]
pub struct Patches {
    map: PatchMap,
    space: Space,
    rule: Rule,
    /// `None` if nothing is known of what will change.
    last_pass: Option<LastPass>,
}

#[derive(Clone, Copy, PartialEq)]
struct Pass {
    generations: usize,
    parity: usize,
}

#[derive(Clone)]
struct LastPass {
    pass: Pass,
    /// Where cells changed in it, or were edited since.
    changes: Vec<Rect>,
}

struct Update {
    position: Cell,
    /// As in [`Active`].
    rows: u64,
    /// Where the patch has changed, if it has; and what it has become, unless that is empty.
    change: Option<(Rect, Option<Arc<Patch>>)>,
}

impl Patches {
    pub fn new(space: Space, rule: Rule) -> Self {
        let cut = Cut::of(rule, space.grid().map(|grid| grid.size.rows.max(grid.size.cols)));
        Self { map: PatchMap { cut, patches: Default::default() }, space, rule, last_pass: None }
    }

    /// Precondition: the cells lie in the space, and are in states that the rule has.
    pub fn from_layers(
        layers: &Layers,
        space: Space,
        rule: Rule,
        control: &Control,
    ) -> Result<Self> {
        let mut patches = Self::new(space, rule);
        for (layer, tree) in layers.iter().enumerate() {
            for (top, left, leaf) in tree.leaves() {
                control.check()?;
                control.afford(0, "this pattern")?;
                patches.toggle_leaf(layer, top as i64, left as i64, leaf);
            }
        }
        Ok(patches)
    }

    pub fn to_layers(&self, control: &Control) -> Result<Layers> {
        let positions = self.leaf_positions(self.space.rect());
        let tree = |layer| {
            let leaf = |&(row, col): &Cell| {
                ((row, col), self.leaf(layer, row << Leaf::LEVEL, col << Leaf::LEVEL))
            };
            Quadtree::from_leaves(positions.iter().map(leaf), control)
        };
        (0..self.map.cut.layers).map(tree).collect()
    }

    /// What the patches take for each leaf of a pattern that is not too scattered.
    pub fn bytes_per_leaf(rule: Rule) -> usize {
        let cut = Cut::of(rule, None);
        2 * Patch::bytes(cut) / (cut.side / Leaf::SIDE).pow(2)
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn get(&self, cell: Cell) -> u8 {
        self.map.get(cell)
    }

    pub fn set(&mut self, cell: Cell, state: u8) {
        self.map.set(cell, state);
        self.note_edit(Rect::cell(cell));
    }

    pub fn leaf(&self, layer: usize, top: i64, left: i64) -> Leaf {
        self.map.leaf(layer, top, left)
    }

    pub fn toggle_leaf(&mut self, layer: usize, top: i64, left: i64, leaf: &Leaf) {
        self.map.toggle_leaf(layer, top, left, leaf);
        self.note_edit(
            Rect::square(top.into(), left.into(), Leaf::SIDE as Coord)
                .intersection(self.space.rect()),
        );
    }

    fn note_edit(&mut self, area: Rect) {
        // After very many edits it is as well to compute everything.
        self.last_pass.take_if(|last| last.changes.len() > 2 * self.map.patches.len() + 16);
        if let Some(last) = &mut self.last_pass {
            last.changes.push(area);
        }
    }

    pub fn population(&self) -> u64 {
        self.map.population()
    }

    pub fn bytes(&self) -> usize {
        self.map.patches.len() * Patch::bytes(self.map.cut)
    }

    /// The leaves that touch `area` and may have live cells, counted in leaves.
    pub fn leaf_positions(&self, area: Rect) -> FxHashSet<Cell> {
        let leaves = |start: Coord, end: Coord| {
            (start >> Leaf::LEVEL) as i64..=((end - 1) >> Leaf::LEVEL) as i64
        };
        let mut positions = FxHashSet::default();
        for part in self.occupied(area) {
            for row in leaves(part.top, part.bottom()) {
                positions.extend(leaves(part.left, part.right()).map(|col| (row, col)));
            }
        }
        positions
    }

    /// The parts of `area` that lie in patches which may have live cells.
    fn occupied(&self, area: Rect) -> Vec<Rect> {
        let span = |start: Coord, end: Coord| {
            self.map.split(start as i64).0..self.map.split(end as i64).0 + 1
        };
        let area = area.intersection(self.space.rect());
        let (rows, cols) = (span(area.top, area.bottom()), span(area.left, area.right()));
        let count = Coord::from(rows.end - rows.start) * Coord::from(cols.end - cols.start);
        let positions = if count < self.map.patches.len() as Coord {
            let all = rows.flat_map(|row| cols.clone().map(move |col| (row, col)));
            Vec::from_iter(all.filter(|position| self.map.patches.contains_key(position)))
        } else {
            Vec::from_iter(self.map.patches.keys().copied())
        };
        let parts =
            positions.into_iter().map(|position| self.map.area(position).intersection(area));
        parts.filter(|part| !part.is_empty()).collect()
    }

    /// Advances by at least one and at most `generations`, for a few milliseconds; returns how many.
    /// After an error nothing has changed.
    pub fn advance(&mut self, generations: u64, kernel: Kernel, control: &Control) -> Result<u64> {
        let started = Instant::now();
        let mut done = self.advance_once(generations, kernel, control)?;
        while done < generations && started.elapsed() < TIME_SLICE {
            // An error comes again at the next call, when nothing has been done yet.
            let Ok(more) = self.advance_once(generations - done, kernel.after(done), control)
            else {
                break;
            };
            done += more;
        }
        Ok(done)
    }

    /// As `advance`, for one pass. If that changes nothing, all further ones like it are skipped.
    pub fn advance_once(
        &mut self,
        generations: u64,
        kernel: Kernel,
        control: &Control,
    ) -> Result<u64> {
        let length = generations.min(self.longest_pass() as u64);
        let pass = Pass { generations: length as usize, parity: kernel.parity };
        let has_changed = self.pass(pass, Stepper::of(self.rule), kernel, control)?;
        let will_rest =
            !has_changed && (kernel.after(length) == kernel || self.map.patches.is_empty());
        Ok(if will_rest { generations - generations % length } else { length })
    }

    /// Several generations can be taken at once only if the halo evolves as the cells that it shows do.
    fn longest_pass(&self) -> usize {
        let flips = [Orientation([[-1, 0], [0, 1]]), Orientation([[1, 0], [0, -1]])];
        let is_faithful = match self.space.grid() {
            Some(grid) if grid.axes().is_none() => false,
            Some(_) if self.space.is_reflecting() => {
                flips.iter().all(|flip| self.rule.symmetries().contains(flip))
            }
            _ => true,
        };
        if is_faithful { self.map.cut.longest_pass } else { 1 }
    }

    /// Returns whether anything has changed.
    fn pass(
        &mut self,
        pass: Pass,
        stepper: &Stepper,
        kernel: Kernel,
        control: &Control,
    ) -> Result<bool> {
        let reach = pass.generations * self.rule.range() as usize;
        let changes = match self.last_pass.take() {
            Some(last) if last.pass == pass => last.changes,
            _ => self.occupied(self.space.rect()),
        };
        let mut active = Active::with_capacity_and_hasher(2 * changes.len(), FxBuildHasher);
        for area in changes {
            add_cells_near(&self.map, self.space, area, reach, &mut active);
        }
        let mut updates = Vec::from_iter(active.into_iter().map(|(position, rows)| Update {
            position,
            rows,
            change: None,
        }));
        // In order, each thread meets much the same patches in every pass, and has them in its cache.
        updates.sort_unstable_by_key(|update| update.position);

        let advance_all = |updates: &mut [Update]| {
            for update in updates {
                control.check()?;
                update.change = self.advanced(update, pass, stepper, kernel);
            }
            control.afford(0, "this pattern")
        };
        let cells = self.map.cut.side.pow(2);
        let is_worth_sharing = updates.len() * cells >= WORTH_SHARING;
        let batches = updates.chunks_mut(CELLS_PER_BATCH.div_ceil(cells));
        if is_worth_sharing {
            parallel::try_for_each(batches, advance_all)?;
        } else {
            batches.into_iter().try_for_each(advance_all)?;
        }

        let mut changes = Vec::new();
        for Update { position, change, .. } in updates {
            let Some((area, patch)) = change else { continue };
            changes.push(area);
            match patch {
                Some(patch) => self.map.patches.insert(position, patch),
                None => self.map.patches.remove(&position),
            };
        }
        let has_changed = !changes.is_empty();
        self.last_pass = Some(LastPass { pass, changes });
        Ok(has_changed)
    }

    /// What becomes of one patch, as for [`Update::change`].
    fn advanced(
        &self,
        &Update { position, rows, .. }: &Update,
        pass: Pass,
        stepper: &Stepper,
        kernel: Kernel,
    ) -> Option<(Rect, Option<Arc<Patch>>)> {
        let (cut, area) = (self.map.cut, self.map.area(position));
        let (window_len, patch_len) =
            (cut.window_side() * cut.window_words(), cut.words_in_layer());
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.clear();
            scratch.resize(cut.layers * (window_len + 2 * patch_len), 0);
            let (cells, rest) = scratch.split_at_mut(cut.layers * window_len);
            let (new, empty) = rest.split_at_mut(cut.layers * patch_len);
            gather(
                &self.map,
                self.space,
                position,
                pass.generations * self.rule.range() as usize,
                cells,
                kernel.backend,
            );
            if is_empty(&cells[..window_len]) {
                return None;
            }
            let old = self.map.patches.get(&position).map_or(&*empty, |patch| &patch.words);
            new.copy_from_slice(old);

            let on_board = (pass.generations > 1)
                .then(|| self.within_walls(area.padded(cut.halo as Coord)))
                .flatten();
            let window = Window {
                cut,
                cells,
                on_board: on_board.as_ref(),
                rows_wanted: (rows & low_bits(cut.side)).unbounded_shl(cut.halo as u32),
                generation_parity: pass.parity,
                position_parity: ((area.top + area.left) & 1) as usize,
            };
            stepper.advance(window, new, pass.generations, kernel.backend);
            if !self.space.rect().encloses(area) {
                keep_only(relative(self.space.rect(), area), cut, new);
            }
            let changed = bounds_of_change(old, new, cut)?.shifted(area.top, area.left);
            Some((
                changed,
                (!is_empty(&new[..patch_len])).then(|| Arc::new(Patch::new((&*new).into()))),
            ))
        })
    }

    /// If a flat edge crosses a window of one word a row: the cells of each row that are on the board.
    fn within_walls(&self, window: Rect) -> Option<[u64; 64]> {
        let walls = self.space.walls().filter(|walls| !walls.encloses(window))?;
        let (rows, cols) = relative(walls, window);
        Some(std::array::from_fn(|row| if rows.contains(&row) { mask(&cols, 0) } else { 0 }))
    }
}

impl PartialEq for Patches {
    fn eq(&self, other: &Self) -> bool {
        self.map == other.map
    }
}

fn is_empty(words: &[u64]) -> bool {
    words.iter().fold(0, |any, word| any | word) == 0
}

/// The rows and the columns of `frame`, from its top left, that are in `area`.
fn relative(area: Rect, frame: Rect) -> (Range<usize>, Range<usize>) {
    let part = area.intersection(frame).shifted(-frame.top, -frame.left);
    (part.top as usize..part.bottom() as usize, part.left as usize..part.right() as usize)
}

fn keep_only((rows, cols): (Range<usize>, Range<usize>), cut: Cut, patch: &mut [u64]) {
    for (index, words) in patch.chunks_exact_mut(cut.side).enumerate() {
        let on_board = mask(&cols, index % cut.words());
        words[..rows.start].fill(0);
        words[rows.clone()].iter_mut().for_each(|word| *word &= on_board);
        words[rows.end..].fill(0);
    }
}

/// A rectangle round the cells in which two patches differ.
fn bounds_of_change(old: &[u64], new: &[u64], cut: Cut) -> Option<Rect> {
    let strips = old.chunks_exact(cut.side).zip(new.chunks_exact(cut.side));
    let bounds = strips.enumerate().filter_map(|(index, (old, new))| {
        let differences = || old.iter().zip(new).map(|(old, new)| old ^ new);
        let cols = NonZero::new(differences().fold(0, |any, row| any | row))?;
        let top = differences().position(|row| row != 0)?;
        let bottom = differences().rposition(|row| row != 0)? + 1;
        let cols = cols.trailing_zeros().into()..(64 - cols.leading_zeros()).into();
        let left = 64 * (index % cut.words()) as Coord;
        Some(Rect::spanning(top as Coord..bottom as Coord, cols).shifted(0, left))
    });
    bounds.reduce(Rect::union)
}
