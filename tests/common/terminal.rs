//! The program on a real pseudo-terminal, with a screen that can be read.
#![cfg(unix)]

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex};

use super::eventually;

pub const PROMPT: &str = "life>";

pub struct Terminal {
    pub child: Child,
    keys: File,
    /// Kept open, so that its settings can be read after the program has gone.
    line: File,
    screen: Arc<Mutex<vt100::Parser>>,
}

impl Terminal {
    /// Tall enough that nothing scrolls away.
    pub fn start(mut command: Command) -> Self {
        let (rows, cols) = (600, 100);
        let (mut master, mut slave) = (0, 0);
        let mut size = libc::winsize { ws_row: rows, ws_col: cols, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: the pointers are to live data or null, and both descriptors are new.
        let (keys, line) = unsafe {
            assert_eq!(
                libc::openpty(
                    &mut master,
                    &mut slave,
                    std::ptr::null_mut(),
                    std::ptr::null_mut(),
                    &raw mut size
                ),
                0
            );
            (File::from_raw_fd(master), File::from_raw_fd(slave))
        };
        command
            .stdin(line.try_clone().unwrap())
            .stdout(line.try_clone().unwrap())
            .stderr(line.try_clone().unwrap());
        // SAFETY: these two calls are allowed between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::setsid();
                libc::ioctl(0, libc::TIOCSCTTY as _, 0);
                Ok(())
            });
        }
        let screen = Arc::new(Mutex::new(vt100::Parser::new(
            rows.try_into().unwrap(),
            cols.try_into().unwrap(),
            0,
        )));
        let (mut output, parser) = (keys.try_clone().unwrap(), Arc::clone(&screen));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(len @ 1..) = output.read(&mut bytes) {
                parser.lock().unwrap().process(&bytes[..len]);
            }
        });
        Self { child: command.spawn().unwrap(), keys, line, screen }
    }

    /// Starts, and waits for the first prompt.
    pub fn prompt(command: Command) -> Self {
        let terminal = Self::start(command);
        terminal.wait_for_prompt(0);
        terminal
    }

    pub fn screen(&self) -> vt100::Screen {
        self.screen.lock().unwrap().screen().clone()
    }

    pub fn send(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        assert!(
            eventually(|| self.screen().contents().contains(text)),
            "no {text:?} in:\n{}",
            self.screen().contents()
        );
    }

    pub fn prompts(&self) -> usize {
        self.screen().contents().matches(PROMPT).count()
    }

    /// Waits until there are more than `earlier` prompts, and returns what stands above the last.
    #[track_caller]
    pub fn wait_for_prompt(&self, earlier: usize) -> String {
        let is_ready =
            || self.prompts() > earlier && self.screen().contents().trim_end().ends_with(PROMPT);
        assert!(eventually(is_ready), "no prompt after:\n{}", self.screen().contents());
        self.screen().contents().rsplit(PROMPT).nth(1).unwrap().trim().to_owned()
    }

    /// Types one line, and returns what it prints.
    #[track_caller]
    pub fn enter(&mut self, line: &str) -> String {
        let earlier = self.prompts();
        self.send(&format!("{line}\r"));
        self.wait_for_prompt(earlier)
            .split_once('\n')
            .map_or(String::new(), |(_, output)| output.to_owned())
    }

    /// Tells the program of a smaller size. The screen that the test reads stays as large as it was.
    pub fn resize(&self, rows: u16, cols: u16) {
        let size = libc::winsize { ws_row: rows, ws_col: cols, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: the descriptor is open, and the pointer is to live data.
        assert_eq!(unsafe { libc::ioctl(self.keys.as_raw_fd(), libc::TIOCSWINSZ, &size) }, 0);
    }

    pub fn signal(&self, signal: i32) {
        // SAFETY: the process is our own child, and has not been waited for.
        assert_eq!(unsafe { libc::kill(self.child.id() as i32, signal) }, 0);
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        assert!(
            eventually(|| self.child.try_wait().unwrap().is_some()),
            "still running:\n{}",
            self.screen().contents()
        );
        self.child.wait().unwrap()
    }

    /// Whether it echoes and edits lines, as a shell expects to find it.
    pub fn is_restored(&self) -> bool {
        // SAFETY: zeros are a valid `termios`, and the descriptor is open.
        let settings = unsafe {
            let mut settings: libc::termios = std::mem::zeroed();
            assert_eq!(libc::tcgetattr(self.line.as_raw_fd(), &mut settings), 0);
            settings
        };
        settings.c_lflag & (libc::ECHO | libc::ICANON) == libc::ECHO | libc::ICANON
            && !self.screen().bracketed_paste()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
