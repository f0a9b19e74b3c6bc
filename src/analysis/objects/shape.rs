//! What is worked out once for each pattern that recurs by itself, wherever it is found.

use std::cell::OnceCell;
use std::rc::Rc;

use num_integer::Integer;

use super::identify;
use super::orbit::{Orbit, Trial};
use super::species::{Names, Part};
use crate::analysis::cells::{LiveCell, Offset, Velocity, World};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Coord, Rect};

/// The first and the last row and column of a rectangle, in parts of a cell.
pub type Corners = [Offset; 2];

/// An orbit, with the room that it takes and the objects that it consists of.
pub struct Shape {
    pub(super) orbit: Orbit,
    pub(super) velocity: Velocity,
    /// A box that moves at an even speed and always holds the cells: at time 0, and at the scale of the
    /// velocity's own time.
    pub(super) envelope: Corners,
    /// The envelope in whole cells.
    pub(super) bounds: Rect,
    objects: OnceCell<Vec<(Part, Orbit)>>,
    /// They are shared with the other shapes of its world.
    names: Rc<Names>,
}

impl Shape {
    /// As [`Orbit::trial`]. A shape is made in no other way and never changes, so the checker can trust its phases.
    pub fn trial(
        cells: &[LiveCell],
        world: &World,
        longest_period: u64,
        names: &Rc<Names>,
        control: &Control,
    ) -> Result<Trial<Rc<Self>>> {
        let trial = Orbit::trial(cells, world, longest_period, control)?;
        Ok(trial.map(|orbit| Rc::new(Self::new(orbit, Rc::clone(names)))))
    }

    fn new(orbit: Orbit, names: Rc<Names>) -> Self {
        let velocity = Velocity::new(orbit.displacement, orbit.period());
        let scale = velocity.time();
        let speed = velocity.offset(scale);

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
        let span =
            |axis: usize| low[axis].div_euclid(scale)..Integer::div_ceil(&high[axis], &scale) + 1;
        let bounds = Rect::spanning(span(0), span(1));
        Self { orbit, velocity, envelope: [low, high], bounds, objects: OnceCell::new(), names }
    }

    pub fn period(&self) -> u64 {
        self.orbit.period()
    }

    /// The objects that it consists of, each with its share of the orbit.
    pub fn objects(&self, control: &Control) -> Result<&[(Part, Orbit)]> {
        if let Some(objects) = self.objects.get() {
            return Ok(objects);
        }
        let objects = identify::objects_with_names(&self.orbit, &self.names, control)?;
        Ok(self.objects.get_or_init(|| objects))
    }
}
