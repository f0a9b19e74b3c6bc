//! The NEON back end.

use std::arch::aarch64::*;

use super::vector::{Gates, Vector};

macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: NEON is part of every AArch64 target that has the standard library.
        Self(unsafe { $call })
    };
}

#[derive(Clone, Copy)]
pub struct Neon(uint64x2_t);

impl Vector for Neon {
    const LANES: usize = 2;
    const GATES: Gates = Gates::Select;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(bytemuck::cast([word; 2]))
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..2])))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..2].copy_from_slice(&bytemuck::cast::<_, [u64; 2]>(self.0));
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        intrinsic!(vandq_u64(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        intrinsic!(vorrq_u64(self.0, other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        intrinsic!(veorq_u64(self.0, other.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        intrinsic!(vbicq_u64(self.0, other.0))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        intrinsic!(vshlq_u64(self.0, vdupq_n_s64(bits.into())))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        intrinsic!(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))))
    }

    #[inline(always)]
    fn previous_lanes(self, before: Self) -> Self {
        intrinsic!(vextq_u64::<1>(before.0, self.0))
    }

    #[inline(always)]
    fn next_lanes(self, after: Self) -> Self {
        intrinsic!(vextq_u64::<1>(self.0, after.0))
    }

    #[inline(always)]
    fn next_half_lanes(self, after: Self) -> Self {
        let (rows, after) = (bytemuck::cast(self.0), bytemuck::cast(after.0));
        intrinsic!(vreinterpretq_u64_u32(vextq_u32::<1>(rows, after)))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        let [a, b, c, d] = bytemuck::cast(*table);
        let table = uint8x16x4_t(a, b, c, d);
        intrinsic!(vreinterpretq_u64_u8(vqtbl4q_u8(table, bytemuck::cast(self.0))))
    }

    #[inline(always)]
    fn has_bit(self, bit: Self) -> Self {
        let (bytes, bit) = (bytemuck::cast(self.0), bytemuck::cast(bit.0));
        intrinsic!(vreinterpretq_u64_u8(vtstq_u8(bytes, vshlq_u8(vdupq_n_u8(1), bit))))
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        intrinsic!(vbslq_u64(self.0, set.0, clear.0))
    }

    #[inline(always)]
    fn add3(a: Self, b: Self, c: Self) -> (Self, Self) {
        let odd = a.xor(b);
        (odd.xor(c), odd.select(c, a))
    }
}
