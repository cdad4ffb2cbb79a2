//! A game's text, sorted but not yet played.

use super::gather::Gatherer;
use super::{Field, Score};
use crate::ErrorKind;
use crate::input::Line;
use crate::text::SPELLED_BREAK;

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    /// The line and the text of each [`Field`].
    pub(super) fields: [Option<(u64, String)>; Field::ALL.len()],
    /// The start is not from a tag.
    pub(super) has_bare_start: bool,
    /// The words of the moves, with a line break for each of the game's own.
    pub(super) moves: String,
    pub(super) has_moves: bool,
    /// Each comment, after so many bytes of `moves`.
    pub(super) comments: Vec<(usize, String)>,
    pub(super) score: Option<Score>,
}

impl Draft {
    /// From the columns of a row that starts in `line`. Any of them may be empty.
    pub(crate) fn of_columns(
        moves: &str,
        position: String,
        rules: String,
        line: u64,
    ) -> Result<Self, ErrorKind> {
        let is_plain =
            |byte: u8| byte.is_ascii_alphanumeric() | matches!(byte, b' ' | b'\\' | b'\n');
        // With no early exit, the compiler checks many bytes at once.
        let mut draft = if moves.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            Self { moves: moves.replace(SPELLED_BREAK, "  "), ..Self::default() }
        } else {
            Self::gathered(moves, line)?
        };
        draft.has_bare_start = true;
        for (field, text) in [(Field::for_start(&position), position), (Field::Rules, rules)] {
            if !text.is_empty() {
                draft.fields[field as usize] = Some((line, text));
            }
        }
        Ok(draft)
    }

    fn gathered(moves: &str, first_line: u64) -> Result<Self, ErrorKind> {
        let mut game = Gatherer::default();
        for (text, number) in moves.split('\n').zip(first_line..) {
            if let Some(rest) = game.take(text, &Line::numbered(number))? {
                return Err(ErrorKind::expected("only one game in a row", rest.trim()));
            }
        }
        let (_, scanned) = game.finish(false, false).ok_or(ErrorKind::NoMoves)?;
        scanned.map(|(_, draft)| draft).map_err(|(_, kind)| kind)
    }

    pub(super) fn text(&self, field: Field) -> Option<&str> {
        self.fields[field as usize].as_ref().map(|(_, text)| text.as_str())
    }

    pub(super) fn has_start(&self) -> bool {
        self.text(Field::Fen).or(self.text(Field::Position)).is_some()
    }

    pub(super) fn add_word(&mut self, word: &str) {
        match Score::read(word) {
            Some(score) => self.score = Some(score),
            None => {
                self.has_moves = true;
                self.moves.extend([word, " "]);
            }
        }
    }

    /// Comments with no word between them are one.
    pub(super) fn add_comment(&mut self, text: &str) {
        match self.comments.last_mut() {
            Some((offset, earlier)) if *offset == self.moves.len() => earlier.extend([" ", text]),
            _ => self.comments.push((self.moves.len(), text.to_owned())),
        }
    }
}
