//! Lines from another program, in bounded memory.

use std::io::{self, BufRead, Read};

/// Room for the moves of a game far longer than any that is played.
pub(crate) const MAX_LINE: usize = 1 << 20;

pub(crate) enum Line {
    /// With its line ending. Bytes that are not UTF-8 are replaced.
    Text(String),
    /// [`MAX_LINE`] bytes with no end in them. The rest of the line is still unread.
    TooLong(String),
}

/// The next line, or `None` at the end of the input.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE as u64).read_until(b'\n', &mut bytes)?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    Ok(match length {
        0 => None,
        MAX_LINE if !bytes.ends_with(b"\n") => Some(Line::TooLong(text)),
        _ => Some(Line::Text(text)),
    })
}

/// The first word and the rest, both without space around them.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
