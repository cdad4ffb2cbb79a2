//! Any text inside quotes or braces, on one line.

use trapline_core::plain_char;

use super::eval;
use crate::text::{is_unprintable, push_escape};

/// The text between `open` and `close`, with a backslash before whatever would not read back.
pub(super) fn enclose(open: char, text: &str, close: char) -> String {
    let mut enclosed = String::from(open);
    for (offset, letter) in text.char_indices() {
        // A comment is trimmed when it is read.
        let is_trimmed = close == '}'
            && letter.is_whitespace()
            && (offset == 0 || offset + letter.len_utf8() == text.len());
        let is_command = close == '}' && text[offset..].starts_with(eval::OPENING);
        // A line that starts with a brace and a quote is JSON.
        if letter == '\\' || letter == close || (offset == 0 && letter == '"') {
            enclosed.extend(['\\', letter]);
        } else if letter == '\n' {
            enclosed.push_str("\\n");
        } else if is_unprintable(letter) || is_trimmed || is_command {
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

/// Text with a backslash that starts no escape, such as a path on Windows, has no escapes at all.
pub(super) fn unescape(text: &str) -> String {
    let escape = |after: &str| match after.chars().next()? {
        letter @ ('\\' | '"' | '}') => Some((letter, 1)),
        'n' => Some(('\n', 1)),
        'u' => Some((char::from_u32(u32::from_str_radix(after.get(1..5)?, 16).ok()?)?, 5)),
        _ => None,
    };
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((before, after)) = rest.split_once('\\') {
        let Some((letter, len)) = escape(after) else { return text.to_owned() };
        plain.push_str(before);
        plain.push(letter);
        rest = &after[len..];
    }
    plain + rest
}
