//! Bytes to and from the disk: limits, gzip, and saving without risk to the old file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::{BUILTINS, MAX_TEXT_BYTES, encoding};
use crate::control::Control;
use crate::error::{Error, Result, bail, error};
use crate::words;

const CHUNK: usize = 1 << 20;
const BEST_GZIP_RATIO: u64 = 1032;
const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

/// Replaces a leading `~` with the home folder.
pub fn expand(path: &str) -> PathBuf {
    match (Path::new(path).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// In lower case, or empty.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The error for a source that does not exist, with the file or name that may have been meant.
pub fn not_found(source: &str) -> Error {
    let (folder, name) =
        source.split_at(source.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let entries = fs::read_dir(expand(if folder.is_empty() { "." } else { folder }))
        .into_iter()
        .flatten()
        .flatten();
    let mut names: Vec<String> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort_by_cached_key(|name| {
        (super::Format::of_path(Path::new(name)).is_err(), name.clone())
    });
    names.extend(
        BUILTINS.iter().filter(|_| folder.is_empty()).map(|builtin| builtin.name().to_owned()),
    );
    let stem = |name: &str| name.split('.').next().map(str::to_owned);
    let meant = words::closest(name, &names)
        .or_else(|| names.iter().find(|other| stem(other) == stem(name)));
    let hint = meant.map_or_else(String::new, |name| {
        format!("; did you mean {:?}?", format!("{folder}{name}"))
    });
    let kinds = if source.contains(['.', '/']) { "file" } else { "file or built-in pattern" };
    error!("there is no {kinds} named {source:?}{hint}")
}

pub fn read(path: &Path, control: &Control) -> Result<Vec<u8>> {
    let failed = |error| Error::io("read it", error);
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    check_size(size)?;
    control.afford(size.into(), "this file")?;
    read_stream(file, size as usize, control)
}

pub fn read_stream(reader: impl Read, expected_size: usize, control: &Control) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected_size);
    for_each_chunk(reader, "read it", control, |chunk| bytes.extend_from_slice(chunk))?;
    Ok(bytes)
}

/// Decompresses, if the bytes are gzip.
pub fn inflate(bytes: Vec<u8>, control: &Control) -> Result<Vec<u8>> {
    /// Anything larger is measured before it is kept.
    const TRUSTED: usize = 32 << 20;
    if !bytes.starts_with(GZIP_MAGIC) {
        return Ok(bytes);
    }
    // gzip ends with the size of its text. That can lie, but it spares unpacking an honest giant.
    let stated = bytes.last_chunk().map_or(0, |&size| u64::from(u32::from_le_bytes(size)));
    if stated <= bytes.len() as u64 * BEST_GZIP_RATIO {
        check_size(stated).map_err(|cause| error!("{cause}, or its gzip data is cut short"))?;
    }
    let unpack = |keep: usize| {
        let mut text = Vec::new();
        let size = for_each_chunk(
            MultiGzDecoder::new(&*bytes),
            "unpack its gzip data",
            control,
            |chunk| {
                if text.len() < keep {
                    text.extend_from_slice(chunk);
                }
            },
        )?;
        Ok::<_, Error>((text, size))
    };
    let (text, size) = unpack(TRUSTED)?;
    if text.len() as u64 == size {
        return Ok(text);
    }
    drop(text);
    control.afford(size.into(), "this file")?;
    Ok(unpack(usize::MAX)?.0)
}

/// Reads to the end, unless the start is binary or the size passes the limit. Returns the size.
fn for_each_chunk(
    mut reader: impl Read,
    action: &'static str,
    control: &Control,
    mut keep: impl FnMut(&[u8]),
) -> Result<u64> {
    let (mut chunk, mut size) = (Vec::new(), 0);
    loop {
        control.check()?;
        chunk.clear();
        reader
            .by_ref()
            .take(CHUNK as u64)
            .read_to_end(&mut chunk)
            .map_err(|error| Error::io(action, error))?;
        if size == 0 && !chunk.starts_with(GZIP_MAGIC) {
            encoding::check_is_text(&chunk)?;
        }
        size += chunk.len() as u64;
        check_size(size)?;
        keep(&chunk);
        if chunk.len() < CHUNK {
            return Ok(size);
        }
    }
}

fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_TEXT_BYTES {
        bail!("the pattern's text is over the limit of {}", words::bytes(MAX_TEXT_BYTES));
    }
    Ok(())
}

/// Writes a new file and then puts it in the place of any old one. A name in `.gz` compresses it.
pub fn write_atomically<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let failed = |error| Error::io("save it", error);
    let save = || {
        // Renaming would replace a link, a device or a protected file without asking.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        match fs::metadata(&target) {
            Ok(old) if !old.is_file() => {
                bail!("cannot save it: something that is not a file has this name")
            }
            Ok(old) if old.permissions().readonly() => {
                bail!("cannot save it: the file is read-only")
            }
            _ if path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) => {
                bail!("cannot save it: there is no such folder")
            }
            _ => {}
        }
        let mut file = AtomicWriteFile::open(&target).map_err(failed)?;
        let result = if extension(path) == "gz" {
            let mut encoder = GzEncoder::new(&mut file, Compression::default());
            write(&mut encoder)
                .and_then(|result| encoder.finish().map(|_| result).map_err(failed))?
        } else {
            write(&mut file)?
        };
        file.commit().map_err(failed).map(|()| result)
    };
    save().map_err(|error| error.in_file(path))
}

pub fn save_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, |file| {
        file.write_all(bytes).map_err(|error| Error::io("save it", error))
    })
}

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
