//! Where the last node of a macrocell file stands.

use crate::engine::Frame;

/// A root of this level already spans more than the plane.
pub const MAX_LEVEL: u32 = 66;

/// Where Golly puts a root.
pub fn frame(level: u32) -> Frame {
    let half = 1 << (level - 1);
    Frame { top: 1 - half, left: -half, level }
}
