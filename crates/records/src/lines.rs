//! Splits a stream into lines of bounded length, however they end.

use std::io::{self, BufRead};

use crate::ErrorKind;

/// The longest line or game. A game of 100,000 moves takes under 3 MB.
pub(crate) const MAX_TEXT_BYTES: usize = 32 << 20;

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Debug)]
pub(crate) struct Lines<R> {
    input: R,
    line: Vec<u8>,
    number: u64,
    after_carriage_return: bool,
    /// The current line is to be given once more.
    held: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) const fn new(input: R) -> Self {
        Self { input, line: Vec::new(), number: 0, after_carriage_return: false, held: false }
    }

    /// The number of the current line, from 1.
    pub(crate) const fn number(&self) -> u64 {
        self.number
    }

    /// The current line without its ending. An error here spoils only this line.
    pub(crate) fn text(&self) -> Result<&str, ErrorKind> {
        // UTF-16 of plain letters is valid UTF-8 with a zero in every other byte.
        match std::str::from_utf8(&self.line) {
            Ok(text) if !text.contains('\0') => Ok(text.trim_start_matches(BYTE_ORDER_MARK)),
            _ => Err(ErrorKind::NotUtf8),
        }
    }

    /// Makes the next call of `advance` stay on the current line.
    pub(crate) const fn hold(&mut self) {
        self.held = true;
    }

    /// Goes to the next line that is not blank, and says whether there is one.
    pub(crate) fn advance(&mut self) -> Result<bool, ErrorKind> {
        if std::mem::take(&mut self.held) {
            return Ok(true);
        }
        while self.read_line()? {
            if !self.text().is_ok_and(|text| text.trim().is_empty()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_line(&mut self) -> Result<bool, ErrorKind> {
        self.line.clear();
        self.number += 1;
        loop {
            let bytes = match self.input.fill_buf() {
                Ok([]) => return Ok(!self.line.is_empty()),
                Ok(bytes) => bytes,
                Err(why) if why.kind() == io::ErrorKind::Interrupted => continue,
                Err(why) => return Err(ErrorKind::Io(why)),
            };
            if std::mem::take(&mut self.after_carriage_return) && bytes[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let len = end.unwrap_or(bytes.len());
            if self.line.len() + len > MAX_TEXT_BYTES {
                return Err(ErrorKind::TooLong);
            }
            self.line.extend_from_slice(&bytes[..len]);
            self.after_carriage_return = bytes.get(len) == Some(&b'\r');
            self.input.consume(len + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}
