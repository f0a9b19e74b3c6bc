//! The checkpoints of searches. Start it with tests/promises/ships.json.gz and box.json.gz, unpacked, in its corpus.
#![no_main]

use lifelab::test_support::check_checkpoint_reader;

libfuzzer_sys::fuzz_target!(|data: &[u8]| check_checkpoint_reader(data));
