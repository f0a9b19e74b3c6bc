//! The states of the variables so far, with all that the rule forces, and a way back.

use super::puzzle::Puzzle;
use super::variables::{OUTSIDE, Variable};
use crate::search::implications::{ALIVE, CELLS, CONTRADICTION, DEAD, Forced, UNKNOWN};

#[derive(Clone)]
pub struct Assignment<'a> {
    puzzle: &'a Puzzle<'a>,
    /// A digit for each variable.
    states: Vec<u8>,
    /// For each transition, its index into the implications.
    combinations: Vec<u32>,
    /// The variables that are known, in the order in which they became so.
    trail: Vec<Variable>,
    /// How many of the trail have been entered in the combinations and the population.
    entered: usize,
    population: u64,
}

impl<'a> Assignment<'a> {
    /// What follows from the edges of the box alone. It is `None` if they leave no answer.
    pub fn new(puzzle: &'a Puzzle<'a>) -> Option<Self> {
        let mut start = Self {
            puzzle,
            states: vec![UNKNOWN; puzzle.numbering.variable_count()],
            combinations: puzzle.combinations.clone(),
            trail: Vec::new(),
            entered: 0,
            population: 0,
        };
        start.states[OUTSIDE as usize] = DEAD;
        let is_possible = (0..).zip(&puzzle.combinations).all(|(transition, &combination)| {
            let forced = puzzle.implications[combination as usize];
            forced != CONTRADICTION && start.force(transition, forced)
        });
        (is_possible && start.propagate()).then_some(start)
    }

    pub fn states(&self) -> &[u8] {
        &self.states
    }

    /// A point that [`Self::undo_to`] can go back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Sets a variable and all that follows. It is false at a contradiction, which must be undone.
    #[inline]
    pub fn assume(&mut self, variable: Variable, state: u8) -> bool {
        self.set(variable, state) && self.propagate()
    }

    /// Whether the variable could be set without a contradiction. Nothing is changed.
    #[inline]
    pub fn allows(&mut self, variable: Variable, state: u8) -> bool {
        let mark = self.mark();
        let is_allowed = self.assume(variable, state);
        self.undo_to(mark);
        is_allowed
    }

    #[inline]
    pub fn undo_to(&mut self, mark: usize) {
        for &variable in &self.trail[mark..self.entered] {
            let state = self.states[variable as usize];
            for used in &self.puzzle.uses[variable as usize] {
                self.combinations[used.transition as usize] -= used.place * u32::from(state);
            }
            self.population -= self.cells_alive(variable, state);
        }
        for variable in self.trail.drain(mark..) {
            self.states[variable as usize] = UNKNOWN;
        }
        self.entered = mark;
    }

    #[inline]
    pub fn cells_alive(&self, variable: Variable, state: u8) -> u64 {
        u64::from(self.puzzle.weights[variable as usize]) * u64::from(state == ALIVE)
    }

    #[inline]
    fn set(&mut self, variable: Variable, state: u8) -> bool {
        let known = &mut self.states[variable as usize];
        if *known != UNKNOWN {
            return *known == state;
        }
        *known = state;
        self.trail.push(variable);
        true
    }

    #[inline]
    fn propagate(&mut self) -> bool {
        let puzzle = self.puzzle;
        let max_population = puzzle.max_population.unwrap_or(u64::MAX);
        while let Some(&variable) = self.trail.get(self.entered) {
            self.entered += 1;
            let (state, uses) = (self.states[variable as usize], &puzzle.uses[variable as usize]);
            self.population += self.cells_alive(variable, state);

            // Most transitions force nothing. Noting the others in a mask spares a branch for each.
            let (mut forced, mut forcing, mut all_forced) = ([0; CELLS], 0u32, 0);
            for (index, used) in uses.iter().enumerate() {
                let combination = &mut self.combinations[used.transition as usize];
                *combination += used.place * u32::from(state);
                forced[index] = puzzle.implications[*combination as usize];
                forcing |= u32::from(forced[index] != 0) << index;
                all_forced |= forced[index];
            }
            if all_forced == CONTRADICTION || self.population > max_population {
                return false;
            }
            if puzzle.twins.get(variable as usize).is_some_and(|&twin| !self.set(twin, state)) {
                return false;
            }
            while forcing != 0 {
                let index = forcing.trailing_zeros() as usize;
                forcing &= forcing - 1;
                if !self.force(uses[index].transition, forced[index]) {
                    return false;
                }
            }
        }
        true
    }

    #[inline]
    fn force(&mut self, transition: u32, mut forced: Forced) -> bool {
        let variables = &self.puzzle.transitions[transition as usize];
        while forced != 0 {
            let bit = forced.trailing_zeros() as usize;
            forced &= forced - 1;
            if !self.set(variables[bit % 16], if bit < 16 { DEAD } else { ALIVE }) {
                return false;
            }
        }
        true
    }
}
