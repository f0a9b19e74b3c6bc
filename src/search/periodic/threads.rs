//! Searching one box on all cores. While a core is idle, a busy thread gives it a branch.

use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use rayon::Scope;

use super::assignment::Assignment;
use super::backtrack::{Backtracker, Bookmark, Pause};
use super::bookmarks::Bookmarks;
use super::dead_ends::DeadEnds;
use super::finds::{Find, Finds};
use super::puzzle::Puzzle;
use crate::analysis::canonical_cells;
use crate::analysis::{LiveCell, World};
use crate::base::control::{Control, Task};
use crate::base::error::{Error, Result};
use crate::search::implications::ALIVE;

/// A thread looks up from its work after this many steps, which take about a millisecond.
const STEPS_AT_A_TIME: u64 = 2048;

pub struct BoxSearch<'a, 'file> {
    /// Its place among the boxes of the query.
    pub number: usize,
    pub puzzle: &'a Puzzle<'a>,
    pub world: World,
    pub finds: &'a Mutex<Finds>,
    /// If there is a checkpoint.
    pub bookmarks: Option<&'a Mutex<Bookmarks<'file>>>,
    pub control: &'a Control,
    pub task: &'a Task,
}

struct Team<'a, 'file> {
    search: &'a BoxSearch<'a, 'file>,
    /// It is negative while branches from a checkpoint wait for a core.
    idle_cores: AtomicIsize,
    /// Each branch has a number.
    branch_count: AtomicUsize,
    failure: Mutex<Option<Error>>,
}

impl BoxSearch<'_, '_> {
    pub fn run(&self, start: &Assignment, branches: Vec<Bookmark>) -> Result<()> {
        let dead_ends = DeadEnds::new();
        let team = &Team {
            search: self,
            idle_cores: AtomicIsize::new(
                rayon::current_num_threads() as isize - branches.len() as isize,
            ),
            branch_count: AtomicUsize::new(branches.len()),
            failure: Mutex::new(None),
        };
        let mut branches = branches.into_iter().enumerate().map(|(number, bookmark)| {
            (
                number,
                Backtracker::new(self.puzzle, start.clone(), bookmark, &dead_ends, self.control),
            )
        });
        rayon::in_place_scope(|scope| {
            let first = branches.next();
            branches.for_each(|branch| scope.spawn(move |scope| team.work(branch, scope)));
            first.into_iter().for_each(|branch| team.work(branch, scope));
        });
        team.failure.lock().take().map_or(Ok(()), Err)
    }

    fn find(&self, states: &[u8]) -> Find {
        let numbering = &self.puzzle.numbering;
        let phase = |generation: i64| {
            let is_alive =
                |&cell: &_| states[numbering.variable(generation, cell) as usize] == ALIVE;
            Vec::from_iter(
                numbering.frame.cells(0).filter(is_alive).map(|at| LiveCell { at, state: 1 }),
            )
        };
        let mut phases = Vec::from_iter((0..numbering.frame.period).map(phase));
        Find { canonical: canonical_cells(&phases, &self.world), cells: phases.swap_remove(0) }
    }
}

impl Team<'_, '_> {
    fn work<'scope>(
        &'scope self,
        (number, branch): (usize, Backtracker<'scope>),
        scope: &Scope<'scope>,
    ) {
        if let Err(error) = self.explore(number, branch, scope) {
            self.failure.lock().get_or_insert(error);
        }
        self.idle_cores.fetch_add(1, Relaxed);
    }

    fn explore<'scope>(
        &'scope self,
        number: usize,
        mut branch: Backtracker<'scope>,
        scope: &Scope<'scope>,
    ) -> Result<()> {
        let search = self.search;
        while self.failure.lock().is_none() {
            search.control.check()?;
            let steps_before = branch.steps();
            let pause = branch.run(STEPS_AT_A_TIME);
            search.task.advance(branch.steps() - steps_before);
            let position = (search.number, branch.path());
            if pause == Pause::Answer {
                let find = search.find(branch.states());
                search.finds.lock().add(position.clone(), find, search.control)?;
            }
            let goes_on =
                pause != Pause::Finished && search.finds.lock().wants_more_after(&position);
            let shared = goes_on.then(|| self.share(&mut branch)).flatten();
            if let Some(mut bookmarks) = search.bookmarks.map(Mutex::lock) {
                bookmarks.set(number, goes_on.then(|| branch.bookmark()));
                shared
                    .iter()
                    .for_each(|(number, other)| bookmarks.set(*number, Some(other.bookmark())));
                bookmarks.save_if_due(search.finds)?;
            }
            if let Some(other) = shared {
                scope.spawn(move |scope| self.work(other, scope));
            } else if !goes_on {
                break;
            }
        }
        Ok(())
    }

    /// A part of the branch for an idle core, if there is one.
    fn share<'a>(&self, branch: &mut Backtracker<'a>) -> Option<(usize, Backtracker<'a>)> {
        self.idle_cores
            .fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then_some(idle - 1))
            .ok()?;
        let other = branch.split();
        if other.is_none() {
            self.idle_cores.fetch_add(1, Relaxed);
        }
        other.map(|other| (self.branch_count.fetch_add(1, Relaxed), other))
    }
}
