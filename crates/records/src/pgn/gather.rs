//! Sorts one game's text into tags, moves and comments.

use super::token::{self, CHAT_MARK, Tag, Token};
use super::{Draft, Field, RESULT_CODE, Scanned, Score, starts_over};
use crate::input::Line;
use crate::jungle_moves::is_first_number;
use crate::limits::{MAX_TAGS, MAX_TEXT_BYTES};
use crate::move_list::Label;
use crate::table::codes;
use crate::text::{SPELLED_BREAK, plain};
use crate::{ErrorKind, Tags, Termination};

/// A comment or chat that has begun.
struct Enclosure {
    kind: Enclosed,
    line: u64,
    text: String,
}

enum Enclosed {
    Comment,
    /// With the name of the tag that it is the value of.
    Chat(Option<String>),
}

#[derive(Default)]
pub(super) struct Gatherer {
    tags: Tags,
    draft: Draft,
    /// Tags in brackets, which promise that moves or a result follow.
    pub(super) has_tags: bool,
    pub(super) has_title: bool,
    /// The text is not a game at all.
    pub(super) is_nonsense: bool,
    open: Option<Enclosure>,
    fault: Option<(u64, ErrorKind)>,
    first_line: Option<u64>,
    line: u64,
    bytes: usize,
}

impl Gatherer {
    pub(super) const fn has_score(&self) -> bool {
        self.draft.score.is_some()
    }

    pub(super) const fn has_moves(&self) -> bool {
        self.draft.has_moves
    }

    pub(super) fn has_tag(&self, name: &str) -> bool {
        self.tags.get(name).is_some()
    }

    /// Whether the tags with these names, from `line` on, belong to the next game.
    pub(super) fn ends_before_tags(&self, names: &[String], line: &Line) -> bool {
        let repeats = |name: &String| {
            Field::named(name).map_or(self.tags.get(name), |field| self.draft.text(field)).is_some()
        };
        // One tag alone says nothing, since some files have blank lines between all their lines.
        let is_set_off = names.len() > 1 && (names[0] == "Event" || line.number > self.line + 2);
        is_set_off || names.iter().any(repeats)
    }

    /// Whether it has tags in brackets, and nothing after them yet.
    pub(super) const fn has_only_tags(&self) -> bool {
        self.has_tags && !self.has_play()
    }

    pub(super) const fn is_in_variation(&self) -> bool {
        self.draft.depth > 0
    }

    /// Whether it is a diagram with no moves yet, below which prose is a note.
    pub(super) fn awaits_note(&self) -> bool {
        let is_diagram =
            self.draft.has_bare_start && self.draft.start().is_some_and(|it| it.contains('|'));
        is_diagram && !self.has_moves() && !self.has_score()
    }

    pub(super) fn take_note(&mut self, line: &Line) {
        self.reach(line);
        self.draft.add_text(line.text().trim().to_owned());
    }

    /// Even a line that is passed over must be in the file's encoding.
    pub(super) fn check_encoding(&mut self, line: &Line) {
        if line.check().is_err() {
            self.reach(line);
        }
    }

    /// Whether it is past its tags.
    pub(super) const fn has_play(&self) -> bool {
        self.draft.has_moves || self.has_score() || self.draft.has_bare_start || self.is_nonsense
    }

    pub(super) const fn is_empty(&self) -> bool {
        !self.has_play() && !self.has_tags
    }

    /// Whether whatever comes next must be taken for a move.
    pub(super) const fn awaits_moves(&self) -> bool {
        !self.has_score() && (self.draft.has_moves || (self.has_tags && !self.draft.has_bare_start))
    }

