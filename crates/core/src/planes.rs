//! Sets of squares as planes of zeros and ones.

use crate::cpu::{Cpu, Portable, dispatch};

/// Writes a plane for each set, or as many as fit.
#[inline(always)]
pub(crate) fn write_planes<T: From<u8> + Copy, const SQUARES: usize>(
    cpu: Cpu,
    out: &mut [T],
    sets: &[[u8; 8]],
) {
    dispatch!(cpu, |cpu| {
        for (plane, &set) in out.as_chunks_mut::<SQUARES>().0.iter_mut().zip(sets) {
            cpu.write(plane, u64::from_le_bytes(set), T::from);
        }
    });
}

/// An instruction set, as a way from bits to bytes.
pub(crate) trait Spread: Copy {
    /// A byte for each bit.
    fn spread(self, bits: u32) -> [u8; 32];

    /// Writes what `convert` makes of each square's 0 or 1.
    #[inline(always)]
    fn write<T, const SQUARES: usize>(
        self,
        plane: &mut [T; SQUARES],
        set: u64,
        convert: impl Fn(u8) -> T,
    ) {
        // With 63 squares the halves overlap.
        for first in [0, SQUARES - 32] {
            let bytes = self.spread((set >> first) as u32);
            for (value, byte) in plane[first..first + 32].iter_mut().zip(bytes) {
                *value = convert(byte);
            }
        }
    }
}

/// Each byte of it has the bit of its own place.
const DIAGONAL: u64 = 0x8040_2010_0804_0201;
const BYTE_ONES: u64 = 0x0101_0101_0101_0101;

impl Spread for Portable {
    #[inline(always)]
    fn spread(self, bits: u32) -> [u8; 32] {
        let mut bytes = [0; 32];
        for (eight, byte) in bytes.as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
            let apart = (u64::from(byte) * BYTE_ONES) & DIAGONAL;
            *eight = ((apart + 0x7f * BYTE_ONES) >> 7 & BYTE_ONES).to_le_bytes();
        }
        bytes
    }
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
impl Spread for crate::cpu::Avx2 {
    #[allow(unsafe_code)]
    #[inline(always)]
    fn spread(self, bits: u32) -> [u8; 32] {
        use core::arch::x86_64::*;
        const ONES: i64 = BYTE_ONES as i64;
        // SAFETY: `self` proves AVX2, and any 32 bytes are an array of bytes.
        unsafe {
            let sources = _mm256_setr_epi64x(0, ONES, 2 * ONES, 3 * ONES);
            let copies = _mm256_shuffle_epi8(_mm256_set1_epi32(bits as i32), sources);
            let apart = _mm256_and_si256(copies, _mm256_set1_epi64x(DIAGONAL as i64));
            core::mem::transmute(_mm256_min_epu8(apart, _mm256_set1_epi8(1)))
        }
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
impl Spread for crate::cpu::Neon {
    #[allow(unsafe_code)]
    #[inline(always)]
    fn spread(self, bits: u32) -> [u8; 32] {
        use core::arch::aarch64::*;
        // SAFETY: the target has NEON, and any 32 bytes are an array of bytes.
        unsafe {
            let eights = |low, high| vcombine_u8(vdup_n_u8(low), vdup_n_u8(high));
            let diagonal = vreinterpretq_u8_u64(vdupq_n_u64(DIAGONAL));
            let half = |first: u8| {
                let copies =
                    vqtbl1q_u8(vreinterpretq_u8_u32(vdupq_n_u32(bits)), eights(first, first + 1));
                vminq_u8(vandq_u8(copies, diagonal), vdupq_n_u8(1))
            };
            core::mem::transmute([half(0), half(2)])
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Cpu, write_planes};

    #[test]
    fn each_instruction_set_writes_every_bit_in_its_place() {
        let sets = [0, u64::MAX >> 1, crate::hash::mix(1), crate::hash::mix(2)];
        for cpu in [Cpu::PORTABLE, Cpu::detect()] {
            let mut planes = [7.0_f32; 4 * 63];
            write_planes::<_, 63>(cpu, &mut planes, &sets.map(u64::to_le_bytes));
            assert_eq!(planes, core::array::from_fn(|at| (sets[at / 63] >> (at % 63) & 1) as f32));
        }
    }
}
