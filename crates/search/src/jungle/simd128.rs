//! The picker's inner loops in WebAssembly's vectors, where the compiler does not find those instructions.
//! Each gives what the function of its name gives on other targets.

use std::arch::wasm32::*;

use super::picker::{MAX_MOVES, SLOT_BITS, VACANT};

#[inline(always)]
fn vectors(lanes: &[i16]) -> impl Iterator<Item = v128> {
    lanes.as_chunks().0.iter().map(|&[a, b, c, d, e, f, g, h]| i16x8(a, b, c, d, e, f, g, h))
}

#[inline(always)]
pub(super) fn fill(slots: &mut [i16; MAX_MOVES], merits: &[i16], waiting: u32) {
    let (bits, numbers) = (i16x8(1, 2, 4, 8, 16, 32, 64, 128), i16x8(0, 1, 2, 3, 4, 5, 6, 7));
    for ((slots, merits), first) in
        slots.as_chunks_mut::<8>().0.iter_mut().zip(vectors(merits)).zip([0, 8, 16, 24])
    {
        let is_waiting = i16x8_eq(v128_and(i16x8_splat((waiting >> first) as i16), bits), bits);
        let numbers = i16x8_add(numbers, i16x8_splat(first));
        let filled = v128_bitselect(numbers, merits, i16x8_splat(SLOT_BITS));
        *slots = bytemuck::cast(v128_bitselect(filled, i16x8_splat(VACANT), is_waiting));
    }
}

#[inline(always)]
pub(super) fn greatest(slots: &[i16; MAX_MOVES]) -> i16 {
    let best = vectors(slots).fold(i16x8_splat(VACANT), |a, b| i16x8_max(a, b));
    let best = i16x8_max(best, i32x4_shuffle::<2, 3, 0, 1>(best, best));
    let best = i16x8_max(best, i32x4_shuffle::<1, 0, 3, 2>(best, best));
    i16x8_extract_lane::<0>(best).max(i16x8_extract_lane::<1>(best))
}
