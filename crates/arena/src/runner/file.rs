//! The match file: JSON Lines records, each with the match's settings in its tags.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use fs4::{FileExt, TryLockError};
use serde::de::IgnoredAny;
use trapline_core::Playable;
use trapline_records::{Format, Reader, Record, Writer};

use super::match_game::MatchGame;
use crate::error::Error;

/// What must stay the same when a match resumes, by the name of its tag.
pub(crate) type Identity = [(&'static str, String); 7];

/// It is locked for as long as it is open.
pub(crate) struct MatchFile {
    file: File,
    path: PathBuf,
}

impl MatchFile {
    /// Opens or creates the file, and reads its games. Nothing is written unless all are this
    /// match's.
    pub(crate) fn open<G: Playable>(
        path: &Path,
        identity: &Identity,
    ) -> Result<(Self, Vec<MatchGame>), Error> {
        let failed = |source| Error::File { path: path.to_owned(), source };
        let mut options = File::options();
        let file = options.read(true).write(true).create(true).open(path).map_err(failed)?;
        // A device or a pipe could be read for ever.
        if !file.metadata().map_err(failed)?.is_file() {
            return Err(failed(io::Error::other("not a regular file")));
        }
        FileExt::try_lock(&file).map_err(|why| match why {
            TryLockError::WouldBlock => Error::InUse { path: path.to_owned() },
            TryLockError::Error(source) => failed(source),
        })?;
        let mut opened = Self { file, path: path.to_owned() };
        let mut bytes = Vec::new();
        opened.file.read_to_end(&mut bytes).map_err(failed)?;
        let whole = without_cut_line(&bytes);
        let games = opened.read::<G>(whole, identity)?;
        opened.keep_only(whole).map_err(failed)?;
        Ok((opened, games))
    }

    fn read<G: Playable>(
        &self,
        bytes: &[u8],
        identity: &Identity,
    ) -> Result<Vec<MatchGame>, Error> {
        let (mut games, mut rounds) = (Vec::new(), HashSet::new());
        let lines = bytes.split(|&byte| byte == b'\n').zip(1..);
        for (text, line) in lines.filter(|(text, _)| !text.trim_ascii().is_empty()) {
            let wrong = |why: String| Error::NotAMatch { path: self.path.clone(), line, why };
            let record = read_record(text).map_err(wrong)?;
            for (setting, given) in identity {
                let stored = record.tags.get(setting);
                let stored = stored.ok_or_else(|| wrong(format!("it has no tag {setting}")))?;
                if stored != given {
                    let (path, stored, given) = (self.path.clone(), stored.into(), given.clone());
                    return Err(Error::Changed { path, setting, stored, given });
                }
            }
            let game = MatchGame::from_record(record).map_err(wrong)?;
            if G::from_any(&game.record.game).is_none() {
                return Err(wrong(format!("it is not a game of {}", G::NAME)));
            }
            if !rounds.insert(game.round) {
                return Err(wrong(format!("round {} is there twice", game.round)));
            }
            games.push(game);
        }
        Ok(games)
    }

    /// Cuts the file to its first bytes, which are `whole`, and gets ready to add a line.
    fn keep_only(&mut self, whole: &[u8]) -> io::Result<()> {
        if self.file.metadata()?.len() > whole.len() as u64 {
            self.file.set_len(whole.len() as u64)?;
        }
        self.file.seek(SeekFrom::End(0))?;
        if whole.last().is_some_and(|&last| last != b'\n') {
            self.file.write_all(b"\n")?;
        }
        Ok(())
    }

    pub(crate) fn append(&mut self, record: &Record) -> Result<(), Error> {
        let written = Writer::new(&self.file, Format::JsonLines).write(record);
        written.map_err(|source| Error::File { path: self.path.clone(), source })
    }
}

impl Drop for MatchFile {
    fn drop(&mut self) {
        // Closing is not enough while a forked child still shares the handle.
        let _ = FileExt::unlock(&self.file);
    }
}

fn read_record(line: &[u8]) -> Result<Record, String> {
    if !line.trim_ascii_start().starts_with(b"{") {
        return Err("it is not a JSON object".to_owned());
    }
    Reader::new(line).next().ok_or("it is empty")?.map_err(|why| why.kind().to_string())
}

/// Leaves out a last line that is only the start of a JSON object, as an interrupted write leaves.
fn without_cut_line(bytes: &[u8]) -> &[u8] {
    let start = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let (before, last) = bytes.split_at(start);
    let ends_early = || serde_json::from_slice::<IgnoredAny>(last).is_err_and(|why| why.is_eof());
    if last.starts_with(b"{") && ends_early() { before } else { bytes }
}
