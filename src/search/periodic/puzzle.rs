//! One box as variables and the conditions on them. It does not change during a search.

use super::comparisons::{Comparison, comparisons};
use super::query::PeriodicQuery;
use super::variables::{Numbering, OUTSIDE, Variable};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Cell;
use crate::search::implications::{CELLS, COMBINATIONS, DEAD, Forced, NEXT, PLACES};

pub struct Puzzle<'a> {
    pub numbering: Numbering,
    /// The implications of the rule. If it strobes, those of odd generations follow.
    pub implications: &'a [Forced],
    /// The variables of each transition. The first has only dead cells, and pads the lists of uses.
    pub transitions: Vec<[Variable; CELLS]>,
    /// For each transition, its index into the implications while every variable is unknown.
    pub combinations: Vec<u32>,
    /// For each variable, the transitions that it is in.
    pub uses: Vec<[Use; CELLS]>,
    /// For each variable, how many cells of the first phase it stands for.
    pub weights: Vec<u8>,
    /// For each variable, one of the next phase that must be the same, or else itself. It is empty if none must.
    pub twins: Vec<Variable>,
    pub max_population: Option<u64>,
    pub comparisons: Vec<Comparison>,
    /// For each line, the first variable that has any say in the lines after it.
    pub frontier_starts: Vec<Variable>,
}

#[derive(Clone, Copy, Default)]
pub struct Use {
    pub transition: u32,
    /// The place values of the variable's digits in that transition, added up.
    pub place: u32,
}

impl<'a> Puzzle<'a> {
    pub fn new(
        numbering: Numbering,
        implications: &'a [Forced],
        query: &PeriodicQuery,
        control: &Control,
    ) -> Result<Self> {
        let (frame, count) = (numbering.frame.clone(), numbering.variable_count());
        let tables = implications.len() as i64 / i64::from(COMBINATIONS);
        let mut puzzle = Self {
            implications,
            transitions: Vec::new(),
            combinations: Vec::new(),
            uses: vec![[Use::default(); CELLS]; count],
            weights: vec![0; count],
            twins: twins(&numbering, &query.stable),
            max_population: query.max_population,
            comparisons: comparisons(&numbering, query.freedom(), tables > 1),
            frontier_starts: Vec::new(),
            numbering,
        };
        puzzle.add_transition([OUTSIDE; CELLS], 0);
        // A transition says the same as its images under the symmetry.
        let is_first_image =
            |&cell: &Cell| frame.symmetries.iter().all(|&turn| frame.turned(cell, turn) >= cell);
        let margin = frame.displacement.0.abs().max(frame.displacement.1.abs()).max(1);
        for phase in 0..frame.distinct_phases() {
            let margin = if phase + 1 == frame.period { margin } else { 1 };
            for cell in frame.cells(margin).filter(is_first_image) {
                control.check()?;
                let variables = puzzle.variables_round(phase, cell);
                if variables != [OUTSIDE; CELLS] {
                    puzzle.add_transition(variables, (phase % tables) as u32);
                }
            }
        }
        let first_phase = frame.cells(0).map(|cell| puzzle.numbering.variable(0, cell));
        for variable in first_phase.filter(|&variable| variable != OUTSIDE) {
            puzzle.weights[variable as usize] += 1;
        }
        puzzle.frontier_starts = puzzle.find_frontiers();
        Ok(puzzle)
    }

    fn variables_round(&self, phase: i64, (row, col): Cell) -> [Variable; CELLS] {
        std::array::from_fn(|index| match index {
            NEXT => self.numbering.variable(phase + 1, (row, col)),
            _ => {
                let (down, across) = (index as i64 / 3 - 1, index as i64 % 3 - 1);
                self.numbering.variable(phase, (row + down, col + across))
            }
        })
    }

    fn add_transition(&mut self, variables: [Variable; CELLS], table: u32) {
        let transition = self.transitions.len() as u32;
        let mut combination = table * COMBINATIONS;
        for (variable, place) in variables.into_iter().zip(PLACES) {
            if variable == OUTSIDE {
                combination += place * u32::from(DEAD);
                continue;
            }
            let slot = self.uses[variable as usize]
                .iter_mut()
                .find(|slot| slot.transition == transition || slot.place == 0)
                .expect("a cell is in ten transitions, and its images are in their images");
            *slot = Use { transition, place: slot.place + place };
        }
        self.transitions.push(variables);
        self.combinations.push(combination);
    }

    fn find_frontiers(&self) -> Vec<Variable> {
        // For each variable, the last that shares a condition with it.
        let mut last_partner = Vec::from_iter(0..self.numbering.variable_count() as Variable);
        let mut link = |variables: &[Variable]| {
            let last = variables.iter().copied().fold(OUTSIDE, Variable::max);
            for &variable in variables {
                last_partner[variable as usize] = last_partner[variable as usize].max(last);
            }
        };
        for variables in &self.transitions {
            link(variables);
        }
        for &(a, b) in self.comparisons.iter().flat_map(|comparison| &comparison.pairs) {
            link(&[a, b]);
        }
        let mut start = OUTSIDE + 1;
        let frontier_start = |&end: &Variable| {
            while start < end && last_partner[start as usize] < end {
                start += 1;
            }
            start
        };
        self.numbering.line_ends.iter().map(frontier_start).collect()
    }

    /// The number of variables in the largest frontier.
    pub fn widest_frontier(&self) -> usize {
        let frontiers = self.frontier_starts.iter().zip(&self.numbering.line_ends);
        frontiers.map(|(start, end)| (end - start) as usize).max().unwrap_or(0)
    }
}

/// The phases of a stable cell form a ring. They are all in one line, so no frontier has to know of it.
fn twins(numbering: &Numbering, stable: &[Cell]) -> Vec<Variable> {
    let count = if stable.is_empty() { 0 } else { numbering.variable_count() };
    let mut twins = Vec::from_iter(0..count as Variable);
    for &cell in stable {
        for phase in 0..numbering.frame.period {
            twins[numbering.variable(phase, cell) as usize] = numbering.variable(phase + 1, cell);
        }
    }
    twins
}
