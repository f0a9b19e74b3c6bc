//! The board: cells, a topology, a rule and a generation.

mod building;
mod cycle;
mod find;
mod placing;
mod time;
mod turning;

use std::sync::Arc;

pub(crate) use building::PasteMode;
pub(crate) use cycle::CycleFinder;
pub(crate) use placing::Fit;

use crate::control::Control;
use crate::engine::{Dense, Plane, Quadtree, Raster};
use crate::error::{Result, bail};
use crate::geometry::{Cell, NEIGHBORHOOD, REACH, Rect, Size};
use crate::rule::Rule;
use crate::topology::{Edges, Grid, Topology};

/// Cells on a bounded grid or on the plane, with a rule and a generation number.
///
/// Coordinates are `(row, col)`, from zero, with rows running downward. A clone is cheap and
/// independent. The board picks its own engine.
#[derive(Clone)]
pub struct Board {
    cells: Cells,
    rule: Rule,
    generation: u64,
    caption: Option<Arc<Caption>>,
}

#[derive(Clone)]
enum Cells {
    Bounded(Dense),
    /// With the size to take on going back to a bounded topology.
    Plane(Plane, Size),
}

/// What a file says about its pattern in words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

/// Things that the user should be told, though they are not errors.
pub(crate) type Notices = Vec<String>;

/// Empty, 50×50, flat, B3/S23.
impl Default for Board {
    fn default() -> Self {
        Self::bounded(Dense::new(Grid::DEFAULT), Rule::LIFE)
    }
}

impl Board {
    /// An empty flat board, under B3/S23. It is an error unless it has from 1 to 2^32 cells.
    pub fn new(rows: i64, cols: i64) -> Result<Self> {
        let grid = Grid::new(Size { rows, cols }, Edges::Flat)?;
        Ok(Self::bounded(Dense::new(grid), Rule::LIFE))
    }

    pub(crate) fn empty(grid: Grid, rule: Rule) -> Self {
        Self::bounded(Dense::new(grid), rule)
    }

    fn bounded(dense: Dense, rule: Rule) -> Self {
        Self { cells: Cells::Bounded(dense), rule, generation: 0, caption: None }
    }

    pub(crate) fn on_plane(tree: Quadtree, rule: Rule) -> Self {
        Self {
            cells: Cells::Plane(Plane::new(tree), Size::DEFAULT),
            rule,
            generation: 0,
            caption: None,
        }
    }

    pub(crate) fn at_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    pub(crate) fn with_caption(self, caption: Caption) -> Self {
        Self { caption: Some(Arc::new(caption)), ..self }
    }

    /// The kind of edge.
    pub fn topology(&self) -> Topology {
        self.grid().map_or(Topology::Plane, |grid| grid.edges.topology())
    }

