//! One interface over all the ways of running a rule.

use super::counting::Counting;
use super::square::Square;
use super::window::{PatchSize, Window};
use super::{history, lookup};
use crate::engine::kernel::{Kernel, Vector, Vectorized};
use crate::rule::Law;

pub enum Stepper {
    Square(Square),
    Counting(Counting),
    /// With the table of the base rule.
    History(Square),
    Lookup,
}

impl Stepper {
    pub fn new(law: Law, size: PatchSize) -> Self {
        match law {
            Law::LifeLike { .. } | Law::Square(_) => Self::Square(Square::new(law)),
            Law::Counting(law) => Self::Counting(Counting::new(law, size)),
            Law::Extended(own) if own.extension.has_marks() => Self::History(Square::new(law)),
            Law::Tree(_) | Law::Extended(_) => Self::Lookup,
        }
    }

    /// Advances a patch by at most the longest pass. The window shows it as it is, and is used up.
    /// Cells of the patch that are not on the board may come out as anything. The kernel has the law
    /// that this stepper was made for.
    pub fn advance(
        &self,
        mut window: Window,
        patch: &mut [u64],
        generations: usize,
        kernel: Kernel,
    ) {
        match (self, kernel.rule.law()) {
            (Self::Counting(counting), Law::Counting(law)) => {
                return counting.advance(law, &window, patch, kernel.backend);
            }
            (Self::Square(square), _) => square.advance(&mut window, generations, kernel.backend),
            (Self::History(square), _) if history::can_advance(&window) => {
                history::advance(
                    square,
                    kernel.rule.neighborhood(),
                    &mut window,
                    generations,
                    kernel.backend,
                );
            }
            (_, law) => lookup::advance(law, &mut window, generations),
        }
        // These work within the window.
        kernel.backend.run(CopyMiddle(&window, patch));
    }
}

struct CopyMiddle<'a>(&'a Window<'a>, &'a mut [u64]);

impl Vectorized for CopyMiddle<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        self.0.copy_middle(self.1);
    }
}
