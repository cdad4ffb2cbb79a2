//! Fuzzes [`trapline_fuzz::uci`].
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| trapline_fuzz::uci(data));
