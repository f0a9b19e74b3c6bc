//! apgcodes.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifelab::internals::check_reader(&[b"x", data].concat(), "fuzz.txt"));
