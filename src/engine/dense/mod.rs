//! Bounded boards, one bit a cell.

mod narrow;
mod panel;
mod panels;
mod parallel;
mod pass;
mod random;
mod surround;

use self::narrow::Narrow;
use self::panels::Panels;
use super::quadtree::Frame;
use super::{Kernel, Leaf, Quadtree, Raster};
use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Cell, Coord, Rect, Size};
use crate::topology::Grid;

/// The cells of a bounded board. Two are equal when their grids and their cells are.
#[derive(Clone, PartialEq)]
pub struct Dense {
    grid: Grid,
    layout: Layout,
}

/// Decided by the grid alone.
#[derive(Clone, PartialEq)]
enum Layout {
    Narrow(Narrow),
    Panels(Panels),
}

/// Calls the method that both layouts have.
macro_rules! either {
    ($layout:expr, $cells:ident => $call:expr) => {
        match $layout {
            Layout::Narrow($cells) => $call,
            Layout::Panels($cells) => $call,
        }
    };
}

impl Dense {
    pub fn new(grid: Grid) -> Self {
        let layout =
            Narrow::new(grid).map_or_else(|| Layout::Panels(Panels::new(grid)), Layout::Narrow);
        Self { grid, layout }
    }

    /// Precondition: every live cell of `tree` lies on the grid.
    pub fn from_tree(tree: &Quadtree, grid: Grid, control: &Control) -> Result<Self> {
        let mut dense = Self::new(grid);
        dense.toggle_all(tree, control)?;
        Ok(dense)
    }

    /// The cells that lie in `area`. It costs what that part of the board costs.
    pub fn to_tree(&self, area: Rect, control: &Control) -> Result<Quadtree> {
        let tree = Quadtree::from_leaves(self.leaves(area, 1), control)?;
        if area.encloses(self.grid.size.rect()) { Ok(tree) } else { tree.cropped(area, control) }
    }

    /// Flips every cell that is alive in `tree`. After an error nothing has changed.
    ///
    /// Precondition: those cells lie on the grid.
    pub fn toggle_all(&mut self, tree: &Quadtree, control: &Control) -> Result<()> {
        let aligned = tree.reframed(Frame::covering(self.grid.size.rect()), control)?;
        let mut done = 0;
        let result = aligned.leaves().try_for_each(|(top, left, leaf)| {
            control.check()?;
            self.afford(0, control)?;
            done += 1;
            either!(&mut self.layout, cells => cells.toggle_leaf(top as usize, left as usize, leaf));
            Ok(())
        });
        if result.is_err() {
            // Flipping the same leaves again undoes it.
            for (top, left, leaf) in aligned.leaves().take(done) {
                either!(&mut self.layout, cells => cells.toggle_leaf(top as usize, left as usize, leaf));
            }
        }
        result
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Precondition, as for `set`: the cell is on the grid.
    pub fn get(&self, (row, col): Cell) -> bool {
        either!(&self.layout, cells => cells.get(row as usize, col as usize))
    }

    pub fn set(&mut self, cell @ (row, col): Cell, alive: bool) {
        if self.get(cell) != alive {
            either!(&mut self.layout, cells => cells.toggle(row as usize, col as usize));
        }
    }

    pub fn population(&self) -> u64 {
        either!(&self.layout, cells => cells.population())
    }

    pub fn bounds(&self) -> Option<Rect> {
        // Outermost first, so that most of the parts add nothing and are passed over.
        let mut parts = self.occupied(self.grid.size.rect());
        let Size { rows, cols } = self.grid.size;
        parts.sort_by_key(|part| {
            part.top
                .min(part.left)
                .min(Coord::from(rows) - part.bottom())
                .min(Coord::from(cols) - part.right())
        });
        parts.into_iter().fold(None, |bounds: Option<Rect>, part| {
            if bounds.is_some_and(|bounds| bounds.encloses(part)) {
                return bounds;
            }
            let in_leaves = self.leaves_of(part, 1).filter_map(|((row, col), leaf)| {
                Some(
                    leaf.bounds()?
                        .shifted(Coord::from(row) << Leaf::LEVEL, Coord::from(col) << Leaf::LEVEL),
                )
            });
            in_leaves.chain(bounds).reduce(Rect::union)
        })
    }

    /// The memory that the cells take.
    pub fn bytes(&self) -> u128 {
        either!(&self.layout, cells => cells.bytes() as u128)
    }

    /// Advances by at least one and at most `generations`, for a few milliseconds; returns how many.
    ///
    /// Precondition: `generations` ≥ 1.
    ///
    /// Postcondition: in each generation every cell took the state that the rule gives for its eight
    /// neighbours, each seen through [`Grid::locate`] and each counted even where several are the
    /// same cell. On a flat board nothing was born outside. After an error nothing has changed.
    #[inline]
    pub fn advance(&mut self, generations: u64, kernel: Kernel, control: &Control) -> Result<u64> {
        match &mut self.layout {
            Layout::Narrow(cells) => {
                control.afford(0, format_args!("a {} board", self.grid.size))?;
                Ok(cells.advance(generations, kernel))
            }
            Layout::Panels(cells) => cells.advance(generations, kernel, control),
        }
    }

    pub fn draw(&self, raster: &mut Raster) {
        // On a vast and busy board, one leaf is drawn in place of all that share its pixel.
        const EXACT_UP_TO_BYTES: u128 = 16 << 20;
        let skipped = if self.bytes() > EXACT_UP_TO_BYTES {
            raster.scale.saturating_sub(Leaf::LEVEL).min(3)
        } else {
            0
        };
        for ((row, col), leaf) in self.leaves(raster.area(), 1 << skipped) {
            let (top, left) = (Coord::from(row) << Leaf::LEVEL, Coord::from(col) << Leaf::LEVEL);
            match skipped {
                0 => raster.add_leaf(top, left, &leaf),
                _ => raster
                    .add(Rect::square(top, left, 1), (leaf.population() << (2 * skipped)) as f32),
            }
        }
    }

    /// Every `spacing`-th leaf that touches `area` and may have live cells, with its position in leaves.
    pub fn leaves(&self, area: Rect, spacing: usize) -> impl Iterator<Item = (Cell, Leaf)> {
        self.occupied(area).into_iter().flat_map(move |part| self.leaves_of(part, spacing))
    }

    fn leaves_of(&self, part: Rect, spacing: usize) -> impl Iterator<Item = (Cell, Leaf)> {
        let span = move |start: Coord, end: Coord| {
            ((start as usize / Leaf::SIDE).next_multiple_of(spacing)
                ..(end as usize).div_ceil(Leaf::SIDE))
                .step_by(spacing)
        };
        span(part.top, part.bottom()).flat_map(move |row| {
            span(part.left, part.right()).map(move |col| {
                let leaf =
                    either!(&self.layout, cells => cells.leaf(row * Leaf::SIDE, col * Leaf::SIDE));
                ((row as i64, col as i64), leaf)
            })
        })
    }

    /// The parts of `area` outside which it is empty.
    fn occupied(&self, area: Rect) -> Vec<Rect> {
        match &self.layout {
            Layout::Narrow(_) => {
                let part = area.intersection(self.grid.size.rect());
                if part.is_empty() { Vec::new() } else { vec![part] }
            }
            Layout::Panels(cells) => cells.occupied(area),
        }
    }

    fn afford(&self, bytes: u128, control: &Control) -> Result<()> {
        control.afford(bytes, format_args!("a {} board", self.grid.size))
    }
}
