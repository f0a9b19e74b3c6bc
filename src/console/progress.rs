//! The line that shows that long work is going on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::control::Progress;
use crate::session::Session;
use crate::words;

/// How long work may be silent before the line appears.
const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

pub struct Ticker(Arc<(Mutex<State>, Condvar)>);

#[derive(Default)]
pub struct State {
    /// When the work began, and when it last printed.
    work: Option<(Instant, Instant)>,
    bar: Option<ProgressBar>,
}

impl Ticker {
    pub fn start(session: &Arc<Session>) -> Self {
        let ticker = Self(Arc::default());
        let (shared, session) = (Arc::clone(&ticker.0), Arc::clone(session));
        std::thread::spawn(move || {
            let (state, wake) = &*shared;
            let mut state = state.lock();
            loop {
                wake.wait_while(&mut state, |state| state.work.is_none());
                wake.wait_for(&mut state, TICK);
                if let Some((began, _)) =
                    state.work.filter(|(_, printed)| printed.elapsed() >= DELAY)
                {
                    let bar = state.bar.get_or_insert_with(spinner);
                    bar.set_message(message(session.control.progress(), began.elapsed()));
                    bar.tick();
                }
            }
        });
        ticker
    }

    pub fn set_working(&self, is_working: bool) {
        self.hide().work = is_working.then(|| (Instant::now(), Instant::now()));
        self.0.1.notify_one();
    }

    /// Takes the line away, for as long as the result is held and a while after.
    pub fn hide(&self) -> MutexGuard<'_, State> {
        let mut state = self.0.0.lock();
        if let Some(bar) = state.bar.take() {
            bar.finish_and_clear();
        }
        state.work = state.work.map(|(began, _)| (began, Instant::now()));
        state
    }
}

fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::new_spinner().with_style(style)
}

fn message(progress: Option<Progress>, elapsed: Duration) -> String {
    let state = progress.map_or("running".to_owned(), |Progress { unit, done, total }| {
        let percent = u128::from(done) * 100 / u128::from(total.max(1));
        format!("{} of {} {unit} ({percent}%)", words::grouped(done), words::grouped(total))
    });
    format!("{state}, {} s; Ctrl-C stops", elapsed.as_secs())
}
