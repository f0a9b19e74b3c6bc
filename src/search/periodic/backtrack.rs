//! One thread's walk through the tree of choices.
//!
//! At the end of each line it does two things besides choosing:
//!
//! - It looks back at the frontier. If another start has led to the same frontier and found nothing, it
//!   turns back at once.
//! - It looks ahead, and tries each cell of the next few lines alone, both ways. That shows a hopeless
//!   cell before every way to fill the cells in front of it has been tried.
//!
//! Neither changes which answers there are, or their order.

use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use super::comparisons::Demand;
use super::dead_ends::DeadEnds;
use super::puzzle::Puzzle;
use super::variables::{OUTSIDE, Variable};
use crate::base::control::Control;
use crate::search::implications::{ALIVE, DEAD, UNKNOWN};

/// A dead end that took fewer steps than this to explore is quicker to explore again than to keep.
const WORTH_REMEMBERING: u64 = 8;

/// For each choice from the root, whether the cell is alive. Paths sort in the order of the search.
pub type Path = Vec<bool>;

/// The choices that lead to where a walk is. All that is still to be done lies below them, or in their open branches.
pub type Bookmark = Vec<Turn>;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// The cell is dead, and has yet to be tried alive.
    Open,
    Dead,
    Alive,
}

#[derive(Clone)]
pub struct Backtracker<'a> {
    puzzle: &'a Puzzle<'a>,
    dead_ends: &'a DeadEnds,
    control: &'a Control,
    assignment: Assignment<'a>,
    choices: Vec<Choice>,
    /// The rest of the bookmark that it is on its way to, with the next turn last.
    route: Vec<Turn>,
    /// One for each line that is complete.
    lines: Vec<Line>,
    /// So many of the lines lead to an answer, or to a branch that another thread has. They are no dead ends.
    live_lines: usize,
    /// Whether there is nothing more to do below the last choice.
    must_turn_back: bool,
    steps: u64,
    key: Vec<u64>,
    /// How many variables it looks ahead.
    look_ahead_length: Variable,
}

#[derive(Clone, Copy)]
struct Choice {
    variable: Variable,
    mark: usize,
    turn: Turn,
}

/// How things stood when a line was completed.
#[derive(Clone, Copy)]
struct Line {
    choices: usize,
    steps: u64,
    /// A bit for each comparison that is still tied.
    ties: u64,
    /// Of the first phase up to here, if there is a limit to it.
    population: u64,
}

#[derive(PartialEq, Eq)]
pub enum Pause {
    Answer,
    OutOfSteps,
    Finished,
}

impl<'a> Backtracker<'a> {
    pub fn new(
        puzzle: &'a Puzzle<'a>,
        assignment: Assignment<'a>,
        bookmark: Bookmark,
        dead_ends: &'a DeadEnds,
        control: &'a Control,
    ) -> Self {
        Self {
            puzzle,
            dead_ends,
            control,
            assignment,
            choices: Vec::new(),
            route: bookmark.into_iter().rev().collect(),
            lines: Vec::new(),
            live_lines: 0,
            must_turn_back: false,
            steps: 0,
            key: vec![0; 2 + puzzle.widest_frontier().div_ceil(64)],
            look_ahead_length: puzzle.widest_frontier() as Variable,
        }
    }

