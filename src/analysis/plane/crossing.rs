//! How long a stream of objects can go on meeting anything new.
//!
//! Seen from the engine that makes it, a stream is a ray: each member starts at the same place and
//! drifts away at the same velocity. Two rays cross in a bounded region or not at all, unless they
//! are parallel; and once both have passed through that region, all that happens there is repetition.

use super::body::{Body, Offset, divide_up};
use crate::geometry::Coord;

/// A body, and its velocity relative to the engine.
#[derive(Clone, Copy)]
pub struct Drifter<'a> {
    pub body: &'a Body,
    pub drift: Offset,
    /// Whether a copy of it starts out in every period.
    pub is_stream: bool,
}

fn cross(a: Offset, b: Offset) -> Coord {
    a[0] * b[1] - a[1] * b[0]
}

fn dot(a: Offset, b: Offset) -> Coord {
    a[0] * b[0] + a[1] * b[1]
}

/// The time by which the stream and the other have met in every way in which they ever will; `None`
/// if one keeps overtaking the other. The drifts are at that scale, and the stream's is not zero.
pub fn last_new_meeting(stream: Drifter, other: Drifter, scale: Coord) -> Option<Coord> {
    let [low, high] = stream.body.approach(other.body, scale);
    let corners = [low, [low[0], high[1]], [high[0], low[1]], high];
    let extremes = |measure: &dyn Fn(Offset) -> Coord| {
        let values = corners.map(measure);
        (
            values.into_iter().fold(Coord::MAX, Coord::min),
            values.into_iter().fold(Coord::MIN, Coord::max),
        )
    };
    let (a, b) = (stream.drift, other.drift);

    let turn = cross(a, b);
    if turn != 0 {
        // The ages at which each is where the two paths cross, times the size of `turn`.
        let (youngest, oldest) = extremes(&|corner| cross(corner, b) * turn.signum());
        let (_, others_oldest) = extremes(&|corner| cross(corner, a) * turn.signum());
        let age = match other.is_stream {
            _ if oldest < 0 || others_oldest < 0 => 0,
            true => oldest.max(others_oldest),
            // It is gone before the head of the stream arrives.
            false if youngest > others_oldest => 0,
            false => others_oldest,
        };
        return Some(divide_up(age, turn.abs()));
    }

    let (leftmost, rightmost) = extremes(&|corner| cross(corner, a));
    if leftmost > 0 || rightmost < 0 {
        return Some(0);
    }
    // They share a lane. Distances and speeds are measured along it.
    let (nearest, farthest) = extremes(&|corner| dot(corner, a));
    let (speed, others_speed) = (dot(a, a), dot(a, b));
    if others_speed == speed {
        Some(divide_up((-nearest).max(if other.is_stream { farthest } else { 0 }), speed))
    } else if others_speed < 0 {
        Some(divide_up(farthest, speed.min(-others_speed)))
    } else if others_speed == 0 {
        Some(divide_up(farthest, speed))
    } else if other.is_stream || others_speed < speed {
        None
    } else {
        Some(stream.body.contact(other.body).map_or(0, |contact| *contact.end()))
    }
}
