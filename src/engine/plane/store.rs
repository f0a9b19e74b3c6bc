//! HashLife's memory: one copy of each distinct square, found by its contents.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::base::Base;
use crate::budget::{self, Charge, Rank};
use crate::control::Control;
use crate::engine::hints::{prefer_huge_pages, prefetch};
use crate::engine::leaf::Quarters;

/// Names a square. Equal squares have equal ids, and a square's id is above those of its quarters.
pub type Id = u32;

/// The empty square of every level.
pub const EMPTY: Id = 0;
pub const UNKNOWN: Id = Id::MAX;

/// Set in the ids of leaves, which are numbered apart from branches.
const LEAF_FLAG: Id = 1 << 31;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Branch {
    pub quarters: Quarters<Id>,
    /// The middle of the square, a quarter of its side in generations later.
    pub future: Id,
    /// The middle after some shorter time, which `near_kind` names.
    pub near_future: Id,
    pub near_kind: u32,
}

/// Why work was abandoned. What has been learned stays in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Full,
    Interrupted,
    OutOfTime,
}

pub struct Store<B> {
    branches: Vec<Branch>,
    leaves: Vec<B>,
    /// Open addressing. A slot is 0, or the high half of a hash above an id.
    slots: Vec<u64>,
    /// What it has been allowed to take so far. Memory that it has once touched stays with it.
    charge: Charge,
}

impl<B: Base> Store<B> {
    const FIRST_SLOTS: usize = 1 << 10;

    pub fn new(control: &Control) -> Self {
        let most_bytes = usize::try_from(control.memory() / 2).unwrap_or(usize::MAX);
        let empty =
            Branch { quarters: [EMPTY; 4], future: EMPTY, near_future: EMPTY, near_kind: 0 };
        Self {
            branches: arena(empty, most_bytes),
            leaves: arena(B::EMPTY, most_bytes),
            slots: table(Self::FIRST_SLOTS),
            charge: Charge::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.branches.len() + self.leaves.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.branches) + size_of_val(&*self.leaves) + size_of_val(&*self.slots)
    }

    #[inline(always)]
    pub fn branch(&self, id: Id) -> &Branch {
        &self.branches[id as usize]
    }

    #[inline(always)]
    pub fn branch_mut(&mut self, id: Id) -> &mut Branch {
        &mut self.branches[id as usize]
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &B {
        &self.leaves[(id & !LEAF_FLAG) as usize]
    }

    /// Starts to fetch a branch. The id of a leaf does no harm.
    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        prefetch(&self.branches[(id as usize).min(self.branches.len() - 1)]);
    }

    pub fn join(&mut self, quarters: Quarters<Id>) -> Id {
        self.join_hashed(quarters, hash_branch(quarters))
    }

