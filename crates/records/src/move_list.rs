//! The shape of a move list: labels, each followed by a move.

use std::fmt;

use trapline_core::arimaa::{Position, Side};

use crate::text::{is_gap, offset_in, plain};

pub(crate) const TAKEBACK: &str = "takeback";
pub(crate) const RESIGNS: &str = "resigns";
pub(crate) const PASS: &str = "pass";

pub(crate) fn is_keyword(word: &str) -> bool {
    [TAKEBACK, RESIGNS, PASS].iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// The text without its last word, if that is the keyword in any case.
pub(crate) fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let text = text.trim_end();
    let (before, last) = text.split_at_checked(text.len().checked_sub(keyword.len())?)?;
    let is_word = before.is_empty() || before.ends_with(char::is_whitespace);
    (last.eq_ignore_ascii_case(keyword) && is_word).then_some(before)
}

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
            [b'0'..=b'9', .., b'g' | b'w' | b'G' | b'W'] => Side::Gold,
            [b'0'..=b'9', .., b's' | b'b' | b'S' | b'B'] => Side::Silver,
            _ => return None,
        };
        Some(Self(word[..word.len() - 1].parse().ok()?, side))
    }

    /// The label that a line starts with.
    pub(crate) fn starting(line: &str) -> Option<Self> {
        let word = line.trim_start_matches(is_gap).split(|letter: char| !letter.is_alphanumeric());
        Self::read(&plain({ word }.next()?))
    }

    /// Whether this label starts another game, when it follows these moves.
    pub(crate) fn starts_game_after(self, moves: &str) -> bool {
        self == Self::FIRST && strip_keyword(moves, TAKEBACK).is_none()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0, if self.1 == Side::Gold { 'g' } else { 's' })
    }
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
    let offset_of = |word| offset_in(text, word);
    let mut words = text.split_ascii_whitespace().peekable();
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
