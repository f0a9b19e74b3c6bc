//! What long work answers to: interruption, a memory budget and a progress display.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::base::budget::{self, Rank};
use crate::base::english;
use crate::base::error::{Error, Result};

/// Shared between a computation and whoever may want to stop or watch it.
#[derive(Default)]
pub struct Control {
    interrupted: AtomicBool,
    memory: Option<u64>,
    progress: Arc<Mutex<Option<Progress>>>,
}

/// How far the outermost running task has come.
#[derive(Clone)]
pub struct Progress {
    pub unit: &'static str,
    pub done: u64,
    pub total: u64,
    /// When it began, if its pace so far tells how long the rest will take.
    pub steady_since: Option<Instant>,
    /// What else there is to say of work whose total nobody knows.
    pub detail: Option<String>,
}

impl Control {
    /// `None` is half of the available memory.
    pub fn with_memory(memory: Option<u64>) -> Self {
        Self { memory, ..Self::default() }
    }

    /// For work that is known to be bounded, and that nobody can interrupt.
    pub fn unlimited() -> Self {
        Self::with_memory(Some(u64::MAX))
    }

    pub fn interrupt(&self) {
        self.interrupted.store(true, Relaxed);
    }

    pub fn resume(&self) {
        self.interrupted.store(false, Relaxed);
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// Cheap enough to call every microsecond.
    pub fn check(&self) -> Result<()> {
        if self.is_interrupted() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Does the work under a control that also stops when the time is up, and then gives `None`.
    pub fn within<T>(
        &self,
        time: Option<Duration>,
        work: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<Option<T>> {
        /// How soon Ctrl-C is passed on.
        const GLANCE: Duration = Duration::from_millis(10);
        let Some(time) = time else { return work(self).map(Some) };
        let inner =
            Self { memory: self.memory, progress: self.progress.clone(), ..Self::default() };
        let (started, (working, finished)) = (Instant::now(), mpsc::channel::<()>());
        let result = std::thread::scope(|scope| {
            let inner = &inner;
            scope.spawn(move || {
                while !self.is_interrupted() && started.elapsed() < time {
                    let wait = time.saturating_sub(started.elapsed()).min(GLANCE);
                    if finished.recv_timeout(wait) != Err(RecvTimeoutError::Timeout) {
                        return;
                    }
                }
                inner.interrupt();
            });
            let _working = working;
            work(inner)
        });
        match result {
            Err(_) if inner.is_interrupted() => self.check().map(|()| None),
            result => result.map(Some),
        }
    }

    /// The budget in bytes, for all boards, caches and undo steps together.
    pub fn memory(&self) -> u64 {
        self.memory.unwrap_or_else(budget::default_budget)
    }

    /// Refuses `what` unless the budget has room for that many more bytes. Caches and old undo steps
    /// give way first. With 0 it checks that the budget still holds.
    #[inline]
    pub fn afford(&self, bytes: u128, what: impl Display) -> Result<()> {
        if self.make_room(bytes, Rank::Undo) { Ok(()) } else { Err(self.refusal(what)) }
    }

    /// Whether there is room for that many more bytes, once things up to that rank have given way.
    #[inline]
    pub fn make_room(&self, bytes: u128, highest: Rank) -> bool {
        self.has_room(bytes)
            || (bytes <= self.memory().into() && budget::reclaim(highest, || self.has_room(bytes)))
    }

    #[inline]
    pub fn has_room(&self, bytes: u128) -> bool {
        /// Up to this total, the default budget is not worth asking the system for.
        const TRIFLE: u128 = 4 << 20;
        let total = bytes.saturating_add(budget::in_use().into());
        (self.memory.is_none() && total < TRIFLE) || total <= self.memory().into()
    }

    #[cold]
    pub fn refusal(&self, what: impl Display) -> Error {
        let (budget, in_use) = (self.memory(), budget::in_use());
        let taken = match in_use > budget / 4 {
            true => format!(", and boards take {} of it", english::bytes(in_use.min(budget))),
            false => String::new(),
        };
        let budget = english::bytes(budget);
        Error::out_of_memory(format!(
            "{what}: the budget is {budget}, which --memory can raise{taken}"
        ))
    }

    /// Announces a task of `total` units, unless it is part of a larger one. 0 is a total that nobody knows.
    pub fn task(&self, total: u64, unit: &'static str) -> Task {
        let mut progress = self.progress.lock();
        if progress.is_some() {
            return Task(None);
        }
        *progress = Some(Progress { unit, done: 0, total, steady_since: None, detail: None });
        Task(Some(Arc::clone(&self.progress)))
    }

    pub fn progress(&self) -> Option<Progress> {
        self.progress.lock().clone()
    }
}

/// Withdraws its progress report when dropped.
pub struct Task(Option<Arc<Mutex<Option<Progress>>>>);

impl Task {
    /// Says that its units take about equally long, so that a rate and the time left can be shown.
    pub fn at_steady_pace(self) -> Self {
        self.update(|progress| progress.steady_since = Some(Instant::now()));
        self
    }

    pub fn advance(&self, units: u64) {
        self.update(|progress| progress.done += units);
    }

    pub fn describe(&self, detail: String) {
        self.update(|progress| progress.detail = Some(detail));
    }

    fn update(&self, change: impl FnOnce(&mut Progress)) {
        if let Some(shared) = &self.0
            && let Some(progress) = &mut *shared.lock()
        {
            change(progress);
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        if let Some(shared) = &self.0 {
            *shared.lock() = None;
        }
    }
}
