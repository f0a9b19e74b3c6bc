//! Encodings, gzip and the choice of a format.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifelab::internals::check_reader(data, "fuzz.gz"));