    pub fn states(&self) -> &[u8] {
        self.assignment.states()
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn path(&self) -> Path {
        self.choices.iter().map(|choice| choice.turn == Turn::Alive).collect()
    }

    pub fn bookmark(&self) -> Bookmark {
        self.choices
            .iter()
            .map(|choice| choice.turn)
            .chain(self.route.iter().rev().copied())
            .collect()
    }

    /// Goes on to the next answer, for about that many steps. A step is one try of a cell.
    pub fn run(&mut self, steps: u64) -> Pause {
        let last_step = self.steps + steps;
        while self.steps < last_step {
            self.steps += 1;
            if self.must_turn_back {
                let Some(index) = self.choices.iter().rposition(|choice| choice.turn == Turn::Open)
                else {
                    return Pause::Finished;
                };
                self.must_turn_back = !self.try_alive(index);
                continue;
            }
            let variable = self.first_unknown();
            if self.has_new_line(variable) {
                self.must_turn_back = !(self.complete_lines(variable) && self.look_ahead(variable));
            } else if variable as usize == self.states().len() {
                self.must_turn_back = true;
                self.live_lines = self.lines.len();
                return Pause::Answer;
            } else {
                if !self.route.is_empty() {
                    // What came before the bookmark may have had answers.
                    self.live_lines = self.lines.len();
                }
                let (mark, turn) = (self.assignment.mark(), self.route.pop().unwrap_or(Turn::Open));
                self.choices.push(Choice { variable, mark, turn });
                let state = if turn == Turn::Alive { ALIVE } else { DEAD };
                self.must_turn_back = !self.assignment.assume(variable, state);
            }
        }
        Pause::OutOfSteps
    }

    /// Gives away the untried branch that is nearest the root, and so probably the largest.
    pub fn split(&mut self) -> Option<Self> {
        let index = self.choices.iter().position(|choice| choice.turn == Turn::Open)?;
        let mut other = self.clone();
        other.live_lines = other.lines.len();
        other.must_turn_back = !other.try_alive(index);
        self.choices[index].turn = Turn::Dead;
        self.live_lines = self.live_lines.max(other.lines.len());
        Some(other)
    }

    fn first_unknown(&self) -> Variable {
        let from = self.choices.last().map_or(OUTSIDE, |choice| choice.variable);
        let states = &self.states()[from as usize..];
        from + states.iter().position(|&state| state == UNKNOWN).unwrap_or(states.len()) as Variable
    }

    /// Goes back to a choice and makes it the other way. It is false at a contradiction.
    fn try_alive(&mut self, index: usize) -> bool {
        while let Some(&line) = self.lines.last().filter(|line| line.choices > index) {
            if self.lines.len() > self.live_lines && self.steps - line.steps >= WORTH_REMEMBERING {
                self.write_key(line);
                self.dead_ends.insert(&self.key, self.control);
            }
            self.lines.pop();
        }
        self.live_lines = self.live_lines.min(self.lines.len());
        self.choices.truncate(index + 1);
        let choice = &mut self.choices[index];
        choice.turn = Turn::Alive;
        self.route.clear();
        self.assignment.undo_to(choice.mark);
        self.assignment.assume(choice.variable, ALIVE)
    }

    fn has_new_line(&self, first_unknown: Variable) -> bool {
        self.puzzle
            .numbering
            .line_ends
            .get(self.lines.len())
            .is_some_and(|&end| end <= first_unknown)
    }

    /// Settles each variable ahead that fails in one state. It is false if one fails in both.
    fn look_ahead(&mut self, first_unknown: Variable) -> bool {
        let end = (first_unknown + self.look_ahead_length).min(self.states().len() as Variable);
        (first_unknown..end).all(|variable| {
            if self.states()[variable as usize] != UNKNOWN {
                return true;
            }
            self.steps += 1;
            if !self.assignment.allows(variable, ALIVE) {
                self.assignment.assume(variable, DEAD)
            } else {
                self.assignment.allows(variable, DEAD) || self.assignment.assume(variable, ALIVE)
            }
        })
    }

    /// Checks each new line before the first unknown variable. It is false if one cannot lead to an answer.
    fn complete_lines(&mut self, first_unknown: Variable) -> bool {
        while self.has_new_line(first_unknown) {
            let Some(line) = self.next_line() else { return false };
            self.lines.push(line);
            self.write_key(line);
            if self.dead_ends.contains(&self.key) {
                return false;
            }
        }
        true
    }

    /// `None` if the line decides a comparison the wrong way.
    fn next_line(&self) -> Option<Line> {
        let (puzzle, states) = (self.puzzle, self.states());
        let end = puzzle.numbering.line_ends[self.lines.len()];
        let (start, mut ties, mut population) = match self.lines.last() {
            Some(last) => {
                (puzzle.numbering.line_ends[self.lines.len() - 1], last.ties, last.population)
            }
            None => (OUTSIDE, u64::MAX >> (64 - puzzle.comparisons.len()), 0),
        };
        for (index, comparison) in puzzle.comparisons.iter().enumerate() {
            if ties >> index & 1 == 0 {
                continue;
            }
            let before = |limit| comparison.pairs.partition_point(|&(a, b)| a.max(b) < limit);
            let (from, to) = (before(start), before(end));
            let difference = comparison.pairs[from..to]
                .iter()
                .find(|&&(a, b)| states[a as usize] != states[b as usize]);
            match (difference, comparison.demand) {
                (Some(&(a, _)), Demand::InOrder) if states[a as usize] == ALIVE => return None,
                (Some(_), _) => ties &= !(1 << index),
                (None, Demand::Different) if to == comparison.pairs.len() => return None,
                (None, _) => {}
            }
        }
        if puzzle.max_population.is_some() {
            for variable in start..end {
                population += self.assignment.cells_alive(variable, states[variable as usize]);
            }
        }
        Some(Line { choices: self.choices.len(), steps: self.steps, ties, population })
    }

    /// Packs all that decides whether the search can go on from the last complete line.
    fn write_key(&mut self, line: Line) {
        let index = self.lines.len() - 1;
        let (start, end) =
            (self.puzzle.frontier_starts[index], self.puzzle.numbering.line_ends[index]);
        let frontier = &self.assignment.states()[start as usize..end as usize];
        self.key.fill(0);
        self.key[0] = line.population << 32 | u64::from(end);
        self.key[1] = line.ties;
        for (word, states) in self.key[2..].iter_mut().zip(frontier.chunks(64)) {
            *word = states.iter().fold(0, |bits, &state| bits << 1 | u64::from(state == ALIVE));
        }
    }
}
