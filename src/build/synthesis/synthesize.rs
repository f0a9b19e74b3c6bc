//! Looking a target up among the collisions.

use std::sync::Arc;

use parking_lot::Mutex;

use super::collisions::{Collision, CollisionTable, EARLIEST};
use crate::analysis::{
    LiveCell, Orbit, SHORT_PERIOD, World, cells_of, live_cells_at, oriented, places, top_left,
};
use crate::base::control::Control;
use crate::base::error::{Error, Result, bail};
use crate::base::geometry::Orientation;
use crate::board::Board;
use crate::build::gliders::check_gliders_fly;
use crate::build::plane::{on_plane, row_rule};
use crate::engine::Bitmap;
use crate::rule::Rule;

/// The gliders are given as they are this long before the first two come near each other.
const RUN_UP: i64 = 8 - EARLIEST;

/// The fewest gliders, up to `most`, that were found to make just the target, in its place.
pub fn synthesize(target: &Board, most: u64, control: &Control) -> Result<Option<Board>> {
    let (cells, world) = on_plane(target, "synthesize", control)?;
    check_gliders_fly(&world, "synthesize", control)?;
    if world.rule.symmetries().len() != Orientation::OF_SQUARE.len() {
        bail!("synthesize needs an isotropic rule, which {} is not", world.rule);
    } else if !(2..=3).contains(&most) {
        bail!("`gliders` must be 2 or 3, not {most}");
    }
    let Some(target) = Orbit::find(&cells, &world, 64 * SHORT_PERIOD, control)? else {
        bail!(
            "synthesize needs a still life, an oscillator or a ship as its target, and this pattern is none in {}",
            world.rule
        );
    };
    let turned = |phase: &Vec<LiveCell>| {
        Orientation::OF_SQUARE
            .map(|turn| Bitmap::from_cells(&places(&oriented(phase, turn, &world))).shape())
    };
    // No collision gets that large, and its bitmap might not fit.
    let is_small = |phase: &&Vec<LiveCell>| {
        let bounds = world.bounds(phase);
        bounds.rows.max(bounds.cols) < 1000
    };
    let shapes = Vec::from_iter(target.phases.iter().filter(is_small).flat_map(turned));
    for count in 2..=most as usize {
        let products = products(count, &world, control)?;
        if let Some(collision) =
            shapes.iter().filter_map(|shape| products.by_shape.get(shape)).min()
        {
            return placed(collision, &target, control).map(Some);
        }
    }
    Ok(None)
}

/// Those of the latest rule are kept, so that further targets cost nothing.
fn products(count: usize, world: &World, control: &Control) -> Result<Arc<CollisionTable>> {
    type Kept = Option<(Rule, Arc<CollisionTable>)>;
    static KEPT: [Mutex<Kept>; 2] = [Mutex::new(None), Mutex::new(None)];
    if let Some((_, products)) =
        KEPT[count - 2].lock().as_ref().filter(|(rule, _)| *rule == world.rule)
    {
        return Ok(Arc::clone(products));
    }
    let products =
        Arc::new(CollisionTable::of(count, world, &row_rule(&world.rule, "synthesize")?, control)?);
    *KEPT[count - 2].lock() = Some((world.rule.clone(), Arc::clone(&products)));
    Ok(products)
}

/// Turns and moves the gliders so that, stepped on a real board, they give the target's own cells.
fn placed(collision: &Collision, target: &Orbit, control: &Control) -> Result<Board> {
    let (world, wanted) = (&target.world, &target.phases[0]);
    for turn in Orientation::OF_SQUARE {
        let cells = collision.gliders.iter().flat_map(|glider| glider.after(-RUN_UP).cells());
        let start = world.board(&live_cells_at(cells.map(|cell| turn.apply(cell))), control)?;
        let mut board = start.advanced((collision.time + RUN_UP) as u64, control)?;
        for _ in 0..target.period() {
            let made = cells_of(&board, control)?;
            if world.repeat(&made, wanted, 0).is_some() {
                let (from, to) = (top_left(&made), top_left(wanted));
                return start.shifted(to.0 - from.0, to.1 - from.1, control);
            }
            board.advance(1, control)?;
        }
    }
    Err(Error::bug("the search found gliders that fail when they are stepped"))
}
