//! The result of an analysis.

use std::sync::Arc;

use num_rational::Ratio;

use super::boundaries;
use super::cells::LiveCell;
use super::kind::Kind;
use super::objects::{Object, Part, tally};
use super::trend::Trend;
use super::verdict::{Population, Product, Verdict};
use crate::base::budget::Charge;
use crate::base::control::Control;
use crate::base::error::{Error, Result, bail};
use crate::base::geometry::{Cell, REACH};
use crate::board::Board;

/// What became of a board. It displays as a sentence, such as
/// `Stops changing at generation 99: 1 block (4 cells).`
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(crate) kind: Kind,
    pub(crate) settled_at: u64,
    pub(crate) already: bool,
    pub(crate) period: u64,
    pub(crate) displacement: Cell,
    pub(crate) board: Board,
    /// Commonest first.
    pub(crate) objects: Vec<Object>,
    /// In reading order of their corners.
    pub(crate) parts: Arc<Parts>,
    /// The mean number of cells that a period gains, or under quadratic growth how many more than the last.
    pub(crate) growth: Ratio<i128>,
    /// What linear growth adds in a period.
    pub(super) products: Vec<(Product, u64)>,
    pub(super) population: Arc<Population>,
    /// Why it is unsettled, and what was seen.
    pub(crate) reason: String,
    pub(crate) trend: Option<Trend>,
}

/// A growth as users see it. A whole one stays exact, which a float could not promise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    Whole(u128),
    Fraction(f64),
}

/// The parts of an outcome, which are most of its memory.
#[derive(Default)]
pub struct Parts {
    list: Vec<Part>,
    _charge: Charge,
}

impl std::ops::Deref for Parts {
    type Target = [Part];

    fn deref(&self) -> &[Part] {
        &self.list
    }
}

impl std::fmt::Debug for Parts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.list.fmt(f)
    }
}

impl Outcome {
    /// `board` is at the generation when it settled.
    pub(super) fn settled(mut verdict: Verdict, board: Board, control: &Control) -> Result<Self> {
        boundaries::leave_out(boundaries::count(&board, control)?, &mut verdict);
        let Verdict { kind, period, displacement, parts, growth, products, population } = verdict;
        let population = Arc::new(population);
        let outcome =
            Self { kind, period, displacement, growth, products, population, ..Self::of(board) };
        outcome.with_parts(parts, control)
    }

    pub(super) fn with_parts(self, mut parts: Vec<Part>, control: &Control) -> Result<Self> {
        /// What the names and the headings of a kind of object take.
        const BYTES_PER_OBJECT: usize = 256;
        let (objects, space) = (tally(&parts), self.board.space());
        parts.sort_by_cached_key(|part| (part.corner(space), part.cells.first().copied()));
        let cells: usize = parts.iter().map(|part| part.cells.capacity() + 1).sum();
        let bytes = 2 * size_of::<Self>()
            + cells * size_of::<LiveCell>()
            + parts.capacity() * size_of::<Part>()
            + objects.len() * BYTES_PER_OBJECT
            + self.population.bytes();
        let parts = Arc::new(Parts { list: parts, _charge: Charge::new(bytes) });
        control.afford(0, "this outcome")?;
        Ok(Self { objects, parts, ..self })
    }

    /// `board` is at the last generation that was tried.
    pub(super) fn unsettled(board: Board, reason: String, trend: Trend) -> Self {
        Self { reason, trend: Some(trend), ..Self::of(board) }
    }

    fn of(board: Board) -> Self {
        Self {
            kind: Kind::Unsettled,
            settled_at: board.generation(),
            already: false,
            period: 0,
            displacement: (0, 0),
            board,
            objects: Vec::new(),
            parts: Arc::default(),
            growth: Ratio::ZERO,
            products: Vec::new(),
            population: Arc::default(),
            reason: String::new(),
            trend: None,
        }
    }

    /// The kind of fate.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// On a bounded board, the first generation that ever recurs. On the plane, the first from which
    /// every object just follows its own cycle or grows steadily. When unsettled, the last that was tried.
    pub fn settled_at(&self) -> u64 {
        self.settled_at
    }

    /// Whether it had settled by the earliest generation that is known of it, and that is not 0. It may
    /// then have settled before [`Self::settled_at`].
    pub fn already(&self) -> bool {
        self.already
    }

    /// The period of the whole board, of its objects together if they disperse, or of its growth.
    /// It is 0 when unsettled.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// The `(rows, cols)` that a spaceship moves in each period; otherwise `(0, 0)`.
    pub fn displacement(&self) -> (i64, i64) {
        self.displacement
    }

    /// The board at [`Self::settled_at`].
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The population in any generation from [`Self::settled_at`] on, worked out without stepping that far.
    /// It is an error for an earlier generation, and if the pattern is unsettled.
    pub fn population_at(&self, generation: u64) -> Result<u128> {
        self.population_in(generation, &Control::default())
    }

    pub(crate) fn population_in(&self, generation: u64, control: &Control) -> Result<u128> {
        let settled_at = self.settled_at;
        if self.kind == Kind::Unsettled {
            bail!(
                "the pattern has not settled, so its later populations are not known; step it instead"
            );
        } else if generation < settled_at {
            bail!(
                "the population is known from generation {settled_at} on, not at {generation}; step the board instead"
            );
        } else if generation > REACH as u64 {
            return Err(Error::out_of_range(format!(
                "generation {generation} is past the limit of 2^62"
            )));
        }
        // An area that is larger than the plane would not fit the count.
        let spread = u128::from(generation - settled_at) * self.board.rule().range() as u128;
        if self.kind == Kind::Quadratic && spread > REACH as u128 {
            return Err(Error::past_the_edge("the pattern"));
        }
        self.population.after(generation - settled_at, control)
    }

    pub(crate) fn stated_growth(&self) -> Growth {
        match self.growth.into_raw() {
            (cells, 1) => Growth::Whole(cells as u128),
            (cells, phases) => Growth::Fraction(cells as f64 / phases as f64),
        }
    }

    /// The generations from the settled board once round its cycle, if it has one to go round.
    pub(crate) fn cycle_length(&self) -> u64 {
        if matches!(self.kind, Kind::Periodic | Kind::Spaceship) { self.period } else { 0 }
    }
}
