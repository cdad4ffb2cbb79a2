//! A hint to the cache.

#![allow(unsafe_code)]

/// Starts to bring an address into the cache. Any address will do, and nothing else changes.
///
/// ```
/// let table = [0_u64; 1024];
/// trapline_core::prefetch(&table[512]);
/// ```
#[inline(always)]
pub fn prefetch<T>(_address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE, and a prefetch of any address changes nothing.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch of any address changes nothing.
    unsafe {
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(readonly, nostack, preserves_flags));
    }
}
