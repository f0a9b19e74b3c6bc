//! Computing what patches become. The board is only read, so many threads can do it at once.

use std::cell::RefCell;
use std::sync::Arc;

use super::agenda::Task;
use super::change::{Change, Comparison};
use super::map::{Patch, PatchMap};
use super::surroundings::AllSurroundings;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;
use crate::engine::Kernel;
use crate::engine::kernel::Line;
use crate::engine::stepper::{PatchSize, Stepper, WORD, Window, low_bits, mask};

thread_local! {
    static WINDOW: RefCell<Vec<Line>> = const { RefCell::new(Vec::new()) };
}

pub struct Pass<'a> {
    pub map: &'a PatchMap,
    /// What the board becomes, except in the rows that the tasks name. Changes are counted from it.
    pub base: &'a PatchMap,
    pub all: &'a AllSurroundings,
    pub stepper: &'a Stepper,
    pub kernel: Kernel<'a>,
    pub generations: usize,
    /// How far a cell's influence goes in that time.
    pub reach: usize,
}

/// What comes of some tasks. It serves one pass after another, which spares allocating.
#[derive(Default)]
pub struct Batch {
    /// The patches that have changed, each with what it has become unless that is empty.
    pub updates: Vec<(Cell, Option<Arc<Patch>>)>,
    /// What those changes give the next pass to do.
    pub next_tasks: Vec<Task>,
    /// Patches that have been replaced, and whose memory can be used again.
    pub spares: Vec<Arc<Patch>>,
}

impl Pass<'_> {
    pub fn run(&self, tasks: &[Task], batch: &mut Batch, control: &Control) -> Result<()> {
        let window_len = self.map.size.layers * self.map.size.words_in_window_layer();
        WINDOW.with_borrow_mut(|lines| {
            lines.resize(window_len.div_ceil(Line::WORDS), Line::default());
            let window = &mut bytemuck::cast_slice_mut(lines)[..window_len];
            for &task in tasks {
                control.check()?;
                self.advance(task, window, batch);
            }
            batch.spares.clear();
            control.afford(0, "this pattern")
        })
    }

    fn advance(&self, task: Task, cells: &mut [u64], batch: &mut Batch) {
        let Self { map, kernel, generations, reach, .. } = *self;
        let (size, surroundings) = (map.size, self.all.around(task.position));
        let rows_wanted = (task.rows & low_bits(size.side)).unbounded_shl(size.halo as u32);
        cells.fill(0);
        surroundings.gather(map, rows_wanted, reach, cells, kernel.backend);
        let empty;
        let old = match self.base.patches.get(&task.position) {
            Some(patch) => &patch.words,
            None if is_empty(&cells[..size.words_in_window_layer()]) => return,
            None => {
                empty = Patch::empty(size);
                &empty.words
            }
        };

        let mut patch = batch.spares.pop().unwrap_or_else(|| Arc::new(Patch::empty(size)));
        // This makes a new patch if a copy of the board still has the spare.
        let new = &mut Arc::make_mut(&mut patch).words;
        let is_all_replaced = size.is_narrow() && rows_wanted.count_ones() as usize == size.side;
        if !is_all_replaced {
            new.copy_from_slice(old);
        }
        let on_board = if generations > 1 { surroundings.within_walls() } else { None };
        let window = Window {
            size,
            cells,
            on_board: on_board.as_ref(),
            rows_wanted,
            generation_parity: kernel.parity,
        };
        self.stepper.advance(window, new, generations, kernel);
        let (height, width) = surroundings.own_size();
        if height < size.side || width < size.side {
            keep_only(height, width, size, new);
        }

        let Some(change) = Change::of(Comparison { old, new, size, width, reach }, kernel.backend)
        else {
            batch.spares.push(patch);
            return;
        };
        surroundings.wake(&change, reach, &mut batch.next_tasks);
        let has_life = !is_empty(&new[..size.words_in_layer()]);
        batch.updates.push((task.position, has_life.then_some(patch)));
    }
}

fn is_empty(words: &[u64]) -> bool {
    words.chunks(WORD).all(|words| words.iter().fold(0, |any, word| any | word) == 0)
}

/// Clears all but the first rows and columns of a patch.
fn keep_only(height: usize, width: usize, size: PatchSize, patch: &mut [u64]) {
    for (index, words) in patch.chunks_exact_mut(size.side).enumerate() {
        let on_board = mask(&(0..width), index % size.words());
        words[..height].iter_mut().for_each(|word| *word &= on_board);
        words[height..].fill(0);
    }
}