    /// The rule that the cells follow.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule, and nothing else.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// How many generations have passed.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        match &self.cells {
            Cells::Bounded(dense) => dense.population().into(),
            Cells::Plane(plane, _) => plane.population(),
        }
    }

    /// The state seen at any position: beyond an edge, the topology decides.
    pub fn is_alive(&self, row: i64, col: i64) -> bool {
        match &self.cells {
            Cells::Bounded(dense) => {
                dense.grid().locate((row, col)).is_some_and(|cell| dense.get(cell))
            }
            Cells::Plane(plane, _) => plane.get((row, col)),
        }
    }

    /// Sets one cell. It is an error if the cell is not on the board.
    pub fn set_cell(&mut self, row: i64, col: i64, alive: bool) -> Result<()> {
        self.write_cell((row, col), alive, &Control::default())
    }

    /// As [`Self::set_cell`], within a budget.
    pub(crate) fn write_cell(&mut self, cell: Cell, alive: bool, control: &Control) -> Result<()> {
        self.check_writable(cell)?;
        // Killing a cell is allowed even when the memory has run out.
        if alive {
            control.afford(0, "another cell")?;
        }
        match &mut self.cells {
            Cells::Bounded(dense) => dense.set(cell, alive),
            Cells::Plane(plane, _) => plane.set(cell, alive),
        }
        Ok(())
    }

    pub(crate) fn check_writable(&self, cell @ (row, col): Cell) -> Result<()> {
        match self.grid() {
            Some(Grid { size, .. }) if !size.contains(cell) => bail!(
                "({row}, {col}) is outside the board: rows are 0 to {} and columns 0 to {}",
                size.rows - 1,
                size.cols - 1
            ),
            None if !Rect::PLANE.encloses(Rect::cell(cell)) => {
                bail!("({row}, {col}) is past the limit of ±2^62 for rows and columns")
            }
            _ => Ok(()),
        }
    }

    /// The number of live neighbours of a position.
    ///
    /// Precondition: none; the position need not be on the board.
    ///
    /// Postcondition: the result counts all eight offsets, each seen as by [`Self::is_alive`], even
    /// where several reach the same cell or the cell itself.
    pub(crate) fn neighbors(&self, (row, col): Cell) -> u32 {
        let alive = |(down, across): &&Cell| {
            self.is_alive(row.saturating_add(*down), col.saturating_add(*across))
        };
        NEIGHBORHOOD.iter().filter(alive).count() as u32
    }

    /// What `is_alive` will say after one generation.
    pub(crate) fn is_alive_next(&self, cell: Cell) -> bool {
        let cell = self.grid().map_or(Some(cell), |grid| grid.locate(cell));
        cell.is_some_and(|cell| {
            self.rule.lives(self.is_alive(cell.0, cell.1), self.neighbors(cell))
        })
    }

    /// `None` on the plane.
    pub(crate) fn grid(&self) -> Option<Grid> {
        self.dense().map(Dense::grid)
    }

    fn dense(&self) -> Option<&Dense> {
        match &self.cells {
            Cells::Bounded(dense) => Some(dense),
            Cells::Plane(..) => None,
        }
    }

    /// The present size, or on the plane the last.
    pub(crate) fn bounded_size(&self) -> Size {
        match &self.cells {
            Cells::Bounded(dense) => dense.grid().size,
            Cells::Plane(_, size) => *size,
        }
    }

    pub(crate) fn caption(&self) -> Caption {
        self.caption.as_deref().cloned().unwrap_or_default()
    }

    pub(crate) fn tree(&self, control: &Control) -> Result<Quadtree> {
        match &self.cells {
            Cells::Bounded(dense) => dense.to_tree(dense.grid().size.rect(), control),
            Cells::Plane(plane, _) => Ok(plane.tree()),
        }
    }

    fn tree_within(&self, area: Rect, control: &Control) -> Result<Quadtree> {
        match &self.cells {
            Cells::Bounded(dense) => dense.to_tree(area, control),
            Cells::Plane(plane, _) => plane.tree().cropped(area, control),
        }
    }

    /// The live cells in reading order, unless the list would not fit in memory.
    pub(crate) fn live_cells(&self, control: &Control) -> Result<Vec<Cell>> {
        self.tree(control)?.cells(control)
    }

    /// Whether a clone would take no time to speak of. Otherwise the cells must be fetched from an engine.
    pub(crate) fn is_quick_to_copy(&self) -> bool {
        match &self.cells {
            Cells::Bounded(_) => true,
            Cells::Plane(plane, _) => plane.has_tree(),
        }
    }

    /// Whether both are bounded, and have the same grid and cells. It is quick, and cannot fail.
    pub(crate) fn repeats(&self, earlier: &Self) -> bool {
        self.dense().is_some_and(|dense| Some(dense) == earlier.dense())
    }

    /// The smallest rectangle round the live cells.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        match &self.cells {
            Cells::Bounded(dense) => dense.bounds(),
            Cells::Plane(plane, _) => plane.tree().bounds(),
        }
    }

    /// What a picture of the whole should show: the grid, or on the plane the bounds.
    pub(crate) fn extent(&self) -> Rect {
        self.grid()
            .map(|grid| grid.size.rect())
            .or_else(|| self.bounds())
            .unwrap_or(Rect::cell((0, 0)))
    }

    pub(crate) fn draw(&self, raster: &mut Raster) {
        match &self.cells {
            Cells::Bounded(dense) => dense.draw(raster),
            Cells::Plane(plane, _) => plane.tree().draw(raster),
        }
    }

    /// No cells, at generation 0.
    pub(crate) fn cleared(&self) -> Self {
        let cells = match self.grid() {
            Some(grid) => Cells::Bounded(Dense::new(grid)),
            None => Cells::Plane(Plane::new(Quadtree::default()), self.bounded_size()),
        };
        Self { cells, rule: self.rule, generation: 0, caption: None }
    }

    /// Random cells, at generation 0.
    pub(crate) fn randomized(&self, density: f64, seed: i64, control: &Control) -> Result<Self> {
        let Some(grid) = self.grid() else {
            bail!(
                "the plane cannot be filled at random; paste a random bounded board instead: \
                 let b = board(64, 64); b.randomize(0.5); paste(b, 0, 0)"
            );
        };
        Ok(Self::bounded(Dense::random(grid, density, seed, control)?, self.rule))
    }

    /// `50×50 torus`, or `plane`.
    pub(crate) fn grid_name(&self) -> String {
        self.grid().map_or("plane".to_owned(), |grid| grid.to_string())
    }

    /// The grid's name, and the rule unless it is Life.
    pub(crate) fn setting(&self) -> String {
        let grid = self.grid_name();
        if self.rule == Rule::LIFE { grid } else { format!("{grid}, {}", self.rule) }
    }

    /// `generation 4, population 5, 50×50 torus`.
    pub(crate) fn status(&self) -> String {
        let (generation, population) = (self.generation, self.population());
        format!("generation {generation}, population {population}, {}", self.setting())
    }

    /// How many more generations the limit allows.
    pub(crate) fn generations_left(&self) -> u64 {
        REACH as u64 - self.generation
    }
}

impl std::fmt::Debug for Board {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Board({})", self.status())
    }
}
