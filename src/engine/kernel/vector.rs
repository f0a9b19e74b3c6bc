//! What the kernel asks of an instruction set.

use bytemuck::{Pod, Zeroable};

/// The lowest bit of each byte.
pub const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// 512 cells: the widest vector, and a cache line.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [u64; Line::WORDS]);

impl Line {
    pub const WORDS: usize = 8;
}

/// The logic that takes one instruction.
pub enum Gates {
    TwoInputs,
    /// Those, and [`Vector::select`].
    Select,
    /// Any [`Vector::gate`].
    Ternary,
}

/// Some 64-bit lanes, side by side. Instruction sets with three-input logic override the
/// provided methods.
pub trait Vector: Copy {
    /// A divisor of [`Line::WORDS`].
    const LANES: usize;
    const GATES: Gates = Gates::TwoInputs;

    fn splat(word: u64) -> Self;
    /// Reads the first `LANES` words.
    fn load(words: &[u64]) -> Self;
    /// Writes the first `LANES` words.
    fn store(self, words: &mut [u64]);

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    /// Shifts each lane by less than 64.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;

    /// Gives each lane the word of the lane before it; the first takes the last of `before`.
    fn previous_lanes(self, before: Self) -> Self;
    /// Gives each lane the word of the lane after it; the last takes the first of `after`.
    fn next_lanes(self, after: Self) -> Self;

    /// As `next_lanes`, by 32 bits.
    #[inline(always)]
    fn next_half_lanes(self, after: Self) -> Self {
        self.shr_from(self.next_lanes(after), 32)
    }

    /// The vectors that begin 0, 32 and 64 bits into these words, which must fill two vectors.
    #[inline(always)]
    fn load_staggered(words: &[u64]) -> [Self; 3] {
        let (first, after) = (Self::load(words), Self::load(&words[Self::LANES..]));
        [first, first.next_half_lanes(after), first.next_lanes(after)]
    }

    /// Shifts each lane right by 1 to 63, and fills it up from the low end of `high`.
    #[inline(always)]
    fn shr_from(self, high: Self, bits: u32) -> Self {
        self.shr(bits).or(high.shl(64 - bits))
    }

    /// Takes the bits of `set` where `self` has a one, and those of `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        clear.xor(self.and(set.xor(clear)))
    }

    /// A full adder: the low and the high bit of `a + b + c`.
    #[inline(always)]
    fn add3(a: Self, b: Self, c: Self) -> (Self, Self) {
        let odd = a.xor(b);
        (odd.xor(c), a.and(b).or(odd.and(c)))
    }

    /// `add3(a, b, c)` and `add3(b, c, d)`, with the work on `b` and `c` done once.
    #[inline(always)]
    fn add3_twice([a, b, c, d]: [Self; 4]) -> [(Self, Self); 2] {
        let (odd, both) = (b.xor(c), b.and(c));
        [(odd.xor(a), both.or(odd.and(a))), (odd.xor(d), both.or(odd.and(d)))]
    }

    /// Any function of three bits: bit `4a + 2b + c` of the table is its answer.
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let mut answers = [Self::splat(0); 4];
        for (case, answer) in answers.iter_mut().enumerate() {
            let [clear, set] = [0, 1].map(|c| (TABLE as u64 >> (2 * case + c) & 1).wrapping_neg());
            *answer = c.select(Self::splat(set), Self::splat(clear));
        }
        a.select(b.select(answers[3], answers[2]), b.select(answers[1], answers[0]))
    }

    /// Replaces each byte that is less than 64 by that entry of the table. The others become anything.
    fn look_up(self, table: &[u8; 64]) -> Self;
    /// Fills with ones each byte that has the bit which its byte in `bit` names, from 0 to 7.
    fn has_bit(self, bit: Self) -> Self;

    /// Shifts each byte down by one, and takes its highest bit from `filled`, which [`Self::has_bit`] gave.
    #[inline(always)]
    fn shift_in(self, filled: Self) -> Self {
        debug_assert!(self.and(Self::splat(EVERY_BYTE)).is_zero(), "a byte is full");
        self.shr(1).or(filled.and(Self::splat(EVERY_BYTE << 7)))
    }

    /// A bit for each lane that is not zero, the first lane's lowest.
    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        let mut words = [0; Line::WORDS];
        self.store(&mut words);
        (0..Self::LANES).fold(0, |lanes, lane| lanes | u64::from(words[lane] != 0) << lane)
    }

    /// Whether two sets of rows differ at all, and whether they do in that byte of a row.
    #[inline(always)]
    fn differ(own: [u32; 8], others: [u32; 8], byte: usize) -> [bool; 2] {
        let bits = (0..8).fold(0, |any, row| any | own[row] ^ others[row]);
        [bits != 0, bits & 0xff << (8 * byte) != 0]
    }

    /// The highest bit of each of 64 bytes, the first byte's lowest.
    #[inline(always)]
    fn top_bits(bytes: [u8; 64]) -> u64 {
        let eights = bytes.as_chunks().0;
        u64::from_le_bytes(std::array::from_fn(|byte| {
            gathered(u64::from_le_bytes(eights[byte]) >> 7)
        }))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        let mut words = [0; Line::WORDS];
        self.store(&mut words);
        words.iter().fold(0, |any, word| any | word) == 0
    }
}

/// A computation to be compiled once for each instruction set.
pub trait Vectorized {
    type Output;

    /// Must be `#[inline(always)]`, like everything on vectors that it calls: only inlined code
    /// is compiled for the instruction set. For the same reason it must avoid closures on vectors.
    fn run<V: Vector>(self) -> Self::Output;
}

/// The lowest bits of eight bytes, as eight bits.
#[inline(always)]
pub fn gathered(bytes: u64) -> u8 {
    // The multiplication moves each of them to its own place in the top byte.
    ((bytes & EVERY_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
