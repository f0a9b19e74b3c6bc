//! What a builder wants to know of the selected cells: a glider's lane and timing, or a conduit's figures.

use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::board::Board;
use crate::build;
use crate::session::{Snapshot, Version};
use crate::window::job::Job;

#[derive(Default)]
pub struct SelectionSummary {
    /// What the text is about: a version, a generation of it, and a rectangle.
    subject: Option<(Version, u64, Rect)>,
    job: Option<Job<String>>,
    text: String,
}

impl SelectionSummary {
    /// Empty if there is nothing to say.
    pub fn text(&self) -> &str {
        if self.is_busy() { "Looking at the selection…" } else { &self.text }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// `area` is `None` while nobody would see the text. Returns whether there is anything new to show.
    pub fn update(&mut self, snapshot: &Snapshot, area: Option<Rect>, memory: u64) -> bool {
        let subject =
            area.map(|area| (snapshot.past.document.version(), snapshot.board.generation(), area));
        if subject != self.subject {
            let board = snapshot.board.clone();
            let job = area.map(|area| {
                Job::start(memory, move |control| describe(&board.cropped(area, control)?, control))
            });
            *self = Self { subject, job, text: String::new() };
            return true;
        }
        let Some(result) = Job::finished(&mut self.job) else { return false };
        self.text = result.unwrap_or_else(|error| format!("Selection: {error}."));
        true
    }
}

fn describe(board: &Board, control: &Control) -> Result<String> {
    if board.population() == 0 {
        return Ok(String::new());
    } else if let Some(glider) = build::lone_glider(board, control) {
        return Ok(format!("Selected glider: {glider}."));
    }
    Ok(format!("Selected conduit. {}", build::conduit(board, control)?))
}
