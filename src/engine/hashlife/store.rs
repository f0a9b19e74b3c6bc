//! HashLife's memory: one copy of each distinct square, found by its contents.
//!
//! Any number of threads may add squares at once, each through a [`Writer`] of its own. A writer takes its ids in
//! blocks. So the squares of one thread lie together, and mostly go in tables that no other thread is using.

use std::marker::PhantomData;
use std::ops::Range;

use parking_lot::Mutex;

use super::base_case::BaseCase;
use super::index::{BASE_FLAG, IDS_PER_TABLE, Id, Index, Key, SLOTS_PER_BUCKET, Tables};
use super::memory::{Accounts, Halt, Part, Words};
use super::squares::{BRANCH_WORDS, EMPTY, Squares};
use crate::base::control::Control;
use crate::engine::leaf::Quarters;

/// The ids that a writer takes at a time if it is the only one. With few, a small pattern takes little memory.
const SMALL_BLOCK: usize = 64;

pub struct Store<B> {
    /// For each [`Part`].
    words: [Words; 3],
    tables: Tables,
    accounts: Mutex<Accounts>,
    base: PhantomData<B>,
}

impl<B: BaseCase> Store<B> {
    const ITEM_WORDS: [usize; 3] = [BRANCH_WORDS, Squares::<B>::BASE_WORDS, SLOTS_PER_BUCKET];

    /// It has no memory until it is first written to.
    pub fn new() -> Self {
        let accounts = Mutex::new(Accounts::new(Self::ITEM_WORDS));
        Self { words: Default::default(), tables: Tables::default(), accounts, base: PhantomData }
    }

    pub fn bytes(&self) -> usize {
        self.accounts.lock().bytes()
    }

    pub fn accounts(&mut self) -> &mut Accounts {
        self.accounts.get_mut()
    }

    pub fn squares(&self) -> Squares<'_, B> {
        Squares::new(self.words[0].all(), self.words[1].all())
    }

    /// Does work that adds squares. Whenever the store gets cramped, it is enlarged and the work begins again.
    pub fn with_room<T>(
        &mut self,
        control: &Control,
        mut work: impl FnMut(&Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        loop {
            for part in [Part::Branches, Part::Bases, Part::Buckets] {
                let items = self.accounts().supply(part).wanted.max(1);
                self.words[part as usize]
                    .reserve(items * Self::ITEM_WORDS[part as usize], control)?;
                if part != Part::Buckets {
                    self.tables.reserve(items);
                }
            }
            match work(self) {
                Err(Halt::Cramped) => {}
                result => return result,
            }
        }
    }

    /// Only within [`Self::with_room`]. `is_shared` says whether other threads may be writing too.
    pub fn writer<'a>(&'a self, is_shared: bool, control: &'a Control) -> Writer<'a, B> {
        let index = Index::new(self.words[2].all().as_chunks().0, &self.tables);
        let (squares, accounts) = (self.squares(), &self.accounts);
        Writer { squares, index, accounts, free: Default::default(), is_shared, control }
    }

    /// Forgets where the squares are. They must all be [listed](Writer::list) again.
    pub fn clear_index(&mut self) {
        self.tables.clear();
        self.accounts().supply(Part::Buckets).truncate(1);
    }
}

pub struct Writer<'a, B> {
    pub squares: Squares<'a, B>,
    index: Index<'a>,
    accounts: &'a Mutex<Accounts>,
    /// The numbers for its next branches, and for its next base squares.
    free: [Range<usize>; 2],
    is_shared: bool,
    control: &'a Control,
}

