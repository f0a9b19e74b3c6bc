//! Recurring patterns at their places, and when they can come near each other.
//!
//! All of it is in whole numbers. A velocity is a fraction, so positions are measured in parts of a
//! cell: `scale` parts, where `scale` is a multiple of the periods concerned.

use std::ops::RangeInclusive;
use std::rc::Rc;

use num_integer::Integer;

use crate::analysis::orbit::Orbit;
use crate::analysis::world::{LiveCell, cells_of, moved};
use crate::board::Board;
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
    time: i64,
}

impl Velocity {
    /// The distance in one generation. Precondition: `scale` is a multiple of the period.
    pub fn scaled(self, scale: Coord) -> Offset {
        let laps = scale / Coord::from(self.time);
        [self.distance.0, self.distance.1].map(|distance| Coord::from(distance) * laps)
    }
}

/// An orbit, shifted to where it is at time 0.
#[derive(Clone)]
pub struct Body {
    pub orbit: Rc<Orbit>,
    pub origin: Cell,
    pub velocity: Velocity,
    /// A box that moves at an even speed and always holds the cells: at time 0, from `origin`, and at
    /// the scale of the velocity's own time.
    envelope: Corners,
}

impl Body {
    pub fn new(orbit: Orbit) -> Self {
        let ((rows, cols), period) = (orbit.displacement, orbit.period() as i64);
        let common = period.gcd(&rows).gcd(&cols);
        let velocity = Velocity { distance: (rows / common, cols / common), time: period / common };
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
        Self { orbit: Rc::new(orbit), origin: (0, 0), velocity, envelope: [low, high] }
    }

    pub fn at(&self, origin: Cell) -> Self {
        Self { origin, ..self.clone() }
    }

    pub fn cells_at(&self, time: i64) -> impl Iterator<Item = LiveCell> {
        let (phase, (down, across)) = self.orbit.at(time);
        moved(phase, (self.origin.0 + down, self.origin.1 + across))
    }

    /// The envelope at time 0, in whole cells.
    pub fn bounds(&self) -> Rect {
        let scale = Coord::from(self.velocity.time);
        let [low, high] = self.envelope(scale);
        let span = |axis: usize| low[axis].div_euclid(scale)..divide_up(high[axis], scale) + 1;
        Rect::spanning(span(0), span(1))
    }

    fn contact_distance(&self) -> Coord {
        self.orbit.world.contact().into()
    }

    fn envelope(&self, scale: Coord) -> Corners {
        let origin = [self.origin.0, self.origin.1].map(Coord::from);
        let factor = scale / Coord::from(self.velocity.time);
        self.envelope.map(|corner| [0, 1].map(|axis| origin[axis] * scale + corner[axis] * factor))
    }

    /// The shifts that would bring this body into contact with the other.
    pub fn approach(&self, other: &Self, scale: Coord) -> Corners {
        let (own, others) = (self.envelope(scale), other.envelope(scale));
        [
            [0, 1].map(|axis| others[0][axis] - own[1][axis] - self.contact_distance() * scale),
            [0, 1].map(|axis| others[1][axis] - own[0][axis] + self.contact_distance() * scale),
        ]
    }

    /// The generations, past and future, in which the two envelopes are in contact.
    pub fn contact(&self, other: &Self) -> Option<RangeInclusive<Coord>> {
        let scale = self.velocity.time.lcm(&other.velocity.time).into();
        let drift = difference(self.velocity.scaled(scale), other.velocity.scaled(scale));
        passage(self.approach(other, scale), drift)
    }

    /// The last generation in which cells of the two have a neighbour in common. If there are too many
    /// cells and generations to go through, or a seam lies between them, it is the last in which their envelopes are in contact.
    fn last_touch(&self, other: &Self) -> Option<Coord> {
        const MOST_COMPARISONS: Coord = 1 << 20;
        let times = self.contact(other)?;
        let pairs = (self.orbit.phases[0].len() * other.orbit.phases[0].len()) as Coord;
        if times.end() - times.start() > MOST_COMPARISONS / pairs || self.orbit.world.space.wraps()
        {
            return Some(*times.end());
        }
        times.rev().find(|&time| {
            let others = Vec::from_iter(other.far_cells_at(time));
            self.far_cells_at(time).any(|own| {
                others.iter().any(|&cell| {
                    difference(own, cell).iter().all(|gap| gap.abs() <= self.contact_distance())
                })
            })
        })
    }

