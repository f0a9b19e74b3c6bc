//! Why a certificate is rejected.

use super::claim::Members;
use crate::base::error::Error;
use crate::base::geometry::Coord;

/// Times are counted from the generation that the certificate is for.
#[derive(Debug)]
pub enum Flaw {
    /// The objects have other cells than the pattern.
    WrongCells,
    /// A machine's lap, stride or velocities make no sense in its world.
    Malformed,
    /// Two bodies of one velocity touch.
    Touching,
    /// Two bodies meet at that time, and have not been seen to come through it unchanged.
    Meeting(Coord),
    /// A machine has a cell outside its regions, or one that its velocities do not carry on.
    StrayCell,
    /// What should recur does not, or does so sooner than is claimed.
    WrongPeriod,
    /// A machine's population follows no formula, or does not grow.
    Unsteady,
    /// A machine's own regions have no velocity in common, and yet never part.
    CrowdedWithin,
    /// Regions of these objects have no velocity in common, and yet never part.
    Crowded(Members),
    /// Together these objects do not do what they do alone.
    Interaction(Members),
    /// Stepping these objects side by side would take more than the effort that is left.
    TooClose(Members),
    /// The effort ran out.
    TooLong,
    /// The check could not be finished, as after Ctrl-C.
    Error(Error),
}

impl From<Error> for Flaw {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

pub fn require(holds: bool, flaw: Flaw) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(flaw) }
}
