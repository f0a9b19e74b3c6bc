//! Finding still lifes that change an active pattern and are left as they were.
//!
//! A still life makes no difference until the pattern first reaches it. So the search steps the pattern, and in
//! each generation tries just those placements that are reached then. From there it goes on with the catalyst
//! in place, and tries the next catalyst in the same way. Every set of placements is met once, in the order in
//! which its members are reached.
//!
//! A branch ends when a catalyst is lost. The last catalyst to be placed has to prevent that, and nothing travels
//! faster than one cell in a generation. So it is tried only within that distance of the loss: its *light cone*.
//!
//! Nothing else is left out, so the reactions are those that trying every set of placements would give. Nearly all
//! sets differ only in their last two catalysts, so the [`preview`] and the [`screen`] step 256 of those at once.
//! Of a problem with a [`symmetry`], only a part is searched.

mod contacts;
mod health;
mod preview;
mod problem;
mod reaction;
mod screen;
mod search;
mod shapes;
mod solutions;
mod symmetry;
mod turns;

use self::health::Deadlines;
pub use self::health::Timing;
use self::problem::{MOST_CATALYSTS, Problem};
pub use self::reaction::Reaction;
pub use self::shapes::StillLife;
use self::shapes::{Clashes, shapes};
use self::solutions::Solution;
use super::plane::{on_plane, row_rule};
use crate::analysis::places;
use crate::base::control::Control;
use crate::base::error::{Result, bail};
use crate::base::geometry::{Rect, Size};
use crate::board::Board;
use crate::engine::{Area, Bitmap};
use crate::rule::square_table;

/// The most generations for each part of the [`Timing`], and the most rows and columns of the pattern.
const LARGEST: u64 = 10_000;

pub struct CatalystQuery {
    pub using: Vec<StillLife>,
    pub count: u64,
    pub timing: Timing,
    /// Where all cells of the catalysts must be.
    pub region: Option<Rect>,
    /// The most rows and columns that they may span together.
    pub fit: Option<Size>,
}

/// One for each different reaction. Those with fewer catalysts come first, and then those that recover sooner.
pub fn catalysts(board: &Board, query: &CatalystQuery, control: &Control) -> Result<Reactions> {
    let (cells, world) = on_plane(board, "catalysts", control)?;
    let (rule, timing, bounds) =
        (row_rule(&world.rule, "catalysts")?, query.timing, world.bounds(&cells));
    if cells.is_empty() {
        bail!("catalysts needs an active pattern, and this board is empty");
    } else if bounds.rows.max(bounds.cols) > LARGEST.into() {
        bail!("catalysts takes a pattern of at most {LARGEST} rows and columns");
    } else if !(1..=MOST_CATALYSTS as u64).contains(&query.count) {
        bail!("`count` must be from 1 to {MOST_CATALYSTS}, not {}", query.count);
    }
    let Timing { after, generations, recover_within, recovered_by, stay } = timing;
    let own_times =
        query.using.iter().filter_map(|own| Some(("recover_within", own.recover_within?)));
    let deadline = recovered_by.map(|time| ("recovered_by", time));
    let times = [("generations", generations), ("recover_within", recover_within), ("stay", stay)];
    for (name, value) in times.into_iter().chain(own_times).chain(deadline) {
        if !(1..=LARGEST).contains(&value) {
            bail!("`{name}` must be from 1 to {LARGEST}, not {value}");
        }
    }
    for (name, time) in [("generations", generations)].into_iter().chain(deadline) {
        if after >= time {
            bail!("`after` must be less than `{name}`, which is {time}, not {after}");
        }
    }
    let mut shapes = shapes(&query.using, recover_within, &world, control)?;
    let longest_recovery = shapes.iter().map(|shape| shape.recover_within).max().unwrap_or(0);
    let deadlines = Deadlines::new(timing, longest_recovery);
    let fit = query.fit.unwrap_or(Size { rows: i64::MAX, cols: i64::MAX });
    // No region is larger than this.
    let fit = Size { rows: fit.rows.min(1 << 20), cols: fit.cols.min(1 << 20) };
    shapes.retain(|shape| shape.cells.bounds().fits_in(fit));
    if shapes.is_empty() {
        bail!("none of the still lifes in `using` fits in {fit}");
    }
    let widest = shapes.iter().map(|shape| shape.zone_area.width().max(shape.zone.len())).max();
    let widest = widest.unwrap_or(0) as i64;
    let reach = bounds.padded((generations as i64 + widest).into());
    let region = Area::of(query.region.map_or(reach, |region| region.intersection(reach)));
    let start = Bitmap::from_cells(&places(&cells));
    let count = query.count as usize;
    let problem = Problem {
        table: square_table(&world.rule, 0),
        world,
        rule,
        clashes: Clashes::new(&shapes),
        shapes,
        widest,
        start,
        region,
        fit,
        count,
        deadlines,
    };
    let solutions =
        search::solve(&problem, control)?.distinct(deadlines.end(), &problem.rule, control)?;
    Ok(Reactions { problem, solutions })
}

/// The reactions of a search. Their boards are made only as they are asked for, since there may be millions.
pub struct Reactions {
    problem: Problem,
    solutions: Vec<Solution>,
}

impl Reactions {
    pub fn len(&self) -> usize {
        self.solutions.len()
    }

    pub fn confirmed(&self, control: &Control) -> impl Iterator<Item = Result<Reaction>> {
        self.solutions.iter().map(|solution| Reaction::confirmed(solution, &self.problem, control))
    }
}
