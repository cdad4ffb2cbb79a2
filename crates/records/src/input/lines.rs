//! The lines that are not blank, with a view of those ahead.

use std::collections::VecDeque;
use std::io::Read;

use super::{Encoding, Input};
use crate::ErrorKind;
use crate::limits::MAX_TEXT_BYTES;
use crate::text::{SPELLED_BREAK, is_blank, offset_in};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// What old editors of DOS and Windows put at the end of a file.
const END_OF_FILE: char = '\x1a';

/// What a line costs in memory beyond its text.
const LINE_BYTES: usize = 96;

/// How many lines one line is split into at once. The last holds the rest.
const MAX_PARTS: usize = 4096;

#[derive(Debug, Default)]
pub(crate) struct Line {
    text: String,
    /// How much of the text has been used up.
    used: usize,
    /// From 1.
    pub(crate) number: u64,
    /// It is the first, or follows a blank one.
    pub(crate) stands_apart: bool,
    /// The file ends in it, with no line ending.
    pub(crate) is_open: bool,
    /// The encoding that it should be in, and is not.
    misfit: Option<Encoding>,
}

impl Line {
    /// Stands for a line whose text is elsewhere.
    pub(crate) fn numbered(number: u64) -> Self {
        Self { number, ..Self::default() }
    }

    /// What is left of it, without its ending.
    pub(crate) fn text(&self) -> &str {
        &self.text[self.used..]
    }

    /// An error here spoils only this line's game.
    pub(crate) fn check(&self) -> Result<(), ErrorKind> {
        self.misfit.map_or(Ok(()), |encoding| Err(ErrorKind::NotInEncoding(encoding)))
    }
}

/// Its front is the current line. An error of the file comes only after the lines before it.
#[derive(Debug)]
pub(crate) struct Lines<R> {
    /// Nothing is read until a line is asked for.
    unopened: Option<R>,
    pub(crate) encoding: Option<Encoding>,
    input: Option<Input<R>>,
    ahead: VecDeque<Line>,
    ahead_bytes: usize,
    /// The number of the last line read.
    count: u64,
    error: Option<ErrorKind>,
}

impl<R: Read> Lines<R> {
    pub(crate) const fn new(source: R) -> Self {
        Self {
            unopened: Some(source),
            encoding: None,
            input: None,
            ahead: VecDeque::new(),
            ahead_bytes: 0,
            count: 0,
            error: None,
        }
    }

    /// How far the file has been read.
    pub(crate) const fn count(&self) -> u64 {
        self.count
    }

    /// The line so many after the current one, unless the file ends first or it is too far off.
    pub(crate) fn peek(&mut self, distance: usize) -> Option<&Line> {
        while self.ahead.len() <= distance && self.ahead_bytes <= MAX_TEXT_BYTES && self.read() {}
        self.ahead.get(distance)
    }

    /// Whether the file ends before that line.
    pub(crate) fn ends_before(&mut self, distance: usize) -> bool {
        self.peek(distance).is_none() && self.input.is_none()
    }

    /// The error that ends the file, if it comes before that line.
    pub(crate) fn check_before(&mut self, distance: usize) -> Result<(), ErrorKind> {
        let is_next = self.ends_before(distance);
        self.error.take_if(|_| is_next).map_or(Ok(()), Err)
    }

    /// Ends the file at the first of so many lines ahead that is not in its encoding.
    pub(crate) fn check_encoding(&mut self, count: usize) -> Result<(), ErrorKind> {
        for line in self.ahead.iter().take(count) {
            line.check().inspect_err(|_| self.count = line.number)?;
        }
        Ok(())
    }

    /// Takes the current line. `None` is the end of the file.
    pub(crate) fn take(&mut self) -> Result<Option<Line>, ErrorKind> {
        self.check_before(0)?;
        let line = self.ahead.pop_front();
        self.ahead_bytes -= line.as_ref().map_or(0, cost);
        Ok(line)
    }

    /// Makes a line current again, less so many bytes of its text.
    pub(crate) fn put_back(&mut self, mut line: Line, used: usize) {
        line.used += used;
        self.ahead_bytes += cost(&line);
        self.ahead.push_front(line);
    }

    /// Makes a line current again, as several that end at its spelled breaks.
    pub(crate) fn put_back_split(&mut self, line: &Line) {
        let parts: Vec<&str> = line.text().splitn(MAX_PARTS, SPELLED_BREAK).collect();
        for (index, part) in parts.iter().enumerate().rev().filter(|(_, part)| !is_blank(part)) {
            let stands_apart = parts[..index].last().map_or(line.stands_apart, |up| is_blank(up));
            let is_open =
                line.is_open && offset_in(line.text(), part) + part.len() == line.text().len();
            self.put_back(
                Line { text: (*part).to_owned(), used: 0, stands_apart, is_open, ..*line },
                0,
            );
        }
    }

    /// Adds a line to those ahead, if there is one.
    fn read(&mut self) -> bool {
        if let Some(source) = self.unopened.take() {
            match Input::new(source, self.encoding) {
                Ok(input) => self.input = Some(input),
                Err(why) => self.error = Some(why),
            }
        }
        let (first, mut blank_bytes) = (self.count + 1, 0);
        while let Some(input) = &mut self.input {
            self.count += 1;
            let mut bytes = Vec::new();
            let ending = match blank_bytes > MAX_TEXT_BYTES {
                true => Err(ErrorKind::TooLong),
                false => input.read_line(&mut bytes),
            };
            let is_open = !matches!(ending, Ok(true));
            blank_bytes += bytes.len() + 1;
            let (mut text, misfit) = input.checked(bytes);
            if is_open {
                (self.input, self.error) = (None, ending.err());
                text.truncate(text.trim_end_matches(END_OF_FILE).len());
            }
            if !is_blank(&text) {
                let used = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
                let (number, stands_apart) = (self.count, first == 1 || self.count > first);
                let line = Line { text, used, number, stands_apart, is_open, misfit };
                self.ahead_bytes += cost(&line);
                self.ahead.push_back(line);
                return true;
            }
        }
        false
    }
}

const fn cost(line: &Line) -> usize {
    line.text.len() + LINE_BYTES
}
