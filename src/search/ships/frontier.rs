//! Going breadth first, with depth-first probes to keep the breadth down.
//!
//! The frontier is a list of partial results, in which the first `depth` rows are fixed. It is *widened* by fixing
//! one more row in every way. When it has grown too long it is *thinned*: each partial result is walked on to a
//! target, and dropped if it cannot get there. What the walk has added stays as a bookmark, so no work is done twice.
//!
//! All decisions depend on counts, and none on time. So the same ships are found on any number of threads, and
//! wherever the search was paused, unless the memory runs short.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::sequence::Sequence;
use super::strip::Row;
use super::walker::{Stop, Walk};
use crate::base::budget::Charge;
use crate::base::control::Control;

/// The frontier may always have this many partial results, and never grows on purpose beyond that many.
const SMALL: usize = 128;
const LARGE: usize = 1 << 17;

/// It may have one for each so many steps that have been walked, so that widening stays a small part of the work.
const STEPS_FOR_EACH: u64 = 5000;

/// With more tails than this, those that have been seen are forgotten.
const MOST_SEEN: usize = 1 << 20;

const NO_TARGET: usize = 1 << 30;

/// A walk looks up from its work after this many steps.
const STEPS_AT_A_TIME: u64 = 512;

/// What a row costs while the frontier is widened or saved, and what a list of rows costs besides.
const BYTES_PER_ROW: usize = 8;
const BYTES_PER_LIST: usize = 96;

/// What is searched, and how.
pub struct Territory<'a> {
    pub sequence: &'a Sequence,
    /// Whether the mirror image of a partial result is one too, and not the same.
    pub has_mirror_images: bool,
    pub new_walker: &'a (dyn Fn() -> Box<dyn Walk + 'a> + Sync),
    pub control: &'a Control,
}

#[derive(Serialize, Deserialize)]
pub struct Frontier {
    pub depth: usize,
    /// In the order of the search.
    partials: Vec<Vec<Row>>,
    /// The target of the latest thinning, and whether that is still under way.
    target: usize,
    is_thinning: bool,
    /// How many partial results it left.
    survivors: usize,
    steps: u64,
    /// Whether just one of the partial results with the same tail is kept. That is enough to find a ship, but not all.
    merges_tails: bool,
    /// The marks of the partial results that have been in the frontier.
    seen: BTreeSet<Vec<Row>>,
}

pub enum Event {
    Ship(Vec<Row>),
    Paused,
    Finished,
}

impl Frontier {
    pub fn keeping_tails() -> Self {
        Self {
            depth: 0,
            partials: vec![Vec::new()],
            target: 0,
            is_thinning: false,
            survivors: 0,
            steps: 0,
            merges_tails: false,
            seen: BTreeSet::new(),
        }
    }