    pub(super) const fn is_enclosed(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn take_nonsense(&mut self, line: &Line) {
        self.reach(line);
        self.is_nonsense = true;
        self.fail(ErrorKind::expected("a game or a position", line.text().trim()));
    }

    /// A position that stands by itself, and not in a tag.
    pub(super) fn set_start(&mut self, text: String, line: &Line) {
        self.reach(line);
        self.draft.has_bare_start = true;
        self.set_field(Field::for_start(&text), text);
    }

    /// Takes `Name: value`, and returns any part of it that starts chat.
    pub(super) fn take_header<'a>(&mut self, name: String, value: &'a str, line: &Line) -> &'a str {
        self.reach(line);
        if let Some(chat) = value.strip_prefix(CHAT_MARK) {
            self.enclose(Enclosed::Chat(Some(name)));
            return chat;
        }
        // The archive's `result: w` is not a score, and `Position: lost` is not a start.
        let is_other = Field::named(&name).is_some_and(|field| {
            field.is_start() || (field == Field::Result && Score::read(&plain(value)).is_none())
        });
        self.take_tag(Tag { name, is_quoted: is_other, value: value.to_owned() });
        ""
    }

    /// Takes the end of a line. If the next game starts in it, returns the part from there on.
    pub(super) fn take<'a>(
        &mut self,
        mut rest: &'a str,
        line: &Line,
    ) -> Result<Option<&'a str>, ErrorKind> {
        loop {
            let next = match self.open.as_ref().map(|open| &open.kind) {
                Some(Enclosed::Chat(_)) => {
                    self.reach(line);
                    let Some(after) = self.take_chat(rest) else { return Ok(None) };
                    rest = after;
                    continue;
                }
                // A tag is heeded inside a comment, or one missing brace would swallow every game.
                Some(Enclosed::Comment) if !rest.is_empty() && token::tag(rest).is_none() => {
                    Some(token::rest_of_comment(rest, !rest.contains('}')))
                }
                _ => token::first(rest),
            };
            let Some((token, after)) = next else { return Ok(None) };
            if self.starts_another_game(&token) {
                return Ok(Some(rest));
            }
            self.reach(line);
            self.bytes += rest.len() - after.len();
            if self.bytes > MAX_TEXT_BYTES {
                return Err(ErrorKind::TooLong);
            }
            self.take_token(token);
            rest = after;
        }
    }

    /// Line breaks stay among the moves, so that an error can count its way to the right line.
    fn reach(&mut self, line: &Line) {
        if self.line == line.number {
            return;
        }
        if self.first_line.is_some() {
            let breaks = (line.number - self.line).min(MAX_TEXT_BYTES as u64) as usize;
            self.draft.moves.extend(std::iter::repeat_n('\n', breaks));
            self.bytes += breaks;
        }
        self.first_line.get_or_insert(line.number);
        self.line = line.number;
        if let Err(kind) = line.check() {
            self.fail(kind);
        }
    }

    fn starts_another_game(&self, token: &Token<'_>) -> bool {
        match token {
            Token::Comment(_) | Token::OpenComment(_) | Token::ChatMark => false,
            _ if self.has_score() => true,
            Token::Tag(Tag { name, is_quoted, .. }) => {
                let is_repeat = !is_quoted && self.has_tags && starts_over(&self.tags, name);
                self.has_play() || self.open.is_some() || is_repeat
            }
            Token::BrokenTag(_) => false,
            Token::Word(word)
                if self.draft.has_moves && !self.has_tags && !self.is_in_variation() =>
            {
                let word = plain(word);
                let is_first_label = |label: Label| label.starts_game_after(&self.draft.moves);
                let label = Label::split_dotted(&word).map_or(&*word, |(label, _)| label);
                // Some programs number a FEN's first move 0.
                let follows_zero = || self.draft.moves.trim_start().starts_with("0.");
                (is_first_number(&word) && !follows_zero())
                    || Label::read(label).is_some_and(is_first_label)
            }
            Token::Word(_) => false,
        }
    }

    fn take_token(&mut self, token: Token<'_>) {
        match token {
            Token::Tag(tag) => {
                self.has_tags = true;
                self.take_tag(tag);
            }
            Token::BrokenTag(text) => {
                self.has_tags = true;
                self.fail(ErrorKind::expected("a tag such as [Event \"Club night\"]", text));
            }
            Token::OpenComment(text) => self.add_to_comment(text),
            Token::Comment(text) => {
                self.add_to_comment(text);
                let whole = self.open.take().map(|open| open.text);
                self.draft.add_comment(&whole.unwrap_or_default());
            }
            Token::ChatMark => self.enclose(Enclosed::Chat(None)),
            Token::Word(word) => self.draft.add_word(&plain(word)),
        }
    }

    fn take_tag(&mut self, Tag { name, is_quoted, value }: Tag) {
        // Other programs say why a game ended in words of their own, which are worth keeping.
        let is_understood = |field: &Field| {
            *field != Field::Termination || Termination::from_name(&plain(&value)).is_some()
        };
        match Field::named(&name).filter(|field| !is_quoted && is_understood(field)) {
            Some(field) => self.set_field(field, value),
            None if name == RESULT_CODE && self.repeats_termination(&value) => {}
            None if self.tags.len() == MAX_TAGS => self.fail(ErrorKind::TooManyTags),
            None => self.tags.push(&name, &value),
        }
    }

    /// Whether the code only says again what our own writer has said in `Termination`.
    fn repeats_termination(&self, code: &str) -> bool {
        self.is_our_own()
            && self.draft.text(Field::Termination) == Some(codes::termination(code).name())
    }

    /// Other programs do not write both these tags.
    fn is_our_own(&self) -> bool {
        self.draft.text(Field::Variant).and(self.draft.text(Field::Rules)).is_some()
    }

    fn set_field(&mut self, field: Field, text: String) {
        if self.draft.fields[field as usize].replace((self.line, text)).is_some() {
            self.fail(ErrorKind::expected("this tag only once in a game", field.name()));
        }
    }

    fn enclose(&mut self, kind: Enclosed) {
        self.open = Some(Enclosure { kind, line: self.line, text: String::new() });
    }

    fn add_to_comment(&mut self, text: &str) {
        if self.open.is_none() {
            self.enclose(Enclosed::Comment);
        }
        if let Some(open) = &mut self.open {
            open.add(text, ' ');
        }
    }

    /// Takes a line of chat, and returns what follows the closing mark if it has one.
    fn take_chat<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let (inside, rest) = text.split_once(CHAT_MARK).map_or((text, None), |(a, b)| (a, Some(b)));
        let open = self.open.as_mut()?;
        inside.split(SPELLED_BREAK).for_each(|part| open.add(part, '\n'));
        let Enclosure { kind, text, .. } = self.open.take_if(|_| rest.is_some())?;
        match kind {
            Enclosed::Chat(Some(name)) => self.take_tag(Tag { name, is_quoted: true, value: text }),
            _ => self.draft.add_text(text),
        }
        rest
    }

    fn fail(&mut self, kind: ErrorKind) {
        self.fault.get_or_insert((self.line, kind));
    }

    /// The game and its first line. `is_open` says that the file ends without ending its last line.
    pub(super) fn finish(
        mut self,
        ends_file: bool,
        is_open: bool,
    ) -> Option<(u64, Scanned<Draft>)> {
        // Whoever writes the tag `Result` also closes the moves with it.
        let awaits_score = self.draft.fields[Field::Result as usize].is_some() || !self.has_play();
        // Howdah writes a position as its tags alone.
        let is_position = self.draft.start().is_some() && !self.has_moves() && !self.is_our_own();
        let lacks_parenthesis = self.is_in_variation() && !is_open;
        let is_cut_off = ends_file
            && self.has_tags
            && awaits_score
            && !self.has_score()
            && !is_position
            && !lacks_parenthesis;
        let is_empty = self.is_empty();
        if is_cut_off && is_open {
            // The last line may look wrong only because its end is missing.
            self.fault.take_if(|(line, _)| *line == self.line);
        }
        let scanned = match (self.fault, self.open) {
            (Some(fault), _) => Err(fault),
            (_, Some(Enclosure { kind: Enclosed::Chat(_), line, .. })) => {
                Err((line, ErrorKind::UnclosedChat))
            }
            (_, Some(Enclosure { line, .. })) if !(is_cut_off && line == self.line) => {
                Err((line, ErrorKind::UnclosedComment))
            }
            _ if is_cut_off => Err((self.line, ErrorKind::CutOff)),
            _ if is_empty => return None,
            _ => Ok((self.tags, self.draft)),
        };
        Some((self.first_line?, scanned))
    }
}

impl Enclosure {
    fn add(&mut self, text: &str, joint: char) {
        let text = text.trim();
        if !self.text.is_empty() && !text.is_empty() {
            self.text.push(joint);
        }
        self.text.push_str(text);
    }
}
