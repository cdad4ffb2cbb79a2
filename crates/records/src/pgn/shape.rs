//! What a line is for, by its look alone, so that a mistyped move or position gets its own error.

use super::token::{self, CHAT_MARK};
use super::{Field, Score};
use crate::json;
use crate::jungle_moves::{self, is_first_number};
use crate::move_list::{self, Label};
use crate::text::{is_gap, plain, split_at_mark, strip_mark};

/// The longest name of a tag that is written `Name: value`.
const MAX_NAME_BYTES: usize = 32;

/// A Jungle FEN has eight slashes, and a date or a drawn result two.
const MIN_FEN_SLASHES: usize = 3;

/// An Arimaa position has 64 squares in its brackets, and a remark there is shorter than this.
const MIN_SQUARES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// It starts with a tag in brackets.
    Tag,
    /// `Name: value`.
    Header,
    /// The same, with moves or a position as the value.
    Play,
    Json,
    /// It starts with a position on one line.
    Position,
    /// A row or the frame of a diagram.
    Diagram,
    /// It starts with `1g`, `1w` or `1.`, and so does a game.
    FirstMove,
    /// It starts with another label, a move or a result.
    Moves,
    /// It starts with a comment, a parenthesis or a broken tag, or has a move after other words.
    Mixed,
    /// It starts with `#`.
    Note,
    /// A title, or nonsense.
    Prose,
}

impl Shape {
    pub(crate) fn of(line: &str) -> Self {
        let plain = plain(line);
        let text = plain.trim_start();
        match text.as_bytes() {
            [b'[', ..] if token::tag(line).is_some() => Self::Tag,
            [b'{', ..] if json::starts_game(text) => Self::Json,
            [b'[' | b'{' | b';', ..] => Self::Mixed,
            [b'(' | b')' | b'$', ..] if is_punctuation(text) => Self::Mixed,
            [b'#', ..] => Self::Note,
            _ if text.starts_with(CHAT_MARK) => Self::Mixed,
            _ if is_frame(text) || row_number(text).is_some() => Self::Diagram,
            _ if position(line).is_some() => Self::Position,
            _ => match header(line) {
                Some((name, value)) if holds_play(&name, value) => Self::Play,
                Some(_) => Self::Header,
                None => Self::of_words(text),
            },
        }
    }

    /// The same for text that may be a path, in which slashes and dots mean nothing.
    pub(crate) fn of_name(text: &str) -> Self {
        let is_word = !text.trim_matches(is_gap).contains(is_gap);
        let has_extension = (text.rsplit_once('.'))
            .is_some_and(|(_, end)| end.starts_with(char::is_alphabetic) && !has_move(end));
        if has_extension && !text.contains(['"', '{']) || is_word && text.contains('/') {
            return Self::Prose;
        }
        Self::of(text)
    }

    /// Whether a line of this shape cannot be a title.
    pub(crate) const fn is_game(self) -> bool {
        !matches!(self, Self::Header | Self::Mixed | Self::Note | Self::Prose)
    }

    /// Whether the text goes on with a move or a label, and not with a remark.
    pub(super) fn starts_with_move(text: &str) -> bool {
        let end = text.char_indices().nth(MAX_NAME_BYTES).map_or(text.len(), |(end, _)| end);
        let start = plain(&text[..end]).replace(';', " ");
        matches!(Self::of_words(start.trim_start()), Self::FirstMove | Self::Moves)
    }

    /// Whether the text starts with an Arimaa step or placement.
    pub(super) fn is_step(text: &str) -> bool {
        (text.split_whitespace().next())
            .is_some_and(|word| is_move(word) && word.as_bytes()[1].is_ascii_alphabetic())
    }

    fn of_words(text: &str) -> Self {
        let first = text.split(|letter: char| letter.is_whitespace() || letter == ',').next();
        let first = first.unwrap_or_default();
        let first_move = jungle_moves::words(text).next().map(|(_, word)| word);
        let starts_with_move =
            first_move.is_some_and(is_move) || (first_move.is_none() && first.contains('.'));
        match Label::starting(text) {
            Some(Label::FIRST) => Self::FirstMove,
            Some(_) => Self::Moves,
            None if is_first_number(first) && (starts_with_move || has_move(text)) => {
                Self::FirstMove
            }
            None if starts_with_move || Score::read(first).is_some() => Self::Moves,
            None if move_list::is_keyword(first) => Self::Moves,
            None if has_move(text) => Self::Mixed,
            None => Self::Prose,
        }
    }
}

