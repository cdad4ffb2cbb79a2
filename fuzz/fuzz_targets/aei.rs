//! Fuzzes [`trapline_fuzz::aei`].
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| trapline_fuzz::aei(data));
