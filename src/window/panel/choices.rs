//! What the buttons need to know to show which of them are on.

use crate::session::Speed;
use crate::topology::Topology;

#[derive(Clone, Copy, PartialEq)]
pub struct Choices {
    pub is_moving: bool,
    pub is_following: bool,
    pub speed: Speed,
    /// `None` on a tube or a strip, which no button gives.
    pub topology: Option<Topology>,
}
