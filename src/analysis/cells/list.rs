//! Lists of live cells: making, moving, turning and comparing them.

use std::hash::{Hash, Hasher};

use crate::base::geometry::{Cell, Orientation};

/// These sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LiveCell {
    pub at: Cell,
    pub state: u8,
}

/// As one word, since a census hashes every cell of its ash.
impl Hash for LiveCell {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (row, col) = self.at;
        hasher.write_i64(row.rotate_left(32).wrapping_add(col) ^ i64::from(self.state) << 56);
    }
}

impl LiveCell {
    pub fn shifted(self, (down, across): Cell, times: i64) -> Self {
        Self { at: (self.at.0 + down * times, self.at.1 + across * times), ..self }
    }
}

/// In reading order.
pub fn live_cells_at(places: impl IntoIterator<Item = Cell>) -> Vec<LiveCell> {
    let mut cells = Vec::from_iter(places.into_iter().map(|at| LiveCell { at, state: 1 }));
    cells.sort_unstable();
    cells
}

pub fn places(cells: &[LiveCell]) -> Vec<Cell> {
    cells.iter().map(|cell| cell.at).collect()
}

/// Both are in reading order.
pub fn without(cells: &[LiveCell], others: &[LiveCell]) -> Vec<LiveCell> {
    cells.iter().copied().filter(|cell| others.binary_search(cell).is_err()).collect()
}

pub fn moved(cells: &[LiveCell], shift: Cell) -> impl Iterator<Item = LiveCell> {
    cells.iter().map(move |cell| cell.shifted(shift, 1))
}

/// For each of `cells`, whether `others` has it once it is shifted. Both are in reading order.
pub fn found_in(
    cells: &[LiveCell],
    shift: Cell,
    others: &[LiveCell],
) -> impl Iterator<Item = bool> {
    let mut others = others.iter().peekable();
    moved(cells, shift).map(move |cell| {
        while others.next_if(|&&other| other < cell).is_some() {}
        others.peek() == Some(&&cell)
    })
}

/// The top left corner of their bounds, or (0, 0) if there are none.
pub fn top_left(cells: &[LiveCell]) -> Cell {
    let places = cells.iter().map(|cell| cell.at);
    places.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default()
}

/// About (0, 0). The result is in reading order.
pub fn turned(cells: &[LiveCell], turn: Orientation) -> Vec<LiveCell> {
    let mut cells =
        Vec::from_iter(cells.iter().map(|&cell| LiveCell { at: turn.apply(cell.at), ..cell }));
    cells.sort_unstable();
    cells
}

/// With the top left of their bounds at (0, 0).
pub fn at_origin(cells: &[LiveCell]) -> Vec<LiveCell> {
    let (top, left) = top_left(cells);
    moved(cells, (-top, -left)).collect()
}
