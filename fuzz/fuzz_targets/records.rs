//! Fuzzes [`trapline_fuzz::records`].
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| trapline_fuzz::records(data));
