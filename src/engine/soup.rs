//! A small two-state pattern on the plane, given as a list of cells. It is far cheaper to start than a board.

use std::cell::Cell as Slot;

use super::Kernel;
use super::arena::{Arena, PASS};
use super::table::{self, Role};
use crate::base::geometry::{Cell, Rect};
use crate::rule::Rule;
use crate::topology::Space;

/// Past this, a pattern is unlikely ever to become calm.
const MOST_GENERATIONS: u64 = 60_000;

/// Generations between two looks for a cycle. The common periods divide it.
const LOOK_EVERY: u64 = 30 * PASS;

/// A cycle is noticed if a multiple of its period is at most this many looks.
const LOOKS_REMEMBERED: usize = 32;

// Setting an engine up takes longer than running a soup, so each thread keeps the one that it used last.
thread_local!(static IDLE: Slot<Option<(Space, Box<Arena>)>> = const { Slot::new(None) });

pub struct Soup {
    engine: Box<Arena>,
    has_been_calm: bool,
}

impl Soup {
    /// Does the job on a soup of these cells, which lie within `bounds` and come in reading order. It is
    /// `None` if there is no engine for such a soup.
    pub fn with<T>(
        cells: impl Iterator<Item = Cell>,
        bounds: Rect,
        space: Space,
        rule: &Rule,
        job: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if !Arena::holds(bounds) {
            return None;
        }
        // Going through the table can take longer than a soup does, so it is left out if the last engine fits.
        let mut engine = match IDLE.take() {
            Some((own, engine)) if own == space && engine.rule() == rule => engine,
            _ => table::roles(space, rule).find_map(|role| match role {
                Role::Soups(start) => Some(Box::new(start(Kernel::new(rule)))),
                _ => None,
            })?,
        };
        engine.load_list(bounds, cells);
        let mut soup = Self { engine, has_been_calm: false };
        let result = job(&mut soup);
        IDLE.set(Some((space, soup.engine)));
        Some(result)
    }

    /// Counted from its start.
    pub fn generation(&self) -> u64 {
        self.engine.generation()
    }

    /// In reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        self.engine.cells()
    }

    /// Visits the same cells in sets, each in reading order, of which no two have a neighbour in common.
    pub fn for_each_cluster(&mut self, visit: impl FnMut(&[Cell])) {
        self.engine.for_each_cluster(visit);
    }

    /// Returns false, at some earlier generation, if the pattern has grown too large.
    pub fn advance(&mut self, generations: u64) -> bool {
        self.engine.advance_by(generations)
    }

    /// Advances until all but its escaping ships seems to repeat, and returns a multiple of that period. It
    /// is `None` at generation `limit`, or once the pattern is unlikely to become calm. `watch` sees it every
    /// hundred generations or so.
    ///
    /// A calm need not last, since a ship may be on its way to something. A further call looks for a later one.
    pub fn run_until_calm(&mut self, limit: u64, mut watch: impl FnMut(&Self)) -> Option<u64> {
        let wait = (self.generation() / 4).max(64).next_multiple_of(8);
        if std::mem::replace(&mut self.has_been_calm, true) && !self.advance(wait) {
            return None;
        }
        let mut latest_first = [0; LOOKS_REMEMBERED];
        let limit = limit.min(MOST_GENERATIONS);
        while self.generation() + PASS <= limit {
            let next_look = (self.generation() + 1).next_multiple_of(LOOK_EVERY);
            if !self.engine.advance_towards(next_look.min(limit)) {
                break;
            } else if self.engine.is_at_rest() {
                return Some(2 * PASS);
            } else if self.generation().is_multiple_of(LOOK_EVERY) {
                let fingerprint = self.engine.fingerprint() | 1;
                if let Some(age) = latest_first.iter().position(|&known| known == fingerprint) {
                    return Some((age as u64 + 1) * LOOK_EVERY);
                } else if self.engine.is_overworked() {
                    break;
                }
                latest_first.copy_within(..LOOKS_REMEMBERED - 1, 1);
                latest_first[0] = fingerprint;
                watch(self);
            }
        }
        None
    }
}
