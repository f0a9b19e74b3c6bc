//! Stepping groups of cells apart from each other, and noticing where that would be wrong.

use crate::base::geometry::Cell;
use crate::rule::{NextStates, squares_with};

pub struct Step {
    /// The next generation of each group by itself.
    pub next: Vec<Vec<Cell>>,
    /// Sets of groups that between them make a cell something else than they would apart.
    pub contacts: Vec<Vec<usize>>,
}

/// `table` is the rule's, by 3×3 square.
pub fn step(groups: &[Vec<Cell>], table: &NextStates) -> Step {
    let mut bits = Vec::new();
    for (index, cells) in groups.iter().enumerate() {
        bits.extend(
            cells.iter().flat_map(|&cell| squares_with(cell)).map(|(at, bit)| (at, index, bit)),
        );
    }
    bits.sort_unstable();
    let mut step = Step { next: vec![Vec::new(); groups.len()], contacts: Vec::new() };
    for at_cell in bits.chunk_by(|a, b| a.0 == b.0) {
        let (mut together, mut alive) = (0, 0);
        for own in at_cell.chunk_by(|a, b| a.1 == b.1) {
            let square: usize = own.iter().map(|&(.., bit)| bit).sum();
            together |= square;
            if table[square] {
                alive += 1;
                step.next[own[0].1].push(own[0].0);
            }
        }
        if alive != usize::from(table[together]) {
            step.contacts.push(at_cell.chunk_by(|a, b| a.1 == b.1).map(|own| own[0].1).collect());
        }
    }
    step
}
