//! Which rows are worth trying next, given the rows so far.
//!
//! A row fixes what the same row was a generation earlier must turn into, and so limits the row below that
//! one, nearly a period of places ahead. Each place keeps the *options* for that row. With each option goes the set
//! of rows that can lie below it in turn, if the options of the generation before are to be met:
//!
//! ```text
//!   two generations earlier    one earlier    now
//!   known                      known          the row just placed
//!   an earlier option          an option
//!   one of its set             its set
//!   any row
//! ```
//!
//! So each list is made from the one before, and reaches three rows further down than what is known. Nothing is
//! ruled out that could be part of a ship.

use super::row_set::RowSet;
use super::sequence::{Phase, Sequence};
use super::strip::Row;
use super::successors::Successors;
use crate::base::budget::Charge;

/// What a search needs of one phase, laid out for its innermost loop.
pub struct Stage<'a, const WORDS: usize> {
    /// For this generation and the two before it.
    tables: [&'a Successors<WORDS>; 3],
    /// How many places back the same row is, one and two generations earlier.
    back: [usize; 2],
    to_later: usize,
    /// Whether the candidates for the earlier options' place are known by now.
    has_candidates_for_earlier: bool,
    /// The places whose candidates follow once this one is filled: how far ahead each is, and its phase.
    decides: Vec<(usize, usize)>,
}

impl<'a, const WORDS: usize> Stage<'a, WORDS> {
    /// One for each phase. `tables_of` takes a generation.
    pub fn all(
        sequence: &Sequence,
        tables_of: impl Fn(usize) -> &'a Successors<WORDS>,
    ) -> Vec<Self> {
        let period = sequence.period;
        let phase = |place: usize| &sequence.phases[place % period];
        // A place waits for its earlier generation, and for the later generation of the row above it.
        let lead = |place| {
            let Phase { to_earlier, to_later, .. } = *phase(place);
            if sequence.is_photon { 1 } else { to_earlier.min(period - to_later) }
        };
        let stage = |place: usize| {
            let earlier = place - phase(place).to_earlier;
            let earliest = earlier - phase(earlier).to_earlier;
            let ahead = (1..=period).filter(|ahead| lead(place + ahead) == *ahead);
            Self {
                tables: [place, earlier, earliest].map(|place| tables_of(phase(place).generation)),
                back: [place - earlier, place - earliest],
                to_later: phase(place).to_later,
                has_candidates_for_earlier: earliest + period - lead(earliest) < place,
                decides: ahead.map(|ahead| (ahead, (place + ahead) % period)).collect(),
            }
        };
        (4 * period..5 * period).map(stage).collect()
    }
}

#[derive(Clone)]
struct Level<const WORDS: usize> {
    /// The rows that may be put in this place.
    candidates: RowSet<WORDS>,
    options: Vec<(Row, RowSet<WORDS>)>,
    /// The same rows without their sets.
    option_rows: RowSet<WORDS>,
}

/// Its `rows` start with empty ones, so that a place may look back by several periods.
pub struct LookAhead<'a, const WORDS: usize> {
    sequence: &'a Sequence,
    stages: &'a [Stage<'a, WORDS>],
    /// From the place `base` on.
    levels: Vec<Level<WORDS>>,
    base: usize,
    /// The rows before this place are never taken back.
    floor: usize,
    charge: Charge,
}

impl<'a, const WORDS: usize> LookAhead<'a, WORDS> {
    /// What it keeps for one place, if there are a few options.
    const BYTES_PER_PLACE: usize = 5 * size_of::<Level<WORDS>>();

