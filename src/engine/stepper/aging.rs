//! Rules in which a cell that does not survive grows old, one state a generation, before it dies.
//!
//! These are plain loops over words, which the compiler turns into vector instructions.

/// The most words of each layer that are dealt with at once.
const CHUNK: usize = 64;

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

/// Takes the layers to the next generation. `thrives` has the cells whose neighbours let them be born
/// or survive, which counts only for those in state 0 or 1.
#[inline(always)]
pub fn grow_older(layers: &mut [u64], thrives: &[u64], states: usize) {
    let (live, digits) = layers.split_at_mut(thrives.len());
    if states == 2 {
        live.copy_from_slice(thrives);
        return;
    }
    let chunks = live.as_chunks_mut::<CHUNK>().0.iter_mut().zip(thrives.as_chunks::<CHUNK>().0);
    for (index, (live, thriving)) in chunks.enumerate() {
        let (mut is_old, mut is_last) = ([0; CHUNK], [u64::MAX; CHUNK]);
        for (place, digit) in digits.chunks_exact(thrives.len()).enumerate() {
            let in_last_state = ((states - 2) as u64 >> place & 1).wrapping_neg();
            for (word, &digit) in digit.as_chunks::<CHUNK>().0[index].iter().enumerate() {
                is_old[word] |= digit;
                is_last[word] &= !(digit ^ in_last_state);
            }
        }
        let mut ages = [0; CHUNK];
        for word in 0..CHUNK {
            let is_young = thriving[word] & !is_old[word];
            ages[word] = live[word] & !is_young & !is_last[word];
            live[word] = is_young | ages[word];
        }
        let mut carry = ages;
        for digit in digits.chunks_exact_mut(thrives.len()) {
            for (word, digit) in digit.as_chunks_mut::<CHUNK>().0[index].iter_mut().enumerate() {
                (*digit, carry[word]) = ((*digit ^ carry[word]) & ages[word], *digit & carry[word]);
            }
        }
    }
}
