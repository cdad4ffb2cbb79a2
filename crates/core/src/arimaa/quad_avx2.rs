//! Quads in an AVX2 register.

#![allow(unsafe_code)]

use core::arch::x86_64::{
    __m256i, _mm256_and_si256, _mm256_or_si256, _mm256_permute4x64_epi64, _mm256_shuffle_epi32,
    _mm256_sllv_epi64, _mm256_srlv_epi64, _mm256_xor_si256,
};
use core::mem::transmute;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::Bitboard;
use super::quad::{Quad, Simd, UNWRAPPED};
use crate::cpu::Avx2;

/// One exists only where the processor has AVX2, because the first can only come from [`Avx2`].
#[derive(Clone, Copy)]
pub(super) struct Vector(__m256i);

const fn register(lanes: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 bytes in which any bits are valid.
    unsafe { transmute(lanes) }
}

// Distances in bits. A shift by 64 gives zero, so each lane keeps one of its two shifts.
const NORTH_AND_EAST: __m256i = register([8, 1, 64, 64]);
const SOUTH_AND_WEST: __m256i = register([64, 64, 8, 1]);

impl Simd for Avx2 {
    type Quad = Vector;

    #[inline(always)]
    fn quad(self, [north, east, south, west]: [Bitboard; 4]) -> Vector {
        Vector(register([north.0, east.0, south.0, west.0]))
    }
}

impl Quad for Vector {
    #[inline(always)]
    fn behind(self) -> Self {
        // SAFETY: `self` proves that the processor has AVX2.
        let moved = unsafe {
            let up = _mm256_sllv_epi64(self.0, SOUTH_AND_WEST);
            _mm256_or_si256(up, _mm256_srlv_epi64(self.0, NORTH_AND_EAST))
        };
        Self(moved) & Self(register(UNWRAPPED))
    }

    #[inline(always)]
    fn spread(self) -> Self {
        const SWAP_HALVES: i32 = 0b01_00_11_10;
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let pairs = _mm256_or_si256(self.0, _mm256_shuffle_epi32::<SWAP_HALVES>(self.0));
            Self(_mm256_or_si256(pairs, _mm256_permute4x64_epi64::<SWAP_HALVES>(pairs)))
        }
    }

    #[inline(always)]
    fn lanes(self) -> [Bitboard; 4] {
        // SAFETY: both types are 32 bytes in which any bits are valid.
        let [north, east, south, west] = unsafe { transmute::<__m256i, [u64; 4]>(self.0) };
        [Bitboard(north), Bitboard(east), Bitboard(south), Bitboard(west)]
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident $instruction:ident),+) => {$(
        impl $operator for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `self` proves that the processor has AVX2.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }
    )+};
}

lanewise!(BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

impl Not for Vector {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self(register([!0; 4]))
    }
}
