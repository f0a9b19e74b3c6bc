//! Running every collision of two gliders, and each of those with every third glider that comes in time.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{World, canonical_cells, live_cells_at};
use crate::base::budget::Charge;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;
use crate::build::gliders::{Glider, Heading};
use crate::engine::{Bitmap, RowRule};
use crate::rule::squares_with;

/// The generations, from the moment when two gliders come near each other, in which a third may come near them.
pub const EARLIEST: i64 = -8;
const LATEST: i64 = 64;

/// The gliders are followed this far back. A third glider that meets the pair before `EARLIEST` is left out,
/// since it could not have flown in.
const APPROACH: i64 = 96;

/// A collision is given up if it gets wider or higher than this, as it does when a glider escapes.
const WIDEST: usize = 48;

/// A collision that has not settled after this many generations is given up.
const LONGEST: u64 = 600;

/// What is left must have a period that divides this.
const PERIOD: u64 = 60;

/// For each shape that a collision leaves, the quickest that does.
#[derive(Default)]
pub struct CollisionTable {
    pub by_shape: FxHashMap<Box<[u64]>, Collision>,
    charge: Charge,
}

/// Better ones sort first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Collision {
    /// When it was seen to repeat.
    pub time: i64,
    /// They are all apart before generation [`EARLIEST`].
    pub gliders: Vec<Glider>,
}

impl CollisionTable {
    /// For exactly that many gliders: 2 or 3.
    pub fn of(count: usize, world: &World, rule: &RowRule, control: &Control) -> Result<Self> {
        let first = Glider { heading: Heading::SouthEast, lane: 0, timing: 0 };
        let (mut pairs, mut seen) = (Vec::new(), FxHashSet::default());
        for (time, second) in arrivals(&history(&[first], 3, rule), 0) {
            let pair = [first.after(time), second.after(time)];
            let cells = live_cells_at(pair.iter().flat_map(|glider| glider.cells()));
            if seen.insert(canonical_cells(&[cells], world)) {
                pairs.push(pair);
            }
        }
        let task = control.task(pairs.len() as u64, "pairs of gliders");
        let with_pair = |mut table: Self, pair: &[Glider; 2]| {
            let (history, mut scratch) = (history(pair, LATEST, rule), Vec::new());
            let at = |time: i64| &history[(time + APPROACH) as usize];
            if count == 2 {
                table.run(at(0).clone(), 0, pair.to_vec(), rule, &mut scratch);
            }
            for (time, third) in if count == 3 { arrivals(&history, EARLIEST) } else { Vec::new() }
            {
                control.check()?;
                let cells =
                    at(time).toggled(&Bitmap::from_cells(&third.after(time).cells()), (0, 0));
                table.run(cells, time, vec![pair[0], pair[1], third], rule, &mut scratch);
            }
            task.advance(1);
            control.afford(0, "the collisions of gliders").map(|()| table)
        };
        pairs.par_iter().try_fold(Self::default, with_pair).try_reduce(
            Self::default,
            |mut all, more| {
                more.by_shape.into_iter().for_each(|(shape, collision)| all.add(shape, collision));
                Ok(all)
            },
        )
    }

    /// `cells` are what the gliders are at that time.
    fn run(
        &mut self,
        mut cells: Bitmap,
        time: i64,
        gliders: Vec<Glider>,
        rule: &RowRule,
        scratch: &mut Vec<u64>,
    ) {
        // Most of what is left repeats within four generations.
        let mut earlier = [(4, Box::default()), (PERIOD, Box::default())];
        for elapsed in 1..=LONGEST {
            cells = cells.next(rule, scratch);
            if cells.bounds().height().max(cells.bounds().width()) > WIDEST {
                return;
            }
            for (_, earlier) in
                earlier.iter_mut().filter(|(period, _)| elapsed.is_multiple_of(*period))
            {
                let shape = cells.shape();
                if shape == *earlier {
                    return self.add(shape, Collision { time: time + elapsed as i64, gliders });
                }
                *earlier = shape;
            }
        }
    }

    fn add(&mut self, shape: Box<[u64]>, collision: Collision) {
        let bytes =
            size_of_val(&*shape) + size_of_val(&*collision.gliders) + 3 * size_of::<Collision>();
        let best = self.by_shape.entry(shape).or_insert_with(|| {
            self.charge.set(self.charge.bytes() + bytes);
            collision.clone()
        });
        if collision < *best {
            *best = collision;
        }
    }
}

/// The generations from `-APPROACH` to `last`, of gliders that are apart until generation 0.
fn history(gliders: &[Glider], last: i64, rule: &RowRule) -> Vec<Bitmap> {
    let apart = |time| {
        Bitmap::from_cells(&Vec::from_iter(
            gliders.iter().flat_map(|glider| glider.after(time).cells()),
        ))
    };
    let mut history = Vec::from_iter((-APPROACH..=0).map(apart));
    for _ in 0..last {
        history.push(history[history.len() - 1].next(rule, &mut Vec::new()));
    }
    history
}

/// Every glider that first shares a neighbour with that history in generation `earliest` or later, with that generation.
fn arrivals(history: &[Bitmap], earliest: i64) -> Vec<(i64, Glider)> {
    let (mut seen, mut arrivals) = (FxHashSet::default(), Vec::new());
    let around = |cells: Vec<Cell>| {
        let mut near = Vec::from_iter(cells.into_iter().flat_map(squares_with).map(|(at, _)| at));
        near.sort_unstable();
        near.dedup();
        near
    };
    for (time, cells) in (-APPROACH..).zip(history) {
        for glider in around(around(cells.cells())).into_iter().flat_map(Glider::all_through) {
            if seen.insert(glider.after(-time)) && time >= earliest {
                arrivals.push((time, glider.after(-time)));
            }
        }
    }
    arrivals
}
