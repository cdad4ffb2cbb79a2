//! A lock that the system lifts when its process dies, which Python has no portable call for.

use std::fs::File;
use std::path::PathBuf;

use fs4::{FileExt, TryLockError};
use pyo3::prelude::*;

use crate::errors;

/// Holds the lock on a file, which it makes if need be.
#[pyclass(frozen, module = "trapline._native")]
pub(crate) struct FolderLock(File);

#[pymethods]
impl FolderLock {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        let failed = |why| errors::os_error(&why, Some(&path), &why);
        let file =
            File::options().append(true).read(true).create(true).open(&path).map_err(failed)?;
        match FileExt::try_lock(&file) {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::Error(why)) => Err(failed(why)),
            Err(TryLockError::WouldBlock) => {
                let folder = path.parent().unwrap_or(&path).display();
                Err(errors::general(format_args!("{folder} is in use by another run")))
            }
        }
    }

    /// Closing the file would not be enough while a forked child shares it.
    fn close(&self) -> PyResult<()> {
        Ok(FileExt::unlock(&self.0)?)
    }
}
