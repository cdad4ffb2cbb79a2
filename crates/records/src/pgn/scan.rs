//! Finds where a game's text ends, and sorts it into tags, moves and comments.

use std::io::BufRead;

use trapline_core::jungle;

use super::escape::unescape;
use super::token::{self, Tag, Token};
use super::{Draft, Field, Score};
use crate::jungle_moves::{self, is_first_number};
use crate::lines::{Lines, MAX_TEXT_BYTES};
use crate::move_list::{Label, TAKEBACK};
use crate::{ErrorKind, Tags, Termination};

/// Whether a file that starts with this line has PGN's shape.
pub(crate) fn starts(line: &str) -> bool {
    let is_jungle_move = |(_, text): (usize, &str)| text.parse::<jungle::Move>().is_ok();
    match token::first(line) {
        Some((Token::Word(word), _)) => {
            Label::starting(word).is_some()
                || is_first_number(word)
                || jungle_moves::words(line).next().is_some_and(is_jungle_move)
        }
        other => other.is_some(),
    }
}

/// Whether the line starts with a tag.
pub(crate) fn has_tag(line: &str) -> bool {
    token::tag(line).is_some()
}

/// A game's text, or the first thing wrong with it and its line.
type Scanned = Result<(Tags, Draft), (u64, ErrorKind)>;

/// Reads from the current line to the end of a game. Comments alone are no game. The outer error
/// is the file's.
pub(crate) fn scan(lines: &mut Lines<impl BufRead>) -> Result<Option<Scanned>, ErrorKind> {
    let first_line = lines.number();
    let mut scanner = Scanner { line: first_line, moves_line: first_line, ..Scanner::default() };
    let ends_file = loop {
        scanner.line = lines.number();
        match lines.text() {
            Ok(text) => {
                if let Some(used) = scanner.take_line(text)? {
                    lines.hold_from(used);
                    break false;
                }
            }
            Err(kind) => scanner.fail(kind),
        }
        if scanner.draft.score.is_some() {
            break false;
        } else if !lines.advance()? {
            break true;
        }
    };
    Ok(scanner.finish(ends_file, lines.is_open()))
}

#[derive(Default)]
struct Scanner {
    tags: Tags,
    draft: Draft,
    has_tags: bool,
    /// The line that a comment began on, and its text so far.
    open_comment: Option<(u64, String)>,
    fault: Option<(u64, ErrorKind)>,
    line: u64,
    /// The line that the draft's moves have reached.
    moves_line: u64,
    bytes: usize,
}

impl Scanner {
    /// If the next game starts in this line, returns how many bytes come before it.
    fn take_line(&mut self, line: &str) -> Result<Option<usize>, ErrorKind> {
        let mut rest = line;
        loop {
            // A tag is heeded inside a comment, or one missing brace would swallow every game.
            let in_comment = self.open_comment.is_some() && !rest.is_empty() && !has_tag(rest);
            let next =
                if in_comment { Some(token::rest_of_comment(rest)) } else { token::first(rest) };
            let Some((token, after)) = next else { return Ok(None) };
            if self.starts_another_game(&token) {
                return Ok(Some(line.len() - rest.len()));
            }
            let breaks = usize::try_from(self.line - self.moves_line).unwrap_or(usize::MAX);
            self.bytes = breaks.saturating_add(self.bytes + rest.len() - after.len());
            if self.bytes > MAX_TEXT_BYTES {
                return Err(ErrorKind::TooLong);
            }
            // Line breaks stay, so that an error can count its way to the right line.
            self.draft.moves.extend(std::iter::repeat_n('\n', breaks));
            self.moves_line = self.line;
            self.take(token);
            rest = after;
        }
    }

    fn starts_another_game(&self, token: &Token<'_>) -> bool {
        let draft = &self.draft;
        match token {
            Token::Comment(_) | Token::OpenComment(_) => false,
            _ if draft.score.is_some() => true,
            Token::Tag(_) => draft.has_moves || self.open_comment.is_some(),
            Token::BrokenTag(_) => false,
            Token::Word(word) => {
                (draft.has_moves && !self.has_tags)
                    && (Label::read(word) == Some(Label::FIRST) || is_first_number(word))
                    && !draft.moves.trim_end().ends_with(TAKEBACK)
            }
        }
    }

    fn take(&mut self, token: Token<'_>) {
        match token {
            Token::Tag(tag) => self.take_tag(tag),
            Token::BrokenTag(text) => {
                self.has_tags = true;
                self.fail(ErrorKind::expected("a tag such as [Event \"Club night\"]", text));
            }
            Token::OpenComment(text) => self.open_comment = Some(self.comment_with(text)),
            Token::Comment(text) => {
                let (_, whole) = self.comment_with(text);
                self.draft.comments.push((self.draft.moves.len(), unescape(&whole)));
            }
            Token::Word(word) => match Score::read(word) {
                Some(score) => self.draft.score = Some(score),
                None => {
                    self.draft.has_moves = true;
                    self.draft.moves.push_str(word);
                    self.draft.moves.push(' ');
                }
            },
        }
    }

    fn take_tag(&mut self, Tag { name, is_quoted, value }: Tag) {
        self.has_tags = true;
        // Other programs say why a game ended in words of their own, which are worth keeping.
        let is_understood = |field: &Field| {
            *field != Field::Termination || Termination::from_name(&value).is_some()
        };
        match Field::named(&name).filter(|field| !is_quoted && is_understood(field)) {
            Some(field) if self.draft.fields[field as usize].is_some() => {
                self.fail(ErrorKind::expected("this tag only once in a game", &name));
            }
            Some(field) => self.draft.fields[field as usize] = Some((self.line, value)),
            None => self.tags.push(name, value),
        }
    }

    /// The comment so far with one more line of it, and the line that it began on.
    fn comment_with(&mut self, text: &str) -> (u64, String) {
        let (line, mut whole) = self.open_comment.take().unwrap_or((self.line, String::new()));
        let text = text.trim();
        if !whole.is_empty() && !text.is_empty() {
            whole.push(' ');
        }
        (line, whole + text)
    }

    fn fail(&mut self, kind: ErrorKind) {
        self.fault.get_or_insert((self.line, kind));
    }

    /// `is_open` says that the file ends without ending its last line.
    fn finish(mut self, ends_file: bool, is_open: bool) -> Option<Scanned> {
        let draft = &self.draft;
        // Whoever writes the tag `Result` also closes the moves with it.
        let awaits_score = draft.fields[Field::Result as usize].is_some() || !draft.has_moves;
        let is_cut_off = ends_file && self.has_tags && awaits_score;
        let is_empty = !self.has_tags && !draft.has_moves && draft.score.is_none();
        if is_cut_off && is_open {
            // The last line may look wrong only because its end is missing.
            self.fault.take_if(|(line, _)| *line == self.line);
        }
        match (self.fault, self.open_comment) {
            (Some(fault), _) => Some(Err(fault)),
            (_, Some((line, _))) if !(is_cut_off && line == self.line) => {
                Some(Err((line, ErrorKind::UnclosedComment)))
            }
            _ if is_cut_off => Some(Err((self.line, ErrorKind::CutOff))),
            _ if is_empty => None,
            _ => Some(Ok((self.tags, self.draft))),
        }
    }
}
