//! Turns UTF-16 into UTF-8, and passes anything else through.

use std::fmt;
use std::io::{self, BufRead, Read};

use super::buffer::Buffer;

pub(super) struct Narrowed<R> {
    pub(super) source: Buffer<R>,
    pub(super) decoder: Option<encoding_rs::Decoder>,
}

impl<R: Read> Read for Narrowed<R> {
    /// `out` must have room for a letter.
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let Some(decoder) = &mut self.decoder else { return self.source.read(out) };
        loop {
            let bytes = self.source.fill_buf()?;
            let is_last = bytes.is_empty();
            let (_, read, written, _) = decoder.decode_to_utf8(bytes, out, is_last);
            self.source.consume(read);
            if is_last {
                self.decoder = None;
                return Ok(written);
            } else if written > 0 {
                return Ok(written);
            }
        }
    }
}

impl<R: fmt::Debug> fmt::Debug for Narrowed<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Narrowed").field("source", &self.source).finish_non_exhaustive()
    }
}
