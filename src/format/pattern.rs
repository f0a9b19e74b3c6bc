//! What every reader makes of a file.

use crate::board::{Caption, Notices};
use crate::engine::{Layers, Quadtree};
use crate::geometry::Size;
use crate::rule::Rule;
use crate::topology::Shape;

/// What a file says. `None` is what it leaves open.
#[derive(Clone, Default)]
pub struct Pattern {
    /// In the coordinates of the board, where a grid is stated.
    pub cells: Layers,
    /// An apgcode with states says what they are only once the rule is known.
    pub apgcode_layers: Option<Vec<Quadtree>>,
    pub shape: Option<Shape>,
    pub rule: Option<Rule>,
    pub generation: u64,
    /// The rows and columns of a typed grid, which is a picture of a bounded board.
    pub typed_extent: Option<Size>,
    /// The rows and columns of any text that has a mark for each cell, plaintext too.
    pub text_size: Option<Size>,
    /// The size that the user has asked for with this pattern, where `shape` has none.
    pub size: Option<Size>,
    pub caption: Caption,
    pub notices: Notices,
}

impl Pattern {
    /// For a board that is just as large as the grid in its text, if it has one.
    pub fn fitted(self) -> Self {
        match self.text_size.filter(|size| size.rows > 0) {
            Some(size) => Self { size: Some(size), typed_extent: Some(size), ..self },
            None => self,
        }
    }
}
