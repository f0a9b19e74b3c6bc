//! From a query to its patterns.

use parking_lot::Mutex;

use super::assignment::Assignment;
use super::bookmarks::{Bookmarks, BoxProgress};
use super::finds::{Find, Finds};
use super::puzzle::Puzzle;
use super::query::{KnownCell, PeriodicQuery};
use super::threads::BoxSearch;
use super::variables::{Numbering, Variable};
use crate::analysis::{LiveCell, Orbit, World, canonical_cells, live_cells_at};
use crate::base::budget::Charge;
use crate::base::control::Control;
use crate::base::error::{Error, Result, bail};
use crate::base::geometry::Size;
use crate::board::Board;
use crate::search::checkpoint::Checkpoint;
use crate::search::implications::{ALIVE, DEAD, implications};
use crate::search::tables::tables;

/// Up to `count` patterns on the plane, no two the same but for position, orientation and phase.
pub fn search(query: &PeriodicQuery, control: &Control) -> Result<Vec<Board>> {
    let tables = tables(&query.rule)?;
    query.check()?;
    control.afford(bytes(query.size, query.period), "a search of this size and period")?;
    let (Size { rows, cols }, (down, across)) = (query.size, query.displacement);
    if rows.saturating_mul(cols).saturating_mul(query.period) > (Variable::MAX / 16).into() {
        bail!("a box of {} with period {} has too many cells to search", query.size, query.period);
    }
    // Nothing is faster than light, and the last generation of a period gets at most one cell out of the box.
    let is_too_far =
        |distance: i64, side: i64| distance.unsigned_abs() > side.min(query.period).unsigned_abs();
    if is_too_far(down, rows) || is_too_far(across, cols) {
        return Ok(Vec::new());
    }

    let (frames, world) = (query.frames()?, World::plane(&query.rule));
    let open = |path| Checkpoint::open(path, query.options(&tables), control);
    let (checkpoint, state) = query.checkpoint.as_deref().map(open).transpose()?.unzip();
    let state: BoxProgress = state.flatten().unwrap_or_default();
    let bookmarks = checkpoint.map(|checkpoint| Mutex::new(Bookmarks::new(checkpoint, &state)));
    let finds = Mutex::new(Finds::new(query.count));
    for (position, cells) in state.finds {
        let cells = live_cells_at(cells);
        let canonical = canonical_cells(&checked(&cells, &world, query, control)?.phases, &world);
        finds.lock().add(position, Find { cells, canonical }, control)?;
    }

    let implications = Vec::from_iter(tables.iter().flat_map(implications));
    // The branches differ too much in size for any share of the whole to be told.
    let (task, mut branches) = (control.task(0, "cells tried"), state.branches);
    let result =
        frames.into_iter().enumerate().skip(state.boxes_done).try_for_each(|(number, frame)| {
            let branches = std::mem::replace(&mut branches, BoxProgress::default().branches);
            if !finds.lock().wants_more_after(&(number, Vec::new())) {
                return Ok(());
            }
            let _charge = Charge::new(bytes(frame.size, frame.period) as usize);
            let puzzle = &Puzzle::new(Numbering::new(frame), &implications, query, control)?;
            if let Some(start) = start(puzzle, &query.known) {
                let (world, bookmarks) = (world.clone(), bookmarks.as_ref());
                BoxSearch { number, puzzle, world, finds: &finds, bookmarks, control, task: &task }
                    .run(&start, branches)?;
            }
            bookmarks.iter().for_each(|bookmarks| bookmarks.lock().finish_box());
            Ok(())
        });
    bookmarks.map(|bookmarks| bookmarks.into_inner().save(&finds)).transpose()?;
    let board = |find: &Find| {
        checked(&find.cells, &world, query, control)?;
        world.board(&find.cells, control)
    };
    result.and_then(|()| finds.into_inner().in_order().map(board).collect())
}

/// What a puzzle takes, with a backtracker for each thread.
fn bytes(size: Size, period: i64) -> u128 {
    let per_cell = 700 + 50 * rayon::current_num_threads() as u128;
    let cells = (size.rows as u128 + 2) * (size.cols as u128 + 2);
    cells.saturating_mul(period as u128).saturating_mul(per_cell)
}

/// `None` if the known cells leave no answer.
fn start<'a>(puzzle: &'a Puzzle, known: &[KnownCell]) -> Option<Assignment<'a>> {
    let mut start = Assignment::new(puzzle)?;
    let is_possible = known.iter().all(|&KnownCell { generation, at, is_alive }| {
        start.assume(puzzle.numbering.variable(generation, at), if is_alive { ALIVE } else { DEAD })
    });
    is_possible.then_some(start)
}

fn checked(
    cells: &[LiveCell],
    world: &World,
    query: &PeriodicQuery,
    control: &Control,
) -> Result<Orbit> {
    let is_as_asked = |orbit: &Orbit| {
        (orbit.period() as i64, orbit.displacement) == (query.period, query.displacement)
            && orbit.phases.iter().flatten().all(|cell| query.size.contains(cell.at))
    };
    Orbit::find(cells, world, query.period as u64, control)?
        .filter(is_as_asked)
        .ok_or_else(|| Error::bug("the search found a pattern that fails when it is stepped"))
}
