//! Which variable stands for each cell of each phase, and in what order they are decided.

use super::glide::Glide;
use crate::base::geometry::{Cell, Orientation, Size};

/// The number of a variable. They are decided in rising order.
pub type Variable = u32;

/// Stands for every cell outside the box.
pub const OUTSIDE: Variable = 0;

/// A box, and how the pattern in it must repeat.
#[derive(Clone)]
pub struct Frame {
    pub size: Size,
    pub period: i64,
    pub displacement: Cell,
    /// The turns and flips of the box that leave the pattern as it is, the identity included.
    pub symmetries: Vec<Orientation>,
    /// Whether the cells that a flip leaves in place stay dead.
    pub gutter: bool,
    pub glide: Option<Glide>,
}

/// The variables go through the box line by line, in all phases at once. Cells that
/// the symmetry makes equal share a variable.
pub struct Numbering {
    pub frame: Frame,
    /// The step from one line to the next.
    pub direction: Cell,
    /// For each variable after [`OUTSIDE`], the phase and the first cell that it stands for.
    pub places: Vec<(i64, Cell)>,
    /// For each line, the first variable after it.
    pub line_ends: Vec<Variable>,
    variables: Vec<Variable>,
}

impl Frame {
    /// Where a cell goes when the box is turned about its centre.
    pub fn turned(&self, (row, col): Cell, orientation: Orientation) -> Cell {
        let (last_row, last_col) = (self.size.rows - 1, self.size.cols - 1);
        let (down, across) = orientation.apply((2 * row - last_row, 2 * col - last_col));
        ((down + last_row) / 2, (across + last_col) / 2)
    }

    /// The phases whose transitions say all that there is to say.
    pub fn distinct_phases(&self) -> i64 {
        if self.glide.is_some() { self.period / 2 } else { self.period }
    }

    /// Whether the pattern keeps its symmetries when it is moved by that step.
    pub fn can_slide(&self, step: Cell) -> bool {
        let flip = self.glide.map(|glide| glide.flip);
        step != (0, 0) && self.symmetries.iter().chain(&flip).all(|turn| turn.apply(step) == step)
    }

    /// The cells, each with its phase, that are always the same as this one. `None` if they must be dead.
    fn images(&self, phase: i64, cell: Cell) -> Option<Vec<(i64, Cell)>> {
        let is_on_axis = |turn: &Orientation| turn.is_flip() && self.turned(cell, *turn) == cell;
        let mut images =
            Vec::from_iter(self.symmetries.iter().map(|&turn| (phase, self.turned(cell, turn))));
        let half = self.period / 2;
        images.extend(self.glide.map(|glide| match phase < half {
            true => (phase + half, glide.later(cell)),
            false => (phase - half, glide.earlier(cell)),
        }));
        let is_in_gutter = self.gutter && self.symmetries.iter().any(is_on_axis);
        (!is_in_gutter && images.iter().all(|&(_, cell)| self.size.contains(cell)))
            .then_some(images)
    }

    /// The cells of the box and of a margin round it, in reading order.
    pub fn cells(&self, margin: i64) -> impl Iterator<Item = Cell> + use<> {
        let Size { rows, cols } = self.size;
        (-margin..rows + margin)
            .flat_map(move |row| (-margin..cols + margin).map(move |col| (row, col)))
    }

    /// The step from one line to the next. Short lines are best, and so is going from a ship's front
    /// to its back, since the front has the fewest ways to be built.
    fn direction(&self) -> Cell {
        let (Size { rows, cols }, (down, across)) = (self.size, self.displacement);
        let backward = |speed: i64| if speed > 0 { -1 } else { 1 };
        if down != 0 && down.abs() == across.abs() && 2 * rows.max(cols) <= 3 * rows.min(cols) {
            return (backward(down), backward(across));
        }
        // These measured factors turn the length of a line into a rough cost.
        let cost = |length: i64, speed: i64, step: Cell| {
            let is_mirrored = self
                .symmetries
                .iter()
                .any(|&turn| turn != Orientation::IDENTITY && turn.apply(step) == step);
            let is_fastest = speed != 0 && speed.abs() == down.abs().max(across.abs());
            length * if is_mirrored { 1 } else { 2 } * if is_fastest { 2 } else { 3 }
        };
        if cost(cols, down, (1, 0)) <= cost(rows, across, (0, 1)) {
            (backward(down), 0)
        } else {
            (0, backward(across))
        }
    }
}

impl Numbering {
    pub fn new(frame: Frame) -> Self {
        let direction @ (down, across) = frame.direction();
        // A ship's phases are interleaved, each by how far the ship has come, as in Eppstein's gfind.
        let speed = frame.displacement.0 * down + frame.displacement.1 * across;
        let line = |&(phase, (row, col)): &(i64, Cell)| {
            (row * down + col * across) * frame.period - speed * phase
        };
        let mut cells = Vec::from_iter(
            frame.cells(0).flat_map(|cell| (0..frame.period).map(move |phase| (phase, cell))),
        );
        cells.sort_by_key(|place @ &(_, (row, col))| {
            let Size { rows, cols } = frame.size;
            let from_middle = ((2 * row + 1 - rows) * across - (2 * col + 1 - cols) * down).abs();
            // Ships go fastest from the middle of a line outward, and oscillators from the ends inward.
            (line(place), if frame.displacement == (0, 0) { -from_middle } else { from_middle })
        });

        let mut numbering = Self {
            variables: vec![OUTSIDE; cells.len()],
            frame: frame.clone(),
            direction,
            places: Vec::new(),
            line_ends: Vec::new(),
        };
        for cells in cells.chunk_by(|a, b| line(a) == line(b)) {
            for &(phase, cell) in cells {
                numbering.add(phase, cell);
            }
            numbering.line_ends.push(numbering.variable_count() as Variable);
        }
        numbering.line_ends.dedup();
        numbering
    }

    fn add(&mut self, phase: i64, cell: Cell) {
        if self.variable(phase, cell) != OUTSIDE {
            return;
        }
        let Some(images) = self.frame.images(phase, cell) else { return };
        self.places.push((phase, cell));
        for (phase, image) in images {
            let index = self.index(phase, image);
            self.variables[index] = self.places.len() as Variable;
        }
    }

    fn index(&self, phase: i64, (row, col): Cell) -> usize {
        ((phase * self.frame.size.rows + row) * self.frame.size.cols + col) as usize
    }

    /// With [`OUTSIDE`].
    pub fn variable_count(&self) -> usize {
        self.places.len() + 1
    }

    /// The variable of any cell in any generation from 0. Each period moves the box along.
    pub fn variable(&self, generation: i64, (row, col): Cell) -> Variable {
        let Frame { size, period, displacement: (down, across), .. } = self.frame;
        let laps = generation / period;
        let cell = (row - laps * down, col - laps * across);
        if size.contains(cell) {
            self.variables[self.index(generation % period, cell)]
        } else {
            OUTSIDE
        }
    }
}
