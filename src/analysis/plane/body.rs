//! Recurring patterns at their places, and when they can come near each other.

use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::analysis::orbit::{Orbit, cells_of, moved};
use crate::board::Board;
use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Cell, Rect};

/// Rows and columns that need not be whole.
pub type Vector = [f64; 2];

/// Cells further apart than this have no neighbour in common. The excess covers rounding.
const CONTACT: f64 = 2.001;

/// An orbit, shifted to where it is at time 0.
#[derive(Clone)]
pub struct Body {
    pub orbit: Rc<Orbit>,
    pub origin: Cell,
    /// The corners, from `origin`, of a box that moves at an even speed and always holds the cells.
    envelope: [Vector; 2],
}

impl Body {
    pub fn new(orbit: Orbit) -> Self {
        let mut body = Self {
            orbit: Rc::new(orbit),
            origin: (0, 0),
            envelope: [[f64::MAX; 2], [f64::MIN; 2]],
        };
        let velocity = body.velocity();
        for (time, bounds) in
            body.orbit.phases.iter().filter_map(|phase| Rect::around(phase)).enumerate()
        {
            for (axis, (low, high)) in
                [(bounds.top, bounds.bottom()), (bounds.left, bounds.right())]
                    .into_iter()
                    .enumerate()
            {
                let travelled = velocity[axis] * time as f64;
                body.envelope[0][axis] = body.envelope[0][axis].min(low as f64 - travelled);
                body.envelope[1][axis] = body.envelope[1][axis].max((high - 1) as f64 - travelled);
            }
        }
        body
    }

    pub fn at(&self, origin: Cell) -> Self {
        Self { origin, ..self.clone() }
    }

    /// Equal fractions give equal floats, so velocities can be compared.
    pub fn velocity(&self) -> Vector {
        let (rows, cols) = self.orbit.displacement;
        [rows, cols].map(|distance| distance as f64 / self.orbit.period() as f64)
    }

    pub fn cells_at(&self, time: i64) -> impl Iterator<Item = Cell> {
        let (phase, (down, across)) = self.orbit.at(time);
        moved(phase, (self.origin.0 + down, self.origin.1 + across))
    }

    /// The envelope at time 0, in whole cells.
    pub fn reach(&self) -> Rect {
        let [low, high] = self.envelope;
        let span = |axis: usize| low[axis].floor() as i128..high[axis].ceil() as i128 + 1;
        Rect::spanning(span(0), span(1)).shifted(self.origin.0.into(), self.origin.1.into())
    }

    /// The corners of the box of shifts that would bring this body within contact of the other.
    pub fn approach(&self, other: &Self) -> [Vector; 2] {
        let apart = [(self.origin.0, other.origin.0), (self.origin.1, other.origin.1)]
            .map(|(own, others)| (i128::from(others) - i128::from(own)) as f64);
        let margin = |axis: usize| CONTACT + apart[axis].abs() * 1e-12;
        [
            [0, 1].map(|axis| {
                apart[axis] + other.envelope[0][axis] - self.envelope[1][axis] - margin(axis)
            }),
            [0, 1].map(|axis| {
                apart[axis] + other.envelope[1][axis] - self.envelope[0][axis] + margin(axis)
            }),
        ]
    }

    /// The times, past and future, at which the two envelopes are in contact.
    pub fn contact(&self, other: &Self) -> Option<RangeInclusive<f64>> {
        passage(self.approach(other), difference(self.velocity(), other.velocity()))
    }
}

pub fn difference(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1]]
}

/// The times at which a point that leaves the origin with this velocity is inside the box.
pub fn passage([low, high]: [Vector; 2], velocity: Vector) -> Option<RangeInclusive<f64>> {
    let (mut first, mut last) = (f64::NEG_INFINITY, f64::INFINITY);
    for axis in 0..2 {
        if velocity[axis] != 0.0 {
            let (a, b) = (low[axis] / velocity[axis], high[axis] / velocity[axis]);
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        } else if low[axis] > 0.0 || high[axis] < 0.0 {
            return None;
        }
    }
    (first <= last).then_some(first..=last)
}

/// The last time at which any two bodies of different velocities are in contact.
pub fn last_contact(bodies: &[Body], control: &Control) -> Result<f64> {
    let mut sorted =
        Vec::from_iter(bodies.iter().map(|body| (body.velocity().map(f64::to_bits), body)));
    sorted.sort_by_key(|(velocity, _)| *velocity);
    let (mut last, mut start) = (f64::NEG_INFINITY, 0);
    for fleet in sorted.chunk_by(|a, b| a.0 == b.0) {
        for (_, body) in fleet {
            control.check()?;
            let contacts = sorted[..start].iter().filter_map(|(_, other)| body.contact(other));
            last = contacts.fold(last, |last, contact| last.max(*contact.end()));
        }
        start += fleet.len();
    }
    Ok(last)
}

/// Whether the board has just these cells, and each of them is given once.
pub fn agree(board: &Board, cells: impl Iterator<Item = Cell>, control: &Control) -> Result<bool> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    Ok(cells == cells_of(board, control)?)
}
