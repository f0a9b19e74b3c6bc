//! How long a stream of objects can go on meeting anything new.
//!
//! Seen from the engine that makes it, a stream is a ray: each member starts at the same place and
//! drifts away at the same velocity. Two rays cross in a bounded region or not at all, unless they
//! are parallel; and once both have passed through that region, all that happens there is repetition.

use super::body::{Body, Vector, difference, passage};

/// A body, and its velocity relative to the engine.
#[derive(Clone, Copy)]
pub struct Drifter<'a> {
    pub body: &'a Body,
    pub drift: Vector,
    /// Whether a copy of it starts out in every period.
    pub is_stream: bool,
}

fn cross(a: Vector, b: Vector) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// The time by which the stream and the other have met in every way in which they ever will;
/// infinite if one keeps overtaking the other.
pub fn horizon(stream: Drifter, other: Drifter) -> f64 {
    let approach @ [low, high] = stream.body.approach(other.body);
    let corners = [low, [low[0], high[1]], [high[0], low[1]], high];
    let range = |measure: &dyn Fn(Vector) -> f64| {
        let values = corners.map(measure);
        (values.into_iter().fold(f64::MAX, f64::min), values.into_iter().fold(f64::MIN, f64::max))
    };
    let (a, b) = (stream.drift, other.drift);
    let turn = cross(a, b);

    // Drifts are fractions with small denominators, so a turn this slight is rounding.
    if turn.abs() > 1e-14 {
        let (youngest, oldest) = range(&|corner| cross(corner, b) / turn);
        let (_, others_oldest) = range(&|corner| cross(corner, a) / turn);
        return match other.is_stream {
            _ if oldest < 0.0 || others_oldest < 0.0 => 0.0,
            true => oldest.max(others_oldest),
            // It is gone before the head of the stream arrives.
            false if youngest > others_oldest => 0.0,
            false => others_oldest,
        };
    }

    let (leftmost, rightmost) = range(&|corner| cross(corner, a));
    if leftmost > 0.0 || rightmost < 0.0 {
        return 0.0;
    }
    // They share a lane. Distances along it are in the time that the stream takes for them.
    let (nearest, farthest) = range(&|corner| dot(corner, a) / dot(a, a));
    let pace = dot(a, b) / dot(a, a);
    if a == b {
        (-nearest).max(if other.is_stream { farthest } else { 0.0 })
    } else if pace < 0.0 {
        farthest.max(farthest / -pace)
    } else if pace == 0.0 {
        farthest
    } else if other.is_stream || pace < 1.0 {
        f64::INFINITY
    } else {
        passage(approach, difference(a, b)).map_or(0.0, |contact| *contact.end())
    }
}
