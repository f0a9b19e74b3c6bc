//! Finding a board that becomes a given one.

use std::sync::Arc;

use super::area::{Area, cells};
use super::clauses::{Clause, clauses};
use super::counter::more_than;
use super::formula::{Bit, Formula};
use super::orphan::is_orphan;
use crate::base::control::Control;
use crate::base::error::{Error, Result, bail};
use crate::base::geometry::{Cell, Coord, Rect};
use crate::board::Board;
use crate::build::generation_before;
use crate::engine::Quadtree;
use crate::search::tables::tables;
use crate::topology::Space;

pub struct PredecessorQuery {
    /// How far beyond the bounds it may reach, where there is no edge.
    pub margin: u64,
    pub generations: u64,
    /// Whether it must have as few live cells as can be.
    pub fewest: bool,
}

impl Default for PredecessorQuery {
    fn default() -> Self {
        Self { margin: 2, generations: 1, fewest: false }
    }
}

/// `None` if there is none: between the edges, and within the margin where there are no edges.
pub fn predecessor(
    board: &Board,
    query: &PredecessorQuery,
    control: &Control,
) -> Result<Option<Board>> {
    let board = &board.unmarked_for("predecessor", control)?;
    let tables = tables(&board.rule())?;
    if query.generations == 0 {
        bail!("`generations` must be at least 1");
    }
    let first_generation = generation_before(board, query.generations);
    let search = Search {
        board,
        query,
        first_generation,
        clauses: tables.iter().map(clauses).collect(),
        control,
    };
    let cells = match board.bounds() {
        Some(bounds) => search.near_or_far(bounds)?,
        None => Some(Vec::new()),
    };
    let Some(cells) = cells else { return Ok(None) };

    let found =
        board.with_cells(Quadtree::from_cells(&cells), control)?.at_generation(first_generation);
    if !found.advanced(query.generations, control)?.same_cells(board, control)? {
        return Err(Error::bug("the search found a predecessor that fails when it is stepped"));
    }
    Ok(Some(found))
}

struct Search<'a> {
    board: &'a Board,
    query: &'a PredecessorQuery,
    first_generation: u64,
    /// Those of every generation, or those of the even and the odd ones.
    clauses: Vec<Arc<[Clause]>>,
    control: &'a Control,
}

impl Search<'_> {
    /// Between edges too it looks near the pattern first, which is quicker and leaves no litter far away.
    fn near_or_far(&self, bounds: Rect) -> Result<Option<Vec<Cell>>> {
        let (space, mut margin) = (self.board.space(), Coord::from(self.query.margin));
        let whole = from_edge_to_edge(bounds.padded(margin), space);
        let size = |rect: Rect| rect.rows.saturating_mul(rect.cols);
        loop {
            let near = bounds.padded(margin).intersection(whole);
            if size(near) >= size(whole) / 2 {
                return self.within(whole, None);
            }
            match self.within(near, None)? {
                Some(found) if self.query.fewest => {
                    // Each cell that matters is linked to the pattern by a chain of cells that affect each other.
                    let longest_chain =
                        self.query.generations.saturating_mul(2 * found.len() as u64);
                    let useful = self.reach(bounds, longest_chain).intersection(whole);
                    return self.within(useful.union(near), Some(found));
                }
                Some(found) => return Ok(Some(found)),
                None if is_orphan(self.board, self.control)? => return Ok(None),
                None => margin = 2 * margin + 1,
            }
        }
    }

    /// A predecessor within the rectangle. With `fewest` it is `best` unless there is a smaller one.
    fn within(&self, rect: Rect, mut best: Option<Vec<Cell>>) -> Result<Option<Vec<Cell>>> {
        let mut formula = Formula::new(self.control);
        let first = self.require_history(rect, &mut formula)?;
        if best.is_none() && formula.solve()? {
            best = Some(first.live_cells(&formula));
        }
        let Some(mut best) = best else { return Ok(None) };
        if self.query.fewest {
            let more_than = more_than(&mut formula, &first.bits, best.len())?;
            // A board with live cells has no empty predecessor.
            while best.len() > 1 {
                formula.require_any([more_than[best.len() - 1].is(false)]);
                if !formula.solve()? {
                    break;
                }
                best = first.live_cells(&formula);
            }
        }
        Ok(Some(best))
    }

    /// Links each generation to the next, from the last backward, and gives the cells of the first.
    fn require_history(&self, rect: Rect, formula: &mut Formula) -> Result<Area> {
        let (space, generations) = (self.board.space(), self.query.generations);
        let mut next: Option<Area> = None;
        for age in (0..generations).rev() {
            let clauses =
                &self.clauses[((self.first_generation + age) % self.clauses.len() as u64) as usize];
            let area = Area::new(self.reach(rect, age), formula, clauses)?;
            let bit_at = |at| space.locate(at).map_or(Bit::Known(false), |cell| area.bit(cell));
            for cell in cells(self.reach(rect, age + 1)) {
                let next = match &next {
                    Some(next) => next.bit(cell),
                    None => Bit::Known(self.board.state(cell) == 1),
                };
                formula.require_transition(clauses, cell, bit_at, next)?;
            }
            next = Some(area);
        }
        Ok(next.expect("there is at least one generation"))
    }

    /// A rectangle round all that cells within `rect` can affect in that many generations.
    fn reach(&self, rect: Rect, generations: u64) -> Rect {
        let (space, grown) = (self.board.space(), rect.padded(Coord::from(generations)));
        if !space.wraps() || space.rect().encloses(grown) {
            return grown.intersection(space.rect());
        }
        from_edge_to_edge(grown, space)
    }
}

/// The rectangle, stretched in each direction in which the space has edges.
fn from_edge_to_edge(rect: Rect, space: Space) -> Rect {
    let (rows, cols) = space.lengths();
    Rect::spanning(
        rows.map_or(rect.top..rect.bottom(), |rows| 0..rows.into()),
        cols.map_or(rect.left..rect.right(), |cols| 0..cols.into()),
    )
}
