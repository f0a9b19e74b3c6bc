//! What is worked out once for each pattern that recurs by itself, wherever it is found.

use std::cell::OnceCell;

use num_integer::Integer;

use super::identify;
use super::orbit::Orbit;
use super::species::Part;
use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Cell, Coord, Rect};

/// Rows and columns, in parts of a cell.
pub type Offset = [Coord; 2];

/// The first and the last offset of a rectangle.
pub type Corners = [Offset; 2];

/// So many rows and columns in so many generations, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity {
    distance: Cell,
    pub time: i64,
}

impl Velocity {
    pub const REST: Self = Self { distance: (0, 0), time: 1 };

    pub fn new((rows, cols): Cell, period: u64) -> Self {
        let common = (period as i64).gcd(&rows).gcd(&cols);
        Self { distance: (rows / common, cols / common), time: period as i64 / common }
    }

    /// Whether it is at least as fast as the other: downward for axis 0, and to the right for axis 1.
    pub fn keeps_up_with(self, other: Self, axis: usize) -> bool {
        let along = |velocity: Self| Coord::from(<[i64; 2]>::from(velocity.distance)[axis]);
        along(self) * Coord::from(other.time) >= along(other) * Coord::from(self.time)
    }

    /// The distance in one generation. Precondition: `scale` is a multiple of `time`.
    pub fn scaled(self, scale: Coord) -> Offset {
        let laps = scale / Coord::from(self.time);
        [self.distance.0, self.distance.1].map(|distance| Coord::from(distance) * laps)
    }
}

pub struct Shape {
    pub orbit: Orbit,
    pub velocity: Velocity,
    /// A box that moves at an even speed and always holds the cells: at time 0, and at the scale of the
    /// velocity's own time.
    pub envelope: Corners,
    /// The envelope in whole cells.
    pub bounds: Rect,
    objects: OnceCell<Vec<(Part, Orbit)>>,
}

impl Shape {
    pub fn new(orbit: Orbit) -> Self {
        let velocity = Velocity::new(orbit.displacement, orbit.period());
        let scale = Coord::from(velocity.time);
        let speed = velocity.scaled(scale);

        let [mut low, mut high] = [[Coord::MAX; 2], [Coord::MIN; 2]];
        for (time, phase) in (0..).zip(&orbit.phases) {
            let bounds = orbit.world.bounds(phase);
            let (first, last) =
                ([bounds.top, bounds.left], [bounds.bottom() - 1, bounds.right() - 1]);
            for axis in 0..2 {
                low[axis] = low[axis].min(first[axis] * scale - speed[axis] * time);
                high[axis] = high[axis].max(last[axis] * scale - speed[axis] * time);
            }
        }
        let span = |axis: usize| low[axis].div_euclid(scale)..divide_up(high[axis], scale) + 1;
        let bounds = Rect::spanning(span(0), span(1));
        Self { orbit, velocity, envelope: [low, high], bounds, objects: OnceCell::new() }
    }

    /// The objects that it consists of, each with its share of the orbit.
    pub fn objects(&self, control: &Control) -> Result<&[(Part, Orbit)]> {
        if let Some(objects) = self.objects.get() {
            return Ok(objects);
        }
        let objects = identify::objects_in(&self.orbit, control)?;
        Ok(self.objects.get_or_init(|| objects))
    }
}

pub fn divide_up(dividend: Coord, divisor: Coord) -> Coord {
    Integer::div_ceil(&dividend, &divisor)
}
