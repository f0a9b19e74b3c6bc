//! Letting oscillators rest whose period does not divide 8.
//!
//! A pass writes over the pattern as it was one *lap* ago, and a block that comes out as it was wakes nothing. With
//! two partitions a lap is 8 generations. But the tiles can as well keep several copies of each, and go through them
//! in a ring. With six, a lap is 24 generations, and a pulsar costs nothing.
//!
//! A longer lap takes memory, and a ship then costs twice as much, since its trace of a lap ago must be wiped out.
//! So now and then some changing blocks are sampled, to see when each comes back. The lap is lengthened if that would
//! put most of them to rest, and cut back once too many blocks are awake again. None of this changes a result.

use super::map::TileMap;
use super::pass::Task;
use crate::base::geometry::Cell;
use crate::engine::blocks::Block;

const MOST_SAMPLES: usize = 32;

/// A block that has not come back in so many passes counts as chaos.
const PASSES_TO_SAMPLE: usize = 48;

/// The pauses between two samplings, in passes. Each is twice as long as the last.
const FIRST_PAUSE: usize = 32;
const LONGEST_PAUSE: usize = 4096;

/// In passes, which is also the number of partitions.
pub const SHORTEST_LAP: usize = 2;
const LONGEST_LAP: usize = 120;

/// Copying a tile to a new partition costs as much as computing it about twice.
const WORK_TO_COPY: usize = 2;

struct Sample {
    tile: Cell,
    block: usize,
    cells: Block,
    /// Bit n is set if it was seen again after n passes.
    returns: u64,
}

impl Sample {
    /// In passes. A block that holds only a corner of an oscillator may also come back between its periods.
    fn period(&self) -> Option<usize> {
        let always_returns = |&period: &usize| {
            (period..=PASSES_TO_SAMPLE)
                .step_by(period)
                .all(|passes| self.returns >> passes & 1 == 1)
        };
        (1..=PASSES_TO_SAMPLE).find(always_returns)
    }
}

pub struct Laps {
    /// Since the present pause or sampling began.
    passes: usize,
    pause: usize,
    /// There are none during a pause.
    samples: Vec<Sample>,
    /// The tiles that have been computed since the lap last changed.
    work: usize,
    /// For a long lap: the work of a pass that it must beat, and how much more than that it may yet do.
    work_to_beat: usize,
    credit: usize,
    wanted: Option<usize>,
}

impl Laps {
    pub fn new() -> Self {
        let samples = Vec::new();
        Self {
            passes: 0,
            pause: FIRST_PAUSE,
            samples,
            work: 0,
            work_to_beat: 0,
            credit: 0,
            wanted: None,
        }
    }

    /// The lap that would be better than the present one. It is the shortest, or a multiple of the present.
    pub fn take_wanted(&mut self) -> Option<usize> {
        self.wanted.take()
    }

    /// The lap has been changed, or the passes have another length from now on.
    pub fn start_afresh(&mut self, map: &TileMap, tasks: usize) {
        self.samples.clear();
        (self.passes, self.work, self.wanted) = (0, 0, None);
        (self.work_to_beat, self.credit) = (tasks * 3 / 4, full_credit(map));
    }

    /// The pass has done those tasks, on that partition.
    #[inline]
    pub fn record_pass(&mut self, map: &TileMap, phase: usize, tasks: &[Task]) {
        self.passes += 1;
        self.work += tasks.len();
        if map.lap() > SHORTEST_LAP {
            match (self.credit + self.work_to_beat).checked_sub(tasks.len()) {
                Some(credit) => self.credit = credit.min(full_credit(map)),
                None => self.wanted = Some(SHORTEST_LAP),
            }
        }
        if !self.samples.is_empty() {
            self.follow_samples(map, phase);
        } else if self.passes >= self.pause + map.lap() {
            self.take_samples(map, phase, tasks);
        }
    }

    #[cold]
    fn take_samples(&mut self, map: &TileMap, phase: usize, tasks: &[Task]) {
        let changed = Vec::from_iter(tasks.iter().filter(|task| task.changes[0] != 0));
        let spread = changed.iter().step_by(changed.len() / MOST_SAMPLES + 1);
        self.samples.extend(spread.map(|task| {
            let (index, block) = (task.index as usize, task.changes[0].trailing_zeros() as usize);
            let cells = map.partitions[phase].cells[index].0[block];
            Sample { tile: map.tiles[index].position, block, cells, returns: 0 }
        }));
        (self.passes, self.pause) = (0, LONGEST_PAUSE.min(2 * self.pause));
    }

    #[inline(never)]
    fn follow_samples(&mut self, map: &TileMap, phase: usize) {
        // After an odd number of passes, the blocks lie elsewhere.
        if self.passes % 2 == 1 {
            return;
        }
        for sample in &mut self.samples {
            let tile = &map.partitions[phase].cells[map.index_of(sample.tile) as usize];
            sample.returns |= u64::from(tile.0[sample.block] == sample.cells) << self.passes;
        }
        if self.passes >= PASSES_TO_SAMPLE {
            self.wanted = self.wanted.or(self.best_lap(map));
            self.samples.clear();
            self.passes = 0;
        }
    }

    fn best_lap(&self, map: &TileMap) -> Option<usize> {
        // A block that repeats within the present lap has changed for some other reason, such as a ship that left.
        let periods = self.samples.iter().filter_map(Sample::period);
        let periods = Vec::from_iter(periods.filter(|&period| !map.lap().is_multiple_of(period)));
        let at_rest =
            |lap: usize| periods.iter().filter(|&&period| lap.is_multiple_of(period)).count();
        // Copying the tiles must not cost more than computing them has so far.
        let longest = LONGEST_LAP.min(self.work / (WORK_TO_COPY * map.tiles.len()));
        let mut laps = (2 * map.lap()..=longest).step_by(map.lap());
        let (most, all) = (laps.clone().map(at_rest).max()?, self.samples.len());
        laps.find(|&lap| at_rest(lap) + all / 8 >= most && 3 * at_rest(lap) >= 2 * all)
    }
}

