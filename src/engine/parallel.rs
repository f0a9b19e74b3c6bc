//! Sharing a pass between threads.

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::base::control::Control;
use crate::base::error::Result;

/// How long the caller keeps its core while the others finish. A pass can be shorter than a sleep.
const SPIN: Duration = Duration::from_micros(100);

/// When the other cores are busy, waiting for them costs more than they give. Once sharing has lost this
/// much, the caller works alone for a while. The system may take about as long to move a thread to an idle core.
const MOST_LOSS: Duration = Duration::from_millis(5);
const TIME_ALONE: Duration = Duration::from_millis(80);

thread_local! {
    /// What sharing has lost of late, less what it has gained since.
    static LOSS: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static ALONE_UNTIL: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// How many cores a learning engine may use. With one, the memory that it takes is the same in every run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cores {
    One,
    All,
}

impl Cores {
    /// Each thread keeps some memory in hand, so a small budget allows fewer.
    const BYTES_PER_THREAD: u64 = 8 << 20;

    pub fn threads(self, control: &Control) -> usize {
        // On one of the pool's threads, the others are busy with the same kind of work.
        if self == Self::One || rayon::current_thread_index().is_some() {
            return 1;
        }
        let affordable = (control.memory() / Self::BYTES_PER_THREAD).max(1);
        affordable.min(rayon::current_num_threads() as u64) as usize
    }
}

/// The way in which a thread goes through the items.
#[derive(Clone, Copy)]
pub enum Direction {
    Forward = 1,
    Backward = -1,
}

/// Does `work` on every item. The caller takes them from the front and the pool's threads from the
/// back, so that from one pass to the next each core mostly meets the items that it has in its cache.
pub fn for_each<T: Send>(items: &mut [T], work: impl Fn(&mut T, Direction) + Sync) {
    let (count, started) = (items.len() as u32, Instant::now());
    let helpers = (rayon::current_num_threads() - 1).min(items.len() / 2);
    if helpers == 0 || ALONE_UNTIL.get().is_some_and(|end| started < end) {
        return items.iter_mut().for_each(|item| work(item, Direction::Forward));
    }
    let (queue, busy) = (Mutex::new(items.iter_mut()), AtomicUsize::new(helpers));
    let time_alone = rayon::in_place_scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(|_| {
                std::iter::from_fn(|| queue.lock().next_back())
                    .for_each(|item| work(item, Direction::Backward));
                busy.fetch_sub(1, Relaxed);
            });
        }
        let (own_start, own) = (Instant::now(), std::iter::from_fn(|| queue.lock().next()));
        let own_count = own.map(|item| work(item, Direction::Forward)).count() as u32;
        let finished = Instant::now();
        while busy.load(Relaxed) > 0 && finished.elapsed() < SPIN {
            std::hint::spin_loop();
        }
        ((finished - own_start) * count).checked_div(own_count)
    });
    if let Some(time_alone) = time_alone {
        record(started.elapsed(), time_alone);
    }
}

/// Compares the time that shared work took with what it would have taken alone.
fn record(time: Duration, time_alone: Duration) {
    // One long wait may be an accident.
    let loss = (LOSS.get() + time.min(time_alone + MOST_LOSS / 3)).saturating_sub(time_alone);
    if loss < MOST_LOSS {
        LOSS.set(loss);
    } else {
        LOSS.set(Duration::ZERO);
        ALONE_UNTIL.set(Some(Instant::now() + TIME_ALONE));
    }
}

/// As [`for_each`], for work that can fail. No item is begun after an error, so work that has run
/// out of memory takes no more.
pub fn try_for_each<T: Send>(
    items: impl Iterator<Item = T>,
    work: impl Fn(T) -> Result<()> + Sync,
) -> Result<()> {
    let (mut slots, failure) = (Vec::from_iter(items.map(Some)), OnceLock::new());
    for_each(&mut slots, |slot, _| {
        if failure.get().is_none()
            && let Some(Err(error)) = slot.take().map(&work)
        {
            failure.get_or_init(|| error);
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::error;

    #[test]
    fn each_thread_stops_at_its_first_error() {
        let begun = AtomicUsize::new(0);
        let result = try_for_each(0..10_000, |_| {
            begun.fetch_add(1, Relaxed);
            Err(error!("no room"))
        });
        assert!(result.is_err() && begun.into_inner() <= rayon::current_num_threads());
    }
}
