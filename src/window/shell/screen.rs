//! An open window: its input goes to the app, and the app's frames go to it.

use std::time::{Duration, Instant};

use minifb::{ScaleMode, Window, WindowOptions};

use super::keyboard::Keyboard;
#[cfg(not(all(unix, not(target_os = "macos"))))]
use super::polled::Platform;
#[cfg(all(unix, not(target_os = "macos")))]
use super::x11::Platform;
use crate::error::{Result, error};
use crate::session::Session;
use crate::window::app::App;
use crate::window::event::{Event, Key};

/// The time from one frame to the next, while things move.
pub const FRAME_TIME: Duration = Duration::from_millis(16);

/// While a script computes, frames are this many times further apart than one takes to draw, so that
/// they hardly slow it. They are never further apart than `LONGEST_GAP`.
const GAP_PER_DRAWING_TIME: u32 = 80;
const LONGEST_GAP: Duration = Duration::from_millis(500);

/// How often the window looks at the session while a script computes, or once nothing has been drawn
/// for `IDLE_AFTER`.
const IDLE_WAIT: Duration = Duration::from_millis(40);
const IDLE_AFTER: Duration = Duration::from_millis(600);

pub struct Screen {
    // It comes first so that it is dropped before the window that it listens to.
    platform: Platform,
    window: Window,
    keyboard: Keyboard,
    last_frame: Option<Frame>,
}

struct Frame {
    begun: Instant,
    drawing_time: Duration,
}

impl Screen {
    pub fn open(size: (usize, usize)) -> Result<Self> {
        Self::create(size).map_err(|cause| match std::env::var("DISPLAY").unwrap_or_default() {
            name if name.is_empty() => error!("cannot open a window: there is no display"),
            name => error!("cannot open a window on the display {name:?}: {cause}"),
        })
    }

    fn create((width, height): (usize, usize)) -> Result<Self> {
        let mut platform = Platform::connect()?;
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window =
            Window::new("lifelab", width, height, options).map_err(|cause| error!("{cause}"))?;
        // minifb is not to sleep between frames, because input could not wake it.
        window.set_target_fps(0);
        let keyboard = Keyboard::attach(&mut window);
        platform.attach(&window)?;
        Ok(Self { platform, window, keyboard, last_frame: None })
    }

    pub fn size(&self) -> (usize, usize) {
        self.window.get_size()
    }

    /// Waits a moment for input, and draws if there is need. Returns false once it has been closed.
    pub fn tick(&mut self, app: &mut App, session: &Session) -> bool {
        self.wait_for_input(session);
        let Some(events) = self.events() else { return false };
        let (width, height) = self.size();
        app.resize((width, height));
        for &event in &events {
            app.handle(event);
        }

        let gap = match &self.last_frame {
            Some(frame) if session.is_computing() && events.is_empty() => {
                (frame.drawing_time * GAP_PER_DRAWING_TIME).min(LONGEST_GAP)
            }
            // A wait may end a little early, which must not cost a whole frame.
            _ => FRAME_TIME - Duration::from_millis(1),
        };
        if self.since_last_frame() < gap {
            return true;
        }
        let begun = Instant::now();
        let needs_drawing = app.update() || self.since_last_frame() > Platform::REDRAW_EVERY;
        if needs_drawing && width * height > 0 {
            let pixels = self.platform.screen_pixels(app.draw());
            // It fails only for a buffer of the wrong size.
            self.window.update_with_buffer(&pixels, width, height).ok();
            self.last_frame = Some(Frame { begun, drawing_time: begun.elapsed() });
        }
        true
    }

    fn since_last_frame(&self) -> Duration {
        self.last_frame.as_ref().map_or(Duration::MAX, |frame| frame.begun.elapsed())
    }

    fn wait_for_input(&self, session: &Session) {
        let since_last_frame = self.since_last_frame();
        let longest = if since_last_frame <= FRAME_TIME {
            FRAME_TIME - since_last_frame
        } else if since_last_frame > IDLE_AFTER || session.is_computing() {
            IDLE_WAIT
        } else {
            FRAME_TIME
        };
        self.platform.wait(longest);
    }

    /// `None` if the user has closed the window.
    fn events(&mut self) -> Option<Vec<Event>> {
        self.window.update();
        let mut events = self.keyboard.events(self.window.is_active());
        events.extend(self.platform.events(&self.window)?);
        let is_closed = !self.window.is_open() || events.contains(&Event::Key(Key::Ctrl('w')));
        if is_closed { None } else { Some(events) }
    }
}
