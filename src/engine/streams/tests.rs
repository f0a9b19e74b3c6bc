//! Free gliders against the tiles alone, which compute every cell.

use std::time::Duration;

use super::glider::{Glider, Heading, each_form_gives_the_next, flies_in};
use super::traffic::Traffic;
use super::*;
use crate::base::random::Generator;
use crate::engine::Quadtree;
use crate::rule::Rule;

struct Dice(Generator);

impl Dice {
    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0.int(low, high).unwrap()
    }

    fn within(&mut self, reach: i64) -> i64 {
        self.between(-reach, reach)
    }

    /// One whose centre is within `spread` quarters of `place` at that time.
    fn glider(&mut self, heading: Heading, (row, col): Cell, time: i64, spread: i64) -> Glider {
        let (row, col) = heading.mirror((4 * row, 4 * col));
        let (row, col) = (row + self.within(spread) - time, col + self.within(spread) - time);
        // The two differ by the same number of quarters in every phase.
        Glider { heading, row: row.into(), col: (col + (row - col - 2).rem_euclid(4)).into() }
    }

    fn heading(&mut self) -> Heading {
        Heading::all()[self.between(0, 3) as usize]
    }

    /// Streams that are aimed at a few places, where there may be a block, an oscillator or a small soup.
    fn scene(&mut self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for _ in 0..self.between(1, 4) {
            let target @ (row, col) = (self.within(300), self.within(300));
            match self.between(0, 5) {
                0 => cells.extend([(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)]),
                1 => cells.extend((0..14).map(|_| (row + self.within(2), col + self.within(2)))),
                // These become a pentadecathlon and a pulsar.
                2 => cells.extend((0..10).map(|across| (row, col + across))),
                3 => {
                    cells.extend((0..10).map(|place| (row + place / 5 * 4, col + place % 5)));
                    cells.extend([(row + 2, col), (row + 2, col + 4)]);
                }
                _ => {}
            }
            let time = self.between(300, 2500);
            for _ in 0..self.between(1, 4) {
                let (heading, spread) = (self.heading(), [8, 40, 400][self.between(0, 2) as usize]);
                let mut glider = self.glider(heading, target, time, spread);
                for _ in 0..self.between(1, 12) {
                    cells.extend(glider.cells(0).map(|(row, col)| (row as i64, col as i64)));
                    let gap = Coord::from(self.between(16, 200));
                    (glider.row, glider.col) = (glider.row - gap, glider.col - gap);
                }
            }
        }
        cells
    }
}

fn advance(engine: &mut dyn DirectEngine, mut generations: u64, kernel: Kernel) {
    while generations > 0 {
        let done = engine.advance(generations, Duration::MAX, kernel, &Control::default());
        generations -= done.unwrap();
    }
}

fn cells_of(engine: &dyn DirectEngine) -> Vec<Cell> {
    let control = Control::default();
    engine.layers(&control).unwrap().live.cells(&control).unwrap()
}

fn both(cells: &[Cell], kernel: Kernel) -> (Streams, Tiles) {
    let (mut streams, mut tiles) = (Streams::new(kernel), Tiles::new(kernel));
    let (start, control) = (Quadtree::from_cells(cells).into(), Control::default());
    streams.load(&start, &control).unwrap();
    tiles.load(&start, &control).unwrap();
    (streams, tiles)
}

