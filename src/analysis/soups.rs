//! Many random boards, on all cores.

use rayon::prelude::*;

use super::bounded::{CycleSearch, Ending};
use super::cache::Cache;
use super::kind::Kind;
use super::limits::{DEFAULT_LIMIT, Limits};
use super::plane::{self, Foresight};
use crate::base::control::Control;
use crate::base::error::{Result, bail};
use crate::base::geometry::{REACH, Size};
use crate::board::Board;
use crate::rule::Rule;
use crate::topology::{Edges, Grid, Shape, Space, Topology};

/// An experiment. Soup k is `randomize(density, seed + k)`; on the plane or a tube, of a flat board of that size.
pub struct Soups {
    pub count: u64,
    pub size: Size,
    pub shape: Shape,
    pub density: f64,
    pub seed: i64,
    pub rule: Rule,
    pub max_generations: u64,
}

pub struct SoupResult {
    pub seed: i64,
    pub kind: Kind,
    pub settled_at: u64,
    pub period: u64,
    pub population: u128,
}

impl Soups {
    pub fn new(count: u64) -> Self {
        let shape = Topology::Flat.into();
        Self {
            count,
            size: Size::DEFAULT,
            shape,
            density: 0.5,
            seed: 0,
            rule: Rule::LIFE,
            max_generations: DEFAULT_LIMIT,
        }
    }

    pub fn grid(&self) -> Result<Grid> {
        // A soup fills a tube from edge to edge.
        let (rows, cols) = match self.shape {
            Shape::Tube(tube) => Space::Tube(tube).lengths(),
            Shape::Grid(grid) => Space::Grid(grid).lengths(),
            Shape::Plane | Shape::Edges(_) => (None, None),
        };
        let size =
            Size { rows: rows.unwrap_or(self.size.rows), cols: cols.unwrap_or(self.size.cols) };
        Grid::new(size, self.shape.edges().unwrap_or(Edges::Flat))
    }

    /// In order of seed, whatever the number of threads.
    pub fn run(&self, control: &Control) -> Result<Vec<SoupResult>> {
        let grid = self.grid()?;
        if self.seed.checked_add_unsigned(self.count.saturating_sub(1)).is_none() {
            bail!("{} soups from seed {} would pass the largest integer", self.count, self.seed);
        }
        let task = control.task(self.count, "soups");
        let soups = (0..self.count as usize).into_par_iter().with_max_len(16).map(|index| {
            self.one(grid, self.seed + index as i64, control).inspect(|_| task.advance(1))
        });
        soups.collect()
    }

    fn one(&self, grid: Grid, seed: i64, control: &Control) -> Result<SoupResult> {
        let limit = self.max_generations.min(REACH as u64);
        let start = Board::empty(Space::Grid(grid), &self.rule.unmarked()).randomized(
            self.density,
            seed,
            control,
        )?;
        let (kind, period, board) = if self.shape.edges().is_none() {
            let start = start.reshaped(self.shape, control, &mut Vec::new())?;
            let outcome = Cache::with(control, |cache| {
                plane::analyze(&start, Limits::of(limit), Foresight::Unwanted, cache, control)
            })?;
            (outcome.kind, outcome.period, outcome.board)
        } else {
            let Ending { cycle, board } =
                CycleSearch::new(&start).run(limit, None, control, None)?;
            let (kind, period) = cycle
                .map_or((Kind::Unsettled, 0), |cycle| (Kind::of_cycle(&cycle), cycle.period()));
            (kind, period, board)
        };
        Ok(SoupResult {
            seed,
            kind,
            settled_at: board.generation(),
            period,
            population: board.population(),
        })
    }
}
