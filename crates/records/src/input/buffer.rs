//! A buffer that can look ahead.

use std::io::{self, BufRead, Read};

/// How much is asked of the source at once.
const CHUNK_BYTES: usize = 32 << 10;

/// An error of the source comes only after all the bytes before it.
#[derive(Debug)]
pub(super) struct Buffer<R> {
    source: R,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    /// A terminal must not be asked again after its end.
    is_ended: bool,
    error: Option<io::Error>,
}

impl<R: Read> Buffer<R> {
    pub(super) const fn new(source: R) -> Self {
        Self { source, bytes: Vec::new(), start: 0, end: 0, is_ended: false, error: None }
    }

    pub(super) const fn source(&self) -> &R {
        &self.source
    }

    /// The bytes that come next: at least so many, unless the source ends or fails first.
    pub(super) fn ahead(&mut self, wanted: usize) -> &[u8] {
        while self.end - self.start < wanted && !self.is_ended {
            if self.start > 0 {
                self.bytes.copy_within(self.start..self.end, 0);
                (self.start, self.end) = (0, self.end - self.start);
            }
            self.bytes.resize(self.bytes.len().max(self.end + CHUNK_BYTES), 0);
            let read = self.source.read(&mut self.bytes[self.end..]);
            self.end += read.as_ref().map_or(0, |&count| count);
            match read {
                Ok(count) => self.is_ended = count == 0,
                Err(why) if why.kind() == io::ErrorKind::Interrupted => {}
                Err(why) => (self.is_ended, self.error) = (true, Some(why)),
            }
        }
        &self.bytes[self.start..self.end]
    }
}

impl<R: Read> BufRead for Buffer<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.ahead(1).is_empty()
            && let Some(why) = self.error.take()
        {
            return Err(why);
        }
        Ok(&self.bytes[self.start..self.end])
    }

    fn consume(&mut self, count: usize) {
        self.start += count;
    }
}

impl<R: Read> Read for Buffer<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(out)?;
        self.consume(count);
        Ok(count)
    }
}
