//! The way down through levels of a quadtree that have only one quarter with cells.

/// Two bits for each step, the first step's lowest, and a one above them all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(u32);

impl Path {
    /// No steps.
    pub const HERE: Self = Self(1);

    /// The path from the square that has this one as that quarter, unless it would be too long.
    #[inline]
    pub fn with_first_step(self, quarter: usize) -> Option<Self> {
        self.0.checked_mul(4).map(|steps| Self(steps | quarter as u32))
    }

    /// The quarter that it goes to, and the path from there.
    #[inline]
    pub fn first_step(self) -> Option<(usize, Self)> {
        (self != Self::HERE).then_some((self.0 as usize % 4, Self(self.0 / 4)))
    }
}
