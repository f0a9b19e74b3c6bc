//! The board: cells, a topology, a rule and a generation.

mod building;
mod cycle;
mod find;
mod marks;
mod origin;
mod placing;
mod states;
mod time;
mod turning;

use std::sync::Arc;

pub(crate) use building::PasteMode;
pub(crate) use cycle::CycleFinder;
pub(crate) use origin::{Extras, Origin, Remark};
pub(crate) use placing::Fit;
pub(crate) use turning::Flip;

use crate::base::budget::Charge;
use crate::base::control::Control;
use crate::base::error::{Result, bail};
use crate::base::geometry::{Cell, REACH, Rect, Size};
use crate::base::source_text::excerpt;
use crate::engine::{Bounded, Kernel, Layers, Logic, Quadtree, Raster, Unbounded};
use crate::rule::Rule;
use crate::topology::{Edges, Grid, Space, Topology};

/// Cells on a bounded grid or on the plane, with a rule and a generation number.
///
/// Coordinates are `(row, col)`, from zero, with rows running downward. A clone is cheap and
/// independent. The board picks its own engine.
#[derive(Clone)]
pub struct Board {
    cells: Cells,
    rule: Rule,
    generation: u64,
    caption: Option<Arc<(Caption, Charge)>>,
    origin: Option<Arc<Origin>>,
}

#[derive(Clone)]
enum Cells {
    Bounded(Bounded),
    /// The plane or a tube, with the size to take on going back to a bounded topology.
    Unbounded(Unbounded, Size),
}

/// What a file says about its pattern in words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

impl Caption {
    /// The name, the author and the comments.
    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.name.iter().chain(&self.author).chain(&self.comments)
    }
}

/// Things that the user should be told, though they are not errors.
pub(crate) type Notices = Vec<String>;

/// Empty, 50×50, flat, B3/S23.
impl Default for Board {
    fn default() -> Self {
        Self::empty(Space::Grid(Grid::DEFAULT), &Rule::LIFE)
    }
}

impl Board {
    /// An empty flat board, under B3/S23. It is an error unless it has from 1 to 2^32 cells.
    pub fn new(rows: i64, cols: i64) -> Result<Self> {
        let grid = Grid::new(Size { rows, cols }, Edges::Flat)?;
        Ok(Self::empty(Space::Grid(grid), &Rule::LIFE))
    }

    pub(crate) fn empty(space: Space, rule: &Rule) -> Self {
        let cells = match space {
            Space::Grid(grid) => Cells::Bounded(Bounded::new(grid, rule)),
            _ => Cells::Unbounded(Unbounded::new(Layers::default(), space), Size::DEFAULT),
        };
        Self { cells, rule: rule.clone(), generation: 0, caption: None, origin: None }
    }

    pub(crate) fn at_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// A copy at generation 0 or 1, which has the same future. A late generation would leave no room to step.
    pub(crate) fn at_parity(&self) -> Self {
        self.clone().at_generation(self.generation % 2)
    }

    pub(crate) fn with_caption(self, caption: Caption) -> Self {
        let charge = Charge::new(caption.lines().map(|line| size_of_val(line) + line.len()).sum());
        Self { caption: Some(Arc::new((caption, charge))), ..self }
    }

    pub(crate) fn with_origin(self, origin: Option<Origin>) -> Self {
        Self { origin: origin.map(Arc::new), ..self }
    }

