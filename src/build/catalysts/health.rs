//! What is asked of a catalyst, and how one is doing.

/// All in generations.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// Until this one, the pattern must run as it would alone.
    pub after: u64,
    /// The last in which a catalyst may first be disturbed.
    pub generations: u64,
    /// How soon after a disturbance it must be back, unless it has a time of its own.
    pub recover_within: u64,
    /// By when all must be back together. If it is `None`, that is as late as the other times allow.
    pub recovered_by: Option<u64>,
    /// For how many more they must then stay.
    pub stay: u64,
}

impl Default for Timing {
    fn default() -> Self {
        Self { after: 0, generations: 100, recover_within: 20, recovered_by: None, stay: 10 }
    }
}

/// A [`Timing`] as the search uses it.
#[derive(Clone, Copy)]
pub struct Deadlines {
    pub after: u32,
    pub disturbed_by: u32,
    pub recovered_by: u32,
    pub stay: u32,
}

impl Deadlines {
    /// `longest_recovery` is that of the slowest shape.
    pub fn new(timing: Timing, longest_recovery: u32) -> Self {
        let latest = timing.generations + u64::from(longest_recovery);
        let recovered_by = timing.recovered_by.map_or(latest, |given| given.min(latest));
        let [after, disturbed_by, recovered_by, stay] =
            [timing.after, timing.generations.min(recovered_by), recovered_by, timing.stay]
                .map(|time| time as u32);
        Self { after, disturbed_by, recovered_by, stay }
    }

    /// The generation by which all catalysts must have recovered and stayed.
    pub fn end(self) -> u32 {
        self.recovered_by + self.stay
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
    pub fn next(
        self,
        time: u32,
        is_intact: bool,
        recover_within: u32,
        deadlines: Deadlines,
    ) -> Self {
        use Health::*;
        let is_late = time >= deadlines.recovered_by;
        match (self, is_intact) {
            (Lost { .. }, _) => self,
            (Untouched, true) if time >= deadlines.disturbed_by => Lost { since: 0 },
            (Untouched | Recovered { .. }, true) => self,
            (Untouched | Recovered { .. }, false) if is_late => Lost { since: time },
            (Untouched | Recovered { .. }, false) => Away { since: time },
            (Away { since }, true) => Back { since, at: time },
            (Back { at, .. }, true) if time - at >= deadlines.stay => Recovered { at },
            (Back { .. }, true) => self,
            (Away { since } | Back { since, .. }, false) => {
                if is_late || time - since >= recover_within {
                    Lost { since }
                } else {
                    Away { since }
                }
            }
        }
    }
}
