//! Patterns that come back to their own shape on the plane.

use super::apgcode;
use crate::board::Board;
use crate::control::Control;
use crate::engine::Quadtree;
use crate::error::Result;
use crate::geometry::Cell;
use crate::rule::Rule;

/// One period of a still life, an oscillator or a spaceship.
#[derive(PartialEq, Eq)]
pub struct Orbit {
    /// The cells of each generation, in reading order. None is empty.
    pub phases: Vec<Vec<Cell>>,
    pub displacement: Cell,
}

pub fn on_plane(cells: &[Cell], rule: Rule) -> Board {
    Board::on_plane(Quadtree::from_cells(cells), rule)
}

pub fn moved(cells: &[Cell], (down, across): Cell) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |(row, col)| (row + down, col + across))
}

/// The shift that makes `to` out of `from`, if there is one. Both are in reading order.
pub fn translation(from: &[Cell], to: &[Cell]) -> Option<Cell> {
    let shift = (to.first()?.0 - from.first()?.0, to[0].1 - from[0].1);
    moved(from, shift).eq(to.iter().copied()).then_some(shift)
}

impl Orbit {
    /// `None` unless these cells, in reading order, recur within `longest_period` generations.
    pub fn find(
        cells: &[Cell],
        rule: Rule,
        longest_period: u64,
        control: &Control,
    ) -> Result<Option<Self>> {
        /// Nothing that recurs is known to swell this much on the way; what does is not followed.
        const MOST_SWELLING: u128 = 64;
        let mut board = on_plane(cells, rule);
        for period in 1..=longest_period {
            board.advance(1, control)?;
            let population = board.population();
            if population == 0 || population > MOST_SWELLING * (cells.len() as u128 + 16) {
                break;
            } else if population == cells.len() as u128
                && let Some(displacement) = translation(cells, &board.live_cells(control)?)
            {
                return Self::record(cells, rule, period, displacement, control).map(Some);
            }
        }
        Ok(None)
    }

    /// The first `period` generations of these cells, taken to repeat with that displacement.
    pub fn record(
        cells: &[Cell],
        rule: Rule,
        period: u64,
        displacement: Cell,
        control: &Control,
    ) -> Result<Self> {
        control
            .afford(u128::from(period) * size_of_val(cells) as u128, "the phases of this object")?;
        let (mut board, mut phases) = (on_plane(cells, rule), vec![cells.to_vec()]);
        for _ in 1..period {
            board.advance(1, control)?;
            phases.push(board.live_cells(control)?);
        }
        Ok(Self { phases, displacement })
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    /// The phase at any time, past or future, and the shift that it has by then.
    pub fn at(&self, time: i64) -> (&[Cell], Cell) {
        let period = self.phases.len() as i64;
        let laps = time.div_euclid(period);
        (
            &self.phases[time.rem_euclid(period) as usize],
            (laps * self.displacement.0, laps * self.displacement.1),
        )
    }

    pub fn is_same_under(&self, rule: Rule, control: &Control) -> Result<bool> {
        Ok(Self::find(&self.phases[0], rule, self.period(), control)?
            .is_some_and(|other| other == *self))
    }

    pub fn apgcode(&self, control: &Control) -> Result<String> {
        let phases = self.phases.iter().take_while(|_| !control.is_interrupted());
        let code = apgcode::best(phases.map(|phase| apgcode::canonical(phase)));
        control.check()?;
        Ok(match (self.displacement, self.period()) {
            ((0, 0), 1) => format!("xs{}_{code}", self.phases[0].len()),
            ((0, 0), period) => format!("xp{period}_{code}"),
            (_, period) => format!("xq{period}_{code}"),
        })
    }
}
