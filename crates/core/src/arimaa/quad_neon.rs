//! Quads in two NEON registers.

#![allow(unsafe_code)]

use core::arch::aarch64::{
    int64x2_t, uint64x2_t, vandq_u64, veorq_u64, vextq_u64, vorrq_u64, vshlq_u64,
};
use core::mem::transmute;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::Bitboard;
use super::quad::{Quad, Simd, UNWRAPPED};
use crate::cpu::Neon;

/// North and east, then south and west.
#[derive(Clone, Copy)]
pub(super) struct Pair([uint64x2_t; 2]);

impl Simd for Neon {
    type Quad = Pair;

    #[inline(always)]
    fn quad(self, [north, east, south, west]: [Bitboard; 4]) -> Pair {
        Pair::of([north.0, east.0, south.0, west.0])
    }
}

impl Pair {
    #[inline(always)]
    const fn of(lanes: [u64; 4]) -> Self {
        // SAFETY: both types are 32 bytes in which any bits are valid.
        Self(unsafe { transmute::<[u64; 4], [uint64x2_t; 2]>(lanes) })
    }
}

impl Quad for Pair {
    #[inline(always)]
    fn behind(self) -> Self {
        // SAFETY: the target has NEON, and both types are 32 bytes in which any bits are valid.
        let moved = unsafe {
            // A negative distance is a shift down.
            let distances = transmute::<[i64; 4], [int64x2_t; 2]>([-8, -1, 8, 1]);
            [vshlq_u64(self.0[0], distances[0]), vshlq_u64(self.0[1], distances[1])]
        };
        Self(moved) & Self::of(UNWRAPPED)
    }

    #[inline(always)]
    fn spread(self) -> Self {
        // SAFETY: the target has NEON.
        unsafe {
            let halves = vorrq_u64(self.0[0], self.0[1]);
            Self([vorrq_u64(halves, vextq_u64::<1>(halves, halves)); 2])
        }
    }

    #[inline(always)]
    fn lanes(self) -> [Bitboard; 4] {
        // SAFETY: both types are 32 bytes in which any bits are valid.
        unsafe { transmute::<[uint64x2_t; 2], [u64; 4]>(self.0) }.map(Bitboard)
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident $instruction:ident),+) => {$(
        impl $operator for Pair {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self([first, second]): Self) -> Self {
                // SAFETY: the target has NEON.
                Self(unsafe { [$instruction(self.0[0], first), $instruction(self.0[1], second)] })
            }
        }
    )+};
}

lanewise!(BitAnd bitand vandq_u64, BitOr bitor vorrq_u64, BitXor bitxor veorq_u64);

impl Not for Pair {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::of([!0; 4])
    }
}
