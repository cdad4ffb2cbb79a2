//! Unpacks gzip, and names the packings that are not read.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;

use crate::ErrorKind;
use crate::limits::{MAX_GZIP_RATIO, MAX_TEXT_BYTES};

/// How much is asked of the source at once.
pub(super) const CHUNK_BYTES: usize = 32 << 10;

const GZIP: &[u8] = b"\x1f\x8b";

/// Each with the offset of its signature.
const OTHER_PACKINGS: [(&str, usize, &[u8]); 7] = [
    ("a zip or a spreadsheet", 0, b"PK\x03\x04"),
    ("xz", 0, b"\xfd7zX"),
    ("zstd", 0, b"\x28\xb5\x2f\xfd"),
    ("bzip2", 4, b"1AY&SY"),
    ("7z", 0, b"7z\xbc\xaf"),
    ("a spreadsheet or a document", 0, b"\xd0\xcf\x11\xe0"),
    ("gzip inside gzip", 0, GZIP),
];

/// What the bytes are packed as, by their start.
fn packing(start: &[u8]) -> Option<&'static str> {
    let fits = |offset: usize, signature: &[u8]| {
        start.get(offset..).is_some_and(|at| at.starts_with(signature))
    };
    // Text may have the letters of tar's signature by chance, but not the zero that ends a name.
    let is_tar = fits(257, b"ustar") && start[99] == 0;
    let other = OTHER_PACKINGS.into_iter().find(|&(_, offset, signature)| fits(offset, signature));
    other.map(|(name, ..)| name).or(is_tar.then_some("tar"))
}

/// Each of its errors holds an [`ErrorKind`].
#[derive(Debug)]
pub(super) enum Unpacked<R> {
    Plain(BufReader<Source<R>>),
    Gzip(Box<Gzip<R>>),
}

#[derive(Debug)]
pub(super) struct Gzip<R> {
    decoder: MultiGzDecoder<BufReader<Source<R>>>,
    unpacked: u64,
}

/// Marks the errors of the source, so that they are not taken for damage to a gzip.
#[derive(Debug)]
pub(super) struct Source<R> {
    inner: R,
    count: u64,
    /// A terminal must not be asked again after its end.
    is_ended: bool,
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while !self.is_ended {
            match self.inner.read(out) {
                Ok(0) => self.is_ended = true,
                Ok(count) => {
                    self.count += count as u64;
                    return Ok(count);
                }
                Err(why) if why.kind() == io::ErrorKind::Interrupted => {}
                Err(why) => return Err(io::Error::other(ErrorKind::Io(why))),
            }
        }
        Ok(0)
    }
}

/// What an error of [`Unpacked`] holds.
pub(super) fn cause(why: io::Error) -> ErrorKind {
    why.downcast().unwrap_or_else(ErrorKind::Io)
}

impl<R: Read> Unpacked<R> {
    pub(super) fn open(inner: R) -> Result<BufReader<Self>, ErrorKind> {
        let source = Source { inner, count: 0, is_ended: false };
        let mut source = BufReader::with_capacity(CHUNK_BYTES, source);
        // A pipe may give one byte at first, and no text starts with this one.
        let is_gzip = source.fill_buf().map_err(cause)?.first() == GZIP.first();
        let mut unpacked = BufReader::new(match is_gzip {
            true => {
                Self::Gzip(Box::new(Gzip { decoder: MultiGzDecoder::new(source), unpacked: 0 }))
            }
            false => Self::Plain(source),
        });
        match packing(unpacked.fill_buf().map_err(cause)?) {
            Some(packing) => Err(ErrorKind::Packed(packing)),
            None => Ok(unpacked),
        }
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(source) => source.read(out),
            Self::Gzip(gzip) => gzip.read(out).map_err(io::Error::other),
        }
    }
}

impl<R: Read> Gzip<R> {
    fn read(&mut self, out: &mut [u8]) -> Result<usize, ErrorKind> {
        let count = self.decoder.read(out).map_err(|why| {
            why.downcast().unwrap_or_else(|why| match why.kind() {
                io::ErrorKind::UnexpectedEof => ErrorKind::GzipCutOff,
                _ => ErrorKind::GzipDamaged(why.to_string()),
            })
        })?;
        self.unpacked += count as u64;
        let packed = self.decoder.get_ref().get_ref().count;
        if self.unpacked > packed.saturating_mul(MAX_GZIP_RATIO).max(MAX_TEXT_BYTES as u64) {
            return Err(ErrorKind::GzipTooLarge);
        }
        Ok(count)
    }
}
