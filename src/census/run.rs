//! Running soups on all cores.
//!
//! The caller's thread hands out batches, and adds each to the census as it comes back. So the others
//! share nothing, a slow soup holds up only its own batch, and the census is whole at every moment.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::content::Census;
use super::queue::Queue;
use super::ranges::Ranges;
use super::{batch, news};
use crate::base::control::Control;
use crate::base::error::Result;

/// Long enough that handing out a batch costs nothing, and short enough for a lively progress line.
const BATCH_TIME: Duration = Duration::from_millis(100);

/// With a batch in waiting for each thread, none is idle while the caller saves.
const BATCHES_PER_THREAD: u64 = 2;

/// Adds those of the soups that the census does not have yet, until it gives up. After each batch, `watch` is shown the
/// census and any news of what was found. If it fails or is interrupted, the census keeps what was done.
pub fn run(
    census: &mut Census,
    soups: Range<u64>,
    control: &Control,
    mut watch: impl FnMut(&Census, &[String]) -> Result<()>,
) -> Result<()> {
    census.check()?;
    let (source, may_give_up) = (&census.source.clone(), census.give_up_after.is_some());
    let mut queue = Queue::new(Ranges::from(soups).without(&census.soups), may_give_up);
    let task = control.task(queue.waiting.count(), "soups").at_steady_pace();
    let most_running = BATCHES_PER_THREAD * rayon::current_num_threads() as u64;
    let (sender, finished) = mpsc::channel();
    let (mut running, mut size, mut result) = (0, 1, Ok(()));
    rayon::in_place_scope(|scope| {
        loop {
            // Towards the end the batches get smaller, so that the threads finish together.
            while running < most_running
                && result.is_ok()
                && let Some(soups) =
                    queue.hand_out(size.min(queue.waiting.count().div_ceil(most_running)), census)
            {
                let (sender, long_life) = (sender.clone(), census.long_life());
                scope.spawn(move |_| {
                    let started = Instant::now();
                    // After a panic the caller would otherwise wait for this batch for ever.
                    let work = AssertUnwindSafe(|| {
                        batch::run(source, soups, long_life, may_give_up, control)
                    });
                    sender.send((panic::catch_unwind(work), started.elapsed())).ok();
                });
                running += 1;
            }
            let Some((report, time)) = (running > 0).then(|| finished.recv().ok()).flatten() else {
                break;
            };
            running -= 1;
            let (batch, ending) = report.unwrap_or_else(|cause| panic::resume_unwind(cause));
            size = next_size(batch.soups.count(), time);
            queue.take_back(batch);
            let mut lines = Vec::new();
            while let Some(batch) = queue.next_to_add(census) {
                task.advance(batch.soups.count());
                lines.extend(news::of(&batch, census));
                census.absorb(batch);
            }
            if result.is_ok() {
                result = ending.and_then(|()| watch(census, &lines));
            }
        }
    });
    result
}

/// A soup takes from microseconds to seconds, depending on the rule.
fn next_size(last_size: u64, time: Duration) -> u64 {
    let growth = BATCH_TIME.div_duration_f64(time).min(2.0);
    ((last_size as f64 * growth) as u64).max(1)
}
