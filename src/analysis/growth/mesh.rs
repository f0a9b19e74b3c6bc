//! Which velocities of a machine have streams or fields between them.
//!
//! The cells of a stream are carried by the velocities at both its ends, and there are more of them in each
//! lap. Those of a field are carried by three, and their number grows faster and faster. The checker needs
//! these *faces* to meet only at shared corners, so where two streams cross, the crossing becomes a
//! velocity of its own.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::film::Mask;
use super::mixtures::{are_in_line, crossing, lap_to_mix, subsets, weights};
use super::motions::MOST_MOTIONS;
use crate::analysis::cells::{LiveCell, Velocity};
use crate::analysis::certificate::{Formula, Motion};
use crate::analysis::work::{Guess, ensure};
use crate::base::geometry::Cell;

type Point = [f64; 2];

/// A time, the cells then, and the motions that carry each.
pub type Frame = (u64, Vec<LiveCell>, Vec<Mask>);

pub struct Mesh {
    pub motions: Vec<Motion>,
    /// Each has one, two or three of the motions.
    pub faces: Vec<Mask>,
    /// Where the machine is at time 0, roughly.
    centre: Cell,
    /// For each mask that has been seen, the largest faces in it.
    choices: BTreeMap<Mask, Vec<usize>>,
}

/// The masks whose cells grow in number.
struct Spans {
    streams: Vec<Mask>,
    fields: Vec<Mask>,
}

impl Mesh {
    pub fn new(motions: Vec<Motion>, centre: Cell) -> Self {
        Self { motions, faces: Vec::new(), centre, choices: BTreeMap::new() }
    }

    pub fn corners(&self, mask: Mask) -> Vec<Velocity> {
        let motions = self.motions.iter().enumerate();
        motions.filter(|(bit, _)| mask >> bit & 1 == 1).map(|(_, motion)| motion.velocity).collect()
    }

    /// The most generations that two of the velocities take to part by that many cells.
    pub fn time_to_part(&self, cells: u64) -> u64 {
        let time = |pair: &Vec<Motion>| {
            let [a, b] = [pair[0], pair[1]].map(Self::point);
            (cells as f64 / (a[0] - b[0]).abs().max((a[1] - b[1]).abs())) as u64
        };
        subsets(&self.motions, 2).iter().map(time).max().unwrap_or(0)
    }

    fn point(motion: Motion) -> Point {
        <[i64; 2]>::from(motion.shift()).map(|distance| distance as f64 / motion.lap as f64)
    }

    /// Finds the faces, and returns true. Or else it first needs more motions or longer laps, takes those,
    /// and returns false. The frames are evenly spaced. Any of `guests` that lies in a face gets a motion.
    pub fn complete(&mut self, frames: &[Frame], guests: &[Velocity]) -> Guess<bool> {
        ensure(frames.iter().all(|(.., masks)| !masks.contains(&0)))?;
        let spans = self.spans(frames);
        if self.take_in(&spans, guests)? {
            return Ok(false);
        }
        self.set_faces(self.candidates(&spans));
        let mut counts = vec![[0; 3]; self.faces.len()];
        for (index, (time, cells, masks)) in frames.iter().enumerate() {
            for (cell, &mask) in cells.iter().zip(masks) {
                counts[self.face_of(cell, mask, *time)][index] += 1;
            }
        }
        let is_real = |&(face, [a, b, c]): &(&Mask, [i64; 3])| match face.count_ones() {
            1 => true,
            2 => a < b && b < c,
            _ => b - a < c - b,
        };
        let real =
            Vec::from_iter(self.faces.iter().zip(counts).filter(is_real).map(|(&face, _)| face));
        let mut faces = self.faces.clone();
        faces.retain(|&face| real.iter().any(|&larger| larger & face == face));
        self.set_faces(faces);
        Ok(true)
    }

    fn set_faces(&mut self, faces: Vec<Mask>) {
        (self.faces, self.choices) = (faces, BTreeMap::new());
    }

    fn spans(&self, frames: &[Frame]) -> Spans {
        let mut counts = BTreeMap::<Mask, [i64; 3]>::new();
        for (index, (.., masks)) in frames.iter().enumerate() {
            for same in masks.chunk_by(Mask::eq) {
                counts.entry(same[0]).or_default()[index] += same.len() as i64;
            }
        }
        let (mut streams, mut fields) = (Vec::new(), Vec::new());
        for (mask, [a, b, c]) in counts {
            match are_in_line(&self.corners(mask)) {
                true if mask.count_ones() > 1 && a < b && b < c => streams.push(mask),
                false if b - a < c - b => fields.push(mask),
                _ => {}
            }
        }
        // A velocity may carry some of a field's cells by chance.
        let all = fields.clone();
        fields.retain(|&mask| all.iter().all(|&other| other == mask || other & mask != other));
        Spans { streams, fields }
    }

