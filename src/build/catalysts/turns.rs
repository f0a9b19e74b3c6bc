//! Sharing out the first catalysts. Every thread meets them all, in one order, and takes the next that is free.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::base::control::{Control, Task};

/// What the threads have in common.
#[derive(Default)]
pub struct Rota {
    next: AtomicUsize,
    task: OnceLock<Task>,
}

/// One thread's place in the rota.
pub struct Turns<'a> {
    rota: &'a Rota,
    own: usize,
    seen: usize,
}

impl<'a> Turns<'a> {
    pub fn new(rota: &'a Rota) -> Self {
        Self { rota, own: rota.next.fetch_add(1, Relaxed), seen: 0 }
    }

    /// Starts the progress line, unless another thread has.
    pub fn begin(&self, placements: usize, control: &Control) {
        self.rota.task.get_or_init(|| control.task(placements as u64, "first catalysts"));
    }

    /// The turn is for that many placements.
    pub fn is_next_own(&mut self, placements: usize) -> bool {
        if self.seen > self.own {
            self.own = self.rota.next.fetch_add(1, Relaxed);
        }
        self.seen += 1;
        let is_own = self.seen - 1 == self.own;
        if let Some(task) = self.rota.task.get().filter(|_| is_own) {
            task.advance(placements as u64);
        }
        is_own
    }
}
