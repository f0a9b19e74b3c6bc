//! The engine for chaotic patterns: leaves on a lattice, of which only the restless are computed.
//!
//! There are two lattices, the second half a leaf down and to the right of the first, and the
//! pattern hops between them. So each new leaf is the evolved middle of just four old ones, which is
//! also HashLife's smallest step. If those four are as they were two hops ago, then so is the result,
//! and it is still in place: that skips still lifes and everything of period 2.

use rustc_hash::FxHashMap;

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
    /// The tiles to compute in the next hop.
    queue: Vec<Index>,
    /// The length of the last hop from each lattice, or 0.
    last_hop: [u32; 2],
    population: [u64; 2],
    /// The number of tiles at which to clear out the empty ones.
    crowded: usize,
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
        tree.for_each_leaf(|row, col, leaf| {
            tiles.plant(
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
            last_hop: [0; 2],
            population: [0; 2],
            crowded: 256,
        }
    }

    fn plant(&mut self, position: Cell, leaf: &Leaf) {
        let index = self.tile_at(position);
        self.leaves[0][index as usize] = *leaf;
        self.population[0] += leaf.population();
        self.wake_round(index, 1);
        self.crowded = self.crowded.max(2 * self.tiles.len());
    }

    pub fn population(&self) -> u64 {
        self.population[self.phase]
    }

    pub fn bytes(&self) -> u128 {
        // Vectors double, and the table of indices adds a little.
        self.tiles.len() as u128 * 2 * (size_of::<Tile>() + 2 * size_of::<Leaf>() + 16) as u128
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

    /// Advances by 1 to [`Leaf::HORIZON`] generations. Returns the number of leaves computed.
    pub fn hop(&mut self, generations: u32, kernel: Kernel) -> usize {
        if self.tiles.len() > self.crowded {
            self.clear_out();
        }
        if std::mem::replace(&mut self.last_hop[self.phase], generations) != generations {
            (1..self.tiles.len() as Index).for_each(|index| self.wake(index, 1 - self.phase));
        }
        let work = self.queue.len();
        kernel.run(Hop { tiles: self, generations });
        self.phase = 1 - self.phase;
        work
    }

    /// Starts afresh from the leaves that have live cells.
    fn clear_out(&mut self) {
        let old = std::mem::replace(self, Self::empty(self.present_origin()));
        for (tile, leaf) in old.tiles.iter().zip(&old.leaves[old.phase]) {
            if !leaf.is_empty() {
                self.plant(tile.position, leaf);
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

struct Hop<'a> {
    tiles: &'a mut Tiles,
    generations: u32,
}

impl Routine for Hop<'_> {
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