    /// The file that it came from, if a board can be saved under that name.
    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.origin.as_deref()
    }

    /// The kind of edge.
    pub fn topology(&self) -> Topology {
        self.space().topology()
    }

    /// The rule that the cells follow.
    pub fn rule(&self) -> Rule {
        self.rule.clone()
    }

    /// How many generations have passed.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells. Under History and Super, those are the cells in odd states.
    pub fn population(&self) -> u128 {
        self.population_in(0) - if self.rule.has_marks() { self.population_in(1) } else { 0 }
    }

    /// The number of cells that are not in state 0, marks included.
    pub(crate) fn cells_in_use(&self) -> u128 {
        self.population_in(0)
    }

    fn population_in(&self, layer: usize) -> u128 {
        match &self.cells {
            Cells::Bounded(bounded) => bounded.population(layer).into(),
            Cells::Unbounded(plane, _) => plane.population(layer),
        }
    }

    #[inline]
    pub(crate) fn space(&self) -> Space {
        match &self.cells {
            Cells::Bounded(bounded) => Space::Grid(bounded.grid()),
            Cells::Unbounded(plane, _) => plane.space(),
        }
    }

    /// `None` on the plane and on tubes.
    pub(crate) fn grid(&self) -> Option<Grid> {
        self.bounded().map(Bounded::grid)
    }

    fn bounded(&self) -> Option<&Bounded> {
        match &self.cells {
            Cells::Bounded(bounded) => Some(bounded),
            Cells::Unbounded(..) => None,
        }
    }

    /// The present size, or on the plane the last.
    pub(crate) fn bounded_size(&self) -> Size {
        match &self.cells {
            Cells::Bounded(bounded) => bounded.grid().size,
            Cells::Unbounded(_, size) => *size,
        }
    }

    /// The space's own lengths, and where it is infinite those of the last bounded size.
    pub(crate) fn finite_size(&self) -> Size {
        let (last, (rows, cols)) = (self.bounded_size(), self.space().lengths());
        Size { rows: rows.unwrap_or(last.rows), cols: cols.unwrap_or(last.cols) }
    }

    pub(crate) fn caption(&self) -> Caption {
        self.caption.as_deref().map(|(caption, _)| caption.clone()).unwrap_or_default()
    }

    /// The live cells, whatever their states.
    pub(crate) fn tree(&self, control: &Control) -> Result<Quadtree> {
        let layer = |layer| match &self.cells {
            Cells::Bounded(bounded) => bounded.tree(layer, bounded.grid().size.rect(), control),
            Cells::Unbounded(plane, _) => Ok(plane.layers().layer(layer)),
        };
        if self.rule.has_marks() {
            layer(0)?.combined(&layer(1)?, Logic::Minus, control)
        } else {
            layer(0)
        }
    }

    /// The cells with their states.
    pub(crate) fn layers(&self, control: &Control) -> Result<Layers> {
        self.layers_within(self.space().rect(), control)
    }

    pub(crate) fn layers_within(&self, area: Rect, control: &Control) -> Result<Layers> {
        match &self.cells {
            Cells::Bounded(bounded) => bounded.layers(area, control),
            Cells::Unbounded(plane, _) if area.encloses(plane.space().rect()) => Ok(plane.layers()),
            Cells::Unbounded(plane, _) => plane.layers_within(area, control),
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
            Cells::Unbounded(plane, _) => plane.has_layers(),
        }
    }

    /// Whether both are bounded, and have the same grid and cells and so the same future. It is quick.
    pub(crate) fn repeats(&self, earlier: &Self) -> bool {
        self.bounded().is_some_and(|bounded| Some(bounded) == earlier.bounded())
            && (self.kernel() == earlier.kernel() || self.cells_in_use() == 0)
    }

    /// The smallest rectangle round the live cells.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        if !self.rule.has_marks() {
            return self.bounds_with_marks();
        }
        self.tree(&Control::unlimited()).expect("nothing can stop this control").bounds()
    }

    pub(crate) fn bounds_with_marks(&self) -> Option<Rect> {
        match &self.cells {
            Cells::Bounded(bounded) => bounded.bounds(),
            Cells::Unbounded(plane, _) => plane.layers().bounds(),
        }
    }

    /// What a picture of the whole should show: from edge to edge, and where there are none the bounds.
    pub(crate) fn extent(&self) -> Rect {
        if let Some(grid) = self.grid() {
            return grid.size.rect();
        }
        let (bounds, (rows, cols)) =
            (self.bounds_with_marks().unwrap_or(Rect::cell((0, 0))), self.space().lengths());
        Rect::spanning(
            rows.map_or(bounds.top..bounds.bottom(), |rows| 0..rows.into()),
            cols.map_or(bounds.left..bounds.right(), |cols| 0..cols.into()),
        )
    }

    pub(crate) fn draw(&self, raster: &mut Raster) {
        let layers = match &self.cells {
            Cells::Bounded(bounded) => bounded.layer_count(),
            Cells::Unbounded(plane, _) => plane.layers().count(),
        };
        raster.draw_layers(layers, self.rule.has_marks(), |layer, raster| {
            self.draw_layer(layer, raster)
        });
    }

    /// As `draw`, without any marks.
    pub(crate) fn draw_life(&self, raster: &mut Raster) {
        match self.rule.has_marks() {
            true => raster.draw_odd_states(|layer, raster| self.draw_layer(layer, raster)),
            false => self.draw(raster),
        }
    }

    fn draw_layer(&self, layer: usize, raster: &mut Raster) {
        match &self.cells {
            Cells::Bounded(bounded) => bounded.draw(layer, raster),
            Cells::Unbounded(plane, _) => plane.layers().layer(layer).draw(raster),
        }
    }

    /// No cells, at generation 0.
    pub(crate) fn cleared(&self) -> Self {
        let mut board = Self::empty(self.space(), &self.rule);
        board.remember_size(self.bounded_size());
        board
    }

    /// Random cells in state 1, at generation 0.
    pub(crate) fn randomized(&self, density: f64, seed: i64, control: &Control) -> Result<Self> {
        let Some(grid) = self.grid() else {
            bail!(
                "the {} cannot be filled at random; paste a random bounded board instead: \
                 let b = board(64, 64); b.randomize(0.5); paste(b, 0, 0)",
                self.space()
            );
        };
        let cells = Cells::Bounded(Bounded::random(grid, &self.rule, density, seed, control)?);
        Ok(Self { cells, rule: self.rule.clone(), generation: 0, caption: None, origin: None })
    }

    /// `50×50 torus`, or `plane`.
    pub(crate) fn grid_name(&self) -> String {
        self.space().to_string()
    }

    #[inline]
    fn kernel(&self) -> Kernel<'_> {
        Kernel::new(&self.rule).after(self.generation)
    }

    /// The grid's name, and the rule unless it is Life. A long rule is cut short.
    pub(crate) fn setting(&self) -> String {
        let grid = self.grid_name();
        if self.rule == Rule::LIFE {
            grid
        } else {
            format!("{grid}, {}", excerpt(&self.rule.to_string()))
        }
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
