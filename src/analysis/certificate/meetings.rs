//! When bodies come near each other.
//!
//! All of it is in whole numbers. A velocity is a fraction, so positions are measured in parts of a
//! cell: `scale` parts, where `scale` is a multiple of the periods concerned.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use num_integer::Integer;

use crate::analysis::cells::{LiveCell, Offset, Velocity, for_each_near_pair};
use crate::analysis::objects::{Body, Corners};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Coord, Rect};

impl Body {
    fn contact_distance(&self) -> Coord {
        self.orbit().world.contact().into()
    }

    /// The generations, past and future, in which the two envelopes are in contact.
    fn contact(&self, other: &Self) -> Option<RangeInclusive<Coord>> {
        let scale = self.velocity().time().lcm(&other.velocity().time());
        let drift = difference(self.velocity().offset(scale), other.velocity().offset(scale));
        let (own, others) = (self.envelope(scale), other.envelope(scale));
        let reach = self.contact_distance() * scale;
        // These are the shifts that would bring this body into contact with the other.
        let shifts = [
            difference(others[0], own[1]).map(|shift| shift - reach),
            difference(others[1], own[0]).map(|shift| shift + reach),
        ];
        passage(shifts, drift)
    }

    /// From `since` on, the first and the last generation in which cells of the two have a neighbour in
    /// common. If there are too many cells and generations to go through, or a seam lies between
    /// them, they are those in which their envelopes are in contact.
    fn touch(&self, other: &Self, since: Coord) -> Option<RangeInclusive<Coord>> {
        const MOST_COMPARISONS: Coord = 1 << 20;
        let (first, last) = self.contact(other)?.into_inner();
        let mut times = Some(first.max(since)..=last).filter(|times| !times.is_empty())?;
        let pairs = (self.orbit().phases[0].len() * other.orbit().phases[0].len()) as Coord;
        if last - first > MOST_COMPARISONS / pairs || self.orbit().world.space.wraps() {
            return Some(times);
        }
        let touches = |&time: &Coord| self.touches(other, time);
        let first = times.find(touches)?;
        Some(first..=times.rfind(touches).unwrap_or(first))
    }

    /// Whether two near bodies have one velocity, and cells that ever have a neighbour in common. If that
    /// would take long to see, they are taken to.
    pub fn travels_in_touch(&self, other: &Self) -> bool {
        const MOST_COMPARISONS: u64 = 1 << 12;
        if self.velocity() != other.velocity() {
            return false;
        }
        let (own, others) = (self.orbit(), other.orbit());
        let period = own.period().lcm(&others.period());
        let pairs = (own.phases[0].len() * others.phases[0].len()) as u64;
        let is_at_rest = self.velocity() == Velocity::REST;
        if !is_at_rest && self.contact(other).is_none() {
            false
        } else if own.world.space.wraps() {
            true
        } else if period.saturating_mul(pairs) <= MOST_COMPARISONS {
            (0..period).any(|time| self.touches(other, time.into()))
        } else {
            !is_at_rest || self.may_touch_in_any_phases(other)
        }
    }

    /// For two bodies at rest: whether a cell that one ever has is near a cell that the other ever has.
    fn may_touch_in_any_phases(&self, other: &Self) -> bool {
        const MOST_COMPARISONS: usize = 1 << 20;
        let reach = self.contact_distance();
        let places_near = |own: &Self, other: &Self| {
            let near = other.bounds().padded(reach);
            let cells = (0..own.orbit().period()).flat_map(|time| own.cells_at(time as i64));
            BTreeSet::from_iter(
                cells
                    .map(|cell| Rect::cell(cell.at))
                    .filter_map(|place| near.encloses(place).then_some([place.top, place.left])),
            )
        };
        let (own, others) = (places_near(self, other), places_near(other, self));
        let is_near = |a, b| difference(a, b).iter().all(|gap| gap.abs() <= reach);
        own.len().saturating_mul(others.len()) > MOST_COMPARISONS
            || own.iter().any(|&a| others.iter().any(|&b| is_near(a, b)))
    }

    fn touches(&self, other: &Self, time: Coord) -> bool {
        let (others, reach) = (other.far_cells_at(time), self.contact_distance());
        let is_near = |a, b| difference(a, b).iter().all(|gap| gap.abs() <= reach);
        self.far_cells_at(time).any(|own| others.clone().any(|cell| is_near(own, cell)))
    }

