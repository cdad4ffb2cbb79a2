//! Finds where a game's text ends, and what each of its lines is for.

use std::io::Read;

use super::ahead::{self, Lookout};
use super::gather::Gatherer;
use super::shape::{self, Shape};
use super::token::CHAT_MARK;
use super::{Draft, LEADING_TAGS, Scanned};
use crate::ErrorKind;
use crate::input::{Line, Lines};
use crate::limits::MAX_TEXT_BYTES;
use crate::text::{SPELLED_BREAK, offset_in};

/// What became of a line.
enum Taken {
    Whole,
    /// So many of its bytes, after which another game starts.
    UpTo(usize),
}

/// Reads a game from the current line on, and gives the line that it starts in. Comments alone are
/// no game. The outer error is the file's.
pub(crate) fn scan(
    lines: &mut Lines<impl Read>,
) -> Result<Option<(u64, Scanned<Draft>)>, ErrorKind> {
    let mut scanner =
        Scanner { lines, game: Gatherer::default(), bytes: 0, lookout: Lookout::default() };
    let mut is_open = false;
    let ends_file = loop {
        // After its result a game is whole, whatever is wrong with the rest of the file.
        if scanner.game.has_score() && scanner.lines.peek(0).is_none() {
            break scanner.game.is_enclosed();
        }
        let Some(line) = scanner.lines.take()? else { break true };
        if !scanner.game.is_enclosed() && needs_splitting(line.text()) {
            scanner.lines.put_back_split(&line);
            continue;
        }
        is_open = line.is_open;
        scanner.lookout.pass_line();
        match scanner.take(&line)? {
            Taken::Whole => {
                scanner.bytes += line.text().len();
                scanner.game.check_encoding(&line);
            }
            Taken::UpTo(used) => {
                scanner.lines.put_back(line, used);
                break false;
            }
        }
        if scanner.bytes > MAX_TEXT_BYTES {
            return Err(ErrorKind::TooLong);
        }
    };
    Ok(scanner.game.finish(ends_file, is_open))
}

/// Whether the line is several with spelled breaks, of which some are not moves. In quotes and
/// braces, the same two characters are an escape. Beside other backslashes, they are part of a path.
fn needs_splitting(line: &str) -> bool {
    line.contains('\\')
        && line.split_once(SPELLED_BREAK).is_some_and(|(first, _)| {
            let is_moves = matches!(Shape::of(first), Shape::FirstMove | Shape::Moves);
            let is_path = line.split('\\').skip(1).any(|after| !after.starts_with('n'));
            !is_path && !line.contains(['"', '{']) && (!is_moves || line.contains('|'))
        })
}

fn starts_with_word(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| {
        word.starts_with(char::is_alphabetic) && !word.contains(char::is_numeric)
    })
}

struct Scanner<'a, R> {
    lines: &'a mut Lines<R>,
    game: Gatherer,
    bytes: usize,
    lookout: Lookout,
}

