//! The AVX-512 and AVX2 back ends.

use std::arch::x86_64::*;

use super::vector::{Gates, Vector, Vectorized};

/// Proof that the processor has AVX-512, with the byte lookups of VBMI and the funnel shifts of VBMI2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HasAvx512(());

/// Proof that the processor has AVX-512 F, BW and VL, as the first Xeons with it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HasAvx512Bw(());

/// Proof that the processor has AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HasAvx2(());

/// Ties a proof to the features that it stands for, and to the vector type that needs them.
macro_rules! backend {
    ($proof:ident, $vector:ty, $($feature:tt),+) => {
        impl $proof {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            #[inline]
            pub fn run<W: Vectorized>(self, work: W) -> W::Output {
                $(#[target_feature(enable = $feature)])+
                fn run<W: Vectorized>(work: W) -> W::Output {
                    work.run::<$vector>()
                }
                // SAFETY: `self` exists only if `detect` has found these features.
                unsafe { run(work) }
            }
        }
    };
}

backend!(
    HasAvx512,
    Avx512<true>,
    "avx512f",
    "avx512bw",
    "avx512vl",
    "avx512vbmi",
    "avx512vbmi2",
    "avx512vpopcntdq",
    "bmi2",
    "popcnt"
);
backend!(HasAvx512Bw, Avx512<false>, "avx512f", "avx512bw", "avx512vl", "bmi2", "popcnt");
backend!(HasAvx2, Avx2, "avx2", "bmi2", "popcnt");

macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: the vector types are private, and named only by `run`, which needs the proof.
        Self(unsafe { $call })
    };
}

/// Byte n has only bit n.
const BITS: u64 = 0x8040_2010_0804_0201;

#[derive(Clone, Copy)]
struct Avx512<const HAS_VBMI: bool>(__m512i);