/// Whether all before any comment is parentheses and marks.
fn is_punctuation(text: &str) -> bool {
    let is_mark = |word: &str| word.is_empty() || word.starts_with(['$', '!', '?']);
    text.split('{').next().unwrap_or_default().split(['(', ')', ' ']).all(is_mark)
}

pub(crate) fn has_move(text: &str) -> bool {
    jungle_moves::words(text).any(|(_, word)| is_move(word))
}

/// Whether the word starts like a Jungle move, or is like an Arimaa step or placement.
fn is_move(word: &str) -> bool {
    let is_square = |file: &u8, rank: &u8| file.is_ascii_alphabetic() && rank.is_ascii_digit();
    match word.as_bytes() {
        [a, b, b'-' | b'x' | b'X', c, d, ..] | [a, b, c, d, ..] if is_square(a, b) => {
            is_square(c, d)
        }
        [piece, b'a'..=b'h', b'1'..=b'8', rest @ ..] => {
            b"emhdcr".contains(&piece.to_ascii_lowercase()) && rest.len() <= 1
        }
        _ => false,
    }
}

/// The name and the value of a line such as `Event: Club night`.
pub(super) fn header(line: &str) -> Option<(String, &str)> {
    let (name, value) = split_at_mark(line, ':')?;
    let name = plain(name.trim_matches(is_gap));
    let is_name = name.len() <= MAX_NAME_BYTES
        && name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| token::is_name_letter(letter) || matches!(letter, ' ' | '-'))
        && !has_move(&name);
    is_name.then(|| (name.into_owned(), value.trim_matches(is_gap)))
}

fn holds_play(name: &str, value: &str) -> bool {
    (names_moves(name) && has_move(&plain(value)))
        || (Field::named(name).is_some_and(Field::is_start) && position(value).is_some())
}

pub(super) fn names_moves(name: &str) -> bool {
    ["moves", "movelist"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The one-line position that the line starts with, and what follows it.
pub(crate) fn position(line: &str) -> Option<(&str, &str)> {
    let first = plain(line.split(is_gap).find(|word| !word.is_empty())?);
    let is_rank_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '/';
    let has_side =
        line.split(is_gap).filter(|word| !word.is_empty()).nth(1).is_some_and(starts_with_side);
    if first.matches('/').count() >= if has_side { 1 } else { MIN_FEN_SLASHES }
        && !first.starts_with('/')
        && first.chars().all(is_rank_letter)
    {
        let end = line.find(['{', ';', '#']).unwrap_or(line.len());
        return Some(match line[..end].find(" moves") {
            Some(end) => (&line[..end], &line[end + " moves".len()..]),
            None => line.split_at(end),
        });
    }
    let (label, inside) = split_at_mark(line, '[')?;
    let (squares, rest) = split_at_mark(inside, ']').unwrap_or((inside, ""));
    let is_long = squares.len() >= MIN_SQUARES || !label.trim_matches(is_gap).contains(is_gap);
    let is_position = is_long
        && starts_with_side(label)
        && !label.contains(['{', ';'])
        && split_at_mark(squares, '"').is_none();
    is_position.then(|| line.split_at(line.len() - rest.len()))
}

/// Whether the first word is a side's letter, perhaps after a move number.
pub(super) fn starts_with_side(line: &str) -> bool {
    line.split(is_gap).find(|word| !word.is_empty()).is_some_and(|word| {
        let word = plain(word);
        let side = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        matches!(side.trim_end_matches(['.', ':']), "g" | "s" | "w" | "b" | "G" | "S" | "W" | "B")
    })
}

/// Whether the line can stand above a diagram: a side's letter, or Sharp's `P = 1, S = 0, …`.
pub(super) fn labels_diagram(line: &str) -> bool {
    let after_player = line.trim_start().strip_prefix('P');
    starts_with_side(line) || after_player.is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// The parts of a diagram, in a line of plain text.
pub(super) fn is_frame(text: &str) -> bool {
    strip_mark(text.trim(), '+').is_some_and(|rest| {
        rest.contains('-') && rest.chars().all(|mark| matches!(mark, '+' | '-' | ' '))
    })
}

pub(super) fn row_number(text: &str) -> Option<u32> {
    let mut marks = text.chars().filter(|mark| !mark.is_whitespace());
    marks.next()?.to_digit(10).filter(|_| marks.next() == Some('|'))
}

pub(super) fn is_files(text: &str) -> bool {
    (text.chars().filter(|mark| !mark.is_whitespace()))
        .map(|mark| mark.to_ascii_lowercase())
        .eq('a'..='h')
}
