//! A game's text, sorted but not yet played.

use super::escape::unescape;
use super::eval::Eval;
use super::gather::Gatherer;
use super::{Field, Score, marks};
use crate::input::Line;
use crate::move_list::Label;
use crate::table::codes;
use crate::text::SPELLED_BREAK;
use crate::{ErrorKind, Tags, Termination};

/// What a record says about the move before it.
#[derive(Clone, Debug)]
pub(super) enum Aside {
    Comment(String),
    Mark(u8),
    Eval(Eval),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    /// The line and the text of each [`Field`].
    pub(super) fields: [Option<(u64, String)>; Field::ALL.len()],
    /// The start is not from a tag.
    pub(super) has_bare_start: bool,
    /// The words of the moves and the parentheses, with a line break for each of the game's own.
    pub(super) moves: String,
    pub(super) has_moves: bool,
    /// Each after so many bytes of `moves`.
    pub(super) asides: Vec<(usize, Aside)>,
    pub(super) score: Option<Score>,
    /// How many variations are open.
    pub(super) depth: usize,
    /// The last word was a variation's result, which the letter of its reason may follow.
    awaits_reason: bool,
    /// The game is from the arimaa.com archive, whose server refereed it.
    pub(crate) is_refereed: bool,
}

impl Draft {
    /// From the cell of a table that holds a game's moves, and starts in `line`. The cell's own
    /// tags are added to `tags`.
    pub(crate) fn of_cell(moves: String, line: u64, tags: &mut Tags) -> Result<Self, ErrorKind> {
        let is_plain =
            |byte: u8| byte.is_ascii_alphanumeric() | matches!(byte, b' ' | b'\\' | b'\n');
        // With no early exit, the compiler checks many bytes at once.
        if moves.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            return Ok(Self { moves: without_spelled_breaks(moves), ..Self::default() });
        }
        let mut game = Gatherer::default();
        for (text, number) in moves.split('\n').zip(line..) {
            if let Some(rest) = game.take(text, &Line::numbered(number))? {
                return Err(ErrorKind::expected("only one game in a row", rest.trim()));
            }
        }
        let (_, scanned) = game.finish(false, false).ok_or(ErrorKind::NoMoves)?;
        let (own_tags, draft) = scanned.map_err(|(_, kind)| kind)?;
        own_tags.iter().for_each(|(name, value)| tags.set(name, value));
        Ok(draft)
    }

    /// Takes what the other cells of the row say.
    pub(crate) fn set_cells(
        &mut self,
        line: u64,
        [start, rules]: [Option<String>; 2],
        (score, reason): (Option<Score>, Option<Termination>),
    ) {
        self.has_bare_start = start.is_some();
        for (field, text) in [
            (start.as_deref().map_or(Field::Position, Field::for_start), start),
            (Field::Rules, rules),
            (Field::Result, score.map(|score| score.text().to_owned())),
            (Field::Termination, reason.map(|reason| reason.name().to_owned())),
        ] {
            if let Some(text) = text {
                self.fields[field as usize] = Some((line, text));
            }
        }
    }

    pub(super) fn text(&self, field: Field) -> Option<&str> {
        self.fields[field as usize].as_ref().map(|(_, text)| text.as_str())
    }

    pub(super) fn start(&self) -> Option<&str> {
        self.text(Field::Fen).or(self.text(Field::Position))
    }

    pub(super) fn add_word(&mut self, word: &str) {
        // Nearly every word is a step, a move, a label or a move number.
        let is_number = || word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
        if !self.awaits_reason
            && (word.bytes().all(|byte| byte.is_ascii_alphanumeric()) || is_number())
        {
            return self.push_word(word);
        }
        let is_reason =
            std::mem::take(&mut self.awaits_reason) && matches!(word.as_bytes(), [b'a'..=b'z']);
        match Score::read(word) {
            Some(score) if self.depth == 0 => self.score = Some(score),
            Some(Score::Unfinished) => {}
            Some(score) => {
                self.add_text(score.text().to_owned());
                self.awaits_reason = true;
            }
            None if is_reason => self.add_text(codes::termination(word).name().to_owned()),
            None => self.add_move(word),
        }
    }

    fn add_move(&mut self, word: &str) {
        match word {
            "(" => self.depth += 1,
            ")" => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        let (word, marks) = marks::split(word);
        let (label, word) = Label::split_dotted(word).unwrap_or(("", word));
        [label, word].into_iter().for_each(|word| self.push_word(word));
        marks.into_iter().for_each(|mark| self.add_aside(Aside::Mark(mark)));
    }

    #[inline]
    fn push_word(&mut self, word: &str) {
        if !word.is_empty() {
            self.has_moves = true;
            self.moves.push_str(word);
            self.moves.push(' ');
        }
    }

    /// Takes what stands between braces, with its escapes and any score.
    pub(super) fn add_comment(&mut self, text: &str) {
        let Some((eval, rest)) = Eval::extract(text) else { return self.add_text(unescape(text)) };
        self.add_aside(Aside::Eval(eval));
        if !rest.is_empty() {
            self.add_text(unescape(&rest));
        }
    }

    /// Takes a comment in which no character is special.
    pub(super) fn add_text(&mut self, text: String) {
        self.add_aside(Aside::Comment(text));
    }

    fn add_aside(&mut self, aside: Aside) {
        self.asides.push((self.moves.len(), aside));
    }
}

/// Puts spaces in their place, with no copy of the text.
fn without_spelled_breaks(text: String) -> String {
    let (mut bytes, mut start) = (text.into_bytes(), 0);
    while let Some(found) = memchr::memchr(b'\\', &bytes[start..]) {
        start += found + 1;
        if bytes[start - 1..].starts_with(SPELLED_BREAK.as_bytes()) {
            bytes[start - 1..=start].fill(b' ');
        }
    }
    String::from_utf8(bytes).expect("only ASCII has changed")
}
