//! The line that shows that long work is going on.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::base::control::Progress;
use crate::base::english;

/// How long work may be silent before the line appears.
const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// A thread of its own draws it, because the work's thread is busy.
pub struct ProgressLine(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    work_changed: Condvar,
}

#[derive(Default)]
pub struct State {
    work: Option<Work>,
    bar: Option<ProgressBar>,
}

#[derive(Clone, Copy)]
struct Work {
    began: Instant,
    last_printed: Instant,
}

impl ProgressLine {
    pub fn start(progress: impl Fn() -> Option<Progress> + Send + 'static) -> Self {
        let line = Self(Arc::default());
        let shared = Arc::clone(&line.0);
        std::thread::spawn(move || {
            let mut state = shared.state.lock();
            loop {
                shared.work_changed.wait_while(&mut state, |state| state.work.is_none());
                shared.work_changed.wait_for(&mut state, TICK);
                if let Some(work) = state.work.filter(|work| work.last_printed.elapsed() >= DELAY) {
                    let bar = state.bar.get_or_insert_with(spinner);
                    bar.set_message(message(progress(), work.began.elapsed()));
                    bar.tick();
                }
            }
        });
        line
    }

    pub fn set_working(&self, is_working: bool) {
        let now = Instant::now();
        self.hide().work = is_working.then_some(Work { began: now, last_printed: now });
        self.0.work_changed.notify_one();
    }

    /// Takes the line away, for as long as the result is held and a while after.
    pub fn hide(&self) -> MutexGuard<'_, State> {
        let mut state = self.0.state.lock();
        if let Some(bar) = state.bar.take() {
            bar.finish_and_clear();
        }
        if let Some(work) = &mut state.work {
            work.last_printed = Instant::now();
        }
        state
    }
}

fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::new_spinner().with_style(style)
}

fn message(progress: Option<Progress>, elapsed: Duration) -> String {
    let state = progress.as_ref().map_or("running".to_owned(), Progress::to_string);
    if progress.is_some_and(|progress| progress.steady_since.is_some()) {
        return format!("{state}; Ctrl-C stops");
    }
    format!("{state}, {} s; Ctrl-C stops", elapsed.as_secs())
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { unit, done, total, steady_since, ref detail } = *self;
        if total == 0 {
            write!(f, "{} {unit}", english::grouped(done))?;
            return detail.iter().try_for_each(|detail| write!(f, ", {detail}"));
        }
        let percent = u128::from(done) * 100 / u128::from(total);
        write!(f, "{} of {} {unit} ({percent}%)", english::grouped(done), english::grouped(total))?;
        if let Some(start) = steady_since.filter(|_| done > 0) {
            let rate = done as f64 / start.elapsed().as_secs_f64();
            let left = Duration::from_secs((total.saturating_sub(done) as f64 / rate) as u64);
            write!(f, ", {}, {} left", english::rate(rate), HumanDuration(left))?;
        }
        Ok(())
    }
}
