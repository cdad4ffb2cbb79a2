//! Packs text no further than the reader will unpack it.

use std::fs::File;
use std::io::{self, Seek, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::limits::MAX_GZIP_RATIO;

/// A flush takes five bytes or more, so one for each chunk keeps any text within the ratio.
const CHUNK_BYTES: usize = 1024;

/// A gzip that stays under [`MAX_GZIP_RATIO`], also if every game in it is the same.
#[derive(Debug)]
pub(crate) struct Packer {
    encoder: GzEncoder<File>,
    unpacked: u64,
    /// How much text the bytes that were last flushed may stand for.
    allowed: u64,
}

impl Packer {
    pub(crate) fn new(file: File) -> Self {
        Self { encoder: GzEncoder::new(file, Compression::default()), unpacked: 0, allowed: 0 }
    }

    pub(crate) fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        for chunk in bytes.chunks(CHUNK_BYTES) {
            self.encoder.write_all(chunk)?;
            self.unpacked += chunk.len() as u64;
            if self.unpacked > self.allowed {
                self.encoder.flush()?;
                self.allowed = self.encoder.get_mut().stream_position()? * (MAX_GZIP_RATIO / 2);
            }
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> io::Result<File> {
        self.encoder.finish()
    }
}
