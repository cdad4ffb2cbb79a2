//! Keeps other writers from a match's file, while anyone may read it.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens or creates a file. The error is `WouldBlock` if another has it.
#[cfg(not(windows))]
pub(super) fn open(path: &Path) -> io::Result<File> {
    let file = open_plain(&mut File::options(), path)?;
    match fs4::FileExt::try_lock(&file) {
        Ok(()) => Ok(file),
        Err(fs4::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
        Err(fs4::TryLockError::Error(why)) => Err(why),
    }
}

/// A lock would keep readers out too, so the file is shared for reading alone.
#[cfg(windows)]
pub(super) fn open(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    open_plain(File::options().share_mode(FILE_SHARE_READ), path).map_err(|why| {
        let is_taken = why.raw_os_error() == Some(ERROR_SHARING_VIOLATION);
        if is_taken { io::ErrorKind::WouldBlock.into() } else { why }
    })
}

/// Closing is not enough while a forked child still shares the handle.
pub(super) fn release(_file: &File) {
    #[cfg(not(windows))]
    let _ = fs4::FileExt::unlock(_file);
}

fn open_plain(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.read(true).write(true).create(true).truncate(false).open(path)?;
    // A device or a pipe could be read for ever.
    if file.metadata()?.is_file() { Ok(file) } else { Err(io::Error::other("not a regular file")) }
}
