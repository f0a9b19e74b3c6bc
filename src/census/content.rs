//! What a census holds, and how two are added.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::ranges::{Ranges, hull};
use super::source::Source;
use crate::base::error::{Result, bail};

/// How many samples of an object are kept, and how many long-lived soups.
pub const KEPT: usize = 10;

/// The objects that some soups have left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub source: Source,
    /// The soups that it will hold when it is complete. A shard has those of all shards here, so that
    /// a merge can tell that even the last one is missing.
    pub(super) planned: Range<u64>,
    /// A run ends once this many soups are unsettled.
    pub(super) give_up_after: Option<u64>,
    pub(super) soups: Ranges,
    /// By apgcode.
    pub(super) tallies: BTreeMap<String, Tally>,
    /// In order of [`Lifetime::rank`].
    pub(super) longest: Vec<Lifetime>,
    pub(super) unsettled: BTreeSet<u64>,
}

/// How often one kind of object has been seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub name: String,
    pub apgcode: String,
    pub count: u64,
    /// The lowest indices of soups that make it, in order. There is at least one.
    pub samples: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lifetime {
    pub index: u64,
    pub settled_at: u64,
}

/// What the start of an apgcode says of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    StillLife {
        cells: u64,
    },
    Oscillator {
        period: u64,
    },
    Spaceship {
        period: u64,
    },
    /// A gun, a puffer or a breeder.
    Growth,
}

impl Census {
    /// Of no soups yet.
    pub fn new(source: Source, planned: Range<u64>) -> Self {
        let (soups, tallies, longest, unsettled) = Default::default();
        Self { source, planned, give_up_after: None, soups, tallies, longest, unsettled }
    }

    pub fn giving_up_after(self, unsettled: Option<u64>) -> Result<Self> {
        match unsettled {
            Some(0) => {
                bail!("a census cannot give up after 0 unsettled soups, only after 1 or more")
            }
            Some(count) if i64::try_from(count).is_err() => {
                bail!("a limit must be at most {}", i64::MAX)
            }
            _ => {}
        }
        Ok(Self { give_up_after: unsettled, ..self })
    }

    pub fn give_up_after(&self) -> Option<u64> {
        self.give_up_after
    }

    /// Whether a run may add soups to it, with that many more unsettled ones than it has.
    pub(super) fn can_go_on_with(&self, more_unsettled: usize) -> bool {
        self.give_up_after
            .is_none_or(|most| ((self.unsettled.len() + more_unsettled) as u64) < most)
    }

    /// Whether soups are missing because too many were unsettled.
    pub fn has_given_up(&self) -> bool {
        !self.can_go_on_with(0) && !self.missing().is_empty()
    }

    /// Refuses a run that would make no sense.
    pub fn check(&self) -> Result<()> {
        self.source.check()?;
        if self.give_up_after.is_some() { Ok(()) } else { self.source.check_can_settle() }
    }

    pub fn soups(&self) -> &Ranges {
        &self.soups
    }

    pub fn planned(&self) -> Range<u64> {
        self.planned.clone()
    }

    /// The soups that were planned but have not been run.
    pub fn missing(&self) -> Ranges {
        Ranges::from(self.planned.clone()).without(&self.soups)
    }

    /// Commonest first, and then by apgcode.
    pub fn objects(&self) -> Vec<&Tally> {
        let mut objects = Vec::from_iter(self.tallies.values());
        objects.sort_by_key(|tally| Reverse(tally.count));
        objects
    }

    pub fn total_objects(&self) -> u64 {
        self.tallies.values().fold(0, |total, tally| total.saturating_add(tally.count))
    }

    pub fn longest(&self) -> &[Lifetime] {
        &self.longest
    }

    pub fn unsettled(&self) -> &BTreeSet<u64> {
        &self.unsettled
    }

