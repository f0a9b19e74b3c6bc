//! A small picture of the pattern that is highlighted in the picker.

use crate::base::english;
use crate::base::error::Result;
use crate::board::Board;
use crate::format::Pattern;
use crate::rule::Rule;
use crate::session::Source;
use crate::window::area::Area;
use crate::window::job::Job;
use crate::window::paint::Canvas;
use crate::window::view::draw_preview;

#[derive(Default)]
pub struct Preview {
    source: Option<Source>,
    job: Option<Job<(Board, String)>>,
    /// The pattern, and some facts about it.
    shown: Option<Result<(Board, String)>>,
}

impl Preview {
    /// `rule` is for a pattern that names none, and `memory` is the budget in bytes.
    pub fn show(&mut self, source: Option<Source>, rule: Rule, memory: u64) {
        if source == self.source {
            return;
        }
        let job = source.clone().map(|source| {
            Job::start(memory, move |control| {
                let pattern =
                    Pattern { shape: None, ..source.read(std::slice::from_ref(&rule), control)? };
                let board = pattern.into_bare_board(|| rule, control, &mut Vec::new())?;
                let facts = facts(&board);
                Ok((board, facts))
            })
        });
        *self = Self { source, job, shown: None };
    }

    /// Why the pattern cannot be read, once that is known.
    pub fn problem(&self) -> Option<String> {
        self.shown.as_ref()?.as_ref().err().map(ToString::to_string)
    }

    /// Returns whether the picture has just arrived.
    pub fn update(&mut self) -> bool {
        Job::finished(&mut self.job).map(|result| self.shown = Some(result)).is_some()
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Area) {
        let theme = canvas.theme();
        let pen = canvas.small_pen(theme.faint);
        let mut below = area.take_bottom(3 * pen.line_height());
        area.take_bottom(canvas.px(4));
        canvas.fill(area, theme.line);
        let mut inside = area.inset(1);
        canvas.fill(inside, theme.backdrop);
        match &self.shown {
            Some(Ok((board, facts))) => {
                draw_preview(canvas, board, inside);
                canvas.paragraph(&mut below, facts, pen);
            }
            Some(Err(error)) => {
                inside = inside.inset(canvas.px(8));
                canvas.paragraph(&mut inside, &error.to_string(), canvas.small_pen(theme.danger));
            }
            None if self.job.is_some() => canvas.centred_text(inside, "Reading…", pen),
            None => {}
        }
    }
}

/// `36 cells, 9×36, B3/S23.`, and what the file says first.
fn facts(board: &Board) -> String {
    let (bounds, caption) = (board.bounds().unwrap_or_default(), board.caption());
    let cells = english::counted(board.population(), "cell");
    let about = caption.comments.first().map_or("", String::as_str);
    let about: String = about.chars().take(200).collect();
    format!("{cells}, {}×{}, {}. {about}", bounds.rows, bounds.cols, board.rule())
}
