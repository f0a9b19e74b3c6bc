//! The hash tables by which HashLife finds a square from its contents.
//!
//! HashLife does little but look squares up, so three things are done to make that cheap.
//!
//! - In one large table, every new square would be a wait for memory. But new squares are mostly made
//!   of recent ones. So there are many small tables, and a branch goes in the one that its youngest
//!   quarter names. The few tables that are in use at one time stay in the cache.
//! - The processor cannot foresee where a search will end. So slots come in buckets, which are compared
//!   all at once. A full bucket overflows into the next.
//! - A search takes no lock, and only adding to a table does. A search may thus read a table that has just been
//!   outgrown. Whatever it finds is compared with the square itself, and a miss is confirmed under the lock.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxBuildHasher;

use crate::engine::hints::prefetch;
use crate::engine::leaf::Quarters;

/// Names a square. Equal squares have equal ids.
pub type Id = u32;

/// Set in the ids of base squares, which are numbered apart from branches.
pub const BASE_FLAG: Id = 1 << 31;

/// The first tables are for base squares. With many, threads seldom meet in one, and none is so large that growing
/// it holds up Ctrl-C.
const BASE_TABLES: usize = 32;

/// So many consecutive ids name one table.
pub const IDS_PER_TABLE: usize = 4096;

pub const SLOTS_PER_BUCKET: usize = 4;

/// A slot is 0 if it is free. Otherwise its high half is a hash, and its low half an id. Slots are filled in order.
pub type Bucket = [AtomicU64; SLOTS_PER_BUCKET];

/// Where to look for a square.
#[derive(Clone, Copy, Default)]
pub struct Key {
    table: u32,
    /// Its lowest bit is set, so that no slot in use is 0. The next tells a base square from a branch.
    hash: u32,
}

impl Key {
    #[inline(always)]
    pub fn of_branch(quarters @ [nw, ne, sw, se]: Quarters<Id>) -> Self {
        let [north, south] = as_words(quarters);
        let product =
            u128::from(north ^ 0x9e37_79b9_7f4a_7c15) * u128::from(south ^ 0xc2b2_ae3d_27d4_eb4f);
        let mixed = ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let youngest = nw.max(ne).max(sw.max(se)) & !BASE_FLAG;
        let table = BASE_TABLES + youngest as usize / IDS_PER_TABLE;
        Self { table: table as u32, hash: (mixed >> 32) as u32 & !0b10 | 0b01 }
    }

    #[inline(always)]
    pub fn of_base(base: &impl Hash) -> Self {
        let hash = FxBuildHasher.hash_one(base);
        Self { table: (hash >> 32) as u32 % BASE_TABLES as u32, hash: hash as u32 | 0b11 }
    }
}

#[inline(always)]
pub fn as_words([nw, ne, sw, se]: Quarters<Id>) -> [u64; 2] {
    [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32]
}

/// Where a table's buckets are. A table with none is searched in bucket 0, which stays empty.
#[derive(Clone, Copy)]
struct TablePlace {
    first: usize,
    len: usize,
}

