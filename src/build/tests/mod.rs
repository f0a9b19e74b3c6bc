//! The builders' tools, against brute force and against figures that LifeWiki gives.

mod catalysts;
mod conduits;
mod gliders;
mod syntheses;

use crate::analysis::{LiveCell, World, cells_of, live_cells_at, places};
use crate::base::control::Control;
use crate::base::geometry::Cell;
use crate::board::Board;
use crate::topology::Space;

fn on_plane(rule: &str, cells: impl IntoIterator<Item = Cell>) -> Board {
    let world = World { rule: rule.parse().unwrap(), space: Space::Plane, parity: 0 };
    world.board(&live_cells_at(cells), &Control::default()).unwrap()
}

fn live(board: &Board) -> Vec<LiveCell> {
    cells_of(board, &Control::default()).unwrap()
}

fn cells(board: &Board) -> Vec<Cell> {
    places(&live(board))
}

/// With its top left at (0, 0).
fn named(name: &str) -> Vec<Cell> {
    let board = Board::load(name).unwrap().0;
    let (top, left) = board.corner();
    moved(&cells(&board), (-top, -left))
}

fn moved(cells: &[Cell], (down, across): Cell) -> Vec<Cell> {
    cells.iter().map(|&(row, col)| (row + down, col + across)).collect()
}

fn later(board: &Board, generations: u64) -> Board {
    board.advanced(generations, &Control::default()).unwrap()
}

const LIFE: &str = "B3/S23";
