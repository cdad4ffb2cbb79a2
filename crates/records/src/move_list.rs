//! The shape of a move list: labels, each followed by a move.

use std::fmt;

use trapline_core::Player;

use crate::Termination;
use crate::text::{is_gap, offset_in, plain};

pub(crate) const TAKEBACK: &str = "takeback";
pub(crate) const PASS: &str = "pass";

/// Words in place of a move, which say that the side to move has lost.
const END_WORDS: [(&str, Termination); 9] = [
    ("resigns", Termination::Resignation),
    ("resign", Termination::Resignation),
    ("resigned", Termination::Resignation),
    ("timeout", Termination::Time),
    ("forfeit", Termination::Forfeit),
    ("forfeits", Termination::Forfeit),
    ("lost", Termination::Unknown),
    ("lose", Termination::Unknown),
    ("loses", Termination::Unknown),
];

pub(crate) fn end_word(word: &str) -> Option<Termination> {
    END_WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, reason)| reason)
}

pub(crate) fn is_keyword(word: &str) -> bool {
    [TAKEBACK, PASS].iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
        || end_word(word).is_some()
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
pub(crate) struct Label(pub(crate) u32, pub(crate) Player);

impl Label {
    pub(crate) const FIRST: Self = Self(1, Player::First);

    /// The label so many moves later.
    pub(crate) const fn after(self, moves: usize) -> Self {
        let halves = self.1 as usize + moves;
        let mover = if halves.is_multiple_of(2) { Player::First } else { Player::Second };
        Self(self.0.saturating_add((halves / 2) as u32), mover)
    }

    pub(crate) fn read(word: &str) -> Option<Self> {
        let mover = match word.as_bytes() {
            [b'0'..=b'9', .., b'g' | b'w' | b'G' | b'W'] => Player::First,
            [b'0'..=b'9', .., b's' | b'b' | b'S' | b'B'] => Player::Second,
            _ => return None,
        };
        Some(Self(word[..word.len() - 1].parse().ok()?, mover))
    }

    /// The label of a word such as `12g.` or `12g:Ed2n`, and the rest of the word.
    pub(crate) fn split_dotted(word: &str) -> Option<(&str, &str)> {
        let (label, rest) = word.split_once(['.', ':'])?;
        Self::read(label).map(|_| (label, rest.trim_start_matches('.')))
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
        write!(f, "{}{}", self.0, if self.1 == Player::First { 'g' } else { 's' })
    }
}

/// A move, with any label that it must have, or a parenthesis.
pub(crate) struct Entry<'a> {
    /// Where it starts in the whole text.
    pub(crate) offset: usize,
    pub(crate) text: &'a str,
    pub(crate) label: Option<Label>,
    pub(crate) body: &'a str,
}

/// The entries of an Arimaa list, in which a move is the words from one label to the next.
pub(crate) fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
    let is_parenthesis = |word: &str| matches!(word, "(" | ")");
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let first = rest.split_ascii_whitespace().next()?;
        // Digits and parentheses come before letters, so the steps of a move are passed in one scan.
        let mut starts = (rest.as_bytes().windows(2).enumerate().skip(first.len()))
            .filter(|(_, pair)| (pair[0] <= b' ') & matches!(pair[1], b'('..=b'9'))
            .map(|(gap, _)| gap + 1);
        let starts_entry = |&start: &usize| {
            let word = rest[start..].split_ascii_whitespace().next().unwrap_or_default();
            Label::read(word).is_some() || is_parenthesis(word)
        };
        let end = if is_parenthesis(first) { Some(1) } else { starts.find(starts_entry) };
        let (whole, after) = rest.split_at(end.unwrap_or(rest.len()));
        let (whole, label) = (whole.trim_ascii_end(), Label::read(first));
        rest = after;
        let body = if label.is_some() { whole[first.len()..].trim_ascii_start() } else { whole };
        Some(Entry { offset: offset_in(text, whole), text: whole, label, body })
    })
}