impl<B: BaseCase> Writer<'_, B> {
    #[inline(always)]
    pub fn join(&mut self, quarters: Quarters<Id>) -> Result<Id, Halt> {
        let key = Key::of_branch(quarters);
        self.confirm(self.index.guess(key), quarters, key)
    }

    /// Joins several squares, and waits for the memory of all of them at once.
    #[inline(always)]
    pub fn join_all<const N: usize>(
        &mut self,
        squares: [Quarters<Id>; N],
    ) -> Result<[Id; N], Halt> {
        let (mut keys, mut ids) = ([Key::default(); N], [EMPTY; N]);
        for index in 0..N {
            keys[index] = Key::of_branch(squares[index]);
            self.index.prefetch(keys[index]);
        }
        for index in 0..N {
            ids[index] = self.index.guess(keys[index]);
            self.squares.prefetch(ids[index]);
        }
        for index in 0..N {
            ids[index] = self.confirm(ids[index], squares[index], keys[index])?;
        }
        Ok(ids)
    }

    /// Takes the guess if it has these quarters. A failed guess is the empty square, so it is always safe to read.
    #[inline(always)]
    fn confirm(&mut self, guess: Id, quarters: Quarters<Id>, key: Key) -> Result<Id, Halt> {
        match self.squares.branch(guess).has(quarters) {
            true => Ok(guess),
            false => self.find_or_add_branch(quarters, key),
        }
    }

    #[inline(never)]
    fn find_or_add_branch(&mut self, quarters: Quarters<Id>, key: Key) -> Result<Id, Halt> {
        if quarters == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        self.find_or_add(
            Part::Branches,
            key,
            |squares, id| squares.branch(id).has(quarters),
            |squares, id| squares.branch(id).write(quarters),
        )
    }

    #[inline(always)]
    pub fn intern(&mut self, base: &B) -> Result<Id, Halt> {
        if base.is_empty() {
            return Ok(EMPTY);
        }
        self.find_or_add(
            Part::Bases,
            Key::of_base(base),
            |squares, id| squares.base(id) == base,
            // SAFETY: the id is fresh, and no thread can find it yet.
            |squares, id| unsafe { squares.write_base(id, *base) },
        )
    }

    #[inline(always)]
    fn find_or_add(
        &mut self,
        part: Part,
        key: Key,
        is_it: impl Fn(&Squares<B>, Id) -> bool,
        write: impl FnOnce(&Squares<B>, Id),
    ) -> Result<Id, Halt> {
        if let Some(id) = self.index.find(key, |id| is_it(&self.squares, id)) {
            return Ok(id);
        }
        let lock = self.is_shared.then(|| self.index.lock(key));
        if lock.is_some()
            && let Some(id) = self.index.find(key, |id| is_it(&self.squares, id))
        {
            return Ok(id);
        }
        if self.free[part as usize].is_empty() {
            self.take_block(part)?;
        }
        let id =
            self.free[part as usize].start as Id | if part == Part::Bases { BASE_FLAG } else { 0 };
        write(&self.squares, id);
        self.list(key, id)?;
        self.free[part as usize].start += 1;
        Ok(id)
    }

    /// Enters a square that has been written in the index.
    #[inline(always)]
    pub fn list(&mut self, key: Key, id: Id) -> Result<(), Halt> {
        if let Some(buckets) = self.index.needed_growth(key) {
            self.grow_table(key, buckets)?;
        }
        self.index.insert(key, id);
        Ok(())
    }

    #[cold]
    fn grow_table(&self, key: Key, len: usize) -> Result<(), Halt> {
        let mut accounts = self.accounts.lock();
        let buckets = match accounts.supply(Part::Buckets).take_spare_of(len) {
            Some(buckets) => buckets,
            None => accounts.take_fresh(
                Part::Buckets,
                len,
                self.index.bucket_capacity(),
                self.control,
            )?,
        };
        drop(accounts);
        let outgrown = self.index.grow(key, buckets);
        self.accounts.lock().supply(Part::Buckets).give_back(outgrown);
        Ok(())
    }

    #[cold]
    fn take_block(&mut self, part: Part) -> Result<(), Halt> {
        let mut accounts = self.accounts.lock();
        let block = if self.is_shared { IDS_PER_TABLE } else { SMALL_BLOCK };
        let len = block - accounts.supply(part).end() % block;
        let capacity = self.squares.capacities()[part as usize].min(self.index.id_capacity());
        self.free[part as usize] = match accounts.supply(part).take_spare() {
            Some(numbers) => numbers,
            None => accounts.take_fresh(part, len, capacity, self.control)?,
        };
        Ok(())
    }
}

impl<B> Drop for Writer<'_, B> {
    fn drop(&mut self) {
        let mut accounts = self.accounts.lock();
        for part in [Part::Branches, Part::Bases] {
            accounts.supply(part).give_back(self.free[part as usize].clone());
        }
    }
}

#[inline(always)]
pub fn try_quarters(
    mut quarter: impl FnMut(usize) -> Result<Id, Halt>,
) -> Result<Quarters<Id>, Halt> {
    Ok([quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Leaf;

    #[test]
    fn threads_that_add_the_same_squares_at_once_get_the_same_ids() {
        const COUNT: usize = 60_000;
        let control = Control::default();
        let add_all = |store: &Store<Leaf>| {
            let (mut writer, mut ids) = (store.writer(true, &control), vec![EMPTY]);
            for number in 1..COUNT {
                // Half are made of recent squares and spread over the tables. The others crowd into the first.
                let parts = match number % 2 {
                    0 => [number - 1, number / 2, 0, number / 3],
                    _ => [number % 300, number / 300, 0, 0].map(|part| part.min(number - 1)),
                };
                ids.push(match number % 5 {
                    1 => writer.intern(&Leaf([number as u32; Leaf::SIDE]))?,
                    _ => writer.join(parts.map(|part| ids[part]))?,
                });
                let id = ids[number];
                assert!(match number % 5 {
                    1 => writer.squares.base(id).0[7] == number as u32,
                    _ => writer.squares.branch(id).quarters() == parts.map(|part| ids[part]),
                });
            }
            Ok(ids)
        };
        let all = Store::new().with_room(&control, |store| {
            std::thread::scope(|scope| {
                let threads = [(); 6].map(|()| scope.spawn(|| add_all(store)));
                threads.into_iter().map(|thread| thread.join().unwrap()).collect()
            })
        });
        let all: Vec<Vec<Id>> = all.unwrap();
        assert!(all.iter().all(|ids| *ids == all[0]));
    }
}
