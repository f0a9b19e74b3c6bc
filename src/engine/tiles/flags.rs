//! Flags on some of the blocks of every tile.

use crate::engine::kernel::{Backend, Vector, Vectorized};

/// A bit for each block of a tile, the top one's lowest.
pub type Blocks = u8;

pub type Index = u32;

/// The tiles that are looked over at once.
const GROUP: usize = 64;

#[derive(Clone, Default)]
pub struct Flags(Vec<Blocks>);

impl Flags {
    pub fn resize(&mut self, tiles: usize) {
        self.0.truncate(tiles);
        self.0.resize(tiles.next_multiple_of(GROUP), 0);
    }

    #[inline(always)]
    pub fn of(&mut self, index: Index) -> &mut Blocks {
        &mut self.0[index as usize]
    }

    /// Takes all flags off, and visits the tiles that had any, in order.
    #[inline(always)]
    pub fn drain(&mut self, visit: impl FnMut(Index, Blocks)) {
        Backend::chosen().run(Drain(&mut self.0, visit));
    }
}

struct Drain<'a, F>(&'a mut [Blocks], F);

impl<F: FnMut(Index, Blocks)> Vectorized for Drain<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        for (group, first) in self.0.as_chunks_mut::<GROUP>().0.iter_mut().zip((0..).step_by(GROUP))
        {
            let mut bytes = [0; GROUP];
            for (byte, blocks) in bytes.iter_mut().zip(&*group) {
                *byte = if *blocks == 0 { 0 } else { u8::MAX };
            }
            let mut flagged = V::top_bits(bytes);
            while flagged != 0 {
                let offset = flagged.trailing_zeros();
                self.1(first + offset, std::mem::take(&mut group[offset as usize]));
                flagged &= flagged - 1;
            }
        }
    }
}
