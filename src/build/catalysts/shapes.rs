//! The still lifes to try, in each orientation.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::analysis::places;
use crate::analysis::{World, oriented};
use crate::base::control::Control;
use crate::base::error::{Result, bail};
use crate::base::geometry::Cell;
use crate::board::Board;
use crate::build::plane::on_plane;
use crate::engine::{Area, Bitmap, LaneGrid, Lanes};
use crate::rule::{NextStates, square_table, squares_with};

/// The bit of a 3×3 square for its middle.
pub const CENTER: usize = 1 << 4;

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
    pub cell_list: Vec<Cell>,
    /// The dead cells of the zone: those where one more live neighbour can be a contact, and those that need two.
    pub rim: [Vec<Cell>; 2],
    /// A word for each row of the zone.
    pub live: Vec<u64>,
    pub zone: Vec<u64>,
    pub zone_area: Area,
    /// Each cell of the zone with its 3×3 square.
    pub squares: BTreeMap<Cell, usize>,
    pub recover_within: u32,
}

/// A shape, by its index, with the top left of its zone at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placement {
    pub at: Cell,
    pub shape: usize,
}

impl Shape {
    fn new(cells: &[Cell], recover_within: u32, table: &NextStates) -> Self {
        let cells = Vec::from_iter(cells.iter().map(|&(row, col)| (row + 1, col + 1)));
        let mut squares = BTreeMap::new();
        for (at, bit) in cells.iter().flat_map(|&cell| squares_with(cell)) {
            *squares.entry(at).or_insert(0) |= bit;
        }
        let mut rim = [Vec::new(), Vec::new()];
        for (&at, &square) in squares.iter().filter(|(_, square)| **square & CENTER == 0) {
            let mut others = (0..9).map(|bit| 1 << bit).filter(|&bit| bit != CENTER);
            rim[usize::from(others.all(|bit| !table[bit] && !table[square | bit]))].push(at);
        }
        let (cells, cell_list) = (Bitmap::from_cells(&cells), cells);
        let zone_area = cells.bounds().padded(1);
        let rows = |bitmap: &Bitmap| {
            let mut rows = vec![0; zone_area.height()];
            bitmap.toggle_in((0, 0), &mut rows);
            rows
        };
        let zone = rows(&Bitmap::from_cells(&Vec::from_iter(squares.keys().copied())));
        Self { live: rows(&cells), zone, cells, cell_list, rim, zone_area, squares, recover_within }
    }

    /// Whether the cells of its zone are as they should be, when it stands at that place.
    #[inline]
    pub fn is_intact(&self, at: Cell, cells: &Bitmap, scratch: &mut Vec<u64>) -> bool {
        scratch.clone_from(&self.live);
        cells.toggle_in(at, scratch);
        scratch.iter().zip(&self.zone).all(|(changes, zone)| changes & zone == 0)
    }

    /// The same for many patterns at once.
    #[inline]
    pub fn intact_lanes(&self, at: Cell, cells: &LaneGrid) -> Lanes {
        let rim = cells.any_of(&self.rim[0], at) | cells.any_of(&self.rim[1], at);
        cells.all_of(&self.cell_list, at) & !rim
    }
}

impl Placement {
    #[inline]
    pub fn zone_area(self, shapes: &[Shape]) -> Area {
        shapes[self.shape].zone_area.shifted(self.at)
    }

    #[inline]
    pub fn bounds(self, shapes: &[Shape]) -> Area {
        shapes[self.shape].cells.bounds().shifted(self.at)
    }

    #[inline]
    pub fn cells(self, shapes: &[Shape]) -> impl Iterator<Item = Cell> {
        shapes[self.shape]
            .cell_list
            .iter()
            .map(move |(row, col)| (self.at.0 + row, self.at.1 + col))
    }

    #[inline]
    pub fn shifted(self, (down, across): Cell) -> Self {
        Self { at: (self.at.0 + down, self.at.1 + across), ..self }
    }

    #[inline]
    pub fn is_intact_in(self, grid: &LaneGrid, lane: usize, shapes: &[Shape]) -> bool {
        let is_alive = |&(row, col): &Cell| grid.has((self.at.0 + row, self.at.1 + col), lane);
        let Shape { cell_list, rim, .. } = &shapes[self.shape];
        cell_list.iter().all(is_alive) && !rim.iter().flatten().any(is_alive)
    }

    #[inline]
    pub fn add_to(self, grid: &mut LaneGrid, lane: usize, shapes: &[Shape]) {
        let shape = &shapes[self.shape];
        grid.add_list(&shape.cell_list, shape.cells.bounds(), self.at, lane);
    }

    /// Whether some cell is in all their zones.
    pub fn share_a_cell<const N: usize>(placements: [Self; N], shapes: &[Shape]) -> bool {
        let areas = placements.iter().map(|own| own.zone_area(shapes));
        let common = areas.reduce(|a, b| a.intersection(&b)).unwrap_or_default();
        let in_all = |row: i64| {
            let words = placements.iter().map(|own| {
                shapes[own.shape].zone[(row - own.at.0) as usize] >> (common.cols.start - own.at.1)
            });
            words.fold(u64::MAX, |a, b| a & b) != 0
        };
        !common.is_empty() && common.rows.clone().any(in_all)
    }
}

/// For each two shapes, the offsets at which they touch or a cell is born between them. Each shape's are worked out
/// when they are first needed.
pub struct Clashes(Vec<OnceLock<Vec<ClashRows>>>);

/// By the rows, and then the columns, from the first shape to the second. Both are counted from `-FARTHEST`.
type ClashRows = [u128; 2 * FARTHEST as usize];

/// Zones that are this far apart have no cell in common.
const FARTHEST: i64 = LARGEST as i64 + 2;

impl Clashes {
    pub fn new(shapes: &[Shape]) -> Self {
        Self(shapes.iter().map(|_| OnceLock::new()).collect())
    }

    /// `table` is the rule's, by 3×3 square.
    #[inline]
    pub fn has(
        &self,
        first: Placement,
        second: Placement,
        shapes: &[Shape],
        table: &NextStates,
    ) -> bool {
        let all = self.0[first.shape].get_or_init(|| {
            shapes.iter().map(|other| clash_rows(&shapes[first.shape], other, table)).collect()
        });
        let (row, col) = (second.at.0 - first.at.0 + FARTHEST, second.at.1 - first.at.1 + FARTHEST);
        let offsets = all[second.shape].get(row as usize).copied().unwrap_or(0);
        offsets.unbounded_shr(col as u32) & 1 == 1
    }
}

fn clash_rows(first: &Shape, second: &Shape, table: &NextStates) -> ClashRows {
    let mut rows = [0; _];
    for (&(row, col), own) in &first.squares {
        for (&(down, across), other) in &second.squares {
            if (own | other) & CENTER != 0 || table[own | other] {
                rows[(row - down + FARTHEST) as usize] |= 1 << (col - across + FARTHEST);
            }
        }
    }
    rows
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
    let table = &square_table(&world.rule, 0);
    Ok(all
        .iter()
        .map(|(cells, recover_within)| Shape::new(cells, *recover_within as u32, table))
        .collect())
}
