//! Reading and writing weights.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::subject::Subject;

pub(crate) fn read_weights<G: Subject>(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (found, expected) = (bytes.len(), G::weight_bytes());
    ensure!(found == expected, "{} has {found} bytes, but weights have {expected}", path.display());
    Ok(bytes)
}

/// Writes beside the file and renames, so that it is never cut short.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    (fs::File::create(&partial).and_then(|mut file| file.write_all(bytes)))
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
