//! Any text inside quotes or braces, on one line.

use trapline_core::plain_char;

use crate::text::{is_unprintable, push_escape};

/// The text between `open` and `close`, with a backslash before whatever would not read back.
pub(super) fn enclose(open: char, text: &str, close: char) -> String {
    let mut enclosed = String::from(open);
    for (offset, letter) in text.char_indices() {
        // A comment is trimmed when it is read.
        let is_trimmed = close == '}'
            && letter.is_whitespace()
            && (offset == 0 || offset + letter.len_utf8() == text.len());
        // A line that starts with a brace and a quote is JSON.
        if letter == '\\' || letter == close || (offset == 0 && letter == '"') {
            enclosed.extend(['\\', letter]);
        } else if letter == '\n' {
            enclosed.push_str("\\n");
        } else if is_unprintable(letter) || is_trimmed {
            push_escape(&mut enclosed, letter);
        } else {
            enclosed.push(letter);
        }
    }
    enclosed.push(close);
    enclosed
}

/// The text before the first `close` that has no backslash, and the text after it. With `is_wide`,
/// any character that stands for `close` will do.
pub(super) fn split_at_close(text: &str, close: char, is_wide: bool) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    text.split_once(|letter| {
        let closes =
            (letter == close || (is_wide && plain_char(letter) == Some(close))) && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        closes
    })
}

/// A backslash that starts no escape stands for itself.
pub(super) fn unescape(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once('\\') {
        let (letter, len) = match after.chars().next() {
            Some(letter @ ('\\' | '"' | '}')) => (letter, 1),
            Some('n') => ('\n', 1),
            Some('u') => (after.get(1..5))
                .and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?))
                .map_or(('\\', 0), |letter| (letter, 5)),
            _ => ('\\', 0),
        };
        plain.push_str(before);
        plain.push(letter);
        text = &after[len..];
    }
    plain + text
}
