//! The still lifes to try, in each orientation.

use std::collections::BTreeMap;

use crate::analysis::{World, oriented};
use crate::base::control::Control;
use crate::base::error::{Result, bail};
use crate::base::geometry::Cell;
use crate::board::Board;
use crate::build::plane::{on_plane, places, squares_with};
use crate::engine::{Area, Bitmap};

/// The most rows and columns of a catalyst. It leaves room round it in a word.
const LARGEST: usize = 40;

/// One that is to be tried as a catalyst.
pub struct StillLife {
    /// What an error calls it.
    pub name: String,
    pub board: Board,
    /// If it has a time of its own for that.
    pub recover_within: Option<u64>,
}

/// A still life in one orientation. Its *zone* is its cells and those that touch it, and (0, 0) is the top left of that.
pub struct Shape {
    pub cells: Bitmap,
    /// A word for each row of the zone.
    pub live: Vec<u64>,
    pub zone: Vec<u64>,
    pub zone_area: Area,
    /// Each cell of the zone with its 3×3 square.
    pub squares: BTreeMap<Cell, usize>,
    pub recover_within: u64,
}

/// A shape, by its index, with the top left of its zone at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placement {
    pub at: Cell,
    pub shape: usize,
}

impl Shape {
    fn new(cells: &[Cell], recover_within: u64) -> Self {
        let cells = Vec::from_iter(cells.iter().map(|&(row, col)| (row + 1, col + 1)));
        let mut squares = BTreeMap::new();
        for (at, bit) in cells.iter().flat_map(|&cell| squares_with(cell)) {
            *squares.entry(at).or_insert(0) |= bit;
        }
        let cells = Bitmap::from_cells(&cells);
        let zone_area = cells.bounds().padded(1);
        let rows = |bitmap: &Bitmap| {
            let mut rows = vec![0; zone_area.height()];
            bitmap.toggle_in((0, 0), &mut rows);
            rows
        };
        let zone = rows(&Bitmap::from_cells(&Vec::from_iter(squares.keys().copied())));
        Self { live: rows(&cells), zone, cells, zone_area, squares, recover_within }
    }

    /// Whether the cells of its zone are as they should be, when it stands at that place.
    #[inline]
    pub fn is_intact(&self, at: Cell, cells: &Bitmap, scratch: &mut Vec<u64>) -> bool {
        scratch.clone_from(&self.live);
        cells.toggle_in(at, scratch);
        scratch.iter().zip(&self.zone).all(|(changes, zone)| changes & zone == 0)
    }
}

impl Placement {
    pub fn zone_area(self, shapes: &[Shape]) -> Area {
        shapes[self.shape].zone_area.shifted(self.at)
    }

    pub fn bounds(self, shapes: &[Shape]) -> Area {
        shapes[self.shape].cells.bounds().shifted(self.at)
    }

    pub fn cells(self, shapes: &[Shape]) -> impl Iterator<Item = Cell> {
        shapes[self.shape]
            .cells
            .cells()
            .into_iter()
            .map(move |(row, col)| (self.at.0 + row, self.at.1 + col))
    }

    /// Whether one has a live cell in the other's zone.
    pub fn touches(self, other: Self, shapes: &[Shape]) -> bool {
        meet(&[(self, &shapes[self.shape].live), (other, &shapes[other.shape].zone)], shapes)
    }

    /// Whether no cell is born between two that do not touch. `table` is the rule's, by 3×3 square.
    pub fn is_stable_beside(self, other: Self, shapes: &[Shape], table: &[bool; 512]) -> bool {
        shapes[self.shape].squares.iter().all(|(&(row, col), own)| {
            let there = (row + self.at.0 - other.at.0, col + self.at.1 - other.at.1);
            shapes[other.shape].squares.get(&there).is_none_or(|more| !table[own | more])
        })
    }

    /// Whether some cell is in all their zones.
    pub fn share_a_cell<const N: usize>(placements: [Self; N], shapes: &[Shape]) -> bool {
        meet(&placements.map(|own| (own, &shapes[own.shape].zone)), shapes)
    }
}

/// Whether some cell is set in the rows of each.
#[inline]
fn meet(all: &[(Placement, &Vec<u64>)], shapes: &[Shape]) -> bool {
    let areas = all.iter().map(|(own, _)| own.zone_area(shapes));
    let common = areas.reduce(|a, b| a.intersection(&b)).unwrap_or_default();
    let in_all = |row: i64| {
        let words = all
            .iter()
            .map(|(own, rows)| rows[(row - own.at.0) as usize] >> (common.cols.start - own.at.1));
        words.fold(u64::MAX, |a, b| a & b) != 0
    };
    !common.is_empty() && common.rows.clone().any(in_all)
}

/// Each different orientation that the rule allows.
pub fn shapes(
    using: &[StillLife],
    usual_recovery: u64,
    world: &World,
    control: &Control,
) -> Result<Vec<Shape>> {
    let mut all: Vec<(Vec<Cell>, u64)> = Vec::new();
    for StillLife { name, board, recover_within } in using {
        let recover_within = recover_within.unwrap_or(usual_recovery);
        let (cells, _) = on_plane(board, "catalysts", control)?;
        let (board, bounds) = (world.board(&cells, control)?, world.bounds(&cells));
        if cells.is_empty() || !board.advanced(1, control)?.same_cells(&board, control)? {
            bail!("a catalyst must be a still life in {}, and {name} is not", world.rule);
        } else if bounds.rows.max(bounds.cols) > LARGEST as i128 {
            bail!("a catalyst may have {LARGEST} rows and columns, and {name} has more");
        }
        for &turn in world.rule.symmetries() {
            let shape = places(&oriented(&cells, turn, world));
            match all.iter_mut().find(|(known, _)| *known == shape) {
                Some((_, longest)) => *longest = recover_within.max(*longest),
                None => all.push((shape, recover_within)),
            }
        }
    }
    if all.is_empty() {
        bail!("`using` must name at least one still life");
    }
    Ok(all.iter().map(|(cells, recover_within)| Shape::new(cells, *recover_within)).collect())
}