impl<const HAS_VBMI: bool> Vector for Avx512<HAS_VBMI> {
    const LANES: usize = 8;
    const GATES: Gates = Gates::Ternary;

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        if HAS_VBMI {
            return intrinsic!(_mm512_permutexvar_epi8(self.0, bytemuck::cast(*table)));
        }
        // A shuffle looks in 16 bytes. Each quarter of the table overwrites the entries that reach it.
        let quarters: [[u64; 2]; 4] = bytemuck::cast(*table);
        let mut entries = Self::splat(0);
        for (start, quarter) in [0, 16, 32, 48].into_iter().zip(quarters) {
            entries = intrinsic!(_mm512_mask_shuffle_epi8(
                entries.0,
                _mm512_cmpge_epu8_mask(self.0, _mm512_set1_epi8(start)),
                bytemuck::cast([quarter; 4]),
                self.0
            ));
        }
        entries
    }

    #[inline(always)]
    fn has_bit(self, bit: Self) -> Self {
        let mask: Self = intrinsic!(_mm512_shuffle_epi8(Self::splat(BITS).0, bit.0));
        intrinsic!(_mm512_movm_epi8(_mm512_test_epi8_mask(self.0, mask.0)))
    }

    #[inline(always)]
    fn differ(own: [u32; 8], others: [u32; 8], byte: usize) -> [bool; 2] {
        // Every processor with AVX-512 has AVX2.
        Avx2::differ(own, others, byte)
    }

    #[inline(always)]
    fn top_bits(bytes: [u8; 64]) -> u64 {
        // SAFETY: as in `intrinsic`.
        unsafe { _mm512_movepi8_mask(bytemuck::cast(bytes)) }
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(bytemuck::cast([word; 8]))
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..8])))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..8].copy_from_slice(&bytemuck::cast::<_, [u64; 8]>(self.0));
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        intrinsic!(_mm512_and_si512(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        intrinsic!(_mm512_or_si512(self.0, other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        intrinsic!(_mm512_xor_si512(self.0, other.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        intrinsic!(_mm512_andnot_si512(other.0, self.0))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        intrinsic!(_mm512_sllv_epi64(self.0, Self::splat(bits.into()).0))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        intrinsic!(_mm512_srlv_epi64(self.0, Self::splat(bits.into()).0))
    }

    #[inline(always)]
    fn previous_lanes(self, before: Self) -> Self {
        intrinsic!(_mm512_alignr_epi64::<7>(self.0, before.0))
    }

    #[inline(always)]
    fn next_lanes(self, after: Self) -> Self {
        intrinsic!(_mm512_alignr_epi64::<1>(after.0, self.0))
    }

    #[inline(always)]
    fn next_half_lanes(self, after: Self) -> Self {
        intrinsic!(_mm512_alignr_epi32::<1>(after.0, self.0))
    }

    #[inline(always)]
    fn shr_from(self, high: Self, bits: u32) -> Self {
        if HAS_VBMI {
            intrinsic!(_mm512_shrdv_epi64(self.0, high.0, Self::splat(bits.into()).0))
        } else {
            self.shr(bits).or(high.shl(64 - bits))
        }
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self::gate::<0xca>(self, set, clear)
    }

    #[inline(always)]
    fn add3(a: Self, b: Self, c: Self) -> (Self, Self) {
        // A gate overwrites one of its inputs. Taking the carry from the sum spares a copy of `a`.
        let sum = Self::gate::<0x96>(a, b, c);
        (sum, Self::gate::<0xd4>(c, b, sum))
    }

    #[inline(always)]
    fn add3_twice([a, b, c, d]: [Self; 4]) -> [(Self, Self); 2] {
        // Two-input gates leave their inputs whole, so this needs no copies at all.
        let odd = b.xor(c);
        [(odd.xor(a), odd.select(a, b)), (odd.xor(d), odd.select(d, b))]
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        intrinsic!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0))
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    const LANES: usize = 4;

    /// A shuffle looks in 16 bytes, and gives zero for a negative index. So each quarter of the table
    /// can add its difference from the one before to the indices that reach it.
    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        let quarters: [[u64; 2]; 4] = bytemuck::cast(*table);
        let (mut entries, mut before) = (Self::splat(0), Self::splat(0));
        for (start, quarter) in [0, 16, 32, 48].into_iter().zip(quarters) {
            let quarter = Self(bytemuck::cast([quarter; 2]));
            let index: Self = intrinsic!(_mm256_sub_epi8(self.0, _mm256_set1_epi8(start)));
            entries = entries.xor(intrinsic!(_mm256_shuffle_epi8(quarter.xor(before).0, index.0)));
            before = quarter;
        }
        entries
    }

    #[inline(always)]
    fn has_bit(self, bit: Self) -> Self {
        let mask: Self = intrinsic!(_mm256_shuffle_epi8(Self::splat(BITS).0, bit.0));
        intrinsic!(_mm256_cmpeq_epi8(self.and(mask).0, mask.0))
    }

    /// The average of an even byte and 255, rounded up, is half of that byte and 128.
    #[inline(always)]
    fn shift_in(self, filled: Self) -> Self {
        intrinsic!(_mm256_avg_epu8(self.0, filled.0))
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        let zeros: Self = intrinsic!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()));
        // SAFETY: as in `intrinsic`.
        unsafe { _mm256_movemask_pd(bytemuck::cast(zeros.0)) as u64 ^ 0b1111 }
    }

    #[inline(always)]
    fn differ(own: [u32; 8], others: [u32; 8], byte: usize) -> [bool; 2] {
        let same: Self = intrinsic!(_mm256_cmpeq_epi8(bytemuck::cast(own), bytemuck::cast(others)));
        // SAFETY: as in `intrinsic`.
        let bytes = !unsafe { _mm256_movemask_epi8(same.0) };
        [bytes != 0, bytes & 0x1111_1111 << byte != 0]
    }

    #[inline(always)]
    fn top_bits(bytes: [u8; 64]) -> u64 {
        let [low, high]: [__m256i; 2] = bytemuck::cast(bytes);
        // SAFETY: as in `intrinsic`.
        bytemuck::cast(unsafe { [_mm256_movemask_epi8(low), _mm256_movemask_epi8(high)] })
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(bytemuck::cast([word; 4]))
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..4])))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..4].copy_from_slice(&bytemuck::cast::<_, [u64; 4]>(self.0));
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        intrinsic!(_mm256_and_si256(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        intrinsic!(_mm256_or_si256(self.0, other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        intrinsic!(_mm256_xor_si256(self.0, other.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        intrinsic!(_mm256_andnot_si256(other.0, self.0))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        intrinsic!(_mm256_sllv_epi64(self.0, Self::splat(bits.into()).0))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        intrinsic!(_mm256_srlv_epi64(self.0, Self::splat(bits.into()).0))
    }

    #[inline(always)]
    fn previous_lanes(self, before: Self) -> Self {
        intrinsic!(_mm256_alignr_epi8::<8>(
            self.0,
            _mm256_permute2x128_si256::<0x21>(before.0, self.0)
        ))
    }

    #[inline(always)]
    fn next_lanes(self, after: Self) -> Self {
        intrinsic!(_mm256_alignr_epi8::<8>(
            _mm256_permute2x128_si256::<0x21>(self.0, after.0),
            self.0
        ))
    }

    /// Moving rows between the two halves of a vector takes longer than loading them again.
    #[inline(always)]
    fn load_staggered(words: &[u64]) -> [Self; 3] {
        let rows: &[u32] = bytemuck::cast_slice(words);
        let middle = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&rows[1..9]));
        [Self::load(words), Self(middle), Self::load(&words[1..])]
    }
}
