//! Gliders as builders know them: by heading, lane and timing.
//!
//! The glider `SE`, lane 0, timing 0 has its leading corner at (0, 0):
//!
//! ```text
//! . O .
//! . . O
//! O O O   <- (0, 0)
//! ```
//!
//! Each lane is one column further to the right, and each unit of timing one generation further on. The other
//! headings are the same, turned about (0, 0).

use std::fmt;
use std::str::FromStr;

use super::plane::stands_alone;
use crate::analysis::{LiveCell, World, check_turnable, live_cells_at, top_left};
use crate::base::control::Control;
use crate::base::error::{Error, Result, bail};
use crate::base::geometry::{Cell, Orientation};
use crate::board::Board;
use crate::engine::GLIDER_PHASES;
use crate::rule::Rule;

/// The cells at a timing from 0 to 3, heading south-east in lane 0. The engine counts from the top left of the
/// first phase, and builders from its leading corner.
fn cells_in(phase: usize) -> [Cell; 5] {
    GLIDER_PHASES[phase].map(|(row, col)| (row - 2, col - 2))
}

/// In clockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    SouthEast,
    SouthWest,
    NorthWest,
    NorthEast,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::SouthEast, Self::SouthWest, Self::NorthWest, Self::NorthEast];

    pub fn name(self) -> &'static str {
        ["SE", "SW", "NW", "NE"][self as usize]
    }

    /// From south-east to this heading.
    fn turn(self) -> Orientation {
        Orientation::OF_SQUARE[self as usize]
    }

    fn turn_back(self) -> Orientation {
        Orientation::OF_SQUARE[(4 - self as usize) % 4]
    }
}

impl FromStr for Heading {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|heading| heading.name().eq_ignore_ascii_case(text)) {
            Some(heading) => Ok(heading),
            None => bail!("a glider's heading is \"NE\", \"NW\", \"SE\" or \"SW\", not {text:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glider {
    pub heading: Heading,
    pub lane: i64,
    pub timing: i64,
}

impl Glider {
    /// Every glider of which this is a cell.
    pub fn all_through(cell: Cell) -> impl Iterator<Item = Self> {
        let ways =
            Heading::ALL.into_iter().flat_map(|heading| (0..4).map(move |phase| (heading, phase)));
        ways.flat_map(move |(heading, phase)| {
            cells_in(phase).map(|own| Self::with_cell_at(heading, phase, own, cell))
        })
    }

    /// `own` is one of those that [`cells_in`] gives for that phase.
    fn with_cell_at(heading: Heading, phase: usize, own: Cell, at: Cell) -> Self {
        let (row, col) = heading.turn_back().apply(at);
        let (row, col) = (row - own.0, col - own.1);
        Self { heading, lane: col - row, timing: 4 * row + phase as i64 }
    }

    /// 0 or 1. Two gliders can be reflected into each other by a colour-preserving reflector only if it is the same.
    pub fn color(self) -> i64 {
        self.lane.rem_euclid(2)
    }

    pub fn after(self, generations: i64) -> Self {
        Self { timing: self.timing + generations, ..self }
    }

    pub fn cells(self) -> [Cell; 5] {
        let laps = self.timing.div_euclid(4);
        cells_in(self.timing.rem_euclid(4) as usize)
            .map(|(row, col)| self.heading.turn().apply((row + laps, col + laps + self.lane)))
    }

    /// On the plane, in Life.
    pub fn board(self, control: &Control) -> Result<Board> {
        if self.lane.unsigned_abs().max(self.timing.unsigned_abs()) > 1 << 61 {
            return Err(Error::past_the_edge("the glider"));
        }
        World::plane(&Rule::LIFE).board(&live_cells_at(self.cells()), control)
    }

    /// Whether it does in that world just what it does in Life.
    fn moves_as_in_life(self, world: &World, control: &Control) -> Result<bool> {
        let mut board = world.board(&live_cells_at(self.cells()), control)?;
        for time in 1..=4 {
            board.advance(1, control)?;
            if board.cells_in_use() != 5
                || !stands_alone(&board, &live_cells_at(self.after(time).cells()))
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl fmt::Display for Glider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { heading, lane, timing } = self;
        write!(
            f,
            "heading {}, lane {lane}, timing {timing}, colour {}",
            heading.name(),
            self.color()
        )
    }
}

/// Refuses a rule in which Life's glider is no ship. `function` is for the error.
pub fn check_gliders_fly(world: &World, function: &str, control: &Control) -> Result<()> {
    for heading in Heading::ALL {
        if !(Glider { heading, lane: 0, timing: 0 }).moves_as_in_life(&world.on_plane(), control)? {
            bail!(
                "{function} needs a rule in which the glider flies, and in {} it does not",
                world.rule
            );
        }
    }
    Ok(())
}

/// `None` unless the board has one glider and nothing else.
pub fn lone_glider(board: &Board, control: &Control) -> Option<Glider> {
    if board.population() != 5 {
        return None;
    }
    gliders(board, control).ok()?.pop()
}

/// The gliders that no other cell touches, in reading order.
pub fn gliders(board: &Board, control: &Control) -> Result<Vec<Glider>> {
    let board = board.unmarked(control)?;
    let world = World::of(&board).on_plane();
    check_gliders_fly(&world, "gliders", control)?;
    check_turnable(&board)?;
    let mut found = Vec::new();
    for (heading, phase) in
        Heading::ALL.into_iter().flat_map(|own| (0..4).map(move |phase| (own, phase)))
    {
        let model = Glider { heading, lane: 0, timing: phase as i64 }.cells();
        let shape: Vec<LiveCell> = live_cells_at(model);
        let (top, left) = top_left(&shape);
        for corner in board.find(&world.board(&shape, control)?, control)? {
            let first = (model[0].0 - top + corner.0, model[0].1 - left + corner.1);
            found.push((corner, Glider::with_cell_at(heading, phase, cells_in(phase)[0], first)));
        }
    }
    found.sort_unstable();
    Ok(found.into_iter().map(|(_, glider)| glider).collect())
}
