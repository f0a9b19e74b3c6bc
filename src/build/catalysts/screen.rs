//! A quick test that rules out most placements of the last catalyst.
//!
//! It follows only one catalyst, the *patient*, and only the cells that can reach it in time. Many placements
//! are stepped side by side, each in a window of 64 columns round its patient. Once 32 columns are enough for
//! the time that is left, two windows share a word.
//!
//! The patient is looked at a few times, at most `stay + 1` generations apart. If it is never intact then, it
//! cannot have stayed in between, and is lost for certain. All other placements are left to the search.

use std::ops::{Range, RangeInclusive};

use super::shapes::{Placement, Shape};
use crate::base::geometry::Cell;
use crate::engine::{Bitmap, RowRule, set_bits};

/// The most placements that are tested at once. Their windows then fit in the first-level cache.
const MOST_LANES: usize = 32;

/// Beyond this many generations the test would cost as much as the search.
const LONGEST: usize = 100;

/// What the placements of one test have in common.
pub struct Test<'a> {
    pub shapes: &'a [Shape],
    pub rule: &'a RowRule,
    /// The pattern with the earlier catalysts.
    pub cells: &'a Bitmap,
    /// An earlier catalyst. Without one, each placement is its own patient.
    pub patient: Option<Placement>,
    /// The first look and the last, in generations from now.
    pub looks: RangeInclusive<usize>,
    pub stay: usize,
}

/// Each row has a word, or *lane*, for each placement.
#[derive(Default)]
pub struct Screen {
    now: Vec<u64>,
    next: Vec<u64>,
    lanes: usize,
    /// The rows above the patient, and the columns to each side of it.
    reach: usize,
    side: usize,
    rows: usize,
    /// That of the patient's zone.
    width: usize,
    /// Whether each window still has a word of its own.
    is_wide: bool,
    /// The rows that may have cells.
    used: Range<usize>,
    /// The generation from which the cells at a window's side may be wrong.
    spoilt: Option<usize>,
    scratch: Vec<u64>,
}

impl Screen {
    /// Keeps the placements, or pairs of them, that pass.
    pub fn sift<const N: usize>(&mut self, test: &Test, placements: &mut Vec<[Placement; N]>) {
        let mut kept = 0;
        for first in (0..placements.len()).step_by(MOST_LANES) {
            let batch = &placements[first..placements.len().min(first + MOST_LANES)];
            for lane in set_bits(self.run(test, batch)) {
                placements[kept] = placements[first + lane as usize];
                kept += 1;
            }
        }
        placements.truncate(kept);
    }

    /// A bit for each of up to [`MOST_LANES`] placements, or pairs of them, which is set if it passes.
    fn run<const N: usize>(&mut self, test: &Test, placements: &[[Placement; N]]) -> u64 {
        let (all, mut passed, mut next_look) =
            ((1 << placements.len()) - 1, 0, *test.looks.start());
        if *test.looks.end() > LONGEST {
            return all;
        }
        self.load(test, placements);
        for generation in 1..=self.reach {
            if passed == all || self.spoilt.is_some_and(|spoilt| generation > spoilt + self.side) {
                return all;
            }
            if self.is_wide && self.width + 2 * (self.reach - generation + 1) <= 32 {
                self.narrow();
            }
            self.step(generation, test.rule);
            if generation == next_look || generation == self.reach {
                next_look += test.stay + 1;
                for (lane, own) in placements.iter().enumerate() {
                    let patient = &test.shapes[test.patient.unwrap_or(own[0]).shape];
                    passed |= u64::from(self.is_intact(patient, lane)) << lane;
                }
            }
        }
        passed
    }

