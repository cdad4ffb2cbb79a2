//! Cuts a line into tags, comments and words.

use super::escape::{split_at_close, unescape};

/// A line break that is spelled out, as in a move list copied from the archive.
const SPELLED_BREAK: &str = "\\n";

pub(super) enum Token<'a> {
    Tag(Tag),
    /// The rest of a line that starts like a tag.
    BrokenTag(&'a str),
    /// What stands between braces, or after a semicolon.
    Comment(&'a str),
    /// The part on this line of a comment that goes on in the next.
    OpenComment(&'a str),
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
    let mut text = text.trim_start();
    while let Some(rest) = text.strip_prefix(SPELLED_BREAK) {
        text = rest.trim_start();
    }
    Some(match text.chars().next()? {
        '[' => {
            tag(text).map_or((Token::BrokenTag(text), ""), |(tag, rest)| (Token::Tag(tag), rest))
        }
        '{' => rest_of_comment(&text[1..]),
        ';' => (Token::Comment(&text[1..]), ""),
        _ => {
            let ends_word = |&(offset, letter): &(usize, char)| {
                letter.is_whitespace()
                    || matches!(letter, '[' | '{' | ';')
                    || (letter == '\\' && text[offset..].starts_with(SPELLED_BREAK))
            };
            let end = text.char_indices().find(ends_word).map_or(text.len(), |(offset, _)| offset);
            (Token::Word(&text[..end]), &text[end..])
        }
    })
}

/// The token for text that starts inside braces, and what follows it.
pub(super) fn rest_of_comment(text: &str) -> (Token<'_>, &str) {
    split_at_close(text, '}')
        .map_or((Token::OpenComment(text), ""), |(inside, rest)| (Token::Comment(inside), rest))
}

/// The tag that the text starts with, and what follows it.
pub(super) fn tag(text: &str) -> Option<(Tag, &str)> {
    let text = text.trim_start().strip_prefix('[')?.trim_start();
    let is_quoted = text.starts_with('"');
    let (name, rest) = if is_quoted {
        quoted(text)?
    } else {
        let (name, rest) = text.split_at(text.find(['"', ']'])?);
        (name.trim_end().to_owned(), rest)
    };
    let (value, rest) = quoted(rest)?;
    Some((Tag { name, is_quoted, value }, rest.trim_start().strip_prefix(']')?))
}

fn quoted(text: &str) -> Option<(String, &str)> {
    let (inside, rest) = split_at_close(text.trim_start().strip_prefix('"')?, '"')?;
    Some((unescape(inside), rest))
}