    /// Takes in a census of other soups from the same source. If it fails, nothing changes.
    pub fn add(&mut self, other: Self) -> Result<()> {
        self.source.check_same(&other.source)?;
        let shared = self.soups.shared_with(&other.soups);
        if !shared.is_empty() {
            bail!("they overlap: both have {shared}");
        }
        if i64::try_from(self.total_objects().saturating_add(other.total_objects())).is_err() {
            bail!("together they have more objects than an integer can count");
        }
        self.give_up_after = self.give_up_after.zip(other.give_up_after).map(|(a, b)| a.max(b));
        self.absorb(other);
        Ok(())
    }

    /// Goes on from an earlier census of some of the `wanted` soups, in place of this empty one.
    pub fn resume(&mut self, earlier: Self, wanted: &Range<u64>) -> Result<()> {
        let others = earlier.soups.without(&wanted.clone().into());
        if earlier.source == self.source && !others.is_empty() {
            bail!("it has {others}, which this run does not");
        }
        self.add(Self {
            planned: self.planned.clone(),
            give_up_after: self.give_up_after,
            ..earlier
        })
    }

    /// Refuses unless this census has every soup of the other, so that it may take its place.
    pub fn check_covers(&self, other: &Self) -> Result<()> {
        self.source.check_same(&other.source)?;
        let lost = other.soups.without(&self.soups);
        if !lost.is_empty() {
            bail!("it has {lost}, which would be lost");
        }
        Ok(())
    }

    /// As `add`, for a census that is known to fit.
    pub(super) fn absorb(&mut self, other: Self) {
        self.planned = hull(&self.planned, &other.planned);
        other.soups.iter().for_each(|range| self.soups.insert(range));
        other.tallies.into_values().for_each(|tally| self.add_tally(tally));
        other.longest.into_iter().for_each(|lifetime| self.add_lifetime(lifetime));
        self.unsettled.extend(other.unsettled);
    }

    pub(super) fn add_tally(&mut self, new: Tally) {
        let Some(tally) = self.tallies.get_mut(&new.apgcode) else {
            self.tallies.insert(new.apgcode.clone(), new);
            return;
        };
        // Different guns may have one code. The first soup names it, whichever thread got there first.
        if (new.samples[0], &new.name) < (tally.samples[0], &tally.name) {
            tally.name = new.name;
        }
        tally.count += new.count;
        tally.samples.extend(new.samples);
        tally.samples.sort_unstable();
        tally.samples.dedup();
        tally.samples.truncate(KEPT);
    }

    pub(super) fn add_lifetime(&mut self, new: Lifetime) {
        let place = self.longest.partition_point(|old| old.rank() < new.rank());
        self.longest.insert(place, new);
        self.longest.truncate(KEPT);
    }

    /// No soup that settles before this can be among the longest. One that ties with it still can.
    pub(super) fn long_life(&self) -> u64 {
        self.longest.get(KEPT - 1).map_or(0, |last| last.settled_at)
    }
}

impl Tally {
    pub fn family(&self) -> Family {
        // The code of an object that is too large to spell out has `ov_` in place of `x`.
        let code = self.apgcode.replacen("ov_", "x", usize::from(!self.is_spelled_out()));
        let prefix = code.split('_').next().unwrap_or_default();
        match prefix.split_at_checked(2).map(|(kind, number)| (kind, number.parse())) {
            Some(("xs", Ok(cells))) => Family::StillLife { cells },
            Some(("xp", Ok(period))) => Family::Oscillator { period },
            Some(("xq", Ok(period))) => Family::Spaceship { period },
            _ => Family::Growth,
        }
    }

    /// Whether its code says what its cells are.
    pub fn is_spelled_out(&self) -> bool {
        self.apgcode.starts_with('x')
    }

    /// `None` if it is known only by its code.
    pub fn common_name(&self) -> Option<&str> {
        (self.name != self.apgcode).then_some(&self.name)
    }
}

impl Lifetime {
    /// The longest come first, and of those that tie the lowest index.
    pub(super) fn rank(self) -> impl Ord {
        (Reverse(self.settled_at), self.index)
    }
}
