//! The live window.

use crate::error::Result;
use crate::script::bind::functions;
use crate::script::lab::Free;
use crate::session::{Speed, ViewerCall};

functions!(
    /// Opens the window on the live board. It is an error if there is no display.
    /// ```
    /// load("pulsar");
    /// open_window();
    /// close_window();
    /// ```
    fn open_window(lab: Free) -> Result<()> {
        lab.session.viewer.open()
    }

    /// Closes the window, if it is open. The board stays as it is.
    /// ```
    /// close_window();
    /// ```
    fn close_window(lab: Free) -> Result<()> {
        lab.session.viewer.close()
    }

    /// The Go button: the live board plays, and this returns at once. A change to the board pauses it.
    /// ```
    /// set_speed("light");
    /// play();
    /// while generation() < 3 { sleep(0.01) }
    /// ```
    fn play(lab: Free) -> Result<()> {
        lab.session.play();
        Ok(())
    }

    /// The Stop button.
    /// ```
    /// play();
    /// pause();
    /// ```
    fn pause(lab: Free) -> Result<()> {
        lab.session.pause();
        Ok(())
    }

    /// Sets the time for a generation in `play` and `run`: milliseconds, or "slow" (1000), "medium" (500,
    /// the default), "fast" (100), "light" (10) or "max" (as many generations a frame as possible).
    /// ```
    /// set_speed("fast");
    /// set_speed(250);
    /// ```
    fn set_speed(lab: Free, speed: Speed) -> Result<()> {
        lab.session.set_speed(speed);
        Ok(())
    }

    /// Zooms the window to show the whole board, or on the plane the whole pattern.
    /// ```
    /// load("acorn");
    /// step(5000);
    /// fit();
    /// ```
    fn fit(lab: Free) -> Result<()> {
        lab.session.viewer.tell(ViewerCall::Fit);
        Ok(())
    }
);
