//! A glider as a straight line through space and time.
//!
//! Its centre moves a quarter of a cell down and across in each generation, so places are counted in quarters.
//! Each glider is seen in the mirror that makes it head south-east, so that one formula serves all four headings.

use std::ops::Not;
use std::sync::LazyLock;

use crate::base::geometry::{Cell, Coord};
use crate::engine::tiles::TileCell;
use crate::rule::{Law, Rule};

pub const QUARTERS: Coord = 4;

/// Heading south-east. After the last comes the first, one cell further on.
pub const GLIDER_PHASES: [[Cell; 5]; 4] = [
    [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)],
    [(1, 0), (1, 2), (2, 1), (2, 2), (3, 1)],
    [(1, 2), (2, 0), (2, 2), (3, 1), (3, 2)],
    [(1, 1), (2, 2), (2, 3), (3, 1), (3, 2)],
];

/// The centre in the first phase. It keeps within one and a half quarters of the middle of the 3×3 box.
const CENTRE: (Coord, Coord) = (7, 5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Heading {
    pub is_north: bool,
    pub is_west: bool,
}

impl Heading {
    pub fn all() -> [Self; 4] {
        std::array::from_fn(|index| Self { is_north: index / 2 == 1, is_west: index % 2 == 1 })
    }

    /// Into this heading's mirror, or back. Negating every bit works alike for quarters, cells and sectors.
    #[inline]
    pub fn mirror<T: Not<Output = T>>(self, (row, col): (T, T)) -> (T, T) {
        (if self.is_north { !row } else { row }, if self.is_west { !col } else { col })
    }
}

/// It is the same value for as long as it flies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glider {
    pub heading: Heading,
    /// Its centre at time 0, in quarters and in the mirror.
    pub row: Coord,
    pub col: Coord,
}

/// Each of the 16 forms as the bits of its 3×3 box, with the glider that has that box at (0, 0) at time 0.
static FORMS: LazyLock<Vec<(u32, Glider)>> = LazyLock::new(|| {
    let form = |glider: Glider| {
        let cells = glider.cells(0);
        let corner = |least: TileCell, cell: &TileCell| (least.0.min(cell.0), least.1.min(cell.1));
        let (top, left) = cells.iter().fold(cells[0], corner);
        let bits = cells.iter().map(|(row, col)| 1 << (3 * (row - top) + col - left)).sum();
        (bits, glider.shifted((-top, -left)))
    };
    let phases = |heading| {
        (0..4).map(move |phase| Glider { heading, row: CENTRE.0 + phase, col: CENTRE.1 + phase })
    };
    Heading::all().into_iter().flat_map(phases).map(form).collect()
});

impl Glider {
    /// The one whose box has that corner at that time, if the box's bits, in reading order, show a glider.
    pub fn in_box(bits: u32, corner: TileCell, time: u64) -> Option<Self> {
        let glider = FORMS.iter().find(|(form, _)| *form == bits)?.1.shifted(corner);
        let time = Coord::from(time);
        Some(Self { row: glider.row - time, col: glider.col - time, ..glider })
    }

    /// In the mirror.
    #[inline]
    pub fn centre(self, time: u64) -> (Coord, Coord) {
        (self.row + Coord::from(time), self.col + Coord::from(time))
    }

    pub fn cells(self, time: u64) -> [TileCell; 5] {
        let (row, col) = self.centre(time);
        let (row, col) = (row - CENTRE.0, col - CENTRE.1);
        GLIDER_PHASES[row as usize % 4].map(|(down, across)| {
            self.heading.mirror(((row >> 2) + Coord::from(down), (col >> 2) + Coord::from(across)))
        })
    }

    /// By whole cells, not in the mirror.
    fn shifted(self, (down, across): (Coord, Coord)) -> Self {
        let quarters = |cells, is_mirrored| cells * if is_mirrored { -QUARTERS } else { QUARTERS };
        Self {
            row: self.row + quarters(down, self.heading.is_north),
            col: self.col + quarters(across, self.heading.is_west),
            ..self
        }
    }
}

/// Whether Life's glider goes through the same phases in this rule, whichever way it heads.
pub fn flies_in(rule: &Rule) -> bool {
    match rule.law() {
        // No cell of a glider has more than four neighbours, and no cell beside it more than five.
        Law::LifeLike { birth, survival } => {
            birth & 0b11_1111 == 0b1000 && survival & 0b1_1110 == 0b1100
        }
        _ => each_form_gives_the_next(rule),
    }
}

pub fn each_form_gives_the_next(rule: &Rule) -> bool {
    FORMS.iter().all(|(_, glider)| {
        let (before, after) = (glider.cells(0), glider.cells(1));
        (0..25).map(|index| (index / 5 - 1, index % 5 - 1)).all(|(row, col)| {
            let state_at = |(down, across)| {
                u8::from(before.contains(&(row + Coord::from(down), col + Coord::from(across))))
            };
            rule.next_state(0, (0, 0), state_at) == u8::from(after.contains(&(row, col)))
        })
    })
}
