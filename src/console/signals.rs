//! Ctrl-C, and leaving the terminal as it was found however the program ends.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::session::Session;

pub const INTERRUPTED_STATUS: u8 = 130;

/// Makes Ctrl-C interrupt the script. If that has gone unanswered for a while, as in one of rhai's own
/// long calls, another ends the program.
pub fn install(session: &Arc<Session>) {
    const PATIENCE: Duration = Duration::from_secs(3);
    let (session, mut since) = (Arc::clone(session), Instant::now());
    platform::install(move || {
        if !session.control.is_interrupted() {
            since = Instant::now();
        } else if since.elapsed() > PATIENCE {
            crate::disk::remove_unfinished_files();
            std::process::exit(INTERRUPTED_STATUS.into());
        }
        session.interrupt();
    });
}

pub use platform::guard_terminal;

#[cfg(unix)]
mod platform {
    use std::mem::MaybeUninit;
    use std::sync::OnceLock;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    static SETTINGS: OnceLock<libc::termios> = OnceLock::new();

    pub fn install(mut on_interrupt: impl FnMut() + Send + 'static) {
        // Without handlers these signals end the program, which will do.
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT]) else { return };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                if signal == SIGINT {
                    on_interrupt();
                } else {
                    crate::disk::remove_unfinished_files();
                    restore_terminal();
                    signal_hook::low_level::emulate_default_handler(signal).ok();
                }
            }
        });
    }

    /// Remembers the terminal's settings. Xlib calls `exit` when its connection dies, perhaps while the
    /// prompt has the terminal raw, so they are restored from an exit handler.
    pub fn guard_terminal() {
        let mut settings = MaybeUninit::uninit();
        // SAFETY: `tcgetattr` fills in the settings when it returns 0, and the handler is a plain function.
        unsafe {
            if libc::tcgetattr(libc::STDIN_FILENO, settings.as_mut_ptr()) == 0
                && SETTINGS.set(settings.assume_init()).is_ok()
            {
                libc::atexit(restore_terminal);
            }
        }
    }

    extern "C" fn restore_terminal() {
        const END_BRACKETED_PASTE: &[u8] = b"\x1b[?2004l";
        let Some(settings) = SETTINGS.get() else { return };
        // SAFETY: both pointers are to live data of the stated size. No lock is taken, as another
        // thread may be holding that of standard output.
        unsafe {
            libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, settings);
            libc::write(
                libc::STDIN_FILENO,
                END_BRACKETED_PASTE.as_ptr().cast(),
                END_BRACKETED_PASTE.len(),
            );
        }
    }
}

#[cfg(not(unix))]
mod platform {
    pub fn install(on_interrupt: impl FnMut() + Send + 'static) {
        // Without a handler Ctrl-C ends the program, which will do.
        ctrlc::set_handler(on_interrupt).ok();
    }

    pub fn guard_terminal() {}
}
