//! What kind of machine has been proved to grow, and how it moves.

use std::sync::Arc;

use num_integer::Integer;
use num_rational::Ratio;

use super::naming::{code_of_growth, common_name};
use super::products::{Product, is_solid, products_of};
use crate::analysis::cells::{LiveCell, Velocity, World, cells_of, found_in};
use crate::analysis::certificate::{Formula, Machine, Motion, is_within, leeway};
use crate::analysis::objects::{Part, Species, in_one_piece};
use crate::analysis::work::Work;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::{Cell, Coord};
use crate::base::numbers::divisors;
use crate::board::Board;

pub struct MachineVerdict<'a> {
    pub part: Part,
    pub formula: &'a Formula,
    pub lap: u64,
    /// What a machine of linear growth adds in a lap.
    pub products: Vec<(Product, u64)>,
}

/// A machine at a time when its regions are apart.
struct Grown<'a> {
    machine: &'a Machine,
    time: u64,
    board: Board,
    cells: Vec<LiveCell>,
}

impl<'a> MachineVerdict<'a> {
    pub fn of(
        machine: &Machine,
        formula: &'a Formula,
        time: u64,
        world: &World,
        work: &mut Work,
    ) -> Result<Self> {
        let (lap, control) = (Motion::common_lap(&machine.motions), work.control);
        let board = world.board(&machine.cells, control)?.advanced(time, control)?;
        let grown = Grown { machine, time, cells: cells_of(&board, control)?, board };
        let (mut products, mut code, mut whole_laps) =
            (Vec::new(), "zz_QUADRATIC".to_owned(), None);
        if let Some(table) = formula.linear_table() {
            let time = time.next_multiple_of(lap);
            let (board, table) = whole_laps.insert((grown.at(time, control)?, table));
            (products, code) =
                (products_of(machine, table, board, time, work)?, code_of_growth(table));
        }
        let has_wick = products.iter().any(|(product, _)| *product == Product::WickCell);
        let stays = |(product, _): &(Product, u64)| {
            matches!(product, Product::Object { is_moving: false, .. })
        };
        let must_move = !products.is_empty() && products.iter().all(stays);
        let motion = grown.own_motion(has_wick, must_move, control)?;
        let is_spacefiller = formula.degree() == 2 && is_solid(&grown.cells, world, control)?;
        let kind = match formula.degree() {
            _ if is_spacefiller => "spacefiller",
            2 => "breeder",
            _ if has_wick => "wickstretcher",
            _ if motion.velocity == Velocity::REST => "gun",
            _ => "puffer",
        };
        let name = whole_laps.map(|(board, table)| {
            common_name(&code, machine, &board, &table, motion.velocity, control)
        });
        let name = name.transpose()?.flatten().unwrap_or(kind).to_owned();
        let (mut period, mut displacement) = grown.own_period(motion, control)?;
        // A wickstretcher or a spacefiller is one connected object, so its period is the common period of all
        // its moving parts.
        if has_wick || is_spacefiller {
            for &other in &machine.motions {
                period = period.lcm(&grown.own_period(other, control)?.0);
            }
            displacement = if has_wick { motion.velocity.shift(period) } else { (0, 0) };
        }
        let cells = in_one_piece(machine.cells.clone(), world, control)?;
        let part = Part { species: Arc::new(Species { code, name }), period, displacement, cells };
        Ok(Self { part, formula, lap, products })
    }
}

impl Grown<'_> {
    fn at(&self, time: u64, control: &Control) -> Result<Board> {
        self.board.advanced(time - self.time, control)
    }

    /// The motion that is alone in carrying most of the first cells. For a wickstretcher it is the fastest
    /// that carries any alone, since what holds the other end of the wick may be larger. A machine `must_move` if all
    /// its products stay where they are.
    fn own_motion(&self, has_wick: bool, must_move: bool, control: &Control) -> Result<Motion> {
        let (Machine { cells, motions, .. }, mut carried) = (self.machine, Vec::new());
        for Motion { velocity, lap } in motions {
            let time = self.time.next_multiple_of(*lap);
            let later = cells_of(&self.at(time, control)?, control)?;
            carried.push(Vec::from_iter(found_in(cells, velocity.shift(time), &later)));
        }
        let rank = |&index: &usize| {
            let is_alone = |&cell: &usize| {
                (0..carried.len()).all(|other| carried[other][cell] == (other == index))
            };
            let count = (0..cells.len()).filter(is_alone).count();
            let (down, across) = motions[index].shift();
            let speed = Ratio::new(down.unsigned_abs() + across.unsigned_abs(), motions[index].lap);
            let is_possible = !must_move || speed > Ratio::ZERO;
            (is_possible, if has_wick && count > 0 { speed } else { Ratio::ZERO }, count, speed)
        };
        Ok(motions[(0..motions.len()).max_by_key(rank).unwrap_or(0)])
    }

    /// The part that has this motion may come round sooner than its lap:
    /// after that period, cells differ only in or just beside regions that lack the velocity.
    fn own_period(&self, motion: Motion, control: &Control) -> Result<(u64, Cell)> {
        let (Motion { velocity, lap }, regions) = (motion, &self.machine.regions);
        let others = regions.iter().filter(|region| !region.has(velocity));
        let (world, mut later) = (World::of(&self.board), self.board.clone());
        let margin = leeway(self.machine, &world);
        let others = Vec::from_iter(others.map(|region| region.swept(&[motion]).padded(margin)));
        let is_elsewhere = |cells: &[LiveCell], shift, partners: &[LiveCell], time| {
            let outlines = Vec::from_iter(others.iter().map(|region| region.at(time)));
            let mut cells = cells.iter().zip(found_in(cells, shift, partners));
            cells.all(|(cell, is_found)| {
                is_found || outlines.iter().any(|sides| is_within(sides, cell.at))
            })
        };
        for period in
            divisors(lap).into_iter().filter(|&period| Coord::from(period) % velocity.time() == 0)
        {
            let shift @ (down, across) = velocity.shift(period);
            if period == lap || !world.is_same_after(period, shift) {
                continue;
            }
            later.advance(self.board.generation() + period - later.generation(), control)?;
            let cells = cells_of(&later, control)?;
            if is_elsewhere(&self.cells, shift, &cells, self.time)
                && is_elsewhere(&cells, (-down, -across), &self.cells, self.time + period)
            {
                return Ok((period, shift));
            }
        }
        Ok((lap, velocity.shift(lap)))
    }
}
