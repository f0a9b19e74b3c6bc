//! The generations since a board's start or last edit.
//!
//! Life cannot be run backwards, so an earlier generation is computed again from a copy of one that is
//! earlier still. Such checkpoints lie close together near the present, and further apart in the past.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::base::budget::{self, Expendable, Rank};
use crate::base::control::Control;
use crate::base::error::{Result, error};
use crate::base::geometry::Cell;
use crate::board::{Board, PasteMode};

const MOST_CHECKPOINTS: usize = 48;

/// While a board advances, checkpoints are at least this far apart, in generations and in time.
const LEAST_GENERATIONS: u64 = 32;
const LEAST_TIME: Duration = Duration::from_millis(200);

/// Copying the board may take at most this part of the time.
const COPYING_SHARE: u32 = 100;

/// Small edits are listed until there are this many, and they have gone on for this many times
/// as long as the last copy of the board took. Then it is copied again, and they are forgotten.
const LEAST_CHANGES: usize = 200;
const CHANGES_SHARE: u32 = 10;

#[derive(Clone)]
pub struct Timeline {
    origin: Origin,
    /// The generation of the origin.
    pub first: u64,
    /// The latest generation that the board has gone back from.
    pub furthest: u64,
    checkpoints: Arc<Copies>,
    /// The clock is not looked at before this generation.
    next_look: u64,
    next_checkpoint: Option<Instant>,
    /// Until then, small edits are not worth another copy.
    next_copy: Instant,
}

#[derive(Clone)]
enum Origin {
    /// Reset keeps this board anyway.
    Start(Arc<Board>),
    /// The board after its last edit. Like an undo step, it gives way when memory runs out.
    Edit(Arc<Copies>),
    /// The board of an earlier timeline after these changes. A script may change a cell in every
    /// generation, and copying the board each time would cost more than the steps do.
    Changes { earlier: Arc<Timeline>, changes: Arc<Vec<Change>> },
}

#[derive(Clone)]
struct Change {
    generation: u64,
    edit: SmallEdit,
}

/// An edit that is cheaper to make again than the board is to copy.
#[derive(Clone)]
pub enum SmallEdit {
    Cell { cell: Cell, state: u8 },
    Paste { pattern: Box<Board>, at: Cell, mode: PasteMode },
}

/// Boards in the order of their generations.
#[derive(Default)]
struct Copies(Mutex<Vec<Board>>);

impl Timeline {
    pub fn from_start(start: Arc<Board>) -> Self {
        Self::new(start.generation(), Origin::Start(start), Instant::now())
    }

    pub fn from_edit(board: &Board) -> Self {
        let (copies, started) = (Arc::<Copies>::default(), Instant::now());
        copies.add(board, Rank::Undo);
        let next_copy = started + started.elapsed() * CHANGES_SHARE;
        Self::new(board.generation(), Origin::Edit(copies), next_copy)
    }

    /// The timeline that follows from an edit in that generation, unless it is time to copy the board instead.
    pub fn after_edit(self, generation: u64, edit: SmallEdit) -> Option<Self> {
        let next_copy = self.next_copy;
        let (earlier, mut changes) = match self.origin {
            Origin::Changes { earlier, changes } => {
                // A checkpoint shows that the steps since the last change would be slow to repeat.
                let is_due = !self.checkpoints.0.lock().is_empty()
                    || changes.len() >= LEAST_CHANGES && Instant::now() >= next_copy;
                (!is_due).then_some((earlier, changes))?
            }
            _ => (Arc::new(self), Arc::default()),
        };
        Arc::make_mut(&mut changes).push(Change { generation, edit });
        Some(Self::new(generation, Origin::Changes { earlier, changes }, next_copy))
    }

    fn new(first: u64, origin: Origin, next_copy: Instant) -> Self {
        Self {
            origin,
            first,
            furthest: first,
            checkpoints: Arc::default(),
            next_look: first + LEAST_GENERATIONS,
            next_checkpoint: None,
            next_copy,
        }
    }

    pub fn begins_at_start(&self) -> bool {
        matches!(self.origin, Origin::Start(_))
    }

