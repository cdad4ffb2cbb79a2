//! Arithmetic on 32 weights at once. The compiler's own vectorising of such loops comes and goes
//! with their surroundings, so each instruction set is spelled out. All give the same results.

#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};
use trapline_core::InstructionSet;

/// The number of weights in a block.
pub(crate) const BLOCK: usize = 32;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [i16; BLOCK]);

// SAFETY: it is 64 bytes of integers, so its alignment leaves no padding.
unsafe impl Zeroable for Block {}
// SAFETY: as above.
unsafe impl Pod for Block {}

impl Block {
    pub(crate) const ZERO: Self = Self([0; BLOCK]);
}

/// A sum for each pair of neighbouring lanes.
pub(crate) type Totals = [i32; BLOCK / 2];

/// An instruction set. A value of the type proves that the processor has it. Sums wrap round.
pub(crate) trait Simd: Copy {
    /// How many [`Totals`] fill eight of its registers.
    const TOTALS: usize = 2;

    fn add(self, first: Block, second: Block) -> Block;
    fn sub(self, first: Block, second: Block) -> Block;
    fn mul(self, first: Block, second: Block) -> Block;
    /// Each lane, from 0 to `top`.
    fn clamp(self, block: Block, top: i16) -> Block;
    /// The square of each lane, which must be below 2048, over 256.
    fn square(self, block: Block) -> Block;
    /// Adds each lane's product to a total: that of its pair, unless the set has its own `weigh_pairs`.
    fn weigh(self, totals: Totals, levels: Block, weights: Block) -> Totals;

    /// For each pair of lanes, the sum over the blocks of its products with that block's two levels.
    #[inline(always)]
    fn weigh_pairs<const N: usize>(self, levels: &[i32; N], weights: &[Block; N]) -> Totals {
        // Several totals, so that no sum waits long for the one before.
        let (mut sums, mut totals) = ([0_i32; BLOCK / 2], [[0; BLOCK / 2]; 8]);
        for first in (0..N).step_by(Self::TOTALS) {
            for (next, totals) in totals[..Self::TOTALS].iter_mut().enumerate() {
                let levels = bytemuck::cast([levels[first + next]; BLOCK / 2]);
                *totals = self.weigh(*totals, levels, weights[first + next]);
            }
        }
        for totals in &totals[..Self::TOTALS] {
            sums.iter_mut().zip(totals).for_each(|(sum, &it)| *sum = sum.wrapping_add(it));
        }
        sums
    }

    #[inline(always)]
    fn sum(self, totals: Totals) -> i32 {
        totals.into_iter().fold(0, i32::wrapping_add)
    }
}

/// Whatever the compiler's target has.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Portable {
    #[inline(never)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

