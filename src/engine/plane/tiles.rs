//! The engine for chaotic patterns: leaves on a lattice, of which only the changing ones are computed.
//!
//! There are two lattices, the second half a leaf down and to the right of the first, and the
//! pattern moves back and forth between them. So each new leaf is the evolved middle of just four old ones, which is
//! also HashLife's smallest step. If those four are as they were two passes ago, then so is the result,
//! and it is still in place: that skips still lifes and everything of period 2.

use rustc_hash::FxHashMap;

use crate::budget::Charge;
use crate::control::Control;
use crate::engine::Quadtree;
use crate::engine::kernel::{Circuit, Kernel, Routine, Vector};
use crate::engine::leaf::{Evolve, Leaf, Quarters};
use crate::error::Result;
use crate::geometry::{Cell, Coord};

type Index = u32;

/// The tile that stands for every missing one, and stays empty.
const VOID: Index = 0;

pub struct Tiles {
    tiles: Vec<Tile>,
    /// Each tile's leaf on either lattice.
    leaves: [Vec<Leaf>; 2],
    indices: FxHashMap<Cell, Index>,
    /// The top left of tile (0, 0) on the first lattice.
    origin: (Coord, Coord),
    /// The lattice that holds the present generation.
    phase: usize,
    /// The tiles to compute in the next pass.
    queue: Vec<Index>,
    /// The length of the last pass from each lattice, or 0.
    last_pass: [u32; 2],
    population: [u64; 2],
    /// The number of tiles at which to clear out the empty ones.
    crowded: usize,
    /// Tiles that the user has changed. What is in place there is not what their squares gave.
    edited: Vec<Index>,
    charge: Charge,
}

#[derive(Clone, Copy, Default)]
struct Tile {
    position: Cell,
    /// By phase, the tiles whose leaves make this one's next: those to the south-east of it, then those
    /// to the north-west. They are also the tiles that this one's leaf goes on to affect.
    squares: [Quarters<Index>; 2],
    /// By the lattice that they are queued for.
    queued: [bool; 2],
}

/// The offsets of a tile's squares.
const SQUARES: [Quarters<Cell>; 2] =
    [[(0, 0), (0, 1), (1, 0), (1, 1)], [(-1, -1), (-1, 0), (0, -1), (0, 0)]];

impl Tiles {
    /// An estimate of the memory for each leaf of the pattern, with the empty tiles round it.
    pub const BYTES_PER_LEAF: u128 = 1500;

    pub fn new(tree: &Quadtree, control: &Control) -> Result<Self> {
        let (top, left) = (tree.frame.top, tree.frame.left);
        let mut tiles = Self::empty((top, left));
        tree.leaves().try_for_each(|(row, col, leaf)| {
            tiles.insert(
                (((row - top) >> Leaf::LEVEL) as i64, ((col - left) >> Leaf::LEVEL) as i64),
                leaf,
            );
            control.check()
        })?;
        Ok(tiles)
    }

    fn empty(origin: (Coord, Coord)) -> Self {
        Self {
            tiles: vec![Tile::default()],
            leaves: [vec![Leaf::EMPTY], vec![Leaf::EMPTY]],
            indices: FxHashMap::default(),
            origin,
            phase: 0,
            queue: Vec::new(),
            last_pass: [0; 2],
            population: [0; 2],
            crowded: 256,
            edited: Vec::new(),
            charge: Charge::default(),
        }
    }

    fn insert(&mut self, position: Cell, leaf: &Leaf) {
        let index = self.tile_at(position);
        self.leaves[0][index as usize] = *leaf;
        self.population[0] += leaf.population();
        self.wake_round(index, 1);
        self.crowded = self.crowded.max(2 * self.tiles.len());
    }

    pub fn population(&self) -> u64 {
        self.population[self.phase]
    }

    pub fn bytes(&self) -> usize {
        self.charge.bytes()
    }

    pub fn get(&self, cell: Cell) -> bool {
        let (position, row, col) = self.locate(cell);
        let index = self.indices.get(&position).copied().unwrap_or(VOID);
        self.leaves[self.phase][index as usize].0[row] >> col & 1 == 1
    }

    pub fn toggle(&mut self, cell: Cell) {
        let (position, row, col) = self.locate(cell);
        let index = self.tile_at(position);
        let bits = &mut self.leaves[self.phase][index as usize].0[row];
        *bits ^= 1 << col;
        match *bits >> col & 1 {
            1 => self.population[self.phase] += 1,
            _ => self.population[self.phase] -= 1,
        }
        self.wake_round(index, 1 - self.phase);
        if self.edited.last() != Some(&index) {
            self.edited.push(index);
        }
    }