/// `LIFELAB_STREAMS` gives another number of scenes.
#[test]
fn streams_that_cross_collide_and_are_edited_agree_with_the_tiles() {
    let scenes = std::env::var("LIFELAB_STREAMS").map_or(150, |count| count.parse().unwrap());
    let (mut free, mut landed_by_edits) = (0, 0);
    for seed in 0..scenes {
        let rule =
            ["B3/S23", "B3/S23", "B36/S23", "B3/S2-i34q"][seed as usize % 4].parse().unwrap();
        let (mut dice, kernel) = (Dice(Generator::new(seed)), Kernel::new(&rule));
        let (mut streams, mut tiles) = both(&dice.scene(), kernel);
        for _ in 0..12 {
            let longest = [5, 100, 1500][dice.between(0, 2) as usize];
            let generations = dice.between(1, longest) as u64;
            advance(&mut streams, generations, kernel);
            advance(&mut tiles, generations, kernel);
            let cells = cells_of(&tiles);
            assert!(cells_of(&streams) == cells, "seed {seed}");
            assert_eq!(streams.population(0), cells.len() as u64);
            for &(row, col) in cells.iter().step_by(7) {
                let near = (row + dice.within(2), col + dice.within(2));
                assert_eq!([streams.get((row, col)), streams.get(near)], [1, tiles.get(near)]);
            }
            let before = streams.traffic.free_count();
            if !cells.is_empty() && dice.within(1) == 0 {
                let (row, col) = cells[dice.between(0, cells.len() as i64 - 1) as usize];
                let reach = [1, 30][dice.between(0, 1) as usize];
                let (row, col) = (row + dice.within(reach), col + dice.within(reach));
                for cell in [(row, col), (row, col + 1), (row + 1, col)] {
                    let state = 1 - tiles.get(cell);
                    streams.set(cell, state);
                    tiles.set(cell, state);
                }
            }
            free += before;
            landed_by_edits += before - streams.traffic.free_count();
        }
    }
    assert!(free > 50 * scenes as usize && landed_by_edits > scenes as usize);
}

#[test]
fn free_gliders_are_still_watched_when_a_long_job_is_given_up_for_short_ones() {
    let (mut dice, kernel) = (Dice(Generator::new(3)), Kernel::new(&Rule::LIFE));
    let mut cells = Vec::new();
    // So many make the first survey use up the engine's turn.
    for row in (0..400).map(|pair| 1000 * pair) {
        for heading in [Heading::all()[0], Heading::all()[3]] {
            let glider = dice.glider(heading, (row, 0), 300, 4);
            cells.extend(glider.cells(0).map(|(row, col)| (row as i64, col as i64)));
        }
    }
    let (mut streams, mut tiles) = both(&cells, kernel);
    let done = streams.advance(10_000, Duration::ZERO, kernel, &Control::default()).unwrap();
    assert!(done < 300 && streams.traffic.free_count() == 800);
    (done..400).for_each(|_| advance(&mut streams, 1, kernel));
    advance(&mut tiles, 400, kernel);
    assert!(tiles.population(0) != 4000 && cells_of(&streams) == cells_of(&tiles));
}

#[test]
fn no_two_gliders_come_near_each_other_before_their_meeting_is_due() {
    let (mut dice, mut near, mut cleared) = (Dice(Generator::new(1)), 0, 0);
    for _ in 0..20_000 {
        let headings = [dice.heading(), dice.heading()];
        let pair = headings.map(|heading| dice.glider(heading, (0, 0), 70, 24));
        let are_near = |time: &u64| {
            let [first, second] = pair.map(|glider| glider.cells(*time));
            first
                .iter()
                .any(|a| second.iter().any(|b| (a.0 - b.0).abs().max((a.1 - b.1).abs()) < 3))
        };
        if headings[0] != headings[1] {
            let mut traffic = Traffic::new(0);
            traffic.set_grounded(pair.into_iter().collect(), 0);
            let first_near = (0..140).find(are_near);
            assert!(first_near.is_none_or(|time| traffic.quiet_until() <= time), "{pair:?}");
            near += usize::from(first_near.is_some());
            cleared += usize::from(traffic.quiet_until() == u64::MAX);
        }
    }
    assert!(near > 3000 && cleared > 3000, "{near} and {cleared}");
}