    /// As `cells_at`, for times so far off that the cells may be past the limits of the plane.
    fn far_cells_at(&self, time: Coord) -> impl Iterator<Item = Offset> + Clone {
        let (laps, phase) = time.div_mod_floor(&self.orbit().period().into());
        let (down, across) = self.orbit().displacement;
        let top = Coord::from(self.origin.0) + laps * Coord::from(down);
        let left = Coord::from(self.origin.1) + laps * Coord::from(across);
        let cells = self.orbit().phases[phase as usize].iter();
        cells.map(move |&LiveCell { at: (row, col), .. }| {
            [top + Coord::from(row), left + Coord::from(col)]
        })
    }
}

fn difference(a: Offset, b: Offset) -> Offset {
    [a[0] - b[0], a[1] - b[1]]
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
        first = first.max(Integer::div_ceil(&entry, &velocity[axis]));
        last = last.min(Integer::div_floor(&exit, &velocity[axis]));
    }
    (first <= last).then_some(first..=last)
}

/// The stretches of time from `since` on in which bodies of different velocities touch, earliest first.
pub fn meetings(
    bodies: &[Body],
    since: Coord,
    control: &Control,
) -> Result<Vec<RangeInclusive<Coord>>> {
    let mut sorted = Vec::from_iter(bodies);
    sorted.sort_unstable_by_key(|body| body.velocity());
    let fleets = Vec::from_iter(sorted.chunk_by(|a, b| a.velocity() == b.velocity()));
    let bounds_of = |fleet: &[&Body]| fleet.iter().map(|body| body.bounds()).reduce(Rect::union);
    let bounds = Vec::from_iter(fleets.iter().filter_map(|fleet| bounds_of(fleet)));
    let mut meetings = Vec::new();
    for (a, b) in (0..fleets.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let pair = [(fleets[a][0], bounds[a]), (fleets[b][0], bounds[b])];
        if since < 0 || !(has_left(pair[0], pair[1]) || has_left(pair[1], pair[0])) {
            let meet = |a: &Body, b: &Body| meetings.extend(a.touch(b, since));
            for_each_pair_in_a_lane([fleets[a], fleets[b]], control, meet)?;
        }
    }
    meetings.sort_unstable_by_key(|times| *times.start());
    Ok(meetings)
}

/// Whether a fleet, given by one of its bodies and the bounds of all, is clear below or to the right of
/// another at time 0, and stays so.
fn has_left((own, bounds): (&Body, Rect), (other, behind): (&Body, Rect)) -> bool {
    let gaps = [bounds.top - behind.bottom(), bounds.left - behind.right()];
    let keeps_up = |axis| own.velocity().keeps_up_with(other.velocity(), axis);
    (0..2).any(|axis| gaps[axis] >= own.contact_distance() && keeps_up(axis))
}

/// Seen from one fleet, each body of the other sweeps out a lane. Only bodies whose lanes overlap can
/// meet, so the lanes are gone through from one side to the other.
fn for_each_pair_in_a_lane(
    fleets: [&[&Body]; 2],
    control: &Control,
    mut visit: impl FnMut(&Body, &Body),
) -> Result<()> {
    let [a, b] = fleets.map(|fleet| fleet[0].velocity());
    let scale = a.time().lcm(&b.time());
    let [down, across] = difference(a.offset(scale), b.offset(scale));
    let lane = |body: &Body| {
        let bounds = body.bounds().padded(body.contact_distance() / 2);
        let rows = [bounds.top, bounds.bottom()].map(|row| row * across);
        let cols = [bounds.left, bounds.right()].map(|col| -col * down);
        (rows[0].min(rows[1]) + cols[0].min(cols[1]), rows[0].max(rows[1]) + cols[0].max(cols[1]))
    };
    let mut lanes = Vec::with_capacity(fleets[0].len() + fleets[1].len());
    for (side, fleet) in fleets.into_iter().enumerate() {
        lanes.extend(fleet.iter().map(|&body| (lane(body), side, body)));
    }
    lanes.sort_unstable_by_key(|&((start, _), ..)| start);

    let mut open: [Vec<(Coord, &Body)>; 2] = Default::default();
    for ((start, end), side, body) in lanes {
        control.check()?;
        open[1 - side].retain(|&(other_end, _)| other_end >= start);
        open[1 - side].iter().for_each(|(_, other)| visit(body, other));
        open[side].push((end, body));
    }
    Ok(())
}

/// Whether any two bodies of one velocity are in touch, which they then are for ever.
pub fn any_travel_in_touch(bodies: &[Body], control: &Control) -> Result<bool> {
    let Some(first) = bodies.first() else { return Ok(false) };
    let (bounds, reach, mut any) =
        (|index: usize| bodies[index].bounds(), first.contact_distance(), false);
    let look = |a: usize, b: usize| any = any || bodies[a].travels_in_touch(&bodies[b]);
    for_each_near_pair(bodies.len(), bounds, |_| true, reach, control, look)?;
    Ok(any)
}
