//! A sentence under the board, about what the pointer is on or what to do next.

use crate::window::area::{Area, Scale};
use crate::window::paint::Canvas;

/// In a view that is narrower than this at a scale of 1, most sentences need two lines.
const WIDTH_FOR_ONE_LINE: i32 = 700;

#[derive(Default)]
pub struct HintLine {
    area: Area,
}

impl HintLine {
    /// Takes its room from the bottom of `rest`, so that the board does not move when there is a sentence.
    pub fn lay_out(rest: &mut Area, scale: Scale) -> Self {
        let height = if rest.width < scale.px(WIDTH_FOR_ONE_LINE) { 44 } else { 24 };
        Self { area: rest.take_bottom(scale.px(height)) }
    }

    /// A sentence that needs more room takes it from the board.
    pub fn draw(&self, canvas: &mut Canvas, sentence: &str) {
        let (theme, margin) = (canvas.theme(), canvas.px(12));
        let pen = canvas.small_pen(theme.text);
        let lines = pen.wrap(sentence, self.area.width - 2 * margin);
        let height = self.area.height.max(lines.len() as i32 * pen.line_height() + canvas.px(4));
        let mut rest = Area { y: self.area.bottom() - height, height, ..self.area };
        canvas.fill(rest, theme.backdrop);
        rest.take_bottom(canvas.px(3));
        for line in lines.iter().rev() {
            canvas.centred_text(rest.take_bottom(pen.line_height()), line, pen);
        }
    }
}
