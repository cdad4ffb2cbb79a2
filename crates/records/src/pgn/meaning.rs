//! Turns a game's tags and words into a record.

use trapline_core::{Player, arimaa, jungle, with_game};

use super::play::Played;
use super::{Draft, Field, RESULT_CODE, Score, Shape};
use crate::error::Place;
use crate::move_list::Label;
use crate::notation::Notation;
use crate::table::codes;
use crate::text::plain;
use crate::{AnyGame, Error, ErrorKind, GameResult, InferredRules, Record, Tags, Termination};

impl Draft {
    /// `rules` are for a game that names none.
    pub(crate) fn replay(
        &self,
        tags: Tags,
        rules: Option<&str>,
        place: &Place,
    ) -> Result<Record, Error> {
        let named = self.read(Field::Variant, place, AnyGame::named)?;
        let (record, end) = with_game!(named.unwrap_or_else(|| self.guess(&tags)), |game| {
            self.replay_moves(game, rules, place)?
        });
        let mut record = Record { tags, ..record };
        let score = self.read(Field::Result, place, |text| self.agreed_score(text))?.or(self.score);
        record.result =
            self.result(score, end, &record).map_err(|kind| Error::new(kind, place.clone()))?;
        // Without a result there is no other place for its reason.
        if let (None, Some(reason)) = (record.result, self.text(Field::Termination))
            && ["Termination", "reason"].iter().all(|name| record.tags.get(name).is_none())
        {
            record.tags.set(Field::Termination.name(), reason);
        }
        Ok(record)
    }

    /// The record, and the result that a word such as `resigns` gives it.
    fn replay_moves<G: Notation>(
        &self,
        usual: G,
        rules: Option<&str>,
        place: &Place,
    ) -> Result<(Record, Option<GameResult>), Error> {
        let named = self.read(Field::Rules, place, str::parse::<G::Rules>)?;
        let rules = named.or_else(|| rules?.parse().ok());
        let mut game = rules.map_or(usual, G::with_rules);
        for field in [Field::Fen, Field::Position] {
            let start =
                self.read(field, place, |text| G::from_text(&self.numbered(text), game.rules()))?;
            game = start.unwrap_or(game);
        }
        let Played { mut replay, end, loosening, .. } = self.play(game, rules.is_none(), place)?;
        self.read(Field::SoFar, place, |text| replay.game.play_so_far(text))?;
        let mut record = replay.finish();
        if !self.is_refereed {
            record.inferred_rules = InferredRules::new(&record.game, &loosening, place);
        }
        Ok((record, end))
    }

    /// An Arimaa position that has no move number takes that of the first label.
    fn numbered(&self, start: &str) -> String {
        let mover = match start.trim_start().as_bytes() {
            [b'g' | b'w', b' ' | b'[' | b'\n', ..] => Some(Player::First),
            [b's' | b'b', b' ' | b'[' | b'\n', ..] => Some(Player::Second),
            _ => None,
        };
        match Label::starting(&self.moves).filter(|label| Some(label.1) == mover) {
            Some(Label(number, _)) => format!("{number}{}", start.trim_start()),
            None => start.to_owned(),
        }
    }

    /// Reads a field if it is there, and blames it for any error.
    fn read<T, E: Into<ErrorKind>>(
        &self,
        field: Field,
        place: &Place,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Error> {
        let Some((line, text)) = &self.fields[field as usize] else { return Ok(None) };
        read(text).map(Some).map_err(|kind| {
            let why = Error::new(kind.into(), Place { line: Some(*line), ..place.clone() });
            let is_bare = self.has_bare_start && field.is_start();
            if is_bare { why } else { why.at("tag", field.name()) }
        })
    }

    /// Which game it is, where no tag says so.
    fn guess(&self, tags: &Tags) -> AnyGame {
        let starts_like_arimaa = Label::starting(&self.moves).is_some()
            || Shape::is_step(&self.moves)
            || (self.moves.trim().is_empty() && tags.get("Gold").or(tags.get("Silver")).is_some());
        if self.text(Field::Position).is_some() || (starts_like_arimaa && self.start().is_none()) {
            arimaa::Game::new().into()
        } else {
            jungle::Game::new().into()
        }
    }

    fn agreed_score(&self, text: &str) -> Result<Score, ErrorKind> {
        match (Score::read(plain(text).trim()), self.score) {
            (None, _) => Err(ErrorKind::expected("1-0, 0-1, 1/2-1/2 or *", text)),
            (Some(Score::Unfinished), Some(closing)) => Ok(closing),
            (Some(tagged), None | Some(Score::Unfinished)) => Ok(tagged),
            (Some(tagged), Some(closing)) if tagged == closing => Ok(tagged),
            _ => Err(ErrorKind::expected("the result that closes the moves", text)),
        }
    }

    /// `end` is the result that a word such as `resigns` gives.
    fn result(
        &self,
        score: Option<Score>,
        end: Option<GameResult>,
        Record { tags, game, .. }: &Record,
    ) -> Result<Option<GameResult>, ErrorKind> {
        let stated =
            self.text(Field::Termination).and_then(|text| Termination::from_name(&plain(text)));
        let shown = end.or(game.outcome().map(Into::into));
        let winner = match (score.and_then(Score::winner), shown) {
            // On the server a player may resign out of turn.
            (Some(winner), _)
                if !self.is_refereed && end.is_some_and(|end| end.winner != winner) =>
            {
                let expected = "a win for the other side, after a word such as resigns";
                return Err(ErrorKind::expected(expected, score.map_or("", Score::text)));
            }
            (Some(winner), _) => winner,
            (None, Some(shown)) if stated.is_some() || end.is_some() => shown.winner,
            // The check of results refuses it, since the board shows no such thing.
            (None, None) if matches!(stated, Some(Termination::Board(_))) => None,
            (None, _) => return Ok(None),
        };
        let hinted = tags.get(RESULT_CODE).map(codes::termination).or(end.map(|end| end.reason));
        Ok(Some(match stated {
            Some(reason) => GameResult { winner, reason },
            None => GameResult { winner, reason: hinted.unwrap_or(Termination::Unknown) }
                .explained_by(game),
        }))
    }
}