    /// As `cells_at`, for times so far off that the cells may be past the limits of the plane.
    fn far_cells_at(&self, time: Coord) -> impl Iterator<Item = Offset> {
        let (laps, phase) = time.div_mod_floor(&self.orbit.period().into());
        let (down, across) = self.orbit.displacement;
        let top = Coord::from(self.origin.0) + laps * Coord::from(down);
        let left = Coord::from(self.origin.1) + laps * Coord::from(across);
        let cells = self.orbit.phases[phase as usize].iter();
        cells.map(move |&LiveCell { at: (row, col), .. }| {
            [top + Coord::from(row), left + Coord::from(col)]
        })
    }
}

pub fn difference(a: Offset, b: Offset) -> Offset {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn divide_up(dividend: Coord, divisor: Coord) -> Coord {
    Integer::div_ceil(&dividend, &divisor)
}

/// The generations in which a point that leaves the origin with this velocity is inside the box.
fn passage([low, high]: Corners, velocity: Offset) -> Option<RangeInclusive<Coord>> {
    let (mut first, mut last) = (Coord::MIN, Coord::MAX);
    for axis in 0..2 {
        let (entry, exit) = match velocity[axis].signum() {
            1 => (low[axis], high[axis]),
            -1 => (high[axis], low[axis]),
            _ if (low[axis]..=high[axis]).contains(&0) => continue,
            _ => return None,
        };
        first = first.max(divide_up(entry, velocity[axis]));
        last = last.min(Integer::div_floor(&exit, &velocity[axis]));
    }
    (first <= last).then_some(first..=last)
}

/// The last generation in which any two bodies of different velocities are in contact.
pub fn last_contact(bodies: &[Body], control: &Control) -> Result<Option<Coord>> {
    let mut sorted = Vec::from_iter(bodies);
    sorted.sort_by_key(|body| body.velocity);
    let fleets = Vec::from_iter(sorted.chunk_by(|a, b| a.velocity == b.velocity));
    let mut last = None;
    for (index, fleet) in fleets.iter().enumerate() {
        for other_fleet in &fleets[..index] {
            last = last.max(last_contact_between([fleet, other_fleet], control)?);
        }
    }
    Ok(last)
}

/// Seen from one fleet, each body of the other sweeps out a lane. Only bodies whose lanes overlap can
/// meet, so the lanes are gone through from one side to the other.
fn last_contact_between(fleets: [&[&Body]; 2], control: &Control) -> Result<Option<Coord>> {
    let [a, b] = fleets.map(|fleet| fleet[0].velocity);
    let scale = a.time.lcm(&b.time).into();
    let [down, across] = difference(a.scaled(scale), b.scaled(scale));
    let lane = |body: &Body| {
        let bounds = body.bounds().padded(body.contact_distance());
        let rows = [bounds.top, bounds.bottom()].map(|row| row * across);
        let cols = [bounds.left, bounds.right()].map(|col| -col * down);
        (rows[0].min(rows[1]) + cols[0].min(cols[1]), rows[0].max(rows[1]) + cols[0].max(cols[1]))
    };
    let mut lanes = Vec::new();
    for (side, fleet) in fleets.into_iter().enumerate() {
        lanes.extend(fleet.iter().map(|&body| (lane(body), side, body)));
    }
    lanes.sort_unstable_by_key(|&((start, _), ..)| start);

    let mut open: [Vec<(Coord, &Body)>; 2] = Default::default();
    let mut last = None;
    for ((start, end), side, body) in lanes {
        control.check()?;
        open[1 - side].retain(|&(other_end, _)| other_end >= start);
        last =
            last.max(open[1 - side].iter().filter_map(|(_, other)| body.last_touch(other)).max());
        open[side].push((end, body));
    }
    Ok(last)
}

/// The period after which every body is in the same phase; `None` if it is past the limit for generations.
pub fn common_period<'a>(mut bodies: impl Iterator<Item = &'a Body>) -> Option<u64> {
    bodies.try_fold(1u64, |period, body| {
        let own = body.orbit.period();
        (period / period.gcd(&own)).checked_mul(own).filter(|&period| period <= 1 << 62)
    })
}

/// Whether the board has just these cells, and each of them is given once.
pub fn agree(
    board: &Board,
    cells: impl Iterator<Item = LiveCell>,
    control: &Control,
) -> Result<bool> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    Ok(cells == cells_of(board, control)?)
}