    /// Adds the velocities that lie in a span, and lengthens their laps until they carry its cells. Returns
    /// whether anything had to change.
    fn take_in(&mut self, spans: &Spans, guests: &[Velocity]) -> Guess<bool> {
        let lines =
            Vec::from_iter(spans.streams.iter().flat_map(|&mask| subsets(&self.corners(mask), 2)));
        let lines = Vec::from_iter(lines.iter().map(|ends| [ends[0], ends[1]]));
        let mut wanted = [&self.corners(Mask::MAX), guests].concat();
        wanted.extend(subsets(&lines, 2).iter().filter_map(|pair| crossing(pair[0], pair[1])));
        let mut motions = self.motions.clone();
        for &span in spans.streams.iter().chain(&spans.fields) {
            let corners = self.corners(span);
            let own = Vec::from_iter(
                self.motions.iter().copied().filter(|motion| corners.contains(&motion.velocity)),
            );
            for &velocity in wanted.iter().filter(|velocity| !corners.contains(velocity)) {
                let Some(lap) = lap_to_mix(&own, velocity) else { continue };
                ensure(lap <= Formula::LONGEST_LAP)?;
                match motions.iter_mut().find(|motion| motion.velocity == velocity) {
                    Some(motion) => motion.lap = motion.lap.lcm(&lap),
                    None => motions.push(Motion { velocity, lap }),
                }
                ensure(motions.len() <= MOST_MOTIONS)?;
                ensure(Motion::longest_lap(&motions) <= Formula::LONGEST_LAP)?;
            }
        }
        Ok(std::mem::replace(&mut self.motions, motions) != self.motions)
    }

    /// The corners, the streams, and triangles that cover the fields and cross no stream.
    fn candidates(&self, spans: &Spans) -> Vec<Mask> {
        let bits = Vec::from_iter((0..self.motions.len()).map(|bit| 1 << bit));
        let within = |spans: &[Mask], count| {
            let mut faces =
                Vec::from_iter(subsets(&bits, count).iter().map(|bits| bits.iter().sum::<Mask>()));
            faces.retain(|&face| {
                spans.iter().any(|&span| span & face == face) && self.is_smallest(face)
            });
            faces
        };
        let ends =
            |edge| <[Velocity; 2]>::try_from(self.corners(edge)).unwrap_or([Velocity::REST; 2]);
        let mut edges = within(&spans.streams, 2);
        for edge in within(&spans.fields, 2) {
            if edges
                .iter()
                .all(|&other| other != edge && crossing(ends(edge), ends(other)).is_none())
            {
                edges.push(edge);
            }
        }
        let mut triangles = within(&spans.fields, 3);
        triangles.retain(|&face| edges.iter().filter(|&&edge| face & edge == edge).count() == 3);
        [bits, edges, triangles].concat()
    }

    /// Whether it is a true line or triangle, with no other velocity in it.
    fn is_smallest(&self, face: Mask) -> bool {
        let corners = self.corners(face);
        let mut others = self
            .motions
            .iter()
            .map(|motion| motion.velocity)
            .filter(|velocity| !corners.contains(velocity));
        (corners.len() == 2 || !are_in_line(&corners))
            && others.all(|other| weights(&corners, other).is_none())
    }

    /// The index of the face that a cell belongs to: of the largest that carry it, the nearest.
    /// The mask must not be empty.
    pub fn face_of(&mut self, cell: &LiveCell, mask: Mask, time: u64) -> usize {
        let faces = &self.faces;
        let choices = self.choices.entry(mask).or_insert_with(|| {
            let carries = |face: Mask| mask & face == face;
            let is_largest = |own: Mask| {
                faces.iter().all(|&face| !carries(face) || face == own || face & own != own)
            };
            (0..faces.len())
                .filter(|&index| carries(faces[index]) && is_largest(faces[index]))
                .collect()
        });
        if let [only] = choices[..] {
            return only;
        }
        let point = [cell.at.0 - self.centre.0, cell.at.1 - self.centre.1]
            .map(|part| part as f64 / time as f64);
        let distances = self.choices[&mask]
            .iter()
            .map(|&index| (self.distance(point, self.faces[index]), index));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, index)| index)
    }

    /// The square of the distance from a face, in cells for each generation.
    fn distance(&self, point: Point, face: Mask) -> f64 {
        let mut corners = [[0.0; 2]; 3];
        let bits = (0..self.motions.len()).filter(|bit| face >> bit & 1 == 1);
        for (corner, bit) in corners.iter_mut().zip(bits.cycle()) {
            let [down, across] = Self::point(self.motions[bit]);
            *corner = [down - point[0], across - point[1]];
        }
        let edges = [0, 1, 2].map(|index| (corners[index], corners[(index + 1) % 3]));
        let turns = edges.map(|(a, b)| a[0] * b[1] - a[1] * b[0]);
        if turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0) {
            return 0.0;
        }
        let dot = |a: Point, b: Point| a[0] * b[0] + a[1] * b[1];
        let to_edge = |(a, b): (Point, Point)| {
            let along = [b[0] - a[0], b[1] - a[1]];
            let share = (-dot(a, along) / dot(along, along).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            let nearest = [a[0] + share * along[0], a[1] + share * along[1]];
            dot(nearest, nearest)
        };
        edges.map(to_edge).into_iter().fold(f64::MAX, f64::min)
    }
}
