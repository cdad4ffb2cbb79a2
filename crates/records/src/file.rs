//! Replaces a file of games all at once, or not at all.

use std::borrow::Borrow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::gzip::Packer;
use crate::writer::is_gzip_name;
use crate::{Format, Record, append};

/// Writes a file of games, as a [`FileWriter`] does.
///
/// ```
/// use trapline_core::jungle::Game;
/// use trapline_records::{Format, Reader, Record, write_games};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("games.jsonl.gz");
/// write_games(&path, Format::JsonLines, [Record::new(Game::new())])?;
/// assert_eq!(Reader::open(&path)?.count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The file cannot be written, or [`Record::text`] refuses a record. The file is then as it was.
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
/// The file of a running match is refused, with [`ResourceBusy`](io::ErrorKind::ResourceBusy).
#[derive(Debug)]
#[must_use = "the target changes only in `finish`"]
pub struct FileWriter {
    output: Output,
    format: Format,
    draft: TempPath,
    target: PathBuf,
    appends: bool,
}

#[derive(Debug)]
enum Output {
    Plain(BufWriter<File>),
    Gzip(Packer),
}

impl FileWriter {
    /// Starts a file, which is packed if its name ends in `.gz`. If `path` is a link, the file that
    /// it leads to will be replaced.
    ///
    /// # Errors
    ///
    /// The folder or the old file cannot be written, or `path` is not a plain file.
    pub fn create(path: impl AsRef<Path>, format: Format) -> io::Result<Self> {
        let target = fs::canonicalize(&path).or_else(|_| std::path::absolute(&path))?;
        let old = fs::metadata(&target).ok();
        if let Some(old) = &old {
            // A rename would replace a device, or a file that may not be written, without a word.
            if !old.is_file() {
                return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a plain file"));
            }
            check_unlocked(&target)?;
            File::options().append(true).open(&target)?;
        }
        // Made by `File`, it gets the permissions of any new file, not those of a secret.
        let (file, draft) = (tempfile::Builder::new().prefix(".trapline-"))
            .make_in(target.parent().unwrap_or(&target), |draft| File::create_new(draft))?
            .into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        let output = match is_gzip_name(path.as_ref()) {
            true => Output::Gzip(Packer::new(file)),
            false => Output::Plain(BufWriter::new(file)),
        };
        Ok(Self { output, format, draft, target, appends: false })
    }

    /// Starts games that will be added to the end of a file, all at once. The file need not exist.
    ///
    /// # Errors
    ///
    /// As for [`create`](Self::create). A file that could not be read back with the new games is
    /// refused too: one in another format or in UTF-16, or a gzip that is cut off.
    pub fn append(path: impl AsRef<Path>, format: Format) -> io::Result<Self> {
        let mut file = Self::create(&path, format)?;
        file.appends = true;
        let is_packed = matches!(file.output, Output::Gzip(_));
        if file.target.exists() && append::lacks_line_end(&file.target, format, is_packed)? {
            file.write_text("\n")?;
        }
        Ok(file)
    }

    /// Adds a game, as [`Writer::write`](crate::Writer::write) does.
    ///
    /// # Errors
    ///
    /// As for [`Writer::write`](crate::Writer::write).
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.write_text(&self.format.text(record)?)
    }

    fn write_text(&mut self, text: &str) -> io::Result<()> {
        match &mut self.output {
            Output::Plain(file) => file.write_all(text.as_bytes()),
            Output::Gzip(file) => file.write_all(text.as_bytes()),
        }
    }

    /// Puts the games in their place.
    ///
    /// # Errors
    ///
    /// The file cannot be written. It is then as it was.
    pub fn finish(self) -> io::Result<()> {
        let file = match self.output {
            Output::Plain(file) => file.into_inner()?,
            Output::Gzip(file) => file.finish()?,
        };
        if self.appends {
            check_unlocked(&self.target)?;
            return append::add_draft(&self.draft, &self.target);
        }
        file.sync_all()?;
        check_unlocked(&self.target)?;
        Ok(self.draft.persist(self.target)?)
    }
}

/// A running match keeps its file locked. Were that replaced, the match would write to no file.
fn check_unlocked(target: &Path) -> io::Result<()> {
    match is_locked(target) {
        true => Err(io::Error::new(io::ErrorKind::ResourceBusy, IN_USE)),
        false => Ok(()),
    }
}

const IN_USE: &str = if cfg!(unix) {
    "a running match is using it"
} else {
    "a running match or another program is using it"
};

#[cfg(unix)]
fn is_locked(target: &Path) -> bool {
    File::open(target).is_ok_and(|file| {
        let locked = fs4::FileExt::try_lock_shared(&file);
        let _ = fs4::FileExt::unlock(&file);
        matches!(locked, Err(fs4::TryLockError::WouldBlock))
    })
}

/// On Windows a match shares its file for reading alone.
#[cfg(not(unix))]
fn is_locked(target: &Path) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let opened = File::options().append(true).open(target);
    cfg!(windows) && opened.is_err_and(|why| why.raw_os_error() == Some(ERROR_SHARING_VIOLATION))
}
