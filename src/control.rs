//! What long work answers to: interruption, a memory budget and a progress display.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;

use crate::error::{Error, Result, error};
use crate::words;

/// Shared between a computation and whoever may want to stop or watch it.
#[derive(Default)]
pub struct Control {
    interrupted: AtomicBool,
    memory: Option<u64>,
    progress: Arc<Mutex<Option<Progress>>>,
}

/// How far the outermost running task has come.
#[derive(Clone, Copy)]
pub struct Progress {
    pub unit: &'static str,
    pub done: u64,
    pub total: u64,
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

    /// The budget in bytes.
    pub fn memory(&self) -> u64 {
        static AVAILABLE: LazyLock<u64> = LazyLock::new(available_memory);
        self.memory.unwrap_or_else(|| *AVAILABLE / 2)
    }

    /// Refuses `what` before its memory is taken, if `bytes` are over the budget.
    pub fn afford(&self, bytes: u128, what: impl Display) -> Result<()> {
        // Small requests spare the start-up cost of asking the system.
        let trivial = self.memory.is_none() && bytes < 1 << 24;
        if !trivial && bytes > u128::from(self.memory()) {
            return Err(self.refusal(what));
        }
        Ok(())
    }

    pub fn refusal(&self, what: impl Display) -> Error {
        let budget = words::bytes(self.memory());
        error!("not enough memory for {what}: the budget is {budget}, which --memory can raise")
    }

    /// Announces a task of `total` units, unless it is part of a larger one.
    pub fn task(&self, total: u64, unit: &'static str) -> Task {
        let mut progress = self.progress.lock();
        if progress.is_some() {
            return Task(None);
        }
        *progress = Some(Progress { unit, done: 0, total });
        Task(Some(Arc::clone(&self.progress)))
    }

    pub fn progress(&self) -> Option<Progress> {
        *self.progress.lock()
    }
}

/// Withdraws its progress report when dropped.
pub struct Task(Option<Arc<Mutex<Option<Progress>>>>);

impl Task {
    pub fn advance(&self, units: u64) {
        if let Some(shared) = &self.0
            && let Some(progress) = &mut *shared.lock()
        {
            progress.done += units;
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

fn available_memory() -> u64 {
    const IF_UNKNOWN: u64 = 4 << 30;
    let Ok(mut system) = sysinfo::System::new() else { return IF_UNKNOWN };
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    match system.available_memory().min(container) {
        0 => IF_UNKNOWN,
        bytes => bytes,
    }
}
