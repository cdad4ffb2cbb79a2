//! Fuzzes [`trapline_fuzz::stored`].
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| trapline_fuzz::stored(data));
