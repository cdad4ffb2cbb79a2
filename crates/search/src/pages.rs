//! Asks the system for large pages. A table is read at random, so with small ones nearly every
//! read also misses the processor's cache of addresses.

#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

#[cfg(target_os = "linux")]
pub(crate) fn prefer_large(words: &[AtomicU64]) {
    const LARGE_PAGE: usize = 2 << 20;
    let skipped = words.as_ptr().align_offset(LARGE_PAGE);
    if let Some(pages) = words.get(skipped..) {
        let bytes = size_of_val(pages) / LARGE_PAGE * LARGE_PAGE;
        // SAFETY: the range lies within `words`, and this advice changes no contents. A refusal
        // only leaves the pages small.
        unsafe { libc::madvise(pages.as_ptr().cast_mut().cast(), bytes, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_large(_words: &[AtomicU64]) {}
