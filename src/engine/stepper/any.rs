//! One interface over all the ways of running a rule.

use std::sync::LazyLock;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::counting::Counting;
use super::lookup;
use super::square::Square;
use super::window::{Cut, Window};
use crate::engine::kernel::Backend;
use crate::rule::{Law, Rule};

pub enum Stepper {
    Square(Square),
    Counting(Counting),
    Lookup(Law),
}

impl Stepper {
    /// Each rule is prepared once for each cut, and lasts as long as the process, as the rule itself does.
    pub fn of(rule: Rule, cut: Cut) -> &'static Self {
        static PREPARED: LazyLock<Mutex<FxHashMap<(Rule, Cut), &Stepper>>> =
            LazyLock::new(Mutex::default);
        PREPARED.lock().entry((rule, cut)).or_insert_with(|| {
            Box::leak(Box::new(match rule.law() {
                law @ (Law::LifeLike { .. } | Law::Square(_)) => Self::Square(Square::new(law)),
                Law::Counting(law) => Self::Counting(Counting::new(law, cut)),
                law @ Law::Tree(_) => Self::Lookup(law),
            }))
        })
    }

    /// Advances a patch by at most its cut's longest pass. The window shows it as it is, and is used up.
    /// Cells of the patch that are not on the board may come out as anything.
    pub fn advance(
        &self,
        mut window: Window,
        patch: &mut [u64],
        generations: usize,
        backend: Backend,
    ) {
        match self {
            Self::Counting(counting) => return counting.advance(&window, patch, backend),
            Self::Square(square) => square.advance(&mut window, generations, backend),
            Self::Lookup(law) => lookup::advance(*law, &mut window, generations),
        }
        // These two work within the window.
        window.copy_middle(patch);
    }
}
