//! Noticing that a whole pattern has come back, without looking at every generation.
//!
//! The shapes of some generations in a row are remembered as fingerprints. The pattern then goes on in
//! strides of that many generations, so it cannot step over their return. A match is confirmed on the cells.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::finding::Finding;
use crate::analysis::cache::Cache;
use crate::analysis::cells::{World, cells_of, moved};
use crate::analysis::certificate::Cycle;
use crate::analysis::effort::{Effort, listing_cost, weight};
use crate::analysis::growth::{self, Expected};
use crate::analysis::objects::shift_between;
use crate::analysis::snapshot::Snapshot;
use crate::analysis::work::{Work, optional};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::board::Board;

/// What the fingerprints may cost while the generations double.
const MOST_EFFORT: u64 = 150_000_000;

/// What may be spent on stepping through the history again, in search of the last generation's shape.
const EFFORT_TO_LOOK_BACK: u64 = 250_000_000;

/// What may be spent on the first generations of a large pattern, one by one, and how many they may be.
const EFFORT_AT_START: u64 = 250_000_000;
const GENERATIONS_AT_START: u64 = 400;

/// What may be spent on comparing those generations with the start, unless that allows too few.
const EFFORT_TO_COMPARE: u64 = 25_000_000;
const LEAST_COMPARISONS: u128 = 3;

/// So many are stepped whatever they cost, and all of them if the pattern has by then moved.
const GENERATIONS_TO_MOVE: u64 = 48;

/// What may be spent on taking a pattern apart once it has come back.
const EFFORT_TO_TAKE_APART: u64 = 400_000_000;

#[derive(Default)]
pub struct Fingerprints {
    /// Each with the generations that had elapsed.
    seen: FxHashMap<u64, u64>,
    /// `None` while they would cost too much.
    stride: Option<u64>,
}

/// A pattern is the same that many generations after `since` have elapsed.
#[derive(Clone, Copy)]
pub struct Return {
    pub since: u64,
    pub generations: u64,
}

impl Fingerprints {
    pub fn stride(&self) -> Option<u64> {
        self.stride
    }

    /// Remembers the generations that follow the start and the present, ready for as many again as have elapsed.
    pub fn renew(
        &mut self,
        history: &[Snapshot],
        is_worthwhile: bool,
        control: &Control,
    ) -> Result<()> {
        let (start, now) = (&history[0], &history[history.len() - 1]);
        let stride = now.elapsed.isqrt().next_power_of_two();
        self.stride = None;
        if !is_worthwhile
            || listing_cost(&now.board(control)?, control)? * u128::from(3 * stride)
                > MOST_EFFORT.into()
        {
            return Ok(());
        }
        for anchor in
            [start, now].into_iter().filter(|anchor| anchor.population() <= 2 * now.population())
        {
            self.remember(anchor, stride, control)?;
        }
        self.stride = Some(stride);
        Ok(())
    }

    fn remember(&mut self, first: &Snapshot, generations: u64, control: &Control) -> Result<()> {
        let mut board = first.board(control)?;
        for elapsed in first.elapsed..first.elapsed + generations.min(board.generations_left()) {
            self.seen.insert(fingerprint(&board, control)?, elapsed);
            board.advance(1, control)?;
        }
        Ok(())
    }

    pub fn recognise(
        &self,
        board: &Board,
        elapsed: u64,
        control: &Control,
    ) -> Result<Option<Return>> {
        let since =
            self.seen.get(&fingerprint(board, control)?).copied().filter(|&since| since < elapsed);
        Ok(since.map(|since| Return { since, generations: elapsed - since }))
    }
}

/// Looks back from the end of the history for its shape. This finds a cycle that was entered too late to
/// come round again to the generations that [`Fingerprints`] had remembered.
pub fn late_return(history: &[Snapshot], control: &Control) -> Result<Option<Return>> {
    let now = &history[history.len() - 1];
    let (stride, mut latest) = (now.elapsed.isqrt().next_power_of_two(), Fingerprints::default());
    let board = now.board(control)?;
    if listing_cost(&board, control)? * u128::from(stride) > MOST_EFFORT.into()
        || is_spreading(&history[history.len() * 3 / 4..], control)?
    {
        return Ok(None);
    }
    let reach = Effort::new(EFFORT_TO_LOOK_BACK).generations_for(weight(&board, control)?);
    latest.remember(now, stride, control)?;
    for [from, to] in history.array_windows().rev() {
        if now.elapsed - to.elapsed > reach
            || to.population().abs_diff(now.population()) > now.population() / 2
        {
            break;
        }
        let mut board = from.board(control)?;
        for since in (from.elapsed..to.elapsed).step_by(stride as usize) {
            if let Some(later) = latest.seen.get(&fingerprint(&board, control)?) {
                return Ok(Some(Return { since, generations: later - since }));
            }
            board.advance(stride.min(to.elapsed - since), control)?;
        }
    }
    Ok(None)
}

/// Whether it is larger at each of these checkpoints than at the one before, as it is when a ship has left.
fn is_spreading(history: &[Snapshot], control: &Control) -> Result<bool> {
    let girth = |snapshot: &Snapshot| {
        Ok(snapshot.board(control)?.bounds().map_or(0, |bounds| bounds.rows + bounds.cols))
    };
    let girths = history.iter().map(girth).collect::<Result<Vec<_>>>()?;
    Ok(girths.len() > 2 && girths.is_sorted_by(|a, b| a < b))
}

