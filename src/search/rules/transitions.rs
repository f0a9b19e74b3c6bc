//! The ways to fill a 3×3 square, where turned and mirrored ones count as one.

use std::sync::LazyLock;

use crate::base::geometry::Orientation;
use crate::rule::{
    Lattice, Rule, live_offsets, spell_isotropic, square_index, square_table, turned_square,
};

/// A bit for each transition: the births, and then the survivals, each by its number of neighbours.
pub type TransitionSet = u128;

pub const COUNT: usize = 102;
pub const ALL: TransitionSet = (1 << COUNT) - 1;
pub const B0: TransitionSet = 1;

const CENTRE: usize = 1 << 4;

/// For each square, whose bits are its cells in reading order, the number of its transition.
static NUMBERS: LazyLock<[u8; 512]> = LazyLock::new(|| {
    let key = |square: usize| {
        let image = |turn: Orientation| turned_square(square, turn);
        (square & CENTRE, square.count_ones(), Orientation::OF_SQUARE.map(image).into_iter().min())
    };
    let keys = std::collections::BTreeSet::from_iter((0..512).map(key));
    std::array::from_fn(|square| keys.range(..key(square)).count() as u8)
});

#[inline]
pub fn number(square: usize) -> u8 {
    NUMBERS[square]
}

/// Birth from one neighbour at a corner.
pub fn b1c() -> TransitionSet {
    1 << number(1)
}

/// Those that give a live cell. `None` unless the rule is isotropic, with two states on the 3×3 square.
pub fn of_rule(rule: &Rule) -> Option<TransitionSet> {
    if rule.states() > 2 || rule.range() > 1 || rule.lattice() == Lattice::Triangular {
        return None;
    }
    // With B0, the table is of cells as they differ from the background.
    let table = square_table(rule, 0);
    let lives = |square: usize| match rule.has_b0() {
        true => !table[if rule.blinks() { square } else { square ^ 511 }],
        false => table[square],
    };
    let chosen =
        (0..512).filter(|&square| lives(square)).fold(0, |all, square| all | 1 << number(square));
    (0..512).all(|square| lives(square) == (chosen >> number(square) & 1 == 1)).then_some(chosen)
}

/// The name of the rule with just those.
pub fn spelled(chosen: TransitionSet) -> String {
    let mut lives = [false; 512];
    for square in 0..512 {
        lives[square_index(live_offsets(square))] = chosen >> number(square) & 1 == 1;
    }
    spell_isotropic(|index| lives[index])
}