impl Simd for Portable {
    #[inline(always)]
    fn add(self, first: Block, second: Block) -> Block {
        lanes(first, second, i16::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, first: Block, second: Block) -> Block {
        lanes(first, second, i16::wrapping_sub)
    }

    #[inline(always)]
    fn mul(self, first: Block, second: Block) -> Block {
        lanes(first, second, i16::wrapping_mul)
    }

    #[inline(always)]
    fn clamp(self, block: Block, top: i16) -> Block {
        lanes(block, block, |lane, _| lane.max(0).min(top))
    }

    #[inline(always)]
    fn square(self, block: Block) -> Block {
        lanes(block, block, |lane, _| (i32::from(lane).pow(2) >> 8) as i16)
    }

    #[inline(always)]
    fn weigh(self, mut totals: Totals, levels: Block, weights: Block) -> Totals {
        for lane in 0..BLOCK {
            let product = i32::from(levels.0[lane]) * i32::from(weights.0[lane]);
            totals[lane / 2] = totals[lane / 2].wrapping_add(product);
        }
        totals
    }
}

#[inline(always)]
fn lanes(mut first: Block, second: Block, operation: impl Fn(i16, i16) -> i16) -> Block {
    for lane in 0..BLOCK {
        first.0[lane] = operation(first.0[lane], second.0[lane]);
    }
    first
}

/// Declares an instruction set whose registers, of which a block fills `$parts`, have these
/// operations on 16 bits, and `$add_wide` on 32.
#[allow(unused_macros, reason = "some targets have only the portable code")]
macro_rules! instruction_set {
    (
        $name:ident, [$register:ty; $parts:literal], $splat:expr, $add:expr, $sub:expr, $mul:expr,
        $max:expr, $min:expr, $square:expr, $dot:expr, $add_wide:expr $(,)?
    ) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name(pub(super) ());

        #[allow(unused_unsafe, reason = "some targets' instructions are safe")]
        impl super::Simd for $name {
            const TOTALS: usize = 8 / $parts;

            instruction_set!(@method [$register; $parts], add(first: Block, second: Block;) -> Block,
                $add(first, second));
            instruction_set!(@method [$register; $parts], sub(first: Block, second: Block;) -> Block,
                $sub(first, second));
            instruction_set!(@method [$register; $parts], mul(first: Block, second: Block;) -> Block,
                $mul(first, second));
            instruction_set!(@method [$register; $parts], clamp(block: Block; top) -> Block,
                $min($max(block, $splat(0)), $splat(top)));
            instruction_set!(@method [$register; $parts], square(block: Block;) -> Block,
                $square(block));
            instruction_set!(@method [$register; $parts],
                weigh(totals: Totals, levels: Block, weights: Block;) -> Totals,
                $add_wide(totals, $dot(levels, weights)));
        }
    };
    (
        @method [$register:ty; $parts:literal],
        $method:ident($($vector:ident: $type:ident),+; $($lane:ident)?) -> $result:ident, $work:expr
    ) => {
        #[inline(always)]
        fn $method(self, $($vector: super::$type),+ $(, $lane: i16)?) -> super::$result {
            use std::mem::transmute;
            // SAFETY: `self` proves that the processor has the instructions. The registers and the
            // arrays have one size, and any bits are valid in both.
            unsafe {
                $(let $vector = transmute::<super::$type, [$register; $parts]>($vector);)+
                let mut result: [$register; $parts] = std::mem::zeroed();
                for part in 0..$parts {
                    $(let $vector = $vector[part];)+
                    result[part] = $work;
                }
                transmute::<[$register; $parts], super::$result>(result)
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    #[inline(always)]
    unsafe fn square(lanes: __m256i) -> __m256i {
        // SAFETY: the caller has AVX2.
        unsafe { _mm256_mulhi_epi16(_mm256_slli_epi16::<4>(lanes), _mm256_slli_epi16::<4>(lanes)) }
    }

    instruction_set!(
        Avx2,
        [__m256i; 2],
        _mm256_set1_epi16,
        _mm256_add_epi16,
        _mm256_sub_epi16,
        _mm256_mullo_epi16,
        _mm256_max_epi16,
        _mm256_min_epi16,
        square,
        _mm256_madd_epi16,
        _mm256_add_epi32,
    );

    impl Avx2 {
        #[inline(always)]
        pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn enabled<T>(work: impl FnOnce() -> T) -> T {
                work()
            }

            // SAFETY: `self` proves that the processor has each of these.
            unsafe { enabled(work) }
        }
    }
}

#[cfg(has_avx512)]
#[allow(clippy::incompatible_msrv, reason = "the build script asks the compiler's version")]
mod avx512 {
    use std::arch::x86_64::*;

    #[inline(always)]
    unsafe fn square(lanes: __m512i) -> __m512i {
        // SAFETY: the caller has AVX-512.
        unsafe { _mm512_mulhi_epi16(_mm512_slli_epi16::<4>(lanes), _mm512_slli_epi16::<4>(lanes)) }
    }

    instruction_set!(
        Avx512,
        [__m512i; 1],
        _mm512_set1_epi16,
        _mm512_add_epi16,
        _mm512_sub_epi16,
        _mm512_mullo_epi16,
        _mm512_max_epi16,
        _mm512_min_epi16,
        square,
        _mm512_madd_epi16,
        _mm512_add_epi32,
    );

    impl Avx512 {
        #[inline(always)]
        pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
            #[target_feature(enable = "avx512bw,avx512vl,avx512vnni,avx2,bmi1,bmi2,popcnt")]
            fn enabled<T>(work: impl FnOnce() -> T) -> T {
                work()
            }

            // SAFETY: `self` proves that the processor has each of these.
            unsafe { enabled(work) }
        }
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128 {
    use std::arch::wasm32::*;

    #[inline(always)]
    fn square(lanes: v128) -> v128 {
        let [low, high] =
            [i32x4_extmul_low_i16x8(lanes, lanes), i32x4_extmul_high_i16x8(lanes, lanes)];
        i16x8_narrow_i32x4(i32x4_shr(low, 8), i32x4_shr(high, 8))
    }

    instruction_set!(
        Simd128,
        [v128; 4],
        i16x8_splat,
        i16x8_add,
        i16x8_sub,
        i16x8_mul,
        i16x8_max,
        i16x8_min,
        square,
        i32x4_dot_i16x8,
        i32x4_add,
    );
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;

/// The instruction sets that a processor may have.
#[derive(Clone, Copy)]
pub(crate) enum Vectors {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(has_avx512)]
    Avx512(avx512::Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon(neon::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(simd128::Simd128),
}

impl Vectors {
    /// Those that this processor has, the best last.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        #[allow(unused_variables, reason = "some targets have no choice")]
        let set = InstructionSet::detect();
        [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            matches!(set, InstructionSet::Avx2 | InstructionSet::Avx512)
                .then_some(Self::Avx2(avx2::Avx2(()))),
            #[cfg(has_avx512)]
            (set == InstructionSet::Avx512).then_some(Self::Avx512(avx512::Avx512(()))),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            (set == InstructionSet::Neon).then_some(Self::Neon(neon::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Self::Simd128(simd128::Simd128(()))),
        ]
        .into_iter()
        .flatten()
    }

    pub(crate) fn best() -> Self {
        Self::available().last().unwrap_or(Self::Portable(Portable))
    }
}

/// Works out an expression with `$simd` as one of the [`Vectors`], compiled for it. What it calls
/// should be `#[inline(always)]`.
macro_rules! with_simd {
    ($vectors:expr, |$simd:ident| $work:expr) => {
        match $vectors {
            Vectors::Portable($simd) => $simd.run(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2($simd) => $simd.run(
                #[inline(always)]
                || $work,
            ),
            #[cfg(has_avx512)]
            Vectors::Avx512($simd) => $simd.run(
                #[inline(always)]
                || $work,
            ),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Vectors::Neon($simd) => $simd.run(
                #[inline(always)]
                || $work,
            ),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Vectors::Simd128($simd) => $work,
        }
    };
}
pub(crate) use with_simd;