impl TablePlace {
    /// Taken from the high bits, so that growing the table reads and writes it in order.
    #[inline(always)]
    fn home(self, hash: u32) -> usize {
        self.first + ((u64::from(hash) * self.len as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(self, bucket: usize) -> usize {
        if bucket + 1 == self.range().end { self.first } else { bucket + 1 }
    }

    #[inline(always)]
    fn range(self) -> Range<usize> {
        self.first..self.first + self.len
    }
}

/// What changes with each new entry has a cache line to itself, so that it disturbs no other thread.
#[derive(Default)]
#[repr(align(64))]
struct Gate {
    lock: Mutex<()>,
    entries: AtomicUsize,
}

#[derive(Default)]
pub struct Tables {
    /// For each table: its number of buckets in the high half, and its first bucket in the low half.
    places: Vec<AtomicU64>,
    gates: Vec<Gate>,
}

impl Tables {
    /// Makes sure that the ids below `end` have their tables.
    pub fn reserve(&mut self, end: usize) {
        let needed = BASE_TABLES + end.div_ceil(IDS_PER_TABLE);
        if needed > self.places.len() {
            self.places.resize_with(2 * needed, Default::default);
            self.gates.resize_with(2 * needed, Default::default);
        }
    }

    pub fn clear(&mut self) {
        self.places.fill_with(Default::default);
        self.gates.fill_with(Default::default);
    }
}

#[derive(Clone, Copy)]
pub struct Index<'a> {
    /// Those of all the tables. In one array, they can be on huge pages.
    buckets: &'a [Bucket],
    places: &'a [AtomicU64],
    gates: &'a [Gate],
}

impl<'a> Index<'a> {
    pub fn new(buckets: &'a [Bucket], tables: &'a Tables) -> Self {
        Self { buckets, places: &tables.places, gates: &tables.gates }
    }

    pub fn bucket_capacity(&self) -> usize {
        self.buckets.len()
    }

    /// The ids below this have their tables.
    pub fn id_capacity(&self) -> usize {
        (self.places.len() - BASE_TABLES) * IDS_PER_TABLE
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.home(key));
    }

    /// Nearly always the id that `find` would give, and 0 where it would give none.
    #[inline(always)]
    pub fn guess(&self, key: Key) -> Id {
        let mut id = 0;
        for slot in self.home(key) {
            let slot = slot.load(Acquire);
            id = select_unpredictable(hash_in(slot) == key.hash, slot as Id, id);
        }
        id
    }

    /// The id under that key for which `is_it` holds. Without the lock it may miss one.
    #[inline(always)]
    pub fn find(&self, key: Key, is_it: impl Fn(Id) -> bool) -> Option<Id> {
        let place = self.place(key);
        let mut bucket = place.home(key.hash);
        for _ in 0..place.len {
            let slots = self.buckets[bucket].each_ref().map(|slot| slot.load(Acquire));
            let found = slots.iter().find(|&&slot| hash_in(slot) == key.hash && is_it(slot as Id));
            if found.is_some() || slots[SLOTS_PER_BUCKET - 1] == 0 {
                return found.map(|&slot| slot as Id);
            }
            bucket = place.after(bucket);
        }
        None
    }

    /// While other threads are at work, `needed_growth`, `grow` and `insert` need this lock.
    #[inline(always)]
    pub fn lock(&self, key: Key) -> MutexGuard<'a, ()> {
        self.gates[key.table as usize].lock.lock()
    }

    /// The number of buckets to which the key's table must grow before it takes another entry, if it must.
    #[inline(always)]
    pub fn needed_growth(&self, key: Key) -> Option<usize> {
        let (table, len) = (key.table as usize, self.place(key).len);
        // The first tables start small, since many patterns never need more.
        let least = if table <= BASE_TABLES { 8 } else { 2 * IDS_PER_TABLE / SLOTS_PER_BUCKET };
        (8 * self.gates[table].entries.load(Relaxed) >= 5 * len * SLOTS_PER_BUCKET)
            .then_some(least.max(2 * len))
    }

    /// Moves the key's table to those buckets, and returns the ones that it had.
    #[cold]
    pub fn grow(&self, key: Key, buckets: Range<usize>) -> Range<usize> {
        let (old, new) = (self.place(key), TablePlace { first: buckets.start, len: buckets.len() });
        self.buckets[buckets].as_flattened().iter().for_each(|slot| slot.store(0, Relaxed));
        let slots = self.buckets[old.range()].as_flattened().iter().map(|slot| slot.load(Relaxed));
        slots.filter(|&slot| slot != 0).for_each(|slot| self.put(new, slot));
        self.places[key.table as usize].store((new.len as u64) << 32 | new.first as u64, Release);
        old.range()
    }

    /// The square must have been written already.
    #[inline(always)]
    pub fn insert(&self, key: Key, id: Id) {
        let entries = &self.gates[key.table as usize].entries;
        entries.store(entries.load(Relaxed) + 1, Relaxed);
        self.put(self.place(key), u64::from(key.hash) << 32 | u64::from(id));
    }

    #[inline(always)]
    fn place(&self, key: Key) -> TablePlace {
        let word = self.places[key.table as usize].load(Acquire);
        TablePlace { first: word as u32 as usize, len: (word >> 32) as usize }
    }

    #[inline(always)]
    fn home(&self, key: Key) -> &Bucket {
        &self.buckets[self.place(key).home(key.hash)]
    }

    #[inline(always)]
    fn put(&self, place: TablePlace, slot: u64) {
        let mut bucket = place.home(hash_in(slot));
        while self.buckets[bucket][SLOTS_PER_BUCKET - 1].load(Relaxed) != 0 {
            bucket = place.after(bucket);
        }
        let slots = &self.buckets[bucket];
        let used: usize = slots.iter().map(|slot| usize::from(slot.load(Relaxed) != 0)).sum();
        slots[used].store(slot, Release);
    }
}

#[inline(always)]
fn hash_in(slot: u64) -> u32 {
    (slot >> 32) as u32
}