    /// Keeps a checkpoint of the board if one is due.
    #[inline]
    pub fn pass(&mut self, board: &Board, control: &Control) {
        if board.generation() < self.next_look {
            return;
        }
        self.next_look = board.generation() + LEAST_GENERATIONS;
        let now = Instant::now();
        if now >= *self.next_checkpoint.get_or_insert(now + LEAST_TIME) {
            self.keep(board, control);
            self.next_checkpoint = Some(now + LEAST_TIME.max(now.elapsed() * COPYING_SHARE));
        }
    }

    /// The board at any generation from the first on. `known` is another board of this timeline.
    pub fn board_at(
        &self,
        generation: u64,
        known: Option<&Board>,
        control: &Control,
    ) -> Result<Board> {
        let known = known.filter(|known| known.generation() <= generation).cloned();
        let earlier = self.checkpoints.latest(generation).into_iter().chain(known);
        let mut board = match earlier.max_by_key(Board::generation) {
            Some(board) => board,
            None => self.first_board(control)?,
        };
        board.check_generations(generation - board.generation())?;
        let task = control.task(generation - board.generation(), "generations");
        // Checkpoints ever closer to the goal make the next steps back quick.
        for distance in [1 << 16, 1 << 12, 1 << 8, 1 << 4, 0] {
            let steps = (generation - board.generation()).saturating_sub(distance);
            if steps > distance {
                let mut reported = 0;
                board.advance_watched(steps, control, |_, done| {
                    task.advance(done);
                    reported += done;
                })?;
                task.advance(steps - reported);
                if distance > 0 {
                    self.keep(&board, control);
                }
            }
        }
        Ok(board)
    }

    fn first_board(&self, control: &Control) -> Result<Board> {
        match &self.origin {
            Origin::Start(start) => Ok(Board::clone(start)),
            Origin::Edit(copies) => copies.latest(self.first).ok_or_else(|| {
                error!("the earlier generations have been given up for memory; reset still works")
            }),
            Origin::Changes { earlier, changes } => {
                let mut board = earlier.board_at(changes[0].generation, None, control)?;
                for change in changes.iter() {
                    board.advance(change.generation - board.generation(), control)?;
                    match change.edit {
                        SmallEdit::Cell { cell, state } => {
                            board.set_state(cell, state.into(), control)?
                        }
                        SmallEdit::Paste { ref pattern, at, mode } => {
                            board.paste(pattern, at, mode, control, &mut Vec::new())?;
                        }
                    }
                }
                Ok(board)
            }
        }
    }

    /// Checkpoints are only a convenience, so none is kept once a quarter of the budget is in use.
    fn keep(&self, board: &Board, control: &Control) {
        if budget::in_use() < control.memory() / 4 {
            self.checkpoints.add(board, Rank::Cache);
        }
    }
}

impl Copies {
    fn add(self: &Arc<Self>, board: &Board, rank: Rank) {
        // The only weak pointer is the budget's.
        if Arc::weak_count(self) == 0 {
            budget::register(rank, Arc::<Self>::downgrade(self));
        }
        let (present, mut boards) = (board.generation(), self.0.lock());
        if let Err(index) = boards.binary_search_by_key(&present, Board::generation) {
            boards.insert(index, board.clone());
        }
        if boards.len() > MOST_CHECKPOINTS {
            // A gap matters less the further it is from the present.
            let loss = |index: usize| {
                let gap = boards[index + 1].generation() - boards[index - 1].generation();
                gap as f64 / boards[index].generation().abs_diff(present) as f64
            };
            let least = (1..boards.len() - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
            boards.remove(least.unwrap_or(0));
        }
    }

    /// The last that is not after that generation.
    fn latest(&self, generation: u64) -> Option<Board> {
        self.0.lock().iter().rfind(|board| board.generation() <= generation).cloned()
    }
}

/// The oldest goes first.
impl Expendable for Copies {
    fn give_way(&self) -> bool {
        let boards = self.0.try_lock().filter(|boards| !boards.is_empty());
        boards.map(|mut boards| boards.remove(0)).is_some()
    }
}
