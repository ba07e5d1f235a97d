//! One copy of the app at a time may write to a folder.
//!
//! The lock is the kernel's, so it ends with its process and no crash or power cut can leave it
//! behind.

use std::cell::OnceCell;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

const NAME: &str = "glass-dice.lock";

enum Holder {
    Us(File),
    /// For good: after the other copy has ended, what we read at the start is out of date.
    AnotherCopy,
}

/// Undecided until the folder has been reached, which on a bad card may take several tries.
#[derive(Default)]
pub struct Lock(OnceCell<Holder>);

impl Lock {
    /// Makes the folder if need be, and fails unless it is ours to write to.
    pub fn claim(&self, folder: &Path) -> io::Result<()> {
        let holder = match self.0.get() {
            Some(holder) => holder,
            None => {
                let holder = contend(folder)?;
                self.0.get_or_init(|| holder)
            }
        };
        match holder {
            Holder::Us(_) => fs::create_dir_all(folder),
            Holder::AnotherCopy => Err(ErrorKind::ResourceBusy.into()),
        }
    }
}

fn contend(folder: &Path) -> io::Result<Holder> {
    fs::create_dir_all(folder)?;
    let file = File::options().write(true).create(true).truncate(false).open(folder.join(NAME))?;
    Ok(match file.try_lock() {
        Err(TryLockError::WouldBlock) => Holder::AnotherCopy,
        // A kernel or a file system without locks is no reason to keep nothing.
        Ok(()) | Err(TryLockError::Error(_)) => Holder::Us(file),
    })
}

impl Drop for Holder {
    /// Closing the file is not enough while a child that is being started shares it.
    fn drop(&mut self) {
        if let Self::Us(file) = self {
            let _ = file.unlock();
        }
    }
}
