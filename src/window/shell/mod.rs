//! The real window: minifb, on the main thread.

mod keyboard;
#[cfg_attr(all(unix, not(target_os = "macos")), path = "mouse_x11.rs")]
#[cfg_attr(not(all(unix, not(target_os = "macos"))), path = "mouse_polled.rs")]
mod mouse;

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use minifb::{ScaleMode, Window, WindowOptions};

use self::keyboard::Keyboard;
use self::mouse::Mouse;
use super::event::{Event, Key};
use super::{App, FIRST_SIZE};
use crate::error::{Result, error};
use crate::session::{Session, ViewerCall};

const FRAME: Duration = Duration::from_millis(16);

/// While a script computes, drawing takes at most this part of the time.
const DRAWING_SHARE: u32 = 80;

/// How often the window looks at the session while a script computes, or nothing has moved lately.
const DOZE: Duration = Duration::from_millis(40);
const DOZE_AFTER: Duration = Duration::from_millis(600);

/// Opens and closes the window as the script asks, until that has ended.
pub fn serve(session: &Arc<Session>, calls: &Receiver<ViewerCall>) {
    // It outlives its window, to remember the picker's folder.
    let (mut app, mut screen): (Option<App>, Option<Screen>) = (None, None);
    let mut next_tick = Instant::now();
    loop {
        let call = if screen.is_some() {
            calls.try_recv().ok()
        } else {
            Some(calls.recv().unwrap_or(ViewerCall::Quit))
        };
        let mut answer = None;
        match call {
            Some(ViewerCall::Quit) => return,
            Some(ViewerCall::Open(reply)) if screen.is_some() => answer = Some((reply, Ok(()))),
            Some(ViewerCall::Open(reply)) => {
                answer = Some((reply, Screen::open().map(|opened| screen = Some(opened))))
            }
            Some(ViewerCall::Close(reply)) => (screen, answer) = (None, Some((reply, Ok(())))),
            Some(ViewerCall::Fit) => {
                app.iter_mut().for_each(App::fit_to_present);
                // A script can ask far more often than frames are drawn.
                if Instant::now() < next_tick {
                    continue;
                }
            }
            None => {}
        }
        if let Some(open) = &mut screen {
            let app = app.get_or_insert_with(|| {
                App::new(Arc::clone(session), open.window.get_size(), scale())
            });
            screen.take_if(|screen| !screen.tick(app, session));
            next_tick = Instant::now() + FRAME;
        }
        if session.viewer.is_open() && screen.is_none() {
            session.stop_playing();
        }
        session.viewer.set_open(screen.is_some());
        if let Some((reply, result)) = answer {
            reply.send(result).ok();
        }
    }
}

/// minifb cannot ask the screen for its resolution, so the user says.
fn scale() -> f32 {
    let scale = std::env::var("LIFELAB_SCALE").ok().and_then(|scale| scale.parse().ok());
    scale.filter(|scale| (0.75..=3.0).contains(scale)).unwrap_or(1.0)
}

struct Screen {
    // Dropped before the window that it listens to.
    mouse: Mouse,
    window: Window,
    keyboard: Keyboard,
    /// When the last frame was begun, and how long it took.
    last_frame: Option<(Instant, Duration)>,
}

impl Screen {
    fn open() -> Result<Self> {
        let [width, height] =
            [FIRST_SIZE.0, FIRST_SIZE.1].map(|pixels| (pixels as f32 * scale()) as usize);
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let refusal = |cause| match std::env::var("DISPLAY").unwrap_or_default() {
            name if name.is_empty() => error!("cannot open a window: there is no display"),
            name => error!("cannot open a window on the display {name:?}: {cause:?}"),
        };
        let mut window = Window::new("lifelab", width, height, options).map_err(refusal)?;
        window.set_target_fps(0);
        let keyboard = Keyboard::attach(&mut window);
        Ok(Self { mouse: Mouse::attach(&window)?, window, keyboard, last_frame: None })
    }

    /// Waits up to a frame for input, and draws if there is need. Returns false once it has been closed.
    fn tick(&mut self, app: &mut App, session: &Session) -> bool {
        let since_frame =
            |screen: &Self| screen.last_frame.map_or(Duration::MAX, |(begun, _)| begun.elapsed());
        let pause =
            if since_frame(self) > DOZE_AFTER || session.is_computing() { DOZE } else { FRAME };
        self.mouse.wait(FRAME.checked_sub(since_frame(self)).unwrap_or(pause));
        self.window.update();
        let Some(mouse_events) = self.mouse.events(&self.window).filter(|_| self.window.is_open())
        else {
            return false;
        };
        let events = [self.keyboard.events(self.window.is_active()), mouse_events].concat();
        if events.contains(&Event::Key(Key::Ctrl('w'))) {
            return false;
        }
        let (width, height) = self.window.get_size();
        app.resize((width, height));
        events.iter().for_each(|&event| app.handle(event));

        let rest = match self.last_frame {
            Some((_, cost)) if session.is_computing() && events.is_empty() => {
                (cost * DRAWING_SHARE).min(Duration::from_millis(500))
            }
            _ => FRAME - Duration::from_millis(1),
        };
        let begun = Instant::now();
        if since_frame(self) >= rest
            && (app.update() || since_frame(self) > Mouse::REFRESH)
            && width * height > 0
        {
            // It fails only for a buffer of the wrong size.
            self.window.update_with_buffer(app.draw(), width, height).ok();
            self.last_frame = Some((begun, begun.elapsed()));
        }
        true
    }
}
