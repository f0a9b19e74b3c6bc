//! What a search is asked, and how one of its branches stands.

use super::health::{Deadlines, Health};
use super::shapes::{Clashes, Placement, Shape};
use crate::analysis::World;
use crate::base::geometry::Size;
use crate::engine::{Area, Bitmap, RowRule};
use crate::rule::NextStates;

pub const MOST_CATALYSTS: usize = 8;

pub struct Problem {
    pub world: World,
    pub rule: RowRule,
    pub table: NextStates,
    pub shapes: Vec<Shape>,
    pub clashes: Clashes,
    /// The most rows or columns of a zone.
    pub widest: i64,
    pub start: Bitmap,
    pub region: Area,
    /// What the catalysts may span together.
    pub fit: Size,
    pub count: usize,
    pub deadlines: Deadlines,
}

impl Problem {
    /// The part of `region` in which a further catalyst must lie, so that it fits with this one.
    #[inline]
    pub fn region_beside(&self, own: Placement, region: &Area) -> Area {
        let Area { rows, cols } = own.bounds(&self.shapes);
        region.intersection(&Area {
            rows: rows.end - self.fit.rows..rows.start + self.fit.rows,
            cols: cols.end - self.fit.cols..cols.start + self.fit.cols,
        })
    }

    /// Whether the two touch, or are not stable together.
    #[inline]
    pub fn clash(&self, first: Placement, second: Placement) -> bool {
        self.clashes.has(first, second, &self.shapes, &self.table)
    }

    #[inline]
    pub fn next_health(
        &self,
        own: Placement,
        health: Health,
        time: u32,
        is_intact: bool,
    ) -> Health {
        health.next(time, is_intact, self.shapes[own.shape].recover_within, self.deadlines)
    }
}

/// One generation of a branch.
#[derive(Clone)]
pub struct Moment {
    pub time: u32,
    /// The pattern with the catalysts.
    pub cells: Bitmap,
    /// In the order in which they were placed.
    pub healths: [Health; MOST_CATALYSTS],
}

/// A placement, with the generation of its branch that first reaches it.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    pub moment: &'a Moment,
    pub placement: Placement,
}

/// How a branch ends, unless a further catalyst prevents it.
#[derive(Clone, Copy)]
pub struct Loss {
    pub catalyst: Placement,
    /// When it was disturbed, which is 0 if it never was, and when it is lost.
    pub since: u32,
    pub time: u32,
}

impl Loss {
    /// Whether a catalyst that is reached at that time has to prevent it. An earlier one may instead see the
    /// reaction through before the trouble starts.
    pub fn binds(&self, time: u32, deadlines: Deadlines) -> bool {
        time + 2 + deadlines.stay >= self.since
    }

    /// The cells whose next state, at that time, can still make a difference to it.
    #[inline]
    pub fn cone(&self, time: u32, shapes: &[Shape]) -> Area {
        self.catalyst.zone_area(shapes).padded((self.time - time - 1).into())
    }
}
