//! A rule as a plain array, for the searches and the builders' tools.
//!
//! A *square* is a way to fill 3×3 cells. Bit 0 is the north-west cell, and the others follow in reading order.

use crate::base::geometry::{Cell, Orientation};
use crate::rule::Rule;

/// For each square, whether its centre is alive next. The order of the bits is the reverse of
/// [`Table`](super::Table)'s. A mix-up is a half turn, so an isotropic rule would not show it.
pub type NextStates = [bool; 512];

pub fn square_table(rule: &Rule, generation: u64) -> NextStates {
    std::array::from_fn(|square| {
        rule.next_state(generation, (0, 0), |offset| u8::from(square & bit(offset) != 0)) == 1
    })
}

/// The table for patterns as they are before they are turned.
pub fn turned_table(table: &NextStates, turn: Orientation) -> NextStates {
    std::array::from_fn(|square| table[turned_square(square, turn)])
}

pub fn turned_square(square: usize, turn: Orientation) -> usize {
    live_offsets(square).map(|offset| bit(turn.apply(offset))).sum()
}

/// Where the live cells of a square are, as seen from its centre.
pub fn live_offsets(square: usize) -> impl Iterator<Item = Cell> {
    (0..9).filter(move |bit| square >> bit & 1 == 1).map(|bit| (bit / 3 - 1, bit % 3 - 1))
}

/// Each cell that has this one in its 3×3 square, with the bit that this one is there.
pub fn squares_with((row, col): Cell) -> impl Iterator<Item = (Cell, usize)> {
    (0..9).map(move |bit| ((row + 1 - bit / 3, col + 1 - bit % 3), 1 << bit))
}

fn bit((down, across): Cell) -> usize {
    1 << (3 * down + across + 4)
}
