//! Splits a stream into lines of bounded length, however they end.

use std::io::{self, BufRead};

use crate::ErrorKind;

/// The longest line or game. A game of 100,000 moves takes under 3 MB.
pub(crate) const MAX_TEXT_BYTES: usize = 32 << 20;

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Debug)]
pub(crate) struct Lines<R> {
    input: R,
    /// The current line, or `None` if it is not UTF-8.
    line: Option<String>,
    /// How much of the current line has been used up.
    used: usize,
    /// The file ends in the current line, with no line ending.
    is_open: bool,
    number: u64,
    after_carriage_return: bool,
    /// The current line is to be given once more.
    held: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) const fn new(input: R) -> Self {
        Self {
            input,
            line: None,
            used: 0,
            is_open: false,
            number: 0,
            after_carriage_return: false,
            held: false,
        }
    }

    /// The number of the current line, from 1.
    pub(crate) const fn number(&self) -> u64 {
        self.number
    }

    /// Whether the last line read is the file's last, and has no line ending.
    pub(crate) const fn is_open(&self) -> bool {
        self.is_open
    }

    /// The rest of the current line, without its ending. An error here spoils only this line.
    pub(crate) fn text(&self) -> Result<&str, ErrorKind> {
        match &self.line {
            Some(line) => Ok(line[self.used..].trim_start_matches(BYTE_ORDER_MARK)),
            None => Err(ErrorKind::NotUtf8),
        }
    }

    /// Makes the next call of `advance` stay on the current line, less so many bytes of its text.
    pub(crate) fn hold_from(&mut self, offset: usize) {
        if let (Some(line), Ok(text)) = (&self.line, self.text()) {
            self.used = line.len() - text.len() + offset;
        }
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
        let mut line = self.line.take().unwrap_or_default().into_bytes();
        line.clear();
        self.number += 1;
        self.used = 0;
        let is_ended = self.read_bytes(&mut line)?;
        if !is_ended && line.is_empty() {
            return Ok(false);
        }
        self.is_open = !is_ended;
        self.line = match String::from_utf8(line) {
            Ok(text) => Some(text),
            // A file that is cut off inside a letter is still UTF-8.
            Err(why) if self.is_open && why.utf8_error().error_len().is_none() => {
                Some(String::from_utf8_lossy(why.as_bytes()).into_owned())
            }
            Err(_) => None,
        };
        // UTF-16 of plain letters is valid UTF-8 with a zero in every other byte.
        self.line.take_if(|text| text.contains('\0'));
        Ok(true)
    }

    /// Reads up to a line ending, and says whether one came before the end of the file.
    fn read_bytes(&mut self, line: &mut Vec<u8>) -> Result<bool, ErrorKind> {
        loop {
            let bytes = match self.input.fill_buf() {
                Ok([]) => return Ok(false),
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
            if line.len() + len > MAX_TEXT_BYTES {
                return Err(ErrorKind::TooLong);
            }
            line.extend_from_slice(&bytes[..len]);
            self.after_carriage_return = bytes.get(len) == Some(&b'\r');
            self.input.consume(len + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}
