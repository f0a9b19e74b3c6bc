//! Following a list of cells through one generation after another.

use super::list::LiveCell;
use super::world::{World, cells_of};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::board::Board;
use crate::engine::Pocket;

/// A few cells stay in a pocket for as long as they fit, since a board takes far longer to start.
pub struct Stepping<'a> {
    world: &'a World,
    control: &'a Control,
    holder: Holder,
}

enum Holder {
    Pocket(Pocket),
    Board(Board),
}

impl<'a> Stepping<'a> {
    pub fn new(cells: &[LiveCell], world: &'a World, control: &'a Control) -> Result<Self> {
        let places = cells.iter().map(|cell| cell.at);
        let holder = match Pocket::new(places, world.bounds(cells), world.space, &world.rule) {
            Some(pocket) => Holder::Pocket(pocket),
            None => Holder::Board(world.board(cells, control)?),
        };
        Ok(Self { world, control, holder })
    }

    pub fn advance(&mut self) -> Result<()> {
        match &mut self.holder {
            Holder::Board(board) => board.advance(1, self.control),
            Holder::Pocket(pocket) => {
                if pocket.advance() {
                    return self.control.check();
                }
                self.holder = Holder::Board(self.world.board(&self.cells()?, self.control)?);
                self.advance()
            }
        }
    }

    pub fn population(&self) -> u128 {
        match &self.holder {
            Holder::Pocket(pocket) => pocket.population().into(),
            Holder::Board(board) => board.population(),
        }
    }

    /// In reading order.
    pub fn cells(&self) -> Result<Vec<LiveCell>> {
        match &self.holder {
            Holder::Pocket(pocket) => {
                let mut cells = Vec::with_capacity(pocket.population() as usize);
                pocket.cells().for_each(|at| cells.push(LiveCell { at, state: 1 }));
                Ok(cells)
            }
            Holder::Board(board) => cells_of(board, self.control),
        }
    }
}
