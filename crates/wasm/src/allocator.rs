//! The usual allocator, hidden from the optimiser.
//!
//! On this target, link-time optimisation can inline the code that frees a block. That code reads
//! the header before the block, which the optimiser takes for undefined. Rust 1.96 then compiles
//! the allocator's own check into a panic, as it did in loading Arimaa's weights.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;

struct Opaque;

#[global_allocator]
static ALLOCATOR: Opaque = Opaque;

// SAFETY: each method hands its arguments on to `System`, unchanged.
#[allow(unsafe_op_in_unsafe_fn)]
unsafe impl GlobalAlloc for Opaque {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        System.alloc(layout)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        System.alloc_zeroed(layout)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        System.dealloc(black_box(block), layout);
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        System.realloc(black_box(block), layout, size)
    }
}
