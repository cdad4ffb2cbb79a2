//! Fuzzes [`trapline_fuzz::bytes`].
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| trapline_fuzz::bytes(data));
