//! How a pattern seems to go on: its motions, and a formula for its population.

use super::motions::{MotionFinder, laps_to_try};
use super::periodicity::Periodicity;
use crate::analysis::cells::Velocity;
use crate::analysis::certificate::{Formula, Motion};
use crate::analysis::effort::{Metered, weight};
use crate::analysis::objects::{first_return, shift_between};
use crate::analysis::work::{Guess, Miss, Work, ensure, optional};
use crate::board::Board;

/// The cells are compared only once this many populations in a row are those of the start.
const LEAD: usize = 8;

/// Periods that are expected are tried once this many generations have shown no shorter one.
const TIME_BEFORE_HINTS: usize = 400;

/// A guess at how a group goes on from its present generation: its motions and its population.
pub struct Course {
    pub formula: Formula,
    /// Just one for an oscillator or a ship.
    pub motions: Vec<Motion>,
}

impl Course {
    /// Follows the board for at most `horizon` generations. `hints` are periods that its growth may have.
    pub fn of(board: &Board, horizon: u64, hints: &[u64], work: &mut Work) -> Guess<Self> {
        let (mut run, mut populations) = (Metered::new(board), Vec::new());
        let (mut anchor, mut next_search) = (None, 96);
        for time in 0..=horizon as usize + LEAD {
            work.advance(&mut run, time as u64)?;
            populations.push(run.board().population() as u64);
            if populations[time] == 0 {
                break;
            } else if time == LEAD {
                anchor = Some(run.board().clone());
            } else if let Some(anchor) = &anchor
                && populations[time - LEAD..] == populations[..=LEAD]
            {
                work.spend(run.board().population(), 1)?;
                if let Some(shift) = shift_between(anchor, run.board(), work.control)? {
                    // The populations may be right before the cells are.
                    let lap = (time - LEAD) as u64;
                    ensure(first_return(&board.at_parity(), [lap], work.control)?.is_some())?;
                    let formula = Formula::repeating(&populations[..lap as usize]);
                    return Ok(Self {
                        formula,
                        motions: vec![Motion { velocity: Velocity::new(shift, lap), lap }],
                    });
                }
            }

            let mut periods = Vec::new();
            if time == TIME_BEFORE_HINTS {
                periods = hints.to_vec();
            } else if time == next_search || time as u64 == horizon {
                next_search += time / 4;
                work.control.afford(3 * size_of_val(&*populations) as u128, "these populations")?;
                let found = Periodicity::of(&populations).filter(|found| found.since == 0);
                let found = found.filter(|found| {
                    found.formula(&populations).is_some_and(|formula| formula.degree() > 0)
                });
                periods = found.map_or(periods, |found| found.periods);
            }
            // A short period may be only a stretch of a long one, so this must not take all of the effort.
            let most = work.effort.left() / 2;
            if !periods.is_empty()
                && let Some(course) = optional(
                    work.with_at_most(most, |work| Self::of_growth(board, &periods, work)),
                )?
            {
                return Ok(course);
            }
        }
        Err(Miss::NotFound)
    }

    /// For a pattern whose population has shown these periods. It is looked at later and later, because at
    /// first its parts may be mixed up.
    pub fn of_growth(board: &Board, periods: &[u64], work: &mut Work) -> Guess<Self> {
        let (laps, period) = (laps_to_try(periods), periods.iter().copied().max().unwrap_or(1));
        let (mut finder, mut time) =
            (MotionFinder::new(board, &laps, period), period.max(32).next_multiple_of(4));
        while time <= (16 * period).max(4096) && work.effort.left() > 0 {
            let found = finder
                .motions_from(time, work)
                .and_then(|motions| Self::with_motions(board, motions, period, work));
            if let Some(course) = optional(found)? {
                return Ok(course);
            }
            time *= 2;
        }
        Err(Miss::NotFound)
    }

    /// Misses unless the population grows as it must with these motions, for at least `evidence` generations.
    pub fn with_motions(
        board: &Board,
        motions: Vec<Motion>,
        evidence: u64,
        work: &mut Work,
    ) -> Guess<Self> {
        let laps = Vec::from_iter(motions.iter().map(|motion| motion.lap));
        let (mut run, mut populations) = (Metered::new(board), Vec::new());
        for time in
            0..laps.iter().sum::<u64>() + Motion::longest_lap(&motions).max(evidence).max(64)
        {
            work.advance(&mut run, time)?;
            populations.push(run.board().population() as u64);
        }
        let formula =
            Formula::extending(&populations, &laps).filter(|formula| formula.degree() > 0);
        Ok(Self { formula: formula.ok_or(Miss::NotFound)?, motions })
    }

    pub fn grows(&self) -> bool {
        self.formula.degree() > 0
    }
}

/// Misses unless the population is as expected until a slow ship could have crossed the pattern. Streams that
/// are going to hit something are found out so, before the costly part.
pub fn confirm_population(
    board: &Board,
    lap: u64,
    degree: usize,
    expected: impl Fn(i64) -> i128,
    work: &mut Work,
) -> Guess<()> {
    /// HashLife crosses a regular pattern in far less than this, unless it is a breeder.
    const MOST_STEPPED: u128 = 400_000_000;
    let most_crossed = if degree == 2 {
        300
    } else {
        (MOST_STEPPED / (weight(board, work.control)? + 100) / 12).min(1 << 17)
    };
    let breadth =
        board.bounds().map_or(0, |bounds| bounds.rows.max(bounds.cols) as u128).min(most_crossed);
    let (mut later, mut time) = (board.at_parity(), 0);
    let end = (2 * lap + 12 * breadth as u64).next_multiple_of(256);
    while time < end {
        let generations = time.max(256).min(end - time);
        work.spend(later.population(), 8)?;
        later.advance(generations, work.control)?;
        time += generations;
        ensure(later.population() as i128 == expected(time as i64))?;
    }
    Ok(())
}
