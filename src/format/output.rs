//! Where a writer puts a pattern's text.

use std::io::{self, Write};

use crate::disk::MAX_TEXT_BYTES;
use crate::error::{Error, Result, bail};

/// Buffers a pattern's text, and refuses more than could be read back.
pub struct Output<'a> {
    sink: io::BufWriter<&'a mut dyn Write>,
    written: u64,
}

impl<'a> Output<'a> {
    pub fn new(sink: &'a mut dyn Write) -> Self {
        Self { sink: io::BufWriter::with_capacity(1 << 16, sink), written: 0 }
    }

    /// Refuses at once a text that is known to need at least this much.
    pub fn expect(&self, bytes: u128) -> Result<()> {
        if bytes > u128::from(MAX_TEXT_BYTES) {
            bail!(
                "in this format the pattern is over the limit of 1 GiB of text; macrocell (.mc) is far smaller"
            );
        }
        Ok(())
    }

    pub fn put(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.written += text.as_ref().len() as u64;
        self.expect(self.written.into())?;
        self.sink.write_all(text.as_ref()).map_err(|error| Error::io("save it", error))
    }

    pub fn line(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.put(text)?;
        self.put("\n")
    }

    pub fn finish(mut self) -> Result<()> {
        self.sink.flush().map_err(|error| Error::io("save it", error))
    }
}
