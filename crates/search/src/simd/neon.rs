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

    #[inline(always)]
    fn weigh(self, totals: Totals, levels: Block, weights: Block) -> Totals {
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

    /// Each lane keeps a sum of its own, and the pairs are joined only at the end.
    #[inline(always)]
    fn weigh_pairs<const N: usize>(self, levels: &[i32; N], weights: &[Block; N]) -> Totals {
        // SAFETY: the target has NEON. The registers and the arrays have one size, and any bits are
        // valid in both.
        unsafe {
            let mut sums = [[vdupq_n_s32(0); 2]; 4];
            for (levels, weights) in
                levels.as_chunks::<8>().0.iter().zip(weights.as_chunks::<8>().0)
            {
                for (&pair, &block) in levels.iter().zip(weights) {
                    let mut pair = vreinterpretq_s16_s32(vdupq_n_s32(pair));
                    // If the compiler sees that its halves are alike, it splits every weight's
                    // register in two. This empty assembly hides that.
                    std::arch::asm!("/* {0:v} */", inout(vreg) pair, options(pure, nomem, nostack, preserves_flags));
                    for ([low, high], part) in
                        sums.iter_mut().zip(transmute::<Block, [int16x8_t; 4]>(block))
                    {
                        *low = vmlal_s16(*low, vget_low_s16(pair), vget_low_s16(part));
                        *high = vmlal_high_s16(*high, pair, part);
                    }
                }
            }
            const { assert!(N.is_multiple_of(8)) };
            transmute::<[int32x4_t; 4], Totals>(sums.map(|[low, high]| vpaddq_s32(low, high)))
        }
    }
}
