//! Replaces a file of games all at once, or not at all.

use std::borrow::Borrow;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::{Format, Record, Writer};

/// Writes a file of games, as a [`FileWriter`] does.
pub fn write_games(
    path: impl AsRef<Path>,
    format: Format,
    records: impl IntoIterator<Item = impl Borrow<Record>>,
) -> io::Result<()> {
    let mut file = FileWriter::create(path, format)?;
    records.into_iter().try_for_each(|record| file.write(record.borrow()))?;
    file.finish()
}

/// A file of games that is written beside its target, and takes its place only when it is whole.
///
/// A crash, a full disk or a drop before [`finish`](Self::finish) leaves the target as it was.
#[derive(Debug)]
#[must_use = "the target changes only in `finish`"]
pub struct FileWriter {
    writer: Writer<File>,
    draft: TempPath,
    target: PathBuf,
}

impl FileWriter {
    /// Starts a file. If `path` is a link, the file that it leads to will be replaced.
    pub fn create(path: impl AsRef<Path>, format: Format) -> io::Result<Self> {
        let target = fs::canonicalize(&path).or_else(|_| std::path::absolute(&path))?;
        let old = fs::metadata(&target).ok();
        if let Some(old) = &old {
            // A rename would replace a device, or a file that may not be written, without a word.
            if !old.is_file() {
                return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a plain file"));
            }
            File::options().append(true).open(&target)?;
        }
        // Made by `File`, it gets the permissions of any new file, not those of a secret.
        let (file, draft) = (tempfile::Builder::new().prefix(".trapline-"))
            .make_in(target.parent().unwrap_or(&target), |draft| File::create_new(draft))?
            .into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { writer: Writer::new(file, format), draft, target })
    }

    /// Adds a game, as [`Writer::write`] does.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.writer.write(record)
    }

    /// Puts the file in its place.
    pub fn finish(self) -> io::Result<()> {
        self.writer.into_inner().sync_all()?;
        Ok(self.draft.persist(self.target)?)
    }
}
