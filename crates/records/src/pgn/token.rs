//! Cuts a line into tags, comments, chat and words.

use trapline_core::plain_char;

use super::Shape;
use super::escape::{split_at_close, unescape};
use crate::text::{SPELLED_BREAK, is_blank, is_gap, plain, strip_mark};

/// What stands before and after chat, or any other value of several lines.
pub(super) const CHAT_MARK: &str = "-=+=-";

pub(super) enum Token<'a> {
    Tag(Tag),
    /// The rest of a line that starts like a tag.
    BrokenTag(&'a str),
    /// What stands between braces, or after a semicolon.
    Comment(&'a str),
    /// The part on this line of a comment that goes on in the next.
    OpenComment(&'a str),
    ChatMark,
    Word(&'a str),
}

pub(super) struct Tag {
    pub(super) name: String,
    /// A name in quotes has no special meaning.
    pub(super) is_quoted: bool,
    pub(super) value: String,
}

/// Whether a tag's name may have this letter without quotes.
pub(super) const fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The first token of the text, and what follows it.
pub(super) fn first(text: &str) -> Option<(Token<'_>, &str)> {
    // Nearly every token is a word of letters, digits and dots, between plain spaces.
    let start = text.trim_ascii_start();
    let len =
        start.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'.').count();
    if len > 0 && matches!(start.as_bytes().get(len), None | Some(b' ')) {
        return Some((Token::Word(&start[..len]), &start[len..]));
    }
    let is_separator = |letter| is_gap(letter) || plain_char(letter) == Some(',');
    let mut text = text.trim_start_matches(is_separator);
    while let Some(rest) = text.strip_prefix(SPELLED_BREAK) {
        text = rest.trim_start_matches(is_separator);
    }
    let mut letters = text.chars();
    let (start, after) = (letters.next()?, letters.as_str());
    Some(match plain_char(start) {
        Some('[') => {
            tag(text).map_or((Token::BrokenTag(text), ""), |(tag, rest)| (Token::Tag(tag), rest))
        }
        Some('{') => rest_of_comment(after, start != '{'),
        Some(';') => (Token::Comment(after), ""),
        Some('(' | ')') => (Token::Word(&text[..start.len_utf8()]), after),
        Some('-') if text.starts_with(CHAT_MARK) => (Token::ChatMark, &text[CHAT_MARK.len()..]),
        _ => {
            let ends_word = |&(offset, letter): &(usize, char)| match plain_char(letter) {
                Some('\\') => text[offset..].starts_with(SPELLED_BREAK),
                other => other.is_some_and(|is| {
                    is.is_whitespace() || matches!(is, '[' | '{' | ';' | ',' | '(' | ')')
                }),
            };
            let end = text.char_indices().find(ends_word).map_or(text.len(), |(offset, _)| offset);
            // `12)` is a move number.
            let after_number =
                strip_mark(&text[end..], ')').filter(|_| text[..end].chars().all(char::is_numeric));
            let (word, rest) =
                text.split_at(after_number.map_or(end, |rest| text.len() - rest.len()));
            // A semicolon that touches a move parts it from the next, unless a remark comes next.
            let parted = strip_mark(rest, ';')
                .filter(|rest| is_blank(rest) || Shape::starts_with_move(rest));
            (Token::Word(word), parted.unwrap_or(rest))
        }
    })
}

/// The token for text that starts inside braces, and what follows it. A comment that was opened by
/// a full-width brace may be closed by one.
pub(super) fn rest_of_comment(text: &str, is_wide: bool) -> (Token<'_>, &str) {
    split_at_close(text, '}', is_wide)
        .map_or((Token::OpenComment(text), ""), |(inside, rest)| (Token::Comment(inside), rest))
}

/// The tag that the text starts with, and what follows it.
pub(super) fn tag(text: &str) -> Option<(Tag, &str)> {
    let text = strip_mark(text.trim_start_matches(is_gap), '[')?.trim_start_matches(is_gap);
    let is_quoted = text.starts_with('"');
    let (name, rest) = if is_quoted {
        quoted(text)?
    } else {
        let end = text.find(|letter| matches!(plain_char(letter), Some('"' | ']')))?;
        (plain(&text[..end]).trim_end().to_owned(), &text[end..])
    };
    let close = |(value, rest): (String, _)| Some((value, after_bracket(rest)?));
    let (value, rest) = quoted(rest).and_then(close).or_else(|| close(loosely_quoted(rest)?))?;
    Some((Tag { name, is_quoted, value }, rest))
}

fn after_bracket(text: &str) -> Option<&str> {
    strip_mark(text.trim_start_matches(is_gap), ']')
}

fn quoted(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start_matches(is_gap);
    let (inside, rest) = split_at_close(strip_mark(text, '"')?, '"', !text.starts_with('"'))?;
    Some((unescape(inside), rest))
}

/// A value from a program that escapes nothing, which ends at the last quote before the bracket.
fn loosely_quoted(text: &str) -> Option<(String, &str)> {
    let inside = text.trim_start_matches(is_gap).strip_prefix('"')?;
    let end = inside.find(['[', ']'])?;
    let value = inside[..end].trim_end().strip_suffix('"')?;
    Some((value.to_owned(), &inside[end..]))
}
