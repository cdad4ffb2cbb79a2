//! A block in four NEON registers.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Block, Simd, Totals};

/// The compiler's target has NEON.
#[derive(Clone, Copy)]
pub(crate) struct Neon;

impl Neon {
    #[inline(never)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Works out an expression for each quarter of some blocks.
macro_rules! quarters {
    ($($block:ident),+ => $work:expr) => {
        // SAFETY: the target has NEON. The registers and a block have one size, and any bits are valid
        // in both.
        unsafe {
            $(let $block = transmute::<Block, [int16x8_t; 4]>($block);)+
            let mut result = [vdupq_n_s16(0); 4];
            for part in 0..4 {
                $(let $block = $block[part];)+
                result[part] = $work;
            }
            transmute::<[int16x8_t; 4], Block>(result)
        }
    };
}

impl Simd for Neon {
    #[inline(always)]
    fn add(self, first: Block, second: Block) -> Block {
        quarters!(first, second => vaddq_s16(first, second))
    }

    #[inline(always)]
    fn sub(self, first: Block, second: Block) -> Block {
        quarters!(first, second => vsubq_s16(first, second))
    }

    #[inline(always)]
    fn mul(self, first: Block, second: Block) -> Block {
        quarters!(first, second => vmulq_s16(first, second))
    }

    #[inline(always)]
    fn clamp(self, block: Block, top: i16) -> Block {
        quarters!(block => vminq_s16(vmaxq_s16(block, vdupq_n_s16(0)), vdupq_n_s16(top)))
    }

    #[inline(always)]
    fn square(self, block: Block) -> Block {
        quarters!(block => vqdmulhq_s16(vshlq_n_s16::<4>(block), vshlq_n_s16::<3>(block)))
    }

    /// With the even and the odd lanes apart, each product lands on the total of its pair.
    #[inline(always)]
    fn weigh(self, totals: Totals, levels: Block, weights: Block) -> Totals {
        self.gather(totals, unzipped(levels), unzipped(weights))
    }

    #[inline(always)]
    fn gather(self, totals: Totals, levels: Block, weights: Block) -> Totals {
        // SAFETY: the target has NEON. The registers and the arrays have one size, and any bits are
        // valid in both.
        unsafe {
            let mut totals = transmute::<Totals, [[int32x4_t; 2]; 2]>(totals);
            let [levels, weights] = transmute::<[Block; 2], [[int16x8_t; 4]; 2]>([levels, weights]);
            for part in 0..4 {
                let ([low, high], level, weight) =
                    (&mut totals[part / 2], levels[part], weights[part]);
                *low = vmlal_s16(*low, vget_low_s16(level), vget_low_s16(weight));
                *high = vmlal_high_s16(*high, level, weight);
            }
            transmute::<[[int32x4_t; 2]; 2], Totals>(totals)
        }
    }
}

/// In each half, the even lanes and then the odd.
#[inline(always)]
fn unzipped(block: Block) -> Block {
    // SAFETY: the target has NEON. The registers and a block have one size, and any bits are valid in
    // both.
    unsafe {
        let [a, b, c, d] = transmute::<Block, [int16x8_t; 4]>(block);
        transmute([vuzp1q_s16(a, b), vuzp2q_s16(a, b), vuzp1q_s16(c, d), vuzp2q_s16(c, d)])
    }
}
