//! Saving without risk to the old file.

use std::fs;
use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::path::extension;
use crate::error::{Error, Result, bail};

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
