//! What follows from knowing some of the ten cells of one transition: a 3×3 square, and its centre
//! in the next generation.
//!
//! Each cell is unknown, dead or alive, so the ten make a number in base 3. A table of all 3^10
//! such numbers then answers in one look-up, for any rule.

use crate::rule::NextStates;

/// The square in reading order, and then the next state of its centre.
pub const CELLS: usize = 10;
pub const NEXT: usize = 9;

/// The digits.
pub const UNKNOWN: u8 = 0;
pub const DEAD: u8 = 1;
pub const ALIVE: u8 = 2;

/// The place value of each cell's digit.
pub const PLACES: [u32; CELLS] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
pub const COMBINATIONS: u32 = 59049;

/// The unknown cells that have only one possible state. Bit n says that cell n must be dead, and
/// bit 16 + n that it must be alive.
pub type Forced = u32;

/// The known cells break the rule already.
pub const CONTRADICTION: Forced = Forced::MAX;

pub fn digit(combination: u32, cell: usize) -> u8 {
    (combination / PLACES[cell] % 3) as u8
}

/// What is forced, for each combination of digits.
pub fn implications(table: &NextStates) -> Vec<Forced> {
    // For each combination, the states that its cells take in some transition that fits it.
    let mut possible = vec![0u32; COMBINATIONS as usize];
    let mut forced = vec![CONTRADICTION; COMBINATIONS as usize];
    // Filling in a digit makes a larger number, so those come first.
    for combination in (0..COMBINATIONS).rev() {
        let cells_that_are = |wanted: u8| -> u32 {
            (0..CELLS).map(|cell| u32::from(digit(combination, cell) == wanted) << cell).sum()
        };
        let (index, unknown) = (combination as usize, cells_that_are(UNKNOWN));
        if unknown != 0 {
            let place = PLACES[unknown.trailing_zeros() as usize] as usize;
            possible[index] = possible[index + place] | possible[index + 2 * place];
        } else {
            let alive = cells_that_are(ALIVE);
            if table[alive as usize % 512] == (alive >> NEXT == 1) {
                possible[index] = alive << 16 | cells_that_are(DEAD);
            }
        }
        if possible[index] != 0 {
            // A cell must be in one state if it cannot be in the other.
            forced[index] = !possible[index].rotate_left(16) & (unknown << 16 | unknown);
        }
    }
    forced
}