    /// The tile that holds a cell, and the cell's row and column in its leaf.
    fn locate(&self, (row, col): Cell) -> (Cell, usize, usize) {
        let (top, left) = self.present_origin();
        let (row, col) = (Coord::from(row) - top, Coord::from(col) - left);
        let position = ((row >> Leaf::LEVEL) as i64, (col >> Leaf::LEVEL) as i64);
        (position, row as usize % Leaf::SIDE, col as usize % Leaf::SIDE)
    }

    pub fn to_tree(&self, control: &Control) -> Result<Quadtree> {
        let leaves = self
            .tiles
            .iter()
            .map(|tile| tile.position)
            .zip(self.leaves[self.phase].iter().copied());
        let (top, left) = self.present_origin();
        Ok(Quadtree::from_leaves(leaves, control)?.shifted(top, left))
    }

    fn present_origin(&self) -> (Coord, Coord) {
        let offset = (self.phase * Leaf::SIDE / 2) as Coord;
        (self.origin.0 + offset, self.origin.1 + offset)
    }

    /// Advances by 1 to [`Leaf::LONGEST_PASS`] generations. Returns the number of leaves computed.
    pub fn pass(&mut self, generations: u32, kernel: Kernel) -> usize {
        if self.tiles.len() > self.crowded {
            self.clear_out();
        }
        if std::mem::replace(&mut self.last_pass[self.phase], generations) != generations {
            (1..self.tiles.len() as Index).for_each(|index| self.wake(index, 1 - self.phase));
        }
        let work = self.queue.len();
        kernel.run(Pass { tiles: self, generations });
        for index in std::mem::take(&mut self.edited) {
            self.wake(index, self.phase);
        }
        self.phase = 1 - self.phase;
        work
    }

    /// Starts afresh from the leaves that have live cells.
    fn clear_out(&mut self) {
        let old = std::mem::replace(self, Self::empty(self.present_origin()));
        for (tile, leaf) in old.tiles.iter().zip(&old.leaves[old.phase]) {
            if !leaf.is_empty() {
                self.insert(tile.position, leaf);
            }
        }
    }

    /// Queues the tiles whose leaves on `lattice` are made from this tile's leaf on the other.
    #[inline(always)]
    fn wake_round(&mut self, index: Index, lattice: usize) {
        for (corner, (down, across)) in SQUARES[lattice].into_iter().enumerate() {
            let Tile { position: (row, col), squares, .. } = &self.tiles[index as usize];
            let neighbor = match squares[lattice][corner] {
                VOID => self.tile_at((row + down, col + across)),
                neighbor => neighbor,
            };
            self.wake(neighbor, lattice);
        }
    }

    #[inline(always)]
    fn wake(&mut self, index: Index, lattice: usize) {
        if !std::mem::replace(&mut self.tiles[index as usize].queued[lattice], true) {
            self.queue.push(index);
        }
    }

    /// Makes the tile if it is missing.
    #[inline(never)]
    fn tile_at(&mut self, position @ (row, col): Cell) -> Index {
        let index = *self.indices.entry(position).or_insert(self.tiles.len() as Index);
        if index as usize == self.tiles.len() {
            self.tiles.push(Tile { position, ..Tile::default() });
            self.leaves.iter_mut().for_each(|leaves| leaves.push(Leaf::EMPTY));
            // Vectors double, and the table of indices adds a little.
            self.charge
                .set(self.tiles.len() * 2 * (size_of::<Tile>() + 2 * size_of::<Leaf>() + 16));
            for (phase, square) in SQUARES.into_iter().enumerate() {
                for (corner, (down, across)) in square.into_iter().enumerate() {
                    if let Some(&neighbor) = self.indices.get(&(row + down, col + across)) {
                        self.tiles[index as usize].squares[phase][corner] = neighbor;
                        self.tiles[neighbor as usize].squares[1 - phase][3 - corner] = index;
                    }
                }
            }
        }
        index
    }
}

struct Pass<'a> {
    tiles: &'a mut Tiles,
    generations: u32,
}

impl Routine for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, circuit: impl Circuit<V>) {
        let Self { tiles, generations } = self;
        let (from, to) = (tiles.phase, 1 - tiles.phase);
        let room = Vec::with_capacity(tiles.queue.len() + 16);
        for index in std::mem::replace(&mut tiles.queue, room) {
            let tile = &mut tiles.tiles[index as usize];
            tile.queued[to] = false;
            let square = tile.squares[from].map(|index| &tiles.leaves[from][index as usize]);
            let leaf = Evolve { square, generations }.run(circuit);
            let old = &mut tiles.leaves[to][index as usize];
            let (mut changed, mut gain) = (0, 0u64);
            for (new, old) in leaf.words().iter().zip(old.words()) {
                changed |= new ^ old;
                gain = gain.wrapping_add(
                    u64::from(new.count_ones()).wrapping_sub(old.count_ones().into()),
                );
            }
            if changed != 0 {
                *old = leaf;
                tiles.population[to] = tiles.population[to].wrapping_add(gain);
                tiles.wake_round(index, from);
            }
        }
    }
}
