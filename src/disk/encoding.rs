//! From bytes to text, whatever saved them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Result, bail, error};
use crate::text::Text;

/// How much of a file is looked at to tell what it is.
const SAMPLE: usize = 4096;

/// Reads UTF-8, UTF-16 with or without its byte-order mark, and otherwise Latin-1 as Windows has it.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    check_is_text(&bytes)?;
    Ok(match utf16(&bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(&bytes).0.into_owned(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| {
            let bytes = error.as_bytes();
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
        }),
    })
}

/// Looks only at the start, so that a binary file is refused before it is read.
pub fn check_is_text(bytes: &[u8]) -> Result<()> {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let kind = match sample {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            bail!("UTF-32 text is not supported: save it as UTF-8")
        }
        [b'P', b'K', 3, 4, ..] => "a zip archive or an office document",
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] | [b'G', b'I', b'F', b'8', ..] => {
            "a picture"
        }
        _ if sample.starts_with(b"{\\rtf") => {
            bail!("this is a rich text document: save it as plain text")
        }
        _ if utf16(sample).is_some() => return Ok(()),
        _ => {
            let Some(at) = memchr::memchr(0, sample) else { return Ok(()) };
            let before = String::from_utf8_lossy(&sample[..at]);
            return Err(Text(&before).blame(
                &before[before.len()..],
                error!("this is a binary file (it has a zero byte), not text"),
            ));
        }
    };
    bail!("this is a binary file ({kind}), not text")
}

fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = || bytes[..bytes.len().min(SAMPLE)].chunks_exact(2);
    let mostly_ascii = |low: usize| {
        let ascii = units().filter(|unit| (9..127).contains(&unit[low]) && unit[1 - low] == 0);
        4 * ascii.count() > 3 * units().len()
    };
    match bytes {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if mostly_ascii(0) => Some(UTF_16LE),
        _ => mostly_ascii(1).then_some(UTF_16BE),
    }
}

/// With LF for every line ending, and without a byte-order mark or DOS's end-of-file mark.
pub fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'));
    if text.is_ascii() && memchr::memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    // CR CR LF comes from converting a file twice.
    for ending in ["\r\r\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"] {
        if text.contains(ending) {
            text = text.replace(ending, "\n").into();
        }
    }
    // Web pages keep their spaces with these.
    if text.contains('\u{a0}') { text.replace('\u{a0}', " ").into() } else { text }
}
