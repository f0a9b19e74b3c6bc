//! Keeping two runs from writing one file.
//!
//! Each save replaces the file, so the lock is on a hidden one beside it. The system releases the lock
//! however the process ends, so a hidden file that is left behind stops nobody.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::base::error::{Error, Result, error};

/// The sole right to write a file, until it is dropped.
pub struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// Refuses if another process has it.
    pub fn take(target: &Path) -> Result<Self> {
        match Self::try_take(&lock_path(target)) {
            Ok(Some(lock)) => Ok(lock),
            Ok(None) => Err(taken()),
            Err(cause) => Err(Error::io("lock it", cause)),
        }
        .map_err(|error| error.in_file(target))
    }

    /// Refuses as `take` does, but takes nothing, so that it keeps no other writer out.
    pub fn check_is_free(target: &Path) -> Result<()> {
        match File::open(lock_path(target)).map(|file| file.try_lock_shared()) {
            Ok(Err(TryLockError::WouldBlock)) => Err(taken().in_file(target)),
            _ => Ok(()),
        }
    }

    fn try_take(path: &Path) -> io::Result<Option<Self>> {
        loop {
            // One that another user has left behind can only be read.
            let file = File::create(path).or_else(|cause| File::open(path).or(Err(cause)))?;
            // Some clusters' file systems have no locks. There the check before each save has to do.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // Its last owner may have removed it since it was opened.
            let file = Handle::from_file(file)?;
            match Handle::from_path(path) {
                Ok(named) if named == file => {
                    return Ok(Some(Self { path: path.to_owned(), _file: file }));
                }
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

fn taken() -> Error {
    error!(
        "another run is writing it; wait until that has ended, or give each run a file of its own"
    )
}

/// A symbolic link shares the lock of the file that it leads to.
fn lock_path(target: &Path) -> PathBuf {
    let target = target.canonicalize().unwrap_or_else(|_| target.to_owned());
    let name = [".".as_ref(), target.file_name().unwrap_or_default(), ".lock".as_ref()];
    target.with_file_name(OsString::from_iter(name))
}
