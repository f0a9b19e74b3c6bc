//! A value for each cell of the plane, where cells that are near each other are quick to reach in turn.

use rustc_hash::FxHashMap;

use crate::base::geometry::Cell;

const SIDE_BITS: u32 = 3;
const AREA: usize = 1 << (2 * SIDE_BITS);

/// Squares are made where values are set. Everywhere else the value is the default.
#[derive(Default)]
pub struct CellMap<T> {
    places: FxHashMap<Cell, usize>,
    squares: Vec<(Cell, [T; AREA])>,
    /// The squares that were last looked for, and where they are. Four that meet at a corner never share an entry.
    recent: [Option<(Cell, Option<usize>)>; 4],
}

impl<T: Copy + Default> CellMap<T> {
    #[inline]
    fn find(&mut self, (row, col): Cell) -> (Option<usize>, usize) {
        let (key, mask) = ((row >> SIDE_BITS, col >> SIDE_BITS), (1 << SIDE_BITS) - 1);
        let recent = &mut self.recent[((key.0 & 1) * 2 + (key.1 & 1)) as usize];
        let place = match *recent {
            Some((last, place)) if last.0 == key.0 && last.1 == key.1 => place,
            _ => recent.insert((key, self.places.get(&key).copied())).1,
        };
        (place, ((row & mask) << SIDE_BITS | col & mask) as usize)
    }

    #[inline]
    pub fn get(&mut self, cell: Cell) -> T {
        let (place, index) = self.find(cell);
        place.map_or_else(T::default, |place| self.squares[place].1[index])
    }

    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> &mut T {
        let (place, index) = self.find(cell);
        let place = place.unwrap_or_else(|| {
            let key = (cell.0 >> SIDE_BITS, cell.1 >> SIDE_BITS);
            self.places.insert(key, self.squares.len());
            self.recent = [None; 4];
            self.squares.push((key, [T::default(); AREA]));
            self.squares.len() - 1
        });
        &mut self.squares[place].1[index]
    }

    /// Every cell of every square, in no order.
    pub fn cells(&mut self) -> impl Iterator<Item = (Cell, &mut T)> {
        self.squares.iter_mut().flat_map(|((top, left), values)| {
            let corner = (*top << SIDE_BITS, *left << SIDE_BITS);
            let cell = move |index: i64| {
                (corner.0 + (index >> SIDE_BITS), corner.1 + index % (1 << SIDE_BITS))
            };
            (0..).map(cell).zip(values)
        })
    }

    pub fn bytes(&self) -> usize {
        self.squares.capacity() * size_of::<(Cell, [T; AREA])>()
    }
}
