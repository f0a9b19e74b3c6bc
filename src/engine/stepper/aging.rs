//! Rules in which a cell that does not survive grows old, one state a generation, before it dies.

use crate::engine::kernel::Vector;

/// Writes which cells are in state 1, from all the layers.
#[inline(always)]
pub fn find_state_one(layers: &[u64], state_one: &mut [u64]) {
    let (live, digits) = layers.split_at(state_one.len());
    state_one.copy_from_slice(live);
    for digit in digits.chunks_exact(live.len()) {
        for (cells, digit) in state_one.iter_mut().zip(digit) {
            *cells &= !digit;
        }
    }
}

/// Takes the layers to the next generation. `thrives` has the cells whose neighbours let them be born or survive,
/// which counts only for those in state 0 or 1. Afterwards it has the cells in state 1.
#[inline(always)]
pub fn grow_older<V: Vector>(layers: &mut [u64], thrives: &mut [u64], states: usize) {
    let (live, digits) = layers.split_at_mut(thrives.len());
    // With the commonest numbers of digits as constants, their loops are unrolled.
    match digits.len() / live.len() {
        0 => live.copy_from_slice(thrives),
        1 => grow_with::<V>(live, digits, 1, thrives, states),
        2 => grow_with::<V>(live, digits, 2, thrives, states),
        count => grow_with::<V>(live, digits, count, thrives, states),
    }
}

/// The digits are those of the state less one.
#[inline(always)]
fn grow_with<V: Vector>(
    live: &mut [u64],
    digits: &mut [u64],
    count: usize,
    thrives: &mut [u64],
    states: usize,
) {
    let len = live.len();
    for word in (0..len / V::LANES).map(|vector| vector * V::LANES) {
        let (mut is_old, mut is_not_last) = (V::splat(0), V::splat(0));
        for place in 0..count {
            let digit = V::load(&digits[place * len + word..]);
            let in_last_state = V::splat(((states - 2) as u64 >> place & 1).wrapping_neg());
            (is_old, is_not_last) = (is_old.or(digit), is_not_last.or(digit.xor(in_last_state)));
        }
        let is_young = V::load(&thrives[word..]).without(is_old);
        let ages = V::load(&live[word..]).without(is_young).and(is_not_last);
        is_young.store(&mut thrives[word..]);
        is_young.or(ages).store(&mut live[word..]);
        let mut carry = ages;
        for place in 0..count {
            let digit = V::load(&digits[place * len + word..]);
            digit.xor(carry).and(ages).store(&mut digits[place * len + word..]);
            carry = digit.and(carry);
        }
    }
}
