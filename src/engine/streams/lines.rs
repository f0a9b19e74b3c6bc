//! Gliders sorted so that the one which will next pass a place is quick to find.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::glider::{Glider, Heading};
use crate::base::geometry::Coord;

/// What the gliders of one line have in common. All is in their mirror.
#[derive(Clone, Copy)]
pub enum Line {
    Row,
    Column,
    /// The diagonal along which they fly.
    Lane,
}

impl Line {
    /// The number of the glider's line, and how far ahead it is on that line.
    pub fn place_of(self, Glider { row, col, .. }: Glider) -> (Coord, Coord) {
        match self {
            Self::Row => (row, col),
            Self::Column => (col, row),
            Self::Lane => (row - col, row),
        }
    }

    fn glider_at(self, (heading, line, ahead): (Heading, Coord, Coord)) -> Glider {
        let (row, col) = match self {
            Self::Row => (line, ahead),
            Self::Column => (ahead, line),
            Self::Lane => (ahead, ahead - line),
        };
        Glider { heading, row, col }
    }
}

/// A set of gliders, sorted by each kind of line. Gliders of one heading never change their order.
#[derive(Default)]
pub struct Lines([BTreeSet<(Heading, Coord, Coord)>; 3]);

impl Lines {
    pub fn len(&self) -> usize {
        self.0[0].len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Glider> {
        self.0[Line::Row as usize].iter().map(|&key| Line::Row.glider_at(key))
    }

    pub fn insert(&mut self, glider: Glider) {
        for (set, key) in self.0.iter_mut().zip(keys(glider)) {
            set.insert(key);
        }
    }

    pub fn remove(&mut self, glider: Glider) {
        for (set, key) in self.0.iter_mut().zip(keys(glider)) {
            set.remove(&key);
        }
    }

    /// Those of the `lines` that have a glider.
    pub fn in_use(
        &self,
        kind: Line,
        heading: Heading,
        lines: RangeInclusive<Coord>,
    ) -> impl Iterator<Item = Coord> {
        let (first, last) = lines.into_inner();
        let first_from = move |line: Coord| {
            let &(found, line, _) =
                self.0[kind as usize].range((heading, line, Coord::MIN)..).next()?;
            (found == heading && line <= last).then_some(line)
        };
        std::iter::successors(first_from(first), move |line| first_from(line + 1))
    }

    /// The gliders of a line that are no further ahead than `limit`, from the foremost.
    pub fn up_to(
        &self,
        kind: Line,
        heading: Heading,
        line: Coord,
        limit: Coord,
    ) -> impl Iterator<Item = Glider> {
        let keys = self.0[kind as usize].range(..=(heading, line, limit)).rev();
        keys.take_while(move |key| (key.0, key.1) == (heading, line))
            .map(move |&key| kind.glider_at(key))
    }
}

fn keys(glider: Glider) -> [(Heading, Coord, Coord); 3] {
    [Line::Row, Line::Column, Line::Lane].map(|kind| {
        let (line, ahead) = kind.place_of(glider);
        (glider.heading, line, ahead)
    })
}
