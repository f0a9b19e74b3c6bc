//! A rule as a short list of clauses.
//!
//! One clause for each row of the table would do, but a solver learns little from clauses that
//! name all nine cells. So each clause here names as few as it can (it is a prime implicate), and only
//! enough are kept to cover the table. Life needs 190.

use std::sync::Arc;
use std::sync::LazyLock;

use parking_lot::Mutex;

use crate::rule::NextStates;
use crate::search::implications::{
    ALIVE, CONTRADICTION, DEAD, NEXT, PLACES, UNKNOWN, digit, implications,
};

/// If these cells of the square are in these states, the centre's next state is `lives`.
pub struct Clause {
    pub cells: Vec<(usize, bool)>,
    pub lives: bool,
}

/// The clauses of a table. Those of the last two are kept, since a script mostly stays with one rule.
pub fn clauses(table: &NextStates) -> Arc<[Clause]> {
    type Entry = (NextStates, Arc<[Clause]>);
    static RECENT: LazyLock<Mutex<Vec<Entry>>> = LazyLock::new(Mutex::default);
    let mut recent = RECENT.lock();
    if let Some((_, clauses)) = recent.iter().find(|(known, _)| known == table) {
        return Arc::clone(clauses);
    }
    let clauses: Arc<[Clause]> = cover(prime_implicates(table)).into();
    recent.insert(0, (*table, Arc::clone(&clauses)));
    recent.truncate(2);
    clauses
}

fn prime_implicates(table: &NextStates) -> Vec<Clause> {
    let implications = implications(table);
    let mut primes = Vec::new();
    for (lives, wrong_state) in [(false, ALIVE), (true, DEAD)] {
        let decides = |square: u32| {
            implications[(square + PLACES[NEXT] * u32::from(wrong_state)) as usize] == CONTRADICTION
        };
        for square in (0..PLACES[NEXT]).filter(|&square| decides(square)) {
            let known = || (0..NEXT).filter(move |&cell| digit(square, cell) != UNKNOWN);
            let without = |cell: usize| square - PLACES[cell] * u32::from(digit(square, cell));
            if !known().any(|cell| decides(without(cell))) {
                let cells = known().map(|cell| (cell, digit(square, cell) == ALIVE)).collect();
                primes.push(Clause { cells, lives });
            }
        }
    }
    primes
}

/// Takes the clause that covers the most new rows of the table, until none is left.
fn cover(primes: Vec<Clause>) -> Vec<Clause> {
    let with_rows = |clause: Clause| {
        let fits =
            |row: &usize| clause.cells.iter().all(|&(cell, alive)| (row >> cell & 1 == 1) == alive);
        (Vec::from_iter((0..512).filter(fits)), clause)
    };
    let mut candidates = Vec::from_iter(primes.into_iter().map(with_rows));
    let mut is_covered = [false; 512];
    let mut chosen = Vec::new();
    while let Some(best) = (0..candidates.len()).max_by_key(|&index| candidates[index].0.len()) {
        let (rows, clause) = candidates.remove(best);
        chosen.push(clause);
        for row in rows {
            is_covered[row] = true;
        }
        candidates.retain_mut(|(rows, _)| {
            rows.retain(|&row| !is_covered[row]);
            !rows.is_empty()
        });
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Rule;
    use crate::search::tables::tables;

    #[test]
    fn life_takes_190_clauses() {
        assert_eq!(clauses(&tables(&Rule::LIFE).unwrap()[0]).len(), 190);
    }
}
