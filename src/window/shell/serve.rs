//! The main thread's loop.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use super::screen::{FRAME_TIME, Screen};
use crate::error::Result;
use crate::session::{Session, ViewerCall};
use crate::window::app::{App, FIRST_SIZE};
use crate::window::area::Scale;

/// Opens and closes the window as the script asks, until that has ended.
pub fn serve(session: &Arc<Session>, calls: &Receiver<ViewerCall>) {
    let mut shell = Shell { session, app: None, screen: None, next_tick: Instant::now() };
    loop {
        let call = match shell.screen {
            Some(_) => calls.try_recv().ok(),
            None => Some(calls.recv().unwrap_or(ViewerCall::Quit)),
        };
        // A script is answered after the tick, so that by then `Viewer::is_open` tells the truth.
        match call {
            Some(ViewerCall::Quit) => return,
            Some(ViewerCall::Open(reply)) => {
                let result = shell.open();
                shell.tick();
                reply.send(result).ok();
            }
            Some(ViewerCall::Close(reply)) => {
                shell.screen = None;
                shell.tick();
                reply.send(Ok(())).ok();
            }
            Some(ViewerCall::Fit) => shell.fit(),
            None => shell.tick(),
        }
    }
}

struct Shell<'a> {
    session: &'a Arc<Session>,
    /// It outlives its screen, so that a window opened again has the same view and folder.
    app: Option<App>,
    screen: Option<Screen>,
    next_tick: Instant,
}

impl Shell<'_> {
    fn open(&mut self) -> Result<()> {
        if self.screen.is_none() {
            let scale = chosen_scale();
            let screen = Screen::open(scale.size(FIRST_SIZE))?;
            if self.app.is_none() {
                self.app = Some(App::new(Arc::clone(self.session), screen.size(), scale));
            }
            self.screen = Some(screen);
        }
        Ok(())
    }

    fn fit(&mut self) {
        if let Some(app) = &mut self.app {
            app.fit_to_present();
        }
        // A script can ask far more often than frames are drawn.
        if Instant::now() >= self.next_tick {
            self.tick();
        }
    }

    /// Lets an open window take input and draw, and tells the session whether there is one.
    fn tick(&mut self) {
        if let (Some(screen), Some(app)) = (&mut self.screen, &mut self.app) {
            if !screen.tick(app, self.session) {
                self.screen = None;
            }
            self.next_tick = Instant::now() + FRAME_TIME;
        }
        if self.session.viewer.is_open() && self.screen.is_none() {
            self.session.stop_playing();
        }
        self.session.viewer.set_open(self.screen.is_some());
    }
}

/// minifb cannot ask the screen for its resolution, so the user says.
fn chosen_scale() -> Scale {
    let factor = std::env::var("LIFELAB_SCALE").ok().and_then(|text| text.parse().ok());
    factor.and_then(Scale::new).unwrap_or_default()
}
