//! Running ships and oscillators backward, each in its own cycle.

use super::components::{Groups, groups};
use crate::analysis::SHORT_PERIOD;
use crate::analysis::with_only;
use crate::analysis::{Limits, LiveCell, Orbit, World, cells_of, period};
use crate::base::control::Control;
use crate::base::error::{Error, Result, bail};
use crate::base::geometry::{Cell, Coord, REACH, Rect};
use crate::board::Board;
use crate::topology::Space;

/// The distances, in ranges of the rule, at which cells are taken to be one object. What does not
/// repeat as a whole is taken apart at the next. So an oscillator with gaps in it stays whole if it can.
const REACHES: [i64; 6] = [12, 8, 5, 3, 2, 1];

/// The longest period of an object that shares the board with others.
const RARE_PERIODS: u64 = 4096;

/// The number of the generation that long ago. If that is before 0 it is 0, or 1 if the parity matters.
pub fn generation_before(board: &Board, generations: u64) -> u64 {
    board
        .generation()
        .checked_sub(generations)
        .unwrap_or(World::of(board).after(generations).parity)
}

/// A board that becomes this one in that many generations, while each object just follows its cycle.
pub fn rewound(board: &Board, generations: u64, control: &Control) -> Result<Board> {
    let board = &board.unmarked_for("rewound", control)?;
    if generations > REACH as u64 {
        return Err(Error::out_of_range(format!(
            "{generations} generations are past the limit of 2^62"
        )));
    }
    if generations == 0 {
        return Ok(board.clone());
    }
    let first_generation = generation_before(board, generations);
    let reach = REACHES[0] * board.rule().range();
    let objects = groups(&cells_of(board, control)?, board.space(), reach, control)?;
    let mut stranger = None;
    for longest_period in [SHORT_PERIOD, RARE_PERIODS] {
        let world = World::of(board).on_plane();
        let mut past = Past { world, generations, longest_period, control, cells: Vec::new() };
        stranger = past.add_all(&objects, &REACHES[1..])?;
        if stranger.is_none() {
            let earlier = with_only(board, past.cells.iter().copied(), control)?
                .at_generation(first_generation);
            if earlier.population() == past.cells.len() as u128
                && earlier.advanced(generations, control)?.same_cells(board, control)?
            {
                return Ok(earlier);
            }
        }
    }
    // The whole may still repeat, thanks to its edges or with a very long period.
    if let Some(earlier) = by_whole_cycle(board, generations, control)? {
        return Ok(earlier.at_generation(first_generation));
    }
    match stranger.and_then(|at| board.space().locate(at)) {
        Some((row, col)) => bail!(
            "only still lifes, oscillators and ships can be rewound, and the cells at ({row}, {col}) are none; `predecessor` can search for their past"
        ),
        None => bail!(
            "rewound by {generations}, the objects would not lead back here: they would meet each other or an edge on the way"
        ),
    }
}

fn by_whole_cycle(board: &Board, generations: u64, control: &Control) -> Result<Option<Board>> {
    let Some(period) = period(board, Limits::default(), control)? else { return Ok(None) };
    let laps = generations.div_ceil(period);
    let (now, later) = (board.extent(), board.advanced(period, control)?.extent());
    let back =
        |shift: Coord| (-shift * Coord::from(laps)).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    let same_phase = board.advanced(laps * period - generations, control)?;
    same_phase.shifted(back(later.top - now.top), back(later.left - now.left), control).map(Some)
}

/// The cells of the past, as they are gathered.
struct Past<'a> {
    world: World,
    generations: u64,
    longest_period: u64,
    control: &'a Control,
    cells: Vec<LiveCell>,
}

impl Past<'_> {
    /// Adds the past of each group. If one has none, it stops and gives a cell of it.
    fn add_all(&mut self, groups: &[Vec<LiveCell>], reaches: &[i64]) -> Result<Option<Cell>> {
        for group in groups {
            if let Some(orbit) = Orbit::find(group, &self.world, self.longest_period, self.control)?
            {
                self.add(&orbit)?;
                continue;
            }
            let Some((parts, finer)) = self.parts(group, reaches)? else {
                return Ok(Some(group[0].at));
            };
            if let Some(stranger) = self.add_all(&parts, finer)? {
                return Ok(Some(stranger));
            }
        }
        Ok(None)
    }

    fn add(&mut self, orbit: &Orbit) -> Result<()> {
        let laps = Coord::from(self.generations.div_ceil(orbit.period()));
        let (down, across) = (Coord::from(orbit.displacement.0), Coord::from(orbit.displacement.1));
        if !Rect::PLANE
            .encloses(Rect::cell(orbit.phases[0][0].at).shifted(-laps * down, -laps * across))
        {
            return Err(Error::past_the_edge("the pattern"));
        }
        self.cells.extend(orbit.cells_at(-(self.generations as i64)));
        Ok(())
    }

    /// The pieces at the first reach that gives more than one, and the reaches after it.
    fn parts<'r>(
        &self,
        group: &[LiveCell],
        reaches: &'r [i64],
    ) -> Result<Option<(Groups, &'r [i64])>> {
        for (index, reach) in reaches.iter().enumerate() {
            let parts = groups(group, Space::Plane, reach * self.world.rule.range(), self.control)?;
            if parts.len() > 1 {
                return Ok(Some((parts, &reaches[index + 1..])));
            }
        }
        Ok(None)
    }
}
