//! Ships that are their own mirror image after half a period.

use crate::base::error::{Result, bail};
use crate::base::geometry::{Cell, Orientation, Size};

/// What half a period does to the cells: a flip in the line of travel, and then a shift.
#[derive(Clone, Copy)]
pub struct Glide {
    pub flip: Orientation,
    shift: Cell,
}

impl Glide {
    /// The flip in the line of a ship that moves so, if it can glide.
    pub fn flip_for(period: i64, displacement @ (down, across): Cell) -> Result<Orientation> {
        if period % 2 == 1 {
            bail!("`glide` needs an even period, not {period}");
        }
        let keeps_heading =
            |flip: &Orientation| flip.is_flip() && flip.apply(displacement) == displacement;
        match Orientation::OF_SQUARE.into_iter().find(keeps_heading) {
            Some(_) if displacement == (0, 0) => {
                bail!("`glide` is for ships, so it needs a `displacement`")
            }
            Some(_) if (down % 2 + across % 2) % 2 != 0 => {
                bail!(
                    "a ship that moves [{down}, {across}] cannot glide: half of that is no whole number of cells"
                )
            }
            Some(flip) => Ok(flip),
            None => bail!(
                "a ship that moves [{down}, {across}] cannot glide: it has no mirror image that goes the same way"
            ),
        }
    }

    /// One for each place of the axis that may matter, from the middle of the box outward. If the ship
    /// `can_move`, only the axes in and beside the middle of the box are needed, unless they are diagonal.
    pub fn all_in(size: Size, flip: Orientation, displacement: Cell, can_move: bool) -> Vec<Self> {
        let (down, across) = displacement;
        let reach = 2 * (size.rows + size.cols) + down.abs() + across.abs();
        let shift = |offset: i64| match displacement {
            (_, 0) => (down / 2, offset),
            (0, _) => (offset, across / 2),
            _ => (offset, across - offset * down.signum() * across.signum()),
        };
        let glides = (-reach..=reach).map(|offset| Self { flip, shift: shift(offset) });
        let mut glides = Vec::from_iter(glides.map(|glide| (glide.cells_kept_in(size), glide)));
        glides.retain(|&(cells, _)| cells > 0);
        glides.sort_by_key(|&(cells, _)| -cells);
        if can_move && (down == 0 || across == 0) {
            glides.truncate(2);
        }
        glides.into_iter().map(|(_, glide)| glide).collect()
    }

    /// How many cells of the box are still in it half a period later.
    fn cells_kept_in(self, Size { rows, cols }: Size) -> i64 {
        let (a, b) = (self.later((0, 0)), self.later((rows - 1, cols - 1)));
        let overlap =
            |a: i64, b: i64, side: i64| (a.max(b).min(side - 1) - a.min(b).max(0) + 1).max(0);
        overlap(a.0, b.0, rows) * overlap(a.1, b.1, cols)
    }

    pub fn later(self, cell: Cell) -> Cell {
        let (row, col) = self.flip.apply(cell);
        (row + self.shift.0, col + self.shift.1)
    }

    pub fn earlier(self, (row, col): Cell) -> Cell {
        self.flip.apply((row - self.shift.0, col - self.shift.1))
    }
}