    /// Joins several squares, and waits for the memory of all of them at once.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, squares: [Quarters<Id>; N]) -> [Id; N] {
        let (mut hashes, mut ids) = ([0; N], [EMPTY; N]);
        for index in 0..N {
            hashes[index] = hash_branch(squares[index]);
            prefetch(&self.slots[home(hashes[index], self.slots.len())]);
        }
        for hash in hashes {
            self.prefetch(self.slots[home(hash, self.slots.len())] as Id);
        }
        for index in 0..N {
            ids[index] = self.join_hashed(squares[index], hashes[index]);
        }
        ids
    }

    #[inline(always)]
    fn join_hashed(&mut self, quarters: Quarters<Id>, hash: u32) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        let is_it = |id: Id| id & LEAF_FLAG == 0 && self.branch(id).quarters == quarters;
        self.find(hash, is_it).unwrap_or_else(|slot| {
            let id = self.branches.len() as Id;
            self.branches.push(Branch {
                quarters,
                future: UNKNOWN,
                near_future: UNKNOWN,
                near_kind: 0,
            });
            self.slots[slot] = u64::from(hash) << 32 | u64::from(id);
            id
        })
    }

    #[inline(always)]
    pub fn intern(&mut self, leaf: &B) -> Id {
        if leaf.is_empty() {
            return EMPTY;
        }
        let hash = hash_leaf(leaf);
        self.find(hash, |id| id & LEAF_FLAG != 0 && self.leaf(id) == leaf).unwrap_or_else(|slot| {
            let id = self.leaves.len() as Id | LEAF_FLAG;
            self.leaves.push(*leaf);
            self.slots[slot] = u64::from(hash) << 32 | u64::from(id);
            id
        })
    }

    /// The id, or the free slot where it belongs.
    #[inline(always)]
    fn find(&self, hash: u32, is_it: impl Fn(Id) -> bool) -> Result<Id, usize> {
        let mut slot = home(hash, self.slots.len());
        loop {
            match self.slots[slot] {
                0 => return Err(slot),
                entry if (entry >> 32) as u32 == hash && is_it(entry as Id) => {
                    return Ok(entry as Id);
                }
                _ => slot = (slot + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Must be called between any 400 new squares, which is what keeps the table from filling up.
    #[inline(always)]
    pub fn make_room(&mut self, control: &Control) -> Result<(), Halt> {
        if self.bytes() > self.charge.bytes() {
            self.claim(self.bytes() + self.bytes() / 16, control)?;
        }
        if 2 * self.len() > self.slots.len() { self.grow(control) } else { Ok(()) }
    }

    /// Asks the budget for that many bytes in all. The store takes at most half of what the boards
    /// leave, because its pattern has to come out again as a quadtree.
    #[cold]
    fn claim(&mut self, bytes: usize, control: &Control) -> Result<(), Halt> {
        let Some(more) = bytes.checked_sub(self.charge.bytes()) else { return Ok(()) };
        if self.len() >= 1 << 29 || !control.make_room((more + bytes) as u128, Rank::Cache) {
            return Err(Halt::Full);
        }
        self.charge.set(bytes);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, control: &Control) -> Result<(), Halt> {
        // While the table is small, sparing the copies matters more than sparing the memory.
        let growth = if self.slots.len() < 1 << 20 && control.has_room(1 << 27) { 4 } else { 2 };
        self.claim(self.bytes() + (growth - 1) * size_of_val(&*self.slots), control)?;
        let mut slots = table(growth * self.slots.len());
        for entries in self.slots.chunks(1 << 16) {
            if control.is_interrupted() {
                return Err(Halt::Interrupted);
            }
            entries.iter().filter(|&&entry| entry != 0).for_each(|&entry| place(&mut slots, entry));
        }
        self.slots = slots;
        Ok(())
    }

    /// Frees all that `root` does not need, and returns its new id. Known futures are kept too, unless
    /// they would leave little room. An interruption leaves the store empty.
    pub fn collect_garbage(&mut self, root: Id, control: &Control) -> Result<Id, Halt> {
        let mut marks = self.mark(root, true, control)?;
        if marks.bytes::<B>() > self.charge.bytes() / 3 {
            marks = self.mark(root, false, control)?;
        }
        let result = self.compact(&mut marks, control).map(|()| marks.get(root));
        if result.is_err() {
            *self = Self::new(control);
        }
        result
    }

    fn mark(&self, root: Id, with_futures: bool, control: &Control) -> Result<Marks, Halt> {
        let mut marks =
            Marks([vec![UNKNOWN; self.branches.len()], vec![UNKNOWN; self.leaves.len()]]);
        (marks.0[0][0], marks.0[1][0]) = (EMPTY, EMPTY);
        let mut stack = vec![root];
        while let Some(id) = stack.pop() {
            if control.is_interrupted() {
                return Err(Halt::Interrupted);
            }
            if id != UNKNOWN
                && std::mem::replace(marks.entry(id), EMPTY) == UNKNOWN
                && id & LEAF_FLAG == 0
            {
                let branch = self.branch(id);
                stack.extend(branch.quarters);
                stack.extend(
                    [branch.future, branch.near_future].into_iter().filter(|_| with_futures),
                );
            }
        }
        Ok(marks)
    }

    /// Slides the marked squares down over the others.
    fn compact(&mut self, marks: &mut Marks, control: &Control) -> Result<(), Halt> {
        for (marks, flag) in marks.0.iter_mut().zip([0, LEAF_FLAG]) {
            let kept = marks.iter_mut().skip(1).filter(|mark| **mark != UNKNOWN);
            kept.zip(1..).for_each(|(mark, index)| *mark = index | flag);
        }
        let [mut branch_marks, mut leaf_marks] = marks.0.each_ref().map(|marks| marks.iter());
        self.branches.retain(|_| branch_marks.next() != Some(&UNKNOWN));
        self.leaves.retain(|_| leaf_marks.next() != Some(&UNKNOWN));

        self.slots = Vec::new();
        self.slots = table((2 * self.len()).next_power_of_two().max(Self::FIRST_SLOTS));
        let branch_hashes = self.branches.iter_mut().zip(0..).skip(1).map(|(branch, id)| {
            branch.quarters = branch.quarters.map(|id| marks.get(id));
            (branch.future, branch.near_future) =
                (marks.get(branch.future), marks.get(branch.near_future));
            (hash_branch(branch.quarters), id)
        });
        let leaf_hashes = self.leaves.iter().map(hash_leaf).zip(LEAF_FLAG..).skip(1);
        for (hash, id) in branch_hashes.chain(leaf_hashes) {
            if control.is_interrupted() {
                return Err(Halt::Interrupted);
            }
            place(&mut self.slots, u64::from(hash) << 32 | u64::from(id));
        }
        Ok(())
    }
}

/// A vector of one item, with enough address space that it never has to move.
fn arena<T>(first: T, most_bytes: usize) -> Vec<T> {
    let mut arena = Vec::new();
    if budget::address_space_limit().is_none() {
        // If the system refuses, the vector grows in the ordinary way.
        arena.try_reserve_exact(most_bytes / size_of::<T>()).ok();
    }
    prefer_huge_pages(&mut arena);
    arena.push(first);
    arena
}

fn table(len: usize) -> Vec<u64> {
    let mut slots = Vec::with_capacity(len);
    prefer_huge_pages(&mut slots);
    slots.resize(len, 0);
    slots
}

/// For each branch and each leaf: `UNKNOWN` if it is garbage, and otherwise, in the end, its new id.
struct Marks([Vec<Id>; 2]);

impl Marks {
    fn entry(&mut self, id: Id) -> &mut Id {
        &mut self.0[(id >> 31) as usize][(id & !LEAF_FLAG) as usize]
    }

    fn get(&self, id: Id) -> Id {
        if id == UNKNOWN {
            UNKNOWN
        } else {
            self.0[(id >> 31) as usize][(id & !LEAF_FLAG) as usize]
        }
    }

    fn bytes<B>(&self) -> usize {
        let [branches, leaves] =
            self.0.each_ref().map(|marks| marks.iter().filter(|&&id| id != UNKNOWN).count());
        branches * size_of::<Branch>() + leaves * size_of::<B>() + (branches + leaves) * 32
    }
}

#[inline(always)]
fn hash_branch([nw, ne, sw, se]: Quarters<Id>) -> u32 {
    let north = u64::from(nw) << 32 | u64::from(ne);
    let south = u64::from(sw) << 32 | u64::from(se);
    let product =
        u128::from(north ^ 0x9e37_79b9_7f4a_7c15) * u128::from(south ^ 0xc2b2_ae3d_27d4_eb4f);
    (((product >> 64) as u64 ^ product as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

#[inline(always)]
fn hash_leaf(leaf: &impl Base) -> u32 {
    FxBuildHasher.hash_one(leaf) as u32
}

/// Taken from the high bits, so that growing the table reads and writes it in order.
#[inline(always)]
fn home(hash: u32, slots: usize) -> usize {
    ((u64::from(hash) * slots as u64) >> 32) as usize
}

fn place(slots: &mut [u64], entry: u64) {
    let mut slot = home((entry >> 32) as u32, slots.len());
    while slots[slot] != 0 {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slots[slot] = entry;
}

#[inline(always)]
pub fn try_quarters(
    mut quarter: impl FnMut(usize) -> Result<Id, Halt>,
) -> Result<Quarters<Id>, Halt> {
    Ok([quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?])
}
