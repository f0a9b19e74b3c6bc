//! A pattern at one generation of its analysis.

use std::rc::Rc;

use super::cells::{LiveCell, World, cells_of};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::board::Board;
use crate::engine::Soup;

#[derive(Clone)]
pub struct Snapshot {
    /// Generations since the analysis began.
    pub elapsed: u64,
    pub world: World,
    pub storage: Storage,
}

#[derive(Clone)]
pub enum Storage {
    /// Cells in reading order, which are advanced as a soup for as long as they fit.
    List(Rc<Vec<LiveCell>>),
    Board(Box<Board>),
}

impl Snapshot {
    pub fn on_board(elapsed: u64, board: Board) -> Self {
        Self { elapsed, world: World::of(&board), storage: Storage::Board(Box::new(board)) }
    }

    /// What the soup holds, given that it was started from this.
    pub fn carried_on_by(&self, soup: &Soup) -> Self {
        let cells = soup.cells().map(|at| LiveCell { at, state: 1 }).collect();
        Self {
            elapsed: self.elapsed + soup.generation(),
            world: self.world.clone(),
            storage: Storage::List(Rc::new(cells)),
        }
    }

    /// Does the job on these cells as a soup, if they are a list that can be run as one.
    pub fn as_soup<T>(&self, job: impl FnOnce(&mut Soup) -> T) -> Option<T> {
        let (Storage::List(cells), world) = (&self.storage, &self.world) else { return None };
        let places = cells.iter().map(|cell| cell.at);
        Soup::with(places, world.bounds(cells), world.space, &world.rule, job)
    }

    pub fn later(&self, generations: u64, control: &Control) -> Result<Self> {
        let as_soup =
            self.as_soup(|soup| soup.advance(generations).then(|| self.carried_on_by(soup)));
        if let Some(later) = as_soup.flatten() {
            return Ok(later);
        }
        let mut board = self.board(control)?;
        board.advance(generations, control)?;
        Ok(Self::on_board(self.elapsed + generations, board))
    }

    /// Its generation is right only in parity, unless the snapshot has always been on a board.
    pub fn board(&self, control: &Control) -> Result<Board> {
        match &self.storage {
            Storage::List(cells) => self.world.board(cells, control),
            Storage::Board(board) => Ok(Board::clone(board)),
        }
    }

    pub fn population(&self) -> u128 {
        match &self.storage {
            Storage::List(cells) => cells.len() as u128,
            Storage::Board(board) => board.population(),
        }
    }

    /// In reading order.
    pub fn cells(&self, control: &Control) -> Result<Rc<Vec<LiveCell>>> {
        match &self.storage {
            Storage::List(cells) => Ok(Rc::clone(cells)),
            Storage::Board(board) => cells_of(board, control).map(Rc::new),
        }
    }
}
