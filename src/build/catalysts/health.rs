//! What is asked of a catalyst, and how one is doing.

/// All in generations.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The last in which a catalyst may first be disturbed.
    pub generations: u64,
    /// How soon after a disturbance it must be back. In a search it is the longest that any shape has.
    pub recover_within: u64,
    /// For how many more it must then stay.
    pub stay: u64,
}

impl Default for Timing {
    fn default() -> Self {
        Self { generations: 100, recover_within: 20, stay: 10 }
    }
}

impl Timing {
    /// The generation by which all catalysts must have recovered and stayed.
    pub(super) fn end(self) -> u32 {
        (self.generations + self.recover_within + self.stay) as u32
    }
}

/// A catalyst is *intact* while its cells are alive and those that touch it are dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    Untouched,
    /// It has been disturbed, and is not intact.
    Away {
        since: u32,
    },
    /// It is intact again, but has yet to stay.
    Back {
        since: u32,
        at: u32,
    },
    Recovered {
        at: u32,
    },
    Lost {
        since: u32,
    },
}

impl Health {
    /// That in generation `time`, given that this is the one before.
    #[inline]
    pub fn next(self, time: u32, is_intact: bool, timing: Timing) -> Self {
        use Health::*;
        match (self, is_intact) {
            (Lost { .. }, _) => self,
            (Untouched, true) if u64::from(time) >= timing.generations => Lost { since: 0 },
            (Untouched | Recovered { .. }, true) => self,
            (Untouched | Recovered { .. }, false) => Away { since: time },
            (Away { since }, true) => Back { since, at: time },
            (Back { at, .. }, true) if u64::from(time - at) >= timing.stay => Recovered { at },
            (Back { .. }, true) => self,
            (Away { since } | Back { since, .. }, false) => {
                if u64::from(time - since) >= timing.recover_within {
                    Lost { since }
                } else {
                    Away { since }
                }
            }
        }
    }
}
