//! The conditions that concern a pattern as a whole.
//!
//! Each compares two lists of variables as words are compared in a dictionary. So all that must be
//! remembered of the lines so far is one bit: whether the two are still tied.

use num_integer::gcd;

use super::variables::{Numbering, OUTSIDE, Variable};
use crate::base::geometry::{Cell, Orientation};
use crate::search::periods::numbers_of_parts;

/// Each has a bit of a word.
pub const MOST_COMPARISONS: usize = 64;

pub struct Comparison {
    /// In the order in which both variables of a pair become known.
    pub pairs: Vec<(Variable, Variable)>,
    pub demand: Demand,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// Some pair differs.
    Different,
    /// The first pair that differs, if any does, has its dead cell first.
    InOrder,
}

/// What may be changed about one answer to give another, which then need not be searched for.
#[derive(Clone, Copy)]
pub struct Freedom<'a> {
    pub can_move: bool,
    /// Whether an oscillator may start from any phase.
    pub can_advance: bool,
    pub orientations: &'a [Orientation],
}

impl Comparison {
    fn different(pairs: impl Iterator<Item = (Variable, Variable)>) -> Self {
        let mut pairs = Vec::from_iter(pairs);
        pairs.sort_unstable_by_key(|&(a, b)| a.max(b));
        Self { pairs, demand: Demand::Different }
    }
}

pub fn comparisons(numbering: &Numbering, freedom: Freedom, strobes: bool) -> Vec<Comparison> {
    let mut all = as_far_forward_as_possible(numbering, freedom);
    all.extend(no_shorter_period(numbering, strobes));
    all.extend(first_of_its_copies(numbering, freedom).take(MOST_COMPARISONS - all.len()));
    all
}

/// A pattern that can slide is only looked for against the edges where the search starts. Any other
/// must just not be empty.
fn as_far_forward_as_possible(numbering: &Numbering, freedom: Freedom) -> Vec<Comparison> {
    let frame = &numbering.frame;
    let can_slide = |step: Cell| freedom.can_move && frame.can_slide(step);
    // Demands a live cell, in the first few phases, that a step would take out of the box.
    let is_stopped = |(down, across): Cell, phases: i64| {
        let edge =
            frame.cells(0).filter(|(row, col)| !frame.size.contains((row + down, col + across)));
        Comparison::different(edge.flat_map(|cell| {
            (0..phases).map(move |phase| (numbering.variable(phase, cell), OUTSIDE))
        }))
    };
    let (down, across) = numbering.direction;
    let mut steps = vec![(-down, 0), (0, -across)];
    if !steps.iter().any(|&step| can_slide(step)) {
        steps = vec![(-down, -across)];
    }
    steps.retain(|&step| can_slide(step));
    let mut all = Vec::from_iter(steps.into_iter().map(|step| is_stopped(step, frame.period)));
    all.push(Comparison::different(
        frame.cells(0).map(|cell| (numbering.variable(0, cell), OUTSIDE)),
    ));

    // If a ship's first phase were still in the box a period later, it could start from its second.
    if freedom.can_advance && frame.displacement != (0, 0) {
        all.push(is_stopped(frame.displacement, 1));
    }
    all
}

fn no_shorter_period(numbering: &Numbering, strobes: bool) -> impl Iterator<Item = Comparison> {
    let (period, (down, across)) = (numbering.frame.period, numbering.frame.displacement);
    let parts = numbers_of_parts(period as u64, gcd(down, across) as u64, strobes);
    parts.map(|parts| parts as i64).map(move |parts| {
        let shift = (down / parts, across / parts);
        let cells = numbering.frame.cells(shift.0.abs().max(shift.1.abs()));
        Comparison::different(cells.map(|(row, col)| {
            let later = numbering.variable(period / parts, (row + shift.0, col + shift.1));
            (numbering.variable(0, (row, col)), later)
        }))
    })
}

/// Of a pattern's mirror images and phases, only the first in the order of the search is looked for.
/// Those are used that keep each cell in its line, because they can be told apart early.
fn first_of_its_copies(
    numbering: &Numbering,
    freedom: Freedom,
) -> impl Iterator<Item = Comparison> {
    let frame = &numbering.frame;
    let keeps_lines = |turn: &&Orientation| {
        let corner = (frame.size.rows - 1, frame.size.cols - 1);
        let (rows, cols) = turn.apply(corner);
        Orientation::OF_SQUARE.contains(turn)
            && (rows.abs(), cols.abs()) == corner
            && turn.apply(numbering.direction) == numbering.direction
            && turn.apply(frame.displacement) == frame.displacement
    };
    let turns = match frame.symmetries.len() {
        1 => Vec::from_iter(freedom.orientations.iter().filter(keeps_lines).copied()),
        _ => vec![Orientation::IDENTITY],
    };
    let phases = if freedom.can_advance && frame.displacement == (0, 0) { frame.period } else { 1 };
    (0..phases)
        .flat_map(move |later| turns.clone().into_iter().map(move |turn| (later, turn)))
        .filter(|&change| change != (0, Orientation::IDENTITY))
        .map(move |(later, turn)| {
            let images = numbering
                .places
                .iter()
                .map(|&(phase, cell)| numbering.variable(phase + later, frame.turned(cell, turn)));
            Comparison { pairs: (1..).zip(images).collect(), demand: Demand::InOrder }
        })
}
