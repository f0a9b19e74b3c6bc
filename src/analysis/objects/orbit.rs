//! Patterns that come back to their own shape, on the plane or on a tube.

use super::apgcode;
use crate::analysis::cells::{LiveCell, Stepping, World, moved};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Coord};
use crate::rule::Rule;

/// One period of a still life, an oscillator or a spaceship. It can only be made by stepping the cells
/// until they recur, so it needs no other proof.
#[derive(Clone)]
pub struct Orbit {
    /// At the first phase.
    pub world: World,
    /// The cells of each generation, in reading order. None is empty.
    pub phases: Vec<Vec<LiveCell>>,
    pub displacement: Cell,
    _stepped: (),
}

/// The result of stepping some cells in search of a period.
pub struct Trial<T> {
    pub found: Option<T>,
    /// How many generations were stepped.
    pub generations: u64,
    /// Whether following more could change nothing.
    is_over: bool,
}

impl<T> Trial<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Trial<U> {
        Trial {
            found: self.found.map(change),
            generations: self.generations,
            is_over: self.is_over,
        }
    }

    /// Whether it leaves open if there is a period of at most that length.
    pub fn is_open_at(&self, longest_period: u64) -> bool {
        !self.is_over && self.generations < longest_period
    }
}

impl Orbit {
    /// `None` unless these cells, in reading order, recur within `longest_period` generations.
    pub fn find(
        cells: &[LiveCell],
        world: &World,
        longest_period: u64,
        control: &Control,
    ) -> Result<Option<Self>> {
        Ok(Self::trial(cells, world, longest_period, control)?.found)
    }

    pub fn trial(
        cells: &[LiveCell],
        world: &World,
        longest_period: u64,
        control: &Control,
    ) -> Result<Trial<Self>> {
        /// Nothing that recurs is known to swell or spread this much on the way; what does is not followed.
        const MOST_SWELLING: u128 = 64;
        const MOST_SPREADING: Coord = 8;
        /// Generations between two looks at whether the cells have become something else for good.
        const LOOK_EVERY: u64 = 60;
        let range = world.rule.range();
        let most_cells = MOST_SWELLING * (cells.len() as u128 + 16 * range.pow(2) as u128);
        let breadth = |cells: &[LiveCell]| {
            let bounds = world.bounds(cells);
            bounds.rows.max(bounds.cols)
        };
        let widest = MOST_SPREADING * (breadth(cells) + 16 * Coord::from(range));
        let over = |found, generations| Ok(Trial { found, generations, is_over: true });

        let (mut run, mut at_last_look) = (Stepping::new(cells, world, control)?, Vec::new());
        for period in 1..=longest_period {
            run.advance()?;
            let population = run.population();
            if population == 0 || population > most_cells {
                return over(None, period);
            } else if population == cells.len() as u128
                && let Some(displacement) = world.repeat(cells, &run.cells()?, period)
            {
                return over(
                    Some(Self::record(cells, world, period, displacement, control)?),
                    period,
                );
            } else if period.is_multiple_of(LOOK_EVERY) {
                let now = run.cells()?;
                if breadth(&now) > widest || world.repeat(&at_last_look, &now, LOOK_EVERY).is_some()
                {
                    return over(None, period);
                }
                at_last_look = now;
            }
        }
        Ok(Trial { found: None, generations: longest_period, is_over: false })
    }

    /// The first `period` generations of cells that have been seen to recur with that displacement.
    fn record(
        cells: &[LiveCell],
        world: &World,
        period: u64,
        displacement: Cell,
        control: &Control,
    ) -> Result<Self> {
        control
            .afford(u128::from(period) * size_of_val(cells) as u128, "the phases of this object")?;
        let (mut run, mut phases) = (Stepping::new(cells, world, control)?, vec![cells.to_vec()]);
        for _ in 1..period {
            run.advance()?;
            phases.push(run.cells()?);
        }
        Ok(Self { world: world.clone(), phases, displacement, _stepped: () })
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    /// The phase at any time, past or future, and the shift that it has by then.
    pub fn at(&self, time: i64) -> (&[LiveCell], Cell) {
        let period = self.phases.len() as i64;
        let laps = time.div_euclid(period);
        (
            &self.phases[time.rem_euclid(period) as usize],
            (laps * self.displacement.0, laps * self.displacement.1),
        )
    }

    /// The cells at any time, past or future, in reading order.
    pub fn cells_at(&self, time: i64) -> Vec<LiveCell> {
        let (phase, shift) = self.at(time);
        moved(phase, shift).collect()
    }

    /// Whether it does just the same in Conway's Life.
    pub fn is_as_in_life(&self, control: &Control) -> Result<bool> {
        if self.world.rule == Rule::LIFE || self.phases[0].iter().any(|cell| cell.state > 1) {
            return Ok(self.world.rule == Rule::LIFE);
        }
        let in_life = Self::find(
            &self.phases[0],
            &World { rule: Rule::LIFE, ..self.world },
            self.period(),
            control,
        )?;
        Ok(in_life.is_some_and(|other| {
            (&other.phases, other.displacement) == (&self.phases, self.displacement)
        }))
    }

    pub fn apgcode(&self, control: &Control) -> Result<String> {
        // A code stands for cells at generation 0, so under a rule that strobes it takes an even phase.
        let phases = (0..)
            .zip(&self.phases)
            .filter(|(time, _)| self.world.is_same_after(time + self.world.parity, (0, 0)));
        let phases = phases.take_while(|_| !control.is_interrupted());
        let code =
            apgcode::best(phases.map(|(_, phase)| apgcode::canonical(phase, &self.world.rule)));
        control.check()?;
        Ok(match (self.displacement, self.period()) {
            ((0, 0), 1) => format!("xs{}_{code}", self.phases[0].len()),
            ((0, 0), period) => format!("xp{period}_{code}"),
            (_, period) => format!("xq{period}_{code}"),
        })
    }
}
