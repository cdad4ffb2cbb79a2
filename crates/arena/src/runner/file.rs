//! The match file: JSON Lines records. If it is packed, each game is a gzip member of its own.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::bufread::{GzDecoder, MultiGzDecoder};
use flate2::write::GzEncoder;
use serde::de::IgnoredAny;
use trapline_records::{Format, Reader, Record, Writer};

use super::lock;
use crate::error::Error;

/// Longer than the line of any record.
const MAX_LINE: u64 = 16 << 20;
/// A flush for each such chunk keeps the most repetitive game within the reader's limit on packing.
const CHUNK_BYTES: usize = 2048;
const GZIP: u8 = 0x1f;

/// It is locked for as long as it is open.
pub(super) struct MatchFile {
    file: File,
    path: PathBuf,
    is_packed: bool,
    length: u64,
}

impl MatchFile {
    /// Opens or creates the file, and gives `take` each record with its line. Nothing is written
    /// unless it takes them all.
    pub(super) fn open(
        path: &Path,
        mut take: impl FnMut(Record, usize) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let failed = |source| Error::File { path: path.to_owned(), source };
        let file = lock::open(path).map_err(|why| match why.kind() {
            io::ErrorKind::WouldBlock => Error::InUse { path: path.to_owned() },
            _ => failed(why),
        })?;
        let path_now = std::path::absolute(path).map_err(failed)?;
        let mut opened = Self { file, path: path_now, is_packed: false, length: 0 };
        opened.find_end().map_err(failed)?;

        let whole = part(&opened.file, 0, opened.length).map_err(failed)?;
        let mut lines: Box<dyn BufRead> = match opened.is_packed && opened.length > 0 {
            true => Box::new(BufReader::new(MultiGzDecoder::new(whole))),
            false => Box::new(whole),
        };
        let (mut text, mut is_mid_line) = (Vec::new(), false);
        for line in 1.. {
            text.clear();
            if lines.by_ref().take(MAX_LINE).read_until(b'\n', &mut text).map_err(failed)? == 0 {
                break;
            } else if !opened.is_packed && is_cut(&text) {
                opened.length -= text.len() as u64;
                break;
            }
            is_mid_line = !text.ends_with(b"\n");
            let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).trim_ascii();
            if !text.is_empty() {
                let wrong = |why| Error::NotAMatch { path: path.to_owned(), line, why };
                take(read_record(text).map_err(wrong)?, line)?;
            }
        }
        drop(lines);
        if opened.length == 0 {
            opened.is_packed = path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("gz"));
        }
        opened.cut_off(is_mid_line).map_err(failed)?;
        Ok(opened)
    }

    /// Leaves out what a power cut leaves: zeros at the end, and a gzip member that breaks off.
    fn find_end(&mut self) -> io::Result<()> {
        let (size, mut block) = (self.file.metadata()?.len(), Vec::new());
        self.length = size;
        while self.length > 0 && block.iter().all(|&byte| byte == 0) {
            block.clear();
            part(&self.file, self.length.saturating_sub(1 << 16), self.length)?
                .read_to_end(&mut block)?;
            self.length -= block.iter().rev().take_while(|&&byte| byte == 0).count() as u64;
            if block.is_empty() {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        // The contents decide, since version 1 wrote plain text under any name.
        let mut bytes = part(&self.file, 0, size)?;
        self.is_packed = bytes.fill_buf()?.first() == Some(&GZIP);
        if !self.is_packed {
            return Ok(());
        }
        // A member's own last bytes may be zeros.
        let (zeros, mut end) = (self.length, 0);
        while end < zeros && io::copy(&mut GzDecoder::new(&mut bytes), &mut io::sink()).is_ok() {
            end = size - bytes.get_ref().limit() - bytes.buffer().len() as u64;
        }
        self.length = end;
        if end < zeros {
            let (mut rest, mut text) =
                (GzDecoder::new(part(&self.file, end, zeros)?).take(MAX_LINE), Vec::new());
            let breaks_off = rest
                .read_to_end(&mut text)
                .is_err_and(|why| why.kind() == io::ErrorKind::UnexpectedEof);
            let text = text.trim_ascii();
            if !breaks_off
                || text.contains(&b'\n')
                || text.first().is_some_and(|&first| first != b'{')
            {
                let why = format!("its gzip is damaged after byte {end}");
                return Err(io::Error::new(io::ErrorKind::InvalidData, why));
            }
        }
        Ok(())
    }

    /// Cuts the file to its length, and gets ready to add a line.
    fn cut_off(&mut self, is_mid_line: bool) -> io::Result<()> {
        if self.file.metadata()?.len() > self.length {
            self.file.set_len(self.length)?;
        }
        self.file.seek(SeekFrom::End(0))?;
        if is_mid_line { self.write(b"\n") } else { Ok(()) }
    }

    pub(super) fn append(&mut self, record: &Record) -> Result<(), Error> {
        let mut line = Vec::new();
        let written = Writer::new(&mut line, Format::JsonLines)
            .write(record)
            .and_then(|()| self.write(&line));
        written.map_err(|source| Error::File { path: self.path.clone(), source })
    }

    fn write(&mut self, text: &[u8]) -> io::Result<()> {
        // The lock binds only those who ask for it.
        if fs::metadata(&self.path)?.len() != self.length {
            return Err(io::Error::other("another program has changed it during the match"));
        }
        if self.is_packed {
            let mut member = GzEncoder::new(Vec::new(), Compression::default());
            text.chunks(CHUNK_BYTES)
                .try_for_each(|chunk| member.write_all(chunk).and_then(|()| member.flush()))?;
            self.file.write_all(&member.finish()?)?;
        } else {
            self.file.write_all(text)?;
        }
        self.length = self.file.stream_position()?;
        Ok(())
    }
}

impl Drop for MatchFile {
    fn drop(&mut self) {
        lock::release(&self.file);
    }
}

fn part(mut file: &File, start: u64, end: u64) -> io::Result<BufReader<io::Take<&File>>> {
    file.seek(SeekFrom::Start(start))?;
    Ok(BufReader::new(file.take(end - start)))
}

fn read_record(line: &[u8]) -> Result<Record, String> {
    if !line.starts_with(b"{") {
        return Err("it is not a JSON object".to_owned());
    }
    let mut records = Reader::new(line);
    let record = records.next().ok_or("it is empty")?.map_err(|why| why.kind().to_string())?;
    records.next().map_or(Ok(record), |_| Err("more follows the game before the line feed".into()))
}

/// Whether this is a last line that is only the start of a JSON object, as an interrupted write leaves.
fn is_cut(line: &[u8]) -> bool {
    let ends_early = || serde_json::from_slice::<IgnoredAny>(line).is_err_and(|why| why.is_eof());
    line.starts_with(b"{")
        && !line.ends_with(b"\n")
        && (line.len() as u64) < MAX_LINE
        && ends_early()
}