/// Enough to compute every tile for one lap, in which nothing is at rest yet.
fn full_credit(map: &TileMap) -> usize {
    map.lap() * map.tiles.len()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::time::Duration;

    use super::super::Tiles;
    use super::*;
    use crate::base::control::Control;
    use crate::base::random::Generator;
    use crate::engine::interface::{DirectEngine, Engine};
    use crate::engine::tests::naive;
    use crate::engine::{Kernel, Quadtree};
    use crate::rule::Rule;
    use crate::topology::Space;

    fn loaded(cells: &BTreeSet<Cell>, rule: &Rule) -> Tiles {
        let mut tiles = Tiles::new(Kernel::new(rule));
        let tree = Quadtree::from_cells(&Vec::from_iter(cells.iter().copied()));
        tiles.load(&tree.into(), &Control::default()).unwrap();
        tiles
    }

    fn cells_of(tiles: &Tiles) -> BTreeSet<Cell> {
        let control = &Control::default();
        tiles.layers(control).unwrap().live.cells(control).unwrap().into_iter().collect()
    }

    fn advance(tiles: &mut Tiles, mut generations: u64, rule: &Rule) {
        while generations > 0 {
            let done =
                tiles.advance(generations, Duration::MAX, Kernel::new(rule), &Control::default());
            generations -= done.unwrap();
        }
    }

    #[test]
    fn any_lap_gives_the_same_cells_through_edits_and_passes_of_any_length() {
        let mut random = Generator::new(29);
        for rule in ["B3/S23", "B2-a/S12", "B3/S2-i34q", "B36/S125"].repeat(3) {
            let rule: &Rule = &rule.parse().unwrap();
            let mut number = |end: i64| random.int(0, end - 1).unwrap();
            let mut cells = BTreeSet::from_iter((0..300).map(|_| (number(24), number(40))));
            let mut tiles = Tiles { allowed_bytes: usize::MAX, ..loaded(&cells, rule) };
            for _ in 0..25 {
                match number(6) {
                    0 => tiles.shorten_lap(),
                    1 => tiles.map.clear_out(),
                    2 => {
                        let cell = (number(80) - 30, number(80) - 20);
                        tiles.set(cell, 1);
                        cells.insert(cell);
                    }
                    _ if tiles.map.lap() <= 6 => {
                        tiles.map.lengthen_lap(tiles.map.lap() * (2 + number(4) as usize))
                    }
                    _ => {}
                }
                let generations =
                    4 * number(12) as u64 + number(4) as u64 * u64::from(number(5) == 0);
                let mut left = generations;
                while left > 0 {
                    left -= tiles.pass(left);
                }
                cells = naive::two_states(&cells, Space::Plane, rule, generations);
                assert_eq!(
                    (cells_of(&tiles), tiles.population(0)),
                    (cells.clone(), cells.len() as u64),
                    "{rule}"
                );
            }
        }
    }

    #[test]
    fn pulsars_and_pentadecathlons_come_to_rest_and_wake_again() {
        // Two lines of five cells with a dot at each end between them become a pulsar. A line of ten becomes a
        // pentadecathlon.
        let pulsar = |left: i64| {
            let lines =
                [0, 4].into_iter().flat_map(move |row| (0..5).map(move |col| (row, left + col)));
            lines.chain([(2, left), (2, left + 4)])
        };
        let pulsars = BTreeSet::from_iter([0, 50, 100].into_iter().flat_map(pulsar));
        let with_line = pulsars.iter().copied().chain((0..10).map(|col| (60, col))).collect();
        let (rule, far) = (&Rule::LIFE, 120 << 50);
        for (start, period) in [(pulsars, 24), (with_line, 120)] {
            let mut tiles = loaded(&start, rule);
            advance(&mut tiles, far + 240, rule);
            assert_eq!(tiles.period_at_rest(), Some(period));
            let mut cells = naive::two_states(&start, Space::Plane, rule, 240);
            assert_eq!(cells_of(&tiles), cells);
            let first = cells.pop_first().unwrap();
            tiles.set(first, 0);
            advance(&mut tiles, 101, rule);
            assert_eq!(cells_of(&tiles), naive::two_states(&cells, Space::Plane, rule, 101));
        }
    }

    #[test]
    fn scattered_edits_cut_a_long_lap_back_before_it_takes_much_memory() {
        let mut tiles = loaded(&(0..10).map(|col| (0, col)).collect(), &Rule::LIFE);
        advance(&mut tiles, 100_000, &Rule::LIFE);
        assert_eq!(tiles.map.lap(), 30);
        (0..1000).for_each(|row| tiles.set((100 * row, 0), 1));
        assert_eq!(tiles.map.lap(), SHORTEST_LAP);
    }

    #[test]
    fn chaos_cuts_a_long_lap_back() {
        let rule = &"B2/S".parse().unwrap();
        let mut tiles = loaded(&[(0, 0), (0, 1), (1, 3), (2, 2)].into(), rule);
        advance(&mut tiles, 8, rule);
        tiles.map.lengthen_lap(6);
        advance(&mut tiles, 600, rule);
        assert_eq!(tiles.map.lap(), SHORTEST_LAP);
    }
}
