//! A certificate: which cells are where in every generation. Time is counted from the one that it is for.

use std::ops::Range;

use super::motion::Motion;
use super::region::Region;
use crate::analysis::cells::LiveCell;
use crate::analysis::objects::Body;

/// The claim that a pattern consists of these objects, and that each goes on for ever as it would alone.
#[derive(Clone, Default)]
pub struct Certificate {
    pub bodies: Vec<Body>,
    pub machines: Vec<Machine>,
}

/// A gun, a puffer or a breeder; or an oscillator or a ship with too many phases to keep.
///
/// The claim has two halves. Every live cell lies in a region. And if a motion does not carry a live cell, that
/// cell lies in a region that lacks the motion's velocity.
#[derive(Clone)]
pub struct Machine {
    /// In reading order.
    pub cells: Vec<LiveCell>,
    /// One for each velocity of the regions.
    pub motions: Vec<Motion>,
    /// The generations between two looks at the cells. A longer stride saves time, and needs wider margins.
    pub stride: u64,
    pub regions: Vec<Region>,
}

/// Some of a certificate's objects, by their places in its lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Members {
    pub bodies: Vec<usize>,
    pub machines: Vec<usize>,
}

impl Machine {
    /// The times at which the cells are looked at.
    pub fn looks(&self, times: Range<u64>) -> impl Iterator<Item = u64> + use<> {
        (times.start.next_multiple_of(self.stride)..times.end).step_by(self.stride as usize)
    }
}