impl<R: Read> Scanner<'_, R> {
    fn take(&mut self, line: &Line) -> Result<Taken, ErrorKind> {
        let text = line.text();
        if self.game.is_enclosed() {
            return self.take_tokens(line, text);
        }
        let shape = Shape::of(text);
        let is_label = shape != Shape::Position && shape::labels_diagram(text);
        if shape == Shape::Diagram || (is_label && ahead::is_diagram(self.lines, 0)) {
            if self.game.has_play() {
                return Ok(Taken::UpTo(0));
            }
            self.game.set_start(ahead::take_diagram(line, self.lines)?, line);
            return Ok(Taken::Whole);
        }
        match shape {
            Shape::Note => Ok(Taken::Whole),
            Shape::Json if !self.game.is_empty() => Ok(Taken::UpTo(0)),
            Shape::Position => self.take_position(line, text),
            Shape::Play => {
                let Some((name, value)) = shape::header(text) else { return Ok(Taken::Whole) };
                let rest = &text[offset_in(text, value)..];
                match shape::names_moves(&name) {
                    true if self.game.has_moves() => Ok(Taken::UpTo(0)),
                    true => self.take_tokens(line, rest),
                    false => self.take_position(line, rest),
                }
            }
            Shape::Header => self.take_header(line),
            Shape::Tag if line.stands_apart && self.game.has_only_tags() => {
                match self.game.ends_before_tags(&ahead::tag_names(line, self.lines), line) {
                    true => Ok(Taken::UpTo(0)),
                    false => self.take_tokens(line, text),
                }
            }
            Shape::Prose if !self.game.is_in_variation() => self.take_prose(line),
            Shape::Mixed if self.game.awaits_note() && starts_with_word(text) => {
                self.take_prose(line)
            }
            _ if self.game.is_nonsense => Ok(Taken::UpTo(0)),
            _ => self.take_tokens(line, text),
        }
    }

    /// `rest` is the end of the line.
    fn take_tokens(&mut self, line: &Line, rest: &str) -> Result<Taken, ErrorKind> {
        let left = self.game.take(rest, line)?;
        Ok(left.map_or(Taken::Whole, |left| Taken::UpTo(line.text().len() - left.len())))
    }

    /// `text` is the end of the line.
    fn take_position(&mut self, line: &Line, text: &str) -> Result<Taken, ErrorKind> {
        if self.game.has_play() {
            return Ok(Taken::UpTo(0));
        }
        let (position, rest) = shape::position(text).unwrap_or((text, ""));
        self.game.set_start(position.to_owned(), line);
        self.take_tokens(line, if rest.trim_start().starts_with('#') { "" } else { rest })
    }

    fn take_header(&mut self, line: &Line) -> Result<Taken, ErrorKind> {
        let Some((name, value)) = shape::header(line.text()) else { return Ok(Taken::Whole) };
        let opens_chat = value.matches(CHAT_MARK).count() % 2 == 1;
        if self.game.is_empty() {
            let starts_over = LEADING_TAGS.contains(&name.as_str()) && self.game.has_tag(&name);
            if line.stands_apart && starts_over {
                // It is a game, though it has only lines such as `Event: Club night`.
                self.game.has_tags = true;
                return Ok(Taken::UpTo(0));
            }
            if self.lookout.after_heading(self.lines, opens_chat) == Some(Shape::Tag) && !opens_chat
            {
                return Ok(Taken::Whole);
            }
        } else if self.game.has_play() && (line.stands_apart || self.game.has_tag(&name)) {
            let next = self.lookout.after_heading(self.lines, opens_chat);
            if next.is_some_and(|next| next != Shape::Moves || self.game.has_score()) {
                return Ok(Taken::UpTo(0));
            }
        }
        let rest = self.game.take_header(name, value, line);
        self.take_tokens(line, rest)
    }

    fn take_prose(&mut self, line: &Line) -> Result<Taken, ErrorKind> {
        let is_set_off = line.stands_apart || self.game.is_empty();
        let next = self.lookout.after_heading(self.lines, false);
        let is_title = match next {
            Some(Shape::Diagram) => is_set_off || !self.game.awaits_moves(),
            Some(Shape::Tag | Shape::FirstMove | Shape::Json) => {
                is_set_off || self.game.has_score()
            }
            Some(Shape::Position) => line.stands_apart || self.game.has_title,
            Some(_) => (line.stands_apart || self.game.has_title) && !self.game.awaits_moves(),
            None => false,
        };
        if self.game.awaits_note() && (!is_title || next == Some(Shape::Moves)) {
            self.game.take_note(line);
            return Ok(Taken::Whole);
        }
        let is_after_game = self.game.has_play() && (is_title || !self.game.awaits_moves());
        if is_after_game && (is_title || !self.game.is_nonsense) {
            return Ok(Taken::UpTo(0));
        } else if is_title {
            self.game.has_title = true;
            return Ok(Taken::Whole);
        }
        if self.game.awaits_moves() {
            return self.take_tokens(line, line.text());
        }
        self.game.take_nonsense(line);
        Ok(Taken::Whole)
    }
}
