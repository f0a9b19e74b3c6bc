//! The live window.

use rhai::Map;

use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::script::bind::functions;
use crate::script::lab::Free;
use crate::script::values::convert;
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
    /// A step size such as "64x" plays that many generations in each frame.
    /// ```
    /// set_speed("fast");
    /// set_speed(250);
    /// ```
    fn set_speed(lab: Free, speed: Speed) -> Result<()> {
        lab.session.set_speed(speed);
        Ok(())
    }

    /// The rectangle that is selected in the window, as `#{row, col, rows, cols}`; `()` if there is none.
    /// ```
    /// assert_eq(selection(), ());
    /// ```
    fn selection(lab: Free) -> Result<Option<Map>> {
        let space = lab.session.read(|live| live.present().space());
        Ok(lab.session.selection(space).map(convert::rectangle))
    }

    /// Selects a rectangle of the live board, whether or not the window is open. With 0 rows or columns
    /// nothing is selected, as after a `load`.
    /// ```
    /// select(10, 20, 3, 4);
    /// assert_eq(selection(), #{row: 10, col: 20, rows: 3, cols: 4});
    /// ```
    fn select(lab: Free, row: i64, col: i64, rows: u64, cols: u64) -> Result<()> {
        let area = Rect { top: row.into(), left: col.into(), rows: rows.into(), cols: cols.into() };
        if !area.is_empty() {
            let last =
                (row.saturating_add_unsigned(rows - 1), col.saturating_add_unsigned(cols - 1));
            for corner in [(row, col), last] {
                lab.session.read(|live| live.present().check_writable(corner))?;
            }
        }
        lab.session.select(Some(area));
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
