//! Fuzzes [`trapline_fuzz::play`].
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| trapline_fuzz::play(data));
