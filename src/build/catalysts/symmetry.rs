//! Searching a symmetric problem only once for all its mirror images.
//!
//! If a turn or a flip leaves the pattern and the region as they are, it makes a solution out of each solution. So
//! of the first catalysts that are images of each other, only one, their *leader*, is searched. The solutions of the
//! others are the images of its own.

use super::problem::Problem;
use super::shapes::{Placement, Shape};
use crate::base::geometry::{Cell, Orientation, Rect};
use crate::engine::{Area, Bitmap};

/// A turn or a flip about the middle of the pattern.
#[derive(Clone, Copy)]
pub struct Symmetry {
    orientation: Orientation,
    shift: Cell,
}

impl Symmetry {
    /// Those that leave the problem as it is. The first changes nothing.
    pub fn all_of(problem: &Problem) -> Vec<Self> {
        let Problem { world, start, region, fit, .. } = problem;
        let about_middle = |orientation: Orientation| {
            let turned = Self { orientation, shift: (0, 0) }.area(start.bounds());
            let Area { rows, cols } = start.bounds();
            let shift = (rows.start - turned.rows.start, cols.start - turned.cols.start);
            Self { orientation, shift }
        };
        let changes_nothing = |symmetry: &Self| {
            let (rows, cols) = symmetry.orientation.apply((fit.rows, fit.cols));
            (rows.abs(), cols.abs()) == (fit.rows, fit.cols)
                && symmetry.area(region) == *region
                && symmetry.bitmap(start).shape() == start.shape()
        };
        let others = Orientation::OF_SQUARE
            .into_iter()
            .filter(|own| *own != Orientation::IDENTITY && world.rule.symmetries().contains(own));
        let others = others.map(about_middle).filter(changes_nothing);
        [about_middle(Orientation::IDENTITY)].into_iter().chain(others).collect()
    }

    fn cell(self, cell: Cell) -> Cell {
        let (row, col) = self.orientation.apply(cell);
        (row + self.shift.0, col + self.shift.1)
    }

    fn area(self, Area { rows, cols }: &Area) -> Area {
        let corners = [(rows.start, cols.start), (rows.end - 1, cols.end - 1)];
        Area::of(Rect::around(&corners.map(|corner| self.cell(corner))).unwrap_or_default())
    }

    pub fn bitmap(self, cells: &Bitmap) -> Bitmap {
        Bitmap::from_cells(&Vec::from_iter(cells.cells().into_iter().map(|cell| self.cell(cell))))
    }

    pub fn placement(self, own: Placement, shapes: &[Shape]) -> Placement {
        if self.orientation == Orientation::IDENTITY {
            return own;
        }
        let zone = self.area(&own.zone_area(shapes));
        let at = (zone.rows.start, zone.cols.start);
        let cells = own.cells(shapes).map(|cell| self.cell(cell));
        let mut cells = Vec::from_iter(cells.map(|(row, col)| (row - at.0, col - at.1)));
        cells.sort_unstable();
        let shape = shapes.iter().position(|shape| shape.cell_list == cells);
        Placement { at, shape: shape.expect("each orientation that the rule allows is a shape") }
    }
}

/// The least of its images.
pub fn leader_of(own: Placement, symmetries: &[Symmetry], shapes: &[Shape]) -> Placement {
    symmetries.iter().map(|symmetry| symmetry.placement(own, shapes)).fold(own, Placement::min)
}

/// The images of a solution that starts with a leader, each with its symmetry.
///
/// An image may contain several images of the leader, and would then come from several solutions. It is given only
/// by the first symmetry that takes the leader into it.
pub fn images<'a>(
    solution: &'a [Placement],
    symmetries: &'a [Symmetry],
    shapes: &'a [Shape],
) -> impl Iterator<Item = (Symmetry, Vec<Placement>)> + 'a {
    symmetries.iter().enumerate().filter_map(move |(index, &symmetry)| {
        let image = Vec::from_iter(solution.iter().map(|&own| symmetry.placement(own, shapes)));
        let has_leader =
            |earlier: &Symmetry| image.contains(&earlier.placement(solution[0], shapes));
        (!symmetries[..index].iter().any(has_leader)).then_some((symmetry, image))
    })
}