    pub fn merging_tails() -> Self {
        Self { merges_tails: true, ..Self::keeping_tails() }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn merges_tails(&self) -> bool {
        self.merges_tails
    }

    pub fn longest(&self) -> &[Row] {
        self.partials.iter().rev().max_by_key(|rows| rows.len()).map_or(&[], Vec::as_slice)
    }

    /// For one that was read from a file.
    pub fn fits(&self, sequence: &Sequence) -> bool {
        let is_row = |row| sequence.strip.rows().contains(row);
        self.partials.iter().all(|rows| rows.len() >= self.depth && rows.iter().all(is_row))
            && self.target.max(self.depth).max(self.survivors) <= NO_TARGET
            && self.steps <= i64::MAX as u64
    }

    /// Goes on to the next ship, or until it is told to pause.
    pub fn advance(
        &mut self,
        territory: &Territory,
        must_pause: &(dyn Fn() -> bool + Sync),
    ) -> Event {
        let (period, mut charge) = (territory.sequence.period, Charge::default());
        loop {
            charge.set(self.bytes());
            let target = if self.is_thinning { self.target } else { self.depth };
            if let Some(event) = self.probe(target, territory, must_pause) {
                return event;
            } else if self.partials.is_empty() {
                return Event::Finished;
            }
            let was_thinned = std::mem::take(&mut self.is_thinning);
            if was_thinned {
                self.survivors = self.partials.len();
            }
            let limit = SMALL.max((self.steps / STEPS_FOR_EACH) as usize).max(2 * self.survivors);
            if self.partials.len() <= limit.min(LARGE) && self.widen(territory) {
                continue;
            } else if territory.control.is_interrupted() {
                return Event::Paused;
            }
            self.is_thinning = true;
            if territory.control.has_room(self.bytes() as u128) {
                let lead = self.target.saturating_sub(self.depth);
                self.target = (self.target + period.max(lead / 8)).max(self.depth + 2 * period);
            } else {
                // Each partial result is now walked to its end in turn, which takes no more memory.
                self.target = NO_TARGET;
                self.seen.clear();
            }
        }
    }

    fn bytes(&self) -> usize {
        let marks = self.seen.first().map_or(0, |mark| self.seen.len() * bytes_of(mark));
        marks + self.partials.iter().map(|rows| bytes_of(rows)).sum::<usize>()
    }

    /// Walks each partial result on to the target. `None` once all have got there or been dropped.
    fn probe(
        &mut self,
        target: usize,
        territory: &Territory,
        must_pause: &(dyn Fn() -> bool + Sync),
    ) -> Option<Event> {
        let (sequence, depth) = (territory.sequence, self.depth);
        let first_ship = self.partials.iter().position(|rows| sequence.has_ended(rows));
        let first_ship = AtomicUsize::new(first_ship.unwrap_or(usize::MAX));
        let steps = AtomicU64::new(self.steps);
        // A ship counts only once all before it have been tried, and nothing after it is needed until then.
        let can_wait = |index: usize| index >= first_ship.load(Relaxed) || must_pause();
        let mut stops = vec![Stop::AtTarget; self.partials.len()];
        let probes = self.partials.iter_mut().zip(&mut stops).enumerate();
        let probes = Vec::from_iter(probes.filter(|(_, (rows, _))| rows.len() < target));
        probes.into_iter().par_bridge().for_each_init(territory.new_walker, |walker, probe| {
            let ((index, (rows, stop)), mut own_steps) = (probe, 0);
            *stop = Stop::OutOfSteps;
            if can_wait(index) {
                return;
            }
            walker.start(rows, depth);
            loop {
                *stop = walker.walk(target, STEPS_AT_A_TIME, &mut own_steps);
                if *stop != Stop::OutOfSteps || can_wait(index) {
                    break;
                }
            }
            walker.rows().clone_into(rows);
            steps.fetch_add(own_steps, Relaxed);
            if *stop == Stop::Ship {
                first_ship.fetch_min(index, Relaxed);
            }
        });
        self.steps = steps.into_inner();

        let first_ship = first_ship.into_inner();
        let is_paused = stops.iter().take(first_ship).any(|&stop| stop == Stop::OutOfSteps);
        let mut event = (is_paused || must_pause()).then_some(Event::Paused);
        if !is_paused && let Some(rows) = self.partials.get_mut(first_ship) {
            event = Some(Event::Ship(rows.clone()));
            let mut walker = (territory.new_walker)();
            walker.start(rows, depth);
            walker.turn_back();
            stops[first_ship] = walker.walk(target, 0, &mut self.steps);
            walker.rows().clone_into(rows);
        }
        let mut stops = stops.into_iter();
        self.partials.retain(|_| stops.next() != Some(Stop::Exhausted));
        event
    }

    /// Fixes one more row. Returns false, and changes nothing, at Ctrl-C or if the memory would not hold the result.
    fn widen(&mut self, territory: &Territory) -> bool {
        let (depth, control, bytes) = (self.depth, territory.control, AtomicUsize::new(0));
        let children = |walker: &mut Box<dyn Walk + '_>, rows: &Vec<Row>| {
            let mut children = Vec::new();
            walker.start(&rows[..rows.len().min(depth + 1)], depth);
            while walker.walk(depth + 1, u64::MAX, &mut 0) != Stop::Exhausted {
                let child = if rows.starts_with(walker.rows()) { rows } else { walker.rows() };
                let so_far = bytes.fetch_add(2 * bytes_of(child), Relaxed);
                if control.is_interrupted() || !control.has_room(so_far as u128) {
                    return None;
                }
                children.push(child.to_vec());
                walker.turn_back();
            }
            Some(children)
        };
        let families = self.partials.par_iter().map_init(territory.new_walker, children);
        let Some(families) = families.collect::<Option<Vec<_>>>() else { return false };
        if self.seen.len() > MOST_SEEN || !self.merges_tails {
            self.seen.clear();
        }
        self.depth += 1;
        let mut partials = Vec::from_iter(families.into_iter().flatten());
        partials.retain(|rows| self.seen.insert(self.mark(&rows[..self.depth], territory)));
        self.partials = partials;
        true
    }

    /// Of two partial results with the same mark, one is enough.
    fn mark(&self, rows: &[Row], territory: &Territory) -> Vec<Row> {
        let sequence = territory.sequence;
        let telling = if self.merges_tails { sequence.tail(rows) } else { rows };
        let mut mark = telling.to_vec();
        if territory.has_mirror_images {
            mark = mark.min(telling.iter().map(|&row| sequence.strip.reversed(row)).collect());
        }
        mark.extend([(rows.len() % sequence.cycle) as Row, sequence.shorter_periods(rows) as Row]);
        mark
    }
}

fn bytes_of(rows: &[Row]) -> usize {
    BYTES_PER_LIST + BYTES_PER_ROW * rows.len()
}