    fn load<const N: usize>(&mut self, test: &Test, placements: &[[Placement; N]]) {
        let patient = |own: &[Placement; N]| test.patient.unwrap_or(own[0]);
        let zones = placements.iter().map(|own| &test.shapes[patient(own).shape].zone_area);
        let (height, width) = zones
            .fold((0, 0), |(rows, cols), zone| (zone.height().max(rows), zone.width().max(cols)));
        (self.lanes, self.reach, self.side) =
            (placements.len().next_multiple_of(2), *test.looks.end(), (64 - width) / 2);
        (self.rows, self.used, self.spoilt) =
            (height + 2 * self.reach, self.reach..self.reach + height, None);
        (self.width, self.is_wide) = (width, true);
        for words in [&mut self.now, &mut self.next] {
            words.clear();
            words.resize(self.rows * self.lanes + RowRule::SLACK, 0);
        }
        if let Some(patient) = test.patient {
            self.copy_window(test.cells, self.corner(patient), 0..self.lanes);
        }
        for (lane, own) in placements.iter().enumerate() {
            let corner = self.corner(patient(own));
            if test.patient.is_none() {
                self.copy_window(test.cells, corner, lane..lane + 1);
            }
            for own in own {
                self.add(&test.shapes[own.shape], (own.at.0 - corner.0, own.at.1 - corner.1), lane);
            }
        }
    }

    /// The place is counted from the window's top left.
    fn add(&mut self, shape: &Shape, (top, left): Cell, lane: usize) {
        let zone = shape.zone_area.shifted((top, left));
        self.note_cells(&zone.rows, &zone.cols);
        for (row, &cells) in zone.rows.zip(&shape.live) {
            if (0..self.rows as i64).contains(&row) {
                self.now[row as usize * self.lanes + lane] |=
                    cells.unbounded_shl(left as u32) | cells.unbounded_shr(-left as u32);
            }
        }
    }

    /// The top left of the window round it.
    fn corner(&self, patient: Placement) -> Cell {
        (patient.at.0 - self.reach as i64, patient.at.1 - self.side as i64)
    }

    fn copy_window(&mut self, cells: &Bitmap, corner: Cell, lanes: Range<usize>) {
        let bounds = cells.bounds().shifted((-corner.0, -corner.1));
        self.note_cells(&bounds.rows, &bounds.cols);
        self.scratch.clear();
        self.scratch.resize(self.used.len(), 0);
        cells.toggle_in((corner.0 + self.used.start as i64, corner.1), &mut self.scratch);
        for (row, &word) in self.used.clone().zip(&self.scratch) {
            self.now[row * self.lanes..][lanes.clone()].fill(word);
        }
    }

    fn note_cells(&mut self, rows: &Range<i64>, cols: &Range<i64>) {
        let within = |row: i64| row.clamp(0, self.rows as i64) as usize;
        self.used = self.used.start.min(within(rows.start))..self.used.end.max(within(rows.end));
        self.spoilt = self.spoilt.or((cols.start < 1 || cols.end > 63).then_some(0));
    }

    /// The rows that are computed grow with the pattern, and shrink with the time that is left.
    fn step(&mut self, generation: usize, rule: &RowRule) {
        let Self { now, next, lanes, used, .. } = self;
        *used = used.start.saturating_sub(1).max(generation)
            ..(used.end + 1).min(self.rows - generation);
        let words = used.start * *lanes..used.end * *lanes;
        rule.step(&now[words.start - *lanes..], &mut next[words.start..], words.len(), *lanes);
        std::mem::swap(now, next);
        let is_at_side = || now[words].iter().fold(0, |any, word| any | word) & (1 | 1 << 63) != 0;
        if self.spoilt.is_none() && generation + self.side <= self.reach && is_at_side() {
            self.spoilt = Some(generation - 1);
        }
    }

    /// Keeps the middle half of each window, and puts two in each word.
    fn narrow(&mut self) {
        let Self { now, next, lanes, used, .. } = self;
        let half = now.len() / 2 + RowRule::SLACK / 2;
        next[..half].fill(0);
        let (wide, narrow) = (used.start * *lanes..used.end * *lanes, used.start * *lanes / 2);
        for (word, [first, second]) in next[narrow..].iter_mut().zip(now[wide].as_chunks().0) {
            *word = u64::from((first >> 16) as u32) | second >> 16 << 32;
        }
        now[..half].fill(0);
        std::mem::swap(now, next);
        (self.lanes, self.is_wide) = (self.lanes / 2, false);
    }

    fn is_intact(&self, patient: &Shape, window: usize) -> bool {
        let (lane, left) = match self.is_wide {
            true => (window, self.side),
            false => (window / 2, self.side - 16 + window % 2 * 32),
        };
        let rows = self.now[self.reach * self.lanes + lane..].iter().step_by(self.lanes);
        rows.zip(&patient.live)
            .zip(&patient.zone)
            .all(|((row, live), zone)| row >> left & zone == *live)
    }
}
