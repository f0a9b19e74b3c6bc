//! From the state of a cell to the layers that it is in, and back.

use crate::engine::kernel::gathered;

/// Enough for 256 states.
pub const MOST_LAYERS: usize = 9;

/// How many layers a rule of that many states needs.
pub fn layer_count(states: usize) -> usize {
    1 + (states - 1).next_power_of_two().ilog2() as usize
}

/// Bit n says whether a cell in that state is in layer n.
#[inline(always)]
pub fn layers_of(state: u8) -> u16 {
    if state == 0 { 0 } else { 2 * u16::from(state) - 1 }
}

/// The state of a cell that is in those layers.
#[inline(always)]
pub fn state_in(layers: u16) -> u8 {
    layers.div_ceil(2) as u8
}

/// Eight bits as eight bytes, each 0 or 1, the lowest first.
#[inline(always)]
pub const fn spread(bits: u8) -> u64 {
    const SPREAD: [u64; 256] = {
        let (mut table, mut bits) = ([0; 256], 1);
        while bits < 256 {
            table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
            bits += 1;
        }
        table
    };
    SPREAD[bits as usize]
}

/// Which of eight cells in these states are in that layer.
#[inline(always)]
pub fn states_in_layer(states: [u8; 8], layer: usize) -> u8 {
    let bytes = match layer {
        0 => states.map(|state| u8::from(state != 0)),
        _ => states.map(|state| state.saturating_sub(1)),
    };
    gathered(u64::from_le_bytes(bytes) >> layer.saturating_sub(1))
}
