//! What a fuzzer checks of the checkpoint reader.

use serde_json::Value;

use super::checkpoint::{self, Options};
use crate::base::control::Control;

/// Reads any bytes as a checkpoint, for the options that they state. Panics unless they are read or refused.
pub fn check_checkpoint_reader(bytes: &[u8]) {
    let stated = serde_json::from_slice::<Value>(bytes)
        .ok()
        .and_then(|file| serde_json::from_value::<Options>(file.get("options")?.clone()).ok());
    let (options, control) = (stated.unwrap_or_default(), Control::with_memory(Some(64 << 20)));
    let of_ships =
        checkpoint::decode::<super::ships::ShipProgress>(bytes.to_vec(), &options, &control);
    let of_box =
        checkpoint::decode::<super::periodic::BoxProgress>(bytes.to_vec(), &options, &control);
    assert!(of_ships.is_err() || of_box.is_err(), "it was read as both kinds of search");
}
