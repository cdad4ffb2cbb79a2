//! Text from a file: made plain for reading, and made safe for showing.

use std::borrow::Cow;
use std::fmt::Write;

use trapline_core::plain_char;

/// A line break that is spelled out, as the archive has them.
pub(crate) const SPELLED_BREAK: &str = "\\n";

/// The text with `\uXXXX` for each character that a terminal would obey instead of showing:
/// controls, line separators, and marks that reorder text. In JSON it means the same as before.
///
/// ```
/// assert_eq!(trapline_records::printable("梅\x1b[2J"), r"梅\u001b[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_unprintable(letter) { push_escape(&mut shown, letter) } else { shown.push(letter) }
    }
    shown.into()
}

pub(crate) fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub(crate) fn push_escape(text: &mut String, letter: char) {
    let _ = write!(text, "\\u{:04x}", u32::from(letter));
}

/// The text in the ASCII that its characters stand for in notation.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().filter_map(plain_char).collect() }
}

/// Whether the character is a space of any kind, or invisible.
pub(crate) fn is_gap(letter: char) -> bool {
    plain_char(letter).is_none_or(char::is_whitespace)
}

pub(crate) fn is_blank(text: &str) -> bool {
    text.chars().all(is_gap)
}

/// The text after its first character, if that stands for `mark`.
pub(crate) fn strip_mark(text: &str, mark: char) -> Option<&str> {
    text.strip_prefix(|letter| plain_char(letter) == Some(mark))
}

/// The text before and after the first character that stands for `mark`.
pub(crate) fn split_at_mark(text: &str, mark: char) -> Option<(&str, &str)> {
    if text.is_ascii() {
        return text.split_once(mark);
    }
    text.split_once(|letter| plain_char(letter) == Some(mark))
}

/// Where a part of the text begins in it.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