    pub fn new(sequence: &'a Sequence, stages: &'a [Stage<'a, WORDS>]) -> Self {
        Self { sequence, stages, levels: Vec::new(), base: 0, floor: 0, charge: Charge::default() }
    }

    /// Starts anew from rows that stay. Returns whether they can go on.
    pub fn restart(&mut self, rows: &[Row]) -> bool {
        let (period, floor) = (self.sequence.period, rows.len());
        (self.base, self.floor) = (floor - 2 * period, floor);
        self.make_room(floor);
        for (place, level) in (self.base..floor - period).zip(&mut self.levels) {
            let below_earlier = rows[place + period - self.stages[place % period].back[0]];
            level.options.clear();
            level.options.push((below_earlier, RowSet::ALL));
        }
        (floor - period..floor).all(|place| self.enter(rows, place, place % period))
    }

    #[inline]
    pub fn candidates(&self, place: usize) -> &RowSet<WORDS> {
        &self.levels[place - self.base].candidates
    }

    #[inline]
    fn make_room(&mut self, place: usize) {
        let count = place + self.sequence.period + 1 - self.base;
        if self.levels.len() < count {
            let (candidates, option_rows) = (RowSet::EMPTY, RowSet::EMPTY);
            self.levels.resize(count, Level { candidates, options: Vec::new(), option_rows });
            self.charge.set(count * Self::BYTES_PER_PLACE);
        }
    }

    /// Takes in the row at that place, which has that phase. Returns whether the rows can go on.
    #[inline]
    pub fn enter(&mut self, rows: &[Row], place: usize, phase: usize) -> bool {
        self.make_room(place);
        let (stages, is_photon) = (self.stages, self.sequence.is_photon);
        if !is_photon && !self.find_options(rows, place, &stages[phase]) {
            return false;
        }
        stages[phase].decides.iter().all(|&(ahead, phase)| {
            let next = place + ahead;
            if next < self.floor {
                return true;
            }
            let candidates = match is_photon {
                true => self.candidates_of_photon(rows, phase),
                false => self.find_candidates(rows, next, &stages[phase]),
            };
            self.levels[next - self.base].candidates = candidates;
            !candidates.is_empty()
        })
    }

    #[inline]
    fn find_options(&mut self, rows: &[Row], place: usize, stage: &Stage<WORDS>) -> bool {
        let (period, [_, tables, earlier_tables]) = (self.sequence.period, stage.tables);
        let [earlier, earliest] = stage.back.map(|back| place - back);
        let mut choices = tables.below(rows[earlier - period], rows[earlier], rows[place]);
        if let Some(&known) = rows.get(earlier + period) {
            choices = choices.intersection(&RowSet::of([known]));
        }
        let still_open = match rows.get(earliest + period) {
            Some(&known) => RowSet::of([known]),
            None if stage.has_candidates_for_earlier => *self.candidates(earliest + period),
            None => RowSet::ALL,
        };

        let (before, from_here) = self.levels.split_at_mut(place - self.base);
        let (earlier_options, level) = (&before[earlier - self.base].options, &mut from_here[0]);
        level.options.clear();
        level.option_rows = RowSet::EMPTY;
        for choice in choices.iter() {
            let mut set = RowSet::EMPTY;
            for (option, allowed) in earlier_options {
                if still_open.contains(*option) {
                    let below = earlier_tables.below(rows[earliest], *option, choice);
                    for row in below.intersection(allowed).iter() {
                        set.add_all(&earlier_tables.futures(*option, row));
                    }
                }
            }
            if !set.is_empty() {
                level.options.push((choice, set));
                level.option_rows.insert(choice);
            }
        }
        !level.options.is_empty()
    }

    /// Of the options for that place, those that would have options of their own.
    #[inline]
    fn find_candidates(&self, rows: &[Row], place: usize, stage: &Stage<WORDS>) -> RowSet<WORDS> {
        let (period, [_, tables, earlier_tables]) = (self.sequence.period, stage.tables);
        let [earlier, earliest] = stage.back.map(|back| place - back);
        let (above, middle) = (rows[earlier - period], rows[earlier]);
        let own_options = &self.levels[place - period + stage.to_later - self.base].option_rows;
        let earlier_options = &self.levels[earlier - self.base].options;
        let mut candidates = RowSet::EMPTY;
        for row in tables.futures(above, middle).intersection(own_options).iter() {
            let can_go_on = tables.below(above, middle, row).iter().any(|choice| {
                earlier_options.iter().any(|(option, allowed)| {
                    let below = earlier_tables.below(rows[earliest], *option, choice);
                    !below.intersection(allowed).is_empty()
                })
            });
            if can_go_on {
                candidates.insert(row);
            }
        }
        candidates
    }

    /// At the speed of light, a row is the next generation of the one above the row before it. So the first
    /// phase fixes the others, and must come back after them.
    fn candidates_of_photon(&self, rows: &[Row], phase: usize) -> RowSet<WORDS> {
        let period = self.sequence.period;
        let first = rows.len() - phase;
        let next = |row: Row, phase: usize| {
            let [above, middle] = [2, 1].map(|up| rows[first + phase - up * period]);
            self.stages[phase].tables[0].evolve([above, middle, row])
        };
        if phase > 0 {
            return RowSet::of(next(rows[rows.len() - 1], phase - 1));
        }
        let comes_back = |&row: &Row| (0..period).try_fold(row, next) == Some(row);
        RowSet::of(self.sequence.strip.rows().filter(comes_back))
    }
}
