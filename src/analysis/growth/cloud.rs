//! When things that move and stretch at even rates are near each other.

use std::ops::RangeInclusive;

use num_integer::Integer;

use crate::analysis::body::{Body, difference};
use crate::analysis::shape::{Offset, Velocity, divide_up};
use crate::geometry::{Coord, Rect};

/// Later than anything that ever ends.
pub const FOREVER: Coord = 1 << 100;

const DIAGONALS: [Offset; 2] = [[1, 1], [1, -1]];

/// Rectangles, each of which is drawn out into a band between a copy at one velocity and a copy at another.
/// If the velocities are the same, they just move.
pub struct Cloud {
    tree: Tree,
    velocities: [Velocity; 2],
    /// When the rectangles are where they are given.
    since: Coord,
}

struct Tree {
    bounds: Rect,
    /// The extent along the two diagonals, which a stream of gliders hardly has across its path.
    diagonals: [[Coord; 2]; 2],
    halves: Option<Box<[Tree; 2]>>,
}

/// What two clouds look like when measured along one direction, with time at `scale` to a cell.
struct Axis {
    direction: Offset,
    /// For each cloud, its least and greatest speed.
    speeds: [[Coord; 2]; 2],
}

struct Encounter {
    axes: Vec<Axis>,
    scale: Coord,
    since: [Coord; 2],
    distance: Coord,
    /// The times that are still of interest.
    times: RangeInclusive<Coord>,
}

impl Cloud {
    /// Precondition: there is at least one rectangle.
    pub fn new(mut rects: Vec<Rect>, velocities: [Velocity; 2], since: u64) -> Self {
        Self { tree: Tree::new(&mut rects), velocities, since: since.into() }
    }

    pub fn of(body: &Body) -> Self {
        Self::new(vec![body.bounds()], [body.velocity(); 2], 0)
    }

    /// The last of those times at which the two are at most `distance` rows and columns apart.
    /// Precondition: a cloud that stretches has begun by the first of them.
    pub fn last_contact(
        &self,
        other: &Self,
        distance: Coord,
        times: RangeInclusive<Coord>,
    ) -> Option<Coord> {
        let all = [self.velocities, other.velocities];
        let scale =
            all.as_flattened().iter().fold(1, |scale, own| Coord::from(own.time).lcm(&scale));
        let velocities = all.map(|ends| ends.map(|velocity| velocity.scaled(scale)));
        // Two convex shapes are apart only if they are so across one of their sides.
        let across_band = |[a, b]: [Offset; 2]| {
            let [down, across] = difference(a, b);
            let common = down.gcd(&across);
            (common != 0).then(|| [across / common, -down / common])
        };
        let mut directions = vec![[1, 0], [0, 1], DIAGONALS[0], DIAGONALS[1]];
        for direction @ [down, across] in velocities.into_iter().filter_map(across_band) {
            directions.extend((down.abs().max(across.abs()) > 1).then_some(direction));
        }
        let axis = |direction| {
            let speeds = velocities.map(|ends| sorted(ends.map(|end| dot(end, direction))));
            Axis { direction, speeds }
        };
        let (axes, since) = (directions.into_iter().map(axis).collect(), [self.since, other.since]);
        Encounter { axes, scale, since, distance, times }.search([&self.tree, &other.tree])
    }
}

impl Tree {
    fn new(rects: &mut [Rect]) -> Self {
        let bounds = rects.iter().copied().reduce(Rect::union).unwrap_or_default();
        let halves = (rects.len() > 1).then(|| {
            let middle = rects.len() / 2;
            let place = |rect: &Rect| if bounds.rows > bounds.cols { rect.top } else { rect.left };
            rects.select_nth_unstable_by_key(middle, place);
            let (first, second) = rects.split_at_mut(middle);
            Box::new([Self::new(first), Self::new(second)])
        });
        let diagonals = DIAGONALS.map(|direction| match halves.as_deref() {
            Some([a, b]) => {
                let [a, b] = [a.span(direction), b.span(direction)];
                [a[0].min(b[0]), a[1].max(b[1])]
            }
            None => span(bounds, direction),
        });
        Self { bounds, diagonals, halves }
    }

    fn span(&self, direction: Offset) -> [Coord; 2] {
        let diagonal = DIAGONALS.iter().position(|&diagonal| diagonal == direction);
        diagonal.map_or_else(|| span(self.bounds, direction), |index| self.diagonals[index])
    }

    fn breadth(&self) -> Option<Coord> {
        self.halves.as_ref().map(|_| self.bounds.rows + self.bounds.cols)
    }
}

impl Encounter {
    /// Looks into two trees only where their bounds could give a later contact than any so far.
    fn search(&mut self, trees: [&Tree; 2]) -> Option<Coord> {
        let last = self.last_contact(trees)?;
        let larger = usize::from(trees[1].breadth() > trees[0].breadth());
        let Some(halves) = &trees[larger].halves else {
            self.times = last + 1..=*self.times.end();
            return Some(last);
        };
        let mut pairs = [trees; 2];
        for (pair, half) in pairs.iter_mut().zip(halves.iter()) {
            pair[larger] = half;
        }
        if self.last_contact(pairs[0]) > self.last_contact(pairs[1]) {
            pairs.reverse();
        }
        self.search(pairs[1]).max(self.search(pairs[0]))
    }

    fn last_contact(&self, trees: [&Tree; 2]) -> Option<Coord> {
        let (mut first, mut last) = self.times.clone().into_inner();
        for Axis { direction, speeds } in &self.axes {
            let spans = trees.map(|tree| tree.span(*direction));
            let reach = self.distance * (direction[0].abs() + direction[1].abs());
            // The near end of each must not be past the far end of the other: `rate` × time ≤ `room`.
            for (near, far) in [(0, 1), (1, 0)] {
                let (slowest, fastest) = (speeds[near][0], speeds[far][1]);
                let head_start = self.since[near] * slowest - self.since[far] * fastest;
                let gap = spans[far][1] - spans[near][0] + reach;
                let room = gap.saturating_mul(self.scale).saturating_add(head_start);
                let (rate, room) = (slowest - fastest, room.max(-Coord::MAX));
                match rate.signum() {
                    1 => last = last.min(room.div_euclid(rate)),
                    -1 => first = first.max(divide_up(room, rate)),
                    _ if room < 0 => return None,
                    _ => {}
                }
            }
        }
        (first <= last).then_some(last)
    }
}

/// The least and the greatest measure of a rectangle's cells along a direction.
fn span(rect: Rect, [down, across]: Offset) -> [Coord; 2] {
    let rows = sorted([rect.top * down, (rect.bottom() - 1) * down]);
    let cols = sorted([rect.left * across, (rect.right() - 1) * across]);
    [rows[0] + cols[0], rows[1] + cols[1]]
}

fn dot(a: Offset, b: Offset) -> Coord {
    a[0] * b[0] + a[1] * b[1]
}

fn sorted([a, b]: [Coord; 2]) -> [Coord; 2] {
    [a.min(b), a.max(b)]
}