/// The same wherever the pattern is.
fn fingerprint(board: &Board, control: &Control) -> Result<u64> {
    let (world, cells) = (World::of(board), cells_of(board, control)?);
    let (row, col) = world.origin_near(cells.first().map_or((0, 0), |cell| cell.at));
    let mut hasher = FxBuildHasher.build_hasher();
    world.parity.hash(&mut hasher);
    moved(&cells, (-row, -col)).for_each(|cell| cell.hash(&mut hasher));
    Ok(hasher.finish())
}

/// A large ship comes back long before the first attempt would look at it.
pub fn early_return(start: &Board, limit: u64, control: &Control) -> Result<Option<Return>> {
    let (first, population) = (start.at_parity(), start.population());
    let affordable = Effort::new(EFFORT_AT_START).generations_for(weight(start, control)?);
    let (mut board, mut is_ship) = (first.clone(), false);
    // Streams of gliders keep their population, so it may match in every generation.
    let mut comparisons =
        (u128::from(EFFORT_TO_COMPARE) / listing_cost(start, control)?).max(LEAST_COMPARISONS);
    for generations in 1..=limit.min(GENERATIONS_AT_START) {
        board.advance(1, control)?;
        is_ship |= generations == GENERATIONS_TO_MOVE && has_moved(&first, &board);
        // No large machine gains or loses so much, while a soup does so at once.
        if (generations > affordable.max(GENERATIONS_TO_MOVE) && !is_ship)
            || comparisons == 0
            || board.population().abs_diff(population) > population / 4
        {
            break;
        } else if board.population() == population {
            if shift_between(&first, &board, control)?.is_some() {
                return Ok(Some(Return { since: 0, generations }));
            }
            comparisons -= 1;
        }
    }
    Ok(None)
}

/// Whether an edge has gone as far as a slow ship's would. The other end of a long ship may move in jumps.
fn has_moved(earlier: &Board, later: &Board) -> bool {
    let (Some(from), Some(to)) = (earlier.bounds(), later.bounds()) else { return false };
    let edges = |bounds: Rect| [bounds.top, bounds.bottom(), bounds.left, bounds.right()];
    edges(from)
        .into_iter()
        .zip(edges(to))
        .any(|(old, new)| old.abs_diff(new) >= u128::from(GENERATIONS_TO_MOVE / 8))
}

/// The finding for a pattern that seems to have come back, if it has.
pub fn confirm(
    found: Return,
    history: &[Snapshot],
    cache: &mut Cache,
    control: &Control,
) -> Result<Option<Finding>> {
    let Some((settled, cycle)) = first_in_cycle(found, history, control)? else { return Ok(None) };
    let board = settled.board(control)?;
    if weight(&board, control)? * u128::from(cycle.period()) < (EFFORT_TO_TAKE_APART / 16).into() {
        let mut work = Work::new(EFFORT_TO_TAKE_APART, cache, control);
        if let Some(proof) = optional(growth::prove_from(
            &board,
            &Expected { laps: vec![cycle.period()], motions: Vec::new(), degree: 0 },
            &mut work,
        ))? {
            return Ok(Some(Finding::Machines { settled, proof }));
        }
    }
    Ok(Some(Finding::Giant { settled, cycle }))
}

/// A generation that recurs is followed only by such, so the first is found by halving.
fn first_in_cycle(
    found: Return,
    history: &[Snapshot],
    control: &Control,
) -> Result<Option<(Snapshot, Cycle)>> {
    let mut known = BTreeMap::from_iter(history.iter().map(|own| (own.elapsed, own.clone())));
    let mut at = |elapsed: u64| -> Result<Board> {
        let earlier = known.range(..=elapsed).next_back().map_or(&history[0], |(_, own)| own);
        let board = earlier.board(control)?.advanced(elapsed - earlier.elapsed, control)?;
        known.insert(elapsed, Snapshot::on_board(elapsed, board.clone()));
        Ok(board)
    };
    let mut is_in_cycle = |elapsed| -> Result<bool> {
        Ok(shift_between(&at(elapsed)?, &at(elapsed + found.generations)?, control)?.is_some())
    };
    let (mut outside, mut inside) = (0, found.since);
    if inside > 0 && is_in_cycle(0)? {
        inside = 0;
    }
    while inside - outside > 1 {
        let middle = outside.midpoint(inside);
        if is_in_cycle(middle)? { inside = middle } else { outside = middle }
    }
    let board = at(inside)?;
    Ok(Cycle::check(&board, found.generations, control)?
        .map(|cycle| (Snapshot::on_board(inside, board), cycle)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Pattern;

    #[test]
    fn a_cycle_that_began_late_is_found_from_its_end() {
        // The diehard is gone at 130, which leaves the pentadecathlon.
        let control = &Control::default();
        let pattern = Pattern::parse("6bo$2o$bo3b3o80$2bo4bo$2ob4ob2o$2bo4bo!", None, control);
        let start = pattern.unwrap().into_bare_board(Default::default, control, &mut Vec::new());
        let start = Snapshot::on_board(0, start.unwrap());
        let history = [0, 64, 128, 136, 160].map(|elapsed| start.later(elapsed, control).unwrap());
        assert!(late_return(&history[..3], control).unwrap().is_none());
        let found = late_return(&history, control).unwrap().unwrap();
        let (settled, cycle) = first_in_cycle(found, &history, control).unwrap().unwrap();
        assert_eq!((settled.elapsed, cycle.period()), (130, 15));
    }
}
