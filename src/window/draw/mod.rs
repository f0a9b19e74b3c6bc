//! From the window's state to its pixels.

mod board;
mod canvas;
mod chrome;
mod font;
mod theme;

pub use canvas::Canvas;

use super::App;

impl App {
    /// The frame, row by row, as `0xRRGGBB`. Its cost goes with its pixels, not with the board's cells.
    pub fn draw(&mut self) -> &[u32] {
        let layout = self.layout();
        let mut canvas = std::mem::take(&mut self.canvas);
        let whole = canvas.area();
        canvas.clipped(layout.view, |canvas| self.draw_board(canvas, layout.view));
        self.draw_panels(&mut canvas, &layout);
        self.draw_toasts(&mut canvas, layout.view);
        if let (Some(dialog), Some(picker)) = (&layout.dialog, &self.picker) {
            self.draw_picker(&mut canvas, dialog, picker);
        } else if self.shows_keys {
            self.draw_keys(&mut canvas, whole);
        }
        (self.canvas, self.is_stale) = (canvas, false);
        self.canvas.pixels()
    }
}
