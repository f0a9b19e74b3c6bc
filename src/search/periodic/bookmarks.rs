//! How far a search in boxes has come, in a form that a checkpoint can hold.

use std::collections::BTreeMap;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::backtrack::Bookmark;
use super::finds::{Finds, Position};
use crate::base::error::Result;
use crate::base::geometry::Cell;
use crate::search::checkpoint::Checkpoint;

#[derive(Serialize, Deserialize)]
pub struct BoxProgress {
    /// How many boxes have been searched to the end.
    pub boxes_done: usize,
    /// The branches of the next box that are still to be searched.
    pub branches: Vec<Bookmark>,
    /// Each with the cells of its first phase.
    pub finds: Vec<(Position, Vec<Cell>)>,
}

impl Default for BoxProgress {
    fn default() -> Self {
        Self { boxes_done: 0, branches: vec![Bookmark::default()], finds: Vec::new() }
    }
}

/// Where each thread was when it last looked up from its work.
pub struct Bookmarks<'a> {
    checkpoint: Checkpoint<'a>,
    boxes_done: usize,
    /// By the number of the branch.
    branches: BTreeMap<usize, Bookmark>,
}

impl<'a> Bookmarks<'a> {
    pub fn new(checkpoint: Checkpoint<'a>, state: &BoxProgress) -> Self {
        let branches = state.branches.iter().cloned().enumerate().collect();
        Self { checkpoint, boxes_done: state.boxes_done, branches }
    }

    /// `None` says that the branch is finished.
    pub fn set(&mut self, branch: usize, bookmark: Option<Bookmark>) {
        self.branches.remove(&branch);
        self.branches.extend(bookmark.map(|bookmark| (branch, bookmark)));
    }

    pub fn finish_box(&mut self) {
        self.boxes_done += 1;
        self.branches = BTreeMap::from([(0, Bookmark::default())]);
    }

    pub fn save_if_due(&mut self, finds: &Mutex<Finds>) -> Result<()> {
        if self.checkpoint.is_due() { self.save(finds) } else { Ok(()) }
    }

    /// A thread adds what it finds before it moves its bookmark, so nothing can fall between the two.
    pub fn save(&mut self, finds: &Mutex<Finds>) -> Result<()> {
        let branches = self.branches.values().cloned().collect();
        let finds = finds.lock().with_positions();
        self.checkpoint.save(&BoxProgress { boxes_done: self.boxes_done, branches, finds })
    }
}
