//! Freeing the squares that a pattern no longer needs.

use super::base_case::BaseCase;
use super::index::{BASE_FLAG, Id, Key};
use super::memory::{Halt, Part};
use super::squares::{EMPTY, Squares, UNKNOWN};
use super::store::Store;
use crate::base::control::Control;

/// Frees all that `root` does not need. Known futures are kept too, unless they would leave little room.
/// Every id changes, so the caller must import its pattern again. After an error the store is of no use.
pub fn collect<B: BaseCase>(store: &mut Store<B>, root: Id, control: &Control) -> Result<(), Halt> {
    let accounts = store.accounts();
    let ends = [Part::Branches, Part::Bases].map(|part| accounts.supply(part).end());
    let (allowed, squares) = (accounts.allowed_bytes(), store.squares());
    let mut kept = Kept::reachable_from(root, ends, true, squares, control)?;
    if kept.bytes::<B>() > allowed / 3 {
        kept = Kept::reachable_from(root, ends, false, squares, control)?;
    }
    kept.slide_down(squares);

    let [branches, bases] = kept.counts();
    store.accounts().supply(Part::Branches).truncate(branches);
    store.accounts().supply(Part::Bases).truncate(bases);
    store.clear_index();
    let bases = (1..bases as Id).map(|number| number | BASE_FLAG);
    let mut unlisted = bases.chain(1..branches as Id).peekable();
    store.with_room(control, |store| {
        let mut writer = store.writer(false, control);
        while let Some(&id) = unlisted.peek() {
            if control.is_interrupted() {
                return Err(Halt::Interrupted);
            }
            let key = match id & BASE_FLAG {
                0 => Key::of_branch(writer.squares.branch(id).quarters()),
                _ => Key::of_base(writer.squares.base(id)),
            };
            writer.list(key, id)?;
            unlisted.next();
        }
        Ok(())
    })
}

/// For each branch and each base square: its new id, or `UNKNOWN` if it is garbage.
struct Kept([Vec<Id>; 2]);

impl Kept {
    fn reachable_from<B: BaseCase>(
        root: Id,
        ends: [usize; 2],
        with_futures: bool,
        squares: Squares<B>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut kept = Self(ends.map(|end| vec![UNKNOWN; end]));
        (kept.0[0][0], kept.0[1][0]) = (EMPTY, EMPTY);
        let mut stack = vec![root];
        while let Some(id) = stack.pop() {
            if control.is_interrupted() {
                return Err(Halt::Interrupted);
            }
            if id != UNKNOWN
                && std::mem::replace(kept.entry(id), EMPTY) == UNKNOWN
                && id & BASE_FLAG == 0
            {
                let branch = squares.branch(id);
                let futures = [branch.future(), branch.short_future().0];
                stack.extend(branch.quarters());
                stack.extend(futures.into_iter().filter(|_| with_futures));
            }
        }
        for (ids, flag) in kept.0.iter_mut().zip([0, BASE_FLAG]) {
            let ids = ids.iter_mut().skip(1).filter(|id| **id != UNKNOWN);
            ids.zip(1..).for_each(|(id, number)| *id = number | flag);
        }
        Ok(kept)
    }

    /// Moves each square to its new id, which is no higher than its old one.
    fn slide_down<B: BaseCase>(&self, squares: Squares<B>) {
        let moves = |kind: usize| {
            (0..).zip(self.0[kind].iter().copied()).skip(1).filter(|&(_, new)| new != UNKNOWN)
        };
        for (old, new) in moves(0) {
            let (old, new) = (squares.branch(old), squares.branch(new));
            let (future, (short_future, jump_tag)) = (old.future(), old.short_future());
            new.write(old.quarters().map(|id| self.new_id(id)));
            new.set_future(self.new_id(future));
            new.set_short_future(self.new_id(short_future), jump_tag);
        }
        for (old, new) in moves(1) {
            let base = *squares.base(old);
            // SAFETY: the collector has the store to itself, and has copied what it has read.
            unsafe { squares.write_base(new, base) };
        }
    }

    fn entry(&mut self, id: Id) -> &mut Id {
        &mut self.0[usize::from(id & BASE_FLAG != 0)][(id & !BASE_FLAG) as usize]
    }

    fn new_id(&self, id: Id) -> Id {
        if id == UNKNOWN {
            UNKNOWN
        } else {
            self.0[usize::from(id & BASE_FLAG != 0)][(id & !BASE_FLAG) as usize]
        }
    }

    /// Of branches and of base squares, each with the empty one.
    fn counts(&self) -> [usize; 2] {
        self.0.each_ref().map(|ids| ids.iter().filter(|&&id| id != UNKNOWN).count())
    }

    /// With about what they take in the index.
    fn bytes<B>(&self) -> usize {
        let [branches, bases] = self.counts();
        branches * 64 + bases * (size_of::<B>() + 32)
    }
}