/// A glider flies at a target that is `near` on the tiles, for `more` generations. On the streams the target is `far`,
/// and the flight is that much longer. Returns the population, once both have been seen to end alike.
fn population_after_flight(target: &[Cell], far: i64, near: i64, more: u64) -> u64 {
    let (mut dice, kernel) = (Dice(Generator::new(2)), Kernel::new(&Rule::LIFE));
    let glider = dice.glider(Heading::all()[0], (0, 0), 0, 0).cells(0);
    let with_target = |distance: i64| {
        let target = target.iter().map(|(row, col)| (row + distance, col + distance));
        Vec::from_iter(target.chain(glider.map(|(row, col)| (row as i64, col as i64))))
    };
    let (mut streams, mut tiles) =
        (both(&with_target(far), kernel).0, both(&with_target(near), kernel).1);
    advance(&mut streams, 4 * (far - near) as u64 + more, kernel);
    advance(&mut tiles, more, kernel);
    let moved = cells_of(&tiles).into_iter().map(|(row, col)| (row + far - near, col + far - near));
    assert!(cells_of(&streams) == Vec::from_iter(moved));
    tiles.population(0)
}

#[test]
fn a_flight_costs_nothing_however_long_it_is() {
    let block = [(0, 0), (0, 1), (1, 0), (1, 1)];
    assert_ne!(population_after_flight(&block, 1 << 55, 50, 201), 9);
}

#[test]
fn time_skips_ahead_beside_a_pulsar_until_a_glider_hits_it() {
    let seed = (0..10).map(|place| (place / 5 * 4, place % 5)).chain([(2, 0), (2, 4)]);
    let population = population_after_flight(&Vec::from_iter(seed), 3 << 50, 60, 401);
    assert!(![53, 61, 77].contains(&population));
}

#[test]
fn no_skip_carries_a_glider_through_the_stream_of_a_gun_at_rest() {
    let (mut dice, kernel) = (Dice(Generator::new(4)), Kernel::new(&Rule::LIFE));
    let cells_in =
        |rle: &str| crate::board::Board::from_bytes(rle.as_bytes()).unwrap().0.cells().unwrap();
    let gun = cells_in(
        "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
         10bo5bo7bo$11bo3bo$12b2o!",
    );
    let (eater, mut skips) = (cells_in("x = 4, y = 4\n2o$obo$2bo$2b2o!"), 0);
    for _ in 0..200 {
        // The stream runs between two hot sectors that meet only at a corner, and the glider is aimed at that.
        let (top, left, length) = (88 + dice.within(3), 74, dice.between(145, 180));
        let heading = Heading { is_north: false, is_west: true };
        let time = dice.between(9000, 9120);
        let glider = dice.glider(heading, (192, 192), time, 16).cells(0);
        let mut cells = Vec::from_iter(glider.map(|(row, col)| (row as i64, col as i64)));
        cells.extend(gun.iter().map(|(row, col)| (top + row, left + col)));
        cells.extend(
            eater.iter().map(|(row, col)| (top + 40 + length + row, left + 54 + length + col)),
        );
        let (mut streams, mut tiles) = (Streams::new(kernel), Tiles::new(kernel));
        for &cell in &cells {
            streams.set(cell, 1);
            tiles.set(cell, 1);
        }
        advance(&mut streams, 6000, kernel);
        skips += u32::from(streams.tiles.period_at_rest() == Some(120));
        advance(&mut streams, 3600, kernel);
        advance(&mut tiles, 9600, kernel);
        assert!(cells_of(&streams) == cells_of(&tiles), "{cells:?}");
    }
    assert!(skips > 100, "{skips}");
}

#[test]
fn the_quick_test_for_a_glider_agrees_with_stepping_it() {
    let mut with_glider = 0;
    for flips in 0..1 << 17 {
        let digits = |counts: u32| {
            String::from_iter(('0'..='8').filter(|&digit| counts >> (digit as u32 - 48) & 1 == 1))
        };
        if u32::count_ones(flips) <= 2 {
            let (birth, survival) = (0b1000 ^ (flips >> 9 << 1), 0b1100 ^ (flips % 512));
            let rule: Rule = format!("B{}/S{}", digits(birth), digits(survival)).parse().unwrap();
            assert_eq!(flies_in(&rule), each_form_gives_the_next(&rule), "{rule}");
            with_glider += usize::from(flies_in(&rule));
        }
    }
    // B6 to B8, S0, and S5 to S8 make no difference.
    assert_eq!(with_glider, 1 + 8 + 28);
}
