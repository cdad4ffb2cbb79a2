//! The shape of a move list: labels, each followed by a move.

use std::fmt;

use trapline_core::arimaa::{Position, Side};

pub(crate) const TAKEBACK: &str = "takeback";

/// A move number and side, written `12g` and `12s`, or `12w` and `12b`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label(u32, Side);

impl Label {
    pub(crate) const FIRST: Self = Self(1, Side::Gold);

    pub(crate) fn of(position: &Position) -> Self {
        Self(position.move_number(), position.side_to_move())
    }

    pub(crate) fn read(word: &str) -> Option<Self> {
        let side = match word.as_bytes() {
            [b'0'..=b'9', .., b'g' | b'w'] => Side::Gold,
            [b'0'..=b'9', .., b's' | b'b'] => Side::Silver,
            _ => return None,
        };
        Some(Self(word[..word.len() - 1].parse().ok()?, side))
    }

    /// The label that a line starts with.
    pub(crate) fn starting(line: &str) -> Option<Self> {
        Self::read(line.trim_start().split(|letter: char| !letter.is_ascii_alphanumeric()).next()?)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0, if self.1 == Side::Gold { 'g' } else { 's' })
    }
}

/// Turns each `\n` that is spelled out, as the archive has them, into spaces.
pub(crate) fn unescape(text: &str) -> String {
    text.replace("\\n", "  ")
}

/// A label and the words up to the next.
pub(crate) struct Entry<'a> {
    /// Where it starts in the whole text.
    pub(crate) offset: usize,
    pub(crate) text: &'a str,
    /// Only the first entry can be without one.
    pub(crate) label: Option<Label>,
    pub(crate) body: &'a str,
}

pub(crate) fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
    let offset_of = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let mut words = text.split_whitespace().peekable();
    std::iter::from_fn(move || {
        let first = words.next()?;
        let mut last = first;
        while let Some(word) = words.next_if(|word| Label::read(word).is_none()) {
            last = word;
        }
        let offset = offset_of(first);
        let whole = &text[offset..offset_of(last) + last.len()];
        Some(Entry {
            offset,
            text: whole,
            label: Label::read(first),
            body: whole[first.len()..].trim_start(),
        })
    })
}
