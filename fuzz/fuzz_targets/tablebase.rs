//! Fuzzes [`trapline_fuzz::tablebase`].
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| trapline_fuzz::tablebase(data));
